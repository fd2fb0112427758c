"""Each of Spyrium's rules, just broken and just kept.

In a stated position Ada has £12 after her income, 5 spyrium and 3 workers.
"""

import pytest

from tests.domain.building import (
    boundary,
    header,
    holds,
    judge,
    judge_as_marked,
    lines,
    market,
    spyrium,
)

PLACE = "Ada: place a1-b1"
TAKE = "Ada: activate a1 from a1-b1"
MARKET = market("geologist")
OPENED = f"round 1 | current sell | {MARKET}"
PASSED = "Ada: pass | Ben: pass"


def named(rule):
    return rule if "/" in rule else f"spyrium/{rule}"


def case(rule, name, *body, then=None, **position):
    return boundary(named(rule), name, spyrium(*body, **position), then)


def opening(rule, name, *body, then=None, seats=2):
    """From the start of the game. A market is spelt without slashes, which `boundary` uses."""
    return boundary(named(rule), name, header("spyrium", seats) + lines(*body), then)


CASES = [
    opening(
        "setup",
        "a doubled line is ignored",
        "round 1 | current sell | [current/future] fame # !setup",
        then={"current.id": "sell"},
    ),
    opening(
        "setup",
        "of two lines out of order the later is at fault",
        f"round 1 | current sell | [{MARKET}/] | future fame # !setup",
        then={"future.id": "fame"},
    ),
    opening(
        "setup",
        "a missing line is found once, at the first action",
        f"round 1 | [/current sell] | {MARKET} | {PLACE} # !setup@nobody | Ben: place a1-b1",
        then={"gaps.a1-b1": ["Ada", "Ben"]},
    ),
    opening(
        "event-deck",
        "a bad future is a knock-on when it becomes current",
        f"round 1 | current sell | future [sell/fame] # !event-deck | {MARKET} | {PASSED}",
        "round 2 | current [sell/fame] # ~event-deck",
        then={"current.id": "sell"},
    ),
    opening(
        "event-deck",
        "the future event keeps its token",
        f"round 1 | current sell | future windfall(2) | {MARKET} | {PASSED}",
        "round 2 | current windfall([3/2]) # !event-deck",
        then={"current.tokens": [3]},
    ),
    opening(
        "event-deck",
        "an event that was announced for a round taken on trust does not come again",
        f"round 1 | current sell | future fame | {MARKET} | {PASSED}",
        "round 2 | score Ada 0, Ben 0 | round 3 | current [fame/estate] # !event-deck",
    ),
    opening(
        "deck",
        "a card of another deck",
        f"round 1 | current sell | {market('[palace/crane]')} # !deck",
        then={"market.a1.id": "palace"},
    ),
    opening(
        "deck",
        "one copy too many, over two rounds",
        f"{OPENED} | {PASSED} | round 2 | current fame",
        "market [geologist/crane] lobbying taylorism commerce engineering automation "
        "capitalization workshop-1 neighbourhood # !deck",
    ),
    opening(
        "deck",
        "a card that someone already owns",
        f"round 2 | score Ada 0, Ben 0 | {holds('Ada', owns='crane')} | round 3 | current sell",
        f"{market('[crane/lobbying]')} # !deck",
    ),
    opening(
        "token-count",
        "a character has one token fewer than there are players",
        f"round 1 | current sell | {market('miner([1,2,3/1,2])')} # !token-count",
        then={"market.a1.tokens": [1, 2, 3]},
        seats=3,
    ),
    opening(
        "token-count",
        "a building counts its first token",
        f"round 1 | current sell | {market('mine-1([3,1/3])')} # !token-count",
        f"{PLACE} | Ben: pass | {TAKE}",
        then={"Ada.spyrium": 2 + 3},
    ),
    opening(
        "token-count",
        "an event without its token counts 0",
        f"round 1 | current windfall[/(1)] # !token-count | {MARKET} | Ada: event option 1",
        then={"Ada.money": 10},
    ),
    opening("token-count", "a token of 4", "round 1 | current windfall([4/3]) # !token-count"),
    case(
        "choice",
        "a skipped residence choice lapses, and is not also out of turn",
        "Ada: event | [/Ada: choose advance] | Ben: pass # !choice",
        event="estate",
        then={"Ada.residence": 2, "Ada.points": 0, "to_move": ["Ada"]},
    ),
    case(
        "choice",
        "with the bonus at 8 the one at 20 lapses too",
        "Ada: event option 1 | [/Ada: choose money] | Ben: pass # !choice",
        "Ada: use factory-1 option 2 | Ada: use laboratory-1",
        event="fame",
        deck="B",
        points=7,
        owns="factory-1 laboratory-1",
        then={"Ada.points": 24, "Ada.money": 9, "Ada.workers": 3},
    ),
    case(
        "choice",
        "after the wrong choice the right one stays due",
        "Ada: event | Ada: choose [worker/score] # !choice",
        "[Ada: choose score/] | Ben: pass",
        event="estate",
        then={"Ada.points": 2, "Ada.workers": 3},
    ),
    case(
        "choice",
        "on the last space there is nothing to choose",
        "Ada: event | [Ada: choose score/] # !choice",
        event="estate",
        residence=7,
        then={"Ada.points": 7},
    ),
    opening(
        "turn",
        "the turn moves on from the player who took it",
        f"{OPENED} | [Ben/Ada]: place a1-b1 # !turn | [Cleo/Ben]: place a1-b1",
        seats=3,
        then={"to_move": ["Ada"], "gaps.a1-b1": ["Ben", "Cleo"]},
    ),
    case(
        "turn",
        "a pass stays in force",
        f"{PLACE} | Ben: pass | [Ben/Ada]: event option 1 # !turn",
        then={"Ben.money": 15, "Ben.passed": True, "to_move": ["Ada"]},
    ),
    case(
        "phase",
        "after a switch",
        f"Ada: event option 1 [switch/] | {PLACE} # !phase",
        then={"gaps.a1-b1": ["Ada"], "Ada.phase": 2},
    ),
    case(
        "phase",
        "after a use",
        f"Ada: [use mine-1/event option 1] | {PLACE} # !phase",
        owns="mine-1",
    ),
    case("phase", "after a cash", PLACE, f"[Ada: cash a1 from a1-b1/] | {PLACE} # !phase"),
    case(
        "event-used",
        "the effect is taken again",
        "Ada: event option 1 | Ben: event option 1 | [Ada: event option 1/] # !event-used",
        then={"Ada.money": 18, "Ada.spyrium": 3},
    ),
    opening(
        "empty-gap",
        "both neighbours are gone",
        "round 1 | current sell",
        "market crane lobbying geologist adviser apprentice apprentice commerce "
        "taylorism automation",
        "Ada: place a1-a2 | Ben: place b1-c1 | Cleo: place c2-c3 | Ada: activate a1 from a1-a2",
        "Ben: activate [b1/c1] from b1-c1 | Cleo: place a1-b1 # !empty-gap",
        seats=3,
        then={"gaps.a1-b1": ["Cleo"]},
    ),
    case(
        "no-worker",
        "the action stands and no worker comes back",
        PLACE,
        "Ada: activate a1 from [a1-a2/b1-a1] # !no-worker",
        then={"gaps.a1-b1": ["Ada"], "Ada.spyrium": 7, "Ada.money": 12 - 1 - 1},
    ),
    case(
        "card",
        "another card is named, and the one in the slot is taken",
        PLACE,
        "Ada: activate a1 [adviser/geologist] from a1-b1 # !card",
        then={"Ada.spyrium": 7, "Ada.points": 0},
    ),
    case(
        "card",
        "the slot does not touch the gap",
        "Ada: place [b1-c1/a1-a2] | Ada: activate a1 from [b1-c1/a1-a2] # !card",
        then={"Ada.spyrium": 7, "gaps.b1-c1": []},
    ),
    case(
        "card",
        "an empty slot only gives the worker back",
        f"{PLACE} | {PLACE} | {TAKE} | Ada: cash [a1/b1] from a1-b1 # !card",
        card="capitalization",
        then={"gaps.a1-b1": [], "Ada.money": 12 - 6 - 1},
    ),
    case(
        "card",
        "a cash names no slot",
        f"{PLACE} | {PLACE} | Ada: cash [/a1] from a1-b1 # !card",
        then={"gaps.a1-b1": ["Ada"], "Ada.money": 12},
    ),
    case(
        "building",
        "using another's building has no effect",
        "Ada: use [workshop-1/mine-1] # !building",
        owns="mine-1",
        then={"Ada.points": 0, "Ada.available": 3, "Ada.phase": 2},
    ),
    case(
        "building",
        "a building with no use",
        "Ada: use [neighbourhood/mine-1] # !building",
        owns="mine-1 neighbourhood",
    ),
    case(
        "building",
        "replacing one that is not owned takes a new site",
        f"{PLACE} | {TAKE} replacing [mine-2/mine-1] # !building",
        card="workshop-1",
        owns="mine-1",
        then={"Ada.buildings": "mine-1 workshop-1", "Ada.money": 12 - 3 - 1},
    ),
    case(
        "building",
        "no unused copy",
        f"{PLACE} | Ada: use mine-1 | {TAKE} replacing mine-1 [unused/] # !building",
        card="workshop-1",
        owns="mine-1",
    ),
    case(
        "building",
        "a patent replaces nothing",
        f"{PLACE} | {TAKE} [replacing mine-1/] # !building",
        card="crane",
        owns="mine-1",
        then={"Ada.buildings": "mine-1", "Ada.patents": "crane"},
    ),
    case(
        "building-used",
        "a second use",
        "Ada: use mine-1 | Ada: use mine-1 [/taylorism] # !building-used",
        owns="mine-1 taylorism",
        then={"Ada.spyrium": 7, "Ada.available": 1},
    ),
    case(
        "building-used",
        "taylorism on an unused building uses it",
        "Ada: use mine-1 [taylorism/] # !building-used",
        owns="mine-1 taylorism",
        then={"Ada.buildings": "mine-1*", "Ada.spyrium": 6},
    ),
    case(
        "building-used",
        "overtime on an unused building",
        "Ada: [event option 1 on/use] mine-1 # !building-used",
        event="overtime",
        owns="mine-1",
    ),
    case(
        "patent",
        "lobbying without it still spares the crowd",
        f"{PLACE} | {PLACE} | {TAKE} lobbying # !patent",
        owns="[crane/lobbying]",
        then={"Ada.money": 11},
    ),
    case(
        "patent",
        "a needless lobbying uses it up",
        f"{PLACE} | Ada: place b3-c3 | {TAKE} [lobbying/]",
        "Ada: activate c3 from b3-c3 lobbying # !patent",
        card="apprentice",
        owns="lobbying",
        points=8,
        bonus="money",
    ),
    case(
        "patent",
        "taylorism twice",
        "Ada: use mine-2 option 1 | [Ada: use mine-2 option 1 taylorism/]",
        "Ada: use mine-2 option 1 taylorism # !patent",
        owns="mine-2 taylorism",
        then={"Ada.spyrium": 8},
    ),
    case(
        "patent",
        "as without commerce",
        "Ada: event option 1 as 3 # !patent",
        event="windfall(1)",
        owns="[nothing/commerce]",
        then={"Ada.money": 15},
    ),
    case(
        "token",
        "one that is not on the card counts as written",
        f"{PLACE} | {TAKE} token [3/2] # !token",
        card="miner(2)",
        then={"Ada.spyrium": 8, "market.a1.tokens": [2]},
    ),
    case(
        "token",
        "none named counts 0",
        f"{PLACE} | {TAKE} [/token 2] # !token",
        card="miner(2)",
        then={"Ada.spyrium": 5},
    ),
    case(
        "token",
        "none left",
        f"{PLACE} | {PLACE} | [{TAKE} token 2/] | {TAKE} token 2 # !token",
        card="miner(2)",
    ),
    case(
        "token",
        "as 4",
        f"{PLACE} | {TAKE} token 2 as [4/3] # !token",
        card="miner(2)",
        owns="commerce",
        then={"Ada.spyrium": 9},
    ),
    case("token", "where none is used", f"{PLACE} | {TAKE} [token 1/] # !token"),
    case(
        "option",
        "the turn is taken, and the event is not used up",
        "Ada: event option [3/2] # !option | Ben: pass",
        then={"Ada.money": 12, "Ada.event_used": False},
    ),
    case(
        "option",
        "none named of several leaves the building unused",
        "Ada: use mine-2 [/option 1] # !option",
        owns="mine-2",
        then={"Ada.buildings": "mine-2", "Ada.spyrium": 5},
    ),
    case("option", "at is missing", "Ada: event [/at a1-b1] # !option", event="latecomer"),
    case("option", "at does not fit", "Ada: event [at a1-b1/] option 1 # !option"),
    case(
        "payment",
        "paid includes the crowd and the site",
        f"{PLACE} | {PLACE} | {TAKE} paid [4/5] # !payment",
        card="workshop-1",
        owns="mine-1",
        then={"Ada.money": 8},
    ),
    case(
        "payment",
        "paid includes a character's own cost, and not a bonus",
        f"{PLACE} | {TAKE} token 3 paid [1/4] # !payment | Ada: choose money",
        card="banker(3)",
        deck="B",
        points=4,
        then={"Ada.money": 12 - 1 + 5},
    ),
    case(
        "payment",
        "got counts the crowd without the worker that leaves",
        f"{PLACE} | {PLACE} | Ada: cash a1 from a1-b1 got [2/1] # !payment",
        then={"Ada.money": 14},
    ),
    case(
        "funds",
        "money goes below zero, and a cost of nothing can still be met",
        f"{PLACE} | Ada: place c1-c2 | {TAKE} # !funds | Ada: activate c1 from c1-c2",
        card="crane",
        money="[3/4]",
        then={"Ada.money": -1},
    ),
    case(
        "funds",
        "spyrium",
        "Ada: event option 2 # !funds",
        spyrium="[2/3]",
        then={"Ada.spyrium": -1, "Ada.money": 18},
    ),
    case(
        "funds",
        "available workers",
        f"{PLACE} | {PLACE} | {PLACE} | {PLACE} # !funds",
        workers="[3/4]",
        then={"Ada.available": -1},
    ),
    case(
        "funds",
        "a worker taken back is spent",
        f"{PLACE} | {PLACE} | {PLACE} | Ada: cash a1 from a1-b1 | Ada: use mine-1 # !funds",
        owns="mine-1",
        workers="[3/4]",
    ),
    case(
        "funds",
        "a bonus cannot pay for the action that brings it",
        "Ada: event option 1 # !funds | Ada: choose money",
        event="fame",
        money="[0/1]",
        points=5,
        then={"Ada.money": 4},
    ),
    case(
        "pass",
        "the worker stays and still counts for the crowd",
        f"{PLACE} | Ben: place a1-a2 | Ada: [pass/cash b1 from a1-b1] # !pass",
        "Ben: cash a1 from a1-a2",
        then={"Ben.money": 13, "gaps.a1-b1": ["Ada"]},
    ),
    opening(
        "record/round",
        "a round begins before all have passed",
        f"{OPENED} | Ada: pass | [/Ben: pass] | round 2 # !round",
        then={"round": 2, "start": "Ben", "Ben.money": 8 + 2 + 2},
    ),
    opening(
        "record/round",
        "a step after the last pass is ignored",
        f"{OPENED} | Ada: pass | [Ben: pass/] | Ben: event option 1 # !round",
        then={"Ben.money": 10},
    ),
    case(
        "record/score",
        "a score line is before the end scoring and a result after",
        "Ada: pass | score Ada 4 | result Ada [4/5], Ben 0 # !score@Ada",
        deck="C",
        points=4,
        owns="mine-1",
        then={"scores": [5, 0]},
    ),
    case(
        "record/position",
        "one finding a line, and the same difference again is a knock-on",
        "Ada: event option 1 | holds Ada money [9/15], spyrium [5/4] # !position",
        "Ada: pass | holds Ada money [9/15], spyrium [5/4] # ~position",
        then={"Ada.money": 15},
    ),
    case(
        "record/position",
        "workers are all those owned, wherever they stand",
        f"{PLACE} | holds Ada workers [2/3] # !position",
    ),
    case(
        "record/position",
        "owns lists buildings and patents in any order",
        f"{PLACE} | holds Ada owns crane [/mine-1] # !position",
        owns="mine-1 crane",
    ),
    opening(
        "record/position",
        "a stated position that no game can reach",
        f"round 2 | score Ada 0, Ben 0 | {holds('Ada', workers='[8/7]')} # !position",
    ),
]


