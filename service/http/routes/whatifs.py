"""The routes of branches, odds and reviews."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Literal
from urllib.parse import unquote

from fastapi import APIRouter, Path, Response
from pydantic import AfterValidator, Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.record.record import MAIN
from tablelog.replays.branches.branch import Carrying
from tablelog.replays.reviews.review import Range, review
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.trial import chosen_seed
from tablelog.replays.simulation.whatif import what_if
from tablelog.service import branches
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller, Caller
from tablelog.service.http.jobs import LINES_OF_JSON, Job
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Name, Reveal, answer, problems
from tablelog.service.http.routes.workbench import Policy, PositionQuery, Tried
from tablelog.service.sources import Source

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))

BranchName = Annotated[str, Path(), AfterValidator(unquote)]
Lines = Annotated[list[Tried], Field(max_length=limits.LINES)]


class NewBranch(shapes.Body):
    name: Name
    parent: Name = MAIN
    before: Name
    lines: Lines
    replace: bool = False


class BranchChange(shapes.Body):
    name: Name | None = Field(None, description="Its new name.")
    lines: Lines = Field([], description="Or the lines to add at its end.")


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


def _edit(caller: Caller, source: Source, change: branches.Change) -> Json:
    after = source.with_record(caller.service.store.edit_branches(source.name, change.edits), MAIN)
    return {"branches": [branch.name for branch in after.record.branches.values()]}


@router.post("/branches", status_code=201, response_model=Json)
def fork(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: NewBranch,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """Keep a what-if as a branch."""
    source = caller.source(game_id, seat, reveal, body.parent)
    asked = body.name, parse_ref(body.before), [tried.line for tried in body.lines]
    return answer(
        _edit(caller, source, branches.forked(source, *asked, Carrying(), body.replace)), 201
    )


@router.patch("/branches/{name}", response_model=Json)
def change(
    caller: AuthenticatedCaller,
    game_id: GameId,
    name: BranchName,
    body: BranchChange,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """Rename a branch, or play it on."""
    source = caller.source(game_id, seat, reveal)
    if (body.name is None) == (not body.lines):
        raise TablelogError("Give the branch a new name, or lines to add.")
    if body.name is not None:
        return answer(_edit(caller, source, branches.renamed(source, name, body.name)))
    lines = [tried.line for tried in body.lines]
    return answer(_edit(caller, source, branches.extended(source, name, lines, Carrying())))


@router.delete("/branches/{name}", response_model=Json)
def delete(
    caller: AuthenticatedCaller,
    game_id: GameId,
    name: BranchName,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """Delete a branch that no ruling assigns, and that no other leaves from."""
    source = caller.source(game_id, seat, reveal)
    return answer(_edit(caller, source, branches.deleted(source, name)))


@router.post("/whatif", response_class=Response, responses=LINES_OF_JSON)
async def whatif(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: Odds,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """Lines of JSON: `progress`, and last the `result` as `whatif --json` gives it."""
    source = await run_in_threadpool(caller.source, game_id, seat, reveal)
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
    source = await run_in_threadpool(caller.source, game_id, body.seat, False, body.line)
    steps = Range(*(None if ref is None else parse_ref(ref) for ref in (body.first, body.last)))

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
