"""The routes of scorekeepers: uploads, corrections, tournaments and their grids."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.limits import MOST_PLAYERS, NAME_CHARACTERS
from tablelog.domain.tournament.notation import decision_from, tournament_as_json
from tablelog.projections.standings.copies import Candidate
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import GameId, Key, Name, Text, answer, problems
from tablelog.service.listing import listing
from tablelog.service.scorebook.arrivals import ImportOptions
from tablelog.service.scorebook.correcting import LABELS, Official
from tablelog.service.scorebook.deciding import decide
from tablelog.service.scorebook.form_corrections import Changes, correct_game
from tablelog.service.scorebook.importing import import_results
from tablelog.service.scorebook.register import tournaments_by_newest_game
from tablelog.service.scorekeeping.deliveries import delivery_of
from tablelog.service.scorekeeping.grid import grid_of
from tablelog.service.scorekeeping.officials_page import names_to_check, upload_report
from tablelog.service.scorekeeping.stored_standings import stored_candidates
from tablelog.service.sheets.results import Defaults

_FILE: Json = {"requestBody": {"content": {"application/octet-stream": {"schema": {}}}}}

Label = Annotated[str, Field(max_length=NAME_CHARACTERS)]

router = APIRouter(prefix="/v1")


class Decisions(shapes.Body):
    name: str = Field(max_length=200, description="Empty for the games that name no tournament.")
    decisions: list[Json] = Field(min_length=1, max_length=limits.LINES)


class Correction(shapes.Body):
    """Only what is to change. An empty label or list is taken away."""

    by: Name
    reason: Text
    corrections: shapes.Count | None = Field(None, description="Refuse it if there are more now.")
    game: Name | None = None
    tournament: Label | None = None
    stage: Label | None = None
    table: Label | None = None
    date: Label | None = None
    players: list[Name] | None = Field(None, min_length=2, max_length=MOST_PLAYERS)
    result: shapes.Totals | None = None
    places: shapes.Places | None = None
    swap: bool = Field(False, description="The player who leaves takes the new one's other seat.")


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
    column: Annotated[tuple[Text, ...], Query(description="As score=total_points.")] = (),
    key: Key = None,
) -> Response:
    """As `tablelog import`, of the body: records, a spreadsheet or a tournament. All or nothing."""
    data = await request.body()

    def work() -> Json:
        caller.as_official()
        official = shapes.replacing(replace, by, reason)
        defaults = Defaults(game, tournament, stage, column)
        delivery = delivery_of(data, name, defaults).with_bye_points(bye)
        how = ImportOptions(tournament, stage, official, preview=preview)
        book = caller.service.scorebook
        imported = import_results(book, delivery.records, delivery.tournaments, how)
        if official and not key:  # With a key it may be a repeat, whose answer was lost.
            imported.check_replaced()
        unsettled = []
        if preview:  # so the store is as it was
            known = caller.service.tournaments()
            games = [each.summary for each in caller.service.as_shown(listing(book.store), known)]
            unsettled = names_to_check(delivery, tournament, games, known)
        return upload_report(delivery, imported, unsettled)

    return answer(await run_in_threadpool(work))


@router.post(
    "/games/{id}/corrections", status_code=201, response_model=Json, responses=problems(404, 409)
)
def correction(caller: AuthenticatedCaller, game_id: GameId, body: Correction) -> Response:
    """Correct a stored game. Its id, claims and rulings stay."""
    caller.as_official()
    labels = body.model_dump(include=set(LABELS), exclude_none=True)
    changes = Changes(labels, body.game, body.players, body.result, body.places, body.swap)
    official = Official(body.by, body.reason)
    done = correct_game(caller.service.scorebook, game_id, changes, official, body.corrections)
    return answer(done._asdict(), 201)


@router.get("/grid", response_model=Json)
def grid(caller: AuthenticatedCaller, tournament: str = "") -> Response:
    """A tournament's rounds and tables, with what is missing and what does not count."""
    caller.as_official()
    service = caller.service
    stored, known = listing(service.store), service.tournaments()
    candidates = stored_candidates(service.store, stored, service.games_in_files())
    readable = [game for game in candidates if isinstance(game, Candidate)]
    shown = service.as_shown(stored, known)
    return answer(grid_of(tournament, shown, readable, known, service.settings.files))


@router.get("/tournaments", response_model=Json)
def tournaments(caller: AuthenticatedCaller) -> Response:
    """Each that a game names or that has a decision; the one with the newest game comes last."""
    caller.as_official()
    known = caller.service.tournaments()
    shown = caller.service.as_shown(listing(caller.service.store), known)
    found = tournaments_by_newest_game(known, [game.summary for game in shown])
    return answer({"tournaments": list(map(tournament_as_json, found))})


@router.post("/tournaments", status_code=201, response_model=Json, responses=problems(404, 409))
def decisions(caller: AuthenticatedCaller, body: Decisions) -> Response:
    """Decide about a tournament: all of these, or none. A repeat changes nothing."""
    caller.as_official()
    decided = list(map(decision_from, body.decisions))
    in_files = [file.listed().summary for file in caller.service.settings.files.values()]
    tournament = decide(caller.service.scorebook, body.name, decided, in_files).tournament
    return answer(tournament_as_json(tournament), 201)
