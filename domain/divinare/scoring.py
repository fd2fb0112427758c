"""Scores the boards, and traces each point to a board, a space and a mark."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare import rulebook
from tablelog.domain.divinare.actions import COLOURS, UNKNOWN_SPACE
from tablelog.domain.divinare.state import BeforeScoring, FinalBoards, Table
from tablelog.domain.rules.effects import Effect, Effects

EXACT, ONE_OFF, MISSED = 3, 1, -1
BY_DISTANCE = {0: EXACT, 1: ONE_OFF}
MARK_WEIGHT = {None: 0, "ring": 1, "dot": 2}


def token_points(table: Table, colour: int, space: int, count: int) -> tuple[int, int]:
    """What a token scores on a board that has reached its minimum: without its mark, and with."""
    base = BY_DISTANCE.get(abs(space - count), MISSED)
    mark = table.figures.boards[colour].marks.get(space)
    if mark is None:
        return base, base
    return base, with_mark(table, base, mark)


def with_mark(table: Table, base: int, mark: str | None) -> int:
    weight = MARK_WEIGHT[mark]
    if table.conditions.options["bonus"] == "tokens":
        return base * (1 + weight)
    return base + (weight if base > 0 else -weight)


def _minimum(table: Table, boards: FinalBoards, colour: int) -> int | None:
    """The count from which a board scores. None if unknowns keep it from being scored at all."""
    if boards.extra_cards[colour]:
        return None
    lowest_space = table.figures.boards[colour].spaces[0]
    if table.conditions.options["minimum"] != "lowest-token":
        return lowest_space
    tokens = boards.tokens[colour]
    if UNKNOWN_SPACE in tokens:
        return None
    return min((space for space in tokens if space is not None), default=lowest_space)


def close_round(table: Table, effects: Effects) -> None:
    scores, boards = table.scores, table.boards_now()
    scores.before_latest = BeforeScoring(tuple(scores.totals), table.unchecked, len(scores.trusted))
    scores.rounds += (boards,)
    scores.off_board |= table.traces.off_board
    table.over, table.cards.to_give = True, 0
    for colour in range(len(COLOURS)):
        _score_board(table, boards, colour)
    if effects is not None:
        effects += _scored_tokens(table, boards)


def _score_board(table: Table, boards: FinalBoards, colour: int) -> None:
    totals, count = table.scores.totals, boards.counts[colour]
    minimum = _minimum(table, boards, colour)
    for seat, space in enumerate(boards.tokens[colour]):
        if space is None:
            continue
        if minimum is None or space == UNKNOWN_SPACE:
            totals[seat] = None
            table.leave_unchecked(rulebook.BOARDS, seat, colour)
        elif count >= minimum and (total := totals[seat]) is not None:
            _, points = token_points(table, colour, space, count)
            totals[seat] = total + points


def _scored_tokens(table: Table, boards: FinalBoards) -> list[Effect]:
    """The arithmetic of each token that is known to be on a number."""
    found = []
    for colour, board in enumerate(table.figures.boards):
        count, minimum = boards.counts[colour], _minimum(table, boards, colour)
        if minimum is None:
            continue
        for seat, space in enumerate(boards.tokens[colour]):
            if space is None or space == UNKNOWN_SPACE:
                continue
            base, points = token_points(table, colour, space, count) if count >= minimum else (0, 0)
            facts = {
                "round": boards.round,
                "board": COLOURS[colour],
                "count": count,
                "minimum": minimum,
                "space": space,
                "mark": board.marks.get(space),
                "base": base,
                "points": points,
            }
            found.append(Effect("scored", table.conditions.players[seat], facts))
    return found


def rescore(table: Table, effects: Effects) -> None:
    """A board that was seen after the last play has told more. A total taken on trust stays."""
    scores, before = table.scores, table.scores.before_latest
    if before is None or scores.rounds[-1].round != table.round:
        return
    scores.rounds = scores.rounds[:-1]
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
    for colour, name in enumerate(COLOURS):
        if _had_token_on_a_number(table, colour, seat):
            keys |= {f"{name}.spaces", f"{name}.marks"}
    if seat is None and (table.scores.rounds or table.cards.begun):
        keys |= {f"{colour}.cards" for colour in COLOURS}
        keys |= {f"{table.seating.key}.hand", f"{table.seating.key}.rounds", *table.exchange_keys()}
    return keys


def _had_token_on_a_number(table: Table, colour: int, seat: int | None) -> bool:
    """At the end of any round. With no seat, anyone's token counts."""
    for boards in table.scores.rounds:
        for owner, space in enumerate(boards.tokens[colour]):
            if space is not None and seat in (None, owner):
                return True
    return False
