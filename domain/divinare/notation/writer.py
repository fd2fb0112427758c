"""Writes Divinare's lines."""

from __future__ import annotations

from tablelog.domain.divinare.actions import (
    COLOURS,
    BoardSeen,
    Dealt,
    Give,
    Play,
    Space,
    card_names,
)
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.notation.strict import CENTRE
from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.telling import Parts
from tablelog.domain.text.words import write_name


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
    board = f"board {COLOURS[event.colour]} {event.count}"
    tokens = [f"{write_name(conditions.players[seat])} {space}" for seat, space in event.tokens]
    return f"{board}: {', '.join(tokens)}" if tokens else board
