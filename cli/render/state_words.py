"""The keys and ids of a board's state as words. In English they read as they do in JSON."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, in_context

COLOURS = {
    "red": Message("red"),
    "blue": Message("blue"),
    "green": Message("green"),
    "yellow": Message("yellow"),
}
_KEYS = {
    "round": Message(in_context("part of a board", "round")),
    "phase": Message(in_context("part of a board", "phase")),
    "start": Message(in_context("part of a board", "start")),
    "to_move": Message(in_context("part of a board", "to_move")),
    "to_give": Message(in_context("part of a board", "to_give")),
    "boards": Message(in_context("part of a board", "boards")),
    "count": Message(in_context("part of a board", "count")),
    "deck": Message(in_context("part of a board", "deck")),
    "spaces": Message(in_context("part of a board", "spaces")),
    "tokens": Message(in_context("part of a board", "tokens")),
    "players": Message(in_context("part of a board", "players")),
    "hand": Message(in_context("part of a board", "hand")),
    "gave": Message(in_context("part of a board", "gave")),
    "received": Message(in_context("part of a board", "received")),
    "choices": Message(in_context("part of a board", "choices")),
    "current": Message(in_context("part of a board", "current")),
    "future": Message(in_context("part of a board", "future")),
    "market": Message(in_context("part of a board", "market")),
    "unsure_slots": Message(in_context("part of a board", "unsure_slots")),
    "unsure_gaps": Message(in_context("part of a board", "unsure_gaps")),
    "gaps": Message(in_context("part of a board", "gaps")),
    "money": Message(in_context("part of a board", "money")),
    "spyrium": Message(in_context("part of a board", "spyrium")),
    "workers": Message(in_context("part of a board", "workers")),
    "available": Message(in_context("part of a board", "available")),
    "residence": Message(in_context("part of a board", "residence")),
    "bonus": Message(in_context("part of a board", "bonus")),
    "buildings": Message(in_context("part of a board", "buildings")),
    "patents": Message(in_context("part of a board", "patents")),
    "owns_at_least": Message(in_context("part of a board", "owns_at_least")),
    "passed": Message(in_context("part of a board", "passed")),
    "event_used": Message(in_context("part of a board", "event_used")),
}
_VALUES = {
    **COLOURS,
    "True": Message(in_context("value on a board", "True")),
    "False": Message(in_context("value on a board", "False")),
    "worker": Message(in_context("value on a board", "worker")),
    "money": Message(in_context("value on a board", "money")),
}


def path_in_words(path: str, players: Iterable[str]) -> str:
    """Of a dotted path, such as `players.Ben.money`."""
    names = {part for player in players for part in player.split(".")}
    words = _KEYS | COLOURS
    return ".".join(
        part if part in names else shown(words.get(part, part)) for part in path.split(".")
    )


def value_in_words(value: object, players: Collection[str]) -> str:
    return str(value) if value in players else shown(_VALUES.get(str(value), str(value)))
