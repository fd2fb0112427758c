"""Fits the weights of Spyrium's bots by seeded self-play, and writes them to `weights.toml`.

    python -m tests.benchmarks.fit [GAMES [PASSES]]

It starts from the rough guesses below. Each pass plays GAMES at each table size. Between rounds,
players are handed random money, spyrium, workers, buildings and patents, so that the fit sees what
each is worth in itself. Every round is played twice, with each seat's tactics nudged one way and
then the other.

- The valuation: from the last round backwards, least squares predicts an estate's worth at the end
  of the next round.
- The tactics: an evolution strategy moves them towards the nudges that gained.
- At the end, undisturbed games give the constants and the uncertainties.

It needs NumPy and the compiled engine.
"""

import sys
from pathlib import Path
from random import Random

import numpy

from tablelog.domain.engine.bots import RatingBot
from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.referee.run import Run
from tablelog.domain.spyrium import bots, bridge
from tablelog.domain.spyrium.components.figures import SEATS
from tablelog.domain.spyrium.engine.cards import BUILDING, PATENT
from tablelog.domain.spyrium.engine.estate import Estate
from tablelog.domain.spyrium.engine.ratings import SpyriumRater
from tablelog.domain.spyrium.engine.tactics import Tactics
from tablelog.domain.spyrium.engine.valuation import (
    POUNDS_FROM,
    SPYRIUM_FROM,
    WORKERS_FROM,
    Valuation,
)
from tablelog.domain.spyrium.engine.works import Catalogue
from tablelog.service.headers import new_header
from tests.games import NAMES

FILE = Path(bots.__file__).with_name("weights.toml")
ROUNDS = 6
FREE = -numpy.inf
LEAST = 0.03  # that a pound or a spyrium is worth, so that none is ever thrown away

# By name: a first guess for each round left, and the least that it may be.
VALUES = {
    "constant": (0, FREE),
    **{f"turn_{n + 1}": (0, FREE) for n in range(max(SEATS))},
    "rivals_money": (0, FREE),
    "rivals_workers": (0, FREE),
    **{f"pound_from_{n}": (0.25 - n / 150, LEAST) for n in POUNDS_FROM},
    **{f"spyrium_from_{n}": (0.35 - n / 50, LEAST) for n in SPYRIUM_FROM},
    **{f"worker_from_{n}": (1.7, 0) for n in WORKERS_FROM},
    "spyrium_for_a_round": (0, 0),
    "spyrium_for_all_rounds": (0.1, 0),
    "works_if_spyrium_is_cheap": (0.2, 0),
    "works_if_spyrium_is_fair": (0.2, 0),
    "works_if_spyrium_is_dear": (0.1, 0),
    "works_if_labour_is_free": (0.1, 0),
    "works_if_labour_is_dear": (0, 0),
    "works_on_their_own": (0.2, 0),
    "works_with_two_more": (0, 0),
    "works_shortfall": (0, FREE),
    "second_use": (0.3, 0),
    "symbols": (0.2, FREE),
    "sites": (0, FREE),
    "new_site_price": (-0.2, FREE),
    "income": (1, 0),
    "next_income": (0, 0),
    "first_bonus_away": (-0.1, FREE),
    "second_bonus_away": (0, FREE),
    "both_bonuses": (2, FREE),
    "money_bonus": (0.7, FREE),
    "worker_bonus": (1, FREE),
    "no_workers": (0.5, FREE),
    "cash_bonus": (0.6, FREE),
    "no_crowd": (2, FREE),
    "site_discount": (0.6, FREE),
    "use_again": (1, FREE),
    "worker_points": (1.5, FREE),
    "keep_tokens": (1, FREE),
    **{
        f"ending_{name}": (0.15, 0)
        for name in ("spyrium", "money", "residence", "buildings", "workers", "tokens", "printed")
    },
}
# By name: a first guess, the size of a nudge, and the least that it may be.
TACTICS = {
    "rivals_at_cash": (0.8, 0.2, 0),
    "rivals_at_toll": (0.9, 0.2, 0),
    "late_rivals_at_cash": (0.8, 0.2, 0),
    "late_rivals_at_toll": (0.8, 0.2, 0),
    "cash_fading": (0.08, 0.06, 0),
    "toll_fading": (0.05, 0.06, 0),
    "own_at_cash": (0.5, 0.3, 0),
    "own_at_toll": (0.5, 0.3, 0),
    "coming_at_cash": (0.6, 0.25, 0),
    "coming_at_toll": (0.4, 0.2, 0),
    "early_debt": (0.8, 0.3, 0.1),
    "late_debt": (1.5, 0.5, 0.1),
    "lobbying": (0.3, 0.4, 0),
    "poor_rival": (0.3, 0.25, 0),
    "placing_rival": (0.15, 0.15, 0),
    "placing": (0.3, 0.5, FREE),
    "placing_for_each_worker": (0, 0.25, FREE),
    "placing_before_late_event": (-0.5, 1, FREE),
    "placing_late": (0, 0.7, FREE),
    "card_share": (0.9, 0.2, 0.1),
    "character_share": (0.9, 0.2, 0.1),
    "card_contest": (0.4, 0.2, 0),
    "token_contest": (0.15, 0.15, 0),
    "coming_contest": (0.15, 0.15, 0),
    "contest_for_each_worker": (0.1, 0.15, 0),
    "prize_contest": (0.05, 0.05, 0),
    "printed_points": (0, 0.1, FREE),
    "second_card": (0.5, 0.2, 0),
    "second_crowd": (0.1, 0.15, FREE),
    "cash_share": (1, 0.25, 0),
    "each_pound": (0.05, 0.12, FREE),
    "beside_own_card": (-0.1, 0.2, FREE),
    "beside_own_cash": (0.1, 0.15, FREE),
    "beside_rivals": (0, 0.08, FREE),
    "beside_many_gaps": (0, 0.2, FREE),
    "beside_dear_card": (0, 0.05, FREE),
    "staying": (0, 0.7, FREE),
    "forgone": (0.3, 0.3, 0),
    "activating": (0, 0.35, FREE),
    "card_urgency": (1.2, 0.3, 0),
    "token_urgency": (0.9, 0.3, 0),
    "denial": (0.5, 0.8, FREE),
    "toll_now": (0, 0.15, FREE),
    "building_early": (0, 0.3, FREE),
    "cashing": (0, 0.35, FREE),
    "cash_now": (0.05, 0.12, FREE),
    "cash_later": (0, 0.3, FREE),
    "cash_to_pay": (0.2, 0.2, 0),
    "cash_to_clear": (0.1, 0.25, FREE),
    "using": (0.2, 0.35, 0),
    "using_workers": (0.1, 0.35, 0),
    "event": (0.1, 0.35, 0),
    "recruit_while_placing": (-0.5, 0.8, FREE),
}
FIRST_VALUES, LEAST_VALUES = numpy.array(list(VALUES.values())).T
FIRST_TACTICS, NUDGES, LEAST_TACTICS = numpy.array(list(TACTICS.values())).T

