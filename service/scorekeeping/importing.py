"""Takes records into the store: a game is stored once, and a longer record of it is appended."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from eventsourcing.domain import CanMutateAggregate

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.record.record import Record
from tablelog.domain.tournament.decisions import ReplaceGame
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate, Index
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import has_own_id
from tablelog.replays.audit.sentences import totals
from tablelog.service.application import GameStore, retrying
from tablelog.service.listing import listing
from tablelog.service.open_game import OpenGame
from tablelog.service.scorekeeping.merging import extend, for_the_store, identify, outdated
from tablelog.service.scorekeeping.standings import candidate
from tablelog.service.scorekeeping.tournaments import Register


class ImportOutcome(StrEnum):
    STORED = "stored"
    EXTENDED = "extended"
    UNCHANGED = "unchanged"
    REPLACED = "replaced"  # stored, in the place of another record of its table


class Imported(NamedTuple):
    id: str
    outcome: ImportOutcome
    events: int
    resembles: str | None = None  # another stored game that begins in the same way


class Correction(NamedTuple):
    """An official's word that a record takes the place of the stored one of its table."""

    by: str
    reason: str


class Importer:
    """Remembers the store's tables between imports, so that a folder takes time in line."""

    def __init__(self, store: GameStore, correction: Correction | None = None) -> None:
        self._store, self._correction = store, correction
        self._tables: Index | None = None

    def run(
        self,
        records: Sequence[Record],
        tournaments: Sequence[Tournament] = (),
        *,
        own_branches: bool = False,
        keep: bool = True,
    ) -> list[Imported]:
        """In one transaction: all of them, or none.

        With `own_branches`, stored branches that a record lacks or contradicts are deleted.
        """
        records = [for_the_store(record) for record in records]

        def attempt() -> list[Imported]:
            tables, self._tables = self._tables, None  # it is as the store is only after a save
            batch = _Batch(self._store, tables, self._correction)
            for tournament in tournaments:
                batch.register.take_over(tournament)
            results = [batch.take(record, own_branches) for record in records]
            for own in map(batch.register.tournaments.named, (t.name for t in tournaments)):
                if own.byes and own.bye_points is None:
                    reason = "there is a bye, and the points for a bye are not stated"
                    raise TablelogError(reason).on_the_command_line("add --bye POINTS")
            if keep:
                self._store.save(*batch.events, *batch.register.events())
                self._tables = None if tournaments else batch.tables
            return results

        return retrying(attempt)


def import_records(
    store: GameStore, records: Sequence[Record], *, own_branches: bool = False
) -> list[Imported]:
    return Importer(store).run(records, own_branches=own_branches)


class _Batch:
    def __init__(
        self, store: GameStore, tables: Index | None, correction: Correction | None
    ) -> None:
        self._store, self.tables, self._correction = store, tables, correction
        self._games: dict[str, StoredGame] = {}  # a later record may extend an earlier one
        self.events: list[CanMutateAggregate[UUID]] = []
        self.register = Register(store)

    def _find(self, game_id: str) -> StoredGame | None:
        return self._games.get(game_id) or self._store.find(game_id)

    def take(self, record: Record, own_branches: bool) -> Imported:
        game_id, resembles = identify(record, self._find)
        named = record._replace(header=record.header.with_id(game_id))
        known, outcome = self._find(game_id), ImportOutcome.STORED
        if known:
            known.edit_branches(*(outdated(known.record, named) if own_branches else ()))
            extend(known, named)
        if record.header.get("table") and not has_own_id(game_id):
            stands_for, replaced = self._at_its_table(named, is_new=known is None)
            if stands_for:
                return Imported(stands_for, ImportOutcome.UNCHANGED, 0)
            outcome, resembles = (
                (ImportOutcome.REPLACED, None) if replaced else (outcome, resembles)
            )
        self._games[game_id] = known or StoredGame.create(named)
        self.events += (new := self._games[game_id].collect_events())
        if known and outcome is not ImportOutcome.REPLACED:
            outcome = ImportOutcome.EXTENDED if new else ImportOutcome.UNCHANGED
        return Imported(game_id, outcome, len(new), resembles)

    def _at_its_table(self, record: Record, is_new: bool) -> tuple[str | None, bool]:
        """The stored game that says all that this one does, and whether this replaces another."""
        game_id, all_of = record.header.get("id") or "", self.register.tournaments
        game = candidate(OpenGame.in_memory(game_id, record))
        was_replaced = all_of.replacement(game.summary) is not None
        if (was_replaced or not is_new) and not (was_replaced and self._correction):
            return None, False
        game, tables = game._replace(summary=all_of.placed(game.summary)), self._index(all_of)
        same = tables.at_the_same_table(game)
        differing = [other for other in same if not tables.agree(game, other)]
        if same and not differing and game.content and game.content.result_alone and same[0].result:
            return same[0].source, False
        for other in differing:
            if self._correction is None:
                ours, theirs = (_totals(each) for each in (game, other))
                raise ConflictError(
                    f"{other.summary.title} is already stored, and this differs from it: {theirs} "
                    f"there, {ours} here. If this one is right, store it as a correction"
                ).on_the_command_line("add --replace --by NAME --reason TEXT")
            made = ReplaceGame(other.source, game_id, at=timestamp(), **self._correction._asdict())
            self.register.decide(game.summary.tournament or "", made)
            tables.remove(other)
        tables.add(game)
        return None, bool(differing)

    def _index(self, tournaments: Tournaments) -> Index:
        if self.tables is None:
            self.tables = Index(tournaments)
            for game in map(Candidate.of, listing(self._store)):
                if not tournaments.replacement(game.summary):
                    self.tables.add(game._replace(summary=tournaments.placed(game.summary)))
        return self.tables


def _totals(game: Candidate) -> str:
    outcomes = game.result.outcomes if game.result else []
    return totals(outcomes[0].scores) if outcomes else ", ".join(game.summary.players)
