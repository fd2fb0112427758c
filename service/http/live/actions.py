"""What a request may add to a game. The line and its answer are committed together."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tablelog.domain.aggregate import REQUEST_ANSWERED, Change
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, IllegalMoveError
from tablelog.domain.events.lines import Event, Step
from tablelog.domain.notation.chain import chained
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.typed import tidy
from tablelog.projections.seat_record import seen_at_the_time
from tablelog.replays.additions import timestamp, with_line
from tablelog.service.hosting import Host
from tablelog.service.http import limits
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.live.tables import Table
from tablelog.service.http.problems import RefusedError
from tablelog.service.http.tokens import digest


class Action(NamedTuple):
    entry: Entry
    seat: int | None  # of the sender; None for an official
    key: str | None = None
    version: int | None = None
    by: str | None = None


def carry_out(table: Table, action: Action, still_allowed: Callable[[Snapshot], None]) -> Json:
    """Returns once it is committed, or gives the answer that its key had the first time."""
    event = action.entry.event
    if action.seat is not None and not (isinstance(event, Step) and event.seat == action.seat):
        raise RefusedError("forbidden", "A seat's token makes that seat's own moves only.")
    if action.seat is not None and action.by is not None:
        raise RefusedError("forbidden", "Only an official acts for someone else.")

    def decide(snapshot: Snapshot, host: Host) -> tuple[Change | None, Json]:
        still_allowed(snapshot)
        return _decide(snapshot, host, action)

    snapshot, answer = table.change(decide, afresh=not isinstance(event, Step))
    if "refused" in answer:
        raise IllegalMoveError(*answer["refused"])
    seen = seen_at_the_time(snapshot.setup, event, _viewer(action))
    return {
        **{key: answer[key] for key in ("step", "version", "finished")},
        "text": write_event(snapshot.setup, seen),
        "receipt": snapshot.receipt(answer["version"]),
    }


def _viewer(action: Action) -> int:
    return PUBLIC if action.seat is None else action.seat


def _decide(snapshot: Snapshot, host: Host, action: Action) -> tuple[Change | None, Json]:
    line = write_event(snapshot.setup, action.entry.event)
    asked = {"seat": action.seat, "key": action.key and digest(action.key), "line": digest(line)}
    earlier = [a for a in snapshot.game.kept(REQUEST_ANSWERED) if a["seat"] == action.seat]
    for answer in earlier:
        if answer["key"] == asked["key"]:
            if answer["line"] != asked["line"]:
                raise ConflictError("This Idempotency-Key was used for another line; nothing done.")
            return None, answer
    _check_version(snapshot, action)
    try:
        host, step = _take(snapshot, host, action)
    except IllegalMoveError as error:
        # Kept too: a late copy of the request must not act once the move has become legal.
        if action.key is None or sum("refused" in a for a in earlier) >= limits.KEPT_REFUSALS:
            raise
        answer = {"refused": [error.message, error.rule, error.nearest]}
    else:
        version = len(chained(host.record.entries))
        answer = {"step": step, "version": version, "finished": host.finished}
    kept = [(REQUEST_ANSWERED, asked | answer)] if action.key else []
    return Change(host.record, [*host.private, *kept]), answer


def _take(snapshot: Snapshot, host: Host, action: Action) -> tuple[Host, str | None]:
    entry, meta = action.entry, {"at": timestamp()}
    if action.seat is None and isinstance(entry.event, Step):
        meta["by"] = tidy(action.by or "") or "an official"
    entry = entry._replace(meta=meta)
    if snapshot.hosted:
        return host, host.act(entry, _viewer(action))
    appended = with_line(host.record, entry)
    return Host(appended.record), appended.ref


def _check_version(snapshot: Snapshot, action: Action) -> None:
    """Others' secret choices of the same moment change nothing that the sender saw."""
    if action.version is None or action.version == snapshot.version:
        return
    if action.version > snapshot.version:
        raise RefusedError("stale", f"The game has not reached version {action.version}.")
    since = [*chained(snapshot.game.record.entries)[action.version :], action.entry]
    choosers = [_secret_chooser(snapshot.setup, entry.event) for entry in since]
    if None in choosers or len(set(choosers)) < len(choosers):
        message = f"The game has gone on since version {action.version}; nothing was done."
        raise RefusedError("stale", message)


def _secret_chooser(setup: Setup, event: Event) -> int | None:
    is_choice = isinstance(event, Step) and not event.CHANCE
    is_secret = is_choice and seen_at_the_time(setup, event, PUBLIC) != event
    return getattr(event, "seat", None) if is_secret else None
