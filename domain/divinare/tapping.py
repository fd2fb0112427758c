"""The questions and forms with which Divinare is played by tapping."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare.actions import (
    COLOURS,
    NOT_KNOWN,
    UNKNOWN,
    UNKNOWN_SPACE,
    BoardSeen,
    Dealt,
    Give,
    Play,
    Space,
    card_names,
    cards_of,
)
from tablelog.domain.divinare.messages import card_count
from tablelog.domain.divinare.names import CARD_NAMES, MARK_NAMES, coloured
from tablelog.domain.divinare.notation.writer import written_space
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.messages import Message, in_context, plural
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.move_interview import Answer, MoveInterview, dont_know
from tablelog.domain.rules.tapping import NOTHING, Blank, Choice, Form, plainly, seat_key, who

_CENTRE = Message("centre")
_NOT_KNOWN = ("?", Message("not known"))
_COLOURS = [(colour, CARD_NAMES[colour]) for colour in COLOURS]
_MARKS = [("plain", Message(in_context("a space", "plain"))), *MARK_NAMES.items()]
_WHICH_CARD, _WHERE_TO = Message("Which card?"), Message("Where to?")


def path(table: Table, step: PlayerStep) -> list[Choice]:
    if isinstance(step, Give):
        return _gift(table, step)
    assert isinstance(step, Play)
    colour = COLOURS[step.colour]
    card = Choice(_WHICH_CARD, CARD_NAMES[colour], colour)
    if step.space is None:
        return [card, Choice(_WHERE_TO, _CENTRE, f"{colour} centre")]
    return [card, Choice(_WHERE_TO, str(step.space), f"{colour} {step.space}")]


def _gift(table: Table, step: Give) -> list[Choice]:
    cards, hand = card_names(step.cards), seat_key(step.seat)
    question = plural(
        "Tap {count} card in the hand to give to {receiver}.",
        "Tap {count} cards in the hand to give to {receiver}.",
        count=len(cards),
        receiver=table.conditions.players[table.right_of(step.seat)],
    )
    return [
        Choice(question, CARD_NAMES[card], f"{hand} {card}", always_asked=True) for card in cards
    ]


def reckoning(
    table: Table, step: PlayerStep, made: bool, hindsight: Hindsight | None
) -> list[Message]:
    is_last = table.played + 1 == table.seating.plays and not table.unknown.after_skip
    if isinstance(step, Play) and is_last and not made:
        return [Message("This card ends the round.")]
    return []


def income(before: Table, after: Table) -> list[Message]:
    """Divinare has none."""
    return []


def ask_move(table: Table, seat: int, interview: MoveInterview) -> PlayerStep:
    player = table.conditions.players[seat]
    if _is_gift_expected(table, seat, interview.past):
        question = Message("How many cards did {player} give?", player=player)
        played = Answer("did:play", Message("Played a card instead"), None)
        counts: list[Answer[int | None]] = [*_counts(table), played]
        count = interview.ask(question, counts)
        if count is not None:
            return _ask_give(seat, count, interview)
    may_give = table.cards.to_give or table.unknown.after_skip
    answers: list[Answer[int | None]] = [
        Answer(word, CARD_NAMES[word], colour) for colour, word in enumerate(COLOURS)
    ]
    answers.append(Answer("did:give", Message("Gave cards"), None, folded=not may_give))
    question = Message("What did {player} play?", player=player)
    colour = interview.ask(question, answers)
    if colour is None:
        return _ask_give(seat, interview.ask(Message("How many?"), _counts(table)), interview)
    word = COLOURS[colour]
    spaces: list[Answer[Space]] = [
        Answer(f"{word} {space}", str(space), space)
        for space in table.figures.boards[colour].spaces
    ]
    spaces += [Answer(f"{word} centre", _CENTRE, None), dont_know("space", UNKNOWN_SPACE)]
    return Play(seat, colour, interview.ask(Message("Where is the token now?"), spaces))


def _is_gift_expected(table: Table, seat: int, past: Sequence[Event]) -> bool:
    """A recorder who has written neither a hand nor a gift leaves the exchanges out."""
    is_due = (
        table.cards.to_give and not table.unknown.after_skip and table.cards.gifts[seat] is None
    )
    return bool(is_due) and any(isinstance(event, Dealt | Give) for event in past)


def _counts(table: Table) -> list[Answer[int]]:
    usual = [table.cards.to_give] if table.cards.to_give else table.seating.exchanges.values()
    return [
        Answer(f"count:{count}", card_count(count), count, folded=count not in usual)
        for count in range(table.seating.hand + 1)
    ]


def _ask_give(seat: int, count: int, interview: MoveInterview) -> Give:
    faces = []
    for number in range(1, count + 1):
        topic = f"card {number}"
        answers = [
            Answer(f"{topic}:{word}", CARD_NAMES[word], face) for face, word in enumerate(COLOURS)
        ]
        question = Message("Card {number} of {count}?", number=number, count=count)
        faces.append(interview.ask(question, [*answers, dont_know(topic, UNKNOWN)]))
    return Give(seat, cards_of(faces))


def forms(table: Table) -> list[Form]:
    boards = [_board(table, colour) for colour in range(len(COLOURS))]
    return [*_step_forms(table).values(), *boards]


def filled_form(table: Table, event: Event) -> Form:
    if isinstance(event, BoardSeen):
        return _filled_board(table, event)
    assert isinstance(event, Play | Give | Dealt)
    form, player = _step_forms(table)[type(event)], seat_key(event.seat)
    if isinstance(event, Play):
        return form.filled(player, COLOURS[event.colour], written_space(event.space))
    return form.filled(player, card_names(event.cards) or Message("nothing"))


def _step_forms(table: Table) -> dict[type[PlayerStep], Form]:
    names = table.conditions.players
    numbers = sorted({space for board in table.figures.boards for space in board.spaces})
    card = Blank(Message("Card"), _COLOURS, empty=None)
    space = Blank(
        Message(in_context("a space", "To")),
        [*plainly(numbers), ("centre", _CENTRE), _NOT_KNOWN],
        empty=None,
    )
    cards = Blank(Message("Cards"), [*_COLOURS, _NOT_KNOWN], empty=None, many=" ")
    return {
        Play: Form(Message("Play a card"), "move", [who(names, "play"), card, space]),
        Give: Form(Message("Give cards"), "move", [who(names, "give"), cards]),
        Dealt: Form(Message("A hand as dealt"), "chance", [who(names, "dealt"), cards]),
    }


def _board(table: Table, colour: int) -> Form:
    word, numbers = COLOURS[colour], plainly(table.figures.boards[colour].spaces)
    counts = [*plainly(range(table.figures.deck[colour] + 1)), _NOT_KNOWN]
    mark = Blank(Message("Under it, if seen"), _MARKS, only_after=list(dict(numbers)))
    blanks = [Blank(Message("Cards played"), counts, empty=None)]
    for seat, player in enumerate(table.conditions.players):
        label = Message("{player}'s token", player=player)
        blanks += [Blank(label, [*numbers, ("centre", _CENTRE)], f", {seat_key(seat)} {{}}"), mark]
    others = [(NOTHING, Message("are in the centre")), (", ...", Message("are not known"))]
    blanks.append(Blank(Message("Any other tokens"), others, empty=None))
    title = Message("The {coloured} board", coloured=coloured(colour))
    return Form(title, "seen", [blank._replace(spot=word) for blank in blanks], f"board {word} ")


def _filled_board(table: Table, seen: BoardSeen) -> Form:
    def written(number: int) -> int | str:
        return "?" if number == NOT_KNOWN else number

    spaces, marks = dict(seen.tokens), dict(seen.marks)
    tokens: list[object] = []
    for seat in range(table.seats):
        in_the_centre = "centre" if seat in (seen.only or ()) else None
        tokens += [spaces.get(seat, in_the_centre), marks.get(seat)]
    others = NOTHING if seen.only is None else ", ..."
    form = _board(table, seen.colour).filled(written(seen.count), *tokens, others)
    if seen.minimum is None:
        return form
    count, *rest = form.blanks
    options = [*plainly(table.figures.boards[seen.colour].spaces), _NOT_KNOWN]
    minimum = Blank(Message("It scores from"), options, "minimum {}", spot=count.spot)
    minimum = minimum.filled(written(seen.minimum))
    return form._replace(blanks=[count, minimum, *rest])
