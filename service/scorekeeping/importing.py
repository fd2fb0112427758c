"""Takes records into the store: a game is stored once, and a longer record of it is appended."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from eventsourcing.domain import CanMutateAggregate

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.record.record import Record
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.summaries import has_own_id
from tablelog.service.application import GameStore, retrying
from tablelog.service.open_game import OpenGame
from tablelog.service.scorekeeping.merging import extend, for_the_store, identify, outdated_branches
from tablelog.service.scorekeeping.standings import candidate
from tablelog.service.scorekeeping.tables import Replacement, Seating, StoredTables


class ImportOutcome(StrEnum):
    STORED = "stored"
    EXTENDED = "extended"
    UNCHANGED = "unchanged"
    REPLACED = "replaced"  # stored, and it replaces another record of its table


class Imported(NamedTuple):
    id: str
    outcome: ImportOutcome
    events: int
    resembles: str | None = None  # another stored game that begins in the same way


class Importer:
    """Keeps the store's tournaments and tables between files, so a folder's import is linear."""

    def __init__(self, store: GameStore, correction: Replacement | None = None) -> None:
        self._store, self._correction = store, correction
        self._tables = StoredTables(store)

    def run(
        self,
        records: Sequence[Record],
        tournaments: Sequence[Tournament] = (),
        *,
        own_branches: bool = False,
        preview: bool = False,
    ) -> list[Imported]:
        """In one transaction: all of them, or none. A `preview` saves nothing.

        With `own_branches`, stored branches that a record lacks or contradicts are deleted.
        """
        records = [for_the_store(record) for record in records]

        def attempt() -> list[Imported]:
            if self._tables.has_unsaved_changes:  # from a refusal, a preview or a write conflict
                self._tables = StoredTables(self._store)
            for tournament in tournaments:
                self._tables.take_over(tournament)
            batch = _Batch(self._store, self._tables, self._correction)
            results = [batch.take(record, own_branches) for record in records]
            for tournament in tournaments:
                self._tables.check_bye_points(tournament.name)
            if not preview:
                self._tables.save_with(batch.events)
            return results

        return retrying(attempt)


def import_records(
    store: GameStore, records: Sequence[Record], *, own_branches: bool = False
) -> list[Imported]:
    return Importer(store).run(records, own_branches=own_branches)


class _Batch:
    """The games of one transaction."""

    def __init__(
        self, store: GameStore, tables: StoredTables, correction: Replacement | None
    ) -> None:
        self._store, self._tables, self._correction = store, tables, correction
        self._games: dict[str, GameAggregate] = {}  # a later record may extend an earlier one
        self.events: list[CanMutateAggregate[UUID]] = []

    def _find(self, game_id: str) -> GameAggregate | None:
        return self._games.get(game_id) or self._store.find(game_id)

    def take(self, record: Record, own_branches: bool) -> Imported:
        game_id, resembles = identify(record, self._find)
        record = record._replace(header=record.header.with_id(game_id))
        known = self._find(game_id)
        if known:
            if own_branches:
                known.edit_branches(*outdated_branches(known.record, record))
            extend(known, record)

        seating = Seating()
        if record.header.get("table") and not has_own_id(game_id):
            game = candidate(OpenGame.in_memory(game_id, record))
            seating = self._tables.seat(game, known is not None, self._correction)
        if seating.same_as:
            return Imported(seating.same_as, ImportOutcome.UNCHANGED, 0)

        self._games[game_id] = known or GameAggregate.create(record)
        events = self._games[game_id].collect_events()
        self.events += events
        if seating.replaces:
            return Imported(game_id, ImportOutcome.REPLACED, len(events))
        if known is None:
            outcome = ImportOutcome.STORED
        elif events:
            outcome = ImportOutcome.EXTENDED
        else:
            outcome = ImportOutcome.UNCHANGED
        return Imported(game_id, outcome, len(events), resembles)
