"""The routes of officials."""

from __future__ import annotations

import secrets
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Response
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, NotFoundError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.implied_edition import under_boards
from tablelog.domain.record.record import Header
from tablelog.domain.registry import GAMES
from tablelog.domain.text.nearest import unknown_word
from tablelog.service.default_editions import edition_in_force
from tablelog.service.headers import new_header
from tablelog.service.http.access import AuthenticatedCaller, Service
from tablelog.service.http.qr_codes import qr_code
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import AsSeat, GameId, Key, Reveal, answer, problems
from tablelog.service.http.tokens import create_with_tokens, seat_token
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Sight
from tablelog.service.listing import listing
from tablelog.service.new_games import hosted_game, id_for, id_for_a_result, recorded_game
from tablelog.service.requests import digest
from tablelog.service.results import result_alone
from tablelog.service.scorebook.arrivals import ImportOptions
from tablelog.service.scorebook.importing import import_results

router = APIRouter(prefix="/v1")
of_game = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404))


@router.post("/games", status_code=201, response_model=shapes.Seats, responses=problems(409))
def create(caller: AuthenticatedCaller, body: shapes.NewGame, key: Key = None) -> Response:
    """Host a new game with a token for each seat, or begin the record of one on a real table."""
    caller.as_official()
    book, sent_key, key = caller.service.scorebook, key, key or secrets.token_hex()
    try:
        header = header_of(caller.service, body)
    except NotFoundError as error:  # A 404 would speak of the route.
        raise TablelogError(error.message) from None
    if body.is_result:
        record = result_alone(header.with_id(id_for_a_result(key)), body.result, body.places)
        if not header.edition:  # for any play that is added later
            game_name = header.setup.rules.name
            record = under_boards(record, edition_in_force(game_name, book.store, body.tournament))
        official = shapes.replacing(body.replace, body.by, body.reason)
        imported = import_results(book, [record], options=ImportOptions(replacing=official))
        if official and not sent_key:  # With a key it may be a repeat, whose answer was lost.
            imported.check_replaced()
        (kept,) = imported.games
        remarks = [*imported.remarks, *kept.remarks]
        return answer({**kept._asdict(), "remarks": remarks, "seats": {}}, 201)
    if body.replace:
        raise TablelogError(Message("Only a result can replace another."))
    header = header.with_id(id_for(key))
    game = recorded_game(header, body.round) if body.recorded else hosted_game(header)
    seats = create_with_tokens(book, game, caller.token, key)
    return answer({"id": game.game_id, "seats": seats}, 201)


def header_of(service: Service, body: shapes.NewGame) -> Header:
    game, shipped = GAMES.named(body.game).name, GAMES.named(body.game).components.EDITIONS
    # A request only picks from these, so it can never name a file.
    own = service.settings.editions.get(game, {})
    editions = {**own, **{name: name for name in shipped}}
    name = body.edition or next(iter(own), None)
    if name and name not in editions:
        problem = Message("unknown edition '{name}'", name=name)
        raise TablelogError(unknown_word(problem, name, editions))
    if not body.recorded and (body.is_result or body.round != 1):
        raise TablelogError(
            Message("Only a game on a real table can begin later, or be a result alone.")
        )
    table = None if body.table is None else str(body.table)
    return new_header(
        game,
        body.players,
        edition=str(editions[name]) if name else None,
        # On a real table the box may differ from the estimates.
        named=bool(body.edition or own) or not body.recorded,
        options=[f"{option} = {value}" for option, value in body.options.items()],
        fields={
            "tournament": body.tournament,
            "stage": body.stage,
            "table": table,
            "date": body.date,
        },
        result_alone=body.is_result,
        store=service.store,
    )


@router.get("/service", response_model=Json)
def service(caller: AuthenticatedCaller) -> Response:
    """How the service was started: the `address` for other devices, and whether it is `private`."""
    caller.as_official()
    settings = caller.service.settings
    return answer({"address": settings.address, "private": settings.private})


@router.get("/games", response_model=dict[Literal["games"], list[Json]])
def games(caller: AuthenticatedCaller) -> Response:
    """Every stored game, oldest first, as `tablelog list --json` gives it; then any opened file."""
    caller.as_official()
    files, listed = caller.service.settings.files, []
    known = caller.service.tournaments()
    for game in caller.service.as_shown(listing(caller.service.store), known):
        file = game.summary.id if game.summary.id in files else None
        person = known.named(game.summary.tournament).person
        is_result_alone = game.content is not None and not game.content.has_play
        people = list(map(person, game.summary.players))
        listed.append(
            {**game.as_json(), "file": file, "people": people, "result_alone": is_result_alone}
        )
    return answer({"games": listed})


@of_game.post("/tokens", status_code=201, response_model=shapes.Seats, responses=problems(409))
async def token(caller: AuthenticatedCaller, game_id: GameId, body: shapes.NewToken) -> Response:
    """A new token for a seat. Its old one stops working, and its streams end."""
    live = (await run_in_threadpool(caller.at, game_id, officials_only=True)).live
    if not live.snapshot.hosted:
        raise ConflictError(Message("This game is not hosted, so its seats have no tokens."))
    setup = live.snapshot.setup
    seat = setup.seat(body.seat)
    made = await run_in_threadpool(live.update, lambda game: seat_token(game, seat))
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
        return {"link": link, "qr": qr_code(link)}

    return answer({name: slip(name, token) for name, token in body.seats.items()})


@of_game.get("/audit", response_model=Json)
async def audit(
    caller: AuthenticatedCaller, game_id: GameId, seat: AsSeat = None, reveal: Reveal = False
) -> Response:
    """What `tablelog audit --json` gives, with the words that the seats still wait for."""
    sight = Sight(seat, reveal, reads_words=True, checks_chain=True)
    return answer(await caller.worked_out(game_id, sight, tasks.audit))
