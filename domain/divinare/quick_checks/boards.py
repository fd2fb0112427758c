"""Asks what lies on the boards, and gives the answers as `board` lines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tablelog.domain.divinare import printed
from tablelog.domain.divinare.actions import (
    COLOURS,
    MARKS_SEEN,
    NOT_KNOWN,
    UNKNOWN_MARK,
    BoardSeen,
)
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.names import coloured
from tablelog.domain.divinare.notation.strict import CENTRE
from tablelog.domain.divinare.partial import take_as_stated
from tablelog.domain.divinare.state import Table
from tablelog.domain.messages import Message, template
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.quick_checks import Interview, Option, Question, number_question
from tablelog.domain.text.spellings import spellings_of

_GROUPS = {
    "plain": Message("On a plain number"),
    "ring": Message("On a ring"),
    "dot": Message("On a dot"),
}
_LABELS = {
    "plain": template("{number} plain"),
    "ring": template("{number} ring"),
    "dot": template("{number} dot"),
}


def laid_out(
    at_table: Conditions[Figures], lines: Sequence[BoardSeen]
) -> tuple[Table, list[Fault]]:
    """The referee's table after a round of these lines, and what is impossible about them."""
    table = Table(at_table)
    table.begin_round(1)
    faults = [fault for own in take_as_stated(table, lines, None) for fault in own]
    return table, [fault for fault in faults if not fault.corrects_estimate]


def ask_board(
    at_table: Conditions[Figures], checked: int, colour: int, interview: Interview
) -> BoardSeen:
    """The first `checked` seats are asked about. Nobody has looked at the other tokens."""
    count = interview.number(_count_question(at_table.figures, colour))
    tokens, marks, seats_seen = [], [], []
    options = _spaces(at_table, colour)
    for seat in range(checked):
        answer = interview.one(_token_question(at_table, colour, seat, options))
        if answer is None:
            continue
        seats_seen.append(seat)
        if answer != CENTRE:
            number, _, mark = answer.partition(" ")
            tokens.append((seat, int(number)))
            marks.append((seat, mark or UNKNOWN_MARK))
    line = BoardSeen(
        colour,
        NOT_KNOWN if count is None else count,
        tuple(tokens),
        tuple(marks),
        only=None if len(seats_seen) == len(at_table.players) else tuple(seats_seen),
    )
    return _with_minimum(at_table, line, interview)


def _count_question(figures: Figures, colour: int) -> Question:
    text = Message("How many cards lie at the {coloured} board?", coloured=coloured(colour))
    return number_question(f"{COLOURS[colour]}-cards", text, range(figures.deck[colour] + 1))


def _numbers(conditions: Conditions[Figures], colour: int) -> Sequence[int]:
    spaces = conditions.figures.boards[colour].spaces
    if not printed.is_estimate(conditions, printed.spaces_key(colour)):
        return spaces
    return range(printed.LOWEST_NUMBER, max(conditions.figures.deck[colour], spaces[-1]) + 1)


def _spaces(conditions: Conditions[Figures], colour: int) -> list[Option]:
    """Each number with each mark that it can bear."""

    def option(number: int, mark: str, group: str = "") -> Option:
        label = Message(_LABELS[mark], number=number)
        picture = {"colour": COLOURS[colour], "number": number, "mark": mark, "name": label}
        return Option(f"{number} {mark}", label, picture, group)

    numbers = _numbers(conditions, colour)
    centre = Option(
        CENTRE,
        Message("centre"),
        {"colour": COLOURS[colour], "number": None, "name": Message("centre")},
        Message("In the centre"),
    )
    if printed.is_estimate(conditions, printed.marks_key(colour)):
        return [centre, *(option(n, mark, _GROUPS[mark]) for mark in MARKS_SEEN for n in numbers)]
    mark_on = partial(printed.edition_mark, conditions.figures, colour)
    return [centre, *(option(n, mark_on(n)) for n in numbers)]


def _token_question(
    conditions: Conditions[Figures], colour: int, seat: int, options: Sequence[Option]
) -> Question:
    text = Message(
        "Where is {player}'s token on the {coloured} board?",
        player=conditions.players[seat],
        coloured=coloured(colour),
    )
    numbers = _numbers(conditions, colour)
    # Only where the marks are not known can a bare number say less than an option does.
    is_open = printed.is_estimate(conditions, printed.marks_key(colour))
    bare = range(numbers[0], numbers[-1] + 1) if is_open else None
    return Question(COLOURS[colour], text, options, seat, bare, respell=partial(_respell, options))


def _respell(options: Sequence[Option], typed: str) -> str:
    spellings = spellings_of("divinare")
    if spellings.meaning(typed, (CENTRE,)):
        return CENTRE
    mark = typed.lstrip("0123456789")
    number, mark = typed.removesuffix(mark), mark.strip(" ,-()")
    if mark not in ("", UNKNOWN_MARK):
        return f"{number} {spellings.meaning(mark, MARKS_SEEN) or mark}"
    fitting = [option.value for option in options if option.value.startswith(f"{number} ")]
    return fitting[0] if len(fitting) == 1 else number


def _with_minimum(
    at_table: Conditions[Figures], line: BoardSeen, interview: Interview
) -> BoardSeen:
    """Asks only if the count may fall short of it."""
    if not line.tokens:
        return line
    table, _ = laid_out(at_table, [line])
    _, space = line.tokens[0]
    boards = table.boards_now()
    least, most = printed.possible_minimum(table, boards, line.colour, space, estimates=False)
    if least >= most or not (line.count == NOT_KNOWN or least <= line.count < most):
        return line
    facts = {"coloured": coloured(line.colour)}
    if printed.goes_by_tokens(at_table):
        text = Message(
            "What is the lowest number with anyone's token on the {coloured} board?", **facts
        )
    else:
        text = Message("What is the lowest number printed on the {coloured} board?", **facts)
    possible = range(least, most + 1)
    name = f"{COLOURS[line.colour]}-lowest"
    minimum = interview.number(number_question(name, text, possible, possible=possible))
    return replace(line, minimum=NOT_KNOWN if minimum is None else minimum)
