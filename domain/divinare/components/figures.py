"""What an edition of Divinare holds."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from tablelog.domain.divinare.actions import COLOURS
from tablelog.domain.divinare.names import CARD_NAMES, COLOURED, MARK_NAMES
from tablelog.domain.editions.edition import Board, Mark
from tablelog.domain.editions.values import Values, rising, table, whole
from tablelog.domain.messages import Message

EDITIONS = ("estimated-1",)
OPTIONS = {
    "next-start": {
        "right": Message("The next round is begun by the player to the right."),
        "left": Message("The next round is begun by the player to the left."),
    },
    "bonus": {
        "tokens": Message("A ring counts twice, and a dot three times."),
        "points": Message("A ring adds 1 to the gain or loss, and a dot 2."),
    },
    "minimum": {
        "lowest-space": Message("A board scores from its lowest space."),
        "lowest-token": Message("A board scores from its lowest token."),
    },
}
MARKS = ("ring", "dot")
BOARD_MARKS = (Mark("ring", MARK_NAMES["ring"], "◯"), Mark("dot", MARK_NAMES["dot"], "●"))
_BOARD_TITLES = (
    Message("Red: chiromancy"),
    Message("Blue: crystallomancy"),
    Message("Green: tasseomancy"),
    Message("Yellow: astromancy"),
)
_PUBLISHED_CARDS = (6, 8, 10, 12)
_LARGEST_HAND = 12


class PrintedBoard(NamedTuple):
    spaces: tuple[int, ...]
    marks: dict[int, str]


class Seating(NamedTuple):
    """How the game goes with some number of players."""

    key: str
    rounds: int
    hand: int
    plays: int  # in a round
    exchanges: dict[int, int]  # cards played in the round so far: cards to give


class Figures(NamedTuple):
    deck: tuple[int, ...]
    boards: tuple[PrintedBoard, ...]
    seatings: dict[int, Seating]


def read_figures(values: Values) -> Figures:
    deck = tuple(values.get(f"{colour}.cards", partial(whole, most=40), 40) for colour in COLOURS)
    boards = tuple(_read_board(values, colour) for colour in COLOURS)
    seatings = {}
    for seats in values.names_under("players"):
        if seats in ("2", "3", "4", "5"):
            seatings[int(seats)] = _read_seating(values, int(seats), sum(deck))
    if not seatings:
        values.mistake("players", Message("give a table for 2, 3, 4 or 5 players, as [players.4]"))
    return Figures(deck, boards, seatings)


def _read_board(values: Values, colour: str) -> PrintedBoard:
    spaces: tuple[int, ...] = values.get(f"{colour}.spaces", partial(rising, least=1), ())

    def read_marks(value: object) -> dict[int, str]:
        marks: dict[int, str] = {}
        for mark, marked in table(value, MARKS).items():
            for space in rising(marked):
                if spaces and space not in spaces:
                    raise ValueError(
                        Message(
                            "the {coloured} board has no space {space} to bear a {mark}",
                            coloured=COLOURED[colour],
                            space=space,
                            mark=MARK_NAMES[mark],
                        )
                    )
                if marks.setdefault(space, mark) != mark:
                    raise ValueError(
                        Message("space {space} has both a ring and a dot", space=space)
                    )
        return marks

    return PrintedBoard(spaces, values.get(f"{colour}.marks", read_marks, {}))


def _read_seating(values: Values, seats: int, deck: int) -> Seating:
    key = f"players.{seats}"
    rounds = values.get(f"{key}.rounds", partial(whole, least=1, most=20), 1)
    hand = values.get(f"{key}.hand", partial(whole, least=1, most=_LARGEST_HAND), 0)
    if hand * seats > deck:
        reason = Message(
            "a deck of {deck} is too small for {seats} hands of {hand}",
            deck=deck,
            seats=seats,
            hand=hand,
        )
        values.mistake(f"{key}.hand", reason)
    exchanges = {}
    for size in range(1, (hand or _LARGEST_HAND) + 1):
        parse = partial(whole, least=1, most=size)
        if given := values.get(f"{key}.exchanges.{size}", parse, 0, optional=True):
            exchanges[(hand - size) * seats] = given
    return Seating(key, rounds, hand, hand * seats, exchanges)


def settable_boards(figures: Figures) -> dict[str, Board]:
    each = zip(COLOURS, _BOARD_TITLES, figures.boards, figures.deck, strict=True)
    return {
        colour: Board(colour, title, colour, board.spaces, board.marks, highest=cards)
        for colour, title, board, cards in each
    }


def compare_with_box(figures: Figures) -> list[tuple[Message, int, int]]:
    counts = zip(COLOURS, figures.deck, _PUBLISHED_CARDS, strict=True)
    return [
        (Message("{colour} cards", colour=CARD_NAMES[colour]), here, published)
        for colour, here, published in counts
    ]


def refuse_seats(figures: Figures, seats: int) -> Message | None:
    if seats in figures.seatings:
        return None
    allowed = sorted(figures.seatings)
    if seats == 2:
        return Message(
            "this edition of Divinare is for {allowed:or} players: the two-player game has a "
            "special rule that no source gave",
            allowed=allowed,
        )
    return Message(
        "this edition of Divinare is for {allowed:or} players, not {seats}",
        allowed=allowed,
        seats=seats,
    )
