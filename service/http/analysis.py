"""Looking at a game and trying moves in it: for officials, and for a seat once its game is over."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from tablelog.domain.messages import Message
from tablelog.service.http.access import Caller
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Sight
from tablelog.service.http.work.jobs import Asker, Jobs
from tablelog.service.open_game import OpenGame
from tablelog.service.requests import ForbiddenError

_SLOWEST_BOTS = "search"  # One job of theirs holds a worker for minutes.


class Analysis(NamedTuple):
    """A copy of the game as the caller may see it, and the workers that are theirs."""

    caller: Caller
    copy: bytes
    jobs: Jobs
    asker: Asker

    async def result(self, task: Callable[[OpenGame], bytes], *, is_long: bool) -> bytes:
        work = partial(tasks.on_copy, task, self.copy)
        return await self.jobs.result(self.caller.client, work, is_long=is_long, of=self.asker)

    def lines(self, task: Callable[..., None]) -> Response:
        return self.jobs.lines(partial(tasks.on_copy, task, self.copy), of=self.asker)


async def analysis_of(
    caller: Caller, game_id: str, sight: Sight, policy: str | None = None
) -> Analysis:
    """A seat always gets its own view, so it reviews no other player."""
    service = caller.service

    def prepared() -> Analysis:
        visit = caller.at(game_id)
        live, snapshot = visit.live, visit.live.snapshot
        visit.viewer(snapshot, sight.seat, sight.reveal)  # refuses what this token may not ask
        if visit.seat is None:
            return Analysis(caller, service.copies.pickled(live, sight), service.jobs, None)
        if policy == _SLOWEST_BOTS:
            raise ForbiddenError(Message("The bots that look ahead are for officials."))
        own = sight._replace(seat=snapshot.setup.players[visit.seat], opened_to=visit.seat)
        asker = snapshot.game_id, visit.seat
        return Analysis(caller, service.copies.pickled(live, own), service.players_jobs, asker)

    return await run_in_threadpool(prepared)
