"""The routes with which officials look at a game."""

from __future__ import annotations

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from tablelog.domain.data import Json
from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN
from tablelog.domain.record.seeds import is_hosted
from tablelog.projections.summaries import summary_of
from tablelog.replays.branches.carry import Carrying, Onward
from tablelog.replays.branches.draft import BotLine
from tablelog.replays.cursor import Cursor
from tablelog.replays.search import find
from tablelog.replays.workbench.alternatives import alternatives
from tablelog.replays.workbench.outline import outline
from tablelog.replays.workbench.recording import recording, stored_line
from tablelog.replays.workbench.stage import stage, tried_stage
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller, Caller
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
from tablelog.service.open_game import OpenGame

router = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404, 409, 422))

Policy = Literal["planner", "greedy", "random"]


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

    def cursor(self, source: OpenGame) -> Cursor:
        cursor = Cursor(source.record, self.line, source.viewer)
        if cursor.variation.name != self.line:
            raise NotFoundError(Message("This game has no branch '{name}'.", name=self.line))
        cursor.to_ref(parse_ref(self.at))
        return cursor


class Look(PositionQuery):
    onward: Literal["nothing", "luck", "carry", "adapt", "bots"] = "nothing"
    policy: Policy | None = Field(None, description="Of the bots that fill in or play on.")
    outline: bool = False


@router.post("/position", response_model=Json)
def position(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: Look,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The drawn table at a step, with its moves and forms. Nothing is stored."""
    game = caller.open_game(game_id, seat, reveal).for_officials()
    seen = {"version": game.version, "receipt": str(game.receipt())}
    cursor = body.cursor(game)
    found: Json = {"line": cursor.variation.name, "at": cursor.at, **seen}
    if body.outline:
        found["outline"] = outline(cursor, game.audit()) | {
            **seen,
            "about": _about(caller, game),
            "hosted": game.is_stored and is_hosted(game.whole.entries),
            "secret": game.secret,
            "recording": _recording(game, cursor),
            "file": None if game.is_stored else game.name,
        }
    if not body.tried and body.onward == "nothing":
        return answer(found | stage(cursor))
    lines, carrying = (
        [tried.line for tried in body.tried],
        Carrying(Onward(body.onward), body.policy),
    )
    return answer(found | tried_stage(cursor, lines, carrying))


@router.get("/lines/{number}", response_model=Json)
def line(caller: AuthenticatedCaller, game_id: GameId, number: LineNumber) -> Response:
    """A line that can be edited, in its form, and the forms of the position before it."""
    game = caller.open_game(game_id)
    return answer({**stored_line(game.judgement, number), "receipt": str(game.receipt())})


@router.get("/search", response_model=Json)
def search(
    caller: AuthenticatedCaller,
    game_id: GameId,
    words: Text,
    line: Name = MAIN,
    reveal: Reveal = False,
) -> Response:
    """The steps that fit most of these words, as `tablelog find` gives them."""
    source = caller.open_game(game_id, None, reveal).on(line)
    found = find(source.judgement, source.viewer, description=words)
    return answer({"steps": [frame.ref for frame in found.frames], "unused": found.unused_words})


@router.get("/alternatives", response_model=dict[Literal["alternatives"], list[Json]])
def other_moves(
    caller: AuthenticatedCaller,
    game_id: GameId,
    step: Name,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The legal moves in the place of a step, and how the game would then have ended."""
    source = caller.open_game(game_id, seat, reveal)
    found = alternatives(source.seen_judgement, parse_ref(step), source.viewer)
    return answer({"alternatives": list(found)})


def _recording(game: OpenGame, cursor: Cursor) -> Json | None:
    is_hosted_here = game.is_stored and is_hosted(game.whole.entries)
    if is_hosted_here or game.seat is not None or cursor.variation.name != MAIN:
        return None
    return recording(cursor.judgement, game.history)


def _about(caller: Caller, game: OpenGame) -> Json:
    """Where it was played, as the list of games has it."""
    summary = summary_of(game.whole, "", game.judgement)
    moved = caller.service.tournaments().as_moved(summary)
    return {"tournament": moved.tournament, "stage": moved.stage, "table": moved.table}
