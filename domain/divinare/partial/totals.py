"""What a total can be where boards, or the marks on them, are not known."""

from __future__ import annotations

from tablelog.domain.divinare import printed, rulebook
from tablelog.domain.divinare.actions import COLOURS, MARKS_SEEN, UNKNOWN_SPACE
from tablelog.domain.divinare.names import colour_name
from tablelog.domain.divinare.scoring import BY_DISTANCE, MISSED, base_points, lacking, with_mark
from tablelog.domain.divinare.state import NOTHING_SEEN, FinalBoards, Table
from tablelog.domain.messages import Message, listed
from tablelog.domain.rules.bounds import Anchor, Bounds, PossibleTotal


def possible_total(table: Table, seat: int, final: bool, since: Anchor) -> PossibleTotal:
    keys = {printed.spaces_key(colour) for colour, owner in table.scores.off_board if owner == seat}
    for boards in _rounds_since(table, since):
        for colour in range(len(COLOURS)):
            keys |= printed.keys_behind(table, boards, colour, seat)
    bounds = _possible(table, seat, since, estimates=True)
    possible = PossibleTotal(bounds, rests_on=tuple(sorted(keys)))
    last = boards_of_round(table, _rounds_over(table))
    if last is None or last.round != since.round + 1:
        return possible
    if all(last.extra_cards) and last.seen == NOTHING_SEEN:
        return possible
    return possible._replace(turns_on=_turns_on(table, last, seat))


def round_points(table: Table, seat: int) -> PossibleTotal:
    return possible_total(table, seat, False, Anchor(table.round - 1, 0))


def _turns_on(table: Table, boards: FinalBoards, seat: int) -> Message:
    lacks = {}
    for colour, tokens in enumerate(boards.tokens):
        space = tokens[seat]
        if space is not None and len(board_points(table, boards, colour, seat)) > 1:
            lacks[colour] = lacking(table, boards, colour, space)
    first = next(iter(lacks.values()), rulebook.BOARDS)
    colours = [colour_name(colour) for colour, need in lacks.items() if need is first]
    return Message(first.fact, who=table.conditions.players[seat], where=listed(colours))


def whatever_the_estimates(table: Table, seat: int, since: Anchor) -> Bounds:
    return _possible(table, seat, since, estimates=False)


def _rounds_over(table: Table) -> int:
    return table.round if table.over else table.round - 1


def boards_of_round(table: Table, number: int) -> FinalBoards | None:
    for boards in (*table.scores.rounds, *table.unknown.partly_seen_rounds):
        if boards.round == number:
            return boards
    return None


def _rounds_since(table: Table, since: Anchor) -> list[FinalBoards]:
    unseen = FinalBoards(
        round=0,
        counts=(0,) * len(COLOURS),
        tokens=((UNKNOWN_SPACE,) * table.seats,) * len(COLOURS),
        extra_cards=table.figures.deck,
    )
    numbers = range(since.round + 1, _rounds_over(table) + 1)
    return [boards_of_round(table, number) or unseen for number in numbers]


def _possible(table: Table, seat: int, since: Anchor, *, estimates: bool) -> Bounds:
    reached = {since.total}
    for boards in _rounds_since(table, since):
        for colour in range(len(COLOURS)):
            points = board_points(table, boards, colour, seat, estimates=estimates)
            reached = {total + more for total in reached for more in points}
    return Bounds.of(reached)


def possible_counts(table: Table, boards: FinalBoards, colour: int) -> tuple[int, int]:
    """The least and most cards on a board. With the other boards they make up the round."""
    lows = boards.counts
    highs = [
        max(low, min(low + extra, cards))
        for low, extra, cards in zip(lows, boards.extra_cards, table.figures.deck, strict=True)
    ]
    least = max(lows[colour], table.seating.plays - sum(highs) + highs[colour])
    most = min(highs[colour], table.seating.plays - sum(lows) + lows[colour])
    return (least, most) if least <= most else (lows[colour], highs[colour])


def board_points(
    table: Table, boards: FinalBoards, colour: int, seat: int, *, estimates: bool = True
) -> set[int]:
    """All that one token can have scored. Without `estimates`, only sourced figures hold."""
    space = boards.tokens[colour][seat]
    if space == UNKNOWN_SPACE and boards.seen[colour].leaves_tokens_open:
        estimates = False
    has_any_space = not estimates and printed.is_estimate(
        table.conditions, printed.spaces_key(colour)
    )
    if space is None and not (has_any_space and (colour, seat) in table.scores.off_board):
        return {0}
    if space is None or (space == UNKNOWN_SPACE and has_any_space):
        bases = (*BY_DISTANCE.values(), MISSED)
        return {0, *(with_mark(table, base, mark) for base in bases for mark in MARKS_SEEN)}
    least, most = possible_counts(table, boards, colour)
    found: set[int] = set()
    spaces: tuple[int, ...] = (space,)
    if space == UNKNOWN_SPACE:
        found.add(0)  # it may be in the centre
        spaces = (*table.figures.boards[colour].spaces, *boards.seen[colour].marks)
    for at in spaces:
        low, high = printed.possible_minimum(table, boards, colour, at, estimates=estimates)
        marks = printed.possible_marks(table, boards, colour, at, estimates=estimates)
        if least < high:
            found.add(0)
        for count in range(max(least, low), most + 1):
            found.update(with_mark(table, base_points(at, count), mark) for mark in marks)
    return found
