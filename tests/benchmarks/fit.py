"""Fits the weights of the Spyrium planner by self-play, and writes them to its `weights.toml`.

    python -m tests.benchmarks.fit [GAMES [PASSES]]

Each pass plays GAMES with the weights so far, at all table sizes and under both editions. Between
rounds, players are handed random money, spyrium, workers, buildings and patents, so that the fit
sees what each is worth in itself. Then, from the last round backwards, least squares predicts an
estate's value at the end of the next round from its features now. It needs NumPy.
"""

import sys
from functools import partial
from pathlib import Path
from random import Random

import numpy

from tablelog.domain.events.lines import Round
from tablelog.domain.referee.run import Run
from tablelog.domain.spyrium.bot import valuation
from tablelog.domain.spyrium.bot.estate import Estate
from tablelog.domain.spyrium.bot.planner import plan
from tablelog.domain.spyrium.components.cards import BUILDING, PATENT
from tablelog.service.headers import new_header
from tablelog.service.workers import Workers
from tests.games import NAMES

FILE = Path(valuation.__file__).with_name("weights.toml")
SETUPS = [
    new_header("spyrium", NAMES[:seats], edition=edition).setup
    for seats, edition in [(n, "published-1") for n in (2, 3, 4, 4, 4, 5)] + [(4, "estimated-1")]
]
RIDGE = 20  # towards the weights so far, so that a rare feature does not swing
FORGETTING = 0.6  # the weight of a game of the pass before


def disturb(table, player, luck):
    figures = table.figures
    player.money = max(player.money + luck.choice((0, 0, -3, -1, 2, 5)), 0)
    player.spyrium = max(player.spyrium + luck.choice((0, 0, 0, -2, -1, 1, 3)), 0)
    if luck.random() < 0.1:
        player.owned_workers = min(
            max(player.owned_workers + luck.choice((-1, 1)), 3), figures.most_workers
        )
    if luck.random() < 0.1:
        player.residence = luck.randrange(min(player.residence + 3, len(figures.residence)))
    card = figures.cards[luck.choice(figures.piles[table.deck])]
    if card.kind == BUILDING and luck.random() < 0.3:
        kept = player.buildings[1:] if luck.random() < 0.6 else player.buildings
        player.buildings = (*kept, card.id)
    patent = luck.choice([card for card in figures.cards.values() if card.kind == PATENT])
    if luck.random() < 0.07 and patent not in player.patents:
        player.patents += (patent,)


def play(seed, weights):
    """For each player and round: the setup, the rounds left, and the estate before and after."""
    luck, number = Random(str(seed)), seed[1] % len(SETUPS)
    run, steps = Run(SETUPS[number], strict=True), []
    table, rules = run.table, run.rules
    while not run.finished:
        for player in table.players if table.round else ():
            disturb(table, player, luck)
        left, before = table.last_round - table.round, [Estate.of(p, False) for p in table.players]
        run.take(Round(table.round + 1))
        values = valuation.Valuation(run.setup, left - 1, weights)
        while not table.over:
            step = rules.chance.draw(table, luck)
            step = step or max(plan(table, table.to_move(), False, values), key=lambda p: p[0])[1]
            rules.effects.apply(table, step, None)
        after = (Estate.of(player, False) for player in table.players)
        steps += [(number, left, *pair) for pair in zip(before, after, strict=True)]
    return steps


def fitted(samples, weights):
    weights = {name: list(row) for name, row in weights.items()}
    for left in range(1, len(weights["money"]) + 1):
        now, later = (
            [valuation.Valuation(s, n, weights) for s in SETUPS] for n in (left, left - 1)
        )
        own = [(age, *step) for age, step in samples if step[1] == left]
        x = numpy.array([now[n].features(before) for _, n, _, before, _ in own])
        y = numpy.array(
            [
                later[n].of(after) - before.points - now[n].printed(before.buildings)
                for _, n, _, before, after in own
            ]
        )
        prior = numpy.array([weights[name][left - 1] for name in valuation.FEATURES])
        pull = RIDGE * numpy.diag([name != "constant" for name in valuation.FEATURES])
        weighted = x.T * [FORGETTING**age for age, *_ in own]
        found = prior + numpy.linalg.solve(weighted @ x + pull, weighted @ (y - x @ prior))
        for name, weight in zip(valuation.FEATURES, found, strict=True):
            weights[name][left - 1] = round(float(weight), 3)
    return weights


def main(games=300, passes=5):
    weights, samples = valuation.weights(), []
    for number in range(passes):
        seeds = [(number, game) for game in range(games)]
        with Workers() as workers:
            played = list(workers.map(partial(play, weights=weights), seeds))
        samples = [(age + 1, step) for age, step in samples]
        samples += [(0, step) for steps in played for step in steps]
        weights = fitted(samples, weights)
        head = "# Made by `python -m tests.benchmarks.fit`. Each row: with 1 to 5 rounds left.\n"
        FILE.write_text(
            head + "".join(f"{name} = {weights[name]}\n" for name in valuation.FEATURES)
        )
        print(f"pass {number + 1} of {passes}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
