"""Takes records and byes into the store. A game is stored once, and nobody gets two results."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, shortened
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.tournament.decisions import Bye, NoBye, NoResult
from tablelog.domain.tournament.tournament import Tournament, bye_key
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.sittings import Sitting, may_correct
from tablelog.replays.audit.plain_words import line_in_words
from tablelog.service.application import AlreadyStoredError
from tablelog.service.new_games import id_for_a_result
from tablelog.service.scorebook.arrivals import (
    Arrival,
    ImportOptions,
    Taken,
    arrival_of,
    has_other_boards,
    is_an_export_of_one_set_aside,
    remarks_on_boards,
    take_as_a_copy,
)
from tablelog.service.scorebook.book import Scorebook, candidate_of, key_of_bye
from tablelog.service.scorebook.confirmations import (
    Confirmation,
    Outcome,
    confirm_bye,
    confirm_game,
)
from tablelog.service.scorebook.correcting import correct, game_to_correct, keep_labels
from tablelog.service.scorebook.deciding import byes_taken_back, check_bye_points, take_over
from tablelog.service.scorebook.dropped import Dropped
from tablelog.service.scorebook.merging import for_the_store, with_the_later_lines_of
from tablelog.service.scorebook.older_copies import line_taken_back
from tablelog.service.scorebook.penalties import Leaver, check_penalties_stay, penalised_leavers
from tablelog.service.scorebook.refusals import (
    MOST_NAMED,
    SecondResultError,
    bye_taken_back,
    changed_since,
    described,
    either_corrects,
    no_longer_given,
    older_copy,
    second_result,
)


class NothingReplacedError(TablelogError):
    def __init__(self) -> None:
        super().__init__(
            Message(
                "This replaces nothing, since no stored result differs from it in the same round "
                "or has its players and totals. Nothing was stored. If a stored result is wrong in "
                "both its round and its totals, take that back before you enter this as new."
            )
        )
        self.on_the_command_line(Message("A new result needs no --replace."), sentence=True)


class Imported(NamedTuple):
    games: list[Confirmation]
    byes: list[Confirmation]
    remarks: list[Message]

    @property
    def outcomes(self) -> set[Outcome]:
        return {each.outcome for each in (*self.games, *self.byes)}

    def check_replaced(self) -> None:
        """For a request to replace. Where it would have stored something, it is refused already."""
        if Outcome.REPLACED not in self.outcomes:
            raise NothingReplacedError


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


class _Import:
    """One attempt at one transaction.

    Copies are taken first, then corrections, and what is new comes last. So no stored game is
    corrected by one record while another still stands for it.
    """

    def __init__(self, book: Scorebook, options: ImportOptions) -> None:
        self._book, self._options, self._official = book, options, options.replacing
        self._given: set[Hashable] = set()  # the keys of the stored results that these stand for
        self._covering: list[Sitting] = []  # those results as they were
        self._replaced: dict[Hashable, list[Message]] = {}  # by the key of what takes their place
        self._leavers: list[Leaver] = []
        self._with_other_boards: set[str] = set()  # the ids of the games corrected to them

    def run(self, records: Sequence[Record], tournaments: Sequence[Tournament]) -> Imported:
        book = self._book
        byes, new_byes = self._take_decisions(tournaments)
        arrivals = [arrival_of(book, record, self._options) for record in records]
        taken = [self._noted(take_as_a_copy(book, each, self._options)) for each in arrivals]
        if self._official:
            self._check_targets(
                [each for done, each in zip(taken, arrivals, strict=True) if not done]
            )
            taken = [
                done or self._as_a_correction(each)
                for done, each in zip(taken, arrivals, strict=True)
            ]
        is_a_sheet = len(records) + len(byes) > 1
        dropped = Dropped(book, self._covering if is_a_sheet else (), self._given)
        pending = [each for done, each in zip(taken, arrivals, strict=True) if not done]
        try:
            games = [
                done or self._as_new(each, dropped)
                for done, each in zip(taken, arrivals, strict=True)
            ]
            self._settle_byes(new_byes, dropped)
            book.check(self._given)
        except SecondResultError as error:
            raise error.with_others(self._corrected_by(pending)) from None
        remarks = check_penalties_stay(book, self._leavers) + self._remarks_on(dropped)

        imported = Imported([], [], remarks)
        for arrival, (game_id, outcome, events) in zip(arrivals, games, strict=True):
            resembles = arrival.resembles if game_id == arrival.id else None
            confirmed = confirm_game(book, game_id, outcome, resembles)
            of_boards = remarks_on_boards(book, game_id, arrival)
            if game_id in self._with_other_boards:
                of_boards.append(Message("It is now judged by the same boards as this file."))
            confirmed = confirmed._replace(events=events, remarks=[*confirmed.remarks, *of_boards])
            imported.games.append(self._noting_what_went(game_id, confirmed))
        new_keys = {bye.key for bye in new_byes}
        for name, bye in byes:
            key = key_of_bye(name, bye_key(bye))
            outcome = Outcome.STORED if key in new_keys else Outcome.UNCHANGED
            imported.byes.append(self._noting_what_went(key, confirm_bye(book, name, bye, outcome)))
        if self._official and imported.outcomes - {Outcome.UNCHANGED}:
            imported.check_replaced()
        return imported

    def _take_decisions(
        self, tournaments: Sequence[Tournament]
    ) -> tuple[list[tuple[str, Bye]], list[Sitting]]:
        """Gives all their byes, each with its tournament; and those that are new."""
        book, new = self._book, []
        for tournament in tournaments:
            for bye in byes_taken_back(book.tournaments.named(tournament.name), tournament):
                if not self._official:
                    raise bye_taken_back(bye)
                key = key_of_bye(tournament.name, bye_key(bye))
                self._replaced[key] = [Message("the decision that took it back")]
            take_over(book, tournament)
            check_bye_points(book.tournaments.named(tournament.name))
        byes = [(each.name, bye) for each in tournaments for bye in each.byes.values()]
        for name, bye in byes:
            if sitting := book.sittings.get(key_of_bye(name, bye_key(bye))):
                self._given.add(sitting.key)
                if book.is_new(sitting):
                    new.append(sitting)
                else:
                    self._covering.append(sitting)
        return byes, new

    def _settle_byes(self, new_byes: Sequence[Sitting], dropped: Dropped) -> None:
        """Takes back the stored byes whose place something in this file takes."""
        for new in new_byes:
            if stored := dropped.pop_the_one_like(new):
                self._take_back_bye(stored, new)
        if self._official:
            for first, second in list(self._book.new_clashes()):
                if first.is_bye and first.key not in self._given:
                    self._take_back_bye(first, second)

    def _corrected_by(self, pending: Sequence[Arrival]) -> list[Candidate]:
        """The stored games that these would correct, as far as that is plain."""
        book = self._book
        found: list[Candidate] = []
        for arrival in pending:
            firsts = book.sittings.clashing_with(arrival.sitting)
            ids = [each.game.source for each in firsts if may_correct(each, arrival.sitting)]
            ids.append(self._own_game(arrival) or "")
            ids = [each for each in ids if each and each not in self._given]
            found += map(book.as_moved, ids[:1])
        return found

    def _noted(self, taken: Taken | None) -> Taken | None:
        if taken:
            self._stands_for(taken.id)
        return taken

    def _stands_for(self, game_id: str) -> None:
        self._given.add(game_id)
        if stored := self._book.sittings.get(game_id):
            self._covering.append(stored)

    def _check_targets(self, pending: Sequence[Arrival]) -> None:
        """Else the order of the rows would decide which gets a game's claims and rulings."""
        meant: dict[str, Arrival] = {}
        for arrival in pending:
            game_id = game_to_correct(self._book, arrival.sitting, self._given)
            if game_id and meant.setdefault(game_id, arrival) is not arrival:
                raise either_corrects(
                    self._book.as_moved(game_id), meant[game_id].sitting, arrival.sitting
                )

    def _as_a_correction(self, arrival: Arrival) -> Taken | None:
        if is_an_export_of_one_set_aside(self._book, arrival):
            return None
        own = self._own_game(arrival)
        if own and arrival.came_with_id:
            return self._correct(own, arrival)
        found = game_to_correct(self._book, arrival.sitting, self._given)
        for game_id in (found, own, arrival.resembles, self._void_game_like(arrival)):
            if game_id and game_id not in self._given:
                return self._correct(game_id, arrival)
        return None

    def _correct(self, game_id: str, arrival: Arrival) -> Taken:
        book, labels = self._book, arrival.sitting.game.summary
        assert self._official
        self._stands_for(game_id)
        stored = book.as_moved(game_id)
        was = described(stored)
        if book.tournaments.set_aside(stored.summary):
            was = Message("{game}, which had been taken back", game=was)
        self._replaced.setdefault(game_id, []).append(was)
        self._leavers += penalised_leavers(book, game_id, labels.players)
        record, known = arrival.record, book.load(game_id)
        if has_other_boards(record, known.header):
            self._with_other_boards.add(game_id)
            record = with_the_later_lines_of(known, record)
        events = correct(book, game_id, record, labels, self._official)
        return Taken(game_id, Outcome.REPLACED, events)

    def _as_new(self, arrival: Arrival, dropped: Dropped) -> Taken:
        book = self._book
        if book.game(arrival.id):  # Another record of this file may have got its id meanwhile.
            arrival = arrival_of(book, arrival.given, self._options)
        if taken := take_as_a_copy(book, arrival, self._options):
            return taken
        self._refuse_an_older_copy(arrival)
        own = self._own_game(arrival)
        if own in self._given and not arrival.came_with_id:
            # It is like an earlier version of another game of this file, which keeps the id.
            header = arrival.record.header.with_id(id_for_a_result(secrets.token_hex()))
            arrival = arrival_of(book, arrival.record._replace(header=header), self._options)
        elif game_id := own or self._void_game_like(arrival):
            for first in book.sittings.clashing_with(arrival.sitting):  # which a replace would take
                raise second_result(first, arrival.sitting, is_new=True)
            stored = book.as_moved(game_id)
            is_taken_back = isinstance(book.tournaments.set_aside(stored.summary), NoResult)
            raise changed_since(stored, is_taken_back=is_taken_back)
        if like := dropped.pop_the_one_like(arrival.sitting):
            if not self._official:
                raise no_longer_given(like, arrival.sitting)
            return self._correct(like.game.source, arrival)
        events = book.save(GameAggregate.create(arrival.record), arrival.as_written)
        keep_labels(book, arrival.sitting.game.summary)
        self._given.add(arrival.id)
        return Taken(arrival.id, Outcome.STORED, events)

    def _refuse_an_older_copy(self, arrival: Arrival) -> None:
        book = self._book
        if is_an_export_of_one_set_aside(book, arrival):
            return
        rivals = book.sittings.clashing_with(arrival.sitting)
        for game_id in (arrival.id, *(each.game.source for each in rivals if not each.is_bye)):
            game = book.find(game_id)
            if game and (line := line_taken_back(game, arrival.record)):
                words = line_in_words(arrival.record.setup, line)
                raise older_copy(book.as_moved(game_id), words, replaceable=not self._official)

    def _own_game(self, arrival: Arrival) -> str | None:
        """The stored game of its id, or the one that has replaced that."""
        if not self._book.game(arrival.id):
            return None
        game_id, seen = arrival.id, {arrival.id}
        while (newer := self._book.tournaments.replacement_of(game_id)) and newer not in seen:
            seen.add(newer)
            game_id = newer if self._book.game(newer) else game_id
        return game_id

    def _void_game_like(self, arrival: Arrival) -> str | None:
        """Its result under another spelling is not the game that was played again."""
        new = arrival.sitting
        if not (new.totals and new.game.result and new.game.result.outcomes):
            return None
        for void in self._book.struck_games_like(new):
            if not void.totals or self._book.tournaments.set_aside(void.game.summary):
                continue
            has_its_totals = Counter(void.content.signed) == Counter(new.content.signed)
            if has_its_totals and 2 * len(void.totals[0] & new.totals[0]) >= len(new.seats):
                return void.game.source
        return None

    def _take_back_bye(self, stored: Sitting, new: Sitting) -> None:
        bye = stored.entered
        assert isinstance(bye, Bye)
        if not self._official:
            raise no_longer_given(stored, new)
        decision = NoBye(bye.name, bye.stage, bye.date, at=timestamp(), **self._official._asdict())
        if self._book.decide(stored.tournament, decision):
            self._replaced.setdefault(new.key, []).append(bye.title)

    def _noting_what_went(self, key: Hashable, confirmed: Confirmation) -> Confirmation:
        if key not in self._replaced:
            return confirmed
        remark = Message("It takes the place of {earlier:and}.", earlier=self._replaced[key])
        return confirmed._replace(outcome=Outcome.REPLACED, remarks=[remark, *confirmed.remarks])

    def _remarks_on(self, dropped: Dropped) -> list[Message]:
        kept = [each for each in dropped.remaining() if self._book.sittings.get(each.key)]
        if not kept:
            return []
        names = shortened([described(each.entered) for each in kept], MOST_NAMED)
        return [
            Message(
                "Stored, not in this file, and still counted: {names:semicolons}.",
                names=names,
            )
        ]
