"""Divinare's findings, rules, drawings and quick checks, in German and in the pseudo-language."""

import re
from pathlib import Path

import pytest
from rich.console import Console

from tablelog.cli.render import boards as terminal
from tablelog.domain.divinare import RULES
from tablelog.domain.languages import language_named, reading, shown
from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.timeline import frames
from tablelog.replays.drawings.boards import draw_board
from tablelog.replays.position import Position
from tests import pseudo
from tests.domain.building import DEALT, GIVEN, divinare, judge
from tests.domain.divinare.test_reasons import duel, why

CASES = Path(__file__).parents[2] / "cases"
RECORDS = [
    *sorted(CASES.glob("divinare/*-0.tlog")),
    *sorted(CASES.glob("holes/divinare-*-0.tlog")),
    *sorted(CASES.glob("disputes/unknown-boards-only-*.tlog")),
]


def in_german(message):
    return message.translated(language_named("de")).replace("\u00a0", " ")


def bypassing(messages, *own_words):
    with reading(language_named(pseudo.CODE)):
        return pseudo.bypassing(" ".join(str(shown(each)) for each in messages), *own_words)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_game_is_told_and_judged_through_the_catalogue(path):
    game = judge(path.read_text(encoding="utf-8"))
    setup, table = game.record.setup, game.run.table
    said = [finding.message for finding in game.findings]
    said += [each.words for each in game.unknowns]
    said += game.assumptions
    said += [RULES.messages.describe(setup, e) for e in RULES.scoring.score_sheet(table, True)]
    assert bypassing(said, *setup.players) == []


def test_the_rules_and_forms_go_through_the_catalogue():
    said = [part for rule in RULES.rulebook.values() for part in rule]
    for form in RULES.tapping.forms(judge(divinare("round 1", DEALT)).run.table):
        said += [form.title, *(blank.label for blank in form.blanks)]
        said += [label for blank in form.blanks for _, label in blank.options]
    assert bypassing(said) == []


@pytest.mark.parametrize("record", ["divinare/legal-3p-0", "holes/divinare-gapped-0"])
def test_the_boards_are_drawn_through_the_catalogue(record):
    game = judge((CASES / f"{record}.tlog").read_text(encoding="utf-8"))
    boards = [Position.after(frame).board for frame in frames(game, EVERYTHING)][::3]
    console, said = Console(width=80, color_system=None), []
    with reading(language_named(pseudo.CODE)), console.capture() as captured:
        console.print(
            terminal.components("divinare", RULES.view.components(game.record.setup.figures))
        )
        for board in boards:
            html = draw_board(board)
            said += [re.sub("<[^>]*>", " ", html), *re.findall('(?:label|title)="([^"]*)"', html)]
            console.print(terminal.draw_board(board, 80))
            console.print(terminal.draw_board(board, 80, compact=True))
    without_initials = re.sub(r"\b[A-D]+\b", "", captured.get())
    assert bypassing([*said, without_initials], *game.record.setup.players) == []


@pytest.mark.parametrize(
    ("line", "finding"),
    [
        (
            "Ada: play red centre",
            "Ada spielt Rot und lässt das Plättchen in der Mitte stehen. Es muss aber bewegt "
            "werden. Zur Wahl stand: 1, 2, 3, 4, 5 oder 6.",
        ),
        (
            "Ada: play red 9",
            "Ada setzt das Plättchen auf Rot 9, doch dieses Feld gibt es auf dem roten Brett "
            "nicht. Zur Wahl stand: 1, 2, 3, 4, 5 oder 6.",
        ),
    ],
)
def test_a_finding_in_german(line, finding):
    (found,) = judge(divinare("round 1", DEALT, GIVEN, line)).findings
    assert in_german(found.message) == finding


def test_cards_are_counted_in_german():
    (found,) = judge(divinare("round 1", DEALT, "Ada: give red")).findings
    assert in_german(found.message) == (
        "Ada gibt 1 Karte weiter. In diesem Tausch gibt jeder 3 weiter."
    )


def test_pounds_follow_their_amount_in_german():
    assert in_german(Bounds.of([3, 5]).in_words(4, "£")) == "3 £ oder 5 £"
    assert in_german(Bounds(9).in_words(4, "£")) == "mindestens 9 £"


def test_a_reason_in_german():
    table = duel(1, "Ada: dealt red | Ben: dealt red")
    reasons = why(table, "play red 5", "play red 2")
    assert in_german(reasons[0]) == "Rot endet immer bei 2 und nie bei 5."
    assert bypassing(reasons) == []
