"""Reading records as people save them, and writing them in one spelling."""

import json
import unicodedata

import pytest

from tablelog.domain import limits
from tablelog.domain.errors import UnreadableError
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.text.normalising import decode
from tablelog.service.files.reading import parse_record
from tests.domain.building import divinare, header, judge, lines, market, state

CLEAN = """\
format: 1
game: divinare
players: Zoë, O'Neil, "Lee, Jr.", Dev
option: next-start = left
table: 3

round 1
Zoë: dealt red blue green green yellow ?
Zoë: play green 4
O'Neil: play red centre
board green 1: Zoë 4
score Zoë -1, "Lee, Jr." 2
"""
CLEAN_SPYRIUM = """\
format: 1
game: spyrium
players: Ada, Ben

round 1
current windfall(2)
future sell
market miner(1,3) mine-1(2) crane / adviser workshop-1 residence-1 / geologist lobbying commerce
Ada: place a1-b1
Ben: cash from a2-a3 got 0
Ada: activate b1 mine-1 from a1-b1 replacing mine-2 unused token 2 as 3 lobbying paid 4
Ben: use mine-2 option 2 taylorism
Ada: event on mine-1 option 1 as 2 switch
Ben: event at c2-c3
Ada: choose worker
Ben: pass
holds Ada money 5, spyrium 2, workers 4, residence 3, bonus money, tokens 2, owns mine-1 crane
"""
# Written as escapes, since they look like their plain forms.
NBSP, EN_DASH, MINUS, APOSTROPHE = "\u00a0", "\u2013", "\u2212", "\u2019"


def canonical(text):
    return write_record(parse_record(text))


def problems(text):
    with pytest.raises(UnreadableError) as refusal:
        parse_record(text)
    return refusal.value.problems


def refs(text, branch="main"):
    return " ".join(str(m.ref) for m in line_of_play(parse_record(text), branch).live() if m.ref)


@pytest.mark.parametrize("text", [CLEAN, CLEAN_SPYRIUM], ids=["divinare", "spyrium"])
def test_a_canonical_record_is_written_back_unchanged_though_it_breaks_rules(text):
    assert canonical(text) == text
    assert judge(text).verdict == "illegal"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("", "cp1252"), *(("\ufeff", f"utf-{n}") for n in ("8", "16-le", "16-be"))],
)
def test_encodings_and_line_ends_read_alike(mark, encoding, ending):
    saved = (mark + CLEAN.replace("\n", ending)).encode(encoding)
    assert canonical(decode(saved, "game.tlog")) == CLEAN


@pytest.mark.parametrize("saved", [CLEAN.encode("utf-16-le"), b"\x89PNG\r\n\x1a\n\0\x81"])
def test_bytes_that_are_not_such_text_are_refused(saved):
    with pytest.raises(UnreadableError, match="save it as UTF-8"):
        decode(saved, "game.tlog")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "  \n\n\t "),
        (" ", "  "),
        (" ", "\t"),
        (" ", NBSP),
        ("Zoë: play green", "ZOË : Play GREEN"),
        ("game: divinare", "Game: Divinare"),
        ("round 1", "ROUND 1"),
        ("Zoë:", unicodedata.normalize("NFD", "Zoë:")),
        ("Zoë, O'Neil,", "Zoë; O'Neil;"),
        ("-1,", "-1;"),
        ("red blue green green yellow ?", "?, yellow,green , red, green, blue"),
        ("red blue green green yellow", "rot blau grün GRÜN gelb"),
        ("centre", "center"),
        ("centre", "Mitte"),
        ('"Lee, Jr."', "“Lee, Jr.”"),
        ('"Lee, Jr."', "„Lee, Jr.“"),
        ("O'Neil:", f"O{APOSTROPHE}Neil:"),
        ("-1", f"{MINUS}1"),
        ("-", EN_DASH),
        ("O'Neil:", "p2:"),
        ('Zoë -1, "Lee, Jr." 2', "P3 +2, p1 -1"),
        ("format: 1\n", ""),
        ("format: 1\ngame: divinare\n", "game: divinare\nformat: 1\n"),
    ],
    ids=ascii,
)
def test_a_record_reads_the_same_however_it_is_typed(clean, typed):
    assert clean in CLEAN
    assert canonical(CLEAN.replace(clean, typed)) == CLEAN


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("a1-b1", "B1-A1"),
        ("-", EN_DASH),
        ("miner(1,3)", "Miner (3, 1)"),
        ("adviser workshop-1", "adviser, workshop-1,"),
        ("money 5, spyrium 2", "spyrium 2; money 5"),
    ],
    ids=ascii,
)
def test_a_spyrium_record_reads_the_same_however_it_is_typed(clean, typed):
    assert canonical(CLEAN_SPYRIUM.replace(clean, typed)) == CLEAN_SPYRIUM


