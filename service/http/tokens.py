"""Bearer tokens. They are too random to guess, so a plain hash is enough to store them by."""

from __future__ import annotations

import hmac
import secrets
from hmac import compare_digest

from eventsourcing.application import EventSourcedLog

from tablelog.domain.aggregate.game import NO_TOKEN, OFFICIALS_STREAM, GameAggregate
from tablelog.domain.errors import ConflictError
from tablelog.domain.messages import Message
from tablelog.service.application import AlreadyStoredError, GameStore, retrying
from tablelog.service.requests import digest
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.importing import store_new_game


def _new_token() -> str:
    return secrets.token_hex(20)


def seat_token(game: GameAggregate, seat: int) -> str:
    """A new token, in the place of the seat's earlier one."""
    token = _new_token()
    game.issue_token(seat, digest(token))
    return token


def create_with_tokens(
    book: Scorebook, game: GameAggregate, officials_token: str, key: str
) -> dict[str, str]:
    """Store a new game, and give its seats' tokens by name. A repeat with the key gets the same."""
    players = game.header.setup.players
    if game.is_hosted:
        for seat in range(len(players)):
            game.issue_token(seat, digest(_repeatable_token(game, seat, officials_token, key)))
    try:
        store_new_game(book, game)
    except AlreadyStoredError:
        asked, game = game, book.store.load(game.game_id)
        if _beginning(asked) != _beginning(game):
            raise ConflictError(
                Message("This Idempotency-Key was used for another game.")
            ) from None
    tokens = {}
    for seat, kept in game.token_hashes.items():
        token = _repeatable_token(game, seat, officials_token, key)
        if digest(token) == kept:  # not replaced since
            tokens[players[seat]] = token
    return tokens


def _beginning(game: GameAggregate) -> tuple[object, ...]:
    return game.links[0], game.entries[0].event, bool(game.seeds)


def _repeatable_token(game: GameAggregate, seat: int, officials_token: str, key: str) -> str:
    """To make it takes the seed, the officials' token and the key."""
    message = game.seeds[0] + bytes([seat]) + key.encode(errors="replace")
    return hmac.digest(officials_token.encode(errors="replace"), message, "sha256")[:20].hex()


def seat_of(token: str, hashes: dict[int, str]) -> int | None:
    offered = digest(token)
    matches = [seat for seat, kept in hashes.items() if compare_digest(kept, offered)]
    return matches[0] if matches else None


class Officials:
    """Their token is the one that this process was given, or else the store's."""

    def __init__(self, store: GameStore, given: str | None) -> None:
        self._store, self._given = store, digest(given) if given else None
        self._issued = EventSourcedLog(store.events, OFFICIALS_STREAM, GameAggregate.TokenIssued)

    def issue(self, *, replace: bool) -> str | None:
        """A new token for the store, unless one holds already."""

        def attempt() -> str | None:
            latest = self._latest()
            if self._given or (latest and latest.hash != NO_TOKEN and not replace):
                return None
            token, version = _new_token(), latest.originator_version + 1 if latest else 1
            self._store.save(self._issued.trigger_event(version, hash=digest(token)))
            return token

        return retrying(attempt)

    def accept(self, token: str) -> bool:
        if self._given:
            return compare_digest(self._given, digest(token))
        latest = self._latest()
        return latest is not None and compare_digest(latest.hash, digest(token))

    def _latest(self) -> GameAggregate.TokenIssued | None:
        with self._store.database.failures():
            return self._issued.get_last()
