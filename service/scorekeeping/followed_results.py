"""The store's results and decisions, kept up to date without reading a game for each move."""

from __future__ import annotations

import re
from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import Notification

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.events.lines import Round
from tablelog.domain.registry import GAMES
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.service.application import DAMAGED_ID_PREFIX, GameStore
from tablelog.service.listing import saved_listing, updates_in
from tablelog.service.scorebook.register import Register
from tablelog.service.store.topics import DECISION_CLASSES

_BATCH = 1_000
_LISTING_SECONDS = 60  # `rebuild` can change the saved list, and leaves no trace in the log
_WITH_A_MOVE = Round.TOPIC, GameAggregate.RequestAnswered.TOPIC
_REVEALED_SEED = b'"seed"'  # in the meta of the line that ends a hosted game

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
        self._seeded: set[_Stream] = set()
        self._results = Results((), Tournaments())

    def current(self) -> Results:
        """The same object, as long as only moves have come."""
        last, self._last_read = self._last_read, None  # After a failure it begins anew.
        newest = self._event_at(self._store.newest_position())
        end = newest.id if newest else 0
        tournaments: Tournaments | None = self._results.tournaments
        if last is None or self._event_at(last.id) != last:  # A restore has taken it away.
            self._games, self._read_at, self._seeded = {}, {}, self._streams_with_a_seed(end)
            position, tournaments = self._take_saved_listing(), None
        else:
            position = last.id
            if monotonic() - self._listing_read > _LISTING_SECONDS:
                self._take_saved_listing()

        touched: dict[_Stream, Notification] = {}
        while position < end and (news := self._store.notifications_after(position, _BATCH)):
            for event in news:
                if event.topic == GameAggregate.SeedChosen.TOPIC:
                    self._seeded.add(event.originator_id)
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
        """Of a running game whose seed is in this store, so that its last line will reveal it."""
        game = self._games.get(event.originator_id)
        if game is None or game.result or not game.summary.hosted:
            return False
        is_move = event.topic in _WITH_A_MOVE or event.topic.partition(".")[0] in GAMES
        return is_move and event.originator_id in self._seeded and _REVEALED_SEED not in event.state

    def _take_saved_listing(self) -> int:
        """Gives the position in the log up to which it holds all."""
        position, games = saved_listing(self._store)
        for game in map(Candidate.of, games):
            stream = _stream_of(game.source)
            if self._read_at.get(stream, 0) <= position:
                self._games[stream] = game
        self._listing_read = monotonic()
        return position

    def _streams_with_a_seed(self, end: int) -> set[_Stream]:
        found: set[_Stream] = set()
        position, topics = 0, [GameAggregate.SeedChosen.TOPIC]
        select = self._store.recorder.select_notifications
        with self._store.database.failures():
            while position < end and (seeds := select(position + 1, _BATCH, end, topics)):
                found.update(event.originator_id for event in seeds)
                position = seeds[-1].id
        return found

    def _event_at(self, position: int) -> Notification | None:
        found = self._store.notifications_after(position - 1, 1) if position else ()
        return found[0] if found else None


def _stream_of(game_id: str) -> UUID:
    if lost := re.fullmatch(f"{DAMAGED_ID_PREFIX}([0-9a-f]{{32}})", game_id):
        return UUID(lost[1])
    return GameAggregate.create_id(game_id)
