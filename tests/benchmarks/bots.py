"""How strong the built-in policies are, what they score, and what a decision costs.

    python -m tests.benchmarks.bots [GAME [GAMES [GAMES_WITH_SEARCH [SEED]]]]

Margins are 95% intervals, and times are CPU time on one core. No fit uses the default seed.
"""

import sys
import time
from statistics import fmean, quantiles

from tablelog.domain.engine.compiled import is_compiled
from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.rules.policies import bot_named
from tablelog.replays.simulation.margins import margin
from tablelog.service.headers import new_header
from tests.games import NAMES, TABLES

SEED = 70_001


def playouts_of(game, policies, seed):
    setup = new_header(game, NAMES[: len(policies)]).setup
    worlds = setup.rules.bridge.worlds(setup.rules.start(setup), {})
    return Playouts(worlds, [bot_named(setup, policy) for policy in policies], seed)


def match(game, policy, rival, games, seed):
    """One seat against three of the rival. It moves one place on with each game."""
    tables = [
        playouts_of(game, [policy if seat == own else rival for seat in range(4)], seed)
        for own in range(4)
    ]
    scores, leads, wins = [], [], []
    began = time.process_time()
    for number in range(games):
        others = tables[number % 4].final_scores(number)
        own = others.pop(number % 4)
        scores.append(own)
        leads.append(own - fmean(others))
        wins.append(1 / (1 + others.count(own)) if own >= max(others) else 0)
    print(
        f"{game}, {policy} against three {rival}, {games} games: scores {fmean(scores):.1f}, "
        f"{fmean(leads):+.1f} ± {margin(leads):.1f} over their mean, wins {fmean(wins):.0%}; "
        f"{(time.process_time() - began) / games * 1000:.2f} ms a game",
        flush=True,
    )


def against_itself(game, seats, policy, games, seed):
    playouts, tables, money = playouts_of(game, [policy] * seats, seed), [], []
    began = time.process_time()
    for number in range(games):
        state = playouts.start(number)
        while not state.is_finished():
            playouts.play_round(state)
        tables.append([state.score(seat) for seat in range(seats)])
        if game == "spyrium":
            money += [player.money for player in state.players]
    cost = (time.process_time() - began) / playouts.moves_made * 1e6
    scores = [score for table in tables for score in table]
    low, *_, high = quantiles(scores, n=20, method="inclusive")
    left = f"; money left £{fmean(money):.1f}, at most £{max(money)}" if money else ""
    print(
        f"{game}, {seats} {policy}, {games} games: mean score {fmean(scores):.1f} "
        f"± {margin(map(fmean, tables)):.1f}; 5th to 95th percentile {low:.0f} to {high:.0f}; "
        f"winners' mean {fmean(map(max, tables)):.1f}{left}; "
        f"{cost:.2f} µs to choose and play a move",
        flush=True,
    )


def main(only="all", games=1000, with_search=100, seed=SEED):
    games, with_search, seed = int(games), int(with_search), int(seed)
    print("The engine is compiled." if is_compiled() else "The engine is plain.")
    for game in dict(TABLES) if only == "all" else [only]:
        for seats in (seats for name, seats in TABLES if name == game):
            against_itself(game, seats, "greedy", games, seed)
        for policy in ("planner", "random"):
            against_itself(game, 4, policy, games, seed)
        match(game, "planner", "greedy", games, seed)
        if with_search:
            for rival in ("planner", "greedy"):
                match(game, "search", rival, with_search, seed)


if __name__ == "__main__":
    main(*sys.argv[1:])
