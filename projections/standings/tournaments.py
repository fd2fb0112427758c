"""Several tournaments, with what they have decided about single games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablelog.domain.record.record import Header
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.decisions import AboutGame, Decision, MoveGame, ReplaceGame, Undo
from tablelog.domain.tournament.tournament import SetAside, Tournament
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

    def put(self, tournament: Tournament, new: Iterable[Decision] | None = None) -> None:
        """Adds a tournament, or takes in its `new` decisions. The others are not read again."""
        name = fold(tournament.name)
        self._by_name[name] = tournament
        self._order.setdefault(name, len(self._order))
        for decision in tournament.decisions if new is None else new:
            if isinstance(decision, AboutGame):
                self._deciding.setdefault(decision.game, set()).add(name)

    def remove(self, name: str) -> None:
        del self._by_name[fold(name)]

    def __iter__(self) -> Iterator[Tournament]:
        return iter(self._by_name.values())

    def named(self, name: str | None) -> Tournament:
        """One with no decisions, if it is not known."""
        return self._by_name.get(fold(name or "")) or Tournament(name or "")

    def as_moved(self, game: Summary, source: str = "") -> Summary:
        """The game with the tournament, stage and table that officials have given it."""
        game = game._replace(tournament=game.tournament or self._default or None)
        move = self._move_of(*names_of(game, source))
        return _moved(game, move) if move else game

    def of_game(self, header: Header, source: str) -> Tournament:
        """The one that a game belongs to now."""
        name = header.get("tournament") or self._default
        move = self._move_of(header.get("id") or "", _file_name(source))
        return self.named(name if move is None or move.tournament is None else move.tournament)

    def _move_of(self, *names: str) -> MoveGame | None:
        for name, tournament in self._mentions(*names):
            if name in tournament.moved:
                return tournament.moved[name]
        return None

    def keeper_of_moves(self, game: Summary) -> str:
        """The name of the tournament that has moved it before, or else the one in its header."""
        for name, tournament in self._mentions(game.id or ""):
            if name in tournament.moved:
                return tournament.name
        return game.tournament or ""

    def set_aside(self, game: Summary, source: str = "") -> SetAside | None:
        """The decision by which it is taken back or replaced."""
        for name, tournament in self._mentions(*names_of(game, source)):
            if name in tournament.set_aside:
                return tournament.set_aside[name]
        return None

    def putting_back(self, game: Summary) -> Iterator[tuple[str, Undo]]:
        """What puts it back: for each decision that sets it aside, its tournament and its undo."""
        for name, tournament in self._mentions(game.id or ""):
            for decision, number in tournament.in_force().items():
                if isinstance(decision, SetAside) and decision.game == name:
                    yield tournament.name, Undo(number)

    def replacement_of(self, game_id: str | None) -> str | None:
        """The id of the record that has replaced a stored one."""
        for name, tournament in self._mentions(game_id or ""):
            if isinstance(decision := tournament.set_aside.get(name), ReplaceGame):
                return decision.correction
        return None

    def _mentions(self, *names: str) -> Iterator[tuple[str, Tournament]]:
        """For each name of a game. The newest tournament comes first."""
        for name in names:
            deciding = self._deciding.get(name, ())
            for tournament in sorted(deciding, key=self._order.__getitem__, reverse=True):
                yield name, self.named(tournament)


def names_of(game: Summary, source: str) -> tuple[str, str]:
    """What a decision may call a game: its id, or its file's name."""
    return game.id or "", _file_name(source)


def _file_name(source: str) -> str:
    return source.replace("\\", "/").rpartition("/")[2]


def _moved(game: Summary, decision: MoveGame) -> Summary:
    """An empty text takes the label away."""
    if decision.tournament is not None:
        game = game._replace(tournament=decision.tournament or None)
    if decision.stage is not None:
        game = game._replace(stage=decision.stage or None)
    if decision.table is not None:
        game = game._replace(table=decision.table or None)
    return game
