"""A game has few different moves, so most lines are looked up in their edition, not parsed."""

from __future__ import annotations

from dataclasses import replace

from tablelog.domain import limits
from tablelog.domain.events import Event, PlayerStep, Round, TableStep
from tablelog.domain.setup import Setup

# A key is a seat and the text after its name. In place of a seat may stand:
NOBODY = -1  # for a line with no colon
STRANGER = -2  # for one whose colon follows no player's name, which is never remembered
_ANYONE = -3

Key = tuple[int, str]

_LONGEST = 90  # a longer line, such as a market, hardly comes twice


def remember(setup: Setup, key: Key, event: object) -> None:
    """If the same text means just this in any record."""
    (seat, text), vocabulary = key, setup.edition.vocabulary
    has_comment_or_label = "#" in text or "." in text
    if has_comment_or_label or len(text) > _LONGEST or len(vocabulary) > limits.REMEMBERED_STEPS:
        return
    if isinstance(event, PlayerStep) and event.seat == seat:
        vocabulary[key] = vocabulary[_ANYONE, text] = event
    elif isinstance(event, TableStep | Round) and seat == NOBODY:
        vocabulary[key] = event


def recalled(setup: Setup, key: Key) -> Event | None:
    """One seat's step, if another seat has made the same."""
    seat, text = key
    other = setup.edition.vocabulary.get((_ANYONE, text)) if seat >= 0 else None
    if not isinstance(other, PlayerStep):
        return None
    remember(setup, key, step := replace(other, seat=seat))
    return step
