"""The fixed phrases that tablelog itself writes into records, where a person's words could stand.

A record keeps their English. They are known again by it, so their wording must never change.
"""

from __future__ import annotations

import re

from tablelog.domain.messages import Message, in_context, listed

AN_OFFICIAL = Message(in_context("in place of a name", "an official"))
A_PLAYER = Message(in_context("in place of a name", "a player"))
A_BOT = Message(in_context("in place of a name", "a bot"))
THE_HOST = Message(in_context("in place of a name", "the host"))

NO_REASON = Message("no reason given")
# It names no card, so the table may read it.
DEALT_AFRESH = Message("the hands had been seen, so the round is dealt afresh")
PLEASE_COME = Message("Please come to our table.")
WRONG_SUM = Message("The sum is wrong.")  # the claim that static/checks/keep.js offers
CHECK_ADDED = Message("A check was added to the record.")
CHECK_FOUND_MORE = Message("A later check found a fault that this ruling did not know of.")
FULLER_RECORD = Message("A fuller record of this game was entered.")

# In a copy, in place of what its reader may not see.
UNTOLD = Message("an earlier version")
WITHHELD = Message("the words are withheld until the game ends")
NOT_SHARED = Message("the words are not shared")
REMOVED = Message("(removed)")

_NAMES: dict[str, Message] = {name: name for name in (AN_OFFICIAL, A_PLAYER, A_BOT, THE_HOST)}
_WORDS: dict[str, Message] = {
    words: words
    for words in (
        *(NO_REASON, DEALT_AFRESH, PLEASE_COME, CHECK_ADDED, CHECK_FOUND_MORE, FULLER_RECORD),
        *(WRONG_SUM, UNTOLD, WITHHELD, NOT_SHARED, REMOVED),
    )
}
_RUNNING_TOTALS = re.compile(
    r"The sheet has running totals\. (?P<points>[+-][0-9]+) is the step "
    r"from (?P<before>-?[0-9]+) to (?P<after>-?[0-9]+)\."
)
_WHERE_AND_WHO = "{where}: {who}"  # Not marked, since it has nothing to translate.


def known_name(name: str) -> str:
    """As a message if it is tablelog's own. A person's name stays as it is."""
    return _NAMES.get(name, name)


def known_words(words: str) -> str:
    """As a message if they are tablelog's own. A person's words stay as they are."""
    return _WORDS.get(words, words)


def running_totals(points: str, before: str, after: str) -> Message:
    """The note that a quick check writes."""
    return Message(
        "The sheet has running totals. {points} is the step from {before} to {after}.",
        points=points,
        before=before,
        after=after,
    )


def known_note(text: str) -> str:
    found = _RUNNING_TOTALS.fullmatch(text)
    return running_totals(*found.groups()) if found else text


def known_past(was: str) -> str:
    """What a corrected game was, as `round 1, table 1: Ada 9 (place 1), Ben 9 (place 2)`."""
    if was in _WORDS:
        return _WORDS[was]
    where, colon, who = was.rpartition(": ")
    players = listed(map(_player, who.split(", ")), "commas")
    if not colon:
        return players
    return Message(
        _WHERE_AND_WHO, where=listed(map(_label, where.split(", ")), "commas"), who=players
    )


def _label(text: str) -> str:
    match text.split(" "):
        case ["round", stage]:
            return Message("round {stage}", stage=stage)
        case ["table", table]:
            return Message("table {table}", table=table)
    return text


def _player(text: str) -> str:
    found = re.fullmatch(r"(.+) \(place ([0-9]+)\)", text)
    return Message("{player} (place {place})", player=found[1], place=found[2]) if found else text
