"""The correction of a stored game that an official has picked, from what they change in a form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import tidy
from tablelog.projections.standings.copies import Candidate
from tablelog.service.headers import new_header
from tablelog.service.requests import StaleError
from tablelog.service.results import result_alone
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.confirmations import Confirmation, Outcome, confirm_game
from tablelog.service.scorebook.correcting import Official, keep_labels, restate
from tablelog.service.scorebook.penalties import check_penalties_stay, penalised_leavers
from tablelog.service.scorebook.refusals import SecondResultError, described


class Changes(NamedTuple):
    """What is None stays as it is. An empty label or list is taken away."""

    labels: Mapping[str, str]
    game: str | None = None
    players: Sequence[str] | None = None
    totals: Sequence[int] | None = None
    places: Sequence[int | None] | None = None


def correct_game(
    book: Scorebook, game_id: str, changes: Changes, official: Official, seen: int | None = None
) -> Confirmation:
    """`seen` is how many corrections the game had when the official began this one."""

    def work() -> Confirmation:
        game = book.load(game_id)
        stored = book.as_moved(game.game_id)
        if book.tournaments.set_aside(stored.summary):
            raise ConflictError(Message("This result was taken back. Put it back to correct it."))
        labels = {key: tidy(label) or None for key, label in changes.labels.items()}
        wanted = stored.summary._replace(**labels)  # type: ignore[arg-type]
        is_outdated = seen is not None and seen != game.record.corrections
        only_labels = changes == Changes(changes.labels)
        if only_labels and is_running(game.entries):
            # Its players hold receipts of the header as it is.
            is_changed = keep_labels(book, wanted, official)
        else:
            leavers = penalised_leavers(book, game.game_id, changes.players or wanted.players)
            events = restate(book, _record_of(game.record, changes), wanted, official)
            check_penalties_stay(book, leavers)
            is_changed = bool(events) or wanted != stored.summary
            if events and is_outdated and not only_labels:
                raise _corrected_meanwhile(stored)
        outcome = Outcome.REPLACED if is_changed else Outcome.UNCHANGED
        return confirm_game(book, game.game_id, outcome)

    try:
        return book.change(work)
    except SecondResultError as error:
        raise error.as_final() from None


def _corrected_meanwhile(stored: Candidate) -> TablelogError:
    return StaleError(
        Message(
            "Somebody has corrected this game meanwhile, so nothing was changed. It is now {game}.",
            game=described(stored),
        )
    )


def _record_of(known: Record, changes: Changes) -> Record:
    """With no lines, if only the header changes."""
    header, judged = known.header, Judgement(known)
    setup, players = header.setup, header.setup.players
    if changes.game or changes.players:
        game = changes.game or header.setup.rules.name
        fresh = new_header(game, changes.players or players, named=False, result_alone=True)
        if fresh.setup.rules is header.setup.rules:
            fresh = header._replace(
                setup=Setup(setup.rules, setup.edition, fresh.setup.players, setup.stated_options)
            )
        header = fresh._replace(fields=header.fields, seals=())
    if changes.totals is None and changes.places is None:
        if len(header.setup.players) != len(players):
            raise TablelogError(Message("A result needs one total for each player."))
        return Record(header, ())
    totals, places = changes.totals, changes.places
    if totals is None:
        known_totals = (judged.before_penalties or judged.declared or {}).values()
        totals = [total for total in known_totals if total is not None]
    if places is None and judged.declared_places and len(players) == len(header.setup.players):
        places = [judged.declared_places.get(name) for name in players]
    return result_alone(header, totals or None, places or None)
