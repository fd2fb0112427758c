"""The route that gives the tables of standings."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from tablelog.domain.data import Json
from tablelog.projections.standings.table import Scoring
from tablelog.projections.summaries import Selection
from tablelog.replays.pages.made import now
from tablelog.replays.pages.standings import standings_html
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes.shapes import Name, answer
from tablelog.service.listing import listing
from tablelog.service.scorekeeping.officials_page import standings_panel
from tablelog.service.scorekeeping.stored_standings import stored_candidates, stored_standings
from tablelog.service.sheets.writing import standings_csv, standings_xlsx

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

router = APIRouter(prefix="/v1")


@router.get(
    "/standings",
    response_model=Json,
    responses={200: {"content": {"text/html": {}, "text/csv": {}, _XLSX: {}}}},
)
def standings(
    caller: AuthenticatedCaller,
    scheme: Literal["5321", "wins"] | None = None,
    tournament: str | None = None,
    stage: str | None = None,
    points: Annotated[tuple[str, ...], Query(description="For one size of table: 5,3,1")] = (),
    bye: Name | None = None,
    cut: Annotated[int | None, Query(ge=0, le=999_999)] = None,
    add_up: Annotated[bool, Query(description="One table for all tournaments.")] = False,
    form: Annotated[
        Literal["json", "html", "csv", "xlsx", "panel"], Query(alias="format")
    ] = "json",
) -> Response:
    """A table for each tournament, with what was counted and what was not."""
    caller.as_official()
    store, wanted = caller.service.store, Selection(tournament, stage)
    stated = Scoring.read(scheme, points, bye, cut, add_up=add_up)
    games = stored_candidates(store, listing(store), caller.service.games_in_files())
    if form == "panel":
        return answer({**standings_panel(store, games, stated, wanted), "made_at": now()})
    found = stored_standings(store, games, stated, wanted)
    if form == "csv":
        return Response(standings_csv(found), media_type="text/csv")
    if form == "xlsx":
        return Response(standings_xlsx(found), media_type=_XLSX)
    if form == "html":
        return HTMLResponse(standings_html(found))
    return answer(found.as_json(now()))