FORGETTING = 0.7  # the weight of a game of the pass before
RIDGE = 15  # towards the other table sizes, so that a rare feature does not swing
GAMES_A_NUDGE = 4
CARELESS_WAVER = 3.0  # of the rounds that lead to positions which `greedy` does not reach
OTHER_SEEDS = 1000


class TableSize:
    """The weights for one number of seats, by the rounds left, and the games that fit them."""

    def __init__(self, seats):
        self.seats = seats
        table = Run(new_header("spyrium", NAMES[:seats]).setup, strict=True).table
        self.worlds = bridge.worlds(table, {})
        self.figures = bridge.figures.engine_figures(table.conditions)
        self.catalogue = Catalogue(self.figures)
        self.patents = [card for card in self.figures.cards if card.kind == PATENT]
        self.values = numpy.outer(range(ROUNDS + 1), FIRST_VALUES)
        self.values[0] = [name.startswith("ending_") for name in VALUES]
        self.final_valuation = self.valuation(0, self.values[0])
        self.values[0] = numpy.maximum(self.values[0], LEAST_VALUES)
        self.tactics = numpy.tile(FIRST_TACTICS, (ROUNDS + 1, 1))
        self.uncertainties = numpy.ones(ROUNDS + 1)
        # A valuation is linear in its weights, so one that has a single weight gives a feature.
        units = numpy.eye(len(VALUES) + 1, len(VALUES), -1)
        self.units = [[self.valuation(left, unit) for unit in units] for left in range(ROUNDS)]
        self.squares = numpy.zeros((ROUNDS, len(VALUES), len(VALUES)))
        self.products = numpy.zeros((ROUNDS, len(VALUES)))

    def valuation(self, left, values):
        return Valuation(self.figures, left, dict(zip(VALUES, values.tolist(), strict=True)))

    def valuations(self):
        return [self.valuation(left, values) for left, values in enumerate(self.values)]

    def rater(self, valuations, nudges=0):
        rows = numpy.maximum(self.tactics + nudges * NUDGES, LEAST_TACTICS).tolist()
        tactics = [Tactics(dict(zip(TACTICS, row, strict=True))) for row in rows]
        return SpyriumRater(self.catalogue, valuations, tactics, self.uncertainties.tolist())

    def playouts(self, raters, seed, waver=bots.WAVER):
        return Playouts(self.worlds, [RatingBot(rater, waver) for rater in raters], seed)

    def estates(self, state):
        estates = [Estate(self.catalogue) for _ in state.players]
        for seat, estate in enumerate(estates):
            estate.read_between_rounds(state, seat)
        return estates

    def disturb(self, state, player, luck):
        figures = self.figures
        player.money = max(player.money + luck.choice((0, 0, 0, -3, -1, 2, 4, 8)), 0)
        player.spyrium = max(player.spyrium + luck.choice((0, 0, 0, -2, -1, 1, 3)), 0)
        if luck.random() < 0.12:
            workers = player.owned_workers + luck.choice((-1, -1, 1))
            player.owned_workers = min(max(workers, 3), figures.most_workers)
        if luck.random() < 0.1:
            player.residence = luck.randrange(min(player.residence + 3, len(figures.residence)))
        if luck.random() < 0.2 and player.buildings.count:
            held = player.buildings
            held.remove(held.cards[luck.randrange(held.count)], False)
        card = figures.cards[luck.randrange(len(figures.cards))]
        if card.kind == BUILDING and figures.copies[figures.pile_of(state.round) + card.number]:
            player.buildings.add(card.number)
        patent = luck.choice(self.patents)
        if luck.random() < 0.04 and player.patents.index_of(patent.number) < 0:
            player.add_patent(patent)

    def play(self, games, seed, nudge):
        """By rounds left: each seat's features before, estates after both plays, and nudges."""
        luck, noise = Random(f"{seed} {self.seats}"), numpy.random.default_rng([seed, self.seats])
        valuations = self.valuations()
        careless = self.playouts([self.rater(valuations)] * self.seats, seed, CARELESS_WAVER)
        rounds = [([], [], []) for _ in range(ROUNDS)]
        state, one, other = (careless.start(0).copy() for _ in range(3))
        for game in range(games):
            if game % GAMES_A_NUDGE == 0:
                nudges = noise.standard_normal((self.seats, ROUNDS + 1, len(TACTICS)))
                # The two ways meet the same luck. With no nudge, that would be one play twice.
                seeds = (seed, seed if nudge else seed + OTHER_SEEDS)
                both = [
                    self.playouts([self.rater(valuations, way * own) for own in nudges], own_seed)
                    for way, own_seed in zip((nudge, -nudge), seeds, strict=True)
                ]
            for playouts in (careless, *both):
                state.copy_from(playouts.start(game))
            for left in reversed(range(ROUNDS)):
                features, ends, nudged = rounds[left]
                if state.round:
                    for player in state.players:
                        self.disturb(state, player, luck)
                    for estate in self.estates(state):
                        features.append(
                            [unit.between_rounds(estate) for unit in self.units[left + 1]]
                        )
                for playouts, end in zip(both, (one, other), strict=True):
                    end.copy_from(state)
                    playouts.play_round(end)
                    ends += self.estates(end)
                nudged.append(nudges[:, left])
                if luck.random() < 0.08:
                    careless.play_round(state)
                else:
                    state.copy_from(one)
        return rounds

    def learn(self, rounds, mean_values, forgetting):
        """Fits the valuations, and gives the slope of a round's gain in each of the tactics."""
        slopes = numpy.zeros((ROUNDS, len(TACTICS)))
        later = self.final_valuation
        for left, (features, ends, nudges) in enumerate(rounds):
            worths = numpy.array([later.between_rounds(end) for end in ends]).reshape(
                -1, 2, self.seats
            )
            gains = (worths[:, 0] - worths[:, 1]) / 2
            # What wins a game is the lead over the others.
            gains -= (gains.sum(axis=1, keepdims=True) - gains) / (self.seats - 1)
            slopes[left] = (gains[:, :, None] * numpy.array(nudges)).mean(axis=(0, 1))
            if features:
                self.regress(left + 1, features, worths.mean(axis=1), mean_values, forgetting)
                later = self.valuation(left + 1, self.values[left + 1])
        return slopes

    def regress(self, left, features, worths, mean_values, forgetting):
        features = numpy.array(features)
        scored = features[:, 0]
        x = features[:, 1:] - scored[:, None]
        self.squares[left] = forgetting * self.squares[left] + x.T @ x
        self.products[left] = forgetting * self.products[left] + x.T @ (worths.ravel() - scored)
        pull = RIDGE * numpy.array([name != "constant" for name in VALUES])
        self.values[left] = bounded_least_squares(
            self.squares[left] + numpy.diag(pull), self.products[left] + pull * mean_values[left]
        )

    def calibrate(self, games, seed):
        self.values[ROUNDS] = self.values[ROUNDS - 1]
        self.tactics[ROUNDS] = self.tactics[ROUNDS - 1]
        rater = self.rater(self.valuations())
        playouts = self.playouts([rater] * self.seats, seed)
        expected = numpy.zeros((ROUNDS + 1, games, self.seats))
        for game in range(games):
            state = playouts.start(game)
            for left in reversed(range(ROUNDS + 1)):
                expected[left, game] = [rater.expected_score(state, s) for s in range(self.seats)]
                if left:
                    playouts.play_round(state)
        finals = expected[0]
        won = finals == finals.max(axis=1, keepdims=True)
        for left in range(1, ROUNDS + 1):
            self.values[left, 0] += (finals - expected[left]).mean()
        # Before round 1 the seats differ only in their turns, whose weights follow the constant.
        by_turn = (finals - expected[ROUNDS]).mean(axis=0)
        self.values[ROUNDS, 1 : self.seats + 1] += by_turn - by_turn.mean()
        for left in range(1, ROUNDS):
            self.uncertainties[left] = likeliest_uncertainty(expected[left], won)
        self.uncertainties[ROUNDS] = self.uncertainties[ROUNDS - 1]
        return finals.mean()

    def as_toml(self):
        names = [*VALUES, *TACTICS, "uncertainty"]
        rows = numpy.vstack([self.values.T, self.tactics.T, self.uncertainties]).round(3) + 0.0
        lines = [f"{name} = {row.tolist()}\n" for name, row in zip(names, rows, strict=True)]
        return f"\n[seats.{self.seats}]\n" + "".join(lines)


