"""The routes by which a seat reads its game."""

from __future__ import annotations

from cachetools import LRUCache
from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from starlette.concurrency import run_in_threadpool

from tablelog.domain.messages import Message
from tablelog.domain.notation.writer import portable_text, write_record
from tablelog.projections.open_branches import with_open_branches
from tablelog.replays.pages.viewer import viewer_html
from tablelog.service.http.access import AuthenticatedCaller, Visit
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Reveal, answer, problems
from tablelog.service.open_game import OpenGame
from tablelog.service.requests import ForbiddenError, digest

_replays: LRUCache[str, str] = LRUCache(20)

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
async def replay(caller: AuthenticatedCaller, game_id: GameId) -> str:
    """The one-file replay. A seat gets it once the game is over; an official, always."""
    source = await run_in_threadpool(lambda: _opened(caller.at(game_id)))
    return await caller.service.drawn(lambda: _replay(source))


def _replay(source: OpenGame) -> str:
    """Kept for a while, since all players of a table ask for it when their game ends."""
    audit = source.audit()
    key = digest(f"{write_record(source.record)}{source.viewer}{audit}")
    if key not in _replays:
        _replays[key] = viewer_html(source.record, viewer=source.viewer, audit=audit)
    return _replays[key]


def _opened(visit: Visit) -> OpenGame:
    snapshot = visit.live.snapshot
    # Read again for its branches; a ruling may have reopened the game meanwhile.
    game = OpenGame.loaded(snapshot.game_id, visit.live)
    if visit.seat is None:
        return game
    if game.secret or not snapshot.finished:
        raise ForbiddenError(Message("A seat gets this once the game is over."))
    return game.with_record(with_open_branches(game.whole, visit.seat))
