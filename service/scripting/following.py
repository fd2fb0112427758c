"""The notification log as the lines of games."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import Notification

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.aggregate.stream import LineAdded
from tablelog.domain.events.lines import Event, Note, PlayerStep, UnknownStep
from tablelog.domain.notation.line_writer import write_event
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
_NewHeader = GameAggregate.Created | GameAggregate.Corrected


class _FollowedGame(NamedTuple):
    id: str
    setups: dict[int, Setup]  # by the version from which each holds
    viewer: int


def lines_after(store: GameStore, position: int, reveal: bool) -> Iterator[StoreEvent]:
    while batch := store.notifications_after(position, _BATCH):
        # For one batch only: a ruling may reopen a game, whose cards are then secret again.
        games: dict[UUID | str, _FollowedGame | None] = {}
        for stored in batch:
            stream = stored.originator_id
            if stream not in games:
                games[stream] = _game_in(store, stream, reveal)
            game = games[stream]
            if game is not None and (event := _store_event(store, game, stored)):
                yield event
        position = batch[-1].id


def _game_in(store: GameStore, stream: UUID | str, reveal: bool) -> _FollowedGame | None:
    if not isinstance(stream, UUID) or not store.is_game(stream):
        return None
    if (game := store.get(stream)) is None:
        return None
    is_secret = not reveal and is_running(game.entries)
    setups = {0: game.header.setup}
    if game.record.corrections:
        with store.database.failures():
            headers = [e for e in store.events.get(stream) if isinstance(e, _NewHeader)]
        setups = {event.originator_version: event.header.setup for event in headers}
    return _FollowedGame(game.game_id, setups, PUBLIC if is_secret else EVERYTHING)


def _store_event(store: GameStore, game: _FollowedGame, stored: Notification) -> StoreEvent | None:
    """None for an event that is no line, or that the viewer may not see."""
    setup = game.setups[max(n for n in game.setups if n <= stored.originator_version)]
    event = read_in_game(store.mapper.to_domain_event(stored), setup)
    if isinstance(event, _NewHeader):
        text = f"game: {setup.rules.name}"
        return StoreEvent(stored.id, game.id, stored.topic, text, player=None, verb="", fields={})
    if isinstance(event, GameAggregate.LinesTakenBack):
        return StoreEvent(stored.id, game.id, stored.topic, "", None, "", {"kept": event.kept})
    if (
        not isinstance(event, LineAdded)
        or (line := _as_seen(setup, event.event, game.viewer)) is None
    ):
        return None
    player = None
    verb, fields = Parts("", {})
    if isinstance(line, PlayerStep):
        player = setup.players[line.seat]
        if type(line) is not UnknownStep:
            verb, fields = setup.rules.notation.parts(line)
    text = write_event(setup, line)
    return StoreEvent(stored.id, game.id, line.TOPIC, text, player, verb, fields)


def _as_seen(setup: Setup, event: Event, viewer: int) -> Event | None:
    event = seen_at_the_time(setup, event, viewer)
    if viewer != PUBLIC or not setup.rules.view.HIDES_HANDS:
        return event
    # Free text could give a hidden card away.
    if isinstance(event, Note):
        return None
    return without_words(setup, event, viewer)
