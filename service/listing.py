"""The list of stored games. It follows the notification log whenever it is read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from uuid import UUID

from eventsourcing.persistence import Notification

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import DamagedError, StoreError, UnreadableError
from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE
from tablelog.domain.record.ids import looks_derived
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.summaries import (
    DAMAGED,
    Listed,
    Summary,
    content_of,
    result_of,
    summary_of,
)
from tablelog.replays.audit.audit import audit_of
from tablelog.replays.audit.integrity import Checks
from tablelog.service.application import DAMAGED_ID_PREFIX, GameStore
from tablelog.service.logs import log
from tablelog.service.mere_moves import moved_on
from tablelog.service.store.database import FORMAT
from tablelog.service.store.read_model import ReadModel, Update

_BATCH = 5_000

# Called with the position reached in the log, and the position of its end.
Progress = Callable[[int, int], None]


def listing(store: GameStore, progress: Progress | None = None) -> list[Listed]:
    """Every stored game, oldest first, as the events now have it."""
    unsaved = catch_up(store, progress)
    games = {game.summary.id: game for game in (*_saved_games(store), *unsaved)}
    return list(games.values())


def saved_listing(store: GameStore) -> tuple[int, list[Listed]]:
    """A position in the log, and the games as they were listed there or later."""
    return _saved_position(store), _saved_games(store)


def _saved_position(store: GameStore) -> int:
    return ReadModel(store.database).position() if store.database.format == FORMAT else 0


def _saved_games(store: GameStore) -> list[Listed]:
    """An older format's list is not used: this release may judge a game differently."""
    if store.database.format < FORMAT:
        return []
    return ReadModel(store.database).games()


def rebuild(store: GameStore, progress: Progress | None = None) -> list[Listed]:
    """Makes the list anew from all events. Meanwhile, others see the old list."""
    newest, followed = store.newest_position(), 0
    seen: set[UUID | str] = set()
    updates: list[Update] = []
    while followed < newest and (batch := store.notifications_after(followed, _BATCH)):
        updates += updates_in(store, [each for each in batch if each.originator_id not in seen])
        seen.update(each.originator_id for each in batch)
        followed = batch[-1].id
        if progress:
            progress(min(followed, newest), newest)
    # A game that went on after it was read here lies past `newest`, and is read again.
    ReadModel(store.database).replace(newest, updates)
    return listing(store)


def catch_up(store: GameStore, progress: Progress | None = None) -> list[Listed]:
    """Gives the games that could not be saved: a store that is read-only can still be listed."""
    model, newest = ReadModel(store.database), store.newest_position()
    followed = _saved_position(store)
    unsaved: list[Listed] = []
    running = _running_games(store) if 0 < followed < newest else {}
    while followed < newest and (batch := store.notifications_after(followed, _BATCH)):
        updates = list(updates_in(store, batch, running))
        running |= {GameAggregate.create_id(u.game.summary.id or ""): u.game for u in updates}
        if not unsaved and _try_to_save(model, updates, followed, batch[-1].id):
            followed = model.position()
        else:
            followed = batch[-1].id
            unsaved += [update.game for update in updates]
        if progress:
            progress(min(followed, newest), newest)
    return unsaved


def _running_games(store: GameStore) -> dict[UUID, Listed]:
    games = (game for game in _saved_games(store) if game.running_at)
    return {GameAggregate.create_id(game.summary.id or ""): game for game in games}


def _try_to_save(model: ReadModel, updates: Sequence[Update], start: int, end: int) -> bool:
    try:
        model.advance(start, end, updates)
    except StoreError as error:
        log("read model not saved", reason=str(error))
        return False
    log("read model advanced", to=end, games=len(updates))
    return True


def updates_in(
    store: GameStore, batch: Sequence[Notification], known: Mapping[UUID, Listed] | None = None
) -> Iterator[Update]:
    """Each game that the batch touches is read whole, so a row never shows half a request.

    One that is `known`, and has only been moved in, is counted on instead.
    """
    by_stream: dict[UUID | str, list[Notification]] = {}
    for notification in batch:
        by_stream.setdefault(notification.originator_id, []).append(notification)
    for stream, events in by_stream.items():
        if not isinstance(stream, UUID):
            continue
        position, earlier = events[0].id, (known or {}).get(stream)
        if later := earlier and moved_on(store, earlier, events):
            yield Update(position, later)
        elif store.is_game(stream):
            try:
                if game := store.get(stream):
                    yield Update(position, listed_game(game))
            except (DamagedError, UnreadableError) as error:
                yield Update(position, _listed_as_damaged(store, stream, error.partial))


def _listed_as_damaged(store: GameStore, stream: UUID, partial: object) -> Listed:
    """Described by its header if that can be read, or else as it was last listed."""
    if isinstance(partial, Record):
        header = partial._replace(entries=(), branches={})
        summary = summary_of(header, "", Judgement(header))
    else:
        summary = _last_listed(store, stream) or _empty_summary(DAMAGED_ID_PREFIX + stream.hex)
    return Listed(summary._replace(verdict=DAMAGED, finished=False, winners=[]), None, ())


def _last_listed(store: GameStore, stream: UUID) -> Summary | None:
    with suppress(StoreError):
        for game in _saved_games(store):
            if GameAggregate.create_id(game.summary.id or "") == stream:
                return game.summary
    return None


def _empty_summary(game_id: str) -> Summary:
    return Summary(
        id=game_id,
        game="",
        players=[],
        tournament=None,
        stage=None,
        table=None,
        date=None,
        hosted=False,
        round=0,
        steps=0,
        finished=False,
        verdict="",
        winners=[],
    )


def _outline(game: GameAggregate) -> tuple[bytes, ...]:
    """The first links and the last, by which a near copy of a game without an id is found."""
    if not looks_derived(game.game_id):
        return ()
    links = game.links[: SUSPICIOUSLY_ALIKE + 1]
    if len(game.links) > len(links):
        links.append(game.links[-1])
    return tuple(map(bytes.fromhex, links))


def listed_game(game: GameAggregate) -> Listed:
    judgement = Judgement(game.record)
    audit = audit_of(judgement, game.game_id, Checks(stored_links=game.links))
    result = result_of(judgement, sum(claim["open"] for claim in audit.claims))
    runs_here = bool(game.seeds) and is_running(game.entries) and audit.verdict == "unfinished"
    content = content_of(judgement)
    return Listed(
        summary_of(judgement.record, audit.verdict, judgement),
        result if audit.finished else None,
        _outline(game),
        result.open_claims,
        content._replace(lines=game.links[-1]) if runs_here else content,
        running_at=game.version if runs_here else 0,
    )
