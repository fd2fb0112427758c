"""What is printed on the boards, as far as the edition and the `board` lines tell.

A sourced value of the edition comes first, then what someone saw, and last an estimate.
"""

from __future__ import annotations

from tablelog.domain.divinare.actions import (
    COLOURS,
    MARKS_SEEN,
    NOT_KNOWN,
    UNKNOWN_MARK,
    UNKNOWN_SPACE,
)
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.state import FinalBoards, Table
from tablelog.domain.rules.conditions import Conditions

PLAIN = "plain"
LOWEST_NUMBER = 1  # that any edition can have


def spaces_key(colour: int) -> str:
    return f"{COLOURS[colour]}.spaces"


def marks_key(colour: int) -> str:
    return f"{COLOURS[colour]}.marks"


def is_estimate(conditions: Conditions[Figures], key: str) -> bool:
    return key in conditions.edition.estimates


def goes_by_tokens(conditions: Conditions[Figures]) -> bool:
    """Whether a board's minimum is its lowest token, and not its lowest space."""
    return conditions.options["minimum"] == "lowest-token"


def has_token_off_board(table: Table, colour: int) -> bool:
    """Such a token lies in the centre only as long as the edition's spaces are right."""
    return any(board == colour for board, _ in table.scores.off_board | table.traces.off_board)


def edition_mark(figures: Figures, colour: int, space: int) -> str:
    return figures.boards[colour].marks.get(space, PLAIN)


def possible_marks(
    table: Table, boards: FinalBoards, colour: int, space: int, *, estimates: bool = True
) -> tuple[str, ...]:
    """Without `estimates`, an assumed value of the edition is as good as none."""
    seen = boards.seen[colour].marks.get(space)
    is_settled = seen is None and estimates
    if is_settled or not is_estimate(table.conditions, marks_key(colour)):
        return (edition_mark(table.figures, colour, space),)
    return MARKS_SEEN if seen in (None, UNKNOWN_MARK) else (seen,)


def possible_minimum(
    table: Table, boards: FinalBoards, colour: int, space: int, *, estimates: bool = True
) -> tuple[int, int]:
    """The least and the most that the board's minimum can be, with a token on that space."""
    seen, tokens = boards.seen[colour], boards.tokens[colour]
    lowest_token = min(n for n in (*tokens, space) if n is not None and n != UNKNOWN_SPACE)
    lowest_space = table.figures.boards[colour].spaces[0]
    is_sourced = not is_estimate(table.conditions, spaces_key(colour))
    if goes_by_tokens(table.conditions):
        is_in_doubt = seen.minimum is not None and has_token_off_board(table, colour)
        if UNKNOWN_SPACE not in tokens and not is_in_doubt:
            return lowest_token, lowest_token
        least, most = lowest_space if is_sourced else LOWEST_NUMBER, lowest_token
    elif is_sourced:
        return lowest_space, lowest_space
    else:
        least, most = LOWEST_NUMBER, min([lowest_token, *seen.marks])
        # A lower space that someone saw shows the estimate to be wrong.
        if seen.minimum is None and estimates and lowest_space <= most:
            return lowest_space, lowest_space
    if seen.minimum is None or seen.minimum == NOT_KNOWN:
        return least, most
    return seen.minimum, seen.minimum


def keys_behind(table: Table, boards: FinalBoards, colour: int, seat: int) -> set[str]:
    """The keys of the edition's values that were used to score one token."""
    seen, space = boards.seen[colour], boards.tokens[colour][seat]
    if space is None or (space == UNKNOWN_SPACE and seen.leaves_tokens_open):
        return set()
    if space not in seen.marks:
        return {spaces_key(colour), marks_key(colour)}
    if seen.minimum is not None or goes_by_tokens(table.conditions):
        return set()
    _, most = possible_minimum(table, boards, colour, space, estimates=False)
    return set() if boards.counts[colour] >= most else {spaces_key(colour)}
