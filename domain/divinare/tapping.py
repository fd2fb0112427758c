"""The questions and forms with which Divinare is played by tapping."""

from __future__ import annotations

from tablelog.domain.divinare.actions import COLOURS, Give, Play, card_names
from tablelog.domain.divinare.names import CARD_NAMES, colour_name
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.messages import Message
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.tapping import Blank, Choice, Form, plainly, who

_CENTRE = Message("centre")
_NOT_KNOWN = ("?", Message("not known"))
_COLOURS = [(colour, CARD_NAMES[colour]) for colour in COLOURS]
_WHICH_CARD, _WHERE_TO = Message("Which card?"), Message("Where to?")


def path(table: Table, step: PlayerStep) -> list[Choice]:
    if isinstance(step, Give):
        receiver = table.conditions.players[table.right_of(step.seat)]
        question = Message("Which cards go to {receiver}?", receiver=receiver)
        return [Choice(question, CARD_NAMES[card], card) for card in card_names(step.cards)]
    assert isinstance(step, Play)
    colour = COLOURS[step.colour]
    card = Choice(_WHICH_CARD, CARD_NAMES[colour], colour)
    if step.space is None:
        return [card, Choice(_WHERE_TO, _CENTRE, f"{colour} centre")]
    return [card, Choice(_WHERE_TO, str(step.space), f"{colour} {step.space}")]


def reckoning(
    table: Table, step: PlayerStep, made: bool, hindsight: Hindsight | None
) -> list[Message]:
    is_last = table.played + 1 == table.seating.plays and not table.unknown.after_skip
    if isinstance(step, Play) and is_last and not made:
        return [Message("This card ends the round.")]
    return []


def forms(table: Table) -> list[Form]:
    names, seat = table.conditions.players, next(iter(table.to_move()), None)
    numbers = sorted({space for board in table.figures.boards for space in board.spaces})
    card = Blank(Message("Card"), _COLOURS, empty=None)
    space = Blank(Message("To"), [*plainly(numbers), ("centre", _CENTRE), _NOT_KNOWN], empty=None)
    cards = Blank(Message("Cards"), [*_COLOURS, _NOT_KNOWN], empty=None, many=" ")
    undealt = min(table.cards.undealt, default=None)
    return [
        Form(Message("Play a card"), "move", [who(names, "play", seat), card, space]),
        Form(Message("Give cards"), "move", [who(names, "give", seat), cards]),
        Form(Message("A hand as dealt"), "chance", [who(names, "dealt", undealt), cards]),
        *(_board(table, colour) for colour in range(len(COLOURS))),
    ]


def _board(table: Table, colour: int) -> Form:
    word, spaces = COLOURS[colour], plainly(table.figures.boards[colour].spaces)
    counts = plainly(range(table.figures.deck[colour] + 1))
    blanks = [Blank(Message("Cards played"), counts, empty=None, spot=word)]
    for number, player in enumerate(table.conditions.players, 1):
        label = Message("{player}'s token, unless in the centre", player=player)
        blanks.append(Blank(label, spaces, f"p{number} {{}}", spot=word))
    title = Message("The {colour} board", colour=colour_name(colour))
    return Form(title, "seen", blanks, head=f"board {word} ", joiner=", ")
