"""Which stored game a new entry corrects, and how that game is changed by it."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import NamedTuple

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.corrections.headers import canonical_key
from tablelog.domain.corrections.seating import Seating
from tablelog.domain.errors import ConflictError
from tablelog.domain.events.lines import Claim, Event, Note, Places, Result
from tablelog.domain.events.own_phrases import FULLER_RECORD
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Entry, Header, Record
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.decisions import MoveGame
from tablelog.domain.tournament.labels import label_key
from tablelog.projections.standings.sittings import Sitting, may_correct
from tablelog.projections.summaries import Summary
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.older_copies import line_taken_back
from tablelog.service.scorebook.refusals import described

LABELS = ("tournament", "stage", "table", "date")


class Official(NamedTuple):
    by: str
    reason: str


_JOINING = Official("tablelog", FULLER_RECORD)


def game_to_correct(book: Scorebook, new: Sitting, spoken_for: Collection[Hashable]) -> str | None:
    """The id of the stored game that an entry is meant to replace, if it can be told."""

    def open_to_it(found: list[Sitting]) -> list[Sitting]:
        return [each for each in found if may_correct(each, new) and each.key not in spoken_for]

    def likeness(stored: Sitting) -> tuple[bool, bool, int]:
        return stored.has_totals_of(new), stored.table == new.table, len(stored.people & new.people)

    clashing = open_to_it(book.sittings.clashing_with(new))
    likeliest = max(clashing, key=likeness, default=None)
    if likeliest and likeliest.has_most_people_of(new):
        return likeliest.game.source
    # It was stored under the wrong round, or it has none and a total or a name was wrong.
    elsewhere = open_to_it(book.sittings.with_the_totals_of(new))
    if not elsewhere and not likeliest and not new.stage:
        beside = open_to_it(book.sittings.of_the_round_beside(new))
        elsewhere = [each for each in beside if each.has_most_people_of(new)]
        elsewhere = [each for each in elsewhere if each.table == new.table or not new.table]
        elsewhere = [each for each in elsewhere if each.has_most_totals_of(new)] or elsewhere
    if len(elsewhere) > 1:
        raise ConflictError(
            Message(
                "This could correct any of several games: {games:semicolons}. Tap the right one "
                "on the officials' page, and correct it there.",
                games=[described(each.game) for each in elsewhere],
            )
        )
    found = elsewhere[0] if elsewhere else likeliest
    return found.game.source if found else None


def correct(book: Scorebook, game_id: str, new: Record, labels: Summary, official: Official) -> int:
    """Gives the number of the game's new events. A label that `labels` lacks stays as it is."""
    stored = book.as_moved(game_id).summary
    for name, undo in list(book.tournaments.putting_back(stored)):
        book.decide(name, replace(undo, at=timestamp(), **official._asdict()))
    wanted = stored._replace(
        **{key: getattr(labels, key) or getattr(stored, key) for key in LABELS}
    )
    new = _with_the_old_tie_breaks(new, book.sitting_of(book.as_moved(game_id)), book)
    as_written = book.game(game_id)
    if as_written and _location_of(as_written.summary) == _location_of(labels):
        # If the game was moved, the sheet does not know of it, and does not undo it.
        return _rewrite(book, new, as_written.summary._replace(date=wanted.date), official)
    return restate(book, new, wanted, official)


def _with_the_old_tie_breaks(new: Record, stored: Sitting, book: Scorebook) -> Record:
    """A result that gives no places does not undo those of players who are still tied."""
    match [entry.event for entry in new.entries]:
        case [Result(totals=totals)] if stored.content.places and stored.totals:
            person = book.tournaments.named(stored.tournament).person
            seats = [fold(person(name)) for name in new.setup.players]
        case _:
            return new
    old_totals, old_places = dict(stored.totals[0]), dict(stored.places[-1])
    places = []
    for seat, total in totals:
        level = [seats[other] for other, theirs in totals if theirs == total]
        were_level = {old_totals.get(each) for each in level}
        if len(level) > 1 and len(were_level) == 1 and None not in were_level:
            ahead = sum(theirs > total for _, theirs in totals)
            ahead += sum((old_places[each] or 0) < (old_places[seats[seat]] or 0) for each in level)
            places.append((seat, ahead + 1))
    return new.extended([Entry(Places(tuple(places)))]) if places else new


