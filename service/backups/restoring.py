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

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.game import (
    LINK_KEY_STREAM,
    NO_TOKEN,
    OFFICIALS_STREAM,
    GameAggregate,
)
from tablelog.domain.errors import ConflictError, DamagedError, NotFoundError, TablelogError
from tablelog.domain.events.lines import Round
from tablelog.domain.events.own_phrases import THE_HOST
from tablelog.domain.messages import Message
from tablelog.domain.record.opened_hands import fresh_deal, open_deal
from tablelog.domain.record.seeds import is_running
from tablelog.service.application import GameStore
from tablelog.service.backups.backing_up import SIDE_FILES, back_up, events_of
from tablelog.service.backups.replaced_stores import (
    History,
    copies_beside,
    history_in,
    new_copy_beside,
    open_copy,
)
from tablelog.service.backups.revocations import tokens_to_issue
from tablelog.service.files.writing import is_same_file
from tablelog.service.store.database import BrokenStoreError

_HOSTING_TOPICS = (GameAggregate.SeedChosen.TOPIC, GameAggregate.TokenIssued.TOPIC)


class Restored(NamedTuple):
    events: int  # of the backup
    kept: Path | None  # what the store held before
    running: list[str]  # the hosted games that go on with a new seed
    dealt_afresh: list[str]
    links_revoked: list[str]  # the games too damaged to tell which of their links are valid
    official_token_revoked: bool


def restore(backup: Path, address: str, *, replace: bool) -> Restored:
    if not backup.is_file() or not backup.stat().st_size:
        raise NotFoundError(Message("there is no backup {path}", path=str(backup)))
    if "://" not in address and is_same_file(backup, Path(address)):
        raise TablelogError(Message("the backup and the store are the same file; name the store"))
    with closing(GameStore(str(backup))) as source:
        job = _Restore(source, backup)
        try:
            return job.into(address, replace)
        except BrokenStoreError as error:
            if not replace or error.store != address:
                raise
        # The broken store is kept with its side files, which SQLite would apply to the new one.
        for side in (*SIDE_FILES, ""):
            if Path(f"{address}{side}").exists():
                shutil.move(f"{address}{side}", f"{job.kept}{side}")
        return job.into(address, replace)


class _Restore:
    def __init__(self, source: GameStore, backup: Path) -> None:
        """Reads the whole backup first, so that a damaged one changes nothing."""
        self._source = source
        self._earlier_copies = copies_beside(backup)
        self.kept = new_copy_beside(backup)
        self._events = 0
        self._hosted: dict[UUID, None] = {}  # their streams, in order
        for batch in events_of(source):
            self._events += len(batch)
            for event in batch:
                if event.topic in _HOSTING_TOPICS:
                    self._hosted[UUID(str(event.originator_id))] = None
        self._hosted.pop(OFFICIALS_STREAM, None)
        self._hosted.pop(LINK_KEY_STREAM, None)

    def into(self, address: str, replace: bool) -> Restored:
        with closing(GameStore(address)) as store:
            _check_replaceable(store, replace)
            # No move and no new token can slip in between the copy and the change.
            with store.database.replacing_events() as replace_events:
                _check_replaceable(store, replace)
                if store.newest_position():
                    back_up(store, self.kept)
                restored, additions = self._additions()
                replace_events(chain(events_of(self._source), [additions]))
        return restored

    def _additions(self) -> tuple[Restored, list[StoredEvent]]:
        """The events that follow the backup's own, to keep old tokens and seeds out of use."""
        kept = self.kept if self.kept.exists() else None
        with ExitStack() as stack:
            earlier = [open_copy(path, stack) for path in self._earlier_copies]
            replaced = open_copy(self.kept, stack)

            def replaced_history(stream: UUID) -> History:
                return history_in(replaced, stream) if kept else History()

            # Every store has these streams, so another tournament's copies must have no say.
            tokens = self._newest_tokens(OFFICIALS_STREAM, replaced_history(OFFICIALS_STREAM))
            keys = self._newest_tokens(LINK_KEY_STREAM, replaced_history(LINK_KEY_STREAM))
            restored = Restored(
                events=self._events,
                kept=kept,
                running=[],
                dealt_afresh=[],
                links_revoked=[],
                official_token_revoked=bool(tokens) and tokens[-1].hash == NO_TOKEN,
            )
            rows = list(map(self._source.mapper.to_stored_event, [*tokens, *keys]))
            for stream in self._hosted:
                with suppress(DamagedError):  # Such a game takes no token and deals nothing.
                    if game := self._source.get(stream):
                        histories = [history_in(copy, stream) for copy in earlier]
                        self._secure(game, histories, replaced_history(stream), restored)
                        rows += map(self._source.mapper.to_stored_event, game.collect_events())
        return restored, rows

    def _newest_tokens(self, stream: UUID, replaced: History) -> list[GameAggregate.TokenIssued]:
        own = history_in(self._source, stream)
        tokens = tokens_to_issue(own, (), replaced)
        return [
            GameAggregate.TokenIssued(  # type: ignore[call-arg]
                originator_id=stream,
                originator_version=version,
                timestamp=GameAggregate.TokenIssued.create_timestamp(),
                hash=token.hash,
            )
            for version, token in enumerate(tokens, start=own.length + 1)
        ]

    def _secure(
        self, game: GameAggregate, earlier: Sequence[History], replaced: History, restored: Restored
    ) -> None:
        """Renews the game's tokens, seed and open deal as needed, and notes that in `restored`."""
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
            if seen and (ruling := fresh_deal(game.record, THE_HOST)):
                game.rule(ruling._replace(meta={"at": timestamp()}))
                restored.dealt_afresh.append(game.game_id)
        # A server that still has the replaced game in memory must not find its next version free.
        if game.version == replaced.length:
            game.mark_restored()


def _check_replaceable(store: GameStore, replace: bool) -> None:
    if not replace and store.newest_position():
        reason = Message("the store is not empty; a backup would replace all that it holds")
        raise ConflictError(reason).on_the_command_line(Message("add --replace"))


def _showed_the_hands(game: GameAggregate, own: History, other: History) -> bool:
    """Whether moves that the backup lacks played its open round out, or ended the game."""
    if (deal := open_deal(game.record)) is None:
        return False
    if all(getattr(event, "meta", None) != deal.entry.meta for event in other.events):
        return False  # That store never had this deal.
    in_backup = {(event.originator_version, event.timestamp) for event in own.events}
    for event in other.events:
        if (event.originator_version, event.timestamp) in in_backup:
            continue
        reveals_seed = "seed" in (getattr(event, "meta", None) or {})
        if event.stored_topic == Round.TOPIC or reveals_seed:
            return True
    return False
