"""A record on its way into the store, and the stored game that it is a copy of, if any."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.messages import Message
from tablelog.domain.notation.earlier_versions import continues_after_correction
from tablelog.domain.record.implied_edition import under_boards
from tablelog.domain.record.record import Header, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import tidy
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.sittings import Sitting, is_same_game, repeats
from tablelog.service.default_editions import edition_at
from tablelog.service.scorebook.book import Scorebook, candidate_of
from tablelog.service.scorebook.confirmations import Outcome
from tablelog.service.scorebook.correcting import Official, join, keep_labels
from tablelog.service.scorebook.merging import (
    contradiction_of,
    extend,
    identify,
    outdated_branches,
)
from tablelog.service.scorebook.older_copies import line_taken_back


class ImportOptions(NamedTuple):
    tournament: str | None = None  # for a record that names none
    stage: str | None = None  # likewise
    replacing: Official | None = None  # who says that this corrects what is stored
    own_branches: bool = False  # delete the stored branches that a record lacks or contradicts
    preview: bool = False  # save nothing


class Arrival(NamedTuple):
    given: Record
    record: Record  # with its id
    as_written: Candidate
    sitting: Sitting  # with the labels that would hold
    resembles: str | None  # another stored game that begins in the same way

    @property
    def id(self) -> str:
        return self.as_written.source

    @property
    def came_with_id(self) -> bool:
        return bool(self.given.header.get("id"))


class Taken(NamedTuple):
    """The stored game that a record has become, or is part of."""

    id: str
    outcome: Outcome
    events: int


def arrival_of(book: Scorebook, given: Record, options: ImportOptions) -> Arrival:
    header = given.header
    game_id, resembles = identify(given, book.find)
    labels = {"tournament": options.tournament, "stage": options.stage}
    lacking = {key: tidy(text) for key, text in labels.items() if text and not header.get(key)}
    # A seal or a store holds a header as it is. Such a game is moved instead.
    if lacking and not header.is_kept and not book.game(game_id):
        header = header._replace(fields=(*header.fields, *lacking.items()))
        game_id, resembles = identify(given._replace(header=header), book.find)
    record = given._replace(header=header.with_id(game_id))
    if not given.header.takes_default_boards:
        return Arrival(given, record, *_seated(book, record, lacking), resembles)
    tournament = header.get("tournament") or lacking.get("tournament")
    in_force = edition_at(
        book.tournaments.named(tournament) if tournament else None, header.setup.rules.name
    )
    given, record = under_boards(given, in_force), under_boards(record, in_force)
    as_written, sitting = _seated(book, record, lacking)
    # Another record of a stored game is read as that is, whatever boards were set since.
    stored = _stored_header(book, game_id, sitting)
    # Only an official moves a game from the estimate to the boards that are set.
    is_moved = bool(stored and options.replacing and in_force.base and _is_the_estimate(stored))
    if stored and not (is_moved or stored.edition) and stored.setup.rules is header.setup.rules:
        record = under_boards(record, stored.setup.edition)
        record = record._replace(
            header=record.header._replace(embeds_edition=stored.embeds_edition)
        )
        as_written, sitting = _seated(book, record, lacking)
    return Arrival(given, record, as_written, sitting, resembles)


def _stored_header(book: Scorebook, game_id: str, sitting: Sitting) -> Header | None:
    """Of the game with that id, or else of one with play that has a seat of this sitting."""
    rivals = book.sittings.clashing_with(sitting)
    played = [each.game.source for each in rivals if not each.is_bye and each.content.has_play]
    for each in (game_id, *played):
        if stored := book.find(each):
            return stored.header
    return None


def _is_the_estimate(header: Header) -> bool:
    edition = header.setup.edition
    return edition.estimates == GAMES.editions.shipped(edition.game).estimates


def has_other_boards(record: Record, stored: Header) -> bool:
    rules = record.setup.rules
    if record.is_result_alone or not rules.has_settable_boards or stored.setup.rules is not rules:
        return False
    return stored.setup.edition.values != record.setup.edition.values


def _seated(
    book: Scorebook, record: Record, lacking: Mapping[str, str]
) -> tuple[Candidate, Sitting]:
    as_written = candidate_of(Judgement(record))
    moved = book.tournaments.as_moved(as_written.summary)
    summary = moved._replace(
        tournament=moved.tournament or lacking.get("tournament"),
        stage=moved.stage or lacking.get("stage"),
    )
    return as_written, book.sitting_of(as_written._replace(summary=summary))


def remarks_on_boards(book: Scorebook, game_id: str, arrival: Arrival) -> list[Message]:
    """For a record that is judged by other boards than the stored game that it has met."""
    given = arrival.given
    if given.is_result_alone or not given.setup.rules.has_settable_boards:
        return []
    stored = book.load(game_id).header
    if not has_other_boards(given, stored):
        return []
    if _is_the_estimate(stored):
        return [
            Message(
                "It is still judged by the estimated boards, as when it was stored. To have it "
                "judged by the real ones, import this file again and replace the stored game."
            )
        ]
    return [Message("It is still judged by the boards that it was stored with.")]


def take_as_a_copy(book: Scorebook, arrival: Arrival, options: ImportOptions) -> Taken | None:
    """Gives a stored game what is new in another record of it. None if this is no such record."""
    if options.replacing:
        stored = _stored_header(book, arrival.id, arrival.sitting)
        if stored and has_other_boards(arrival.record, stored):
            return None  # It corrects the boards, even if every line is the same.
    known = book.find(arrival.id)
    if known and (taken := _continue(book, known, arrival, options)):
        return taken
    if is_an_export_of_one_set_aside(book, arrival):
        return None
    sitting, sittings = arrival.sitting, book.sittings
    others = [each for each in sittings.clashing_with(sitting) if not each.is_bye]
    if own := sittings.get(arrival.id):  # which a correction has changed
        others.insert(0, own)
    moved = [] if arrival.came_with_id else book.before_moves.clashing_with(sitting)
    for first in (*others, *moved):
        if repeats(first, _with_labels_of(first, sitting)):
            return Taken(first.game.source, Outcome.UNCHANGED, 0)
    for first in others:
        if is_same_game(first, _with_labels_of(first, sitting)):
            events = join(book, first, arrival.record, sitting)
            if events is not None:
                joined = Outcome.REPLACED if options.replacing else Outcome.EXTENDED
                return Taken(first.game.source, joined if events else Outcome.UNCHANGED, events)
    return None


def is_an_export_of_one_set_aside(book: Scorebook, arrival: Arrival) -> bool:
    """Its tournament's file has come before it, so it is stored only for the archive."""
    is_set_aside = book.tournaments.set_aside(arrival.as_written.summary) is not None
    return is_set_aside and arrival.came_with_id and not book.game(arrival.id)


def _continue(
    book: Scorebook, known: GameAggregate, arrival: Arrival, options: ImportOptions
) -> Taken | None:
    record = arrival.record
    if not arrival.came_with_id and book.tournaments.set_aside(arrival.as_written.summary):
        return None
    if line_taken_back(known, record):
        return None  # Only an official brings it back.
    if conflict := contradiction_of(known, record):
        if continues_after_correction(record, known.record):
            known.restate(record)
        elif options.replacing or known.record.corrections:
            return None
        else:
            raise conflict.on_the_command_line(
                Message("or correct the whole game with --replace --by NAME --reason TEXT")
            )
    else:
        if options.own_branches:
            known.edit_branches(*outdated_branches(known.record, record))
        extend(known, record)
    events = book.save(known)
    is_moved = keep_labels(book, arrival.sitting.game.summary)
    outcome = Outcome.EXTENDED if events or is_moved else Outcome.UNCHANGED
    return Taken(known.game_id, outcome, events)


def _with_labels_of(first: Sitting, second: Sitting) -> Sitting:
    """Within a round, to leave out the table or the date is not to contradict it."""
    if not second.stage:
        return second
    return second._replace(table=second.table or first.table, date=second.date or first.date)
