"""The routes of officials."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, NotFoundError, TablelogError
from tablelog.domain.record.record import Header, Record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.phrases import unknown
from tablelog.projections.standings import read_scales
from tablelog.projections.summaries import Selection
from tablelog.replays.additions import above_in, claim_entry, ruling_entry
from tablelog.replays.audit.audit import Checks
from tablelog.replays.headers import new_header
from tablelog.replays.pages.report import report_html
from tablelog.replays.pages.standings import standings_csv, standings_html
from tablelog.service.http.access import Asker, Caller, Service
from tablelog.service.http.live.submissions import Submission
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.seats import added
from tablelog.service.http.routes.shapes import AsSeat, GameId, Key, Reveal, answer, problems
from tablelog.service.http.tokens import seat_token
from tablelog.service.listing import listing
from tablelog.service.new_games import hosted_game
from tablelog.service.sources import Source
from tablelog.service.standings import standings_of, stored_games

router = APIRouter(prefix="/v1")
of_game = APIRouter(prefix="/v1/games/{id}", responses=problems(403, 404))


@router.post("/games", status_code=201, response_model=shapes.Seats)
def create(caller: Asker, body: shapes.NewGame) -> Response:
    """Host a new game, and make a token for each seat."""
    caller.as_official()
    try:
        game = hosted_game(_header(caller.service, body))
    except NotFoundError as error:
        raise TablelogError(str(error)) from None
    seats = {name: seat_token(game, seat) for seat, name in enumerate(game.header.setup.players)}
    caller.service.store.create(game)
    return answer({"id": game.game_id, "seats": seats}, 201)


def _header(service: Service, body: shapes.NewGame) -> Header:
    game, shipped = GAMES.named(body.game).name, GAMES.named(body.game).components.EDITIONS
    # A request only picks from these, so it can never name a file.
    editions = {**service.editions.get(game, {}), **{name: name for name in shipped}}
    name = body.edition or next(iter(service.editions.get(game, ())), shipped[0])
    if name not in editions:
        raise TablelogError(unknown("edition", name, editions))
    table = None if body.table is None else str(body.table)
    return new_header(
        game,
        body.players,
        edition=str(editions[name]),
        options=[f"{option} = {value}" for option, value in body.options.items()],
        fields={"tournament": body.tournament, "stage": body.stage, "table": table},
    )


@router.get("/games", response_model=dict[Literal["games"], list[Json]])
def games(caller: Asker) -> Response:
    """Every stored game, oldest first, as `tablelog list --json` gives it."""
    caller.as_official()
    return answer({"games": [game.as_json() for game in listing(caller.service.store)]})


@router.get(
    "/standings",
    response_model=Json,
    responses={200: {"content": {"text/html": {}, "text/csv": {}}}},
)
def standings(
    caller: Asker,
    scheme: Literal["5321", "wins"],
    tournament: str | None = None,
    stage: str | None = None,
    points: Annotated[tuple[str, ...], Query(description="For one size of table: 5,3,1")] = (),
    form: Annotated[Literal["json", "html", "csv"], Query(alias="format")] = "json",
) -> Response:
    """The tournament table, with what was counted and what was not."""
    caller.as_official()
    scales, stored = read_scales(scheme, points), stored_games(listing(caller.service.store))
    table = standings_of(stored, scheme, scales, Selection(tournament, stage))
    if form == "csv":
        return Response(standings_csv(table), media_type="text/csv")
    return HTMLResponse(standings_html(table)) if form == "html" else answer(table.as_json())


@of_game.post("/tokens", status_code=201, response_model=shapes.Seats, responses=problems(409))
async def token(caller: Asker, game_id: GameId, body: shapes.NewToken) -> Response:
    """A new token for a seat. Its old one stops working, and its streams end."""
    live = (await run_in_threadpool(caller.at, game_id, officials_only=True)).live
    if not live.snapshot.hosted:
        raise ConflictError("This game is not hosted, so its seats have no tokens.")
    setup = live.snapshot.setup
    seat = setup.seat(body.seat)
    _, made = await run_in_threadpool(live.update, lambda game, _: seat_token(game, seat))
    caller.service.watcher.wake(live)
    return answer({"id": live.snapshot.game_id, "seats": {setup.players[seat]: made}}, 201)


@of_game.post("/claims", status_code=201, response_model=shapes.Taken, responses=problems(409))
async def claim(caller: Asker, game_id: GameId, body: shapes.NewClaim, key: Key = None) -> Response:
    """File a protest. Every seat can read it."""

    def submission(record: Record, _: int | None) -> Submission:
        return Submission(claim_entry(record.setup, body.text, body.by), None, key, body.version)

    return await added(caller, game_id, submission, officials_only=True)


@of_game.post("/rulings", status_code=201, response_model=shapes.Taken, responses=problems(409))
async def rule(caller: Asker, game_id: GameId, body: shapes.NewRuling, key: Key = None) -> Response:
    """Make a ruling. Every seat can read its reason."""

    def submission(record: Record, _: int | None) -> Submission:
        entry = ruling_entry(record.setup, body.ruling, body.by, body.reason, above_in(record))
        return Submission(entry, None, key, body.version)

    return await added(caller, game_id, submission, officials_only=True)


@of_game.get("/audit", response_model=Json)
def audit(caller: Asker, game_id: GameId, seat: AsSeat = None, reveal: Reveal = False) -> Response:
    """What `tablelog audit --json` gives."""
    return answer(_source(caller, game_id, seat, reveal).audit().as_json())


@of_game.get("/report", response_class=HTMLResponse)
async def report(
    caller: Asker, game_id: GameId, seat: AsSeat = None, reveal: Reveal = False
) -> str:
    """The dispute report."""
    source = await run_in_threadpool(_source, caller, game_id, seat, reveal)
    checks = Checks(stored_links=source.stored_links)
    return await caller.service.drawn(
        lambda: report_html(source.whole, source.name, viewer=source.viewer, checks=checks)
    )


def _source(caller: Caller, game_id: str, seat: str | None, reveal: bool) -> Source:
    caller.at(game_id, officials_only=True)
    if seat is not None and reveal:
        raise TablelogError("give seat or reveal, not both")
    game = caller.service.store.load(game_id)
    return Source(game.game_id, game.record, stored=game, seat=seat, reveal=reveal)
