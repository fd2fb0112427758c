"""Takes records and byes into the store. A game is stored once, and nobody gets two results."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.notation.earlier_versions import continues_after_correction
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.normalising import tidy
from tablelog.domain.tournament.decisions import Bye, NoBye, NoResult
from tablelog.domain.tournament.tournament import Tournament, bye_key
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.sittings import Sitting, is_same_game, repeats
from tablelog.service.application import AlreadyStoredError
from tablelog.service.new_games import id_for_a_result
from tablelog.service.scorebook.book import Scorebook, candidate_of
from tablelog.service.scorebook.confirmations import (
    Confirmation,
    Outcome,
    confirm_bye,
    confirm_game,
)
from tablelog.service.scorebook.correcting import (
    Official,
    correct,
    game_to_correct,
    join,
    keep_labels,
)
from tablelog.service.scorebook.deciding import check_bye_points, take_over
from tablelog.service.scorebook.merging import (
    contradiction_of,
    extend,
    for_the_store,
    identify,
    outdated_branches,
)
from tablelog.service.scorebook.refusals import SecondResultError, changed_since, described


class NothingReplacedError(TablelogError):
    def __init__(self) -> None:
        super().__init__(
            Message(
                "This replaces nothing, since no stored result differs from it in the same round "
                "or has its players and totals. Nothing was stored."
            )
        )
        self.on_the_command_line("If it is new, import it without --replace.", sentence=True)


class Imported(NamedTuple):
    games: list[Confirmation]
    byes: list[Confirmation]

    @property
    def outcomes(self) -> set[Outcome]:
        return {each.outcome for each in (*self.games, *self.byes)}

    def check_replaced(self) -> None:
        """For a request to replace. Where it would have stored something, it is refused already."""
        if Outcome.REPLACED not in self.outcomes:
            raise NothingReplacedError


class ImportOptions(NamedTuple):
    tournament: str | None = None  # for a record that names none
    stage: str | None = None  # likewise
    replacing: Official | None = None  # who says that this corrects what is stored
    own_branches: bool = False  # delete the stored branches that a record lacks or contradicts
    preview: bool = False  # save nothing


def import_results(
    book: Scorebook,
    records: Sequence[Record],
    tournaments: Sequence[Tournament] = (),
    options: ImportOptions = ImportOptions(),  # noqa: B008 - it cannot be changed
) -> Imported:
    """In one transaction: all of them, or none."""
    records = [for_the_store(record) for record in records]
    return book.change(
        lambda: _Import(book, options).run(records, tournaments), preview=options.preview
    )


def store_new_game(book: Scorebook, game: GameAggregate) -> None:
    """One that begins here, hosted or on a real table. It holds its players' seats from now on."""
    if not game.header.get("stage") and not game.header.get("table"):
        book.store.create(game)  # Nothing can clash with it yet.
        return
    events = game.collect_events()

    def work() -> None:
        if book.find(game.game_id):
            raise AlreadyStoredError(game.game_id)
        book.add(events, candidate_of(Judgement(game.record)))

    try:
        book.change(work)
    except SecondResultError as error:
        raise error.as_final() from None


class _Arrival(NamedTuple):
    """A record with its id."""

    record: Record
    as_written: Candidate
    game: Candidate  # with the labels that would hold
    came_with_id: bool
    resembles: str | None  # another stored game that begins in the same way


class _Taken(NamedTuple):
    id: str
    outcome: Outcome
    events: int


