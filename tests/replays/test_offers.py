"""What a move that is on offer says of its cost, and which of its parts are always asked about."""

import pytest

from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.workbench.offers import offers
from tests.replays.pages.games import record_of

OPENING = """game: spyrium
edition: published-1
players: Ada, Ben
round 1
current {event}
future fame
market workshop-1 residence-1 miner(2) mine-1(1) lobbying crane commerce automation apprentice
Ada: place a1-a2
Ben: place a1-b1
"""


def offered(event="windfall(2)", patents=(), **holdings):
    """Ada's moves by their text, if she had these things."""
    run = Judgement(record_of(OPENING.format(event=event))).run
    ada = run.table.players[0]
    ada.patents = tuple(run.table.figures.cards[name] for name in patents)
    for name, value in holdings.items():
        setattr(ada, name, value)
    moves = offers(run, run.rules.moves.legal(run.table, True))
    return {move["text"].removeprefix("Ada: "): move for move in moves}


def always_asked(move):
    return [choice["label"] for choice in move["path"] if choice["always_asked"]]


@pytest.mark.parametrize(
    ("old", "answer", "loss"),
    [
        ("mansion", "In place of mansion, losing 9 points", "and loses its 9 points."),
        ("workshop-1", "In place of workshop-1, losing 2 points", "its 2 points and its use."),
        ("mine-1", "In place of mine-1", "and loses its use. It has no points."),
    ],
)
def test_a_replacement_names_what_is_lost(old, answer, loss):
    move = offered(buildings=(old,))[f"activate a1 workshop-1 from a1-a2 replacing {old}"]
    assert always_asked(move) == [answer]
    assert move["reckoning"][1].startswith(f"Demolishes {old}, ")
    assert move["reckoning"][1].endswith(loss)


@pytest.mark.parametrize(
    ("patent", "word"),
    [("lobbying", " lobbying"), ("taylorism", " taylorism"), ("commerce", " as ")],
)
def test_a_patents_one_use_in_a_round_is_asked_about_and_named(patent, word):
    moves = offered(patents=[patent], buildings=("mine-1",), used=("mine-1",))
    spending = {text for text in moves if word in text}
    assert spending
    for text, move in moves.items():
        assert (f"Spends a use of {patent}." in move["reckoning"]) == (text in spending)
        asked = [text in spending, "replacing" in text, text.startswith("cash")]
        assert len(always_asked(move)) == sum(asked)


def test_an_events_answers_follow_the_value_that_its_token_counts_as():
    moves = offered(patents=["commerce"])
    for text, amount in (("event option 1", "£2"), ("event option 1 as 3", "£3")):
        assert amount in [choice["label"] for choice in moves[text]["path"]]


def test_a_worker_over_the_limit_is_named_as_lost():
    said = offered("recruit", owned_workers=7)["event"]["reckoning"]
    assert said == ["Costs £7.", "Loses 1 new worker, since nobody may have more than 7."]
