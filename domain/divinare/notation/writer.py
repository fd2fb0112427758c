"""Writes Divinare's lines."""

from __future__ import annotations

from tablelog.domain.divinare.actions import (
    COLOURS,
    NOT_KNOWN,
    BoardSeen,
    Dealt,
    Give,
    Play,
    Space,
    card_names,
)
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.notation.strict import CENTRE, MINIMUM
from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.telling import Parts
from tablelog.domain.text.words import SKIP, write_name


def written_space(space: Space) -> int | str:
    if space is None:
        return CENTRE
    return "?" if space < 0 else space


def parts(step: PlayerStep) -> Parts:
    if isinstance(step, Play):
        return Parts("play", {"colour": COLOURS[step.colour], "space": written_space(step.space)})
    assert isinstance(step, Dealt | Give)
    return Parts("dealt" if isinstance(step, Dealt) else "give", {"cards": card_names(step.cards)})


def write_action(step: PlayerStep) -> str:
    verb, fields = parts(step)
    words = [verb]
    for value in fields.values():
        if isinstance(value, list):
            words += value or ["nothing"]
        else:
            words.append(str(value))
    return " ".join(words)


def write_table_line(conditions: Conditions[Figures], event: Event) -> str:
    assert isinstance(event, BoardSeen)
    board = f"board {COLOURS[event.colour]} {_number(event.count)}"
    if event.minimum is not None:
        board += f" {MINIMUM} {_number(event.minimum)}"
    spaces, marks = dict(event.tokens), dict(event.marks)
    tokens = []
    for seat in spaces if event.only is None else event.only:
        token = f"{write_name(conditions.players[seat])} {spaces.get(seat, CENTRE)}"
        if seat in marks:
            token += f" {marks[seat]}"
        tokens.append(token)
    if event.only is not None:
        tokens.append(SKIP[0])
    return f"{board}: {', '.join(tokens)}" if tokens else board


def _number(number: int) -> int | str:
    return "?" if number == NOT_KNOWN else number
