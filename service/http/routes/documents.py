"""What closes a dispute: the seal, the players' handout and the full report."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.replays.audit.integrity import Checks
from tablelog.replays.audit.seals import fingerprint
from tablelog.service.files.several_games import game_in_file
from tablelog.service.http.access import AuthenticatedCaller, Caller
from tablelog.service.http.routes.shapes import AsSeat, GameId, Reveal, answer, problems
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Sight
from tablelog.service.keys import key_path, organiser_key
from tablelog.service.reproducing import reproducing_commands

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409))


@router.post("/seal", response_model=Json)
def seal(caller: AuthenticatedCaller, game_id: GameId) -> Response:
    """Sign the game as it now is with the organiser's key. Sent twice, it leaves one seal."""
    game = caller.open_game(game_id)
    key = organiser_key(key_path())
    signer = fingerprint(key.public_key().public_bytes_raw())
    return answer({"receipt": str(game.seal(key).receipt()), "signer": signer})


@router.get("/handout", response_class=HTMLResponse)
async def handout(caller: AuthenticatedCaller, game_id: GameId) -> Response:
    """The players' one page about the rulings. It shows no hidden card of a running game."""
    return HTMLResponse(await caller.worked_out(game_id, Sight(checks_chain=True), tasks.handout))


@router.get("/report", response_class=HTMLResponse)
async def report(
    caller: AuthenticatedCaller, game_id: GameId, seat: AsSeat = None, reveal: Reveal = False
) -> Response:
    """The dispute report."""
    copy = await caller.copy_of(game_id, Sight(seat, reveal, checks_chain=True))
    commands = await run_in_threadpool(_commands, caller, game_id, seat, reveal)
    task = partial(tasks.on_copy, tasks.report, copy, commands)
    return HTMLResponse(await caller.service.jobs.result(caller.client, task, is_long=True))


def _commands(caller: Caller, game_id: str, seat: str | None, reveal: bool) -> list[str]:
    game = caller.at(game_id).game().seen_by(seat, reveal)
    if not game.is_stored and (in_file := game_in_file(game.name)):
        game = replace(game, path=in_file[0], number=in_file[1])
    return reproducing_commands(game, caller.service.store, Checks())
