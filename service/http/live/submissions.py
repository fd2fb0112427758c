"""What a request may add to a game. The line and its answer are committed together."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tablelog.domain.aggregate.game import Accepted, Answer, Refused, StoredGame
from tablelog.domain.errors import ConflictError, IllegalMoveError
from tablelog.domain.events.lines import Claim, Event, StepEvent
from tablelog.domain.notation.chain import chained
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.domain.text.typed import tidy
from tablelog.replays.additions import timestamp
from tablelog.service.additions import judged
from tablelog.service.hosting import Host
from tablelog.service.http import limits
from tablelog.service.http.live.games import LiveGame
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.problems import RefusedError
from tablelog.service.http.tokens import digest


class Submission(NamedTuple):
    """A line as a request sent it."""

    entry: Entry
    seat: int | None  # of the sender; None for an official
    key: str | None = None
    version: int | None = None
    by: str | None = None
    reveal: bool = False  # an official has every card in view


class Taken(NamedTuple):
    step: str | None
    version: int
    finished: bool
    text: str
    receipt: str


def carry_out(live: LiveGame, sent: Submission, still_allowed: Callable[[Snapshot], None]) -> Taken:
    """Returns once it is committed, or gives the answer that its key had the first time."""
    event = sent.entry.event
    if sent.seat is not None and not (isinstance(event, StepEvent) and event.seat == sent.seat):
        raise RefusedError("forbidden", "A seat's token makes that seat's own moves only.")
    if sent.seat is not None and sent.by is not None:
        raise RefusedError("forbidden", "Only an official acts for someone else.")

    def command(game: StoredGame, host: Host) -> Answer:
        still_allowed(live.snapshot)
        return _answer(game, host, live.snapshot, sent)

    snapshot, answer = live.update(command, afresh=not isinstance(event, StepEvent))
    if isinstance(answer, Refused):
        raise IllegalMoveError(*answer)
    seen = seen_at_the_time(snapshot.setup, event, _viewer(sent))
    return Taken(*answer, write_event(snapshot.setup, seen), snapshot.receipt(answer.version))


def _viewer(sent: Submission) -> int:
    return (EVERYTHING if sent.reveal else PUBLIC) if sent.seat is None else sent.seat


def _answer(game: StoredGame, host: Host, snapshot: Snapshot, sent: Submission) -> Answer:
    line_hash = digest(write_event(snapshot.setup, sent.entry.event))
    key_hash, earlier = sent.key and digest(sent.key), game.answered.get(sent.seat, {})
    if key_hash and key_hash in earlier:
        if earlier[key_hash].line_hash != line_hash:
            raise ConflictError("This Idempotency-Key was used for another line; nothing done.")
        return earlier[key_hash].answer
    _check_version(snapshot, sent)
    answer: Answer
    try:
        answer = _take(game, host, snapshot, sent)
    except IllegalMoveError as error:
        # Kept too: a late copy of the request must not act once the move has become legal.
        refusals = sum(isinstance(each.answer, Refused) for each in earlier.values())
        if not key_hash or refusals >= limits.KEPT_REFUSALS:
            raise
        answer = Refused(error.message, error.rule, tuple(error.nearest))
    if key_hash:
        game.answer(sent.seat, key_hash, line_hash, answer)
    return answer


def _take(game: StoredGame, host: Host, snapshot: Snapshot, sent: Submission) -> Accepted:
    entry, meta = sent.entry, {"at": timestamp()}
    if sent.seat is None and isinstance(entry.event, StepEvent) and (snapshot.hosted or sent.by):
        meta["by"] = tidy(sent.by or "") or "an official"
    entry = entry._replace(meta=meta)
    if snapshot.hosted:
        addition = host.act(entry, _viewer(sent))
    else:
        addition = judged(game, entry, viewer=EVERYTHING)
        host = Host(addition.record)
    addition.add_to(game)
    return Accepted(addition.ref, len(game.links) - 1, host.finished)


def _check_version(snapshot: Snapshot, sent: Submission) -> None:
    """Claims, and others' secret choices of the same moment, change nothing that a mover saw."""
    if sent.version is None or sent.version == snapshot.version:
        return
    if sent.version > snapshot.version:
        raise RefusedError("stale", "The game is at an earlier point than this page; reload it.")
    since = [entry.event for entry in chained(snapshot.record.entries)[sent.version :]]
    if isinstance(sent.entry.event, StepEvent):
        since = [event for event in since if not isinstance(event, Claim)]
    choosers = [_secret_chooser(snapshot.setup, event) for event in (*since, sent.entry.event)]
    if since and (None in choosers or len(set(choosers)) < len(choosers)):
        raise moved_on()


def moved_on() -> RefusedError:
    return RefusedError("stale", "The game has moved on meanwhile, so nothing was done.")


def _secret_chooser(setup: Setup, event: Event) -> int | None:
    is_choice = isinstance(event, StepEvent) and not event.CHANCE
    is_secret = is_choice and seen_at_the_time(setup, event, PUBLIC) != event
    return getattr(event, "seat", None) if is_secret else None
