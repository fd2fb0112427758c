"""Who has which result in a store. Every change to that goes through here, and is checked."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from threading import Lock
from typing import TypeVar
from uuid import UUID

from eventsourcing.application import EventSourcedLog
from eventsourcing.domain import CanMutateAggregate
from eventsourcing.persistence import Notification

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.aggregate.tournament import RESULTS_LOG, TournamentAggregate
from tablelog.domain.errors import NotFoundError
from tablelog.domain.messages import Message
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.normalising import fold, tidy
from tablelog.domain.tournament import decisions
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.tournament import ByeKey, bye_key
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut, without_result
from tablelog.projections.standings.sittings import Sitting, Sittings, clash, repeats
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import DAMAGED, content_of, result_of, summary_of
from tablelog.service.application import DAMAGED_ID_PREFIX, GameStore, retrying
from tablelog.service.listing import listing, updates_in
from tablelog.service.mere_moves import is_mere_move
from tablelog.service.scorebook.refusals import (
    both_given,
    in_an_opened_file,
    one_person_twice,
    second_result,
)
from tablelog.service.scorebook.register import Register
from tablelog.service.store.topics import DECISION_CLASSES

T = TypeVar("T")
Events = list[CanMutateAggregate[UUID]]

_MOST_FOLLOWED = 5_000  # events; past that it is quicker to read the list of games again


class Scorebook:
    """It follows the store between changes, so that many of them take linear time.

    Safe to share between threads, if all that is done with it happens inside `change`.
    """

    def __init__(
        self, store: GameStore, in_files: Callable[[], Iterable[Candidate | LeftOut]] = tuple
    ) -> None:
        """`in_files` gives the opened files, which the standings count beside the stored games."""
        self.store, self._in_files, self._lock = store, in_files, Lock()
        self._log = EventSourcedLog(store.events, RESULTS_LOG, TournamentAggregate.ResultsChecked)
        self._log_version = 0
        self._followed: Notification | None = None  # the last event that it has read
        self._own_events = 0  # how many it has saved since
        self._register = Register(store)
        self._games: dict[str, Candidate] = {}  # by id, as their headers have them
        self._sittings = Sittings()
        self.before_moves = Sittings()  # the moved games, where their headers put them
        self._struck = Sittings()  # the games that hold no seats
        # Of the change in hand:
        self._events: Events = []
        self._loaded: dict[str, GameAggregate] = {}
        self._games_before: dict[str, Candidate | None] = {}
        self._sittings_before: dict[Hashable, Sitting | None] = {}
        self._reseated: set[str] = set()  # tournaments whose sittings are out of date

    def change(self, work: Callable[[], T], *, preview: bool = False) -> T:
        """Checks and saves all that `work` does, or nothing. It runs again if it loses a race."""

        def attempt() -> T:
            try:
                result, events = self.checked(work)
                if events and not preview:
                    self._save(events)
                return result
            finally:
                self._discard_unsaved()

        with self._lock:
            return retrying(attempt)

    def checked(self, work: Callable[[], T]) -> tuple[T, Events]:
        """With the events to save, of which one conflicts with any change made meanwhile."""
        self._catch_up()
        result = work()
        self.check()
        events = [*self._events, *self._register.collect_events()]
        if events or self._games_before:
            events.append(self._log.trigger_event(self._log_version + 1))
        return result, events

    def check(self, given: Collection[Hashable] = ()) -> None:
        """Refuses the change in hand, if a person would count twice after it.

        `given` are the keys of the results that come in one file.
        """
        for first, second in self.new_clashes():
            if first is second:
                raise one_person_twice(second)
            if first.key in given and second.key in given:
                raise both_given(first, second)
            raise second_result(first, second, is_new=self.is_new(second))
        if self._sittings_before:
            self._check_beside_files()

    def _check_beside_files(self) -> None:
        for game in self._in_files():
            if not isinstance(game, Candidate) or without_result(game):
                continue
            first = self.sitting_of(game.as_moved(self.tournaments))
            for second in filter(self.is_new, self.sittings.clashing_with(first)):
                is_a_copy = second.key == game.summary.id or repeats(first, second)
                if not is_a_copy and clash(first, second):
                    raise in_an_opened_file(first, second)

    # Reading

    @property
    def tournaments(self) -> Tournaments:
        return self._register.tournaments

    @property
    def sittings(self) -> Sittings:
        """The byes, and the games that have a result or may get one."""
        while self._reseated:
            self._reseat(self._reseated.pop())
        return self._sittings

    def game(self, game_id: str) -> Candidate | None:
        """As its header has it."""
        return self._games.get(game_id)

    def as_moved(self, game_id: str) -> Candidate:
        """A stored game, with the labels that hold."""
        return self._games[game_id].as_moved(self.tournaments)

    def find(self, game_id: str) -> GameAggregate | None:
        """With what the change in hand has done to it."""
        if game_id not in self._loaded:
            with_no_header = DAMAGED_ID_PREFIX + GameAggregate.create_id(game_id).hex
            if game_id in self._games or with_no_header in self._games:
                self._loaded[game_id] = self.store.load(game_id)
        return self._loaded.get(game_id)

    def load(self, game_id: str) -> GameAggregate:
        if game := self.find(tidy(game_id)):
            return game
        raise NotFoundError(Message("the store holds no game '{id}'", id=game_id))

    def games(self) -> Iterator[Candidate]:
        return iter(self._games.values())

    def struck_games_like(self, new: Sitting) -> list[Sitting]:
        """Those of its round with half of its people or more that are void or taken back."""
        near = self._struck.of_the_round_beside(new)
        return [each for each in near if 2 * len(each.people & new.people) >= len(new.seats)]

    def sitting_of(self, game: Candidate) -> Sitting:
        """For a game with the labels that hold, whether it is stored or not."""
        return Sitting.of_game(game.source, game, self.tournaments.named(game.summary.tournament))

    def is_new(self, sitting: Sitting) -> bool:
        """Whether the change in hand enters it."""
        if sitting.is_bye:
            return self._sittings_before.get(sitting.key, sitting) is None
        return self._games_before.get(sitting.game.source, sitting.game) is None

    def new_clashes(self) -> Iterator[tuple[Sitting, Sitting]]:
        """Those that the change in hand makes. An older store may hold others already."""
        sittings = self.sittings
        for key, before in reversed(list(self._sittings_before.items())):  # the newer is second
            second = sittings.get(key)
            if second is None:
                continue
            if second.seats_a_person_twice and not (before and before.seats_a_person_twice):
                yield second, second
            for first in sittings.clashing_with(second):
                earlier = self._sittings_before.get(first.key, first)
                clashed = earlier and before and (clash(earlier, before) or clash(before, earlier))
                if not clashed and not (second.is_bye and repeats(first, second)):
                    yield first, second

    # Changing

    def save(self, game: GameAggregate, judged: Candidate | None = None) -> int:
        """Takes a new or changed game into the change, and gives the number of its new events."""
        events = game.collect_events()
        if events:
            self._loaded[game.game_id] = game
            self.add(events, judged or candidate_of(Judgement(game.record)))
        return len(events)

    def add(self, events: Sequence[CanMutateAggregate[UUID]], game: Candidate) -> None:
        self._events += events
        self.put(game)

    def put(self, game: Candidate) -> None:
        self._games_before.setdefault(game.source, self._games.get(game.source))
        self._games[game.source] = game
        self._seat_game(game.source)

    def decide(self, name: str, decision: Decision) -> bool:
        """Whether it changes anything."""
        byes = []
        if isinstance(decision, decisions.NoBye):
            byes = self.tournaments.named(name).byes_meant_by(decision)
        elif isinstance(decision, decisions.Bye):
            byes = [bye_key(decision)]
        if not self._register.decide(name, decision):
            return False
        for key in byes:
            self._seat_bye(name, key)
        if isinstance(decision, decisions.AboutGame):
            self._seat_games_of(decision)
        elif isinstance(decision, decisions.RenamePlayer | decisions.Distinct | decisions.Undo):
            self._reseated.add(name)
        return True

    # Keeping the sittings up to date

    def _seat(self, key: Hashable, sitting: Sitting | None) -> None:
        self._sittings_before.setdefault(key, self._sittings.get(key))
        if sitting:
            self._sittings.put(sitting)
        else:
            self._sittings.remove(key)

    def _seat_game(self, game_id: str) -> None:
        game = self._games.get(game_id)
        if game and _holds_its_seats(game) and not self.tournaments.set_aside(game.summary):
            self._seat(game_id, self.sitting_of(game.as_moved(self.tournaments)))
        else:
            self._seat(game_id, None)
        self._file_beside(game_id)

    def _file_beside(self, game_id: str) -> None:
        """Keeps the two indexes that follow from a game and its seats."""
        self.before_moves.remove(game_id)
        self._struck.remove(game_id)
        game, seated = self._games.get(game_id), self._sittings.get(game_id)
        if game is None:
            return
        if seated and seated.game.summary != game.summary:
            self.before_moves.put(self.sitting_of(game))
        elif not seated and not self.tournaments.replacement_of(game_id):
            self._struck.put(self.sitting_of(game.as_moved(self.tournaments)))

    def _seat_games_of(self, decision: decisions.AboutGame) -> None:
        self._seat_game(decision.game)
        if isinstance(decision, decisions.ReplaceGame):
            self._seat_game(decision.correction)

    def _seat_bye(self, name: str, key: ByeKey) -> None:
        tournament, own_key = self.tournaments.named(name), key_of_bye(name, key)
        bye = tournament.byes.get(key)
        self._seat(own_key, Sitting.of_bye(own_key, bye, tournament) if bye else None)

    def _reseat(self, name: str) -> None:
        tournament = self.tournaments.named(name)
        for sitting in (*self._sittings.of_tournament(name), *self._struck.of_tournament(name)):
            if isinstance(sitting.entered, decisions.Bye):
                self._seat_bye(name, bye_key(sitting.entered))
            else:
                self._seat_game(sitting.entered.source)
        for key in tournament.byes:
            self._seat_bye(name, key)
        for decision in tournament.decisions:
            if isinstance(decision, decisions.AboutGame):
                self._seat_games_of(decision)

    # Following the store

    def _catch_up(self) -> None:
        # This comes first, so that a change which is missed below still makes a conflict.
        with self.store.database.failures():
            last = self._log.get_last()
        self._log_version = last.originator_version if last else 0
        known, self._followed = self._followed, None  # until all that is new is taken in
        newest = self.store.notification_at(self.store.newest_position())
        if not (known and newest and self._can_follow(known, newest)):
            self._read_all()
        elif newest.id != known.id + self._own_events:
            self._follow(known.id, newest.id)
        self._followed, self._own_events = newest, 0
        self._end_change()

    def _can_follow(self, known: Notification, newest: Notification) -> bool:
        """Not if the news are many, or if a restore has taken the known event away."""
        if newest.id - known.id > self._own_events + _MOST_FOLLOWED:
            return False
        found = self.store.notification_at(known.id)
        return found is not None and (found.id, found.state) == (known.id, known.state)

    def _follow(self, position: int, end: int) -> None:
        while position < end and (news := self.store.notifications_after(position, _MOST_FOLLOWED)):
            if any(event.topic in DECISION_CLASSES for event in news):
                self._read_tournaments()
            running = {
                GameAggregate.create_id(game.source)
                for game in self._games.values()
                if game.runs_here
            }
            bearing = [e for e in news if not (e.originator_id in running and is_mere_move(e))]
            for update in updates_in(self.store, bearing):
                self.put(Candidate.of(update.game))
            position = news[-1].id

    def _read_all(self) -> None:
        self._games = {game.source: game for game in map(Candidate.of, listing(self.store))}
        self._read_tournaments()

    def _read_tournaments(self) -> None:
        self._register, self._sittings = Register(self.store), Sittings()
        self.before_moves, self._struck = Sittings(), Sittings()
        for game_id in self._games:
            self._seat_game(game_id)
        for tournament in self.tournaments:
            for key in tournament.byes:
                self._seat_bye(tournament.name, key)

    def _save(self, events: Events) -> None:
        self.store.save(*events)
        self._own_events = len(events)
        self._register.mark_saved()
        self._end_change()

    def _discard_unsaved(self) -> None:
        followed, self._followed = self._followed, None  # in case the store fails meanwhile
        for game_id, game in self._games_before.items():
            if game:
                self._games[game_id] = game
            else:
                del self._games[game_id]
        for key, sitting in list(self._sittings_before.items()):
            self._seat(key, sitting)
        self._register.discard_unsaved()
        for key in self._sittings_before:
            if isinstance(key, str):
                self._file_beside(key)
        self._end_change()
        self._followed = followed

    def _end_change(self) -> None:
        self._events, self._games_before, self._sittings_before = [], {}, {}
        self._loaded, self._reseated = {}, set()


def candidate_of(judgement: Judgement) -> Candidate:
    """Of a game with an id, as far as the checks need it."""
    summary = summary_of(judgement.record, judgement.verdict, judgement)
    result = result_of(judgement, open_claims=0) if judgement.finished else None
    return Candidate(summary.id or "", summary, result, content=content_of(judgement))


def key_of_bye(tournament: str, key: ByeKey) -> Hashable:
    return fold(tournament), key


def _is_void(game: Candidate) -> bool:
    return game.result is not None and not game.result.outcomes


def _holds_its_seats(game: Candidate) -> bool:
    """A void game may be played again, and a damaged one entered again."""
    return not _is_void(game) and game.summary.verdict != DAMAGED
