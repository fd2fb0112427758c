"""The route that asks a recorder what happened next at a real table."""

from __future__ import annotations

from functools import partial

from fastapi import APIRouter, Response
from pydantic import Field

from tablelog.domain.data import Json
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Name, Reveal, answer, problems
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Sight

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))

_MOST_SAID = 100


class Said(shapes.Body):
    said: list[Name] = Field([], max_length=_MOST_SAID, description="The answers' keys.")
    amount: shapes.Count | None = Field(None, description="What was really paid or taken.")


@router.post("/question", response_model=Json)
async def question(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: Said,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The next question about the game's next move, or that move's line. Nothing is stored."""
    task = partial(tasks.question, said=body.said, amount=body.amount)
    return answer(await caller.worked_out(game_id, Sight(seat, reveal, reads_words=True), task))