def bounded_least_squares(squares, products):
    """Holds at its bound each weight that would fall below it, and lets go of any that may rise."""
    held = numpy.zeros(len(products), dtype=bool)
    for _ in range(30):
        free, weights = ~held, numpy.where(held, LEAST_VALUES, 0)
        rest = products - squares @ weights
        weights[free] = numpy.linalg.solve(squares[free][:, free], rest[free])
        now_held = numpy.where(held, squares @ weights > products, weights < LEAST_VALUES)
        if (now_held == held).all():
            break
        held = now_held
    return numpy.maximum(weights, LEAST_VALUES)


def likeliest_uncertainty(expected, won):
    def likelihood(uncertainty):
        odds = numpy.exp((expected - expected.max(axis=1, keepdims=True)) / uncertainty)
        logs = numpy.log(odds / odds.sum(axis=1, keepdims=True))
        return (logs * won / won.sum(axis=1, keepdims=True)).sum()

    return max(numpy.arange(1, 15, 0.05), key=likelihood)


def fit_once(sizes, games, seed, nudge, pace, forgetting):
    mean_values = numpy.mean([size.values for size in sizes], axis=0)
    slopes = numpy.array(
        [size.learn(size.play(games, seed, nudge), mean_values, forgetting) for size in sizes]
    )
    # One round's slope at one table size is noisy, so the others' count as well.
    steps = (
        1.0 * slopes.mean(axis=(0, 1))
        + 0.5 * slopes.mean(axis=0)
        + 0.4 * slopes.mean(axis=1, keepdims=True)
        + 0.1 * slopes
    )
    for size, step in zip(sizes, steps, strict=True):
        moved = size.tactics[:ROUNDS] + NUDGES * numpy.clip(pace * step, -0.7, 0.7)
        size.tactics[:ROUNDS] = numpy.maximum(moved, LEAST_TACTICS)


def write(sizes):
    head = (
        "# Made by `python -m tests.benchmarks.fit`.\n"
        "# Each row: with 0 to 6 rounds left after the one that is open, or has just ended.\n"
    )
    FILE.write_text(head + "".join(size.as_toml() for size in sizes))


def main(games=400, passes=36):
    sizes = [TableSize(seats) for seats in SEATS]
    for number in range(passes):
        fit_once(sizes, games, number, 1, 9 * (1 - number / passes), FORGETTING)
        print(f"pass {number + 1} of {passes}", flush=True)
    for number in range(passes, passes + 8):
        fit_once(sizes, games, number, 0, 0, FORGETTING if number < passes + 2 else 1)
    for size in sizes:
        print(f"{size.seats} players average {size.calibrate(8 * games, passes + 8):.1f}")
    write(sizes)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
