"""Puts a backup into a store. It revives no token, and deals from no seed that was in use."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from tablelog.domain.aggregate.game import NO_TOKEN, OFFICIALS_STREAM, StoredGame
from tablelog.domain.errors import ConflictError, DamagedError, NotFoundError, TablelogError
from tablelog.domain.events.lines import Round
from tablelog.domain.record.seeds import is_running
from tablelog.replays.opened_hands import fresh_deal, open_deal
from tablelog.service.application import GameStore
from tablelog.service.backups import SIDE_FILES, back_up, events_of
from tablelog.service.files.writing import is_same_file
from tablelog.service.hosting import Host
from tablelog.service.replaced_stores import (
    History,
    ReplacedStore,
    copies_beside,
    history_in,
    new_copy_beside,
)
from tablelog.service.revocations import tokens_to_issue
from tablelog.service.store.database import BrokenStoreError

_OF_A_HOST = (StoredGame.SeedChosen.TOPIC, StoredGame.TokenIssued.TOPIC)


class Restored(NamedTuple):
    events: int  # of the backup
    kept: Path | None  # what the store held before
    running: list[str]  # the hosted games that go on with a new seed
    dealt_afresh: list[str]
    links_revoked: list[str]  # the games of which the store could not tell which links hold
    official_token_revoked: bool


def restore(backup: Path, address: str, *, replace: bool) -> Restored:
    if not backup.is_file() or not backup.stat().st_size:
        raise NotFoundError(f"there is no backup {backup}")
    if "://" not in address and is_same_file(backup, Path(address)):
        raise TablelogError("the backup and the store are the same file; name the store")
    with closing(GameStore(str(backup))) as source:
        job = _Restore(source, backup)
        try:
            return job.into(address, replace)
        except BrokenStoreError as error:
            if not replace or error.store != address:
                raise
        # With its side files, which SQLite would otherwise play onto the new one.
        for side in (*SIDE_FILES, ""):
            if Path(f"{address}{side}").exists():
                shutil.move(f"{address}{side}", f"{job.kept}{side}")
        return job.into(address, replace)


class _Restore:
    def __init__(self, source: GameStore, backup: Path) -> None:
        """Reads the whole backup first, so that a damaged one changes nothing."""
        self._source, self._earlier = source, copies_beside(backup)
        self.kept = new_copy_beside(backup)
        self._events = 0
        self._hosted: dict[UUID, None] = {}
        for batch in events_of(source):
            self._events += len(batch)
            streams = (UUID(str(e.originator_id)) for e in batch if e.topic in _OF_A_HOST)
            self._hosted.update(dict.fromkeys(streams))
        self._hosted.pop(OFFICIALS_STREAM, None)

    def into(self, address: str, replace: bool) -> Restored:
        with closing(GameStore(address)) as store:
            _check_replaceable(store, replace)
            # No move and no new token can slip in between the copy and the change.
            with store.database.replacing_events() as put:
                _check_replaceable(store, replace)
                if store.newest_position():
                    back_up(store, self.kept)
                restored, additions = self._additions()
                put(chain(events_of(self._source), [additions]))
        return restored

    def _additions(self) -> tuple[Restored, list[StoredEvent]]:
        kept = self.kept if self.kept.exists() else None
        restored = Restored(self._events, kept, [], [], [], False)
        with ExitStack() as opened:
            earlier = [ReplacedStore(path, opened) for path in self._earlier]
            replaced = kept and ReplacedStore(kept, opened)

            def replaced_history(stream: UUID) -> History:
                return replaced.history(stream) if replaced else History()

            # Every store has this stream, so another tournament's copies must have no say in it.
            events = self._officials_tokens(replaced_history(OFFICIALS_STREAM))
            revoked = bool(events) and events[-1].hash == NO_TOKEN
            rows = list(map(self._source.mapper.to_stored_event, events))
            for stream in self._hosted:
                with suppress(DamagedError):  # Such a game takes no token and deals nothing.
                    if game := self._source.get(stream):
                        histories = [each.history(stream) for each in earlier]
                        self._secure(game, histories, replaced_history(stream), restored)
                        rows += map(self._source.mapper.to_stored_event, game.collect_events())
        return restored._replace(official_token_revoked=revoked), rows

    def _officials_tokens(self, replaced: History) -> list[StoredGame.TokenIssued]:
        own = history_in(self._source, OFFICIALS_STREAM)
        issued = StoredGame.TokenIssued
        return [
            issued(OFFICIALS_STREAM, version, issued.create_timestamp(), token.hash)  # type: ignore[call-arg]
            for version, token in enumerate(tokens_to_issue(own, (), replaced), own.length + 1)
        ]

    def _secure(
        self, game: StoredGame, earlier: Sequence[History], replaced: History, restored: Restored
    ) -> None:
        own = history_in(self._source, game.id)
        tokens = tokens_to_issue(own, earlier, replaced)
        for seat, token_hash in tokens:
            if seat is not None:
                game.issue_token(seat, token_hash)
        if tokens and NO_TOKEN in game.token_hashes.values():
            restored.links_revoked.append(game.game_id)
        if not is_running(game.entries):
            return
        game.mark_restored()
        restored.running.append(game.game_id)
        with suppress(TablelogError):  # One game that takes no ruling must not stop the restore.
            seen = any(_showed_the_hands(game, own, other) for other in (*earlier, replaced))
            if seen and (ruling := fresh_deal(game.record, "the host")):
                Host.of(game).act(ruling).add_to(game)
                restored.dealt_afresh.append(game.game_id)
        # A server that still has the replaced game in memory must not find its next place free.
        if game.version == replaced.length:
            game.mark_restored()


def _check_replaceable(store: GameStore, replace: bool) -> None:
    if not replace and store.newest_position():
        reason = "the store is not empty; a backup would take the place of all that it holds"
        raise ConflictError(reason).on_the_command_line("add --replace")


def _showed_the_hands(game: StoredGame, own: History, other: History) -> bool:
    """Whether moves that the backup lacks played its open round out, or ended the game."""
    if (deal := open_deal(game.record)) is None:
        return False
    metas = [getattr(event, "meta", None) for _, event in other.events]
    if deal.entry.meta not in metas:
        return False
    shared = {(e.originator_version, e.timestamp) for _, e in own.events}
    return any(
        topic == Round.TOPIC or "seed" in (meta or ())
        for (topic, event), meta in zip(other.events, metas, strict=True)
        if (event.originator_version, event.timestamp) not in shared
    )
