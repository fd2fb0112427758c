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
from tablelog.service.http.problems import detail_of

R = TypeVar("R")

_MEDIA_TYPE = "application/x-ndjson"
LINES_OF_JSON: dict[int | str, Json] = {200: {"content": {_MEDIA_TYPE: {"schema": {}}}}}
_STEPS = 50  # of progress that are told


class Job:
    def __init__(self) -> None:
        self._loop, self._lines = asyncio.get_running_loop(), asyncio.Queue[Json | None]()
        self._abandoned = False

    def tell(self, **line: object) -> None:
        if self._abandoned:
            raise TablelogError("nobody waits for this any more")
        self._loop.call_soon_threadsafe(self._lines.put_nowait, line)

    def progress(self, results: Iterable[R], total: int) -> Iterator[R]:
        for done, result in enumerate(results, 1):
            if done % (total // _STEPS + 1) == 0:
                self.tell(progress={"done": done, "of": total})
            yield result

    def response(self, work: Callable[[Job], Json], turn: CapacityLimiter) -> StreamingResponse:
        async def run() -> None:
            try:
                result = await to_thread.run_sync(self._begin, work, limiter=turn)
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

    def _begin(self, work: Callable[[Job], Json]) -> Json:
        self.tell(progress={"done": 0, "of": 1})
        return work(self)
