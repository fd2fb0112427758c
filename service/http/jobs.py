"""Long work, answered in lines of JSON as it goes. It stops when its client leaves."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import TypeVar

import orjson
from anyio import CapacityLimiter, to_thread
from starlette.responses import StreamingResponse

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.service.http.problems import detail_of
from tablelog.service.workers import Workers, all_cores

R = TypeVar("R")

_MEDIA_TYPE = "application/x-ndjson"
LINES_OF_JSON: dict[int | str, Json] = {200: {"content": {_MEDIA_TYPE: {"schema": {}}}}}
_PROGRESS_LINES = 50  # at most, for one job


class Job:
    def __init__(self) -> None:
        # Even short work goes to workers, so that the server's tables come first.
        self.workers = Workers(all_cores(), low_priority=True)
        self._loop = asyncio.get_running_loop()
        self._lines = asyncio.Queue[Json | None]()
        self._abandoned = False

    def tell(self, **line: object) -> None:
        """Sends the client a line."""
        self._stop_if_abandoned()
        self._loop.call_soon_threadsafe(self._lines.put_nowait, line)

    def progress(self, results: Iterable[R], total: int) -> Iterator[R]:
        for done, result in enumerate(results, 1):
            self._stop_if_abandoned()
            if done % (total // _PROGRESS_LINES + 1) == 0:
                self.tell(progress={"done": done, "of": total})
            yield result

    def response(self, work: Callable[[Job], Json], limiter: CapacityLimiter) -> StreamingResponse:
        async def run() -> None:
            try:
                result = await to_thread.run_sync(self._run, work, limiter=limiter)
                self._lines.put_nowait({"result": result})
            except TablelogError as error:
                self._lines.put_nowait({"error": {"code": error.code, "detail": detail_of(error)}})
            finally:
                self._lines.put_nowait(None)

        async def lines() -> AsyncIterator[bytes]:
            task = asyncio.create_task(run())
            try:
                while (line := await self._lines.get()) is not None:
                    yield orjson.dumps(line) + b"\n"
                await task
            finally:
                self._abandoned = True

        return StreamingResponse(lines(), media_type=_MEDIA_TYPE)

    def _run(self, work: Callable[[Job], Json]) -> Json:
        self.tell(progress={"done": 0, "of": 1})
        with self.workers:
            return work(self)

    def _stop_if_abandoned(self) -> None:
        if self._abandoned:
            raise TablelogError(Message("the client has left, so the job was stopped"))
