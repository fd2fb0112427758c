"""The routes with which officials look at a game, record it, and preview a ruling."""

from __future__ import annotations

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.aggregate.game import Accepted, StoredGame
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, NotFoundError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import MAIN
from tablelog.replays.additions import above_in, ruling_entry, with_lines_as_played
from tablelog.replays.branches.branch import BotLine, Carrying, Onward
from tablelog.replays.cursor import Cursor
from tablelog.replays.opened_hands import hands_warning, opens_the_hands
from tablelog.replays.search import find
from tablelog.replays.variations import ref_of
from tablelog.replays.workbench.outline import outline
from tablelog.replays.workbench.previews import alternatives, ruling_preview
from tablelog.replays.workbench.stage import stage, tried_stage
from tablelog.service.hosting import Host, is_hosted
from tablelog.service.http import limits
from tablelog.service.http.access import AuthenticatedCaller
from tablelog.service.http.live.submissions import moved_on
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import (
    AsSeat,
    GameId,
    Key,
    Name,
    Reveal,
    Text,
    answer,
    problems,
)
from tablelog.service.http.tokens import digest
from tablelog.service.sources import Source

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

    def cursor(self, source: Source) -> Cursor:
        cursor = Cursor(source.record, self.line, source.viewer)
        if cursor.variation.name != self.line:
            raise NotFoundError(f"This game has no branch '{self.line}'.")
        cursor.to_ref(parse_ref(self.at))
        return cursor


class Look(PositionQuery):
    pending: list[Text] = Field([], max_length=limits.LINES, description="Lines not yet kept.")
    onward: Literal["nothing", "luck", "carry", "adapt", "bots"] = "nothing"
    policy: Policy | None = Field(None, description="Of the bots that fill in or play on.")
    outline: bool = False


class Saving(shapes.Body):
    to: Literal["file", "store"]
    name: Name | None = Field(None, description="Of a new file, in the server's current folder.")


@router.post("/position", response_model=Json)
def position(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: Look,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The drawn table at a step, with its moves and forms. Nothing is stored."""
    source = caller.source(game_id, seat, reveal).for_officials()
    if body.pending:
        _check_recorded(source)
        source = source.with_record(with_lines_as_played(source.whole, body.pending).record)
    cursor, desk = body.cursor(source), caller.service.settings.desk
    version = len(source.stored_links) - 1
    found: Json = {"line": cursor.variation.name, "at": cursor.at, "version": version}
    if body.outline:
        found["outline"] = outline(cursor, source.audit()) | {
            "version": version,
            "hosted": is_hosted(source.whole),
            "secret": source.secret,
            "file": desk and desk.file_of(source.name),
            "unsaved": desk and not desk.is_saved(source.name),
        }
    if not body.tried and body.onward == "nothing":
        return answer(found | stage(cursor))
    lines = [tried.line for tried in body.tried]
    return answer(found | tried_stage(cursor, lines, Carrying(Onward(body.onward), body.policy)))


def _check_recorded(source: Source) -> None:
    if is_hosted(source.whole):
        raise ConflictError("A hosted game takes its moves one by one, and only legal ones.")


@router.post("/lines", status_code=201, response_model=Json)
async def lines(
    caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewLines, key: Key = None
) -> Response:
    """Add what happened at a real table, legal or not: all of the lines, or none."""
    line_hash = digest("\n".join(body.lines))

    def command(game: StoredGame, _: Host) -> int:
        if earlier := game.answered.get(None, {}).get(digest(key or "")):
            if earlier.line_hash != line_hash or not isinstance(earlier.answer, Accepted):
                raise ConflictError("This Idempotency-Key was used for other lines.")
            return earlier.answer.version
        _check_recorded(Source(game.game_id, game.record))
        if body.version not in (None, len(game.links) - 1):
            raise moved_on()
        added = with_lines_as_played(game.record, body.lines)
        for entry in added.entries:
            game.add(entry)
        taken = Accepted(None, len(game.links) - 1, Host(added.record).finished)
        if key:
            game.answer(None, digest(key), line_hash, taken)
        return taken.version

    live = (await run_in_threadpool(caller.at, game_id, officials_only=True)).live
    _, version = await run_in_threadpool(live.update, command, afresh=True)
    caller.service.watcher.wake(live)
    return answer({"version": version}, 201)


@router.get("/search", response_model=Json)
def search(
    caller: AuthenticatedCaller,
    game_id: GameId,
    words: Text,
    line: Name = MAIN,
    reveal: Reveal = False,
) -> Response:
    """The steps that fit most of these words, as `tablelog find` gives them."""
    source = caller.source(game_id, None, reveal, line)
    found = find(source.judgement, source.viewer, description=words)
    return answer({"steps": list(map(ref_of, found.frames)), "unused": found.unused_words})


@router.post("/rulings/preview", response_model=Json)
def preview(
    caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewRuling, reveal: Reveal = False
) -> Response:
    """What a ruling would change. Send its `version` with the ruling itself."""
    source = caller.source(game_id, None, reveal)
    setup, above = source.whole.setup, above_in(source.record)
    entry = ruling_entry(setup, body.ruling, body.by, body.reason, above, body.claims)
    after, ruling = source.previewing(entry), seen_at_the_time(setup, entry.event, source.viewer)
    assert isinstance(ruling, Ruling)
    judged, audits = (source.judgement, after.judgement), (source.audit(), after.audit())
    more = {
        "opens_the_hands": opens_the_hands(source.whole, after.whole),
        "hands": hands_warning(source.whole, after.whole),
        "version": len(source.stored_links) - 1,
    }
    return answer(ruling_preview(ruling, judged, audits) | more)


@router.get("/alternatives", response_model=dict[Literal["alternatives"], list[Json]])
def other_moves(
    caller: AuthenticatedCaller,
    game_id: GameId,
    step: Name,
    seat: AsSeat = None,
    reveal: Reveal = False,
) -> Response:
    """The legal moves in the place of a step, and how the game would then have ended."""
    source = caller.source(game_id, seat, reveal)
    found = alternatives(source.seen_judgement, parse_ref(step), source.viewer)
    return answer({"alternatives": list(found)})


@router.post("/save", response_model=Json)
def save(caller: AuthenticatedCaller, game_id: GameId, body: Saving) -> Response:
    """Under `tablelog open`: write the game to its file, to a new one, or to the store."""
    game_id = caller.source(game_id, None, False).name
    if (desk := caller.service.settings.desk) is None:
        raise ConflictError("This game is in the store, which has kept every change.")
    return answer({"saved": desk.save(game_id, body.to, body.name)})
