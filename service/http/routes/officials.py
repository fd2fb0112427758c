"""The routes of officials."""

from __future__ import annotations

import secrets
from typing import Literal
from urllib.parse import quote

import segno
from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, NotFoundError, TablelogError
from tablelog.domain.events.lines import Result
from tablelog.domain.record.record import Entry, Header, Record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.phrases import unknown
from tablelog.replays.additions import above_in, claim_entry, ruling_entry
from tablelog.replays.audit.audit import Checks
from tablelog.replays.pages.report import report_html
from tablelog.service.headers import new_header
from tablelog.service.http.access import AuthenticatedCaller, Service
from tablelog.service.http.live.submissions import Submission
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.seats import added
from tablelog.service.http.routes.shapes import AsSeat, GameId, Key, Reveal, answer, problems
from tablelog.service.http.tokens import digest, repeatable_token, seat_token
from tablelog.service.listing import listing
from tablelog.service.new_games import hosted_game, id_for, recorded_game
from tablelog.service.scorekeeping.importing import import_records

router = APIRouter(prefix="/v1")
of_game = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404))


@router.post("/games", status_code=201, response_model=shapes.Seats, responses=problems(409))
def create(caller: AuthenticatedCaller, body: shapes.NewGame, key: Key = None) -> Response:
    """Host a new game with a token for each seat, or begin the record of one on a real table."""
    caller.as_official()
    store, key = caller.service.store, key or secrets.token_hex()
    try:
        header = _header(caller.service, body).with_id(id_for(key))
    except NotFoundError as error:
        raise TablelogError(str(error)) from None
    if body.result is not None:  # With no id of its own, it is known by its table.
        alone = Record(header.with_id(None), (Entry(_result(body.players, body.result)),))
        return answer({"id": import_records(store, [alone])[0].id, "seats": {}}, 201)
    game = recorded_game(header, body.round) if body.recorded else hosted_game(header)
    for seat in () if body.recorded else range(len(body.players)):
        game.issue_token(seat, digest(repeatable_token(game, seat, caller.token, key)))
    try:
        store.create(game)
    except ConflictError:
        asked, game = game, store.load(game.game_id)
        if _beginning(asked) != _beginning(game):
            raise ConflictError("This Idempotency-Key was used for another game.") from None
    tokens = {
        seat: repeatable_token(game, seat, caller.token, key)
        for seat in game.token_hashes
        if game.seeds
    }
    seats = {
        game.header.setup.players[seat]: token
        for seat, token in tokens.items()
        if digest(token) == game.token_hashes[seat]
    }
    return answer({"id": game.game_id, "seats": seats}, 201)


def _beginning(game: StoredGame) -> tuple[object, ...]:
    return game.links[0], game.entries[0].event, bool(game.seeds)


def _result(players: list[str], totals: list[int]) -> Result:
    if len(totals) != len(players):
        raise TablelogError("A result needs one total for each player.")
    return Result(tuple(enumerate(totals)))


def _header(service: Service, body: shapes.NewGame) -> Header:
    game, shipped = GAMES.named(body.game).name, GAMES.named(body.game).components.EDITIONS
    # A request only picks from these, so it can never name a file.
    own = service.settings.editions.get(game, {})
    editions = {**own, **{name: name for name in shipped}}
    name = body.edition or next(iter(own), shipped[0])
    if name not in editions:
        raise TablelogError(unknown("edition", name, editions))
    table = None if body.table is None else str(body.table)
    if not body.recorded and (body.result is not None or body.round != 1):
        raise TablelogError("Only a game on a real table can begin later, or be a result alone.")
    header = new_header(
        game,
        body.players,
        edition=str(editions[name]),
        # On a real table the box may differ from the estimates.
        named=bool(body.edition or own) or not body.recorded,
        options=[f"{option} = {value}" for option, value in body.options.items()],
        fields={"tournament": body.tournament, "stage": body.stage, "table": table},
        result_alone=body.result is not None,
    )
    last = header.setup.rules.start(header.setup).last_round
    if not 1 <= body.round <= last:
        raise TablelogError(f"This game has rounds 1 to {last}.")
    return header


