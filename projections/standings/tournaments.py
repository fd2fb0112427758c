"""Where a game stands, and who played it, once the tournaments' decisions are applied."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.decisions import MoveGame, ReplaceGame
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.summaries import Summary


class Tournaments:
    def __init__(self, known: Iterable[Tournament] = (), adopting: str | None = None) -> None:
        """Games that name no tournament join the one that is `adopting`."""
        self._known = {fold(tournament.name): tournament for tournament in known}
        self._adopting = adopting
        self._moved = {game: m for each in self for game, m in each.moved.items()}
        self._replaced = {game: r for each in self for game, r in each.replaced.items()}

    def __iter__(self) -> Iterator[Tournament]:
        return iter(self._known.values())

    def named(self, name: str | None) -> Tournament:
        return self._known.get(fold(name or "")) or Tournament(name or "")

    def placed(self, game: Summary, source: str = "") -> Summary:
        move: MoveGame | None = next(filter(None, map(self._moved.get, _names(game, source))), None)
        game = game._replace(tournament=game.tournament or self._adopting or None)
        if move is None:
            return game
        return game._replace(
            tournament=game.tournament if move.tournament is None else move.tournament or None,
            stage=game.stage if move.stage is None else move.stage or None,
            table=game.table if move.table is None else move.table or None,
        )

    def replacement(self, game: Summary, source: str = "") -> ReplaceGame | None:
        return next(filter(None, map(self._replaced.get, _names(game, source))), None)


def _names(game: Summary, source: str) -> tuple[str, ...]:
    return game.id or "", source.replace("\\", "/").rpartition("/")[2]
