"""Divinare by tapping."""

from __future__ import annotations

from tablelog.domain.divinare.actions import COLOURS, FACES, Give, Play, card_names
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.tapping import Blank, Choice, Form, plainly, who

_CARDS = [(face, "not known" if face == "?" else face) for face in FACES]


def path(table: Table, step: PlayerStep) -> list[Choice]:
    if isinstance(step, Give):
        question = f"Which cards go to {table.conditions.players[table.right_of(step.seat)]}?"
        return [Choice(question, colour, colour) for colour in card_names(step.cards)]
    assert isinstance(step, Play)
    colour, space = COLOURS[step.colour], str(step.space or "centre")
    return [Choice("Which card?", colour, colour), Choice("Where to?", space, f"{colour} {space}")]


def reckoning(table: Table, step: PlayerStep, made: bool, hindsight: Hindsight | None) -> list[str]:
    last = isinstance(step, Play) and table.played + 1 == table.seating.plays and not table.lost
    return ["This card ends the round."] * (last and not made)


def forms(table: Table) -> list[Form]:
    names, seat = table.conditions.players, next(iter(table.to_move()), None)
    numbers = sorted({space for board in table.figures.boards for space in board.spaces})
    spaces = [*plainly([*numbers, "centre"]), ("?", "not known")]
    card, space = Blank("Card", plainly(COLOURS), empty=None), Blank("To", spaces, empty=None)
    cards = Blank("Cards", _CARDS, empty=None, many=" ")
    undealt = min(table.undealt, default=None)
    return [
        Form("Play a card", "move", [who(names, "play", seat), card, space]),
        Form("Give cards", "move", [who(names, "give", seat), cards]),
        Form("A hand as dealt", "chance", [who(names, "dealt", undealt), cards]),
        *(_board(table, colour) for colour in range(len(COLOURS))),
    ]


def _board(table: Table, colour: int) -> Form:
    name, spaces = COLOURS[colour], plainly(table.figures.boards[colour].spaces)
    tokens = (
        Blank(f"{player}'s token, unless in the centre", spaces, f"p{seat} {{}}", spot=name)
        for seat, player in enumerate(table.conditions.players, 1)
    )
    count = Blank("Cards played", plainly(range(table.figures.deck[colour] + 1)), empty=None)
    blanks = [count._replace(spot=name), *tokens]
    return Form(f"The {name} board", "seen", blanks, f"board {name} ", ", ")
