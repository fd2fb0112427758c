"""Records as people type them read as the clean ones do."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tablelog
from tablelog.domain.errors import UnreadableError
from tablelog.domain.notation.writer import write_record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.spellings import lookup_key, table
from tablelog.service.files.reading import parse_record
from tests.games import TABLES, random_text

DIVINARE = "format: 1\ngame: divinare\nplayers: Anna Weber, Jörg Müller, Cleo, Dev\n\nround 1\n"
SPYRIUM = (
    "format: 1\ngame: spyrium\nplayers: Ada, Ben\n\nround 1\ncurrent sell\n"
    "market miner(1) mine-2 crane / mine-1 workshop-1 residence-1 / neighbourhood ? -\n"
)
PLAY = "Anna Weber: play red 3"
RESULT = "result Anna Weber 20, Jörg Müller -1, Cleo 3, Dev 4"


def canonical(text):
    return write_record(parse_record(text))


def problems(text):
    with pytest.raises(UnreadableError) as refusal:
        parse_record(text)
    return refusal.value.problems


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *(
            (typed, PLAY)
            for typed in (
                *("Anna: plays red 3", "Weber: spielt rot 3", "anna: red 3", "Anna plays red 3."),
                *("Anna Weber rot3", "Anna legt Handlesen auf die 3", "Anna - chiromancy -> 3"),
                *("12. Anna: red 3", "12) Anna: red 3", "- Anna: red 3", "• 1. Anna red 3"),
                *("12 Anna: red 3", "1.1 Anna: red 3", "1. r1.1 Anna: red 3", "p1 red 3;"),
                "\u200e\u2068Anna\u2069: pl\u00aday red\u200d 3",
            )
        ),
        ("Dev: gruen in die Mitte", "Dev: play green centre"),
        ("Dev: rot ?", "Dev: play red ?"),
        ("Dev gibt 2x rot und 1 blau weiter", "Dev: give red red blue"),
        ("Anna: red 3; Dev: blue 4  # fast", f"{PLAY}\nDev: play blue 4  # fast"),
        ("1. Anna rot 3, 2. Dev blau 4; Stand Dev 1", f"{PLAY}\nDev: play blue 4\nscore Dev 1"),
        ("Anna: red 3; note slow; very", f"{PLAY}\nnote slow; very"),
        (
            "Runde 2:\n--- 3. Runde ---\nRound 4: Anna red 3",
            f"\nround 2\n\nround 3\n\nround 4\n{PLAY}",
        ),
        ("…\nAnna ist dran\nam Zug: Dev", "...\nturn Anna Weber\nturn Dev"),
        ("scores: Dev = 2, Cleo: -1 Punkte", "score Cleo -1, Dev 2"),
        ("Brett rot: 4 Karten, Dev 4, Cleo Mitte", "board red 4: Dev 4"),
        ("Brett Kristallkugel 3:\nCleo: 3\nDev: 4", "board blue 3: Cleo 3, Dev 4"),
        ("Ergebnis: Anna: 20, Müller = -1, Cleo 3 Dev (4)", RESULT),
        ("result Anna 20\nresult Jörg: -1\n\nresult Cleo 3\nresult Dev 4", RESULT),
        ("Endstand:\n1. Anna 20\n2. Dev 4\n3. Cleo 3\n4. Jörg -1", RESULT),
        ("Notiz \U0001f469\u200d\U0001f4bb", "note \U0001f469\u200d\U0001f4bb"),
        ("1. Runde: 2", "\nround 2"),
        ("Notiz: spielt rot; Dev: 3", "note spielt rot; Dev: 3"),
        ("Einspruch von Anna: zu spät", "claim by Anna Weber: zu spät"),
        ("Entscheidung: Verwarnung Weber von Kim: a", "ruling warn Anna Weber by Kim: a"),
        (
            "Dev rot 1\nEntscheidung ersetze 1.1 durch „Anna rot 3“ von Kim: a",
            f'r1.1 Dev: play red 1\nruling replace r1.1 with "{PLAY}" by Kim: a',
        ),
        ("Anna rot 3\nVariante b vor r1.1", f"r1.1 {PLAY}\n\nbranch b before r1.1"),
    ],
    ids=ascii,
)
def test_a_divinare_line_reads_as_the_clean_one(typed, clean):
    assert canonical(DIVINARE + typed) == f"{DIVINARE}{clean}\n"


BUYS = "Ada: activate b1 mine-2 from a1-b1"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Ada setzt einen Arbeiter zwischen b1 und a1", "Ada: place a1-b1"),
        ("Ada: buys b1 mine from a1/b1", BUYS),
        ("Ada kauft Mine 5£ auf b1 aus a1-b1, bezahlt 6 Pfund", f"{BUYS} paid 6"),
        ("Ada builds mine from a1-b1 for £6", f"{BUYS} paid 6"),
        (f"{BUYS}\nAda nutzt die Mine", f"{BUYS}\nAda: use mine-2"),
        (f"{BUYS}; Ada: Ereignis auf Mine", f"{BUYS}\nAda: event on mine-2"),
        ("Ada nutzt das Ereignis auf a1-b1, wechselt", "Ada: event at a1-b1 switch"),
        ("Ada kassiert b1 von a1-b1 erhält £2", "Ada: cash b1 from a1-b1 got 2"),
        ("Ada wählt Geld; Ben passt", "Ada: choose money\nBen: pass"),
        ("Ada: use Werkstatt-2", "Ada: use workshop-2"),
        ("Ada: use Labor", "Ada: use laboratory-1"),
        ("Ada: use neighbourhood £6", "Ada: use neighbourhood-2"),
        ("Runde 4\nAda: uses neighbourhood", "\nround 4\nAda: use neighbourhood"),
        (
            "Ada hat 5 Pfund, 2 Spyrium, besitzt Kran, Residenz £3, Residenz 4, gepasst",
            "holds Ada money 5, spyrium 2, residence 4, passed, owns crane residence-1",
        ),
        ("Ada besitzt Residenz und Kran", "holds Ada owns residence-1 crane"),
        ("Arbeiter: a1-b1: Ada, Ben, b1-b2 leer, ...", "workers a1-b1 Ada Ben, b1-b2 none, ..."),
        (
            "Runde 4\nnächstes Ereignis: Gluecksfall (2)\nAuslage:\nMine(2) Fabrik £8 ?\n- - -\n"
            "Arbeiterviertel, Uni (1), Residenz (£5)",
            "\nround 4\nfuture windfall(2)\n"
            "market mine-3(2) factory-2 ? / - - - / neighbourhood-2 university-2(1) residence-2",
        ),
        (
            f'{BUYS}\nBen: pass\nruling replace r1.4 with "Ada uses mine" by Kim: a',
            f'{BUYS}\nr1.4 Ben: pass\nruling replace r1.4 with "Ada: use mine-2" by Kim: a',
        ),
        (
            f"{BUYS}\nbranch b before r1.3\nAda buys mine from a1-a2\nAda uses mine",
            f"r1.3 {BUYS}\n\nbranch b before r1.3\nAda: activate a2 mine-1 from a1-a2\n"
            "Ada: use mine-1",
        ),
    ],
    ids=ascii,
)
def test_a_spyrium_line_reads_as_the_clean_one(typed, clean):
    written = canonical(SPYRIUM + typed)
    assert written == canonical(SPYRIUM + clean)
    assert written.endswith(f"{clean}\n")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("Ada: use mine", "several cards fit; write mine £2 (mine-1) or mine £5 (mine-2)"),
        (f"{BUYS}\nAda: ?\nAda: use mine", "several cards fit"),
        (f"{BUYS}\n...\nAda: use mine", "several cards fit"),
        ("Ada: use mine £4", "no mine costs £4"),
        ("Ada: use mine-1 £5", "no mine-1 costs £5"),
        ("Ada: use mine 2", "could be an id's or a price"),
        ("Ada: buys crane from a1-b1", "add a1 or b1"),
        ("Ada: kauf b1 von a1-b1", "did you mean 'kauft'?"),
        ("Ada: pass; Bem: pass", "did you mean 'Ben'?"),
        ("result Ada 3", "lacks Ben"),
        ("result Ada 3\nresult Ada 4", "named twice"),
        ("Tisch: 3", "belongs in the header"),
    ],
)
def test_nothing_is_guessed(typed, says):
    (problem,) = problems(SPYRIUM + typed)
    assert says in problem.message
    assert problem.line == (SPYRIUM + typed).count("\n") + 1


@pytest.mark.parametrize("typed", ["Ada: kauf b1", "Ada: plaec z9", "scor", "Bem: place z9"])
def test_no_word_is_offered_with_which_the_line_would_not_read(typed):
    assert "did you mean" not in problems(SPYRIUM + typed)[0].message


def test_a_name_that_two_players_have_is_refused():
    text = "game: spyrium\nplayers: Anna Weber, Anna Roth\nround 1\nAnna: pass"
    assert "could be Anna Weber or Anna Roth" in problems(text)[0].message


def test_steps_that_share_a_line_keep_its_number():
    game = tablelog.loads(DIVINARE + "Anna: red 3; Jörg: red 3")
    assert [(f.step, f.line) for f in tablelog.audit(game).findings] == [("r1.2", 6)]


@pytest.mark.parametrize("name", ["note", "pass", "2", "Stand", "-x", "Runde", "rot", "Notiz"])
def test_a_player_may_be_called_as_a_word_is(name):
    top = f"format: 1\ngame: divinare\nplayers: {name}, Ben, Cleo\n\nround 1\n"
    typed = f"{name}: rot 3\n2. {name}: rot 4; {name}: rot 5\nStand {name} 2, Ben 1"
    plays = "".join(f"{name}: play red {space}\n" for space in (3, 4, 5))
    assert canonical(top + typed) == f"{top}{plays}score {name} 2, Ben 1\n"


def test_a_german_header_becomes_the_clean_one():
    typed = (
        "Finale\nSpiel: Spyrium\nSpieler: Ada, Ben und Cleo\n# oben\nTisch 3\nDatum: 12.12.\n"
        "Runde: 2\nSchiri: Kim\nErgebnis: Ada 1, Ben 2, Cleo 3"
    )
    assert canonical(typed) == (
        "Finale\nformat: 1\ngame: spyrium\nplayers: Ada, Ben, Cleo\n# oben\ntable: 3\n"
        "date: 12.12.\nstage: 2\nSchiri: Kim\nresult Ada 1, Ben 2, Cleo 3\n"
    )


@pytest.mark.parametrize("opening", ["Round 1:", "Runde: 1", "1. Runde"])
def test_a_round_with_a_colon_ends_the_header(opening):
    top = DIVINARE.removesuffix("round 1\n")
    assert canonical(f"{top}{opening}\nAnna: red 3\n{RESULT}") == f"{DIVINARE}{PLAY}\n{RESULT}\n"


OLD = (
    "format: 1\ngame: spyrium\nplayers: Ada Roth, Ben\nTisch: 3\nDatum: 12.\u200e12.\nSpiel: 2\n"
    "Ergebnis: Ben 3\n\nround 1\nBen: pass\nclaim by Ada: zu\u00adviel\n"
)


def test_what_reads_in_canonical_words_keeps_its_bytes_and_still_has_a_table():
    assert canonical(OLD) == OLD
    assert parse_record(OLD).header.get("table") == "3"


def test_a_typed_line_below_a_stored_record_changes_nothing_above_it():
    stored = OLD.replace("Tisch", "id: x\nTisch")
    assert canonical(stored + "\u200eAda passt") == stored + "Ada Roth: pass\n"


@pytest.mark.parametrize(
    ("body", "players"),
    [
        ("Müller, Ada: pass", ("Müller, Ada", "Roth, Ben")),
        ("Ada passt; Ben passt", ("Müller, Ada", "Roth, Ben")),
        ("Ergebnis Ada Müller 1; Roth 2", ("Müller, Ada", "Roth, Ben")),
        ("Stand Müller 1, Ada 2, Roth 3, Ben 4", ("Müller", "Ada", "Roth", "Ben")),
        ("Ada: pass", ("Müller", "Ada", "Roth", "Ben")),
    ],
)
def test_the_names_used_below_decide_what_a_comma_parts(body, players):
    record = parse_record(f"game: spyrium\nplayers: Müller, Ada; Roth, Ben\nround 1\n{body}")
    assert record.setup.players == players
    assert bool(record.warnings) == (body == "Ada: pass")


def test_names_that_do_not_decide_it_are_refused():
    (problem,) = problems("game: spyrium\nplayers: Müller, Ada; Roth, Ben\nround 1\nAda passt")
    assert (problem.line, "are mixed" in problem.message) == (2, True)


def test_a_printed_price_names_the_real_card_though_the_market_fits_the_guessed_deck():
    market = "market geologist adviser mine £5 / ? ? ? / ? ? ?"
    text = canonical(f"game: spyrium\nplayers: Ada, Ben\nround 1\n{market}")
    assert "mine-2" in text
    assert parse_record(text).setup.edition.name == "published-1"


def test_prices_are_those_of_the_records_edition():
    text = "game: spyrium\nedition: estimated-1\nplayers: Ada, Ben\nround 1\nAda: use mine £5"
    assert canonical(text).endswith("use mine-3\n")


def test_a_move_typed_for_a_position_is_read_by_it():
    placed = SPYRIUM.replace("? -", "commerce lobbying") + "Ada: place a1-b1\nBen: pass\n"
    position = tablelog.loads(placed).after("r1.4")
    typed = position.play("Ada kauft Mine von a1-b1", "Ada nutzt Mine Option 1")
    assert typed.view() == position.play(BUYS, "Ada: use mine-2 option 1").view()


@pytest.mark.parametrize("game", [None, *GAMES])
def test_no_spelling_has_two_meanings_in_one_place(game):
    for name, section in table(game).items():
        if name not in ("clauses", "fillers"):
            typed = [
                lookup_key(fold(o)) for word, others in section.items() for o in (word, *others)
            ]
            assert len(set(typed)) == len(typed), name


def respelt(text, game, luck):
    """Every word in any spelling of the table, with the marks that people add."""
    own, cards = table(game), parse_record(text).setup.figures

    def any_of(word, *sections):
        others = [other for section in sections for other in section.get(word, ())]
        typed = luck.choice([word, *others])
        return luck.choice([typed, typed.upper(), lookup_key(typed.lower())])

    def argument(word, sections):
        if game == "spyrium" and word in cards.cards:
            family = any_of(re.sub(r"-\d$", "", word), own["cards"])
            price = luck.choice(["£{}", "{}£", "{} Pfund"]).format(cards.cards[word].price)
            return word if word in ("lobbying", "taylorism") else f"{family} {price}"
        return any_of(word, *(own.get(name, {}) for name in sections))

    header, _, body = text.partition("\n\n")
    typed = re.sub(r"(?m)^\w+", lambda key: any_of(key[0], table()["header"]), header)
    for number, line in enumerate(filter(None, body.split("\n")), 1):
        name, first, rest = re.fullmatch(r"(?:([\w ]+): )?(\S+)(.*)", line).groups()
        sections = ["choices"] if first == "choose" else ["colours", "spaces", "clauses", "events"]
        rest = re.sub(r"\b[a-z][a-z0-9-]+", lambda w, s=sections: argument(w[0], s), rest)
        if name:
            verb = "" if first == "play" and luck.random() < 0.3 else any_of(first, own["verbs"])
            called = luck.choice([name, name.split()[0], name.split()[-1]])
            start = f"{called}{luck.choice([':', ''])} {verb}"
        else:
            start = any_of(first, table()["lines"], own["lines"]) + luck.choice([":", ""])
        joints = ["\n", "\n- ", f"\n{number}. ", f"\n{number}) ", "\n\u200e", *["; "] * bool(name)]
        typed += luck.choice(joints) + start + rest
    return typed


@settings(max_examples=20, deadline=None)
@given(st.sampled_from(TABLES), st.integers(0, 2), st.integers(0, 2**32))
def test_a_game_that_is_respelt_by_the_table_has_the_same_canonical_text(seating, seed, luck):
    names = ("Anna Weber", "Jörg Müller", "Cleo", "Dev van Dam", "Eli")
    text = random_text(*seating, seed, names)
    assert canonical(respelt(text, seating[0], Random(luck))) == text


@pytest.mark.parametrize(
    ("top", "title"),
    [
        ("game divinare\nplayers Ada, Ben, Cleo", ""),
        ("Spieler Ada, Ben, Cleo\nSpiel Divinare", ""),
        ("Winter Cup\nplayers Ada, Ben, Cleo\ngame: divinare", "Winter Cup\n"),
        ("Game 3\nSpiel: divinare\nplayers Ada, Ben, Cleo", "Game 3\n"),
        ("Players cup\ngame divinare\nplayers: Ada, Ben, Cleo", "Players cup\n"),
    ],
)
def test_a_header_without_colons_is_told_from_its_title(top, title):
    clean = f"{title}game: divinare\nplayers: Ada, Ben, Cleo\nround 1\nAda: play red 3"
    assert canonical(f"{top}\nRound 1\nada red 3") == canonical(clean)


def test_a_game_named_only_in_the_title_is_the_one_problem():
    (problem,) = problems("Divinare, table 4\nplayers Ada, Ben, Cleo\nRound 1\nAda: ?\nBen red 3")
    assert problem.message == "no 'game' line; write `game: divinare`"


@pytest.mark.parametrize("clause", ["paid 5", "replacing mine-1 paid 5"])
def test_a_forgotten_gap_is_not_taken_for_an_unknown_card(clause):
    with pytest.raises(tablelog.UnreadableError, match="'from' should stand here"):
        tablelog.loads(f"game: spyrium\nplayers: Ada, Ben\nround 1\nAda: activate b1 {clause}\n")
