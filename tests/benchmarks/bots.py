"""How often one `greedy` beats three `random`, with its seat rotated.

python -m tests.benchmarks.bots [GAMES]
"""

import sys
from statistics import fmean

from tablelog.replays.headers import new_header
from tablelog.replays.simulation.margins import margin_of_share
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import generated_game
from tablelog.replays.workers import spread

NAMES = ("Ada", "Ben", "Cleo", "Dev")


def measure(game: str, games: int) -> None:
    header = new_header(game, NAMES)

    def play(number: int) -> tuple[float, float, float]:
        greedy = NAMES[number % len(NAMES)]
        lineup = Lineup(header.setup, {name: "random" for name in NAMES if name != greedy})
        played = generated_game(header, lineup, 1, number)
        own = played["scores"].pop(greedy)
        return float(played["winners"] == [greedy]), own, fmean(played["scores"].values())

    wins, own, others = zip(*spread(play, games, None), strict=True)
    print(
        f"{game}: greedy wins outright {fmean(wins):.1%} ± {margin_of_share(wins):.1%} of "
        f"{games} games; mean score {fmean(own):.1f} against {fmean(others):.1f}",
        flush=True,
    )


if __name__ == "__main__":
    for name in ("divinare", "spyrium"):
        measure(name, int(sys.argv[1]) if sys.argv[1:] else 1000)
