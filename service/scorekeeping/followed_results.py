"""The store's results and decisions, kept up to date without reading a game for each move."""

from __future__ import annotations

import re
from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import Notification

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.service.application import DAMAGED_ID_PREFIX, GameStore
from tablelog.service.listing import saved_listing, updates_in
from tablelog.service.mere_moves import is_mere_move
from tablelog.service.scorebook.register import Register
from tablelog.service.store.topics import DECISION_CLASSES

_BATCH = 1_000
_LISTING_SECONDS = 60  # `rebuild` can change the saved list, and leaves no trace in the log

_Stream = UUID | str


class Results(NamedTuple):
    """Never changes, so any thread may read it. A running game's summary may lag behind."""

    games: Sequence[Candidate]
    tournaments: Tournaments


class FollowedResults:
    """For one thread at a time. It begins at the saved list of games, and writes nothing."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._last_read: Notification | None = None
        self._listing_read = 0.0
        self._games: dict[_Stream, Candidate] = {}
        self._read_at: dict[_Stream, int] = {}  # the log's position, for those that were read here
        self._results = Results((), Tournaments())

    def current(self) -> Results:
        """The same object, as long as only moves have come."""
        last, self._last_read = self._last_read, None  # After a failure it begins anew.
        newest = self._store.notification_at(self._store.newest_position())
        end = newest.id if newest else 0
        tournaments: Tournaments | None = self._results.tournaments
        if (
            last is None or self._store.notification_at(last.id) != last
        ):  # A restore has taken it away.
            self._games, self._read_at = {}, {}
            position, tournaments = self._take_saved_listing(), None
        else:
            position = last.id
            if monotonic() - self._listing_read > _LISTING_SECONDS:
                self._take_saved_listing()

        touched: dict[_Stream, Notification] = {}
        while position < end and (news := self._store.notifications_after(position, _BATCH)):
            for event in news:
                if event.topic in DECISION_CLASSES:
                    tournaments = None
                elif event.originator_id in touched or not self._is_mere_move(event):
                    touched[event.originator_id] = event
            position = news[-1].id
        for stream, event in touched.items():
            for update in updates_in(self._store, [event]):
                self._games[stream], self._read_at[stream] = Candidate.of(update.game), event.id

        games = list(self._games.values())
        results = Results(games, tournaments or Register(self._store).tournaments)
        if results != self._results:
            self._results = results
        self._last_read = newest
        return self._results

    def _is_mere_move(self, event: Notification) -> bool:
        game = self._games.get(event.originator_id)
        return game is not None and game.runs_here and is_mere_move(event)

    def _take_saved_listing(self) -> int:
        """Gives the position in the log up to which it holds all."""
        position, games = saved_listing(self._store)
        for game in map(Candidate.of, games):
            stream = _stream_of(game.source)
            if self._read_at.get(stream, 0) <= position:
                self._games[stream] = game
        self._listing_read = monotonic()
        return position


def _stream_of(game_id: str) -> UUID:
    if lost := re.fullmatch(f"{DAMAGED_ID_PREFIX}([0-9a-f]{{32}})", game_id):
        return UUID(lost[1])
    return GameAggregate.create_id(game_id)
