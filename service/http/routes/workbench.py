"""The routes with which officials look at a game, and a seat at its finished one."""

from __future__ import annotations

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.record.record import MAIN
from tablelog.replays.branches.carry import Carrying, Onward
from tablelog.replays.branches.draft import BotLine
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.analysis import analysis_of
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.lines import LineNumber
from tablelog.service.http.routes.shapes import (
    AsSeat,
    GameId,
    Name,
    Reveal,
    Text,
    answer,
    problems,
)
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Sight

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))

Policy = Literal["search", "planner", "greedy", "random"]


class Tried(shapes.Body):
    text: Text
    by_a_bot: bool = False

    @property
    def line(self) -> str:
        return BotLine(self.text) if self.by_a_bot else self.text


class PositionQuery(shapes.Body):
    line: Name = Field(MAIN, description="A branch, or `withdrawn:N`.")
    at: Name = Field("end", description="The position is the one after this step.")
    tried: list[Tried] = Field([], max_length=limits.LINES, description="In place of the next.")

    @property
    def place(self) -> tasks.Place:
        return tasks.Place(self.line, self.at, [tried.line for tried in self.tried])


class Look(PositionQuery):
    onward: Literal["nothing", "luck", "carry", "adapt", "bots", "replies"] = "nothing"
    policy: Policy | None = Field(None, description="Of the bots that fill in or play on.")
    outline: bool = False


@router.post("/position", response_model=Json)
async def position(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: Look,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The drawn table at a step, with its moves and forms. Nothing is stored."""
    sight = Sight(seat, reveal, reads_words=True, checks_chain=body.outline)
    analysis = await analysis_of(caller, game_id, sight, body.policy)
    tournaments = await run_in_threadpool(caller.service.tournaments) if body.outline else None
    carrying = Carrying(Onward(body.onward), body.policy)
    task = partial(tasks.position, place=body.place, carrying=carrying, tournaments=tournaments)
    has_bots = body.policy is not None or carrying.onward is Onward.BOTS
    # A few replies to a player's move take no longer than drawing the table.
    is_brief = carrying.onward is Onward.REPLIES and analysis.asker is not None
    return answer(await analysis.result(task, is_long=has_bots and not is_brief))


@router.get("/lines/{number}", response_model=Json)
async def line(caller: AuthenticatedCaller, game_id: GameId, number: LineNumber) -> Response:
    """A line that can be edited, in its form, and the forms of the position before it."""
    return answer(await caller.worked_out(game_id, Sight(), partial(tasks.line, number=number)))


@router.get("/search", response_model=Json)
async def search(
    caller: AuthenticatedCaller,
    game_id: GameId,
    words: Text,
    line: Name = MAIN,
    reveal: Reveal = False,
) -> Response:
    """The steps that fit most of these words, as `tablelog find` gives them."""
    task = partial(tasks.search, words=words)
    return answer(await caller.worked_out(game_id, Sight(None, reveal, line), task))


@router.get("/alternatives", response_model=dict[Literal["alternatives"], list[Json]])
async def other_moves(
    caller: AuthenticatedCaller,
    game_id: GameId,
    step: Name,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The legal moves in the place of a step, and how the game would then have ended."""
    task = partial(tasks.other_moves, step=step)
    return answer(await caller.worked_out(game_id, Sight(seat, reveal), task, is_long=True))