HOSTILE = ['O"Neil\\', "=SUM(A1)", "<b>", "pass", "note", "2", "李", "round 1", "result", "r1.1"]
HOSTILE += ["a: b", "#1", "x;y", "branch", "meta {", "money 5", "by", "Ben 2", "for", "-3", "a/b"]


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_stays_text_in_every_kind_of_line(name):
    written = json.dumps(name, ensure_ascii=False) if set(name) & set(',;:#"') else name
    step = json.dumps(f"{written}: pass", ensure_ascii=False)
    text = (
        f"format: 1\ngame: spyrium\nplayers: {written}, Ben\n\nround 1\ncurrent sell\n"
        f"r1.2 {written}: place a1-b1\nnote {written} hesitates\n{written}: pass\n"
        f"holds {written} money 10\nscore {written} 0, Ben 0\nclaim by {written}: not so\n"
        f"ruling replace r1.2 with {step} by {written}: misheard\n"
        f"ruling adjust {written} -2 for r1.2 by Kim: slow\nruling warn {written} by Kim: slow\n"
    )
    assert canonical(text) == text
    assert judge(text).official == {name: -2, "Ben": 0}


@pytest.mark.parametrize(
    ("line", "column", "says"),
    [
        ("Ada: play gren 4", 11, "did you mean 'green'?"),
        ("Ada: paly red 4", 6, "did you mean 'play'?"),
        ("Adda: play red 4", 1, "unknown player 'Adda'; did you mean 'Ada'?"),
        ("  Ada: play red centr", 17, "did you mean 'centre'?"),
        ("Ada: play red", 14, "the space is missing"),
        ("Ada: play red 4 5", 17, "one word too many"),
        ("Ada: play ? 4", 11, "unknown colour"),
        ("Ada: play red 1234567", 15, "at most 6 digits"),
        ("Ada: give" + " red" * 41, 171, "at most 40 cards"),
        ("p5: play red 4", 1, "unknown player"),
        ("scor Ada 1", 1, "did you mean 'score'?"),
        ("score Ada 1, Ada 2", 14, "named twice"),
        ("score Ada", 10, "total is missing"),
        ("result Ada 1, Ben 2", 20, "lacks Cleo and Dev"),
        ("round 0", 7, "count from 1"),
        ("r1.1 score Ada 1", 1, "only a step takes a label"),
        ("meta {oops}", 7, "not JSON"),
        ("claim by Ada", 13, "text is missing"),
        ("ruling stand r1.1 by Kim: no", 8, "did you mean 'stands'?"),
        ("branch main before r1.1", 8, "cannot name a branch"),
        ("branch b before a@r1.1", 17, "unknown branch"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_malformed_line_is_located_and_explained(line, column, says):
    (problem,) = problems(divinare("round 1") + line)
    assert (problem.line, problem.column) == (5, column)
    assert says in problem.message


@pytest.mark.parametrize(
    ("line", "column", "says"),
    [
        ("Ada: place a1-c1", 12, "unknown gap"),
        ("Ada: use workshop1", 10, "(workshop-1)"),
        ("current windfal", 9, "'windfall'"),
        ("Ada: event option 1 option 2", 21, "stands twice"),
        ("market crane crane / crane", 20, "c1 is missing"),
        ("holds Ada mony 3", 11, "'money'"),
    ],
)
def test_a_malformed_spyrium_line_is_located_and_explained(line, column, says):
    (problem,) = problems(header("spyrium", 2, "round 1") + line)
    assert (problem.line, problem.column) == (5, column)
    assert says in problem.message


def test_every_malformed_line_is_reported():
    text = divinare("round 1 | Ada: play gren 4 | Ben: play red 1 | what | Cleo: play")
    assert [problem.line for problem in problems(text)] == [5, 7, 8]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        ("game: spyrium | players: A, B", "nothing follows the header"),
        ("players: A, B | round 1", "no 'game' line"),
        ("game: spyrium | player: A, B | round 1", "'player' should be 'players'"),
        ("game: spirium | players: A, B | round 1", "did you mean 'spyrium'?"),
        ("format: 2 | game: chess", "not format '2'"),
        ("game: spyrium | players: Zoë, ZOË | round 1", "both called"),
        ("game: spyrium | players: p2, Ben | round 1", "always names seat 2"),
        ("game: spyrium | players: A | round 1", "2 to 5 players"),
        (f"game: spyrium | players: A, {'B' * 101} | round 1", "at most 100"),
        ("game: spyrium | players: A, B | option: discont = price | round 1", "'discount'"),
        ("game: spyrium | players: A, B | edition: estimated-2 | round 1", "unknown edition"),
        ("game: spyrium | players: A, B | A: pass | round 1", "above the first round"),
        ("game: spyrium | game: divinare | players: A, B | round 1", "second 'game'"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_header_is_refused_with_the_reason(text, says):
    assert says in problems(lines(text))[0].message


def test_a_misspelt_header_key_is_kept_with_a_warning():
    record = parse_record(divinare("editon: mine | referee: Kim | round 1", edition=None))
    assert record.header.fields == (("editon", "mine"), ("referee", "Kim"))
    assert [(w.line, "'edition'" in w.message) for w in record.warnings] == [(3, True)]


def test_the_canonical_form_orders_the_header_and_keeps_titles_comments_and_meta():
    typed = (
        "Winter Open\ntable: #3\noption: bonus=points\nplayers: A,B,C\ngame: divinare\n"
        'round 1 # at last\n# shuffled twice\nA: play red 1#quick\nmeta { "at": "10:15" }\n'
        "note card #2 is bent\nscore C 0; A 0\n"
    )
    expected = (
        "Winter Open\nformat: 1\ngame: divinare\nplayers: A, B, C\noption: bonus = points\n"
        "table: #3\n\nround 1  # at last\n# shuffled twice\nA: play red 1  #quick\n"
        'meta {"at":"10:15"}\nnote card #2 is bent\nscore A 0, C 0\n'
    )
    assert canonical(typed) == canonical(expected) == expected


THREE_PLAYS = "round 1 | Ada: play red 1 | Ben: play red 2 | Cleo: play red 3"


def test_only_steps_take_numbers():
    others = "note hm | board red 3 | claim by Ada: no | Dev: play red 4 | score Ada 0"
    text = divinare(THREE_PLAYS, others, "round 2 | Dev: dealt ? | result p1 0, p2 0, p3 0, p4 0")
    assert refs(text) == "r1.round r1.1 r1.2 r1.3 r1.board r1.4 r1.score r2.round r2.1 result"


def test_chance_lines_are_steps():
    text = header("spyrium", 2, "round 1 | current sell", market("crane"), "holds Ada money 10")
    assert refs(text) == "r1.round r1.1 r1.2 r1.holds"


def test_steps_that_are_pointed_at_get_labels_which_catch_a_line_typed_in_above():
    text = canonical(divinare(THREE_PLAYS, "ruling stands 1.2 by Kim: ok | branch b before r1.3"))
    assert "\nAda: play red 1\nr1.2 Ben: play red 2\nr1.3 Cleo: play red 3\n" in text
    moved = problems(text.replace("round 1\n", "round 1\nAda: give ? ? ?\n"))
    assert "labelled r1.2 but stands at r1.3" in moved[0].message


def test_a_branch_takes_the_place_of_its_step_and_all_after_it():
    branches = "branch a before r1.2 | Ben: play blue 2 | Cleo: play blue 3 | Dev: play blue 4"
    text = divinare(THREE_PLAYS, branches, "branch b before a@r1.3 | Cleo: play green 3")
    assert refs(text, "a") == "r1.round r1.1 r1.2 r1.3 r1.4"
    assert judge(text, "b").run.table.counts == [1, 1, 1, 0]
    assert state(text)["boards"]["red"]["count"] == 3
    assert canonical(canonical(text)) == canonical(text)


def test_a_branch_from_a_step_that_is_not_there_is_refused():
    assert "there is no r1.9" in problems(divinare(THREE_PLAYS, "branch a before r1.9"))[0].message


def test_a_chain_of_two_thousand_branches_is_read_judged_and_written():
    chain = [f"branch b{n + 1} before b{n}@r1.3 | Cleo: play blue {n % 7 + 2}" for n in range(2000)]
    record = parse_record(divinare(THREE_PLAYS, "branch b0 before r1.3 | Cleo: play red 4", *chain))
    written = write_record(record)
    assert written.count("\nbranch ") == 2001
    assert judge(written, "b2000").run.table.tokens[1][2] == 1999 % 7 + 2


@pytest.mark.parametrize(
    ("line", "times", "says"),
    [
        ("Ada: play red 1\n", limits.LINES_OF_ONE_GAME, "at most 5,000 lines"),
        ("ruling rejected by Kim: no\n", limits.RULINGS + 1, "at most 200 rulings"),
        ("x", limits.LINE_CHARACTERS + 1, "at most 200,000 characters"),
        ("\n", limits.FILE_BYTES, "longer than the limit"),
    ],
    ids=["lines", "rulings", "line", "file"],
)
def test_a_record_past_a_limit_is_refused_and_not_cut_short(line, times, says):
    assert says in problems(divinare("round 1") + line * times)[-1].message


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("".join(f"key{n}: x\n" for n in range(1001)) + "round 1", "at most 1,000 lines"),
        ("round 1\n" + "".join(f'meta {{"{n}": 1}}\n' for n in range(101)), "at most 100 keys"),
    ],
    ids=["header", "meta"],
)
def test_an_endless_header_or_meta_is_refused(text, reason):
    with pytest.raises(UnreadableError, match=reason):
        parse_record("game: divinare\nplayers: Ada, Ben, Cleo\n" + text)


@pytest.mark.parametrize("line", ["ruling void by Kim: Late", "claim by Ada: Too slow"])
def test_a_claim_or_ruling_above_the_header_is_not_taken_for_a_key(line):
    with pytest.raises(UnreadableError, match="stands above the header"):
        parse_record(f"{line}\ngame: divinare\nplayers: Ada, Ben, Cleo\nround 1\n")
