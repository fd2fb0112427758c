"""Divinare's rule ids, in the order of one step's faults, and what a check can lack."""

from tablelog.domain.messages import Message, template
from tablelog.domain.rules.faults import Rule
from tablelog.domain.rules.unchecked import SCORING, Need

_SHEET = Message("Roland Winner's quick rules for Divinare (H@LL9000, 2012)")


RULES = {
    "divinare/deal": Rule(
        Message("Each player is dealt one hand of the right size, before anyone gives or plays."),
        Message("The hand as written. A second or late deal is ignored."),
        Message("{sheet}; for three players, a published review", sheet=_SHEET),
    ),
    "divinare/deck": Rule(
        Message("A round holds no more cards of a colour than the deck has."),
        Message("The cards as written."),
        _SHEET,
    ),
    "divinare/exchange": Rule(
        Message(
            "Cards are given only in an exchange, once by each player, and before the next play."
        ),
        Message("The line ignored."),
        Message("{sheet}; that all choose at once is published", sheet=_SHEET),
    ),
    "divinare/give-count": Rule(
        Message("Each player gives as many cards as the exchange asks for."),
        Message("The cards as written."),
        Message("{sheet}; the later exchanges of three players are assumed", sheet=_SHEET),
    ),
    "divinare/turn": Rule(
        Message(
            "Cards are played clockwise from the round's start player. The turn is "
            "with the first of "
            "those who have played the fewest."
        ),
        Message("The play as written."),
        _SHEET,
    ),
    "divinare/card-held": Rule(
        Message("A player gives and plays only cards from their own hand."),
        Message("The card as written. The rest of that hand becomes unknown."),
        _SHEET,
    ),
    "divinare/no-such-space": Rule(
        Message("A token goes to one of its board's numbers, or to the centre."),
        Message("The token in the centre."),
        Message("{sheet}; the numbers on the boards are assumed", sheet=_SHEET),
    ),
    "divinare/must-move": Rule(
        Message(
            "Whoever plays a card moves their token on that board. Staying in the "
            "centre is no move."
        ),
        Message("The token where it was."),
        Message("{sheet}; for the centre, a published review (superfred.de)", sheet=_SHEET),
    ),
    "divinare/space-taken": Rule(
        Message("A numbered space holds one token. The centre holds any number."),
        Message("Both tokens there, and both score."),
        _SHEET,
    ),
}

_BOARD_LINE = "board {where} N: NAME SPACE, ..."
TURN = Need(
    Message("turns"),
    template("whether it was the turn of {who}"),
    fact="",
    line="turn {who}",
    aside=True,
)
TOKENS = Need(
    Message("tokens"),
    template("whether the token of {who} moved to a free space"),
    fact=template("where the tokens stood on {where}"),
    line=_BOARD_LINE,
)
SPACE = Need(
    Message("tokens"),
    template("where the token of {who} went on {where}"),
    fact="",
    line="{who}: play {where} SPACE",
)
HANDS = Need(
    Message("hands"), template("which cards {who} held and gave"), fact="", line="", aside=True
)
BOARDS = Need(
    SCORING,
    template("what the boards scored for {who}"),
    fact=template("the final count and tokens on {where}"),
    line=_BOARD_LINE,
)
MARK = Need(
    SCORING,
    BOARDS.question,
    fact=template("whether a ring or a dot is under the token of {who} on {where}"),
    line="board {where} N: {who} SPACE plain|ring|dot, ...",
)
MINIMUM = Need(
    SCORING,
    BOARDS.question,
    fact=template("the count from which {where} scores"),
    line="board {where} N minimum N: ...",
)