@router.get("/service", response_model=Json)
def service(caller: AuthenticatedCaller) -> Response:
    """How the service was started: the `address` for other devices, and whether it is `private`."""
    caller.as_official()
    settings = caller.service.settings
    scratch = settings.desk is not None
    return answer({"address": settings.address, "private": settings.private, "scratch": scratch})


@router.get("/games", response_model=dict[Literal["games"], list[Json]])
def games(caller: AuthenticatedCaller) -> Response:
    """Every stored game, oldest first, as `tablelog list --json` gives it."""
    caller.as_official()
    return answer({"games": [game.as_json() for game in listing(caller.service.store)]})


@of_game.post("/tokens", status_code=201, response_model=shapes.Seats, responses=problems(409))
async def token(caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewToken) -> Response:
    """A new token for a seat. Its old one stops working, and its streams end."""
    live = (await run_in_threadpool(caller.at, game_id, officials_only=True)).live
    if not live.snapshot.hosted:
        raise ConflictError("This game is not hosted, so its seats have no tokens.")
    setup = live.snapshot.setup
    seat = setup.seat(body.seat)
    _, made = await run_in_threadpool(live.update, lambda game, _: seat_token(game, seat))
    caller.service.watcher.wake(live)
    return answer({"id": live.snapshot.game_id, "seats": {setup.players[seat]: made}}, 201)


@of_game.post("/links", response_model=dict[str, Json | None])
def links(caller: AuthenticatedCaller, game_id: GameId, body: shapes.Links) -> Response:
    """For each token: its seat's link and that link's QR code, or null if it no longer works."""
    snapshot = caller.at(game_id, officials_only=True).live.snapshot

    def slip(name: str, token: str) -> Json | None:
        if snapshot.token_hashes.get(snapshot.setup.seat(name)) != digest(token):
            return None
        link = f"{body.address.rstrip('/')}/games/{quote(snapshot.game_id, safe='')}#{token}"
        return {"link": link, "qr": segno.make_qr(link).svg_data_uri(scale=4, light="#fff")}

    return answer({name: slip(name, token) for name, token in body.seats.items()})


@of_game.post("/claims", status_code=201, response_model=shapes.Taken, responses=problems(409))
async def claim(
    caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewClaim, key: Key = None
) -> Response:
    """File a protest. While hands are hidden, only officials and its author read its words."""

    def submission(record: Record, _: int | None) -> Submission:
        return Submission(claim_entry(record.setup, body.text, body.by), None, key, body.version)

    return await added(caller, game_id, submission, officials_only=True)


@of_game.post("/rulings", status_code=201, response_model=shapes.Taken, responses=problems(409))
async def rule(
    caller: AuthenticatedCaller,
    game_id: GameId,
    body: shapes.NewRuling,
    key: Key = None,
    reveal: Reveal = False,
) -> Response:
    """Make a ruling. While hands are hidden, only officials read its reason."""

    def submission(record: Record, _: int | None) -> Submission:
        above = above_in(record)
        entry = ruling_entry(record.setup, body.ruling, body.by, body.reason, above, body.claims)
        return Submission(entry, None, key, body.version, reveal=reveal)

    return await added(caller, game_id, submission, officials_only=True)


@of_game.get("/audit", response_model=Json)
def audit(
    caller: AuthenticatedCaller, game_id: GameId, seat: AsSeat = None, reveal: Reveal = False
) -> Response:
    """What `tablelog audit --json` gives, with the words that the seats still wait for."""
    return answer(caller.source(game_id, seat, reveal).for_officials().audit().as_json())


@of_game.get("/report", response_class=HTMLResponse)
async def report(
    caller: AuthenticatedCaller, game_id: GameId, seat: AsSeat = None, reveal: Reveal = False
) -> str:
    """The dispute report."""
    source = await run_in_threadpool(caller.source, game_id, seat, reveal)
    checks = Checks(stored_links=source.stored_links)
    return await caller.service.drawn(
        lambda: report_html(source.whole, source.name, viewer=source.viewer, checks=checks)
    )
