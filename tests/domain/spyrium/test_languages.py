"""Spyrium in German, and in the pseudo-language, where a Latin word has bypassed the catalogue."""

import re
from pathlib import Path
from random import Random

import pytest
from rich.console import Console

from tablelog.cli.render import boards as terminal
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import language_named, reading, shown
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.move_interview import MoveInterview, OpenQuestion
from tablelog.domain.rules.unchecked import unknowns
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.spyrium import RULES, bridge, reasons, tapping, view
from tablelog.domain.spyrium.actions import Holds
from tablelog.domain.spyrium.components.cards import CHARACTER
from tablelog.domain.spyrium.components.names import card_name
from tablelog.projections.board import board_of
from tablelog.projections.timeline import frames
from tablelog.replays.drawings.boards import draw_board, draw_picture
from tablelog.replays.quick_checks.checked import run_check
from tests import pseudo
from tests.domain.building import header, judge, lines, market
from tests.domain.spyrium.test_reasons import BUILT, OPENING, PLACED, compared
from tests.domain.spyrium.test_rules import CASES

GERMAN, GREEK = language_named("de"), language_named(pseudo.CODE)
PUBLISHED = GAMES.editions.shipped("spyrium")
CARDS = PUBLISHED.figures.cards
TWO_PLAYERS = header("spyrium", 2, edition="published-1")
RECORDS = [
    Path(__file__).parents[2].joinpath("cases", name).read_text("utf-8")
    for name in (
        "spyrium-published/legal-3p-0.tlog",
        "holes/spyrium-blanked-1.tlog",
        "holes/spyrium-gapped-1.tlog",
    )
]


def in_german(message):
    with reading(GERMAN):
        return shown(message).replace("\u00a0", " ")


def bypassing(texts):
    with reading(GREEK):
        return pseudo.bypassing("\n".join(map(shown, texts)))


def findings():
    for case in CASES:
        yield from (finding.message for finding in judge(case.broken).findings)


def told(text):
    judgement = judge(text)
    for frame in frames(judgement):
        yield frame.words
        yield from frame.sentences(frame.all_effects())
        yield from frame.transition.reckoning()
    table = judgement.run.table
    yield from (each.words for each in unknowns(table.unchecked, table.conditions.players))


def runs(text):
    """At every fifteenth line, from the first round on."""
    rows = text.splitlines()
    return (judge("\n".join(rows[:end])).run for end in range(15, len(rows), 15))


def tapped(table):
    for form in tapping.forms(table):
        yield form.title
        for blank in form.blanks:
            yield blank.label
            if not isinstance(blank.options, str):
                yield from (label for _, label in blank.options)
    if table.over or table.to_move() is None:
        return
    for move in RULES.moves.legal(table, False):
        for choice in tapping.path(table, move):
            yield from (choice.question, choice.label)
        yield from tapping.reckoning(table, move, False, None)
    rng = Random(0)
    for _ in range(10):
        said = []
        while True:
            try:
                tapping.ask_move(table, 0, MoveInterview(said, (), below_a_hole=True))
                break
            except OpenQuestion as question:
                yield from (question.text, *(answer.label for answer in question.answers))
                said.append(rng.choice(question.answers).key)


def why():
    rng = Random(0)
    for steps in ("", PLACED, BUILT):
        table = judge(lines(OPENING, steps)).run.table
        state, moves = bridge.worlds(table, {}).draw(Dice()), Moves()
        state.list_moves(state.decider(), moves)
        for _ in range(25):
            pair = rng.sample(moves.as_list(), 2)
            yield from reasons.explain(compared(table.conditions, state, *pair)).why


def checked(name, **answers):
    return run_check(name, PUBLISHED, {key: str(value) for key, value in answers.items()})


def test_no_finding_or_rule_bypasses_the_catalogue():
    rules = [text for rule in RULES.own_rules.values() for text in rule]
    assert bypassing([*findings(), *rules]) == []


@pytest.mark.parametrize("text", RECORDS, ids=["whole", "blanked", "gapped"])
def test_no_step_and_nothing_to_tap_bypasses_the_catalogue(text):
    assert bypassing(told(text)) == []
    assert bypassing(words for run in runs(text) for words in tapped(run.table)) == []


def test_no_reason_bypasses_the_catalogue():
    assert bypassing(why()) == []


@pytest.mark.parametrize("text", RECORDS, ids=["whole", "blanked", "gapped"])
def test_no_drawing_bypasses_the_catalogue(text):
    console = Console(width=80, color_system=None)
    with reading(GREEK), console.capture() as captured:
        for run in runs(text):
            board = board_of(run, EVERYTHING)
            html = str(draw_board(board))
            said = re.findall(r'(?:title|aria-label)="([^"]*)"', html)
            assert pseudo.bypassing(" ".join([re.sub("<[^>]*>", " ", html), *said])) == []
            console.print(terminal.draw_board(board, 80))
            console.print(terminal.draw_board(board, 80, compact=True))
    without_workers = re.sub("[A-C]{3,}", "", captured.get())  # which are players' initials
    assert pseudo.bypassing(without_workers) == []


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("purchase", {"card": "mine-2", "crowd": 2, "site": "old", "paid": 1}),
        ("purchase", {"card": "palace", "crowd": 2, "site": "new", "patent": "crane,lobbying"}),
        ("purchase", {"card": "cash", "crowd": 1, "patent": "capitalization", "paid": 1}),
        ("final", {"track.0": 9, "buildings.0": "palace", "patents.0": "crane, commerce"}),
    ],
)
def test_no_quick_check_bypasses_the_catalogue(name, answers):
    done = checked(name, **answers)
    texts = [done.reply.headline, *done.reply.remarks]
    texts += [item.label for each in done.reply.sums for item in each.items]
    for question in done.interview.asked:
        texts += [question.text, *(option.label for option in question.options)]
    assert bypassing(texts) == []


