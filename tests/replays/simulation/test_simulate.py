"""Playing positions out: the figures, the luck, and records that leave things unsaid."""

import re
from pathlib import Path

import pytest

from tablelog import simulate
from tablelog.domain.errors import TablelogError
from tablelog.replays.simulation.margins import margin
from tests.domain.building import divinare, header, lines, plays, spyrium
from tests.replays.simulation.games import TWO_REDS, before, duel, generated, twins

CASES = Path(__file__).parents[2] / "cases"


def quick(position, **settings):
    return simulate(position, **{"runs": 5, "seed": 1, "cores": 1} | settings)


def said(outcome):
    return " ".join(outcome.assumptions)


def spied(position, **settings):
    """The views that Ada's policy is shown."""
    views = []
    quick(position, policy={"Ada": lambda view, moves: views.append(view) or moves[0]}, **settings)
    return views


def test_random_play_gives_the_chances_that_counting_gives():
    # Ada has 1 point. Ben beats that on two of his five spaces, and loses on the others.
    ben = quick(before(duel(TWO_REDS, "Ada: play red 3")), runs=2000, policy="random").players[
        "Ben"
    ]
    assert ben.win == pytest.approx(2 / 5, abs=1.5 * ben.win_error)
    assert ben.win_error == pytest.approx(1.96 * (0.4 * 0.6 / 2000) ** 0.5, rel=0.05)
    assert ben.mean_score == pytest.approx((3 + 6 - 1 - 1 - 2) / 5, abs=1.5 * ben.score_error)


def test_a_finished_game_is_certain_and_a_shared_win_is_split():
    outcome = quick(before(duel(TWO_REDS, "Ada: play red 4 | Ben: play red 5")))
    expected = {"win": 0.5, "win_error": 0, "mean_score": -1, "score_error": 0}
    assert outcome.as_json()["players"] == {"Ada": expected, "Ben": expected}


def test_a_win_that_never_came_is_not_called_impossible():
    ada = quick(before(duel(TWO_REDS, "Ada: play red 4")), runs=100).players["Ada"]
    assert ada.win == 0
    assert 0.02 < ada.win_error < 0.04


def test_a_margin_is_students_interval():
    assert margin(range(1, 11)) == pytest.approx(2.262 * (82.5 / 9 / 10) ** 0.5, rel=0.002)


@pytest.mark.parametrize(("game", "ref"), [("divinare", "r3.20"), ("spyrium", "r5.9")])
def test_a_seed_gives_the_same_figures_on_any_number_of_cores(game, ref):
    position = before(generated(game), ref)
    one, two, three = (quick(position, runs=7, seat="Ben", luck="new", cores=n) for n in (1, 2, 3))
    assert one == two == three != quick(position, runs=7, seat="Ben", luck="new", seed=2)


def test_the_seed_that_was_drawn_repeats_the_figures():
    outcome = quick(before(duel(TWO_REDS)), seed=None, policy="random")
    assert outcome == quick(before(duel(TWO_REDS)), seed=outcome.seed, policy="random")


@pytest.mark.parametrize("luck", ["same", "new"])
def test_a_seats_figures_do_not_change_with_cards_it_never_saw(luck):
    one, other = (before(text, "r1.13") for text in twins())
    assert quick(one, seat="Ada", luck=luck) == quick(other, seat="Ada", luck=luck)
    assert quick(one, luck=luck) != quick(other, luck=luck)


def test_the_same_luck_gives_a_seat_its_own_later_deals_and_no_others():
    one, other = (
        before(duel(TWO_REDS, f"round 2 | Ada: dealt blue | Ben: dealt {card}", rounds=2), "r1.3")
        for card in ("blue", "green")
    )
    views = [view for view in spied(one, seat="Ada", runs=20) if view["round"] == 2]
    assert {view["players"]["Ada"]["hand"][0] for view in views} == {"blue"}
    assert len({str(view["boards"]) for view in views}) > 2
    assert quick(one, seat="Ada") == quick(other, seat="Ada")