def test_a_missing_event_does_not_excuse_an_underpayment():
    steps = (f"{PLACE} # !setup@nobody", f"Ben: pass | {TAKE} paid 0 # !payment")
    text = header("spyrium", 2, "round 1", MARKET, *steps, "ruling stands r1.2 by Kim: not noted")
    assert judge_as_marked(text).verdict == "illegal"


def test_a_step_that_breaks_several_rules_gives_them_in_the_rulebook_order():
    step = "Ben: activate a1 crane from a1-b1 replacing mine-1 token 1 lobbying paid 20"
    marks = "# !turn !no-worker !card !building !patent !token !payment !funds"
    assert len(judge_as_marked(spyrium(f"{step} {marks}")).findings) == 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            spyrium(
                *(PLACE, PLACE, PLACE, f"{TAKE} replacing mine-1 paid 3"),
                card="mine-3(1)",
                deck="B",
                owns="mine-1",
            ),
            "For mine-3 (£5, 3 points; built: spyrium by token; 1 spyrium, or 1 worker → 3 "
            "spyrium): price 5, less 3 for the shared symbol, plus 2 for the crowd, makes 4; "
            "Ada paid 3.",
        ),
        (
            spyrium(PLACE, PLACE, "Ada: cash a1 from a1-b1 got 1", owns="capitalization"),
            "For cashing a worker: the crowd gives 1, plus 2 for capitalization, makes 3; "
            "Ada got 1.",
        ),
        (
            spyrium("Ada: use factory-2"),
            "Ada names factory-2 (£8, 7 points; 2 workers and 3 spyrium → 10 points, "
            "or 2 workers and 5 spyrium → 15 points), but owns no building.",
        ),
        (spyrium(TAKE), "Ada has no worker in a1-b1, nor anywhere else in the market."),
        (
            spyrium(card="crane", deck="C"),
            "This market cannot have come from deck C, which holds no crane "
            "(£6; a new site costs £3 less).",
        ),
        (
            spyrium(card="crane", owns="crane"),
            "This market cannot have come from deck A, which holds only 1 of crane "
            "(£6; a new site costs £3 less), not 2.",
        ),
        (
            spyrium(card="miner(1,2)"),
            "The tokens are wrong: miner (spyrium by token) has 2 tokens instead of 1.",
        ),
    ],
    ids=lambda value: value[:40] if value.endswith(".") else "",
)
def test_a_fault_can_be_read_aloud(text, message):
    assert judge(text).findings[0].message == message
