"""The registry of games. Each is imported only when a record asks for it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tablelog.domain import record_rules
from tablelog.domain.errors import NotFoundError
from tablelog.domain.game import Game
from tablelog.domain.outcomes import Rule
from tablelog.domain.text import fold, unknown


def _divinare() -> Game[Any]:
    from tablelog.domain.divinare import game

    return game


def _spyrium() -> Game[Any]:
    from tablelog.domain.spyrium import game

    return game


GAMES: dict[str, Callable[[], Game[Any]]] = {"divinare": _divinare, "spyrium": _spyrium}


def game_named(name: str) -> Game[Any]:
    if fold(name) not in GAMES:
        raise NotFoundError(unknown("game", name, GAMES))
    return GAMES[fold(name)]()


def rulebook(game: Game[Any]) -> dict[str, Rule]:
    return {**game.RULES, **record_rules.RULES}


def shipped_names() -> list[str]:
    """Of the editions that come with tablelog, whatever their game."""
    return list({name: None for game in GAMES for name in game_named(game).EDITIONS})
