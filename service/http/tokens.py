"""Bearer tokens. They are too random to guess, so a plain hash is enough to store them by."""

from __future__ import annotations

import secrets
from hashlib import sha256
from hmac import compare_digest
from uuid import UUID

from tablelog.domain.aggregate import TOKEN_ISSUED, Fact, Private, StoredGame
from tablelog.service.store.store import Store, retrying

_OFFICIALS_STREAM = UUID("0ff1c1a1-5b0a-4f43-9c57-7461626c656c")


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _new_token() -> str:
    return secrets.token_hex(20)


def seat_token(seat: int) -> tuple[str, Private]:
    """A token, and the event that puts it in the place of the seat's earlier one."""
    token = _new_token()
    return token, (TOKEN_ISSUED, {"seat": seat, "hash": digest(token)})


def seat_hashes(game: StoredGame) -> dict[int, str]:
    return {issued["seat"]: issued["hash"] for issued in game.kept(TOKEN_ISSUED)}


def seat_of(token: str, hashes: dict[int, str]) -> int | None:
    offered = digest(token)
    matches = [seat for seat, kept in hashes.items() if compare_digest(kept, offered)]
    return matches[0] if matches else None


class Officials:
    """Their token is the one that this process was given, or else the store's."""

    def __init__(self, store: Store, given: str | None) -> None:
        self._store, self._given = store, given and digest(given)

    def issue(self, *, replace: bool) -> str | None:
        """A new token for the store, unless one holds already."""

        def attempt() -> str | None:
            issued = self._store.facts(_OFFICIALS_STREAM)
            if self._given or (issued and not replace):
                return None
            token = _new_token()
            fact = Fact(_OFFICIALS_STREAM, len(issued) + 1, TOKEN_ISSUED, {"hash": digest(token)})
            self._store.append([fact])
            return token

        return retrying(attempt)

    def accept(self, token: str) -> bool:
        if self._given:
            return compare_digest(self._given, digest(token))
        latest = self._store.facts(_OFFICIALS_STREAM)[-1:]
        return any(compare_digest(fact.data["hash"], digest(token)) for fact in latest)
