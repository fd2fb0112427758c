"""Tokens for links that only show one thing: a tournament's standings, or a finished game.

They are worked out from one key in the store, so any official, process or seat gets the same link.
"""

from __future__ import annotations

import hmac
import secrets
from typing import Literal

from eventsourcing.application import EventSourcedLog

from tablelog.domain.aggregate.game import LINK_KEY_STREAM, NO_TOKEN, GameAggregate
from tablelog.service.application import GameStore, retrying

Shown = Literal["standings", "replay"]
STANDINGS: Shown = "standings"
REPLAY: Shown = "replay"

_TOKEN_BYTES = 16  # fewer than a seat's, so that a seat's is ruled out at once


class ReadOnlyLinks:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._keys = EventSourcedLog(store.events, LINK_KEY_STREAM, GameAggregate.TokenIssued)

    def token(self, shown: Shown, subject: str) -> str:
        return _token(retrying(self._key_or_a_new_one), shown, subject)

    def opens(self, token: str, shown: Shown, subject: str) -> bool:
        latest = self._latest() if len(token) == 2 * _TOKEN_BYTES else None
        if latest is None or latest.hash == NO_TOKEN:
            return False
        expected = _token(latest.hash, shown, subject)
        return hmac.compare_digest(expected.encode(), token.encode(errors="replace"))

    def _key_or_a_new_one(self) -> str:
        latest = self._latest()
        if latest and latest.hash != NO_TOKEN:
            return latest.hash
        key, version = secrets.token_hex(32), latest.originator_version + 1 if latest else 1
        self._store.save(self._keys.trigger_event(version, hash=key))
        return key

    def _latest(self) -> GameAggregate.TokenIssued | None:
        with self._store.database.failures():
            return self._keys.get_last()


def _token(key: str, shown: Shown, subject: str) -> str:
    message = f"{shown} {subject}".encode(errors="replace")
    return hmac.digest(key.encode(), message, "sha256")[:_TOKEN_BYTES].hex()