class _Import:
    """One attempt at one transaction."""

    def __init__(self, book: Scorebook, options: ImportOptions) -> None:
        self._book, self._options = book, options
        self._spoken_for: set[str] = set()  # stored games that one of these records stands for
        self._replaced: dict[str | Bye, list[Message]] = {}  # by the game's id or the bye that does

    def run(self, records: Sequence[Record], tournaments: Sequence[Tournament]) -> Imported:
        book, official = self._book, self._options.replacing
        byes = [(each.name, bye) for each in tournaments for bye in each.byes.values()]
        known_byes = [bye_key(bye) in book.tournaments.named(name).byes for name, bye in byes]
        for tournament in tournaments:
            take_over(book, tournament)
            check_bye_points(book.tournaments.named(tournament.name))
        if official:
            sittings = (book.sitting_of(self._arrival(record).game) for record in records)
            self._spoken_for = set(filter(None, map(self._repeated_by, sittings)))
        arrivals, taken = [], []
        for record in records:
            arrivals.append(self._arrival(record))
            taken.append(self._take(arrivals[-1]))
            self._spoken_for.add(taken[-1].id)
        if official:
            self._take_back_byes(official)

        imported = Imported([], [])
        for arrival, (game_id, outcome, events) in zip(arrivals, taken, strict=True):
            resembles = arrival.resembles if game_id == arrival.game.source else None
            confirmed = confirm_game(book, game_id, outcome, resembles)
            imported.games.append(
                self._noting_what_went(game_id, confirmed._replace(events=events))
            )
        for (name, bye), is_known in zip(byes, known_byes, strict=True):
            outcome = Outcome.UNCHANGED if is_known else Outcome.STORED
            imported.byes.append(self._noting_what_went(bye, confirm_bye(book, name, bye, outcome)))
        stores_some = imported.outcomes - {Outcome.UNCHANGED}
        if official and stores_some and Outcome.REPLACED not in stores_some:
            book.check()  # A clash says more.
            raise NothingReplacedError
        return imported

    def _noting_what_went(self, entered: str | Bye, confirmed: Confirmation) -> Confirmation:
        if entered not in self._replaced:
            return confirmed
        remark = Message("It takes the place of {earlier:and}.", earlier=self._replaced[entered])
        return confirmed._replace(outcome=Outcome.REPLACED, remarks=[remark, *confirmed.remarks])

    def _arrival(self, record: Record) -> _Arrival:
        book, header = self._book, record.header
        game_id, resembles = identify(record, book.find)
        given = {"tournament": self._options.tournament, "stage": self._options.stage}
        lacking = {key: tidy(text) for key, text in given.items() if text and not header.get(key)}
        # A seal or a store holds a header as it is. Such a game is moved instead.
        if lacking and not header.is_kept and not book.game(game_id):
            record = record._replace(
                header=header._replace(fields=(*header.fields, *lacking.items()))
            )
            game_id, resembles = identify(record, book.find)
        record = record._replace(header=record.header.with_id(game_id))
        as_written = candidate_of(Judgement(record))
        game = as_written.as_moved(book.tournaments)
        summary = game.summary._replace(
            tournament=game.summary.tournament or lacking.get("tournament"),
            stage=game.summary.stage or lacking.get("stage"),
        )
        game = game._replace(summary=summary)
        return _Arrival(record, as_written, game, bool(header.get("id")), resembles)

    def _take(self, arrival: _Arrival) -> _Taken:
        book, official = self._book, self._options.replacing
        known = book.find(arrival.game.source)
        if known and (taken := self._continue(known, arrival)):
            return taken
        if arrival.came_with_id and book.tournaments.set_aside(arrival.game.summary):
            return self._create(arrival)  # as an export has it

        sitting = book.sitting_of(arrival.game)
        if game_id := self._repeated_by(sitting):
            return _Taken(game_id, Outcome.UNCHANGED, 0)
        for first in self._games_clashing_with(sitting):
            if is_same_game(first, _with_labels_of(first, sitting)):
                events = join(book, first.game.source, arrival.record)
                if events is not None:
                    outcome = Outcome.EXTENDED if events else Outcome.UNCHANGED
                    return _Taken(first.game.source, outcome, events)

        own = self._own_game(arrival) if known else None
        if own in self._spoken_for and not arrival.came_with_id:
            # It is like an earlier version of another game of this file, whose id that keeps.
            header = arrival.record.header.with_id(id_for_a_result(secrets.token_hex()))
            return self._take(self._arrival(arrival.record._replace(header=header)))
        if official:
            found = game_to_correct(book, sitting, self._spoken_for)
            if arrival.came_with_id:
                found = own or found
            if game_id := found or own or arrival.resembles:
                self._replaced.setdefault(game_id, []).append(described(book.as_moved(game_id)))
                events = correct(book, game_id, arrival.record, arrival.game.summary, official)
                return _Taken(game_id, Outcome.REPLACED, events)
        if own:
            stored = book.as_moved(own)
            is_taken_back = isinstance(book.tournaments.set_aside(stored.summary), NoResult)
            raise changed_since(stored, is_taken_back=is_taken_back)
        return self._create(arrival)

    def _create(self, arrival: _Arrival) -> _Taken:
        events = self._book.save(GameAggregate.create(arrival.record), arrival.as_written)
        keep_labels(self._book, arrival.game.summary)
        return _Taken(arrival.game.source, Outcome.STORED, events)

    def _continue(self, known: GameAggregate, arrival: _Arrival) -> _Taken | None:
        """Adds what is new in another copy of a stored game. None if it is no such copy."""
        record = arrival.record
        if not arrival.came_with_id and self._book.tournaments.set_aside(arrival.game.summary):
            return None
        if conflict := contradiction_of(known, record):
            if continues_after_correction(record, known.record):
                known.restate(record)
            elif self._options.replacing or known.record.corrections:
                return None
            else:
                raise conflict.on_the_command_line(
                    "or correct the whole game with --replace --by NAME --reason TEXT"
                )
        else:
            if self._options.own_branches:
                known.edit_branches(*outdated_branches(known.record, record))
            extend(known, record)
        events = self._book.save(known)
        is_moved = keep_labels(self._book, arrival.game.summary)
        return _Taken(
            known.game_id, Outcome.EXTENDED if events or is_moved else Outcome.UNCHANGED, events
        )

    def _own_game(self, arrival: _Arrival) -> str:
        """The stored game of its id, or the one that has replaced it."""
        game_id, seen = arrival.game.source, {arrival.game.source}
        while (newer := self._book.tournaments.replacement_of(game_id)) and newer not in seen:
            seen.add(newer)
            game_id = newer if self._book.game(newer) else game_id
        return game_id

    def _games_clashing_with(self, sitting: Sitting) -> list[Sitting]:
        """With the game of its own id, which a correction may have changed."""
        sittings = self._book.sittings
        own = sittings.get(sitting.key)
        others = [each for each in sittings.clashing_with(sitting) if not each.is_bye]
        return [own, *others] if own else others

    def _repeated_by(self, sitting: Sitting) -> str | None:
        """The stored game that says all that this one does."""
        for first in self._games_clashing_with(sitting):
            if repeats(first, _with_labels_of(first, sitting)):
                return first.game.source
        return None

    def _take_back_byes(self, official: Official) -> None:
        """Those whose place a new result takes."""
        for first, second in list(self._book.new_clashes()):
            if isinstance(old := first.entered, Bye) and not self._book.is_new(first):
                decision = NoBye(old.name, old.stage, old.date, at=timestamp())
                self._book.decide(first.tournament, replace(decision, **official._asdict()))
                new = second.entered
                key = new if isinstance(new, Bye) else new.source
                self._replaced.setdefault(key, []).append(old.title)


def _with_labels_of(first: Sitting, second: Sitting) -> Sitting:
    """Within a round, to leave out the table or the date is not to contradict it."""
    if not second.stage:
        return second
    return second._replace(table=second.table or first.table, date=second.date or first.date)
