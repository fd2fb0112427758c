"""The routes that change a game's branches."""

from __future__ import annotations

from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Path, Response
from pydantic import AfterValidator, Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.record.record import MAIN
from tablelog.replays.branches.carry import Carrying
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller, Caller
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Name, Reveal, answer, problems
from tablelog.service.http.routes.workbench import Tried
from tablelog.service.open_game import BranchPlan, OpenGame
from tablelog.service.requests import StaleError

router = APIRouter(prefix="/v1/games/{id}/branches", responses=problems(403, 404, 409, 422))
BranchName = Annotated[str, Path(), AfterValidator(unquote)]
Lines = Annotated[list[Tried], Field(max_length=limits.LINES)]


class NewBranch(shapes.Body):
    name: Name
    parent: Name = MAIN
    before: Name
    lines: Lines
    replace: bool = False
    receipt: Name | None = Field(None, description="Refuse it if those lines were edited since.")


class BranchChange(shapes.Body):
    name: Name | None = Field(None, description="Its new name.")
    lines: Lines = Field([], description="Or the lines to add at its end.")


@router.post("", status_code=201, response_model=Json)
async def fork(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: NewBranch,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """Keep a what-if as a branch."""

    def planned() -> tuple[OpenGame, BranchPlan]:
        game = caller.open_game(game_id, seat, reveal).on(body.parent)
        if body.receipt:
            _check_not_edited(game, Receipt.parse(body.receipt))
        before, lines = parse_ref(body.before), [tried.line for tried in body.lines]
        return game, game.plan_branch(body.name, before, lines, Carrying(), replacing=body.replace)

    return answer(await _carry_out(caller, *await run_in_threadpool(planned)), 201)


@router.patch("/{name}", response_model=Json)
async def change(
    caller: AuthenticatedCaller,
    game_id: GameId,
    name: BranchName,
    body: BranchChange,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """Rename a branch, or play it on."""
    game = await run_in_threadpool(caller.open_game, game_id, seat, reveal)
    if (body.name is None) == (not body.lines):
        raise TablelogError(Message("Give the branch a new name, or lines to add."))
    if body.name is not None:
        return answer(_branches(await run_in_threadpool(game.rename_branch, name, body.name)))
    lines = [tried.line for tried in body.lines]
    plan = await run_in_threadpool(lambda: game.on(name).plan_extension(lines, Carrying()))
    return answer(await _carry_out(caller, game, plan))


@router.delete("/{name}", response_model=Json)
def delete(
    caller: AuthenticatedCaller,
    game_id: GameId,
    name: BranchName,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """Delete a branch that no ruling assigns, and that no other leaves from."""
    return answer(_branches(caller.open_game(game_id, seat, reveal).delete_branch(name)))


async def _carry_out(caller: Caller, game: OpenGame, plan: BranchPlan) -> Json:
    """A worker judges the lines. Then they are stored here, all or none."""
    edits, _ = await caller.service.jobs.result(caller.client, plan)
    return _branches(await run_in_threadpool(game.edit_branches, *edits))


def _check_not_edited(game: OpenGame, seen: Receipt) -> None:
    """After an edit, the fork's ref may mean another step."""
    if seen.length > game.version or game.receipt(seen.length) != seen:
        raise StaleError(Message("The record was edited meanwhile, so nothing was done."))


def _branches(game: OpenGame) -> Json:
    return {"branches": [branch.name for branch in game.record.branches.values()]}
