"""Tournaments in the store."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from eventsourcing.application import AggregateNotFoundError, EventSourcedLog, ProjectorFunction
from eventsourcing.domain import CanMutateAggregate

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.lines import StreamEvent
from tablelog.domain.aggregate.tournament import REGISTER, StoredTournament
from tablelog.domain.errors import ConflictError, NotFoundError
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.typed import fold, tidy
from tablelog.domain.tournament import decisions
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Summary
from tablelog.service.application import GameStore, retrying
from tablelog.service.listing import listing
from tablelog.service.store.mapper import project


class Register:
    """The store's tournaments as one attempt at a change has them."""

    def __init__(self, store: GameStore) -> None:
        self._log = EventSourcedLog(store.events, REGISTER, StoredTournament.Registered)
        self._new: list[CanMutateAggregate[UUID]] = []
        self._stored: dict[str, StoredTournament] = {}
        self._all: Tournaments | None = None
        fold_events: ProjectorFunction[StoredTournament, StreamEvent] = project
        with store.database.failures():
            for entry in self._log.get():
                with suppress(AggregateNotFoundError):
                    stream = StoredTournament.create_id(entry.name)
                    self._stored[fold(entry.name)] = store.repository.get(
                        stream, projector_func=fold_events
                    )

    @property
    def tournaments(self) -> Tournaments:
        self._all = self._all or Tournaments(each.tournament for each in self._stored.values())
        return self._all

    def decide(self, name: str, *made: Decision) -> None:
        if made and fold(name) not in self._stored:
            self._stored[fold(name)] = StoredTournament.create(tidy(name))
            self._new.append(self._log.trigger_event(len(self._stored), name=tidy(name)))
        if made:
            self._stored[fold(name)].decide(*made)
            self._all = None

    def take_over(self, other: Tournament) -> None:
        """The decisions of a file. Those that were exported from here are known by their time."""
        known = self.tournaments.named(other.name).decisions
        self.decide(other.name, *(d for d in other.decisions if not (d.at and d in known)))

    def events(self) -> list[CanMutateAggregate[UUID]]:
        return [
            *self._new,
            *(e for stored in self._stored.values() for e in stored.collect_events()),
        ]


def decide(store: GameStore, name: str, made: Sequence[Decision]) -> Tournament:
    """All of them, or none. Refuses a player or a game that the tournament does not have."""

    def attempt() -> Tournament:
        register = Register(store)
        games = [game.summary for game in listing(store)]
        for decision in (replace(each, at=timestamp()) for each in made):
            register.decide(_keeper(register.tournaments, name, games, decision), decision)
        store.save(*register.events())
        return register.tournaments.named(name)

    return retrying(attempt)


def _keeper(all_of: Tournaments, name: str, games: Sequence[Summary], decision: Decision) -> str:
    """The tournament that keeps a decision: for a game, the one that its header names."""
    if isinstance(decision, decisions.MoveGame | decisions.ReplaceGame):
        by_id = {game.id: game for game in games}
        for game_id in (decision.game, getattr(decision, "correction", decision.game)):
            if game_id not in by_id:
                raise NotFoundError(f"the store holds no game '{game_id}'")
        return by_id[decision.game].tournament or ""
    if isinstance(decision, decisions.AboutPlayer) and type(decision) is not decisions.Bye:
        own = all_of.named(name)
        placed = (all_of.placed(game) for game in games)
        tables = [game.players for game in placed if fold(game.tournament or "") == fold(name)]
        _check_people(own, [*tables, *([bye.name] for bye in own.byes.values())], decision)
    return name


def _check_people(own: Tournament, tables: Sequence[Sequence[str]], decision: Decision) -> None:
    people = [{fold(own.person(name)) for name in table} for table in tables]
    known = set().union(*people)
    keys = ("name", "other", *["to"] * isinstance(decision, decisions.Merge))
    for name in (getattr(decision, key) for key in keys if hasattr(decision, key)):
        if fold(own.person(name)) not in known:
            names = {own.person(name) for table in tables for name in table}
            raise NotFoundError(unknown("player of this tournament", name, sorted(names)))
    if isinstance(decision, decisions.RenamePlayer):
        pair = {fold(own.person(decision.name)), fold(own.person(decision.to))}
        if len(pair) == 2 and any(pair <= table for table in people):
            raise ConflictError(f"{decision.name} and {decision.to} played each other, so are two")