def _location_of(game: Summary) -> tuple[str, str, str]:
    return fold(game.tournament or ""), label_key(game.stage), label_key(game.table)


def restate(book: Scorebook, new: Record, wanted: Summary, official: Official) -> int:
    """Corrects the game of the summary's id, and gives it exactly the summary's labels."""
    events = _rewrite(book, new, wanted, official)
    keep_labels(book, wanted, official)
    return events


def _rewrite(book: Scorebook, new: Record, labels: Summary, official: Official) -> int:
    game = book.load(labels.id or "")
    person = book.tournaments.named(labels.tournament).person
    game.correct(new._replace(header=_labelled(new.header, labels)), *official, person)
    return book.save(game)


def join(book: Scorebook, stored: Sitting, new: Record, arriving: Sitting) -> int | None:
    """Takes a record of a stored game that only adds to it, and gives the number of new events.

    None if it does more: then it needs an official.
    """
    game = book.load(stored.game.source)
    if game.is_hosted or line_taken_back(game, new):
        return None
    if stored.totals and arriving.totals and not stored.has_totals_of(arriving):
        return None
    if arriving.content.result_alone and stored.game.result is None:
        _add_result(game, new, [stored.seats.index(person) for person in arriving.seats])
        return book.save(game)
    if not arriving.content.has_play and not arriving.content.result_alone:
        # It is the same result, with claims or rulings.
        has_its_places = stored.places[:1] == arriving.places[:1] or not (
            stored.content.places or arriving.content.places
        )
        if stored.totals[:1] == arriving.totals[:1] and has_its_places:
            return restate(book, new, stored.game.summary, _JOINING)
    known = _play_of(game.record)
    if not arriving.content.has_play or _play_of(new)[: len(known)] != known:
        return None
    if (len(known) > 1 and stored.seats != arriving.seats) or not _same_places(stored, arriving):
        return None
    return restate(book, new, stored.game.summary, _JOINING)


def _same_places(stored: Sitting, new: Sitting) -> bool:
    if not stored.content.places or not new.places:
        return True
    return bool(stored.totals and not new.content.places) or new.places[-1] in stored.places


def _play_of(record: Record) -> list[Event]:
    others = Result | Places | Note | Claim | Ruling
    return [entry.event for entry in record.entries if not isinstance(entry.event, others)]


def _add_result(game: GameAggregate, result: Record, seats: list[int]) -> None:
    """`seats` has the game's seat for each of the result's players."""
    seating = Seating(result.setup.players, game.header.setup.players, dict(enumerate(seats)))
    for entry in result.entries:
        event = seating.moved(entry.event)
        assert event  # Every player has a seat.
        game.add(entry._replace(event=event, line=None))


def keep_labels(book: Scorebook, wanted: Summary, official: Official | None = None) -> bool:
    """Moves a stored game, if its header and its earlier moves do not give it these labels."""
    now = book.as_moved(wanted.id or "").summary
    changed = {
        key: getattr(wanted, key) or ""
        for key in ("tournament", "stage", "table")
        if fold(getattr(wanted, key) or "") != fold(getattr(now, key) or "")
    }
    if changed:
        by, reason = official or ("", "")
        move = MoveGame(wanted.id or "", **changed, by=by, reason=reason, at=timestamp())
        book.decide(book.tournaments.keeper_of_moves(now), move)
    return bool(changed)


def _labelled(header: Header, labels: Summary) -> Header:
    """Only the lines that differ are changed, so that the same header stays the same."""
    for key in LABELS:
        label = getattr(labels, key)
        if header.get(key) != label:
            others = [field for field in header.fields if canonical_key(field[0]) != key]
            header = header._replace(fields=(*others, (key, label)) if label else tuple(others))
    return header
