"""Divinare's own bots."""

from __future__ import annotations

from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.engine.ratings import DivinareRater
from tablelog.domain.engine.bots import Bot, Rater, RatingBot
from tablelog.domain.engine.search import SearchBot
from tablelog.domain.rules.conditions import Conditions

COSTLY = 0.5
REVIEW_RUNS = 400

_WAVER = 0.08
_PLANNED_WAVER = 0.02
_CANDIDATES = 8
_PLAYOUTS = 2000  # for one decision of `search`


def rater(conditions: Conditions[Figures]) -> Rater:
    return DivinareRater()


def greedy(conditions: Conditions[Figures]) -> Bot:
    return RatingBot(rater(conditions), _WAVER)


def planner(conditions: Conditions[Figures]) -> Bot:
    """A round leaves little to plan, so it only keeps closer to the ratings."""
    return RatingBot(rater(conditions), _PLANNED_WAVER)


def search(conditions: Conditions[Figures]) -> Bot:
    bots = [greedy(conditions) for _ in conditions.players]
    return SearchBot(rater(conditions), bots, _CANDIDATES, _PLAYOUTS)
