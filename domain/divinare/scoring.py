"""Scores the boards, and traces each point to a board, a space and a mark."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.divinare import rulebook
from tablelog.domain.divinare.actions import COLOURS, UNKNOWN_SPACE
from tablelog.domain.divinare.state import Scored, Table
from tablelog.domain.rules.effects import Effect, Effects

BY_DISTANCE = {0: 3, 1: 1}
MISSED = -1
MARK_WEIGHT = {None: 0, "ring": 1, "dot": 2}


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
    base = BY_DISTANCE.get(abs(space - count), MISSED)
    return base, with_mark(table, base, table.figures.boards[colour].marks.get(space))


def with_mark(table: Table, base: int, mark: str | None) -> int:
    weight = MARK_WEIGHT[mark]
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
