"""The stored lists of games and results, which follow the notification log."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import orjson
from eventsourcing.persistence import Notification

from tablelog.domain.aggregate import CREATED, StoredGame
from tablelog.domain.data import Json
from tablelog.domain.errors import StoreError
from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE, looks_derived
from tablelog.projections.judgement import Judgement
from tablelog.projections.summaries import result_of, summary_of
from tablelog.replays.audit.audit import Checks, audit_of
from tablelog.service.logs import log
from tablelog.service.store.store import Store

_BATCH = 5_000
_FOLLOWED = "SELECT value FROM tablelog_store WHERE name = 'followed'"
# Moving on from the position that was read is what lets only one of two followers apply a batch.
_ADVANCE = (
    "UPDATE tablelog_store SET value = ? WHERE name = 'followed' AND value = ? RETURNING value"
)
_PUT_GAME = (
    "INSERT INTO tablelog_games VALUES (?, ?, ?)"
    " ON CONFLICT (id) DO UPDATE SET summary = excluded.summary"
)
_PUT_RESULT = (
    "INSERT INTO tablelog_results VALUES (?, ?)"
    " ON CONFLICT (id) DO UPDATE SET result = excluded.result"
)
_LISTING = (
    "SELECT summary, result FROM tablelog_games LEFT JOIN tablelog_results USING (id)"
    " ORDER BY created"
)

# Told how many events are done, and of how many.
Progress = Callable[[int, int], None]


class Listed(NamedTuple):
    summary: Json
    result: Json | None  # None until the game is finished
    # The first links and the last of a game that came with no id, by which a near copy shows.
    outline: list[str]

    def as_json(self) -> Json:
        return {**self.summary, "result": self.result}


def listing(store: Store, progress: Progress | None = None) -> list[Listed]:
    """Every stored game, oldest first, as the events now have it."""
    unsaved = catch_up(store, progress)
    saved = (
        Listed(result=row["result"] and orjson.loads(row["result"]), **orjson.loads(row["summary"]))
        for row in store.database.rows(_LISTING)
    )
    return list({game.summary["id"]: game for game in (*saved, *unsaved)}.values())


def rebuild(store: Store, progress: Progress | None = None) -> list[Listed]:
    database = store.database
    with database.failures(), database.transaction(write=True) as cursor:
        database.execute(cursor, "UPDATE tablelog_store SET value = 0 WHERE name = 'followed'")
        database.execute(cursor, "DELETE FROM tablelog_games")
        database.execute(cursor, "DELETE FROM tablelog_results")
    if catch_up(store, progress):
        raise StoreError(f"the store {database.name} could not be written; no event is lost")
    return listing(store)


def catch_up(store: Store, progress: Progress | None = None) -> list[Listed]:
    """Gives the rows that could not be saved: a store that is read-only can still be listed."""
    database, recorder = store.database, store.database.games.recorder
    unsaved: list[Listed] = []
    with database.failures():
        newest, followed = recorder.max_notification_id() or 0, _followed(store)
        while followed < newest:
            batch = recorder.select_notifications(followed + 1, _BATCH)
            rows = _rows(store, batch)
            if not unsaved and _saved(store, rows, followed, batch[-1].id):
                followed = _followed(store)
            else:
                followed = batch[-1].id
                unsaved += [row for _, row in rows]
            if progress:
                progress(min(followed, newest), newest)
    return unsaved


def _followed(store: Store) -> int:
    return int(store.database.rows(_FOLLOWED)[0]["value"])


def _saved(store: Store, rows: list[tuple[int, Listed]], start: int, end: int) -> bool:
    database = store.database
    try:
        with database.failures(), database.transaction(write=True) as cursor:
            database.execute(cursor, _ADVANCE, end, start)
            for row in rows if cursor.fetchall() else ():
                _put(store, cursor, *row)
    except StoreError as error:
        log("read models not saved", reason=str(error))
        return False
    log("read models advanced", to=end, games=len(rows))
    return True


def _rows(store: Store, batch: Sequence[Notification]) -> list[tuple[int, Listed]]:
    """Each game that the batch touches is read whole, so a row never shows half a request."""
    first_seen: dict[Any, int] = {}
    for notification in batch:
        first_seen.setdefault(notification.originator_id, notification.id)
    streams = ((position, store.facts(stream)) for stream, position in first_seen.items())
    return [
        (position, listed(store.completed(facts)))
        for position, facts in streams
        if facts[0].topic == CREATED
    ]


def listed(game: StoredGame) -> Listed:
    judgement = Judgement(game.record)
    audit = audit_of(judgement, game.id, Checks(stored_links=game.links))
    result = result_of(judgement, sum(claim["open"] for claim in audit.claims))
    summary, early = summary_of(game.record, audit.verdict, judgement), SUSPICIOUSLY_ALIKE + 1
    outline = [*game.links[:early], *game.links[early:][-1:]] if looks_derived(game.id) else []
    return Listed(summary, result if audit.finished else None, outline)


def _put(store: Store, cursor: Any, position: int, row: Listed) -> None:
    execute, game_id = store.database.execute, row.summary["id"]
    execute(
        cursor,
        _PUT_GAME,
        game_id,
        position,
        orjson.dumps({"summary": row.summary, "outline": row.outline}).decode(),
    )
    if row.result is None:
        execute(cursor, "DELETE FROM tablelog_results WHERE id = ?", game_id)
    else:
        execute(cursor, _PUT_RESULT, game_id, orjson.dumps(row.result).decode())
