"""The routes by which a seat reads its game."""

from __future__ import annotations

from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from starlette.concurrency import run_in_threadpool

from tablelog.domain.errors import ConflictError
from tablelog.domain.messages import Message
from tablelog.domain.notation.writer import portable_text
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.read_only_links import REPLAY
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Reveal, answer, problems
from tablelog.service.http.work.copies import Sight, opened_to
from tablelog.service.http.work.jobs import Jobs
from tablelog.service.open_game import OpenGame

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
    visit = caller.at(game_id)
    game = OpenGame.loaded(visit.live.snapshot.game_id, visit.live)
    return portable_text((game if visit.seat is None else opened_to(game, visit.seat)).whole)


@router.get("/replay", response_class=HTMLResponse)
async def replay(caller: AuthenticatedCaller, game_id: GameId) -> Response:
    """The one-file replay. A seat or a shared link gets it once the game is over."""
    service = caller.service
    is_shared = await run_in_threadpool(caller.holds_link, REPLAY, game_id)

    def pickled() -> tuple[bytes, Jobs]:
        if is_shared:
            live, viewer = service.games.open(game_id), PUBLIC
        elif (visit := caller.at(game_id)).seat is None:
            return service.copies.pickled(visit.live, Sight(checks_chain=True)), service.jobs
        else:
            live, viewer = visit.live, visit.seat
        sight = Sight(checks_chain=True, opened_to=viewer)
        return service.copies.pickled(live, sight), service.players_jobs

    copy, jobs = await run_in_threadpool(pickled)
    return HTMLResponse(await jobs.replay(caller.client, copy, is_shared=is_shared))


@router.get("/share", response_model=dict[Literal["token"], str], responses=problems(409))
def share(caller: AuthenticatedCaller, game_id: GameId) -> Response:
    """A token that opens this finished game's replay, and nothing else."""
    snapshot = caller.at(game_id).live.snapshot
    if caller.service.settings.private:
        raise ConflictError(Message("Only this computer can reach this game, so it has no link."))
    if not snapshot.finished or snapshot.secret:
        raise ConflictError(Message("A game can be shared once it is over."))
    return answer({"token": caller.service.links.token(REPLAY, snapshot.game_id)})
