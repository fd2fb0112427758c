"""The check `round`: each player's points for one round, beside the sheet's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tablelog.domain.divinare import printed
from tablelog.domain.divinare.actions import COLOURS, NOT_KNOWN, UNKNOWN_SPACE, BoardSeen
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.messages import HITS, MISS, card_count, explain
from tablelog.domain.divinare.names import MARK_NAMES, colour_name, coloured
from tablelog.domain.divinare.partial.totals import (
    board_points,
    possible_counts,
    whatever_the_estimates,
)
from tablelog.domain.divinare.quick_checks.boards import ask_board, laid_out
from tablelog.domain.divinare.quick_checks.sheet import TOTALS, OnTheSheet, ask_sheet
from tablelog.domain.divinare.scoring import base_points
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import Earned, Event, Note
from tablelog.domain.events.own_phrases import running_totals
from tablelog.domain.messages import Message, joined
from tablelog.domain.rules.bounds import Anchor, Bounds
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.quick_checks import (
    Flag,
    Interview,
    Item,
    Option,
    Question,
    QuickCheck,
    Reply,
    Sum,
)


def _ask(conditions: Conditions[Figures], interview: Interview) -> Reply:
    players = conditions.players
    at_table = _whole_table(conditions, interview)
    boards = [ask_board(at_table, len(players), n, interview) for n in range(len(COLOURS))]
    sheet = [ask_sheet(player, seat, interview) for seat, player in enumerate(players)]
    table, faults = laid_out(at_table, boards)
    sums = [_sum(table, seat, each.points) for seat, each in enumerate(sheet)]
    lines = partial(_lines, boards, sheet)
    if not faults:
        return Reply(_headline(table, sums), sums, lines)
    first, *others = (explain(at_table, fault, None) for fault in faults)
    headline = Message(
        "Cannot tell, because the boards cannot be as they were given. {fault} Look at them again.",
        fault=first,
    )
    return Reply(headline, [each._replace(total=Bounds()) for each in sums], lines, others)


def _whole_table(conditions: Conditions[Figures], interview: Interview) -> Conditions[Figures]:
    """With a seat for everyone else who may have a token on the boards."""
    players, seatings = list(conditions.players), conditions.figures.seatings
    sizes = sorted(size for size in seatings if size >= len(players))
    size = max(sizes, default=len(players))
    if len({seatings[each].plays for each in sizes}) > 1:
        text = Message("How many players sit at the table?")
        options = [Option(str(each), str(each)) for each in sizes]
        size = interview.number(Question("seats", text, options)) or size
    players += [f"p{seat + 1}" for seat in range(len(players), size)]
    return Conditions(conditions.edition, players, conditions.stated_options)


def _sum(table: Table, seat: int, stated: int | None) -> Sum:
    boards, items = table.boards_now(), []
    for colour, name in enumerate(COLOURS):
        points = board_points(table, boards, colour, seat, estimates=False)
        items.append(Item(name, _label(table, colour, seat), Bounds.of(points)))
    return Sum(seat, items, whatever_the_estimates(table, seat, Anchor(0, 0)), stated)


def _label(table: Table, colour: int, seat: int) -> Message:
    boards, board = table.boards_now(), colour_name(colour)
    space = boards.tokens[colour][seat]
    if space is None:
        return Message("On {board}: in the centre", board=board)
    if space == UNKNOWN_SPACE:
        return Message("On {board}: the token's place is not known", board=board)
    mark, *other_marks = printed.possible_marks(table, boards, colour, space, estimates=False)
    if other_marks:
        token = Message("On {board} {space}, mark not known", board=board, space=space)
    elif mark == printed.PLAIN:
        token = Message("On {board} {space}", board=board, space=space)
    else:
        token = Message(
            "On {board} {space} with a {mark}", board=board, space=space, mark=MARK_NAMES[mark]
        )
    count, most_cards = possible_counts(table, boards, colour)
    if count != most_cards:
        return Message("{token}: the cards are not counted", token=token)
    least, most = printed.possible_minimum(table, boards, colour, space, estimates=False)
    hit = HITS.get(base_points(space, count), MISS)
    if count < least:
        hit = Message("too few for the board to score")
    elif count < most:
        hit = Message("{hit}, if the board scores", hit=hit)
    return Message("{token}: {cards}, {hit}", token=token, cards=card_count(count), hit=hit)


def _headline(table: Table, sums: Sequence[Sum]) -> Message:
    by_name = list(zip(table.conditions.players, sums, strict=False))
    wrong = [
        Message(
            "The sheet gives {player} {stated} for the round, but the boards give {due}.",
            player=player,
            stated=each.stated,
            due=each.total.in_words(each.stated),
        )
        for player, each in by_name
        if each.answer == "wrong" and each.stated is not None
    ]
    if wrong:
        return joined([Message("Wrong."), *wrong])
    for seat, each in enumerate(sums):
        if each.answer == "unknown":
            return Message("Cannot tell. It turns on {fact}.", fact=_to_settle(table, seat, each))
    points = [Message("{player} {points}", player=name, points=s.stated) for name, s in by_name]
    return Message("Right. The boards give {points:and} for the round.", points=points)


def _to_settle(table: Table, seat: int, total: Sum) -> Message:
    player, boards = table.conditions.players[seat], table.boards_now()
    colour = next((n for n, item in enumerate(total.items) if item.amount.exact is None), None)
    if colour is None:
        return Message("the points that the sheet gives {player}", player=player)
    facts = {"player": player, "board": colour_name(colour), "coloured": coloured(colour)}
    space = boards.tokens[colour][seat]
    if space is None or space == UNKNOWN_SPACE:
        return Message("where {player}'s token is on the {coloured} board", **facts)
    count, most_cards = possible_counts(table, boards, colour)
    if count != most_cards:
        return Message("how many cards lie at the {coloured} board", **facts)
    least, most = printed.possible_minimum(table, boards, colour, space, estimates=False)
    if not least <= count < most:
        return Message("whether a ring or a dot is under {player}'s token on {board}", **facts)
    if printed.goes_by_tokens(table.conditions):
        return Message("the lowest number with anyone's token on the {coloured} board", **facts)
    return Message("the lowest number printed on the {coloured} board", **facts)


def _lines(
    boards: Sequence[BoardSeen],
    sheet: Sequence[OnTheSheet],
    seats: Sequence[int],
) -> list[Event]:
    lines: list[Event] = [
        replace(
            board,
            tokens=tuple(sorted((seats[seat], space) for seat, space in board.tokens)),
            marks=tuple(sorted((seats[seat], mark) for seat, mark in board.marks)),
            only=None if board.only is None else tuple(sorted(seats[n] for n in board.only)),
        )
        for board in boards
    ]
    points = [(seats[n], each.points) for n, each in enumerate(sheet) if each.points is not None]
    if points:
        lines.append(Earned(tuple(sorted(points))))
    for each in sheet:
        if each.totals:
            before, after = each.totals
            lines.append(Note(running_totals(f"{each.points:+}", str(before), str(after))))
    return lines


def _left_of(old: BoardSeen, new: BoardSeen, table_size: int) -> BoardSeen | None:
    """The other players' tokens stay, on the board as it has now been seen."""
    if old.colour != new.colour:
        return old
    others = [seat for seat in range(table_size) if old.shows(seat) and not new.shows(seat)]
    if not others:
        return None
    return replace(
        old,
        count=old.count if new.count == NOT_KNOWN else new.count,
        tokens=tuple(token for token in old.tokens if token[0] in others),
        marks=tuple(mark for mark in old.marks if mark[0] in others),
        minimum=new.minimum or old.minimum,
        only=tuple(others),
    )


def _flags() -> list[Flag]:
    flags = []
    for colour in COLOURS:
        token = f"A token on {colour}: centre, or as 4 plain, 4 ring, 4 dot."
        flags += [
            Flag(f"{colour}-cards", "N", f"How many cards lie at the {colour} board."),
            Flag(colour, "SPACE", token, each_player=True),
            Flag(f"{colour}-lowest", "N", f"The count from which the {colour} board scores."),
        ]
    return [
        *flags,
        Flag("sheet", "N", "The sheet's points for this round alone.", each_player=True),
        Flag("before", "N", "Or its running total before the round.", True, {"sheet": TOTALS}),
        Flag("after", "N", "And its running total after the round.", True, {"sheet": TOTALS}),
        Flag("seats", "N", "The table's size, if the edition's deal depends on it."),
    ]


ROUND: QuickCheck[Figures] = QuickCheck(
    name="round",
    title=Message("A round's points"),
    about=Message("Does the sheet give what the four boards score?"),
    flags=_flags(),
    ask=_ask,
    stated_label=Message("On the sheet"),
    most_players=4,
    left_of=_left_of,
    moment="end of a round",
)
