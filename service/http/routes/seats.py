"""The routes that a seat may use."""

from __future__ import annotations

from collections.abc import Callable

from cachetools import LRUCache
from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from starlette.concurrency import run_in_threadpool

from tablelog.domain.notation.lines import read_typed
from tablelog.domain.notation.writer import portable_text, write_record
from tablelog.domain.record.record import Record
from tablelog.projections.open_branches import with_open_branches
from tablelog.replays.additions import above_in
from tablelog.replays.pages.viewer import viewer_html
from tablelog.service.http.access import AuthenticatedCaller, Caller, Visit
from tablelog.service.http.live.submissions import Submission, Taken, carry_out
from tablelog.service.http.problems import RefusedError
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Key, Reveal, answer, problems
from tablelog.service.http.tokens import digest
from tablelog.service.sources import Source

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


@router.post("/steps", status_code=201, response_model=shapes.Taken, responses=problems(409, 422))
async def step(
    caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewStep, key: Key = None
) -> Response:
    """Make a move. It is committed before it is answered."""

    def submission(record: Record, seat: int | None) -> Submission:
        entry = read_typed(record.setup, body.step, "step", above_in(record))
        return Submission(entry, seat, key, body.version, body.by)

    return await added(caller, game_id, submission)


async def added(
    caller: Caller,
    game_id: str,
    submission: Callable[[Record, int | None], Submission],
    *,
    officials_only: bool = False,
) -> Response:
    def work() -> tuple[Visit, Taken]:
        visit = caller.at(game_id, officials_only=officials_only)
        asked = submission(visit.live.snapshot.record, visit.seat)
        return visit, carry_out(visit.live, asked, visit.check_token)

    visit, taken = await run_in_threadpool(work)
    caller.service.watcher.wake(visit.live)
    return answer(taken._asdict(), 201)


@router.get("/record", response_class=PlainTextResponse)
def record(caller: AuthenticatedCaller, game_id: GameId) -> str:
    """The whole record, hidden cards included. A seat gets it once the game is over."""
    return portable_text(_opened(caller, caller.at(game_id)).whole)


@router.get("/replay", response_class=HTMLResponse)
async def replay(caller: AuthenticatedCaller, game_id: GameId) -> str:
    """The one-file replay. A seat gets it once the game is over; an official, always."""
    source = await run_in_threadpool(lambda: _opened(caller, caller.at(game_id)))
    return await caller.service.drawn(lambda: _replay(source))


def _replay(source: Source) -> str:
    """Kept for a while, since all players of a table ask for it when their game ends."""
    audit = source.audit()
    key = digest(f"{write_record(source.record)}{source.viewer}{audit}")
    if key not in _replays:
        _replays[key] = viewer_html(source.record, viewer=source.viewer, audit=audit)
    return _replays[key]


def _opened(caller: Caller, visit: Visit) -> Source:
    snapshot = visit.live.snapshot
    # Read again for its branches; a ruling may have reopened the game meanwhile.
    game = caller.service.store.load(snapshot.game_id)
    source = Source(game.game_id, game.record, stored=game)
    if visit.seat is not None and (source.secret or not snapshot.finished):
        raise RefusedError("forbidden", "A seat gets this once the game is over.")
    if visit.seat is None:
        return source
    return source.with_record(with_open_branches(source.whole, visit.seat))
