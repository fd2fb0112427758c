"""Puts the routes together."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tablelog.domain.data import Json
from tablelog.domain.errors import StoreError, TablelogError
from tablelog.service.http.access import Service
from tablelog.service.http.guard import Guard
from tablelog.service.http.offered_moves import OfferedMoves
from tablelog.service.http.problems import MEDIA_TYPE, problem_of
from tablelog.service.http.routes import (
    boards,
    branches,
    calls,
    checks,
    documents,
    lines,
    officials,
    pages,
    public_standings,
    recording,
    remedies,
    scorekeeping,
    seats,
    standings,
    streams,
    whatifs,
    workbench,
)
from tablelog.service.http.routes.shapes import ErrorDocument, problems


def make_app(service: Service, rate: int) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        following = asyncio.create_task(service.watcher.follow())
        async with (
            service.jobs.running(),
            service.players_jobs.running(),
            service.painter.running(),
        ):
            yield
        following.cancel()

    app = FastAPI(
        title="tablelog",
        version=version("tablelog"),
        lifespan=lifespan,
        responses=problems(408, 413, 429, 503),
        # Both would load their scripts from someone else's server.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    app.add_middleware(OfferedMoves, service=service)
    app.add_middleware(Guard, rate=rate)  # The last to be added is the first to be met.
    for kind in (TablelogError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    of_games = seats, calls, lines, streams, officials, workbench, branches, whatifs
    for routes in (
        *of_games,
        remedies,
        documents,
        boards,
        recording,
        checks,
        scorekeeping,
        standings,
        public_standings,
    ):
        app.include_router(routes.router, responses=problems(400, 401))
    app.include_router(officials.of_game, responses=problems(400, 401))
    app.include_router(pages.router)

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz")
    def health() -> dict[Literal["status"], Literal["ok"]]:
        """Whether the store answers."""
        service.store.newest_position()
        return {"status": "ok"}

    _correct(app.openapi())
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, StoreError):
        request.scope["logged"]["store"] = str(error)
    response = problem_of(error, is_private=request.app.state.service.settings.private)
    if isinstance(error, HTTPException) and error.status_code == 405:
        # Starlette would name only the first of a path's routes.
        path = getattr(request.scope.get("route"), "path", None)
        methods = request.app.openapi()["paths"].get(path, ["get"])
        response.headers["Allow"] = ", ".join(methods).upper()
    return response


def _correct(document: Json) -> None:
    """FastAPI describes its own 422 for a malformed request; here that is a 400 problem."""
    schemas = document["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    schemas["ErrorDocument"] = ErrorDocument.model_json_schema()
    for operation in (each for path in document["paths"].values() for each in path.values()):
        if MEDIA_TYPE not in operation["responses"].get("422", {}).get("content", ()):
            operation["responses"].pop("422", None)
