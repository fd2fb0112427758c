"""Who is asking, and what they may see and do."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from cachetools import TTLCache
from fastapi import Depends
from fastapi import Request as HttpRequest
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool

from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Listed
from tablelog.service.application import GameStore
from tablelog.service.http import limits
from tablelog.service.http.live.files import LiveFile
from tablelog.service.http.live.games import LiveGame, LiveGames
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.live.waiting_calls import WaitingCalls
from tablelog.service.http.live.watcher import Watcher
from tablelog.service.http.problems import RefusedError
from tablelog.service.http.read_only_links import ReadOnlyLinks, Shown
from tablelog.service.http.shared_standings import SharedStandings
from tablelog.service.http.tokens import Officials, seat_of
from tablelog.service.http.work import tasks
from tablelog.service.http.work.copies import Copies, Sight
from tablelog.service.http.work.jobs import Jobs
from tablelog.service.http.work.painter import Painter
from tablelog.service.open_game import OpenGame
from tablelog.service.requests import ForbiddenError, Request, UnknownTokenError, digest
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.register import Register, games_as_shown

_SEAT_OR_REVEAL = Message("give seat or reveal, not both")
# How long a token that another process has revoked may go on reading the standings.
_SEAT_SECONDS, _LINK_SECONDS = 30, 2
_bearer = HTTPBearer(auto_error=False, description="The officials' token, or a seat's.")


class Settings(NamedTuple):
    editions: Mapping[str, Mapping[str, Path]] = {}  # by game and name
    address: str | None = None  # at which other devices reach the service, if they can
    private: bool = False  # started by `open`, for one user
    files: Mapping[str, LiveFile] = {}  # those that `open` was given, by name


class Service:
    """What the routes of one process share. All of it can be made again from the store."""

    def __init__(self, store: GameStore, officials: Officials, settings: Settings) -> None:
        self.store, self.officials, self.settings = store, officials, settings
        self.games, self.watcher = LiveGames(store, settings.files), Watcher(store)
        self.scorebook = Scorebook(store, self.games_in_files)
        self.copies, self.painter = Copies(), Painter()
        self.jobs, self.players_jobs = Jobs(limits.OFFICIALS_JOBS), Jobs(limits.PLAYERS_JOBS)
        self.waiting_calls = WaitingCalls(store, self.games)
        self.links = ReadOnlyLinks(store)
        self.standings = SharedStandings(store, self.jobs, self.games_in_files)
        # Those whose tokens the store has lately confirmed. They belong to the event loop.
        self.polling_seats: TTLCache[object, bool] = TTLCache(limits.STREAMS, _SEAT_SECONDS)
        self.polling_links: TTLCache[object, bool] = TTLCache(limits.STREAMS, _LINK_SECONDS)

    def tournaments(self) -> Tournaments:
        return Register(self.store).tournaments

    def as_shown(self, stored: Sequence[Listed], known: Tournaments) -> list[Listed]:
        """The store's games, oldest first, and then the opened files."""
        files = (file.listed() for file in self.settings.files.values())
        return games_as_shown([*stored, *files], known)

    def games_in_files(self) -> list[Candidate | LeftOut]:
        """The opened files, which the standings count beside the store's games."""
        return [file.candidate() for file in self.settings.files.values()]


class Visit(NamedTuple):
    """A known token at a game."""

    live: LiveGame
    token: str
    seat: int | None  # None for an official

    def game(self) -> OpenGame:
        """For this token, to add a line to. Its branches may be out of date."""
        snapshot, live = self.live.snapshot, self.live
        seat = None if self.seat is None else snapshot.setup.players[self.seat]
        return OpenGame(
            snapshot.game_id, snapshot.record, seat=seat, is_stored=live.is_store, repository=live
        )

    def request(self, key: str | None, version: int | None, receipt: str | None) -> Request:
        parsed = Receipt.parse(receipt) if receipt else None
        return Request(self.seat, self.token, key, version, parsed)

    def check_token(self, snapshot: Snapshot) -> None:
        if self.seat is not None and seat_of(self.token, snapshot.token_hashes) != self.seat:
            raise UnknownTokenError

    def viewer(self, snapshot: Snapshot, seat: str | None = None, reveal: bool = False) -> int:
        """An official sees only the public table of a running game, unless they ask for more."""
        asked = None if seat is None else snapshot.setup.find_seat(seat)
        if self.seat is not None:
            if reveal or (seat is not None and asked != self.seat):
                raise ForbiddenError(Message("A seat's token sees what that seat sees."))
            return self.seat
        if seat is not None and reveal:
            raise TablelogError(_SEAT_OR_REVEAL)
        if seat is not None:
            return snapshot.setup.seat(seat)
        return PUBLIC if snapshot.secret and not reveal else EVERYTHING


