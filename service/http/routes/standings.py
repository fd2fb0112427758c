"""The routes of scorekeepers: uploads and tournaments."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.tournament.notation import decision_from, tournament_as_json
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import Name, Text, answer, problems
from tablelog.service.scorekeeping.deliveries import delivery_of
from tablelog.service.scorekeeping.importing import Importer
from tablelog.service.scorekeeping.officials_page import upload_report
from tablelog.service.scorekeeping.tables import Replacement
from tablelog.service.scorekeeping.tournaments import decide, tournaments_by_newest_game
from tablelog.service.sheets.results import Defaults

_FILE: Json = {"requestBody": {"content": {"application/octet-stream": {"schema": {}}}}}

router = APIRouter(prefix="/v1")


class Decisions(shapes.Body):
    name: str = Field(max_length=200, description="Empty for the games that name no tournament.")
    decisions: list[Json] = Field(min_length=1, max_length=limits.LINES)


@router.post("/uploads", response_model=Json, responses=problems(409), openapi_extra=_FILE)
async def upload(
    caller: AuthenticatedCaller,
    request: Request,
    name: Annotated[str, Query(max_length=300, description="Of the file, if it is one.")] = "",
    preview: bool = False,
    game: Name | None = None,
    tournament: Name | None = None,
    stage: Name | None = None,
    bye: Name | None = None,
    replace: bool = False,
    by: Name | None = None,
    reason: Text | None = None,
) -> Response:
    """As `tablelog import`, of the body: records, a spreadsheet or a tournament. All or nothing."""
    data = await request.body()

    def work() -> Json:
        caller.as_official()
        correction = None
        if replace:
            if not (by and reason):
                raise TablelogError(Message("A correction needs your name and a reason."))
            correction = Replacement(by, reason)
        delivery = delivery_of(data, name, Defaults(game, tournament, stage)).with_bye_points(bye)
        importer = Importer(caller.service.store, correction)
        imported = importer.run(delivery.records, delivery.tournaments, preview=preview)
        return upload_report(delivery, imported)

    return answer(await run_in_threadpool(work))


@router.get("/tournaments", response_model=Json)
def tournaments(caller: AuthenticatedCaller) -> Response:
    """Each that a game names or that has a decision; the one with the newest game comes last."""
    caller.as_official()
    found = tournaments_by_newest_game(
        caller.service.store, [game.summary for game in caller.service.listing()]
    )
    return answer({"tournaments": list(map(tournament_as_json, found))})


@router.post("/tournaments", status_code=201, response_model=Json, responses=problems(404, 409))
def decisions(caller: AuthenticatedCaller, body: Decisions) -> Response:
    """Decide about a tournament: all of these, or none. A repeat changes nothing."""
    caller.as_official()
    decided = list(map(decision_from, body.decisions))
    in_files = [file.listed().summary for file in caller.service.settings.files.values()]
    tournament = decide(caller.service.store, body.name, decided, in_files)
    return answer(tournament_as_json(tournament), 201)
