"""The routes by which a seat calls an official, and officials learn of it."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.data import Json
from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import Record
from tablelog.domain.referee.claims import FiledClaim
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import summary_of
from tablelog.replays.audit.decisions import decision_in_words
from tablelog.service.calls import calls_in
from tablelog.service.http.access import AuthenticatedCaller, Visit
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import GameId, Key, answer, problems
from tablelog.service.requests import ForbiddenError

_CALL_CHARACTERS = 500

router = APIRouter(prefix="/v1")


class NewCall(shapes.Body):
    text: Annotated[str, Field(max_length=_CALL_CHARACTERS)] = ""
    about: shapes.Name | None = Field(None, description="The step that it is about, as r2.14.")


@router.post(
    "/games/{id}/calls",
    status_code=201,
    response_model=dict[Literal["calls"], list[Json]],
    responses=problems(403, 404, 409),
)
async def call(
    caller: AuthenticatedCaller, game_id: GameId, body: NewCall, key: Key = None
) -> Response:
    """Call an official: file a claim as this token's seat. Gives all of that seat's calls."""

    def work() -> tuple[Visit, Json]:
        visit = caller.at(game_id)
        seat = _seat_of(visit)
        visit.game().call(body.text, body.about, visit.request(key, None, None))
        return visit, _calls_of(visit.live.snapshot, seat)

    visit, calls = await run_in_threadpool(work)
    caller.service.watcher.wake(visit.live)
    return answer(calls, 201)


@router.get(
    "/games/{id}/calls",
    response_model=dict[Literal["calls"], list[Json]],
    responses=problems(403, 404),
)
def own_calls(caller: AuthenticatedCaller, game_id: GameId) -> Response:
    """This seat's calls, oldest first, each with the rulings in force that answer it."""
    visit = caller.at(game_id)
    return answer(_calls_of(visit.live.snapshot, _seat_of(visit)))


@router.post(
    "/games/{id}/calls/{number}/heard", response_model=Json, responses=problems(403, 404, 409)
)
def hear_call(
    caller: AuthenticatedCaller, game_id: GameId, number: Annotated[int, Path(ge=1, le=999_999)]
) -> Response:
    """Tell the caller, and the other officials, that an official is on their way."""

    def command(game: GameAggregate) -> None:
        if number not in (filed.number for filed in calls_in(line_of_play(game.record))):
            raise NotFoundError(Message("This game has no such call."))
        game.hear_call(number)

    caller.at(game_id, officials_only=True).live.update(command)
    return answer({"heard": True})


@router.get("/calls", response_model=Json)
def waiting_calls(caller: AuthenticatedCaller) -> Response:
    """For officials: every call that no ruling answers, the oldest first."""
    caller.as_official()
    waiting = []
    if games := caller.service.waiting_calls.games():
        tournaments = caller.service.tournaments()
        for snapshot in games:
            table, calls = _table_of(snapshot, tournaments), calls_in(snapshot.line)
            waiting += [table | _call(snapshot, filed) for filed in calls if not filed.answered_by]
    waiting.sort(key=lambda each: each["at"] or "")
    return answer({"calls": waiting, "now": timestamp()})


def _table_of(snapshot: Snapshot, tournaments: Tournaments) -> Json:
    header = Record(snapshot.record.header, ())  # The play has no say in this.
    listed = tournaments.as_moved(summary_of(header, "", Judgement(header)))
    keys = "id", "game", "players", "tournament", "stage", "table"
    return {key: getattr(listed, key) for key in keys}


def _seat_of(visit: Visit) -> int:
    if visit.seat is None:
        raise ForbiddenError(Message("This is for a seat. An official files a claim instead."))
    return visit.seat


def _call(snapshot: Snapshot, filed: FiledClaim) -> Json:
    claim = filed.claim
    said = {"by": claim.by, "text": claim.text, "about": filed.about}
    return {"number": filed.number, **said, "at": filed.at, "heard": _is_heard(snapshot, filed)}


def _is_heard(snapshot: Snapshot, filed: FiledClaim) -> bool:
    """Only until it is answered. If that ruling is overturned, nobody is on their way."""
    if (earlier := snapshot.calls_heard.get(filed.number)) is None:
        return False
    since = snapshot.record.rulings[earlier:]
    return not any(filed.number in (ruling.answers or ()) for ruling in since)


def _calls_of(snapshot: Snapshot, seat: int) -> Json:
    player = snapshot.setup.players[seat]
    return {
        "calls": [
            _call(snapshot, filed)
            | {"decisions": [_decision(snapshot, n, seat) for n in filed.answered_by]}
            for filed in calls_in(snapshot.line)
            if filed.claim.by == player
        ]
    }


def _decision(snapshot: Snapshot, number: int, seat: int) -> Json:
    whole = snapshot.record.rulings[number - 1]
    ruling = snapshot.readable(seen_at_the_time(snapshot.setup, whole, seat), seat)
    assert isinstance(ruling, Ruling)
    return {
        "ruling": number,
        "words": decision_in_words(snapshot.record, ruling),
        "by": ruling.by,
        "reason": ruling.reason if ruling.reason == whole.reason else None,
    }
