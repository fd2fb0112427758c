"""The correction of a stored game that an official has picked, from what they change in a form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.corrections.corrected import AS_SIGNED
from tablelog.domain.data import Json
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
    swap: bool = False  # the player who leaves takes the seat of the one who comes


class _Swap(NamedTuple):
    """What an exchange of two players does to the other table."""

    game: Candidate
    leaving: str  # that table
    coming: str


class SwapNeededError(SecondResultError):
    def __init__(self, swap: _Swap) -> None:
        facts = {"leaving": swap.leaving, "coming": swap.coming, "game": described(swap.game)}
        problem = Message("{leaving} already has a result in this round: {game}.", **facts)
        way_on = Message(
            "If {leaving} and {coming} were swapped, {coming} can take that seat, with its total.",
            **facts,
        )
        super().__init__(problem, way_on, swap.game, replaceable=False)

    def details(self) -> Json:
        return {"clash": {**super().details()["clash"], "swappable": True}}


def correct_game(
    book: Scorebook, game_id: str, changes: Changes, official: Official, seen: int | None = None
) -> Confirmation:
    """`seen` is how many corrections the game had when the official began this one."""
    try:
        return book.change(lambda: _correct(book, game_id, changes, official, seen))
    except SecondResultError as error:
        raise error.as_final() from None


def _correct(
    book: Scorebook, game_id: str, changes: Changes, official: Official, seen: int | None
) -> Confirmation:
    game = book.load(game_id)
    stored = book.as_moved(game.game_id)
    if book.tournaments.set_aside(stored.summary):
        raise ConflictError(Message("This result was taken back. Put it back to correct it."))
    labels: Json = {key: tidy(label) or None for key, label in changes.labels.items()}
    wanted = stored.summary._replace(**labels)
    only_labels = changes == Changes(changes.labels)
    if only_labels and is_running(game.entries):
        # Its players hold receipts of the header as it is.
        is_moved = keep_labels(book, wanted, official)
        return confirm_game(book, game.game_id, Outcome.REPLACED if is_moved else Outcome.UNCHANGED)

    is_outdated = seen is not None and seen != game.record.corrections
    leavers = penalised_leavers(book, game.game_id, changes.players or wanted.players)
    try:
        record = _record_of(game.record, changes)
    except TablelogError:
        if is_outdated:  # The changes were meant for other rows.
            raise _corrected_meanwhile(stored) from None
        raise
    events = restate(book, record, wanted, official)
    if events and is_outdated and not only_labels:
        raise _corrected_meanwhile(stored)
    remarks = []
    if swap := _swap_in(book, stored):
        if not changes.swap:
            raise SwapNeededError(swap)
        other = swap.game.summary
        players = [swap.coming if name == swap.leaving else name for name in other.players]
        leavers += penalised_leavers(book, swap.game.source, players)
        record = _record_of(book.load(swap.game.source).record, Changes({}, players=players))
        restate(book, record, other, official)
        now = described(book.as_moved(swap.game.source))
        remarks.append(Message("The other table is now {game}.", game=now))
    remarks += check_penalties_stay(book, leavers)
    outcome = Outcome.REPLACED if events or wanted != stored.summary else Outcome.UNCHANGED
    confirmed = confirm_game(book, game.game_id, outcome)
    return confirmed._replace(remarks=[*remarks, *confirmed.remarks])


def _swap_in(book: Scorebook, before: Candidate) -> _Swap | None:
    """If the game has got one new player, who sits at another table of its round."""
    was, now = book.sitting_of(before), book.sittings.get(before.source)
    if now is None or not now.stage or now.when != was.when:
        return None
    gone = [name for name, seat in zip(was.names, was.seats, strict=True) if seat not in now.seats]
    others = [each for each in book.sittings.clashing_with(now) if not each.is_bye]
    if len(gone) != 1 or len(others) != 1 or len(now.people - was.people) != 1:
        return None
    if others[0].people & now.people != now.people - was.people:
        return None
    return _Swap(others[0].game, others[0].name_shared_with(now), gone[0])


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
    # With a result, each total stays in its row, whichever name is written there.
    has_new_names = changes.players is not None and bool(judged.before_penalties or judged.declared)
    if changes.totals is None and changes.places is None and not has_new_names:
        if len(header.setup.players) != len(players):
            raise TablelogError(Message("A result needs one total for each player."))
        return Record(header, ())
    totals, places = changes.totals, changes.places
    if totals is None:
        known_totals = (judged.before_penalties or judged.declared or {}).values()
        totals = [total for total in known_totals if total is not None]
    if places is None and judged.declared_places and len(players) == len(header.setup.players):
        places = [judged.declared_places.get(name) for name in players]
    record = result_alone(header, totals or None, places or None)
    if judged.recounted_result and changes.totals:  # The form has shown the signed totals.
        entries = (entry._replace(meta={AS_SIGNED: True}) for entry in record.entries)
        return record._replace(entries=tuple(entries))
    return record
