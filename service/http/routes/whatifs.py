"""The routes of odds and reviews."""

from __future__ import annotations

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN
from tablelog.replays.reviews.review import StepRange
from tablelog.replays.simulation.trial import chosen_seed
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.analysis import analysis_of
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Name, Reveal, problems
from tablelog.service.http.routes.workbench import Policy, PositionQuery
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Sight
from tablelog.service.http.work.jobs import LINES_OF_JSON

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))


class Odds(PositionQuery):
    runs: int | None = Field(None, ge=1, description="Its default and limit depend on the policy.")
    seed: shapes.Count | None = None
    policy: Policy = "greedy"
    luck: Literal["same", "new"] = "same"

    def checked_runs(self) -> int:
        runs, most = self.runs or limits.USUAL_RUNS[self.policy], limits.MOST_RUNS[self.policy]
        if runs > most:
            raise TablelogError(
                Message(
                    "The policy \u201c{policy}\u201d plays at most {most:,} games for one what-if.",
                    policy=self.policy,
                    most=most,
                )
            )
        return runs


class Reviewed(shapes.Body):
    seat: Name | None = Field(None, description="Left out for the whole table.")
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
    """Lines of JSON: `progress`, `so_far`, and last the `result` as `whatif --json` gives it."""
    analysis = await analysis_of(caller, game_id, Sight(seat, reveal), body.policy)
    task = partial(
        tasks.odds,
        place=body.place,
        policy=body.policy,
        runs=body.checked_runs(),
        seed=chosen_seed(body.seed),
        luck=body.luck,
    )
    return analysis.lines(task)


@router.post("/review", response_class=Response, responses=LINES_OF_JSON)
async def reviewed(
    caller: AuthenticatedCaller, game_id: GameId, body: Reviewed, reveal: Reveal = False
) -> Response:
    """Lines of JSON: `progress`, `chances`, each `mark` as it is found, and last the `result`."""
    analysis = await analysis_of(caller, game_id, Sight(body.seat, reveal, body.line))
    steps = StepRange(*(None if ref is None else parse_ref(ref) for ref in (body.first, body.last)))
    task = partial(tasks.reviewed, steps=steps, seed=body.seed)
    return analysis.lines(task)
