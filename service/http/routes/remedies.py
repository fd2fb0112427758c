"""What an official is offered when drafting a ruling."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from tablelog.domain.data import Json
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Name, Reveal, answer, problems
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Sight

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))


@router.get("/remedies", response_model=Json)
async def remedies(
    caller: AuthenticatedCaller,
    game_id: GameId,
    finding: Annotated[int | None, Query(description="Its index in the audit.", ge=0)] = None,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The kinds of ruling that fit an open finding, and all that the game now accepts."""
    sight = Sight(seat, reveal, reads_words=True, checks_chain=True)
    return answer(await caller.worked_out(game_id, sight, partial(tasks.remedies, finding=finding)))


class Signature(shapes.Body):
    by: Name
    reason: shapes.Text


@router.post("/checks/{number}/take-out", status_code=201, response_model=Json)
def take_out_check(
    caller: AuthenticatedCaller, game_id: GameId, number: int, body: Signature
) -> Response:
    """Strike the lines of a quick check, and overturn the rulings that rest on it alone."""
    after = caller.open_game(game_id).take_out_check(number, body.by, body.reason)
    return answer({"version": after.version}, 201)


@router.get("/legal-moves", response_model=Json)
async def moves_before(
    caller: AuthenticatedCaller,
    game_id: GameId,
    before: Name,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The legal moves before a line, the likest to what was played first, and that line's form."""
    task = partial(tasks.moves_before, before=before)
    return answer(await caller.worked_out(game_id, Sight(seat, reveal), task))
