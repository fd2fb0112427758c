from fractions import Fraction
from itertools import permutations

import pytest

from tablelog.domain.errors import TablelogError
from tablelog.domain.referee.official_result import Ranking
from tablelog.domain.tournament.points import read_scales
from tablelog.projections.standings.ranking import earned, ranked
from tablelog.projections.summaries import GameResult


def places(order):
    """`A B=C D` is a game with a shared second place."""
    found = {}
    for group in order.split():
        found |= dict.fromkeys(group.split("="), len(found) + 1)
    return found


def result(*weighted, open_faults=0, open_claims=0):
    outcomes = [Ranking(percent, {}, places(order)) for percent, order in weighted]
    return GameResult(outcomes, open_faults, open_claims)


def table(scheme, *games, points=()):
    results = [result((100, game)) if isinstance(game, str) else game for game in games]
    scales = read_scales(scheme, points)
    shares = [share for each in results for share in earned("game", each, scheme, scales, "game")]
    return {row.player: row.as_json() for row in ranked(shares, scheme)}


def column(rows, key):
    return {player: row[key] for player, row in rows.items()}


@pytest.mark.parametrize(
    ("game", "points"),
    [
        ("A B C D", "5 3 2 1"),
        ("A B=C D", "5 5/2 5/2 1"),
        ("A=B=C D", "10/3 10/3 10/3 1"),
        ("A=B=C=D", "11/4 11/4 11/4 11/4"),
    ],
)
def test_tied_players_share_the_points_of_the_places_they_cover(game, points):
    assert list(column(table("5321", game), "points").values()) == points.split()


def test_a_weighted_ruling_weights_the_points_of_its_outcomes():
    rows = table("5321", result((40, "A B C D"), (60, "B A C D")))
    assert Fraction(rows["A"]["points"]) == Fraction("3.8")


def test_a_first_a_second_and_a_fourth_make_1101():
    row = table("wins", "A B C D", "B A C D", "B C D A")["A"]
    assert (row["points"], row["tie_breaks"]) == ("1", {"place points": "1101"})


def test_a_shared_win_is_split_at_any_size_of_table():
    rows = table("wins", "A=B C D E", "A B")
    assert column(rows, "points") == {"A": "3/2", "B": "1/2", "C": "0", "D": "0", "E": "0"}


@pytest.mark.parametrize(
    ("scheme", "ahead", "behind", "decider"),
    [
        ("5321", [2, 2], [1, 4], "average place"),  # 6 points each; 2 against 2.5
        ("5321", [2, 4], [3, 3], "second places"),  # 4 points each, and 3 on average
        ("wins", [1, 2], [1, 3], "place points"),
    ],
)
def test_the_first_tie_break_that_differs_decides_and_is_named(scheme, ahead, behind, decider):
    games = []
    for name, own in (("Z", ahead), ("A", behind)):
        for place in own:
            others = [f"x{len(games)}{n}" for n in range(3)]
            games.append(" ".join([*others[: place - 1], name, *others[place - 1 :]]))
    rows = table(scheme, *games)
    assert rows["Z"]["points"] == rows["A"]["points"]
    assert rows["Z"]["rank"] + 1 == rows["A"]["rank"]
    assert rows["Z"]["decided_by"] == rows["A"]["decided_by"] == decider


def test_what_is_still_tied_shares_the_rank_in_any_order_of_games():
    for games in permutations(["A B C D", "B A C D", "A=B C D"]):
        rows = table("5321", *games)
        assert column(rows, "rank") == {"A": 1, "B": 1, "C": 3, "D": 4}
        assert column(rows, "decided_by") == {"A": "shared", "B": "shared", "C": None, "D": None}


def test_a_disqualified_player_has_no_rank_and_takes_none_from_anyone():
    shares = earned("game", result((100, "A=B C=D=E F")), "wins", {}, "game")
    rows = ranked(shares, "wins", {"A", "C", "D"}.__contains__)
    assert [(row.player, row.rank, row.decided_by) for row in rows] == [
        ("B", 1, None),
        ("E", 2, "place points"),
        ("F", 3, "place points"),
        ("A", None, None),
        ("C", None, None),
        ("D", None, None),
    ]


def test_spellings_of_one_name_are_one_player():
    rows = table("wins", "Zoë B", "ZOE\u0308 B", "Zoë B", "Zoe B")
    assert column(rows, "points") == {"Zoë": "3", "Zoe": "1", "B": "0"}


@pytest.mark.parametrize("dispute", ["open_faults", "open_claims"])
def test_an_open_dispute_makes_its_players_provisional(dispute):
    rows = table("wins", result((100, "A B"), **{dispute: 1}), "C D")
    assert column(rows, "provisional") == {"A": True, "B": True, "C": False, "D": False}


def test_points_for_another_size_of_table_are_stated_and_never_guessed():
    with pytest.raises(TablelogError, match="table of 3"):
        table("5321", "A B C", points=["5,1"])
    rows = table("5321", "A B=C", points=["5, 2.5, 1"])
    assert column(rows, "points") == {"A": "5", "B": "7/4", "C": "7/4"}


@pytest.mark.parametrize("stated", ["", "5", "5,x", "5,1/0", "1e9,1", "1,3,5", "5,3,1;4,2,1"])
def test_points_that_make_no_sense_are_refused(stated):
    with pytest.raises(TablelogError):
        read_scales("5321", stated.split(";"))


@pytest.mark.parametrize(
    ("stated", "points"),
    [("5 2,5 1", [5, 2.5, 1]), ("5 2.5 1", [5, 2.5, 1]), ("5, 3,1", [5, 3, 1]), ("5,1", [5, 1])],
)
def test_a_comma_is_a_decimal_one_only_where_spaces_alone_part_the_places(stated, points):
    assert read_scales("5321", [stated]) == {len(points): points}
