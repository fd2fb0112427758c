"""What a total can be where boards, or the marks on them, are not known."""

from __future__ import annotations

from tablelog.domain.divinare.actions import COLOURS, UNKNOWN_SPACE
from tablelog.domain.divinare.names import colour_name
from tablelog.domain.divinare.scoring import BY_DISTANCE, MARK_WEIGHT, MISSED, with_mark
from tablelog.domain.divinare.state import FinalBoards, Table
from tablelog.domain.messages import Message
from tablelog.domain.rules.bounds import Anchor, Bounds, PossibleTotal

_BOARD_KEYS = tuple(f"{colour}.{part}" for colour in COLOURS for part in ("spaces", "marks"))


def possible_total(table: Table, seat: int, final: bool, since: Anchor) -> PossibleTotal:
    possible = PossibleTotal(_possible(table, seat, since, any_marks=False), rests_on=_BOARD_KEYS)
    last = _boards_of_round(table, _rounds_over(table))
    if last is None or last.round != since.round + 1 or all(last.extra_cards):
        return possible
    unknown = [
        colour_name(colour)
        for colour in range(len(COLOURS))
        if len(_board_points(table, last, colour, seat, any_marks=False)) > 1
    ]
    turns_on = Message("the final count and tokens on {colours:and}", colours=unknown)
    return possible._replace(turns_on=turns_on)


def whatever_the_estimates(table: Table, seat: int, since: Anchor) -> Bounds:
    return _possible(table, seat, since, any_marks=True)


def _rounds_over(table: Table) -> int:
    return table.round if table.over else table.round - 1


def _boards_of_round(table: Table, number: int) -> FinalBoards | None:
    for boards in (*table.scores.rounds, *table.unknown.partly_seen_rounds):
        if boards.round == number:
            return boards
    return None


def _possible(table: Table, seat: int, since: Anchor, *, any_marks: bool) -> Bounds:
    unseen = FinalBoards(
        round=0,
        counts=(0,) * len(COLOURS),
        tokens=((UNKNOWN_SPACE,) * table.seats,) * len(COLOURS),
        extra_cards=table.figures.deck,
    )
    reached = {since.total}
    for number in range(since.round + 1, _rounds_over(table) + 1):
        boards = _boards_of_round(table, number) or unseen
        for colour in range(len(COLOURS)):
            points = _board_points(table, boards, colour, seat, any_marks=any_marks)
            reached = {total + more for total in reached for more in points}
    return Bounds.of(reached)


def _counts(table: Table, boards: FinalBoards, colour: int) -> tuple[int, int]:
    """The least and most cards on a board. With the other boards they make up the round."""
    lows = boards.counts
    highs = [
        max(low, min(low + extra, cards))
        for low, extra, cards in zip(lows, boards.extra_cards, table.figures.deck, strict=True)
    ]
    least = max(lows[colour], table.seating.plays - sum(highs) + highs[colour])
    most = min(highs[colour], table.seating.plays - sum(lows) + lows[colour])
    return (least, most) if least <= most else (lows[colour], highs[colour])


def _board_points(
    table: Table, boards: FinalBoards, colour: int, seat: int, *, any_marks: bool
) -> set[int]:
    """All that one token can have scored. With `any_marks`, the board's numbers may differ too."""
    board, tokens = table.figures.boards[colour], boards.tokens[colour]
    space, off_board = tokens[seat], any_marks and (colour, seat) in table.scores.off_board
    if space is None and not off_board:
        return {0}
    if space is None or (space == UNKNOWN_SPACE and any_marks):
        bases = (*BY_DISTANCE.values(), MISSED)
        return {0, *(with_mark(table, base, mark) for base in bases for mark in MARK_WEIGHT)}
    least, most = _counts(table, boards, colour)
    by_token = table.conditions.options["minimum"] == "lowest-token"
    found: set[int] = set()
    spaces: tuple[int, ...] = (space,)
    if space == UNKNOWN_SPACE:
        found.add(0)  # it may be in the centre
        spaces = board.spaces
    for at in spaces:
        lowest_token = min(n for n in (*tokens, at) if n is not None and n != UNKNOWN_SPACE)
        # The minimum is one of these two, or lies between them.
        if by_token and UNKNOWN_SPACE not in tokens:
            low, high = lowest_token, lowest_token
        elif by_token or any_marks:
            low, high = 0, lowest_token
        else:
            low, high = board.spaces[0], board.spaces[0]
        marks = list(MARK_WEIGHT) if any_marks else [board.marks.get(at)]
        if least < high:
            found.add(0)
        for count in range(max(least, low), most + 1):
            base = BY_DISTANCE.get(abs(at - count), MISSED)
            found.update(with_mark(table, base, mark) for mark in marks)
    return found
