"""The routes that change a game's own lines: steps, edits, claims and rulings."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.aggregate.game import Addition
from tablelog.domain.data import Json
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller, Caller, Visit
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import GameId, Key, Reveal, answer, problems
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Sight
from tablelog.service.open_game import OpenGame
from tablelog.service.requests import Request

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409))


LineNumber = Annotated[int, Path(ge=1, le=999_999, description="The version that the line made.")]


class Seen(shapes.Body):
    """The game as the sender of an edit saw it. A line's number can come to mean another."""

    version: shapes.Count
    receipt: shapes.Name


class Replacement(Seen):
    lines: list[shapes.Text] = Field(max_length=limits.LINES, description="None to delete it.")


class Insertion(Seen):
    lines: list[shapes.Text] = Field(min_length=1, max_length=limits.LINES)


@router.post("/steps", status_code=201, response_model=shapes.AddedLine, responses=problems(422))
async def step(
    caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewStep, key: Key = None
) -> Response:
    """Make a move. It is committed before it is answered."""

    def command(visit: Visit) -> Json:
        request = visit.request(key, body.version, body.receipt)
        return _added(*visit.game().act(body.step, by=body.by, request=request))

    return await _carry_out(caller, game_id, command, officials_only=False)


@router.post("/lines", status_code=201, response_model=Json)
async def lines(
    caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewLines, key: Key = None
) -> Response:
    """Add what happened at a real table, legal or not: all of the lines, or none."""
    return await _edit(
        caller, game_id, body, key, lambda game, sent: game.act_as_played(body.lines, sent)
    )


@router.post("/lines/{number}/replace", status_code=201, response_model=Json)
async def replace_line(
    caller: AuthenticatedCaller,
    game_id: GameId,
    number: LineNumber,
    body: Replacement,
    key: Key = None,
) -> Response:
    """Edit or delete a line below the last ruling or seal, in a game that is not signed."""
    return await _edit(
        caller, game_id, body, key, lambda game, sent: game.replace_line(number, body.lines, sent)
    )


@router.post("/lines/{number}/insert", status_code=201, response_model=Json)
async def insert_lines(
    caller: AuthenticatedCaller,
    game_id: GameId,
    number: LineNumber,
    body: Insertion,
    key: Key = None,
) -> Response:
    """Put forgotten lines in above such a line."""
    return await _edit(
        caller, game_id, body, key, lambda game, sent: game.insert_lines(number, body.lines, sent)
    )


@router.post("/undo", status_code=201, response_model=Json)
async def undo(
    caller: AuthenticatedCaller, game_id: GameId, body: Seen, key: Key = None
) -> Response:
    """Take back the last request that added or edited such lines."""
    return await _edit(caller, game_id, body, key, OpenGame.undo)


@router.post("/redo", status_code=201, response_model=Json)
async def redo(
    caller: AuthenticatedCaller, game_id: GameId, body: Seen, key: Key = None
) -> Response:
    """Do again what was last undone."""
    return await _edit(caller, game_id, body, key, OpenGame.redo)


@router.post("/claims", status_code=201, response_model=shapes.AddedLine)
async def claim(
    caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewClaim, key: Key = None
) -> Response:
    """File a protest. While hands are hidden, only officials and its author read its words."""

    def command(visit: Visit) -> Json:
        return _added(
            *visit.game().claim(body.text, body.by, visit.request(key, body.version, body.receipt))
        )

    return await _carry_out(caller, game_id, command)


@router.post("/rulings", status_code=201, response_model=shapes.AddedLine)
async def rule(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: shapes.NewRuling,
    key: Key = None,
    reveal: Reveal = False,
) -> Response:
    """Make a ruling. While hands are hidden, only officials read its reason."""

    def command(visit: Visit) -> Json:
        game, request = (
            visit.game().seen_by(None, reveal),
            visit.request(key, body.version, body.receipt),
        )
        return _added(*game.rule(body.ruling, body.by, body.reason, body.claims, request))

    return await _carry_out(caller, game_id, command)


@router.post("/rulings/preview", response_model=Json, responses=problems(422))
async def preview(
    caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewRuling, reveal: Reveal = False
) -> Response:
    """What a ruling would change. Send its `version` with the ruling itself."""
    ruling = body.ruling, body.by, body.reason, body.claims

    def tried_here() -> list[OpenGame] | None:
        """A host deals from its secret seed, which never leaves this process."""
        if not caller.at(game_id, officials_only=True).live.snapshot.hosted:
            return None
        games = caller.open_game(game_id, None, reveal).try_ruling(*ruling)
        return [game.detached() for game in games]

    if games := await run_in_threadpool(tried_here):
        task = partial(tasks.compare, *games)
    else:
        copy = await caller.copy_of(game_id, Sight(None, reveal, checks_chain=True))
        task = partial(tasks.on_copy, tasks.preview, copy, *ruling)
    return answer(await caller.service.jobs.result(caller.client, task))


async def _edit(
    caller: Caller,
    game_id: str,
    seen: Seen | shapes.NewLines,
    key: str | None,
    edit: Callable[[OpenGame, Request], tuple[OpenGame, Addition]],
) -> Response:
    def command(visit: Visit) -> Json:
        _, addition = edit(visit.game(), visit.request(key, seen.version, seen.receipt))
        return {"version": addition.version}

    return await _carry_out(caller, game_id, command)


async def _carry_out(
    caller: Caller, game_id: str, command: Callable[[Visit], Json], *, officials_only: bool = True
) -> Response:
    """In one trip to another thread. Then the game's streams are told."""

    def work() -> tuple[Visit, Json]:
        visit = caller.at(game_id, officials_only=officials_only)
        return visit, command(visit)

    visit, result = await run_in_threadpool(work)
    caller.service.watcher.wake(visit.live)
    return answer(result, 201)


def _added(game: OpenGame, addition: Addition) -> Json:
    # A repeated request gets its first answer, and lines may have been taken back since.
    receipt = game.receipt(min(addition.version, game.version))
    return {**addition._asdict(), "text": game.last_added_text(), "receipt": str(receipt)}
