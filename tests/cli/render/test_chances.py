"""The graph of winning chances in characters, from figures that are made up."""

import io
import sys

import pytest

from tablelog.cli.render.chances import ChancesGraph, GraphStep
from tablelog.replays.reviews.story import Cause, StepChances, TurningPoint

STEPS = [GraphStep("start", 1), GraphStep("r1.1", 1), GraphStep("r1.2", 1), GraphStep("r2.1", 2)]
CHANCES = [
    StepChances("start", {"Ada": 0.5, "Ben": 0.5}),
    StepChances("r1.1", {"Ada": 0.75, "Ben": 0.25}),
    StepChances("r2.1", {"Ada": 1, "Ben": 0}),
]


def turning(step):
    return TurningPoint(step, "Ada", Cause.DECISION, "", "", {})


def long_game(names, width):
    steps = [GraphStep(f"r{n // 50 + 1}.{n % 50 + 1}", n // 50 + 1) for n in range(300)]
    chances = [StepChances(step.ref, dict.fromkeys(names, 1 / len(names))) for step in steps]
    return ChancesGraph(steps, chances, [turning("r6.48"), turning("r6.49")], width)


def drawn(graph, *settings):
    return [line.plain for line in graph.lines(*settings)]


def test_it_has_a_band_for_each_player_with_gaps_rounds_and_turning_points():
    assert drawn(ChancesGraph(STEPS, CHANCES, [turning("r1.1")], 80), 2) == [
        " │   ▄▄▄   ███",
        "0┤██████???███ Ada 100%",
        " │",
        "0┤███▄▄▄???▁▁▁ Ben   0%",
        "  ┴r1──────┴r2",
        "     1",
    ]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_it_needs_no_block_characters(monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert drawn(ChancesGraph(STEPS, CHANCES, [], 80), 1) == [
        "0+...ooo???### Ada 100%",
        "0+...___???___ Ben   0%",
        "  +r1------+r2",
    ]


def test_the_figures_are_those_of_the_current_step():
    graph = ChancesGraph(STEPS, CHANCES, [], 80)
    ada, _, _, cursor = drawn(graph, 1, 1)
    assert ada.endswith("Ada  75%") and cursor == "     ^"
    assert drawn(graph, 1, 2)[0].endswith("Ada    ?")


@pytest.mark.parametrize("width", [40, 80, 100])
def test_no_name_makes_it_wider_than_the_terminal(width):
    graph = long_game(["W" * 100, "李明李明李明李明", "A\x1b[5m", "Dev", "Eli"], width)
    lines = list(graph.lines(3, 299))
    assert max(line.cell_len for line in lines) <= width
    assert "\x1b" not in "".join(line.plain for line in lines)
    assert lines[-2].plain.strip() == "12"


def test_a_column_leads_to_its_step_and_prefers_a_turning_point():
    graph = ChancesGraph(STEPS, CHANCES, [], 80)
    assert [graph.step_under(x) for x in (1, 2, 4, 5, 13, 14)] == [None, 0, 0, 1, 3, None]
    crowded = long_game(["Ada", "Ben"], 80)
    assert crowded.step_under(drawn(crowded, 1)[-1].index("1")) == 297
