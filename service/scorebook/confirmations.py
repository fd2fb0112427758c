"""What a scorekeeper is told of each entry: what was read, and whether it counts."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, listed
from tablelog.domain.referee.official_result import places_by
from tablelog.domain.tournament.decisions import Bye
from tablelog.domain.tournament.labels import date_title, table_title
from tablelog.domain.tournament.points import decimal
from tablelog.domain.tournament.tournament import bye_key
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import (
    Exclusion,
    Reason,
    contradiction,
    set_aside_or_unsound,
    without_result,
)
from tablelog.projections.standings.ranking import scale_for
from tablelog.projections.standings.sittings import clash, repeats
from tablelog.replays.audit.sentences import placed
from tablelog.replays.pages.standings import why_not_ranked
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.refusals import described, result_in_words


class Outcome(StrEnum):
    STORED = "stored"
    EXTENDED = "extended"
    UNCHANGED = "unchanged"
    REPLACED = "replaced"  # it has corrected a stored game, or taken the place of a bye


class Confirmation(NamedTuple):
    id: str  # empty for a bye
    outcome: Outcome
    title: Message
    totals: Message  # as they were read
    counts: bool
    why: Message
    remarks: Sequence[Message] = ()
    events: int = 0
    resembles: str | None = None  # another stored game that begins in the same way

    @property
    def is_notable(self) -> bool:
        is_news = self.outcome is not Outcome.UNCHANGED and bool(self.remarks)
        return is_news or not self.counts or self.outcome is Outcome.REPLACED


def whether_it_counts(exclusion: Exclusion | None) -> Message:
    if exclusion is None:
        return Message("It counts in the standings.")
    return Message("It does not count: {reason}.", reason=exclusion[1])


def confirm_game(
    book: Scorebook, game_id: str, outcome: Outcome, resembles: str | None = None
) -> Confirmation:
    game = book.as_moved(game_id)
    exclusion = _exclusion(book, game)
    if resembles and not exclusion:
        detail = Message("another stored record begins in the same way, and then differs")
        exclusion = Reason.CONTRADICTED, detail
    summary = game.summary
    where = [
        summary.tournament,
        table_title(summary.stage, summary.table),
        date_title(summary.date),
    ]
    return Confirmation(
        id=game_id,
        outcome=outcome,
        title=listed([summary.game.title(), *filter(None, where)], "commas"),
        totals=result_in_words(game),
        counts=exclusion is None,
        why=whether_it_counts(exclusion),
        remarks=[] if exclusion else _remarks(book, game, outcome),
        resembles=resembles,
    )


def confirm_bye(book: Scorebook, name: str, bye: Bye, outcome: Outcome) -> Confirmation:
    tournament = book.tournaments.named(name)
    exclusion = None
    if bye_key(bye) not in tournament.byes:
        exclusion = Reason.TAKEN_BACK, Message("an official took it back")
    points = Message("worth {points}", points=decimal(tournament.bye_points or Fraction()))
    why = whether_it_counts(exclusion)
    return Confirmation("", outcome, bye.title, points, exclusion is None, why)


def _exclusion(book: Scorebook, game: Candidate) -> Exclusion | None:
    if exclusion := set_aside_or_unsound(game, book.tournaments) or without_result(game):
        return exclusion
    own = book.sittings.get(game.source)
    assert own
    for other in book.sittings.clashing_with(own):  # which only an older store can hold
        has_a_result = other.is_bye or not without_result(other.game)
        is_a_copy = repeats(own, other) or repeats(other, own)
        if has_a_result and clash(own, other) and not is_a_copy:
            return contradiction(own, other)
    return None


def _remarks(book: Scorebook, game: Candidate, outcome: Outcome) -> list[Message]:
    assert game.result and game.content
    remarks, summary, signed = [], game.summary, game.content.signed
    official = game.result.outcomes[0].scores
    places = game.result.outcomes[0].places
    has_other_totals = signed and signed != list(official.values())
    has_other_places = game.content.rulings and places != places_by(official)
    if len(game.result.outcomes) == 1 and (has_other_totals or has_other_places):
        remarks.append(Message("It counts as {result}.", result=placed(official, places)))
    if game.result.open_faults:
        remarks.append(Message("The record has a fault with no ruling, so it is provisional."))
    tournament = book.tournaments.named(summary.tournament)
    try:
        scale_for(summary.title, len(official), tournament.scheme or "wins", tournament.scales)
    except TablelogError as error:
        remarks.append(why_not_ranked(error.message))
    own = book.sittings.get(game.source)
    if own and own.stage and own.table and outcome is not Outcome.UNCHANGED:
        for other in book.sittings.at_the_table_of(own)[:1]:
            remarks.append(
                Message("Another game has this table too: {other}.", other=described(other.entered))
            )
    if own and outcome is Outcome.STORED:
        for struck in book.struck_games_like(own):
            if struck.game.result and struck.game.result.outcomes and struck.content.rulings:
                remarks.append(
                    Message(
                        "The rulings on {game}, which was taken back, do not hold for this result.",
                        game=described(struck.game),
                    )
                )
    if own and own.stage and outcome is Outcome.STORED:
        for twin in book.sittings.with_the_totals_of(own)[:1]:
            remarks.append(
                Message(
                    "{other} has the same players and totals. If this is that game, take one back.",
                    other=described(twin.entered),
                )
            )
    return remarks
