"""Several tournaments, with what they have decided about single games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.decisions import MoveGame, ReplaceGame
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.summaries import Summary


class Tournaments:
    def __init__(self, known: Iterable[Tournament] = (), default: str | None = None) -> None:
        """Games that name no tournament belong to the one that `default` names."""
        self._default = default
        self._by_name: dict[str, Tournament] = {}
        self._order: dict[str, int] = {}
        self._deciding: dict[str, set[str]] = {}  # by game: the tournaments that mention it
        for tournament in known:
            self.put(tournament)

    def put(self, tournament: Tournament) -> None:
        """Adds a tournament, or takes in its new decisions. The others are not read again."""
        name = fold(tournament.name)
        self._by_name[name] = tournament
        self._order.setdefault(name, len(self._order))
        for game in (*tournament.moved, *tournament.replaced):
            self._deciding.setdefault(game, set()).add(name)

    def __iter__(self) -> Iterator[Tournament]:
        return iter(self._by_name.values())

    def named(self, name: str | None) -> Tournament:
        """One with no decisions, if it is not known."""
        return self._by_name.get(fold(name or "")) or Tournament(name or "")

    def as_moved(self, game: Summary, source: str = "") -> Summary:
        """The game with the tournament, stage and table that officials have given it."""
        game = game._replace(tournament=game.tournament or self._default or None)
        for name, tournament in self._mentions(game, source):
            if name in tournament.moved:
                return _moved(game, tournament.moved[name])
        return game

    def replacement(self, game: Summary, source: str = "") -> ReplaceGame | None:
        for name, tournament in self._mentions(game, source):
            if name in tournament.replaced:
                return tournament.replaced[name]
        return None

    def _mentions(self, game: Summary, source: str) -> Iterator[tuple[str, Tournament]]:
        """By the game's id, then by its file's name. The newest tournament comes first."""
        file_name = source.replace("\\", "/").rpartition("/")[2]
        for name in (game.id or "", file_name):
            deciding = self._deciding.get(name, ())
            for tournament in sorted(deciding, key=self._order.__getitem__, reverse=True):
                yield name, self._by_name[tournament]


def _moved(game: Summary, decision: MoveGame) -> Summary:
    """An empty text takes the label away."""
    if decision.tournament is not None:
        game = game._replace(tournament=decision.tournament or None)
    if decision.stage is not None:
        game = game._replace(stage=decision.stage or None)
    if decision.table is not None:
        game = game._replace(table=decision.table or None)
    return game
