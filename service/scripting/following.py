"""The notification log as the lines of games."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import cast
from uuid import UUID

from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.aggregate.lines import LineAdded, StreamEvent
from tablelog.domain.events.lines import Note, PlayerStep, UnknownStep
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.seeds import is_running
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.telling import Parts
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.projections.withheld_words import without_words
from tablelog.service.application import GameStore
from tablelog.service.scripting.store_event import StoreEvent
from tablelog.service.store.mapper import read_in_game

_BATCH = 5_000


def lines_after(store: GameStore, position: int, reveal: bool) -> Iterator[StoreEvent]:
    def game_of(stream: UUID) -> tuple[str, Setup, int] | None:
        if not store.is_game(stream) or (game := store.get(stream)) is None:
            return None
        secret = not reveal and is_running(game.entries)
        return game.game_id, game.header.setup, PUBLIC if secret else EVERYTHING

    while batch := store.notifications_after(position, _BATCH):
        known = lru_cache(maxsize=None)(game_of)  # for one batch: a game may be reopened
        for stored in batch:
            if (game := known(stored.originator_id)) is None:
                continue
            game_id, setup, viewer = game
            event = read_in_game(cast(StreamEvent, store.mapper.to_domain_event(stored)), setup)
            if isinstance(event, StoredGame.Created):
                yield StoreEvent(
                    stored.id, game_id, stored.topic, f"game: {setup.rules.name}", None, "", {}
                )
            elif isinstance(event, LineAdded):
                line = seen_at_the_time(setup, event.event, viewer)
                if viewer == PUBLIC and setup.rules.view.HIDES_HANDS:
                    if isinstance(line, Note):
                        continue
                    line = without_words(setup, line, viewer)
                player, parts = None, Parts("", {})
                if isinstance(line, PlayerStep):
                    player = setup.players[line.seat]
                    parts = (
                        parts if isinstance(line, UnknownStep) else setup.rules.notation.parts(line)
                    )
                yield StoreEvent(
                    stored.id, game_id, line.TOPIC, write_event(setup, line), player, *parts
                )
        position = batch[-1].id
