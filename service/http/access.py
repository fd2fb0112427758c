"""Who is asking, and what they may see and do."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.record.record import MAIN
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.service.application import GameStore
from tablelog.service.desk import Desk
from tablelog.service.http.live.games import LiveGame, LiveGames
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.live.watcher import Watcher
from tablelog.service.http.problems import RefusedError
from tablelog.service.http.tokens import Officials, seat_of
from tablelog.service.sources import Source

_bearer = HTTPBearer(auto_error=False, description="The officials' token, or a seat's.")


class Settings(NamedTuple):
    editions: Mapping[str, Mapping[str, Path]] = {}  # by game and name
    address: str | None = None  # at which other devices reach the service, if they can
    private: bool = False  # started by `open`, for one user
    desk: Desk | None = None  # where the games go, if the store is only a scratch copy


class Service:
    """What the routes of one process share. All of it can be made again from the store."""

    def __init__(self, store: GameStore, officials: Officials, settings: Settings) -> None:
        self.store, self.officials, self.settings = store, officials, settings
        self.games, self.watcher = LiveGames(store), Watcher(store)
        self._drawing = CapacityLimiter(1)
        self.playing_out = CapacityLimiter(1)  # each job has a worker on every core

    async def drawn(self, draw: Callable[[], str]) -> str:
        """A replay takes seconds. One is drawn at a time, so that moves go on meanwhile."""
        return await to_thread.run_sync(draw, limiter=self._drawing)


def _unknown_token() -> RefusedError:
    reasons = "It is for another game or route, or has been replaced."
    return RefusedError("unauthorised", f"This token is not valid here. {reasons}")


class Visit(NamedTuple):
    """A known token at a game."""

    live: LiveGame
    token: str
    seat: int | None  # None for an official

    def check_token(self, snapshot: Snapshot) -> None:
        if self.seat is not None and seat_of(self.token, snapshot.token_hashes) != self.seat:
            raise _unknown_token()

    def viewer(self, snapshot: Snapshot, seat: str | None = None, reveal: bool = False) -> int:
        """An official sees only the public table of a running game, unless they ask for more."""
        asked = None if seat is None else snapshot.setup.find_seat(seat)
        if self.seat is not None:
            if reveal or (seat is not None and asked != self.seat):
                raise RefusedError("forbidden", "A seat's token sees what that seat sees.")
            return self.seat
        if seat is not None and reveal:
            raise TablelogError("give seat or reveal, not both")
        if seat is not None:
            return snapshot.setup.seat(seat)
        return PUBLIC if snapshot.secret and not reveal else EVERYTHING


class Caller:
    """Its methods read the store, so they run outside the event loop."""

    def __init__(self, request: Request, token: str) -> None:
        self.service: Service = request.app.state.service
        self.token, self._logged = token, request.scope["logged"]

    def as_official(self) -> None:
        if not self.service.officials.accept(self.token):
            raise _unknown_token()
        self._logged["who"] = "official"

    def at(self, game_id: str, *, officials_only: bool = False) -> Visit:
        try:
            live = self.service.games.open(game_id)
        except NotFoundError:
            self.as_official()  # Nobody else learns which games there are.
            raise
        seat = seat_of(self.token, live.snapshot.token_hashes)
        if seat is None:
            self.as_official()
        else:
            self._logged["who"] = f"p{seat + 1}"
        self._logged["game"] = live.snapshot.game_id
        if officials_only and seat is not None:
            raise RefusedError("forbidden", "This is for officials.")
        return Visit(live, self.token, seat)

    def source(self, game_id: str, seat: str | None, reveal: bool, line: str = MAIN) -> Source:
        """For an official: the game as the store now has it, with its branches."""
        self.at(game_id, officials_only=True)
        if seat is not None and reveal:
            raise TablelogError("give seat or reveal, not both")
        game = self.service.store.load(game_id)
        return Source(game.game_id, game.record, line, stored=game, seat=seat, reveal=reveal)


async def _caller(
    request: Request, offered: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Caller:
    if offered is None:
        raise RefusedError("unauthorised", "Send a token, as `Authorization: Bearer TOKEN`.")
    return Caller(request, offered.credentials)


AuthenticatedCaller = Annotated[Caller, Depends(_caller)]
