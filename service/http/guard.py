"""Stands before every route: the limits, and an answer's language, headers and line in the log."""

from __future__ import annotations

import asyncio
import time
from urllib.parse import unquote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reading
from tablelog.domain.limits import FILE_BYTES
from tablelog.domain.messages import Message
from tablelog.service.http import limits
from tablelog.service.http.language import language_of
from tablelog.service.http.problems import RefusedError, problem, problem_of
from tablelog.service.http.work.pool import WorkerBugError
from tablelog.service.http.work.worker import bug_report
from tablelog.service.logs import log_always
from tablelog.service.requests import digest

_HEADERS = {
    b"cache-control": b"no-store",
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"DENY",
    b"referrer-policy": b"no-referrer",
}
# A whole hall may come from one address, and all at once after a restart.
_ADDRESS_FACTOR = 10
_HALL = "/v1/hall"
_COSTLY = ("/replay", "/report", "/whatif", "/review", "/alternatives", "/uploads")


class Guard:
    def __init__(self, app: ASGIApp, rate: int) -> None:
        self._app = app
        self._by_token = limits.Allowances(rate)
        self._by_hall = limits.Allowances(rate * _ADDRESS_FACTOR)
        self._by_address = limits.Allowances(rate * _ADDRESS_FACTOR)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        with reading(language_of(scope["path"], Headers(scope=scope))):
            return await self._serve(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, logged = time.perf_counter(), scope.setdefault("logged", {})
        _mend_headers(MutableHeaders(scope=scope))
        scope["path"] = _with_slashes_kept(scope.get("raw_path") or scope["path"].encode())
        token = digest(Headers(scope=scope).get("authorization", "").partition(" ")[2].strip())

        async def answer(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                own = [each for each in message["headers"] if each[0].lower() not in _HEADERS]
                message["headers"] = [*own, *_HEADERS.items()]
                logged["status"] = message["status"]
                if "who" in logged:
                    self._by_token.take(token, 0)
            await send(message)

        try:
            self._charge(scope, token)
            await self._app(scope, await _with_body_read(scope, receive), answer)
        except TablelogError as error:
            await problem_of(error)(scope, receive, answer)
        except ClientDisconnect:
            logged["client_left"] = True
        except Exception as error:
            logged["bug"] = error.report if isinstance(error, WorkerBugError) else bug_report(error)
            if "status" not in logged:
                bug = Message("This failed by a bug in tablelog. The server's log has the details.")
                await problem("bug", bug)(scope, receive, answer)
        finally:
            # The route's pattern, not the path: someone may have pasted a token into that.
            route = logged.pop("route", None) or getattr(scope.get("route"), "path", None)
            took = round(1000 * (time.perf_counter() - began), 1)
            log_always("request", method=scope["method"], route=route, ms=took, **logged)

    def _charge(self, scope: Scope, token: str) -> None:
        """A token that has worked has its own allowance, which no neighbour can use up."""
        cost = limits.PAGE_COST if scope["path"].endswith(_COSTLY) else 1
        address = (scope.get("client") or [None])[0]
        if token not in self._by_token:
            allowed = self._by_address.take(address, 1)
        elif scope["path"] != _HALL:
            allowed = self._by_token.take(token, cost)
        elif "address" in QueryParams(scope["query_string"]):  # It asks for a QR code.
            allowed = self._by_token.take(token, limits.PAGE_COST)
        else:  # All in the hall share its token.
            allowed = self._by_hall.take((token, address), 1)
        if not allowed:
            raise RefusedError("too-many", Message("Too many requests; wait a second."))


def _with_slashes_kept(raw: bytes) -> str:
    """An id may hold a slash. That and the per cent sign stay escaped until a route reads it."""
    parts = (unquote(part) for part in raw.decode(errors="replace").split("/"))
    return "/".join(part.replace("%", "%25").replace("/", "%2F") for part in parts)


def _mend_headers(headers: MutableHeaders) -> None:
    """Every body is JSON, whatever `curl -d` calls it, and an empty event id is none."""
    headers["content-type"] = "application/json"
    if headers.get("last-event-id") == "":
        del headers["last-event-id"]


async def _is_official(request: Request) -> bool:
    token = request.headers.get("authorization", "").partition(" ")[2].strip()
    return bool(await run_in_threadpool(request.app.state.service.officials.accept, token))


async def _with_body_read(scope: Scope, receive: Receive) -> Receive:
    request, body = Request(scope, receive), bytearray()
    most, seconds = limits.BODY_BYTES, limits.BODY_SECONDS
    if scope["path"] == "/v1/uploads" and await _is_official(request):
        most, seconds = FILE_BYTES, limits.UPLOAD_SECONDS
    too_large = RefusedError(
        "too-large", Message("This may have {most:,} bytes at most.", most=most)
    )
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        raise RefusedError(
            "too-slow", Message("The request's body did not arrive in time.")
        ) from None
    scope["body"] = bytes(body)
    waiting: list[AsgiMessage] = [{"type": "http.request", "body": scope["body"]}]

    async def again() -> AsgiMessage:
        return waiting.pop() if waiting else await receive()

    return again
