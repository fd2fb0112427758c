"""Spyrium's own bots. `tests.benchmarks.fit` makes the weights that they play by."""

from __future__ import annotations

import pkgutil
import tomllib
from functools import cache, lru_cache

from tablelog.domain.engine.bots import Bot, Rater, RatingBot
from tablelog.domain.engine.search import SearchBot
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.bridge.figures import engine_figures
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.engine.ratings import SpyriumRater
from tablelog.domain.spyrium.engine.tactics import Tactics
from tablelog.domain.spyrium.engine.valuation import Valuation
from tablelog.domain.spyrium.engine.works import Catalogue

COSTLY = 2.0
REVIEW_RUNS = 40
# The estimate knows neither the future event nor the deck. Playing one more round halves its error.
GRAPH_FURTHER_ROUNDS = 1

WAVER = 0.7
_PLANNED_WAVER = 0.01
_CANDIDATES = 8
_PLAYOUTS = 400  # for one decision of `search`

# By name: the weight with 0, 1, 2, ... rounds left after the one that is open.
Weights = dict[str, list[float]]


def rater(conditions: Conditions[Figures]) -> Rater:
    return SpyriumRater(*_knowledge(conditions))


def greedy(conditions: Conditions[Figures]) -> Bot:
    return RatingBot(rater(conditions), WAVER)


def planner(conditions: Conditions[Figures]) -> Bot:
    """It makes the same plans as `greedy`, and keeps closer to them."""
    return RatingBot(rater(conditions), _PLANNED_WAVER)


def search(conditions: Conditions[Figures]) -> Bot:
    bots = [greedy(conditions) for _ in conditions.players]
    return SearchBot(rater(conditions), bots, _CANDIDATES, _PLAYOUTS)


def by_rounds_left(weights: Weights) -> list[dict[str, float]]:
    columns = zip(*weights.values(), strict=True)
    return [dict(zip(weights, column, strict=True)) for column in columns]


@cache
def weights_by_seats() -> dict[int, Weights]:
    text = (pkgutil.get_data(__package__, "weights.toml") or b"").decode()
    return {int(seats): weights for seats, weights in tomllib.loads(text)["seats"].items()}


@lru_cache(maxsize=8)
def _knowledge(
    conditions: Conditions[Figures],
) -> tuple[Catalogue, list[Valuation], list[Tactics], list[float]]:
    """What all the raters of a table share."""
    figures = engine_figures(conditions)
    columns = by_rounds_left(weights_by_seats()[figures.seats])
    return (
        Catalogue(figures),
        [Valuation(figures, left, weights) for left, weights in enumerate(columns)],
        [Tactics(weights) for weights in columns],
        [weights["uncertainty"] for weights in columns],
    )
