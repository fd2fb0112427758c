"""Questions about a table that allow for its unknowns. With none, each has the plain answer."""

from __future__ import annotations

from tablelog.domain.spyrium.actions import UNKNOWN_CARD, is_partly_unknown
from tablelog.domain.spyrium.components.cards import CHARACTER, MONEY, WORKERS
from tablelog.domain.spyrium.components.grid import SLOTS_OF_GAP
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import PASSED


def table_has_unknowns(table: Table) -> bool:
    """Whether the turn, a choice, the market or the event card is not wholly known."""
    unknown = table.unknown
    if unknown.turn or unknown.may_choose or unknown.workers or unknown.slots:
        return True
    return unknown.has_holes and any(map(is_partly_unknown, [table.current, *table.market]))


def has_unknowns(table: Table) -> bool:
    """Whether anything that decides a move is unknown, of the table or of a player."""
    if not table.unknown.has_holes:
        return False
    return table_has_unknowns(table) or any(player.unknown.parts for player in table.players)


def next_to_act(table: Table) -> list[int]:
    """The player in turn, and those who come after any who may have passed."""
    found = []
    for player in table.players[table.turn :] + table.players[: table.turn]:
        if not player.passed:
            found.append(player.seat)
            if not table.unknown.turn and PASSED not in player.unknown.parts:
                break
    return found


def movers(table: Table) -> list[int]:
    """All who may have the next step, be it an action or a choice."""
    if table.chooser is not None and not table.over:
        return [table.chooser]
    if table.to_move() is None:
        return []
    return list(dict.fromkeys([*next_to_act(table), *sorted(table.unknown.may_choose)]))


def surely_touches_card(table: Table, gap: int) -> bool:
    for slot in SLOTS_OF_GAP[gap]:
        laid = table.market[slot]
        if laid is None or laid == UNKNOWN_CARD:
            continue
        if slot not in table.unknown.slots or table.figures.cards[laid.card].kind == CHARACTER:
            return True
    return False


def most_owned_workers(table: Table, player: Player) -> int:
    return table.figures.most_workers if WORKERS in player.unknown.parts else player.owned_workers


def most_at_home(table: Table, player: Player) -> int:
    """All the workers that a player can own, less those that surely stand in the market."""
    return most_owned_workers(table, player) - sum(gap.count(player.seat) for gap in table.gaps)


def possible_money(player: Player) -> list[int] | None:
    """In rising order; None if it can be any amount."""
    if MONEY not in player.unknown.parts:
        return [player.money]
    if player.unknown.money_off_by is None:
        return None
    return sorted(player.money + off for off in player.unknown.money_off_by)


def most_to_spend(table: Table, player: Player, resource: str) -> int | None:
    """None where nothing limits it."""
    if not player.unknown.parts or player.knows(resource):
        amount: int = getattr(player, resource)
        return amount
    if resource == WORKERS:
        return most_at_home(table, player)
    amounts = possible_money(player) if resource == MONEY else None
    return amounts[-1] if amounts else None
