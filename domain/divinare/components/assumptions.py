"""Divinare's assumed values, as sentences."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare.actions import COLOURS
from tablelog.domain.divinare.components.figures import Figures, Seating
from tablelog.domain.divinare.names import COLOURED
from tablelog.domain.messages import Message, plural

_OF_BOARDS = {
    "spaces": Message("the numbers"),
    "marks": Message("the marks (rings and dots)"),
    "cards": Message("the counts of cards"),
}


def assumptions(figures: Figures, keys: Sequence[str]) -> list[Message]:
    parts_by_boards: dict[tuple[str, ...], list[Message]] = {}
    for part, name in _OF_BOARDS.items():
        if colours := tuple(colour for colour in COLOURS if f"{colour}.{part}" in keys):
            parts_by_boards.setdefault(colours, []).append(name)
    sentences = [_on_boards(colours, parts) for colours, parts in parts_by_boards.items()]
    for seats, seating in figures.seatings.items():
        if assumed := _of_seating(seats, seating, keys):
            sentences.append(
                Message("With {seats} players, {assumed:and}.", seats=seats, assumed=assumed)
            )
    return sentences


def _on_boards(colours: Sequence[str], parts: Sequence[Message]) -> Message:
    if len(colours) == len(COLOURS):
        return Message("On all four boards, {parts:and} are estimates.", parts=parts)
    return plural(
        "On the {coloured:and} board, {parts:and} are estimates.",
        "On the {coloured:and} boards, {parts:and} are estimates.",
        count=len(colours),
        coloured=[COLOURED[colour] for colour in colours],
        parts=parts,
    )


def _of_seating(seats: int, seating: Seating, keys: Sequence[str]) -> list[Message]:
    assumed = []
    if f"{seating.key}.rounds" in keys:
        assumed.append(Message("a game is taken to have {rounds} rounds", rounds=seating.rounds))
    if f"{seating.key}.hand" in keys:
        assumed.append(Message("a hand is taken to have {cards} cards", cards=seating.hand))
    for played, given in seating.exchanges.items():
        held = seating.hand - played // seats
        if f"{seating.key}.exchanges.{held}" in keys:
            assumed.append(
                Message(
                    "a player who holds {held} cards is taken to pass on {given} of them",
                    given=given,
                    held=held,
                )
            )
    return assumed
