"""Takes a `board` line's marks and minimum, and holds them against the edition and other lines."""

from __future__ import annotations

from tablelog.domain.divinare import printed
from tablelog.domain.divinare.actions import (
    COLOURS,
    NOT_KNOWN,
    UNKNOWN_MARK,
    UNKNOWN_SPACE,
    BoardSeen,
)
from tablelog.domain.divinare.state import SeenBoard, Table
from tablelog.domain.rules.faults import Fault


def take_printed(table: Table, line: BoardSeen) -> list[Fault]:
    """Gives at most one fault, as any line about a position does. Its tokens are laid out."""
    faults: list[Fault] = []
    spaces = dict(line.tokens)
    for seat, mark in line.marks:
        if table.tokens[line.colour][seat] == spaces[seat]:
            faults += _take_mark(table, line.colour, spaces[seat], mark)
    if line.minimum is not None:
        faults += _take_minimum(table, line.colour, line.minimum)
    if line.only is not None:
        _keep(table, line.colour, table.seen[line.colour]._replace(leaves_tokens_open=True))
    return sorted(faults, key=lambda fault: fault.corrects_estimate)[:1]


def _keep(table: Table, colour: int, seen: SeenBoard) -> None:
    table.seen = (*table.seen[:colour], seen, *table.seen[colour + 1 :])


def _take_mark(table: Table, colour: int, space: int, mark: str) -> list[Fault]:
    seen, key = table.seen[colour], printed.marks_key(colour)
    facts = {"colour": COLOURS[colour], "space": space, "mark": mark}
    earlier = seen.marks.get(space, UNKNOWN_MARK)
    if earlier != UNKNOWN_MARK:
        if mark in (earlier, UNKNOWN_MARK):
            return []
        return [_fault("mark-seen-twice", {**facts, "other_mark": earlier})]
    if not printed.goes_by_tokens(table.conditions) and space < (seen.minimum or NOT_KNOWN):
        return [_fault("minimum-above", {**facts, "minimum": seen.minimum})]
    in_edition = printed.edition_mark(table.figures, colour, space)
    is_estimate = printed.is_estimate(table.conditions, key)
    _keep(
        table,
        colour,
        seen._replace(marks={**seen.marks, space: mark if is_estimate else in_edition}),
    )
    if space not in table.figures.boards[colour].spaces:
        return [_against_edition(table, "space-edition", facts, printed.spaces_key(colour))]
    if mark in (in_edition, UNKNOWN_MARK):
        return []
    return [_against_edition(table, "mark-edition", {**facts, "other_mark": in_edition}, key)]


def _take_minimum(table: Table, colour: int, minimum: int) -> list[Fault]:
    seen, tokens = table.seen[colour], table.tokens[colour]
    facts = {"colour": COLOURS[colour], "minimum": minimum}
    if seen.minimum not in (None, NOT_KNOWN):
        if minimum in (seen.minimum, NOT_KNOWN):
            return []
        return [_fault("minimum-seen-twice", {**facts, "other": seen.minimum})]
    numbers = [space for space in tokens if space is not None and space != UNKNOWN_SPACE]
    by_tokens = printed.goes_by_tokens(table.conditions)
    if not by_tokens:
        numbers += seen.marks
    if numbers and min(numbers) < minimum:
        return [_fault("minimum-above", {**facts, "space": min(numbers)})]
    are_all_known = UNKNOWN_SPACE not in tokens and not printed.has_token_off_board(table, colour)
    if by_tokens and are_all_known and minimum not in (*numbers, NOT_KNOWN):
        return [_fault("minimum-no-token", facts)]
    _keep(table, colour, seen._replace(minimum=minimum))
    lowest_space = table.figures.boards[colour].spaces[0]
    if by_tokens or minimum in (lowest_space, NOT_KNOWN):
        return []
    key = printed.spaces_key(colour)
    return [_against_edition(table, "minimum-edition", {**facts, "other": lowest_space}, key)]


def _fault(case: str, facts: dict[str, object]) -> Fault:
    return Fault("record/position", case, facts, firm=True)


def _against_edition(table: Table, case: str, facts: dict[str, object], key: str) -> Fault:
    """No player is to blame for an estimate that turns out to be wrong."""
    fault = _fault(case, facts)
    if printed.is_estimate(table.conditions, key):
        return fault._replace(rests_on=(key,), clerical=True, corrects_estimate=True)
    return fault