def test_a_wrong_sum_as_a_judge_reads_it_out():
    steps = "Ada: place a1-b1 | Ben: place a1-a2 | Ada: activate a1 from a1-b1 paid 5"
    text = lines(TWO_PLAYERS, "round 1 | current sell", market("mine-2"), steps)
    finding = next(each for each in judge(text).findings if each.rule == "spyrium/payment")
    assert in_german(finding.message) == (
        "Für Mine-2 (5 £; 1 Spyrium, oder 1 Arbeiter → 2 Spyrium): Grundkosten 5 £, "
        "plus 1 £ für weitere Arbeiter, macht 6 £. Ada hat 5 £ gezahlt."
    )


def test_a_quick_check_in_german():
    done = checked("purchase", card="Palast", crowd=2, site="new", buildings=0, paid=9)
    assert in_german(done.reply.headline) == (
        "Falsch: Der Spieler muss mindestens 10 £ zahlen, hat aber 9 £ gezahlt."
    )


def test_victory_points_have_their_plural():
    setup = judge(lines(TWO_PLAYERS, "round 1")).run.setup
    labels = (RULES.messages.card_label(setup, card, brief=True) for card in CARDS)
    assert {"Labor-1 (5 £, 1 Siegpunkt)", "Palast (10 £, 12 Siegpunkte)"} <= {
        *map(in_german, labels)
    }


def test_a_cards_amounts_are_drawn_as_symbols_in_german():
    with reading(GERMAN):
        html = draw_picture("spyrium", dict(view.card_picture(CARDS["workshop-1"])))
    assert 'aria-label="1 Arbeiter">1<i class="tl-worker">' in html
    assert 'aria-label="1 Spyrium">1<i class="tl-crystal">' in html
    assert "Werkstatt-1" in html and "→ 3\u00a0SP" in html


def test_a_card_that_only_a_users_edition_has_keeps_its_id():
    assert [in_german(card_name(card)) for card in ("mine-4", "castle")] == ["mine-4", "castle"]


@pytest.mark.parametrize("card", [card for card in CARDS if card != "neighbourhood"])
def test_a_cards_german_name_can_be_typed(card):
    name = in_german(card_name(card))
    with reading(GERMAN):
        assert checked("purchase", card=name).interview.answers["card"] == card
    if CARDS[card].kind != CHARACTER:
        *_, entry = judge(lines(TWO_PLAYERS, f"round 6 | holds Ada owns {name}")).record.entries
        assert entry.event == Holds(0, owns=(card,))
    *_, entry = judge(lines(TWO_PLAYERS, f"round 6 | ... | Ada: purchase {name}")).record.entries
    assert entry.event.card == card


def test_a_name_that_fits_two_cards_is_asked_about():
    with pytest.raises(TablelogError, match=r"£5 \(neighbourhood\) or .*£6 \(neighbourhood-2\)"):
        judge(lines(TWO_PLAYERS, "round 6 | holds Ada owns Arbeiterviertel"))


@pytest.mark.parametrize("card", PUBLISHED.figures.event_cards)
def test_an_events_german_name_can_be_typed(card):
    text = lines(TWO_PLAYERS, f"round 1 | current {in_german(card_name(card))}")
    assert judge(text).run.table.current.card == card


@pytest.mark.parametrize("typed", ["mine 2", "Mine 2", "Werkstatt 2", "Uni 2"])
def test_a_number_with_no_hyphen_may_be_a_price(typed):
    with pytest.raises(TablelogError, match="could be an id's or a price"):
        checked("purchase", card=typed)
    with pytest.raises(TablelogError, match="could be an id's or a price"):
        judge(lines(TWO_PLAYERS, f"round 6 | holds Ada owns {typed}"))


def test_a_patents_points_at_the_end_are_told_with_what_it_counted():
    holds = "holds Ada money 17, spyrium 0, workers 3, residence 2, owns capitalization"
    run = judge(lines(TWO_PLAYERS, f"round 6 | score Ada 40, Ben 30 | {holds}")).run
    scored = next(
        each for each in run.rules.scoring.score_sheet(run.table, True) if "for" in each.facts
    )
    said = run.rules.messages.describe(run.setup, scored)
    assert said == "Ada for capitalization (£17; 1 point per £2, at most 7): +7."
    assert in_german(said) == (
        "Ada für Kapitalisierung (gezählt: 17 £; 1 Siegpunkt je 2 £, höchstens 7): +7."
    )
