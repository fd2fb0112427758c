"""The route that asks a recorder what happened next at a real table."""

from __future__ import annotations

from fastapi import APIRouter, Response
from pydantic import Field

from tablelog.domain.data import Json
from tablelog.domain.record.record import MAIN
from tablelog.replays.cursor import Cursor
from tablelog.replays.workbench.move_questions import next_question
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Name, Reveal, answer, problems

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))

_MOST_SAID = 100


class Said(shapes.Body):
    said: list[Name] = Field([], max_length=_MOST_SAID, description="The answers' keys.")
    amount: shapes.Count | None = Field(None, description="What was really paid or taken.")


@router.post("/question", response_model=Json)
def question(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: Said,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The next question about the game's next move, or that move's line. Nothing is stored."""
    game = caller.open_game(game_id, seat, reveal).for_officials()
    cursor = Cursor(game.record, MAIN, game.viewer)
    cursor.to_end()
    asking = next_question(cursor, body.said, body.amount)
    return answer({"receipt": str(game.receipt()), "asking": asking})
