"""What closes a dispute: the seal, the players' handout and the full report."""

from __future__ import annotations

from dataclasses import replace

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.replays.audit.integrity import Checks
from tablelog.replays.audit.seals import fingerprint
from tablelog.replays.pages.handout import handout_html
from tablelog.replays.pages.report import report_html
from tablelog.service.files.several_games import game_in_file
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.routes.shapes import AsSeat, GameId, Reveal, answer, problems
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
async def handout(caller: AuthenticatedCaller, game_id: GameId) -> str:
    """The players' one page about the rulings. It shows no hidden card of a running game."""
    game = await run_in_threadpool(caller.open_game, game_id)
    checks = Checks(stored_links=game.stored_links)
    return await caller.service.drawn(lambda: handout_html(game.whole, checks))


@router.get("/report", response_class=HTMLResponse)
async def report(
    caller: AuthenticatedCaller, game_id: GameId, seat: AsSeat = None, reveal: Reveal = False
) -> str:
    """The dispute report."""
    game = await run_in_threadpool(caller.open_game, game_id, seat, reveal)
    if not game.is_stored and (in_file := game_in_file(game.name)):
        game = replace(game, path=in_file[0], number=in_file[1])
    checks = Checks(stored_links=game.stored_links)
    commands = reproducing_commands(game, caller.service.store, checks)
    return await caller.service.drawn(
        lambda: report_html(game.whole, commands, viewer=game.viewer, checks=checks)
    )
