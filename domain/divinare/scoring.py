"""Scores the boards, and traces each point to a board, a space and a mark."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.divinare import printed, rulebook
from tablelog.domain.divinare.actions import COLOURS, UNKNOWN_SPACE
from tablelog.domain.divinare.state import NOTHING_SEEN, BeforeScoring, FinalBoards, Table
from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.rules.unchecked import Need

EXACT, ONE_OFF, MISSED = 3, 1, -1
BY_DISTANCE = {0: EXACT, 1: ONE_OFF}
MARK_WEIGHT = {"plain": 0, "ring": 1, "dot": 2}


class TokenScore(NamedTuple):
    minimum: int | None  # None if it is only known to be reached, or not to be
    mark: str | None  # None if it is plain, or makes no difference
    base: int  # without the mark
    points: int


def base_points(space: int, count: int) -> int:
    return BY_DISTANCE.get(abs(space - count), MISSED)


def with_mark(table: Table, base: int, mark: str) -> int:
    weight = MARK_WEIGHT[mark]
    if table.conditions.options["bonus"] == "tokens":
        return base * (1 + weight)
    return base + (weight if base > 0 else -weight)


def score_token(table: Table, boards: FinalBoards, colour: int, space: int) -> TokenScore | None:
    """None if unknowns keep it from being scored."""
    if boards.extra_cards[colour] or space == UNKNOWN_SPACE:
        return None
    count = boards.counts[colour]
    least, most = printed.possible_minimum(table, boards, colour, space)
    if least <= count < most:
        return None
    is_open = UNKNOWN_SPACE in boards.tokens[colour] and printed.goes_by_tokens(table.conditions)
    if is_open and boards.seen[colour] == NOTHING_SEEN[colour]:
        return None  # A hole hides a token, so the round's totals are taken on trust.
    minimum = least if least == most else None
    mark, *other_marks = printed.possible_marks(table, boards, colour, space)
    shown = None if other_marks or mark == printed.PLAIN else mark
    if count < least:
        return TokenScore(minimum, shown, 0, 0)
    if other_marks:
        return None
    base = base_points(space, count)
    return TokenScore(minimum, shown, base, with_mark(table, base, mark))


def close_round(table: Table, effects: Effects) -> None:
    scores, boards = table.scores, table.boards_now()
    scores.before_latest = BeforeScoring(
        tuple(scores.totals), table.unchecked, len(scores.trusted), scores.off_board
    )
    scores.rounds += (boards,)
    scores.off_board |= table.traces.off_board
    table.over, table.cards.to_give = True, 0
    for colour in range(len(COLOURS)):
        _score_board(table, boards, colour)
    if effects is not None:
        effects += _scored_tokens(table, boards)


def _score_board(table: Table, boards: FinalBoards, colour: int) -> None:
    totals = table.scores.totals
    for seat, space in enumerate(boards.tokens[colour]):
        if space is None:
            continue
        scored = score_token(table, boards, colour, space)
        if scored is None:
            totals[seat] = None
            table.leave_unchecked(lacking(table, boards, colour, space), seat, colour)
        elif (total := totals[seat]) is not None:
            totals[seat] = total + scored.points


def lacking(table: Table, boards: FinalBoards, colour: int, space: int) -> Need:
    """What to ask for first, of a token that cannot be scored."""
    if boards.extra_cards[colour] or space not in boards.seen[colour].marks:
        return rulebook.BOARDS
    least, most = printed.possible_minimum(table, boards, colour, space)
    return rulebook.MINIMUM if least <= boards.counts[colour] < most else rulebook.MARK


def _scored_tokens(table: Table, boards: FinalBoards) -> list[Effect]:
    """The arithmetic of each token that is known to be on a number."""
    found = []
    for colour, name in enumerate(COLOURS):
        for seat, space in enumerate(boards.tokens[colour]):
            scored = None if space is None else score_token(table, boards, colour, space)
            if scored is None:
                continue
            facts = {
                "round": boards.round,
                "board": name,
                "count": boards.counts[colour],
                "minimum": scored.minimum,
                "space": space,
                "mark": scored.mark,
                "base": scored.base,
                "points": scored.points,
            }
            found.append(Effect("scored", table.conditions.players[seat], facts))
    return found


def rescore(table: Table, effects: Effects) -> None:
    """A board that was seen after the last play has told more. A total taken on trust stays."""
    scores, before = table.scores, table.scores.before_latest
    if before is None or scores.rounds[-1].round != table.round:
        return
    scores.rounds = scores.rounds[:-1]
    scores.off_board = before.off_board
    scores.totals = list(before.totals)
    table.unchecked = before.unchecked
    close_round(table, None if any(table.unknown.extra_cards) else effects)
    scores.before_latest = before
    trusted = {seat: total for _, seat, total in scores.trusted[before.trusted_count :]}
    for seat, total in trusted.items():
        if scores.totals[seat] is None:
            scores.totals[seat] = total


def totals(table: Table, final: bool) -> Sequence[int | None]:
    return table.scores.totals


def score_sheet(table: Table, final: bool) -> list[Effect]:
    sheet = []
    for boards in table.scores.rounds:
        sheet += _scored_tokens(table, boards)
    for number, seat, total in table.scores.trusted:
        facts = {"round": number, "total": total}
        sheet.append(Effect("trusted", table.conditions.players[seat], facts))
    return sorted(sheet, key=lambda effect: effect.facts["round"])


def rests_on(table: Table, seat: int | None) -> set[str]:
    keys = set()
    for colour, owner in table.scores.off_board:
        if seat in (None, owner):
            keys.add(f"{COLOURS[colour]}.spaces")
    for boards in table.scores.rounds:
        for colour in range(len(COLOURS)):
            for owner in range(table.seats) if seat is None else (seat,):
                keys |= printed.keys_behind(table, boards, colour, owner)
    if seat is None and (table.scores.rounds or table.cards.begun):
        keys |= {f"{colour}.cards" for colour in COLOURS}
        keys |= {f"{table.seating.key}.hand", f"{table.seating.key}.rounds", *table.exchange_keys()}
    return keys
