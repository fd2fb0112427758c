"""New games, ready to be stored."""

from __future__ import annotations

import secrets
from hashlib import sha256

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Round
from tablelog.domain.messages import Message
from tablelog.domain.record.ids import ID_LENGTH, ID_LETTERS, id_from
from tablelog.domain.record.record import Entry, Header, Record


def recorded_game(header: Header, first_round: int = 1) -> GameAggregate:
    """A game on a real table: nothing is dealt."""
    last = header.setup.rules.start(header.setup).last_round
    if not 1 <= first_round <= last:
        raise TablelogError(Message("This game has rounds 1 to {last}.", last=last))
    return GameAggregate.create(Record(_with_id(header), (Entry(Round(first_round)),)))


def hosted_game(header: Header, picked_seed: str | None = None) -> GameAggregate:
    game = GameAggregate.create(Record(_with_id(header), ()))
    game.begin_hosting(picked_seed)
    return game


def id_for(key: str) -> str:
    """The same for each repeat of a request."""
    digest = sha256(f"new game {key}".encode(errors="replace")).digest()
    return "".join(ID_LETTERS[byte % len(ID_LETTERS)] for byte in digest[:ID_LENGTH])


def id_for_a_result(key: str) -> str:
    """As `id_for`, but like a derived id, so that a sheet's row can be known as the same game."""
    return id_from(sha256(f"new result {key}".encode(errors="replace")).digest())


def _with_id(header: Header) -> Header:
    drawn = "".join(secrets.choice(ID_LETTERS) for _ in range(ID_LENGTH))
    return header.with_id(header.get("id") or drawn)
