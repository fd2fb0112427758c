"""The routes by which a seat and a hall read one tournament's standings."""

from __future__ import annotations

import gzip
from functools import partial
from hashlib import sha256
from typing import Annotated
from urllib.parse import quote

import orjson
from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold, tidy
from tablelog.projections.standings.own_place import NO_GAME_COUNTS
from tablelog.projections.standings.public_table import no_table
from tablelog.service.http.access import AuthenticatedCaller, Caller
from tablelog.service.http.qr_codes import is_local, qr_code
from tablelog.service.http.read_only_links import STANDINGS
from tablelog.service.http.routes.shapes import GameId, Name, answer, problems
from tablelog.service.scorekeeping.published import Published, published

_NO_TOURNAMENT = Message("This game is not part of a tournament, so it has no standings.")
_VARY = "Accept-Encoding, Accept-Language"
_UNCHANGED: dict[int | str, Json] = {304: {"description": "The `If-None-Match` still holds."}}
_ADDRESS = Query(
    pattern=r"^https?://[A-Za-z0-9.:_\[\]-]{1,200}/?$",
    description="At which the asker reaches the service. The link is made from it.",
)

router = APIRouter(prefix="/v1")


@router.get("/games/{id}/standings", response_model=Json, responses=problems(404) | _UNCHANGED)
async def seats_standings(
    caller: AuthenticatedCaller, game_id: GameId, request: Request
) -> Response:
    """The standings of this game's tournament, with the seat's own place."""
    visit = await caller.polling_at(game_id)
    snapshot, standings = visit.live.snapshot, caller.service.standings
    tournament = (await standings.tournaments()).of_game(snapshot.record.header, snapshot.game_id)
    if not tournament.name:
        return _polled(request, published(no_table(_NO_TOURNAMENT), {}, is_ranked=False), you=None)
    table, you = await standings.table(tournament.name), None
    if visit.seat is not None and table.is_ranked:
        person = tournament.person(snapshot.setup.players[visit.seat])
        you = table.own_places.get(fold(person)) or {"row": None, "sentences": [NO_GAME_COUNTS]}
    return _polled(request, table, you=you)


@router.get("/hall", response_model=Json, responses=_UNCHANGED)
async def hall_standings(
    caller: AuthenticatedCaller,
    tournament: Name,
    request: Request,
    address: Annotated[str | None, _ADDRESS] = None,
) -> Response:
    """One tournament's standings, for its read-only link. With `address`, also that link."""
    if not await caller.polls_with_link(STANDINGS, _subject(tournament)):
        await run_in_threadpool(caller.as_official)
    table = await caller.service.standings.table(tidy(tournament))
    if address is None:
        return _polled(request, table)
    return _polled(request, table, share=await _link(caller, tournament, address))


@router.get("/hall/link", response_model=Json)
async def hall_link(
    caller: AuthenticatedCaller, tournament: Name, address: Annotated[str, _ADDRESS]
) -> Response:
    """The read-only link to one tournament's standings, and its QR code."""
    await run_in_threadpool(caller.as_official)
    return answer(await _link(caller, tournament, address))


def _subject(tournament: str) -> str:
    if not (subject := fold(tournament)):
        raise TablelogError(Message("Only a tournament with a name has a link for the hall."))
    return subject


async def _link(caller: Caller, tournament: str, address: str) -> Json:
    service = caller.service
    token = await run_in_threadpool(service.links.token, STANDINGS, _subject(tournament))
    if is_local(address):
        address = service.settings.address or address
    link = f"{address.rstrip('/')}/hall?tournament={quote(tidy(tournament), safe='')}#{token}"
    # In a worker, since anyone in the hall can ask for it.
    qr = await service.players_jobs.result(caller.client, partial(qr_code, link), of=caller.token)
    return {"link": link, "qr": qr, "is_local": is_local(address)}


def _polled(request: Request, table: Published, **fields: object) -> Response:
    tag = f'W/"{table.digest}-{sha256(orjson.dumps(fields)).hexdigest()[:8]}"'
    pause = request.app.state.service.standings.pacing.seconds_to_next()
    headers = {"ETag": tag, "Vary": _VARY, "X-Poll-Interval": f"{pause:.2f}"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    body = table.with_fields(**fields)
    # Each new result sends the table to every phone, over one wireless network.
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, 1), "gzip"
    return Response(body, headers=headers, media_type="application/json")
