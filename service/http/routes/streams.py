"""A game as server-sent events: one for each chained line, numbered by the version."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Header, Query, Response
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reader_language
from tablelog.domain.messages import Message
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.service.http.access import AuthenticatedCaller, Caller, Visit
from tablelog.service.http.live.news import Asked, event, news
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.routes.shapes import GameId, problems
from tablelog.service.requests import StaleError

_PING_SECONDS = 10
_SEND_SECONDS = 30

router = APIRouter(responses=problems(404, 409))


class _Wanted(NamedTuple):
    views: bool
    boards: bool
    once: bool


class _Stream(Response):
    """Holds its place among the open streams for exactly as long as it is being sent."""

    media_type = "text/event-stream"

    def __init__(self, caller: Caller, visit: Visit, sent: int, wanted: _Wanted) -> None:
        super().__init__()
        self._caller, self._visit, self._sent, self._wanted = caller, visit, sent, wanted

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        live, seat = self._visit.live, self._visit.seat
        with self._caller.service.watcher.watching(live, seat) as changed:
            now = await run_in_threadpool(live.current)
            if self._sent > now.version and not now.cuts:
                raise StaleError(Message("The game has no such event; start without an id."))
            events = EventSourceResponse(
                self._events(changed), ping=_PING_SECONDS, send_timeout=_SEND_SECONDS, sep="\n"
            )
            with suppress(TimeoutError):  # The client has stopped reading.
                await events(scope, receive, send)

    async def _events(self, changed: asyncio.Event) -> AsyncIterator[bytes]:
        told: Snapshot | None = None
        while self._caller.service.watcher.holds(self._visit.live, changed):
            changed.clear()
            snapshot = self._visit.live.snapshot
            if not await self._may_go_on(snapshot, told):
                return
            if (kept := _lines_that_hold(snapshot, told)) < self._sent:
                yield event("event: edited", {"kept": kept})
                told, self._sent = None, kept
            elif self._wanted.once and self._sent == snapshot.version > 0:
                return
            if told is None or snapshot.version > told.version:
                yield await self._news(snapshot, told)
            told, self._sent = snapshot, snapshot.version
            if self._wanted.once:
                return
            await changed.wait()

    async def _may_go_on(self, snapshot: Snapshot, told: Snapshot | None) -> bool:
        """Not once the token is replaced, or the store is put back to an earlier state."""
        try:
            self._visit.check_token(snapshot)
            if self._visit.seat is None:
                await run_in_threadpool(self._caller.as_official)
        except TablelogError:
            return False
        if told is None or len(snapshot.cuts) > len(told.cuts):
            return True
        return told.links[-1] in snapshot.links[told.version :][:1]

    async def _news(self, snapshot: Snapshot, told: Snapshot | None) -> bytes:
        viewer = self._visit.viewer(snapshot)
        # A line shows the same cards whenever it is sent, so an official's are the public's.
        reader = PUBLIC if self._visit.seat is None and snapshot.hosted else viewer
        views, boards, _ = self._wanted
        asked = Asked(viewer, reader, self._sent, views, boards, reader_language())
        if asked.boards:
            return await self._caller.service.painter.news(snapshot, told, asked)
        return news(snapshot, told, asked)


def _lines_that_hold(snapshot: Snapshot, told: Snapshot | None) -> int:
    """An id does not say which edits a client has had, so a new stream counts them all."""
    return min(snapshot.cuts[len(told.cuts) if told else 0 :], default=snapshot.version)


@router.get(
    "/v1/games/{id}/stream",
    response_class=Response,
    responses={200: {"content": {_Stream.media_type: {"schema": {"type": "string"}}}}},
)
def stream(
    caller: AuthenticatedCaller,
    game_id: GameId,
    after: Annotated[int, Header(alias="Last-Event-ID", ge=0, le=10**9)] = 0,
    views: Annotated[bool, Query(description="Follow new lines with a `view` event.")] = False,
    boards: Annotated[
        bool, Query(description="With the board as HTML. Without `views`, the rest is brief.")
    ] = False,
    once: Annotated[bool, Query(description="End with what is new, if anything is.")] = False,
) -> Response:
    """Each line of the record as this token may see it, from the first or from an id."""
    return _Stream(caller, caller.at(game_id), after, _Wanted(views, boards, once))
