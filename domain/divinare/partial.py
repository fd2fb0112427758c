"""`board` lines, and rounds known only from them or from their scores."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare.actions import COLOURS, BoardSeen
from tablelog.domain.divinare.scoring import close_round
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import Sighting
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.text.phrases import counted, listed


def _board_text(table: Table, count: int, tokens: Sequence[tuple[int, int]]) -> str:
    placed = [f"{table.conditions.players[seat]} on {space}" for seat, space in tokens]
    return f"{counted(count, 'card')}, with {listed(placed) if placed else 'no token on a number'}"


def compare(table: Table, seen: Sighting) -> list[Fault]:
    assert isinstance(seen, BoardSeen)
    count, spaces = table.counts[seen.colour], table.tokens[seen.colour]
    tokens = tuple((seat, space) for seat, space in enumerate(spaces) if space is not None)
    if (count, tokens) == (seen.count, seen.tokens):
        return []
    differing = frozenset(tokens) ^ frozenset(seen.tokens)
    same_again = ("board", table.round, seen.colour, seen.count - count, differing)
    seats = {seat for seat, _ in differing}
    explained = count == seen.count and all((seen.colour, seat) in table.strayed for seat in seats)
    strays = [("strayed", table.round, seen.colour, seat) for seat in seats if explained]
    facts = {
        "colour": COLOURS[seen.colour],
        "stated": _board_text(table, seen.count, seen.tokens),
        "replayed": _board_text(table, count, tokens),
    }
    return [Fault("record/position", "board", facts, (), (same_again,), (same_again, *strays))]


def take_as_stated(
    table: Table, sightings: Sequence[Sighting], effects: Effects
) -> list[list[Fault]]:
    stated: dict[int, BoardSeen] = {}
    faults = []
    for seen in sightings:
        assert isinstance(seen, BoardSeen)
        if seen.colour in stated:
            faults.append([] if seen == stated[seen.colour] else compare(table, seen))
        else:
            faults.append(_count_faults(table, seen, stated) + _lay_out(table, seen))
            stated[seen.colour] = seen
    if len(stated) == len(COLOURS):
        close_round(table, effects)
    else:
        table.over, table.to_give = True, 0
        forget(table)
    return faults


def _lay_out(table: Table, seen: BoardSeen) -> list[Fault]:
    faults = []
    table.counts[seen.colour] = seen.count
    colour, tokens = COLOURS[seen.colour], table.tokens[seen.colour]
    spaces, names = table.figures.boards[seen.colour].spaces, table.conditions.players
    for seat, space in seen.tokens:
        facts = {"colour": colour, "space": space, "owner": names[seat], "spaces": spaces}
        if space not in spaces:
            rests_on = (f"{colour}.spaces",)
            faults.append(Fault("divinare/no-such-space", "seen-no-space", facts, rests_on))
            table.strayed |= {(seen.colour, seat)}
            continue
        if space in tokens:
            facts["there"] = names[tokens.index(space)]
            faults.append(Fault("divinare/space-taken", "seen-space-taken", facts))
        tokens[seat] = space
    return sorted(faults, key=lambda fault: fault.rule)


def _count_faults(table: Table, seen: BoardSeen, above: dict[int, BoardSeen]) -> list[Fault]:
    """The sum is at fault on the first line after which the other boards cannot make it up."""
    colour, deck, due = COLOURS[seen.colour], table.figures.deck, table.seating.plays
    if seen.count > deck[seen.colour]:
        facts = {"colour": colour, "cards": deck[seen.colour]}
        return [Fault("divinare/deck", "deck", facts, (f"{colour}.cards",))]

    def can_add_up(boards: dict[int, BoardSeen]) -> bool:
        total = sum(board.count for board in boards.values())
        return total <= due <= total + sum(n for c, n in enumerate(deck) if c not in boards)

    boards = {**above, seen.colour: seen}
    already_found = not can_add_up(above) or any(b.count > deck[c] for c, b in above.items())
    if already_found or can_add_up(boards):
        return []
    facts = {"total": sum(board.count for board in boards.values()), "due": due}
    case = "board-total" if len(boards) == len(COLOURS) else "board-total-so-far"
    return [Fault("divinare/deck", case, facts, (f"{table.seating.key}.hand",))]


def forget(table: Table) -> None:
    table.totals = [None] * table.seats


def trust_total(table: Table, seat: int, total: int) -> None:
    table.totals[seat] = total
    table.trusted += ((table.round, seat, total),)


def omits_lines(table: Table) -> bool:
    return bool(table.lines_omitted)


def unknowns(table: Table) -> list[str]:
    if not table.veiled_rounds:
        return []
    rounds = f"round{'s' * (len(table.veiled_rounds) > 1)} {listed(table.veiled_rounds)}"
    return [f"In {rounds} some cards are not written down, so nobody can prove who held them."]
