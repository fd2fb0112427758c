"""The short way for nearly every move: a seat sends one that its view offers.

It stands before the routes, since finding one and filling in its arguments costs more than the
move. It refuses nothing: whatever it does not store goes on to `POST /steps` as it came.
"""

from __future__ import annotations

import re
from urllib.parse import unquote

from pydantic import ValidationError
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from tablelog.domain.data import Json
from tablelog.service.http import limits
from tablelog.service.http.access import Service
from tablelog.service.http.routes.shapes import NewStep, answer
from tablelog.service.http.tokens import seat_of
from tablelog.service.requests import Request

_ROUTE = "/v1/games/{id}/steps"
_PATH = re.compile(_ROUTE.format(id="([^/]+)"))


class OfferedMoves:
    """Behind the `Guard`, which has read the body."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if path and (made := await self._make(unquote(path[1]), scope)):
            return await answer(made, 201)(scope, receive, send)
        return await self._app(scope, receive, send)

    async def _make(self, game_id: str, scope: Scope) -> Json | None:
        headers, live = Headers(scope=scope), self._service.games.in_memory(game_id)
        scheme, _, token = headers.get("authorization", "").partition(" ")
        key = headers.get("idempotency-key")
        if live is None or scheme != "Bearer":
            return None
        if key is not None and not 0 < len(key) <= limits.KEY_CHARACTERS:
            return None
        if (seat := seat_of(token, live.snapshot.token_hashes)) is None:
            return None
        try:
            body = NewStep.model_validate_json(scope["body"])
        except ValidationError:
            return None
        if body.by is not None or body.receipt is not None:
            return None
        scope["logged"]["route"] = _ROUTE
        made = await live.make_offered_move(body.step, Request(seat, token, key, body.version))
        if made is None:
            return None
        scope["logged"].update(who=f"p{seat + 1}", game=live.snapshot.game_id)
        self._service.watcher.wake(live)
        addition, receipt = made
        return {**addition._asdict(), "text": body.step, "receipt": receipt}
