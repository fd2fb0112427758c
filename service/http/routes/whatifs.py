"""The routes of odds and reviews."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.record.record import MAIN
from tablelog.replays.reviews.review import StepRange, review
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.trial import chosen_seed
from tablelog.replays.simulation.whatif import what_if
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller, Caller
from tablelog.service.http.jobs import LINES_OF_JSON, Job
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Name, Reveal, problems
from tablelog.service.http.routes.workbench import Policy, PositionQuery

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))


class Odds(PositionQuery):
    runs: int = Field(200, ge=1, le=limits.RUNS)
    seed: shapes.Count | None = None
    policy: Policy = "greedy"
    luck: Literal["same", "new"] = "same"


class Reviewed(shapes.Body):
    seat: Name
    line: Name = MAIN
    first: Name | None = Field(None, alias="from")
    last: Name | None = Field(None, alias="to")
    seed: shapes.Count = 0


@router.post("/whatif", response_class=Response, responses=LINES_OF_JSON)
async def whatif(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: Odds,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """Lines of JSON: `progress`, and last the `result` as `whatif --json` gives it."""
    source = await run_in_threadpool(caller.open_game, game_id, seat, reveal)
    cursor = await run_in_threadpool(body.cursor, source)

    def work(job: Job) -> Json:
        return what_if(
            cursor.try_moves().position,
            [tried.line for tried in body.tried],
            Lineup(source.whole.setup, body.policy),
            runs=body.runs,
            seed=chosen_seed(body.seed),
            luck=body.luck,
            map_jobs=job.workers.map,
            progress=job.progress,
        ).as_json()

    return _started(caller, work)


@router.post("/review", response_class=Response, responses=LINES_OF_JSON)
async def reviewed(caller: AuthenticatedCaller, game_id: GameId, body: Reviewed) -> Response:
    """Lines of JSON: `progress`, each `mark` as it is found, and last the `result`."""
    source = (await run_in_threadpool(caller.open_game, game_id, body.seat)).on(body.line)
    steps = StepRange(*(None if ref is None else parse_ref(ref) for ref in (body.first, body.last)))

    def work(job: Job) -> Json:
        return review(
            source.record,
            body.seat,
            branch=source.branch,
            source=source.name,
            seed=body.seed,
            steps=steps,
            map_jobs=job.workers.map,
            progress=job.progress,
            found=lambda mark: job.tell(mark=mark.as_json()),
        ).as_json()

    return _started(caller, work)


def _started(caller: Caller, work: Callable[[Job], Json]) -> Response:
    return Job().response(work, caller.service.playing_out)
