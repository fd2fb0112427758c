"""The routes of scorekeepers: uploads, tournaments and standings."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament import notation
from tablelog.domain.tournament.labels import label_key, table_title
from tablelog.domain.tournament.points import read_points, read_scales
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.table import Scoring, Standings
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection
from tablelog.replays.audit.sentences import totals
from tablelog.replays.pages.standings import standings_csv, standings_html, standings_xlsx
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import Name, Text, answer, problems
from tablelog.service.listing import listing
from tablelog.service.scorekeeping.deliveries import delivery_of
from tablelog.service.scorekeeping.importing import Correction, Importer
from tablelog.service.scorekeeping.tournaments import Register, decide
from tablelog.service.sheets.results import Defaults

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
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
        if replace and not (by and reason):
            raise TablelogError("A correction needs your name and a reason.")
        delivery = delivery_of(data, name, Defaults(game, tournament, stage)).with_bye_points(bye)
        records = [record for _, record in delivery.games]
        importer = Importer(
            caller.service.store, Correction(by, reason) if replace and by and reason else None
        )
        done = importer.run(records, delivery.tournaments, keep=not preview)
        return {
            "games": [each._asdict() | _about(r) for each, r in zip(done, records, strict=True)],
            "byes": [own.name for each in delivery.tournaments for own in each.byes.values()],
            "remarks": delivery.remarks,
        }

    return answer(await run_in_threadpool(work))


def _about(record: Record) -> Json:
    header, judged = record.header, Judgement(record)
    where = header.get("tournament"), table_title(header.get("stage"), header.get("table"))
    result = totals(judged.official or judged.scores)
    checked = "" if record.is_result_alone else f"; {judged.verdict}"
    return {
        "title": ", ".join(filter(None, (record.setup.rules.name.capitalize(), *where))),
        "totals": result + checked,
    }


@router.get("/tournaments", response_model=Json)
def tournaments(caller: AuthenticatedCaller) -> Response:
    """Each that a game names or that has a decision; the one with the newest game comes last."""
    caller.as_official()
    known = Register(caller.service.store).tournaments
    placed = (known.placed(game.summary) for game in reversed(listing(caller.service.store)))
    newest_first = [*(game.tournament or "" for game in placed), *(each.name for each in known)]
    found = map(known.named, {fold(name): name for name in newest_first}.values())
    said = [{"name": t.name, "decisions": list(map(notation.as_json, t.decisions))} for t in found]
    return answer({"tournaments": said[::-1]})


@router.post("/tournaments", status_code=201, response_model=Json, responses=problems(404, 409))
def decisions(caller: AuthenticatedCaller, body: Decisions) -> Response:
    """Decide about a tournament: all of these, or none. A repeat changes nothing."""
    caller.as_official()
    made = [notation.decision_from(data) for data in body.decisions]
    own = decide(caller.service.store, body.name, made)
    return answer({"name": own.name, "decisions": list(map(notation.as_json, own.decisions))}, 201)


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
    form: Annotated[
        Literal["json", "html", "csv", "xlsx", "panel"], Query(alias="format")
    ] = "json",
) -> Response:
    """The tournament table, with what was counted and what was not."""
    caller.as_official()
    store, wanted = caller.service.store, Selection(tournament, stage)
    stated = Scoring(
        scheme, read_scales(scheme, points), None if bye is None else read_points(bye), cut
    )
    games, known = list(map(Candidate.of, listing(store))), Register(store).tournaments
    if form == "panel":
        return answer(_panel(games, known, stated, wanted))
    table = Standings(games, known, stated, wanted)
    if form == "csv":
        return Response(standings_csv(table), media_type="text/csv")
    if form == "xlsx":
        return Response(standings_xlsx(table), media_type=_XLSX)
    return HTMLResponse(standings_html(table)) if form == "html" else answer(table.as_json())


def _panel(games: list[Candidate], known: Tournaments, stated: Scoring, wanted: Selection) -> Json:
    """The table as the desk shows it, and what its forms offer even while there is none."""
    own, placed = known.named(wanted.tournament), (known.placed(game.summary) for game in games)
    its = [game for game in placed if not Selection(wanted.tournament).excludes(game)]
    found: Json = {"html": "", "trouble": None, "lookalikes": []}
    try:
        table = Standings(games, known, stated, wanted)
        found |= {"html": standings_html(table, whole_page=False), "lookalikes": table.lookalikes}
    except TablelogError as error:
        found["trouble"] = f"{str(error)[0].upper()}{str(error)[1:]}."
    return found | {
        "settings": {
            "scheme": own.scheme,
            "points": [",".join(map(str, scale)) for scale in own.scales.values()],
            "bye": None if own.bye_points is None else str(own.bye_points),
            "cut": own.cut,
        },
        "stages": list({label_key(game.stage): game.stage for game in its if game.stage}.values()),
        "players": sorted({own.person(name) for game in its for name in game.players}, key=fold),
        "games": [
            [g.id, f"{g.title}: {', '.join(g.players)}"] for g in its if not known.replacement(g)
        ],
        "decided": list(map(str, own.decisions)),
    }
