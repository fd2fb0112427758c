"""New games, ready to be stored."""

from __future__ import annotations

import secrets
from hashlib import sha256

from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.events.lines import Round
from tablelog.domain.record.record import Entry, Header, Record
from tablelog.service.hosting import Host

# No letter that is mistaken for another. Ten of them are never an id derived from a chain.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_ID_LENGTH = 10


def recorded_game(header: Header, first_round: int = 1) -> StoredGame:
    """A game on a real table: nothing is dealt."""
    return StoredGame.create(Record(_with_id(header), (Entry(Round(first_round)),)))


def hosted_game(header: Header, picked_seed: str | None = None) -> StoredGame:
    game = StoredGame.create(Record(_with_id(header), ()))
    Host(game.record).begin(picked_seed).add_to(game)
    return game


def id_for(key: str) -> str:
    """The same for each repeat of a request."""
    digest = sha256(f"new game {key}".encode(errors="replace")).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])


def _with_id(header: Header) -> Header:
    drawn = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
    return header.with_id(header.get("id") or drawn)
