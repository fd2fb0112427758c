"""Each of Divinare's rules, just broken and just kept."""

from tests.domain.building import (
    DEALT,
    GIVEN,
    ROUND_POINTS,
    boundary,
    divinare,
    judge,
    judge_as_marked,
    plays,
)

PLAYS = plays()
READY = DEALT + GIVEN.rstrip()
BOARDS = "board red 6 | board blue 6 | board green 6"


def case(rule, name, *body, then=None, seats=4):
    rule = rule if "/" in rule else f"divinare/{rule}"
    return boundary(rule, name, divinare("round 1", *body, seats=seats), then)


CASES = [
    case(
        "deal",
        "a short hand stays short",
        "Ada: dealt red red red blue blue [/blue] # !deal",
        then={"Ada.hand": ["red", "red", "red", "blue", "blue"]},
    ),
    case("deal", "a hand for three has eight", "Ada: dealt ? ? ? ? ? ? [/? ?] # !deal", seats=3),
    case(
        "deal",
        "a second hand is ignored",
        "Ada: dealt red red red red red red | [Ada/Ben]: dealt ? ? ? ? ? ? # !deal",
        then={"Ada.hand": ["red"] * 6},
    ),
    case(
        "deal",
        "a hand after the first give is ignored",
        "[Ada: give ? ? ?/] | Ben: dealt red red red red red red # !deal",
        then={"Ben.hand": ["?"] * 6},
    ),
    case(
        "deck",
        "the seventh red is found once",
        "Ada: dealt red red red red red ? | Ben: dealt red [red/blue] ? ? ? ? # !deck",
        "Cleo: dealt [red/blue] ? ? ? ? ?",
        then={"Ben.hand": ["red", "red", "?", "?", "?", "?"]},
    ),
    case(
        "deck",
        "a seventh red is played from unknown hands",
        *PLAYS[:6],
        "Cleo: play [red centre/blue 2] # !deck",
        then={"boards.red.count": 7},
    ),
    case(
        "deck",
        "a red is played while all six are in another hand",
        "Cleo: dealt red red red red red red | Ada: play [red/blue] 4 # !deck",
    ),
    case(
        "deck",
        "a board shows more cards than its colour has",
        "board red [7/6] # !deck",
        "board blue [5/6] | board green 6 | board yellow 6",
    ),
    case("deck", "four boards do not add up to 24", BOARDS, "board yellow [7/6] # !deck"),
    case(
        "exchange",
        "a second give is ignored",
        DEALT,
        "Ada: give red blue green | [Ada/Ben]: give green yellow yellow # !exchange",
        then={"Ada.hand": ["green", "yellow", "yellow"]},
    ),
    case(
        "exchange",
        "the second exchange opens with the eighth play",
        *PLAYS[:7],
        f"[/{PLAYS[7]}] | Ada: give ? ? # !exchange",
        then={"Ada.hand": ["?"] * 4},
    ),
    case(
        "exchange",
        "an exchange closes at the next play",
        *PLAYS[:16],
        f"[{PLAYS[16]}/] | Ben: give ? # !exchange",
    ),
    case(
        "give-count",
        "too few cards arrive as written",
        DEALT,
        "Ada: give red [/blue green] # !give-count",
        "Ben: give ? ? ? | Cleo: give ? ? ? | Dev: give green yellow yellow",
        then={"Dev.hand": ["red", "red", "blue", "green"]},
    ),
    case(
        "give-count",
        "the short hand's last play is a knock-on",
        "Ada: give [? ?/? ? ?] # !give-count",
        *PLAYS[:23],
        f"{PLAYS[23]} # ~card-held",
        then={"scores": list(ROUND_POINTS)},
    ),
    case("give-count", "nothing is too few", "Ada: give [nothing/? ? ?] # !give-count"),
    case("give-count", "three players give four", "Ada: give ? ? ? [/?] # !give-count", seats=3),
    case(
        "turn",
        "two swapped plays are one finding",
        "[Ben/Ada]: play red 1 # !turn | [Ada/Ben]: play red 2 | Cleo: play red 3",
        then={"to_move": ["Dev"], "boards.red.tokens.Ben": 1},
    ),
    case(
        "turn",
        "plays past a skipped player are knock-ons",
        "[/Ada: play red 1] | Ben: play red 2 # !turn | Cleo: play red 3 # ~turn",
        then={"to_move": ["Ada"]},
    ),
    case(
        "card-held",
        "a card that was given away is played, and the hand becomes unknown",
        DEALT,
        "Ada: give red blue green | Ben: give green yellow yellow",
        "Cleo: give ? ? ? | Dev: give ? ? ? | Ada: play [red/green] 4 # !card-held",
        then={"Ada.hand": ["?"] * 5, "boards.red.tokens.Ada": 4},
    ),
    case(
        "card-held",
        "cards cannot be passed on before they arrive",
        DEALT,
        "Ben: give red blue green | Ada: give red [red/blue] green # !card-held",
    ),
    case(
        "card-held",
        "a card that was not held does not count against the deck",
        "Ada: dealt red red red red red red | Ben: dealt blue blue blue blue blue blue",
        "Ben: give [red/blue] blue blue # !card-held",
    ),
    case(
        "card-held",
        "no unknown gift can hold a colour that its giver lacks",
        "Ada: dealt blue blue blue green green green | Ben: dealt blue blue blue blue blue yellow",
        "Ada: play [red/yellow] 4 # !card-held",
    ),
    case(
        "no-such-space",
        "the token goes to the centre",
        *PLAYS[:4],
        "Ada: play red [7/5] # !no-such-space",
        then={"boards.red.tokens.Ada": None, "boards.red.count": 5},
    ),
    case(
        "no-such-space",
        "from the centre it is not also a failure to move",
        "Ada: play yellow [3/4] # !no-such-space",
    ),
    case(
        "no-such-space",
        "on a stated board",
        BOARDS,
        "board yellow 6: Ada [13/12] # !no-such-space",
        then={"scores": [0, 0, 0, 0]},
    ),
    case(
        "must-move",
        "staying on a number",
        *PLAYS[:4],
        "Ada: play red [1/centre] # !must-move",
        then={"boards.red.tokens.Ada": 1},
    ),
    case("must-move", "staying in the centre", "Ada: play red [centre/1] # !must-move"),
    case(
        "space-taken",
        "both tokens stay and both score",
        *PLAYS[:23],
        "Dev: play yellow [6/8] # !space-taken",
        then={"scores": [7, 2, -4, 6 + 3 + 3]},
    ),
    case(
        "space-taken",
        "on a stated board",
        BOARDS,
        "board yellow 6: Ada 6, Ben [6/7] # !space-taken",
        then={"scores": [3, 3, 0, 0]},
    ),
    case(
        "record/round",
        "a part-played round is scored as it lies",
        *PLAYS[:23],
        f"[/{PLAYS[23]}] | round 2 # !round",
        # Five yellows: Ada's 6 is one off, Ben's 7 is wrong, and Dev still stands on the ring at 5.
        then={"round": 2, "scores": [7 - 3 + 1, 2 - 1 - 1, -4, 6 + 3 + 6]},
    ),
    case(
        "record/round",
        "a round out of sequence starts with its own player",
        *PLAYS,
        "round [3/2] # !round | [Cleo/Dev]: play red 1",
        then={"round": 3},
    ),
    case(
        "record/round",
        "a round past the last is ignored",
        "score Ada 1 | round 2 | score Ada 2 | round 3 | score Ada 3 | [round 4/] # !round",
        then={"round": 3},
        seats=3,
    ),
    case(
        "record/round",
        "a 25th play is ignored and breaks nothing else",
        *PLAYS,
        "[Ben: play red 9/] # !round",
        then={"boards.red.count": 6},
    ),
    case(
        "record/score",
        "each player's wrong total is found, and carrying it on is a knock-on",
        *PLAYS,
        "score Ada [8/7], Ben 2, Cleo [4/-4] # !score@Ada !score@Cleo",
        "round 2",
        *plays(start=3),
        "score Ada [10/9], Cleo [3/2] # ~score@Ada !score@Cleo",
        then={"scores": [7 + 2, 2 - 4, -4 + 6, 6 + 7]},
    ),
    case(
        "record/position",
        "a board with a token elsewhere",
        *PLAYS[:2],
        "board red 2: Ada 1, Ben [3/2] # !position",
        then={"boards.red.tokens.Ben": 2},
    ),
    case("record/position", "a token left out", PLAYS[0], "board red 1[/: Ada 1] # !position"),
    case("record/position", "a wrong count", PLAYS[0], "board blue [1/0] # !position"),
]


def test_a_step_that_breaks_several_rules_gives_them_in_the_rulebook_order():
    first = "Ada: dealt ? ? ? ? ? ? | Cleo: dealt blue blue blue blue blue blue"
    gives = "Cleo: give blue blue blue | Dev: give green green green | Ada: play red 1"
    text = divinare("round 1", first, gives, "Cleo: play red 1 # !turn !card-held !space-taken")
    assert [finding.step for finding in judge_as_marked(text).findings] == ["r1.6"] * 3


def test_a_hosted_game_refuses_a_play_before_all_have_given():
    hosted = 'round 1 | meta {"commitment": "00"}'
    text = divinare(hosted, DEALT, "Ada: give red blue green | Ada: play green 4 # !exchange")
    assert "Ben, Cleo and Dev must give" in judge_as_marked(text).findings[0].message


def test_a_fault_says_what_would_have_been_legal():
    text = divinare("round 1", READY, "Ada: play red 4 | Ben: play red 4")
    assert judge(text).findings[0].message == (
        "Ben moves a token to red 4, which is taken by Ada. It could have gone to 1, 2, 3, 5 or 6."
    )
