"""One stored line, as a user's own projection gets it."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.rules.telling import Field


class StoreEvent(NamedTuple):
    position: int  # give the last one to `Store.events` to go on from there
    game_id: str
    topic: str  # such as "divinare.card-played"
    text: str  # the canonical line
    player: str | None
    verb: str  # of a player's step, with its `fields`; else empty
    fields: dict[str, Field]
