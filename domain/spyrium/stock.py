"""Changes to a player's stock, with the effects that tell of them."""

from __future__ import annotations

from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.spyrium.components.cards import POINTS, WORKERS
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Gain, Table
from tablelog.domain.spyrium.state.unknowns import AVAILABLE


def report(table: Table, player: Player, effects: Effects, kind: str, **facts: object) -> None:
    if effects is not None:
        effects.append(Effect(kind, table.conditions.players[player.seat], facts))


def change(
    table: Table, player: Player, resource: str, amount: int, why: str, effects: Effects
) -> None:
    """Add to a stock or take from it. `workers` are the available ones."""
    if not amount:
        return
    setattr(player, resource, getattr(player, resource) + amount)
    if resource == POINTS:
        table.gains += (Gain(table.round, player.seat, why, amount),)
    if effects is not None:
        report(table, player, effects, "change", resource=resource, amount=amount, why=why)


def recruit(table: Table, player: Player, count: int, why: str, effects: Effects) -> None:
    gained = max(min(count, table.figures.most_workers - player.owned_workers), 0)
    if WORKERS in player.unknown.parts:  # Some may be lost over the limit.
        player.forget(AVAILABLE)
        gained = count
    player.owned_workers += gained
    report(table, player, effects, "recruited", gained=gained, lost=count - gained)
    change(table, player, WORKERS, gained, why, effects)
