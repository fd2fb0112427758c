"""What an official is offered when drafting a ruling."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Response

from tablelog.domain.data import Json
from tablelog.domain.events.refs import parse_ref
from tablelog.replays.workbench.alternatives import legal_moves, line_to_correct
from tablelog.replays.workbench.ruling_options import ruling_options
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Name, Reveal, answer, problems

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))


@router.get("/remedies", response_model=Json)
def remedies(
    caller: AuthenticatedCaller,
    game_id: GameId,
    finding: Annotated[int | None, Query(description="Its index in the audit.", ge=0)] = None,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The kinds of ruling that fit an open finding, and all that the game now accepts."""
    game = caller.open_game(game_id, seat, reveal).for_officials()
    return answer(ruling_options(game.audit(), game.whole, finding))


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
def moves_before(
    caller: AuthenticatedCaller,
    game_id: GameId,
    before: Name,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The legal moves before a line, the likest to what was played first, and that line's form."""
    game = caller.open_game(game_id, seat, reveal)
    place = game.seen_judgement, parse_ref(before), game.viewer
    return answer({"moves": list(legal_moves(*place)), "filled": line_to_correct(*place)})
