"""Divinare's rule ids, in the order in which one step's faults are given."""

from tablelog.domain.rules.faults import Rule
from tablelog.domain.rules.unchecked import SCORING, Need

_SHEET = "Roland Winner's quick rules for Divinare (H@LL9000, 2012)"


RULES = {
    "divinare/deal": Rule(
        "Each player is dealt one hand of the right size, before anyone gives or plays.",
        "The hand as written. A second or late deal is ignored.",
        f"{_SHEET}; for three players, a published review",
    ),
    "divinare/deck": Rule(
        "A round holds no more cards of a colour than the deck has.",
        "The cards as written.",
        _SHEET,
    ),
    "divinare/exchange": Rule(
        "Cards are given only in an exchange, once by each player, and before the next play.",
        "The line ignored.",
        f"{_SHEET}; that all choose at once is published",
    ),
    "divinare/give-count": Rule(
        "Each player gives as many cards as the exchange asks for.",
        "The cards as written.",
        f"{_SHEET}; the later exchanges of three players are assumed",
    ),
    "divinare/turn": Rule(
        "Cards are played clockwise from the round's start player. The turn is with the first of "
        "those who have played the fewest.",
        "The play as written.",
        _SHEET,
    ),
    "divinare/card-held": Rule(
        "A player gives and plays only cards from their own hand.",
        "The card as written. The rest of that hand becomes unknown.",
        _SHEET,
    ),
    "divinare/no-such-space": Rule(
        "A token goes to one of its board's numbers, or to the centre.",
        "The token in the centre.",
        f"{_SHEET}; the numbers on the boards are assumed",
    ),
    "divinare/must-move": Rule(
        "Whoever plays a card moves their token on that board. Staying in the centre is no move.",
        "The token where it was.",
        f"{_SHEET}; for the centre, a published review (superfred.de)",
    ),
    "divinare/space-taken": Rule(
        "A numbered space holds one token. The centre holds any number.",
        "Both tokens there, and both score.",
        _SHEET,
    ),
}

_BOARD_LINE = "board {where} N: NAME SPACE, ..."
TURN = Need("turns", "whether it was the turn of {who}", "", "turn {who}", aside=True)
TOKENS = Need(
    "tokens",
    "whether the token of {who} moved to a free space",
    "where the tokens stood on {where}",
    _BOARD_LINE,
)
SPACE = Need("tokens", "where the token of {who} went on {where}", "", "{who}: play {where} SPACE")
HANDS = Need("hands", "which cards {who} held and gave", "", "", aside=True)
BOARDS = Need(
    SCORING,
    "what the boards scored for {who}",
    "the final count and tokens on {where}",
    _BOARD_LINE,
)
