"""Tournaments in the store."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from uuid import UUID

from eventsourcing.application import AggregateNotFoundError, EventSourcedLog, ProjectorFunction
from eventsourcing.domain import CanMutateAggregate

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.stream import StreamEvent
from tablelog.domain.aggregate.tournament import REGISTER, TournamentAggregate
from tablelog.domain.errors import ConflictError, NotFoundError
from tablelog.domain.messages import Message
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold, tidy
from tablelog.domain.tournament import decisions
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection, Summary
from tablelog.service.application import GameStore, retrying
from tablelog.service.listing import listing
from tablelog.service.store.mapper import project


class Register:
    """The store's tournaments, loaded once and on first use, with any unsaved decisions."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._log = EventSourcedLog(store.events, REGISTER, TournamentAggregate.Registered)
        self._unsaved: list[CanMutateAggregate[UUID]] = []

    @cached_property
    def _stored(self) -> dict[str, TournamentAggregate]:
        """By folded name."""
        found: dict[str, TournamentAggregate] = {}
        fold_events: ProjectorFunction[TournamentAggregate, StreamEvent] = project
        with self._store.database.failures():
            for entry in self._log.get():
                with suppress(AggregateNotFoundError):
                    stream = TournamentAggregate.create_id(entry.name)
                    found[fold(entry.name)] = self._store.repository.get(
                        stream, projector_func=fold_events
                    )
        return found

    @cached_property
    def tournaments(self) -> Tournaments:
        return Tournaments(each.tournament for each in self._stored.values())

    def decide(self, name: str, *decided: Decision) -> list[Decision]:
        """Gives those that change something."""
        if not decided:
            return []
        if fold(name) not in self._stored:
            self._stored[fold(name)] = TournamentAggregate.create(tidy(name))
            self._unsaved.append(self._log.trigger_event(len(self._stored), name=tidy(name)))
        stored = self._stored[fold(name)]
        earlier = len(stored.tournament.decisions)
        stored.decide(*decided)
        self._unsaved += stored.collect_events()
        self.tournaments.put(stored.tournament)
        return stored.tournament.decisions[earlier:]

    def take_over(self, other: Tournament) -> list[Decision]:
        """Decides as a file does, but for what was exported from here, known by its time."""
        exported = {each for each in self.tournaments.named(other.name).decisions if each.at}
        return self.decide(other.name, *(each for each in other.decisions if each not in exported))

    def collect_events(self) -> list[CanMutateAggregate[UUID]]:
        events, self._unsaved = self._unsaved, []
        return events


def tournaments_by_newest_game(store: GameStore, games: Sequence[Summary]) -> list[Tournament]:
    """Each that a game names or that has a decision. The one with the newest game comes last."""
    known = Register(store).tournaments
    names = [known.as_moved(game).tournament or "" for game in reversed(games)]
    names += [tournament.name for tournament in known]
    spellings = {fold(name): name for name in names}
    return [known.named(name) for name in reversed(spellings.values())]


def decide(
    store: GameStore, name: str, decided: Sequence[Decision], in_files: Sequence[Summary] = ()
) -> Tournament:
    """All of them, or none. Refuses a player or a game that the tournament does not have.

    Its players are those of the stored games, and of the games `in_files`.
    """

    def attempt() -> Tournament:
        register = Register(store)
        games = {game.summary.id: game.summary for game in listing(store)}
        for decision in decided:
            owner = name
            if isinstance(decision, decisions.MoveGame | decisions.ReplaceGame):
                owner = _tournament_of_game(decision, games)
            elif players := _players_named(decision):
                tables = _tables_of(register.tournaments, name, [*games.values(), *in_files])
                tournament = register.tournaments.named(name)
                _check_players_exist(tournament, tables, players)
                if isinstance(decision, decisions.RenamePlayer):
                    _check_never_met(tournament, tables, decision)
            register.decide(owner, replace(decision, at=timestamp()))
        store.save(*register.collect_events())
        return register.tournaments.named(name)

    return retrying(attempt)


def _tournament_of_game(
    decision: decisions.MoveGame | decisions.ReplaceGame, games: Mapping[str | None, Summary]
) -> str:
    """A decision about a game is kept by the tournament that the game's header names."""
    ids = [decision.game]
    if isinstance(decision, decisions.ReplaceGame):
        ids.append(decision.correction)
    for game_id in ids:
        if game_id not in games:
            raise NotFoundError(Message("the store holds no game '{id}'", id=game_id))
    return games[decision.game].tournament or ""


def _players_named(decision: Decision) -> list[str]:
    """Those who must be in the tournament already. A bye may go to a newcomer."""
    match decision:
        case decisions.Merge():
            return [decision.name, decision.to]
        case decisions.Distinct():
            return [decision.name, decision.other]
        case decisions.AboutPlayer() if type(decision) is not decisions.Bye:
            return [decision.name]
    return []


def _tables_of(known: Tournaments, name: str, games: Iterable[Summary]) -> list[list[str]]:
    """The people at each table of a tournament. A bye is a table of one."""
    tournament, wanted = known.named(name), Selection(tournament=name)
    tables = [game.players for game in map(known.as_moved, games) if wanted.includes(game)]
    tables += [[bye.name] for bye in tournament.byes.values()]
    return [list(map(tournament.person, table)) for table in tables]


def _check_players_exist(tournament: Tournament, tables: list[list[str]], names: list[str]) -> None:
    people = {person for table in tables for person in table}
    folded = set(map(fold, people))
    for name in names:
        if not people:
            raise NotFoundError(
                Message(
                    "the store has no game of this tournament, so it does not know {name}; "
                    "import the games first",
                    name=name[:80],
                )
            )
        if fold(tournament.person(name)) not in folded:
            problem = Message("unknown player of this tournament '{name}'", name=name[:80])
            raise NotFoundError(unknown_word(problem, name, sorted(people)))


def _check_never_met(
    tournament: Tournament, tables: list[list[str]], decision: decisions.RenamePlayer
) -> None:
    pair = {fold(tournament.person(decision.name)), fold(tournament.person(decision.to))}
    if len(pair) == 2 and any(pair <= set(map(fold, table)) for table in tables):
        raise ConflictError(
            Message(
                "{name} and {other} sat at one table, so they are two people",
                name=decision.name,
                other=decision.to,
            )
        )
