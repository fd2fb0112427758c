"""The routes by which a seat reads its game."""

from __future__ import annotations

import pickle

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from starlette.concurrency import run_in_threadpool

from tablelog.domain.messages import Message
from tablelog.domain.notation.writer import portable_text
from tablelog.projections.open_branches import with_open_branches
from tablelog.service.http.access import AuthenticatedCaller, Visit
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Reveal, answer, problems
from tablelog.service.http.work.copies import Sight
from tablelog.service.open_game import OpenGame
from tablelog.service.requests import ForbiddenError

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404))


@router.get("", response_model=shapes.View)
def view(
    caller: AuthenticatedCaller, game_id: GameId, seat: AsSeat = None, reveal: Reveal = False
) -> Response:
    """The game as this token may see it, with that seat's legal moves."""
    visit = caller.at(game_id)
    snapshot = visit.live.snapshot
    return answer(snapshot.view(visit.viewer(snapshot, seat, reveal)))


@router.get("/record", response_class=PlainTextResponse)
def record(caller: AuthenticatedCaller, game_id: GameId) -> str:
    """The whole record, hidden cards included. A seat gets it once the game is over."""
    return portable_text(_opened(caller.at(game_id)).whole)


@router.get("/replay", response_class=HTMLResponse)
async def replay(caller: AuthenticatedCaller, game_id: GameId) -> Response:
    """The one-file replay. A seat gets it once the game is over; an official, always."""

    def pickled() -> bytes:
        visit = caller.at(game_id)
        if visit.seat is None:
            return caller.service.copies.pickled(visit.live, Sight(checks_chain=True))
        return pickle.dumps(_opened(visit).detached())

    copy = await run_in_threadpool(pickled)
    return HTMLResponse(await caller.service.jobs.replay(caller.client, copy))


def _opened(visit: Visit) -> OpenGame:
    snapshot = visit.live.snapshot
    # Read again for its branches; a ruling may have reopened the game meanwhile.
    game = OpenGame.loaded(snapshot.game_id, visit.live)
    if visit.seat is None:
        return game
    if game.secret or not snapshot.finished:
        raise ForbiddenError(Message("A seat gets this once the game is over."))
    return game.with_record(with_open_branches(game.whole, visit.seat))
