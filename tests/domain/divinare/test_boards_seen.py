"""What a `board` line can say beyond the count and the numbers."""

import pytest

from tablelog.domain.notation.line_writer import write_event
from tablelog.service.files.reading import parse_record
from tests.domain.building import (
    ROUND_POINTS,
    custom_header,
    divinare,
    edition_data,
    judge,
    judge_as_marked,
    lines,
    plays,
)

OTHERS = "board blue 6 | board green 6 | board yellow 8"


def written(typed, players="Ada, Ben, Cleo, Dev"):
    record = parse_record(f"game: divinare\nplayers: {players}\nround 1\n{typed}\n")
    return [write_event(record.setup, entry.event) for entry in record.entries[1:]]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("Brett rot 4: Ben 5 Punkt, Ada 4 (Ring)", "board red 4: Ada 4 ring, Ben 5 dot"),
        ("board red 4 Ada 4 with a ring and Ben 5 no mark", "board red 4: Ada 4 ring, Ben 5 plain"),
        ("Brett rot ?: Ada 4 ?, Ben Mitte, \u2026", "board red ?: Ada 4 ?, Ben centre, ..."),
        ("Brett rot 2 Karten, Mindestwert 1: Ada 4", "board red 2 minimum 1: Ada 4"),
        ("board red 2 (min ?): Ada 4", "board red 2 minimum ?: Ada 4"),
        ("board red 4:\nAda 4 ring\nBen 5 dot", "board red 4: Ada 4 ring, Ben 5 dot"),
        ("board red 4: Ada centre", "board red 4"),
        ("Brett rot 4: ...", "board red 4: ..."),
    ],
)
def test_spellings(typed, canonical):
    assert written(typed) == written(canonical) == [canonical]


def test_a_hole_behind_a_semicolon_is_still_a_hole():
    assert written("board red 4: Ada 4; ...") == ["board red 4: Ada 4", "..."]


@pytest.mark.parametrize(
    "typed", ["Brett rot 4: Ring 4 Dot 5 dot", "board red 4: Ring 4, Dot 5 dot"]
)
def test_a_player_may_be_called_like_a_mark(typed):
    assert written(typed, "Ring, Dot, Team 4") == ["board red 4: Ring 4, Dot 5 dot"]


@pytest.mark.parametrize(
    ("red", "points"),
    [
        ("board red 4: Ada 4 dot", 9),
        ("board red 4: Ada 4", 3),
        ("board red 4: Ada 4 ?", None),
        ("board red 4: Ada 6 plain", -1),
        ("board red 4 minimum 5: Ada 5 dot", 0),
        ("board red 4 minimum ?: Ada 5 dot", None),
        ("board red 4: Ben 2 ring, ...", None),
        ("board red 4: Ben 2 ring, ... | board red ?: Ada 3 ring, ...", 2),
    ],
)
def test_what_is_seen_outweighs_an_estimate(red, points):
    judgement = judge_as_marked(divinare("round 1", red, OTHERS, edition=None))
    assert judgement.scores["Ada"] == points


def test_a_mark_holds_for_later_rounds():
    first, second = "round 1 | board red 4: Ada 4 dot", "round 2 | board red 4: Ben 4"
    scores = judge(divinare(first, OTHERS, second, OTHERS, edition=None)).scores
    assert (scores["Ada"], scores["Ben"]) == (9, 9)


@pytest.mark.parametrize("order", [1, -1])
def test_a_mark_seen_after_the_play_scores_the_round_anew(order):
    # Ada's red 5 is one off, and on a dot that gives 3 in place of 1.
    ending = ["board red 6: Ada 5 dot, ...", f"score Ada {ROUND_POINTS[0] + 2}"][::order]
    judge_as_marked(divinare("round 1", *plays(), *ending, edition=None))


def test_a_named_edition_is_contradicted():
    body = lines("round 1 | board red 4: Ada 4 dot  # !position@nobody", OTHERS)
    estimated = judge_as_marked(divinare(body))
    assert (estimated.scores["Ada"], estimated.findings[0].is_proven) == (9, False)
    box = custom_header(edition_data("divinare", red__marks={"ring": [4]}), 4)
    sourced = judge_as_marked(box + body)
    assert (sourced.scores["Ada"], sourced.findings[0].is_proven) == (6, True)


@pytest.mark.parametrize(
    ("body", "option"),
    [
        ("board red 4: Ada 4 dot | round 2 | board red 4: Ben 4 ring", ""),
        ("board red 4 minimum 2 | round 2 | board red 4 minimum 3", ""),
        ("board red 4 minimum 2 | round 2 | board red 4: Ada 1 plain", ""),
        ("board red 4 minimum 3: Ada 2", ""),
        ("board red 4 minimum 2: Ada 3", "minimum = lowest-token"),
        ("board red 4: Ada 4, ... | board red 4: Ada centre, ...", ""),
    ],
)
def test_lines_that_contradict_each_other(body, option):
    text = divinare("round 1", f"{body}  # !position@nobody", option=option, edition=None)
    assert judge_as_marked(text).findings[0].is_proven


def test_the_lowest_token_may_stand_on_a_space_that_the_estimate_lacks():
    steps = lines(*plays()).replace("Dev: play green 6", "Dev: play green 2  # !no-such-space")
    seen = "board green 6 minimum 2: Ben 7 plain, ... | earned Ben 2"
    judge_as_marked(divinare("round 1", steps, seen, option="minimum = lowest-token", edition=None))
