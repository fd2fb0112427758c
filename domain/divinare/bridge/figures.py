"""The engine's figures for a table: those of its edition, with what `board` lines have shown."""

from __future__ import annotations

from functools import lru_cache

from tablelog.domain.divinare import printed
from tablelog.domain.divinare.actions import COLOURS, UNKNOWN_SPACE
from tablelog.domain.divinare.bridge.packing import pile_of
from tablelog.domain.divinare.components import figures as components
from tablelog.domain.divinare.engine.boards import Boards, PrintedBoard, PrintedSpace
from tablelog.domain.divinare.engine.figures import Figures
from tablelog.domain.divinare.scoring import EXACT, MISSED, ONE_OFF, with_mark
from tablelog.domain.divinare.state import NOTHING_SEEN, Table
from tablelog.domain.rules.conditions import Conditions


def figures_of(table: Table) -> Figures:
    if table.seen == NOTHING_SEEN:
        return edition_figures(table.conditions)
    return _figures(table)


@lru_cache(maxsize=64)
def edition_figures(conditions: Conditions[components.Figures]) -> Figures:
    return _figures(Table(conditions))


def _figures(table: Table) -> Figures:
    boards = tuple(_board(table, colour) for colour in range(len(COLOURS)))
    seating = table.seating
    return _shared(
        pile_of(table.figures.deck),
        boards,
        printed.goes_by_tokens(table.conditions),
        table.seats,
        tuple(table.starter_of(number) for number in range(seating.rounds + 1)),
        tuple(seating.exchanges.get(played, 0) for played in range(seating.plays)),
    )


@lru_cache(maxsize=16)
def _shared(
    deck: int,
    boards: tuple[PrintedBoard, ...],
    goes_by_tokens: bool,
    seats: int,
    starters: tuple[int, ...],
    gift_sizes: tuple[int, ...],
) -> Figures:
    """Games with the same figures share the tables that the bots work out."""
    laid_out = Boards(list(boards), goes_by_tokens)
    return Figures(deck, laid_out, seats, list(starters), list(gift_sizes))


def _board(table: Table, colour: int) -> PrintedBoard:
    listed = table.figures.boards[colour].spaces
    tokens = {space for space in table.tokens[colour] if space is not None} - {UNKNOWN_SPACE}
    unlisted = sorted({*table.seen[colour].marks, *tokens}.difference(listed))
    # Where the minimum is in doubt, the board scores only from where it surely does.
    _, minimum = printed.possible_minimum(table, table.boards_now(), colour, listed[0])
    return PrintedBoard(
        tuple(_space(table, colour, space) for space in listed),
        tuple(_space(table, colour, space) for space in unlisted),
        0 if printed.goes_by_tokens(table.conditions) else minimum,
    )


def _space(table: Table, colour: int, space: int) -> PrintedSpace:
    mark, *other_marks = printed.possible_marks(table, table.boards_now(), colour, space)
    if other_marks:
        mark = printed.edition_mark(table.figures, colour, space)
    return PrintedSpace(space, *(with_mark(table, base, mark) for base in (EXACT, ONE_OFF, MISSED)))
