"""How often one `greedy` beats three `random`, with its seat rotated, and what `greedy` scores
against itself at each table size.

python -m tests.benchmarks.bots [GAMES [CORES]]
"""

import sys
from statistics import fmean, quantiles

from tablelog.replays.headers import new_header
from tablelog.replays.simulation.margins import margin_of_share
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import generated_game
from tablelog.replays.workers import spread
from tests.games import NAMES, TABLES

FOUR = NAMES[:4]


def against_random(game: str, games: int, cores: int | None) -> None:
    header = new_header(game, FOUR)

    def play(number: int) -> tuple[float, float, float]:
        greedy = FOUR[number % len(FOUR)]
        lineup = Lineup(header.setup, {name: "random" for name in FOUR if name != greedy})
        played = generated_game(header, lineup, 1, number)
        own = played.scores.pop(greedy)
        return float(played.winners == [greedy]), own, fmean(played.scores.values())

    wins, own, others = zip(*spread(play, games, cores), strict=True)
    print(
        f"{game}: greedy wins outright {fmean(wins):.1%} ± {margin_of_share(wins):.1%} of "
        f"{games} games; mean score {fmean(own):.1f} against {fmean(others):.1f}",
        flush=True,
    )


def against_itself(game: str, seats: int, games: int, cores: int | None) -> None:
    header = new_header(game, NAMES[:seats])
    lineup = Lineup(header.setup)

    def play(number: int) -> list[int]:
        return list(generated_game(header, lineup, 1, number).scores.values())

    tables = spread(play, games, cores)
    scores = [score for table in tables for score in table]
    low, *_, high = quantiles(scores, n=20, method="inclusive")
    print(
        f"{game}, {seats} greedy players, {games} games: mean score {fmean(scores):.1f}; "
        f"5th to 95th percentile {low:.0f} to {high:.0f}; "
        f"winners' mean {fmean(map(max, tables)):.1f}",
        flush=True,
    )


def main(games: int = 1000, cores: int | None = None) -> None:
    for game in ("divinare", "spyrium"):
        against_random(game, games, cores)
    for game, seats in TABLES:
        against_itself(game, seats, games, cores)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
