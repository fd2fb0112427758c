"""Scores the boards, and traces each point to a board, a space and a mark."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.divinare import rulebook
from tablelog.domain.divinare.actions import COLOURS, UNKNOWN_SPACE
from tablelog.domain.divinare.state import NO_SLACK, Scored, Table
from tablelog.domain.rules.bounds import Anchor, Bounds, PossibleTotal
from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.text.phrases import listed

_BY_DISTANCE = {0: 3, 1: 1}
_MISSED = -1
_MARK_WEIGHT = {None: 0, "ring": 1, "dot": 2}
_BOARD_KEYS = tuple(f"{colour}.{part}" for colour in COLOURS for part in ("spaces", "marks"))


class Item(NamedTuple):
    seat: int
    colour: int
    space: int
    mark: str | None
    minimum: int
    base: int  # 0 on a board that did not reach its minimum
    points: int


def token_points(table: Table, colour: int, space: int, count: int) -> tuple[int, int]:
    """What a token scores on a board that has reached its minimum: without its mark, and with."""
    base = _BY_DISTANCE.get(abs(space - count), _MISSED)
    return base, _marked(table, base, table.figures.boards[colour].marks.get(space))


def _marked(table: Table, base: int, mark: str | None) -> int:
    weight = _MARK_WEIGHT[mark]
    if table.conditions.options["bonus"] == "tokens":
        return base * (1 + weight)
    return base + (weight if base > 0 else -weight)


def _in_doubt(table: Table, scored: Scored, colour: int) -> bool:
    """Whether not even a token that is known can be scored."""
    by_token = table.conditions.options["minimum"] == "lowest-token"
    return bool(scored.slack[colour]) or (by_token and UNKNOWN_SPACE in scored.tokens[colour])


def _items(table: Table, scored: Scored) -> Iterator[Item]:
    by_token = table.conditions.options["minimum"] == "lowest-token"
    for colour, board in enumerate(table.figures.boards):
        count, tokens, minimum = scored.counts[colour], scored.tokens[colour], board.spaces[0]
        if _in_doubt(table, scored, colour):
            continue
        if by_token:
            minimum = min((space for space in tokens if space is not None), default=minimum)
        for seat, space in enumerate(tokens):
            if space is not None and space != UNKNOWN_SPACE:
                base, points = (
                    token_points(table, colour, space, count) if count >= minimum else (0, 0)
                )
                yield Item(seat, colour, space, board.marks.get(space), minimum, base, points)


def _as_effect(table: Table, scored: Scored, item: Item) -> Effect:
    facts = {
        "round": scored.round,
        "board": COLOURS[item.colour],
        "count": scored.counts[item.colour],
        "minimum": item.minimum,
        "space": item.space,
        "mark": item.mark,
        "base": item.base,
        "points": item.points,
    }
    return Effect("scored", table.conditions.players[item.seat], facts)


def close_round(table: Table, effects: Effects) -> None:
    table.unscored = tuple(table.totals), table.unchecked, len(table.trusted)
    scored = table.boards_now()
    for colour, tokens in enumerate(scored.tokens if table.holed else ()):
        for seat, space in enumerate(tokens):
            if space == UNKNOWN_SPACE or (space is not None and _in_doubt(table, scored, colour)):
                table.totals[seat] = None
                table.leave_unchecked(rulebook.BOARDS, seat, colour)
    table.scored += (scored,)
    table.scored_astray |= table.strayed
    table.over, table.to_give = True, 0
    for item in _items(table, scored):
        if (total := table.totals[item.seat]) is not None:
            table.totals[item.seat] = total + item.points
        if effects is not None:
            effects.append(_as_effect(table, scored, item))


def rescore(table: Table, effects: Effects) -> None:
    """A board that was seen after the last play has told more. A total taken on trust stays."""
    if table.scored and table.scored[-1].round == table.round:
        before, table.unchecked, trusted_before = table.unscored
        trusted = {seat: total for _, seat, total in table.trusted[trusted_before:]}
        table.scored, table.totals = table.scored[:-1], list(before)
        close_round(table, None if any(table.slack) else effects)
        table.unscored = before, table.unscored[1], trusted_before
        table.totals = [
            trusted.get(seat, n) if n is None else n for seat, n in enumerate(table.totals)
        ]


def totals(table: Table, final: bool) -> Sequence[int | None]:
    return table.totals


def possible_total(table: Table, seat: int, final: bool, since: Anchor) -> PossibleTotal:
    possible = PossibleTotal(_possible(table, seat, since, any_marks=False), rests_on=_BOARD_KEYS)
    last = _boards_of_round(table, _rounds_over(table))
    if last is None or last.round != since.round + 1 or all(last.slack):
        return possible
    unknown = [
        name
        for colour, name in enumerate(COLOURS)
        if len(_board_points(table, last, colour, seat, any_marks=False)) > 1
    ]
    return possible._replace(turns_on=f"the final count and tokens on {listed(unknown)}")


def whatever_the_estimates(table: Table, seat: int, since: Anchor) -> Bounds:
    return _possible(table, seat, since, any_marks=True)


def _rounds_over(table: Table) -> int:
    return table.round if table.over else table.round - 1


def _boards_of_round(table: Table, number: int) -> Scored | None:
    return next((s for s in (*table.scored, *table.glimpsed) if s.round == number), None)


def _possible(table: Table, seat: int, since: Anchor, *, any_marks: bool) -> Bounds:
    unseen = Scored(
        0, NO_SLACK, ((UNKNOWN_SPACE,) * table.seats,) * len(COLOURS), table.figures.deck
    )
    reached = {since.total}
    for number in range(since.round + 1, _rounds_over(table) + 1):
        boards = _boards_of_round(table, number) or unseen
        for colour in range(len(COLOURS)):
            points = _board_points(table, boards, colour, seat, any_marks=any_marks)
            reached = {total + more for total in reached for more in points}
    return Bounds.of(reached)


def _board_points(
    table: Table, scored: Scored, colour: int, seat: int, *, any_marks: bool
) -> set[int]:
    """All that one token can have scored. With `any_marks`, the board's numbers may differ too."""
    board, tokens = table.figures.boards[colour], scored.tokens[colour]
    space, astray = tokens[seat], any_marks and (colour, seat) in table.scored_astray
    if space is None and not astray:
        return {0}
    if space is None or (space == UNKNOWN_SPACE and any_marks):
        bases = (*_BY_DISTANCE.values(), _MISSED)
        return {0, *(_marked(table, base, mark) for base in bases for mark in _MARK_WEIGHT)}
    least, most = scored.counts[colour], scored.counts[colour] + scored.slack[colour]
    most = max(least, min(most, table.figures.deck[colour]))
    by_token = table.conditions.options["minimum"] == "lowest-token"
    found = {0} if space == UNKNOWN_SPACE else set()
    for at in board.spaces if space == UNKNOWN_SPACE else [space]:
        lowest_token = min(n for n in (*tokens, at) if n is not None and n != UNKNOWN_SPACE)
        # The minimum is one of these two, or lies between them.
        if by_token:
            low, high = 0 if UNKNOWN_SPACE in tokens else lowest_token, lowest_token
        else:
            low, high = (0, lowest_token) if any_marks else (board.spaces[0], board.spaces[0])
        marks = list(_MARK_WEIGHT) if any_marks else [board.marks.get(at)]
        if least < high:
            found.add(0)
        for count in range(max(least, low), most + 1):
            base = _BY_DISTANCE.get(abs(at - count), _MISSED)
            found.update(_marked(table, base, mark) for mark in marks)
    return found


def score_sheet(table: Table, final: bool) -> list[Effect]:
    sheet = [_as_effect(table, s, item) for s in table.scored for item in _items(table, s)]
    sheet += [
        Effect("trusted", table.conditions.players[seat], {"round": number, "total": total})
        for number, seat, total in table.trusted
    ]
    return sorted(sheet, key=lambda effect: effect.facts["round"])


def rests_on(table: Table, seat: int | None) -> set[str]:
    keys = {f"{COLOURS[c]}.spaces" for c, owner in table.scored_astray if seat in (None, owner)}
    for scored in table.scored:
        for colour, tokens in enumerate(scored.tokens):
            if any(space is not None for space in (tokens if seat is None else [tokens[seat]])):
                keys |= {f"{COLOURS[colour]}.spaces", f"{COLOURS[colour]}.marks"}
    if seat is None and (table.scored or table.begun):
        keys |= {f"{colour}.cards" for colour in COLOURS}
        keys |= {f"{table.seating.key}.hand", f"{table.seating.key}.rounds", *table.exchange_keys()}
    return keys
