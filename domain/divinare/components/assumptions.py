"""Divinare's assumed values, as sentences."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare.actions import COLOURS
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.text.phrases import listed

_OF_BOARDS = {
    "spaces": "the numbers",
    "marks": "the marks (rings and dots)",
    "cards": "the counts of cards",
}


def assumptions(figures: Figures, keys: Sequence[str]) -> list[str]:
    by_boards: dict[tuple[str, ...], list[str]] = {}
    for part, what in _OF_BOARDS.items():
        if boards := tuple(colour for colour in COLOURS if f"{colour}.{part}" in keys):
            by_boards.setdefault(boards, []).append(what)
    sentences = [
        f"On {_boards(boards)}, {' and '.join(parts)} are estimates."
        for boards, parts in by_boards.items()
    ]
    for seats, seating in figures.seatings.items():
        taken = {
            "rounds": f"a game is taken to have {seating.rounds} rounds",
            "hand": f"a hand is taken to have {seating.hand} cards",
        }
        for played, given in seating.exchanges.items():
            held = seating.hand - played // seats
            taken[f"exchanges.{held}"] = f"each is taken to give {given} from a hand of {held}"
        if said := [words for part, words in taken.items() if f"{seating.key}.{part}" in keys]:
            sentences.append(f"With {seats} players, {listed(said)}.")
    return sentences


def _boards(colours: Sequence[str]) -> str:
    if len(colours) == len(COLOURS):
        return "all four boards"
    return f"the {listed(colours)} board{'s' * (len(colours) > 1)}"
