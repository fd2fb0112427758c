"""Tournaments in the store."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from uuid import UUID

from eventsourcing.application import EventSourcedLog
from eventsourcing.domain import CanMutateAggregate

from tablelog.domain.aggregate.tournament import REGISTER, TournamentAggregate
from tablelog.domain.text.normalising import fold, tidy
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Listed, Summary
from tablelog.service.application import GameStore


class Register:
    """The store's tournaments, loaded once and on first use, with any unsaved decisions."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._log = EventSourcedLog(store.events, REGISTER, TournamentAggregate.Registered)
        self._unsaved: list[CanMutateAggregate[UUID]] = []  # of the log
        self._changed: dict[str, TournamentAggregate] = {}

    @cached_property
    def _stored(self) -> dict[str, TournamentAggregate]:
        """By folded name."""
        with self._store.database.failures():
            names = [entry.name for entry in self._log.get()]
        return {
            fold(name): stored for name in names if (stored := self._store.find_tournament(name))
        }

    @cached_property
    def tournaments(self) -> Tournaments:
        return Tournaments(each.tournament for each in self._stored.values())

    def decide(self, name: str, decision: Decision) -> bool:
        """Whether it changes anything."""
        if not self.tournaments.named(name).is_changed_by(decision):
            return False
        if fold(name) not in self._stored:
            self._stored[fold(name)] = TournamentAggregate.create(tidy(name))
            self._unsaved.append(self._log.trigger_event(len(self._stored), name=tidy(name)))
        stored = self._changed[fold(name)] = self._stored[fold(name)]
        stored.decide(decision)
        self.tournaments.put(stored.tournament, [decision])
        return True

    def collect_events(self) -> list[CanMutateAggregate[UUID]]:
        of_each = (event for each in self._changed.values() for event in each.collect_events())
        return [*self._unsaved, *of_each]

    def mark_saved(self) -> None:
        self._unsaved, self._changed = [], {}

    def discard_unsaved(self) -> None:
        """Only the tournaments that were changed are read again."""
        for name in self._changed:
            if stored := self._store.find_tournament(name):
                self._stored[name] = stored
                self.tournaments.put(stored.tournament)
            else:
                del self._stored[name]
                self.tournaments.remove(name)
        self.mark_saved()


def games_as_shown(games: Iterable[Listed], known: Tournaments) -> list[Listed]:
    """Each under the labels that it was moved to, and once: a replaced record is left out."""
    return [
        game._replace(
            summary=known.as_moved(game.summary), taken_back=bool(known.set_aside(game.summary))
        )
        for game in games
        if not known.replacement_of(game.summary.id)
    ]


def tournaments_by_newest_game(known: Tournaments, games: Sequence[Summary]) -> list[Tournament]:
    """Each that a game names or that has a decision. The one with the newest game comes last."""
    names = [game.tournament or "" for game in reversed(games)]
    names += [tournament.name for tournament in known]
    spellings = {fold(name): name for name in names}
    return [known.named(name) for name in reversed(spellings.values())]
