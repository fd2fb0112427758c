"""When a hosted game's hands are opened to its seats, and what follows if play goes on."""

from __future__ import annotations

from tablelog.domain.events.lines import Round, StepEvent
from tablelog.domain.events.own_phrases import DEALT_AFRESH
from tablelog.domain.events.rulings import Rewind
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.record.seeds import hides_cards, is_running


def opens_the_hands(before: Record, after: Record) -> bool:
    return hides_cards(before.entries) and not is_running(after.entries)


def hands_warning(before: Record, after: Record) -> Message | None:
    """What an official must know of the hands before making the ruling that leads to `after`."""
    if opens_the_hands(before, after):
        return Message(
            "This ends the game, and opens every hand and the words of every claim, note and "
            "reason to the players."
        )
    if is_running(before.entries) or not hides_cards(after.entries):
        return None
    if len(after.rulings) > len(before.rulings) + 1:  # The host has added a rewind of its own.
        return Message("The players could see every hand, so the open round is dealt afresh.")
    if (deal := open_deal(before)) and deal == open_deal(after):
        return Message(
            "The players could see every hand when the game ended, and play goes on with those "
            "hands. Going back to the round's first step would deal it afresh."
        )
    return None


def open_deal(record: Record) -> Moment | None:
    """The first hidden deal of the round that is being played."""
    first = None
    for moment in reversed(line_of_play(record).live()):
        if isinstance(moment.event, Round):
            break
        is_deal = isinstance(moment.event, StepEvent) and moment.event.CHANCE
        if is_deal and "salt" in (moment.entry.meta or ()):
            first = moment
    return first


def fresh_deal(record: Record, by: str) -> Entry | None:
    """The ruling that takes the open round back to before its deal, if it has hidden hands."""
    deal = open_deal(record)
    if deal is None or deal.ref is None:
        return None
    return Entry(Rewind(deal.ref, by=by, reason=DEALT_AFRESH, answers=()))
