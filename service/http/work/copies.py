"""The copy of a game that a worker is handed. A worker never opens the store or a file."""

from __future__ import annotations

import pickle
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN
from tablelog.projections.open_branches import with_open_branches
from tablelog.service.http.live.games import LiveGame
from tablelog.service.open_game import OpenGame
from tablelog.service.requests import ForbiddenError

_KEPT_BYTES = 32_000_000


class Sight(NamedTuple):
    """How a game is asked for."""

    seat: str | None = None
    reveal: bool = False
    line: str = MAIN
    reads_words: bool = False  # those that the seats still wait for
    # The chain covers the hidden cards, so this takes the whole record, as `/record` gives it.
    checks_chain: bool = False
    # For a seat, or with `PUBLIC` for a shared link: only once it is over, and with their branches.
    opened_to: int | None = None


def opened_to(game: OpenGame, viewer: int) -> OpenGame:
    """With every card. It is judged as it was just loaded, since a ruling may reopen a game."""
    if game.secret or not game.judgement.finished:
        raise ForbiddenError(Message("This opens once the game is over."))
    return game.with_record(with_open_branches(game.whole, viewer))


class Copies:
    """Kept while the store holds the same, since loading and masking a game would slow moves."""

    def __init__(self) -> None:
        self._kept: LRUCache[object, bytes] = LRUCache(_KEPT_BYTES, len)
        self._lock = Lock()

    def pickled(self, live: LiveGame, sight: Sight) -> bytes:
        fingerprint = live.fingerprint()
        with self._lock:
            if kept := self._kept.get((fingerprint, sight)):
                return kept
        game = OpenGame.loaded(live.snapshot.game_id, live)
        if sight.opened_to is not None:
            game = opened_to(game, sight.opened_to)
        game = game.seen_by(sight.seat, sight.reveal).on(sight.line)
        game.check_readable()
        if sight.reads_words:
            game = game.for_officials()
        copy = pickle.dumps((game if sight.checks_chain else game.masked()).detached())
        if fingerprint and len(copy) < _KEPT_BYTES:
            with self._lock:
                self._kept[fingerprint, sight] = copy
        return copy
