"""Whether a review's figures come true: its winning chances, and its marks' checks.

    python -m tests.benchmarks.calibration GAME [GAMES [GAMES_CHECKED]]

The games are fresh, at every table size. In one set everyone plays `greedy`, as the graph
assumes. In the other each seat is `greedy` or `planner`, and makes one move in ten at random.
Ten steps of each game are looked at, half of them with all cards and half as one seat saw them.
"""

import shlex
import sys
from random import Random
from statistics import fmean, quantiles

from tablelog import simulate
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.replays.position import Position, position_at
from tablelog.replays.reviews.chances import Point, chances_at
from tablelog.replays.reviews.recorded_steps import recorded_steps
from tablelog.replays.reviews.review import review
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.replays.simulation.whatif import what_if
from tablelog.service.headers import new_header
from tablelog.service.workers import Workers
from tests.games import NAMES, TABLES
from tests.sloppy import sloppy_lineup

STEPS = 10


def fresh_game(game, number, sloppy):
    sizes = [seats for name, seats in TABLES if name == game]
    header = new_header(game, NAMES[: sizes[number % len(sizes)]])
    lineup = sloppy_lineup(header.setup, Random(number)) if sloppy else Lineup(header.setup)
    return bot_game(header, lineup, f"calibration {number}")


def forecasts(game, number, sloppy):
    """Pairs of a player's chances and their share of the win."""
    judgement, luck = Judgement(fresh_game(game, number, sloppy)), Random(number)
    setup, found = judgement.record.setup, []
    for nth, step in enumerate(luck.sample(range(len(recorded_steps(judgement)) - 1), STEPS)):
        viewer = EVERYTHING if nth % 2 else luck.randrange(len(setup.players))
        (chances,) = chances_at(judgement, viewer, 0, setup.rules.bots.REVIEW_RUNS, [Point(step)])
        for name, win in chances.win.items():
            found.append((win, (name in judgement.winners) / len(judgement.winners)))
    return found


def calibration(game, games, sloppy):
    with Workers() as workers:
        by_game = workers.map(lambda number: forecasts(game, number, sloppy), range(games))
        pairs = [pair for found in by_game for pair in found]
    cells = []
    for tenth in range(11):
        near = [(said, won) for said, won in pairs if round(said * 10) == tenth]
        cells.append(
            f"{fmean(s for s, _ in near):.0%}: {fmean(w for _, w in near):.0%} ({len(near)})"
        )
    print(f"{game}, {games} {'sloppy' if sloppy else 'greedy'} games; called: won (positions)")
    print("  " + "; ".join(cells), flush=True)


def misses(game, number):
    """How far each player's chances are from their share of whole games, at a few steps."""
    judgement, found = Judgement(fresh_game(game, number, sloppy=False)), []
    setup, steps = judgement.record.setup, recorded_steps(judgement)
    for step in Random(number).sample(range(len(steps) - 1), STEPS // 2):
        (chances,) = chances_at(
            judgement, EVERYTHING, 0, setup.rules.bots.REVIEW_RUNS, [Point(step)]
        )
        whole = simulate(Position(steps[step].after), runs=2000, seed=1, luck="new", cores=1)
        found += [abs(win - whole.players[name].win) for name, win in chances.win.items()]
    return found


def closeness(game, games):
    with Workers() as workers:
        by_game = workers.map(lambda number: misses(game, number), range(games))
        found = [miss for each in by_game for miss in each]
    print(
        f"{game}, {games} games: the graph is {fmean(found):.1%} from whole games on average, "
        f"{quantiles(found, n=20)[-1]:.1%} at the 95th percentile, and {max(found):.1%} at most",
        flush=True,
    )


def checked_marks(game, number):
    """Each mark, with the change in winning chances and in the lead that its check gives."""
    record = fresh_game(game, number, sloppy=True)
    judgement, setup, found = Judgement(record), record.setup, []
    moments = {step.ref: step.moment for step in recorded_steps(judgement)}
    for mark in review(record).marks:
        words = shlex.split(mark.check)
        runs, seed = (int(words[words.index(option) + 1]) for option in ("--runs", "--seed"))
        position = position_at(judgement, moments[mark.step], setup.seat(mark.player))
        shifts = what_if(
            position, [mark.better], Lineup(setup), runs=runs, seed=seed, luck="new"
        ).shifts
        own = shifts.pop(mark.player)
        lead = own["mean_score"].mean - fmean(other["mean_score"].mean for other in shifts.values())
        found.append((mark, own["win"], lead))
    return found


def agreement(game, games):
    with Workers() as workers:
        by_game = workers.map(lambda number: checked_marks(game, number), range(games))
        checked = [each for found in by_game for each in found]
    leads = [lead for _, _, lead in checked]
    print(
        f"{game}, {games} sloppy games: the check gives the better move more points for "
        f"{sum(lead > 0 for lead in leads)} of {len(leads)} marks: {fmean(leads):.1f} on average, "
        f"where the marks say {fmean(mark.loss for mark, _, _ in checked):.1f}"
    )
    graded = [(mark, win) for mark, win, _ in checked if mark.grade != "minor"]
    within = sum(
        abs(win.mean - mark.win_loss) <= win.error + mark.win_margin for mark, win in graded
    )
    print(
        f"  Of {len(graded)} graded ones it gives more wins for "
        f"{sum(win.mean > 0 for _, win in graded)}, beyond noise for "
        f"{sum(win.mean > win.error for _, win in graded)}, and within both margins for {within}: "
        f"{fmean(win.mean for _, win in graded):.1%} on average, "
        f"where the marks say {fmean(mark.win_loss for mark, _ in graded):.1%}"
    )


def main(game, games=1000, checked=8):
    if int(games):
        for sloppy in (False, True):
            calibration(game, int(games), sloppy)
    if int(checked):
        closeness(game, 6 * int(checked))
        agreement(game, int(checked))


if __name__ == "__main__":
    main(*sys.argv[1:])
