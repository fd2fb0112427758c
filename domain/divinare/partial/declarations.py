"""`board` and `turn` lines, and rounds known only from their boards or their scores."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare.actions import COLOURS, UNKNOWN_SPACE, BoardSeen
from tablelog.domain.divinare.partial import holes
from tablelog.domain.divinare.scoring import close_round, rescore
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import Sighting, TurnSeen
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.text.phrases import counted, listed


def compare(table: Table, seen: Sighting, effects: Effects) -> list[Fault]:
    if isinstance(seen, TurnSeen):
        return _compare_turn(table, seen.seat)
    assert isinstance(seen, BoardSeen)
    faults = _contradiction(table, seen)
    if faults or not (table.slack[seen.colour] or UNKNOWN_SPACE in table.tokens[seen.colour]):
        return faults
    if faults := _misfit(table, seen):
        return faults
    known = table.tokens[seen.colour]
    shared = [space for space in known if known.count(space) > 1]
    table.tokens[seen.colour] = [None] * table.seats
    # Where the steps put two tokens on one space, the fault is the step's and was found there.
    faults = [
        fault
        for fault in _lay_out(table, seen)
        if fault.case != "seen-space-taken" or fault.facts["space"] not in shared
    ]
    table.slack = tuple(more * (colour != seen.colour) for colour, more in enumerate(table.slack))
    if table.over:
        rescore(table, effects)
    else:
        holes.catch_up(table, effects)
    return faults


def _compare_turn(table: Table, seat: int) -> list[Fault]:
    names = table.conditions.players
    if not table.turn_known:
        table.turn, table.turn_known = seat, True
    if table.over or seat == table.turn:
        return []
    return [
        Fault("record/position", "turn-seen", {"named": names[seat], "due": [names[table.turn]]})
    ]


def _board_text(table: Table, count: int, slack: int, tokens: Sequence[tuple[int, int]]) -> str:
    placed = [f"{table.conditions.players[seat]} on {space}" for seat, space in tokens]
    cards = counted(count, "card")
    if slack:
        cards = f"at least {cards}" if table.lost else f"{count} to {count + slack} cards"
    return f"{cards}, with {listed(placed) if placed else 'no token on a number'}"


def _contradiction(table: Table, seen: BoardSeen) -> list[Fault]:
    """With what the steps give, where no hole has left it unknown."""
    count, slack = table.counts[seen.colour], table.slack[seen.colour]
    spaces = table.tokens[seen.colour]
    tokens = [(seat, n) for seat, n in enumerate(spaces) if n is not None and n >= 0]
    stated = {(seat, space) for seat, space in seen.tokens if spaces[seat] != UNKNOWN_SPACE}
    differing, count_fits = frozenset(tokens) ^ stated, count <= seen.count <= count + slack
    if count_fits and not differing:
        return []
    same_again = ("board", table.round, seen.colour, seen.count - count, differing)
    seats = {seat for seat, _ in differing}
    explained = count_fits and all((seen.colour, seat) in table.strayed for seat in seats)
    strays = [("strayed", table.round, seen.colour, seat) for seat in seats if explained]
    facts = {
        "colour": COLOURS[seen.colour],
        "stated": _board_text(table, seen.count, 0, seen.tokens),
        "replayed": _board_text(table, count, slack, tokens),
    }
    return [Fault("record/position", "board", facts, (), (same_again,), (same_again, *strays))]


def _impossible(seen: BoardSeen) -> list[Fault]:
    moved = len(seen.tokens)
    if moved <= seen.count:
        return []
    facts = {"colour": COLOURS[seen.colour], "count": seen.count, "tokens": moved}
    return [Fault("record/position", "board-tokens", facts, firm=True)]


def _misfit(table: Table, seen: BoardSeen) -> list[Fault]:
    """A count that the deck or the other boards do not allow."""
    colour, deck = COLOURS[seen.colour], table.figures.deck
    if seen.count > deck[seen.colour]:
        facts = {"colour": colour, "cards": deck[seen.colour]}
        return [Fault("divinare/deck", "deck", facts, (f"{colour}.cards",))]
    least = sum(table.counts) - table.counts[seen.colour] + seen.count
    most = least + sum(table.slack) - table.slack[seen.colour]
    limit = table.seating.plays if table.lost else table.played
    if least <= limit and most >= table.played:
        return []
    played = limit if least > limit else table.played
    sums = {"colour": colour, "count": seen.count, "played": played}
    return [Fault("divinare/deck", "board-sum", sums, (f"{table.seating.key}.hand",))]


def take_as_stated(
    table: Table, sightings: Sequence[Sighting], effects: Effects
) -> list[list[Fault]]:
    stated: dict[int, BoardSeen] = {}
    faults: list[list[Fault]] = []
    for seen in sightings:
        if not isinstance(seen, BoardSeen):
            faults.append([])
        elif seen.colour in stated:
            faults.append([] if seen == stated[seen.colour] else _contradiction(table, seen))
        else:
            faults.append(_count_faults(table, seen, stated) + _lay_out(table, seen))
            stated[seen.colour] = seen
    if len(stated) == len(COLOURS):
        close_round(table, effects)
    else:
        table.over, table.to_give = True, 0
        table.slack = tuple(table.seating.plays * (c not in stated) for c in range(len(COLOURS)))
        for colour in set(range(len(COLOURS))) - stated.keys():
            table.tokens[colour] = [UNKNOWN_SPACE] * table.seats
        table.glimpsed += (table.boards_now(),)
        forget(table)
    return faults


def _lay_out(table: Table, seen: BoardSeen) -> list[Fault]:
    faults = _impossible(seen)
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