@pytest.mark.parametrize("future_lines", [True, False])
def test_the_same_luck_lays_the_recorded_markets_and_new_luck_others(future_lines):
    text = generated("spyrium", 2)
    text = text if future_lines else re.sub("future .*\n", "", text)
    last = before(text, "r6.4" if future_lines else "r6.3").view()
    recorded = (last["current"]["id"], *(card["id"] for card in last["market"].values() if card))

    def last_markets(luck):
        views = [view for view in spied(before(text, "r5.5"), luck=luck) if view["round"] == 6]
        laid = [view for view in views if all(view["market"].values())]
        return {(v["current"]["id"], *(card["id"] for card in v["market"].values())) for v in laid}

    assert last_markets("same") == {recorded}
    assert len(last_markets("new") - {recorded}) == 5


def test_it_says_where_the_recorded_luck_runs_out_or_cannot_be_used():
    assert "rounds 2, 3 and 4 they are missing" in said(quick(before(twins()[0])))
    own_deal = quick(before(duel(TWO_REDS), "r1.1").play("Ada: dealt blue"))
    assert own_deal.luck == "new"
    assert "cannot be used" in said(own_deal)


def test_cards_that_the_record_leaves_out_are_redrawn_and_it_says_so():
    outcome = quick(before(divinare("round 1", *plays()[:10])))
    assert sum(chances.win for chances in outcome.players.values()) == pytest.approx(1)
    assert "Cards that the record does not show are redrawn" in said(outcome)


def test_a_late_start_works_from_stated_totals():
    outcome = quick(before(divinare("round 3 | score Ada 200, Ben 0, Cleo 0, Dev 0")))
    assert outcome.players["Ada"].win == 1
    assert "begins at round 3" in said(outcome)
    assert quick(before(spyrium("Ada: place a1-b1", points=0, deck="C"))).runs == 5


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        (divinare("round 4", *plays(1)[:3]), "`score Ada N, Ben N"),
        (header("spyrium", 2) + lines("round 2 | score Ada 3, Ben 4"), "`holds Ada money"),
        (spyrium("Ada: place a1-b1", points=9), "`holds Ada bonus"),
        (divinare("round 1 | Ada: dealt red"), "a fault in the record"),
    ],
    ids=["totals", "stock", "bonus", "short hand"],
)
def test_it_says_what_it_would_need_to_know(text, needs):
    with pytest.raises(TablelogError, match=needs):
        quick(before(text))


def test_faults_count_as_played_and_so_do_adjustments_and_forfeits():
    faulty = duel(TWO_REDS, "Ben: play red 2")
    assert "breaks a rule" in said(quick(before(faulty)))
    adjusted = quick(before(faulty + "ruling adjust Ben -10 by Kim: out of turn"))
    assert (adjusted.players["Ben"].mean_score, adjusted.players["Ada"].win) == (-4, 1)
    assert quick(before(faulty + "ruling forfeit Ben by Kim: out of turn")).players["Ben"].win == 0


def test_a_penalty_counts_though_it_was_given_later():
    game = duel(TWO_REDS, "Ada: play red 3 | Ben: play red 2")
    late = game + "ruling adjust Ben -10 by Kim: late\n"
    assert quick(before(game, "r1.4")).players["Ben"].win == 1
    assert quick(before(late, "r1.4")).players["Ben"].win == 0
    assert quick(before(late + "ruling overturn 1 by Uma: no\n", "r1.4")).players["Ben"].win == 1


@pytest.mark.parametrize("case", sorted(CASES.glob("disputes/*-0.tlog")), ids=lambda p: p.stem)
def test_every_disputed_game_can_be_played_out_from_its_start(case):
    outcome = quick(before(case.read_text(encoding="utf-8"), "r2"), runs=1)
    assert sum(chances.win for chances in outcome.players.values()) == pytest.approx(1)


@pytest.mark.parametrize("bad", [{"runs": 0}, {"runs": 1.5}, {"luck": "good"}, {"cores": 0}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(TablelogError, match=next(iter(bad))):
        quick(before(duel(TWO_REDS)), **bad)
