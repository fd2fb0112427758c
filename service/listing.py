"""The list of stored games. It follows the notification log whenever it is read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from uuid import UUID

from eventsourcing.persistence import Notification

from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.errors import DamagedError, StoreError, UnreadableError
from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE
from tablelog.domain.record.ids import looks_derived
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.summaries import (
    DAMAGED,
    Listed,
    Summary,
    content_of,
    result_of,
    summary_of,
)
from tablelog.replays.audit.audit import Checks, audit_of
from tablelog.service.application import NAMELESS, GameStore
from tablelog.service.logs import log
from tablelog.service.store.database import FORMAT
from tablelog.service.store.read_model import ReadModel, Update

_BATCH = 5_000

# Told how many events are done, and of how many.
Progress = Callable[[int, int], None]


def listing(store: GameStore, progress: Progress | None = None) -> list[Listed]:
    """Every stored game, oldest first, as the events now have it."""
    unsaved = catch_up(store, progress)
    saved = ReadModel(store.database).games() if store.database.format == FORMAT else []
    return list({game.summary.id: game for game in (*saved, *unsaved)}.values())


def rebuild(store: GameStore, progress: Progress | None = None) -> list[Listed]:
    """Meanwhile, others see the old list."""
    newest, followed = store.newest_position(), 0
    first_seen: dict[object, int] = {}
    updates: list[Update] = []
    while followed < newest and (batch := store.notifications_after(followed, _BATCH)):
        new = [
            each for each in batch if first_seen.setdefault(each.originator_id, each.id) == each.id
        ]
        updates += _updates(store, new)
        followed = batch[-1].id
        if progress:
            progress(min(followed, newest), newest)
    # A game that went on after it was read here lies past `newest`, and is read again.
    ReadModel(store.database).replace(newest, updates)
    return listing(store)


def catch_up(store: GameStore, progress: Progress | None = None) -> list[Listed]:
    """Gives the games that could not be saved: a store that is read-only can still be listed."""
    model, newest = ReadModel(store.database), store.newest_position()
    # An older format's lists are not used: this release may judge a game differently.
    followed = model.position() if store.database.format == FORMAT else 0
    unsaved: list[Listed] = []
    while followed < newest and (batch := store.notifications_after(followed, _BATCH)):
        updates = list(_updates(store, batch))
        if not unsaved and _saved(model, updates, followed, batch[-1].id):
            followed = model.position()
        else:
            followed = batch[-1].id
            unsaved += [update.game for update in updates]
        if progress:
            progress(min(followed, newest), newest)
    return unsaved


def _saved(model: ReadModel, updates: Sequence[Update], start: int, end: int) -> bool:
    try:
        model.advance(start, end, updates)
    except StoreError as error:
        log("read model not saved", reason=str(error))
        return False
    log("read model advanced", to=end, games=len(updates))
    return True


def _updates(store: GameStore, batch: Sequence[Notification]) -> Iterator[Update]:
    """Each game that the batch touches is read whole, so a row never shows half a request."""
    first_seen = {each.originator_id: each.id for each in reversed(batch)}
    for stream in sorted(first_seen, key=first_seen.__getitem__):
        if isinstance(stream, UUID) and store.is_game(stream):
            try:
                if game := store.get(stream):
                    yield Update(first_seen[stream], _listed(game))
            except (DamagedError, UnreadableError) as error:
                yield Update(first_seen[stream], _set_aside(store, stream, error.partial))


def _set_aside(store: GameStore, stream: UUID, partial: object) -> Listed:
    """By what can be read of it, or else by what was last listed."""
    summary = Summary(
        NAMELESS + stream.hex, "", [], None, None, None, None, False, 0, 0, False, "", []
    )
    if isinstance(partial, Record):
        header = partial._replace(entries=(), branches={})
        summary = summary_of(header, "", Judgement(header))
    elif store.database.format == FORMAT:
        with suppress(StoreError):
            known = (game.summary for game in ReadModel(store.database).games())
            summary = next(
                (s for s in known if StoredGame.create_id(s.id or "") == stream), summary
            )
    return Listed(summary._replace(verdict=DAMAGED, finished=False, winners=[]), None, ())


def _listed(game: StoredGame) -> Listed:
    judgement, early = Judgement(game.record), SUSPICIOUSLY_ALIKE + 1
    audit = audit_of(judgement, game.game_id, Checks(stored_links=game.links))
    result = result_of(judgement, sum(claim["open"] for claim in audit.claims))
    outline = [*game.links[:early], *game.links[early:][-1:]]
    return Listed(
        summary_of(judgement.record, audit.verdict, judgement),
        result if audit.finished else None,
        tuple(map(bytes.fromhex, outline)) if looks_derived(game.game_id) else (),
        result.open_claims,
        content_of(judgement),
    )
