"""How strong `planner` is at a table of four, with seats rotated, and what bots score against
themselves.

python -m tests.benchmarks.bots [GAMES [GAMES_WITH_SEARCH]]
"""

import sys
import time
from collections import defaultdict
from random import Random
from statistics import fmean, quantiles

from tablelog.domain.referee.run import Run
from tablelog.domain.rules.policies import built_in, own_moves
from tablelog.replays.position import resampled
from tablelog.replays.simulation.margins import margin
from tablelog.replays.simulation.playout import Playout
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import generated_game
from tablelog.service.headers import new_header
from tablelog.service.workers import Workers
from tests.games import NAMES, TABLES

FOUR = NAMES[:4]
SEARCH_RUNS = 8


def plain_search(setup):
    """Flat Monte Carlo: every legal move, played out by greedy on the same random numbers."""
    bots = Lineup(setup)

    def choose(table, seat, luck):
        if not (moves := own_moves(setup, table, seat)):
            return None
        now, seed = Run(setup, strict=True), luck.random()
        now.table = table

        def lead(step, number):
            run = resampled(now, seat, Random(seed + number)).run
            setup.rules.effects.apply(run.table, step, None)
            Playout(run, bots, str(seed + number), {}).finish()
            scores = run.scores()
            return scores.pop(seat) - fmean(scores)

        return max(moves, key=lambda step: sum(lead(step, n) for n in range(SEARCH_RUNS)))

    return choose


def match(game, policies, games):
    header = new_header(game, FOUR)
    setup = header.setup

    def play(number):
        seated, seconds = policies[number % 4 :] + policies[: number % 4], defaultdict(list)

        def timed(name):
            choose = plain_search(setup) if name == "search" else built_in(setup, name)

            def decide(table, seat, luck):
                began = time.process_time()
                step = choose(table, seat, luck)
                seconds[name].append(time.process_time() - began)
                return step

            return decide

        lineup = Lineup(setup)
        lineup.choosers = list(map(timed, seated))
        played = generated_game(header, lineup, 11, number)
        scores = [(policy, played.scores[name]) for policy, name in zip(seated, FOUR, strict=True)]
        base = fmean(score for policy, score in scores if policy == "greedy")
        won = [seated[FOUR.index(name)] for name in played.winners]
        return {
            policy: (score, score - base, won.count(policy) / len(won), fmean(seconds[policy]))
            for policy, score in scores
        }

    with Workers() as workers:
        tables = list(workers.map(play, range(games)))
    cost_of_greedy = fmean(table["greedy"][3] for table in tables)
    for policy in [policy for policy in policies if policy != "greedy"]:
        scores, leads, wins, cost = zip(*(table[policy] for table in tables), strict=True)
        print(
            f"{game}, {games} games of {', '.join(policies)}: {policy} scores {fmean(scores):.1f}, "
            f"{fmean(leads):+.1f} ± {margin(leads):.1f} over greedy, wins {fmean(wins):.0%}, "
            f"and a decision costs {fmean(cost) / cost_of_greedy:.0f} times greedy's",
            flush=True,
        )


def against_itself(game, seats, policy, games):
    header = new_header(game, NAMES[:seats])
    lineup = Lineup(header.setup, policy)

    def play(number: int) -> list[int]:
        return list(generated_game(header, lineup, 1, number).scores.values())

    with Workers() as workers:
        tables = list(workers.map(play, range(games)))
    scores = [score for table in tables for score in table]
    low, *_, high = quantiles(scores, n=20, method="inclusive")
    print(
        f"{game}, {seats} {policy} players, {games} games: mean score {fmean(scores):.1f}; "
        f"5th to 95th percentile {low:.0f} to {high:.0f}; "
        f"winners' mean {fmean(map(max, tables)):.1f}",
        flush=True,
    )


def main(games=400, with_search=12):
    for game in ("divinare", "spyrium"):
        match(game, ["planner", *["greedy"] * 3], games)
        against_itself(game, 4, "planner", games // 4)
    for game, seats in TABLES:
        against_itself(game, seats, "greedy", games // 4)
    match("spyrium", ["planner", "greedy", "search", "greedy"], with_search)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
