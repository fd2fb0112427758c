"""Runs the service until it is told to stop."""

from __future__ import annotations

import signal
import socket
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import uvicorn

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import tidy
from tablelog.service import logs
from tablelog.service.application import GameStore
from tablelog.service.files.edition_files import read_edition
from tablelog.service.http import limits
from tablelog.service.http.access import Service, Settings
from tablelog.service.http.addresses import BACKLOG
from tablelog.service.http.app import make_app
from tablelog.service.http.protocol import Protocol
from tablelog.service.http.tokens import Officials
from tablelog.service.http.work.painting import keep_collections_short

_STOP_SECONDS = 10


def serve(
    store: GameStore,
    listener: socket.socket,
    officials: Officials,
    settings: Settings,
    rate: int,
    ready: Callable[[], None],
) -> None:
    if not settings.private:
        logs.turn_on(as_json=True)
    service = Service(store, officials, settings)
    config = uvicorn.Config(
        make_app(service, rate),
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        http=Protocol,
        backlog=BACKLOG,
        timeout_keep_alive=75,  # longer than a proxy's, which would otherwise meet a closed socket
        timeout_graceful_shutdown=_STOP_SECONDS,
    )

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            service.jobs.stop()
            service.players_jobs.stop()
            await super().shutdown(sockets)

    server = Server(config)
    # uvicorn raises the signal again when it has stopped, which would make that a failure.
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    _allow_open_files()
    # A move waits for the interpreter several times, behind any thread that loads a game.
    sys.setswitchinterval(0.001)
    keep_collections_short()
    ready()
    server.run([listener])
    logs.log_always("stopped")


def editions_in(files: Iterable[Path]) -> dict[str, dict[str, Path]]:
    """By game, and by the name that a request uses."""
    editions: dict[str, dict[str, Path]] = {}
    for path in files:
        of_game, name = editions.setdefault(read_edition(path).game, {}), tidy(path.name)
        if name in (*of_game, *GAMES.editions.names):
            raise TablelogError(Message("two editions are called {name}", name=name))
        of_game[name] = path.absolute()
    return editions


def _allow_open_files() -> None:
    """Each stream is one, and the usual allowance is 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource  # not on Windows

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * limits.STREAMS
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