class Caller:
    """Its plain methods read the store, so they run outside the event loop."""

    def __init__(self, request: HttpRequest, token: str) -> None:
        self.service: Service = request.app.state.service
        self.token, self._logged = token, request.scope["logged"]
        self.client = request.receive  # tells when it leaves

    def as_official(self) -> None:
        if not self.service.officials.accept(self.token):
            raise UnknownTokenError
        self._logged["who"] = "official"

    def holds_link(self, shown: Shown, subject: str) -> bool:
        """Whether the token is the read-only link to this."""
        if holds := self.service.links.opens(self.token, shown, subject):
            self._logged["who"] = "link"
        return holds

    def at(self, game_id: str, *, officials_only: bool = False) -> Visit:
        try:
            live = self.service.games.open(game_id)
        except NotFoundError:
            self.as_official()  # Nobody else learns which games there are.
            raise
        seat = seat_of(self.token, live.snapshot.token_hashes)
        if seat is None:
            self.as_official()
        visit = self.admitted(live, seat)
        if officials_only and seat is not None:
            raise ForbiddenError(Message("This is for officials."))
        return visit

    async def polling_at(self, game_id: str) -> Visit:
        """As `at`, but only now and then does a seat wait for the store, or for its game's lock."""
        polled, live = self.service.polling_seats, self.service.games.in_memory(game_id)
        seat = seat_of(self.token, live.snapshot.token_hashes) if live else None
        if live and seat is not None and (game_id, seat) in polled:
            return self.admitted(live, seat)
        visit = await run_in_threadpool(self.at, game_id)
        polled[game_id, visit.seat] = True
        return visit

    async def polls_with_link(self, shown: Shown, subject: str) -> bool:
        """As `holds_link`, but a hall that shares the token shares its check too."""
        polled, link = self.service.polling_links, (digest(self.token), shown, subject)
        if link not in polled:
            if not await run_in_threadpool(self.holds_link, shown, subject):
                return False
            polled[link] = True
        self._logged["who"] = "link"
        return True

    def admitted(self, live: LiveGame, seat: int | None) -> Visit:
        """For a token that is known to hold there."""
        if seat is not None:
            self._logged["who"] = f"p{seat + 1}"
        self._logged["game"] = live.snapshot.game_id
        return Visit(live, self.token, seat)

    def open_game(self, game_id: str, seat: str | None = None, reveal: bool = False) -> OpenGame:
        """For an official: the game as it now is, with its branches."""
        live = self._as_official_at(game_id, seat, reveal)
        return OpenGame.loaded(live.snapshot.game_id, live).seen_by(seat, reveal)

    def _as_official_at(self, game_id: str, seat: str | None, reveal: bool) -> LiveGame:
        live = self.at(game_id, officials_only=True).live
        if seat is not None and reveal:
            raise TablelogError(_SEAT_OR_REVEAL)
        return live

    async def copy_of(self, game_id: str, sight: Sight) -> bytes:
        """For an official's task: the game as it now is."""

        def pickled() -> bytes:
            live = self._as_official_at(game_id, sight.seat, sight.reveal)
            return self.service.copies.pickled(live, sight)

        return await run_in_threadpool(pickled)

    async def worked_out(
        self,
        game_id: str,
        sight: Sight,
        task: Callable[[OpenGame], bytes],
        *,
        is_long: bool = False,
    ) -> bytes:
        """For an official: what a task makes of the game, in a worker."""
        work = partial(tasks.on_copy, task, await self.copy_of(game_id, sight))
        return await self.service.jobs.result(self.client, work, is_long=is_long)


async def _caller(
    request: HttpRequest, offered: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Caller:
    if offered is None:
        raise RefusedError(
            "unauthorised", Message("Send a token, as `Authorization: Bearer TOKEN`.")
        )
    return Caller(request, offered.credentials)


AuthenticatedCaller = Annotated[Caller, Depends(_caller)]
