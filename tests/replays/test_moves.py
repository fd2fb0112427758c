import pickle
from dataclasses import asdict

import pytest

import tablelog
from tablelog import Move
from tests.domain.building import header, lines
from tests.games import sample_text

MARKET = lines(
    "round 1 | current estate | future recruit",
    "market workshop-2 neighbourhood bureaucrat(2) / neighbourhood apprentice miner(1)"
    " / residence-1 architect(1) workshop-1",
)
SPYRIUM = header("spyrium", 2, edition="published-1") + MARKET
CROWDED = SPYRIUM + lines(
    "Ada: place a2-a3 | Ben: place a2-a3 | Ada: place a1-b1 | Ben: place a1-b1"
)
DIVINARE = header("divinare", 4) + lines(
    "round 1",
    "Ada: dealt red blue green yellow yellow yellow | Ben: dealt red red green green yellow yellow",
    "Cleo: dealt red blue blue green green green | Dev: dealt red blue green yellow yellow yellow",
)
GIVES = "Ben: give red green yellow | Cleo: give blue green green | Dev: give yellow yellow yellow"


def listed(text, line):
    (move,) = (m for m in tablelog.loads(text).after("end").moves() if m.text == line)
    return move


@pytest.mark.parametrize(
    ("text", "line", "fields", "cost", "gain"),
    [
        (CROWDED, "Ada: place b2-c2", {"gap": "b2-c2"}, {"workers": 1}, {}),
        # £1 for Ben's worker beside the card.
        (CROWDED, "Ada: cash b1 from a1-b1", {"slot": "b1", "gap": "a1-b1"}, {}, {"money": 1}),
        # The price of £5, and £1 for the crowd; a first site is free.
        (
            CROWDED,
            "Ada: activate b1 neighbourhood from a1-b1",
            {"slot": "b1", "card": "neighbourhood", "gap": "a1-b1"},
            {"money": 6},
            {"workers": 1},
        ),
        (CROWDED, "Ada: event switch", {"switch": True}, {"spyrium": 1}, {"residence": 1}),
        # The residence track begins at 2.
        (
            SPYRIUM + "Ada: event",
            "Ada: choose score",
            {"choice": "score"},
            {"residence": 1},
            {"points": 2},
        ),
        (SPYRIUM, "Ada: pass", {}, {}, {}),
        # Ada's give completes the exchange, and what she receives stays hidden.
        (
            DIVINARE + lines(GIVES),
            "Ada: give red yellow yellow",
            {"cards": ["red", "yellow", "yellow"]},
            {"red": 1, "yellow": 2},
            {},
        ),
    ],
)
def test_a_move_gives_its_verb_fields_cost_and_gain(text, line, fields, cost, gain):
    move = listed(text, line)
    assert line.startswith(f"Ada: {move.verb}")
    assert (move.fields, move.cost, move.gain) == (fields, cost, gain)


def test_a_rounds_last_play_gains_the_rounds_points():
    game = tablelog.loads(sample_text("divinare", "clean"))
    last = [step for step in game.steps() if step.ref.startswith("r1.")][-1]
    (move,) = (m for m in game.before(last.ref).moves() if m.text == "Dev: play green 7")
    assert (move.fields, move.cost) == ({"colour": "green", "space": 7}, {"green": 1})
    assert move.gain == {"points": 8}  # as the score line below it says


def test_with_unknown_holdings_a_move_has_no_cost():
    text = header("spyrium", 2, edition="published-1") + MARKET.replace("round 1", "round 2")
    move = listed(text, "Ben: place a1-a2")
    assert (move.verb, move.cost, move.gain) == ("place", None, None)


def test_a_listed_move_is_still_a_plain_value():
    move, by_hand = listed(SPYRIUM, "Ada: pass"), Move("Ada: pass", "Ada")
    assert {move, by_hand, pickle.loads(pickle.dumps(move))} == {by_hand}
    assert asdict(move) == {"text": "Ada: pass", "player": "Ada"}
    assert Move("Ada: event", "Ada") < move
    assert (by_hand.verb, by_hand.fields, by_hand.cost) == ("", {}, None)


def test_a_move_that_a_policy_keeps_has_the_cost_of_its_own_moment():
    offered = []

    def policy(view, moves):
        offered.append(moves)
        return moves[-1]

    position = tablelog.loads(CROWDED).after("end")
    tablelog.simulate(position, runs=1, seed=1, policy={"Ada": policy})
    assert [move.as_json() for move in offered[0]] == [m.as_json() for m in position.moves()]


def test_the_command_gives_the_same_details(cli, write):
    found = cli("moves", write(CROWDED), "--json").json
    assert [details["text"] for details in found["details"]] == found["moves"]
    assert listed(CROWDED, "Ada: cash b1 from a1-b1").as_json() in found["details"]
