"""Compares a record that is being imported with the stored games of its table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from eventsourcing.domain import CanMutateAggregate

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.tournament.decisions import Distinct, MoveGame, RenamePlayer, ReplaceGame
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate, CopyIndex
from tablelog.replays.audit.sentences import totals
from tablelog.service.application import GameStore
from tablelog.service.listing import listing
from tablelog.service.scorekeeping.tournaments import Register

# The decisions that change who sat at which table.
_RESEATING = (RenamePlayer, Distinct, MoveGame, ReplaceGame)


class Replacement(NamedTuple):
    """An official's decision that a record replaces the stored one of its table."""

    by: str
    reason: str


class Seating(NamedTuple):
    same_as: str | None = None  # a stored game that says all that the record does
    replaces: bool = False


class StoredTables:
    """The store's tournaments and tables. Each is loaded on first use, and then kept up to date."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._register = Register(store)
        self._index: CopyIndex | None = None
        self.has_unsaved_changes = False

    def take_over(self, tournament: Tournament) -> None:
        self.has_unsaved_changes = True
        decided = self._register.take_over(tournament)
        if any(isinstance(decision, _RESEATING) for decision in decided):
            self._index = None

    def check_bye_points(self, name: str) -> None:
        tournament = self._register.tournaments.named(name)
        if tournament.byes and tournament.bye_points is None:
            problem = Message("there is a bye, and the points for a bye are not stated")
            raise TablelogError(problem).on_the_command_line("add --bye POINTS")

    def seat(self, game: Candidate, is_stored: bool, correction: Replacement | None) -> Seating:
        """Refuses a game that differs from another of its table, unless it is a correction."""
        tournaments = self._register.tournaments
        if tournaments.replacement(game.summary):
            if correction is None:  # only another correction makes it count again
                return Seating()
        elif is_stored:
            return Seating()
        game, index = game.as_moved(tournaments), self._loaded_index()
        same_table = index.at_the_same_table(game)
        differing = [other for other in same_table if not index.agree(game, other)]
        is_bare_result = game.content is not None and game.content.result_alone
        if is_bare_result and same_table and not differing and same_table[0].result:
            return Seating(same_as=same_table[0].source)
        if differing:
            if correction is None:
                raise _conflict(game, differing[0])
            self._replace(differing, game, correction)
        self.has_unsaved_changes = True
        index.add(game)
        return Seating(replaces=bool(differing))

    def save_with(self, game_events: Sequence[CanMutateAggregate[UUID]]) -> None:
        """Saves the new decisions in one transaction with the games that they are about."""
        self.has_unsaved_changes = True  # stays so if another writer was first
        self._store.save(*game_events, *self._register.collect_events())
        self.has_unsaved_changes = False

    def _replace(
        self, wrong: Sequence[Candidate], game: Candidate, correction: Replacement
    ) -> None:
        self.has_unsaved_changes = True
        for other in wrong:
            decision = ReplaceGame(
                other.source,
                game.source,
                by=correction.by,
                reason=correction.reason,
                at=timestamp(),
            )
            self._register.decide(game.summary.tournament or "", decision)
            self._loaded_index().remove(other)

    def _loaded_index(self) -> CopyIndex:
        if self._index is None:
            tournaments = self._register.tournaments
            index = CopyIndex(tournaments)
            for game in map(Candidate.of, listing(self._store)):
                if not tournaments.replacement(game.summary):
                    index.add(game.as_moved(tournaments))
            self._index = index
        return self._index


def _conflict(game: Candidate, stored: Candidate) -> ConflictError:
    problem = Message(
        "{table} is already stored, and this differs from it: {theirs} there, {ours} here. If this "
        "one is right, store it as a correction",
        table=stored.summary.title,
        theirs=_totals(stored),
        ours=_totals(game),
    )
    if _totals(stored) == _totals(game):
        problem = Message(
            "{table} is already stored with the same result, but its lines or signed totals differ "
            "from these. If this record is right, store it as a correction",
            table=stored.summary.title,
        )
    return ConflictError(problem).on_the_command_line("add --replace --by NAME --reason TEXT")


def _totals(game: Candidate) -> str:
    if game.result and game.result.outcomes:
        return totals(game.result.outcomes[0].scores)
    return ", ".join(game.summary.players)
