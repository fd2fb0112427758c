"""Divinare's own bots."""

from __future__ import annotations

from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.engine.ratings import WAVER, DivinareRater
from tablelog.domain.divinare.engine.search import DivinareSearch
from tablelog.domain.divinare.engine.weights import WEIGHTS
from tablelog.domain.engine.bots import Bot, Rater, RatingBot
from tablelog.domain.rules.conditions import Conditions

COSTLY = 0.5
REVIEW_RUNS = 800
GRAPH_FURTHER_ROUNDS = 0  # Only the totals carry over to the next round.

_PLANNED_WAVER = 0.01
# The budget of `search` for one decision.
_WORLDS = 500
_PLAYOUTS = 600


def rater(conditions: Conditions[Figures]) -> Rater:
    return DivinareRater(WEIGHTS)


def greedy(conditions: Conditions[Figures]) -> Bot:
    return RatingBot(rater(conditions), WAVER)


def planner(conditions: Conditions[Figures]) -> Bot:
    """A round leaves little to plan, so it only keeps closer to the ratings."""
    return RatingBot(rater(conditions), _PLANNED_WAVER)


def search(conditions: Conditions[Figures]) -> Bot:
    bots = [greedy(conditions) for _ in conditions.players]
    return DivinareSearch(rater(conditions), bots, _WORLDS, _PLAYOUTS)
