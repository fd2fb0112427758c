"""Residence effects and the two bonuses."""

from __future__ import annotations

from tablelog.domain.rules.effects import Effects
from tablelog.domain.spyrium.actions import BONUS_CHOICES, RESIDENCE_CHOICES, Choose
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, WORKERS
from tablelog.domain.spyrium.state import LAPSED, UNSTATED, Player, Table
from tablelog.domain.spyrium.stock import change, recruit, report


def due(table: Table) -> tuple[str, ...]:
    if table.chooser is None:
        return ()
    return RESIDENCE_CHOICES if table.residence_effects else BONUS_CHOICES


def allowed(table: Table, step: Choose) -> bool:
    if step.seat == table.chooser and step.choice in due(table):
        return True
    # Where the record does not give the points, a bonus may be due at any time.
    player = table.players[step.seat]
    may_be_due = not player.points_known and player.bonus in (None, UNSTATED)
    # And a residence that it does not give may be on the last space, which leaves no choice.
    nothing_first = table.chooser is None or not table.players[table.chooser].district_known
    mine = table.chooser in (None, step.seat)
    return may_be_due and nothing_first and mine and step.choice in BONUS_CHOICES


def choose(table: Table, step: Choose, effects: Effects) -> None:
    if not allowed(table, step):
        return
    player = table.players[step.seat]
    if step.choice in BONUS_CHOICES:
        player.bonus, table.residence_effects = step.choice, 0
        _take_bonus(table, player, step.choice, effects)
    else:
        _take_residence_effect(table, player, step.choice, effects)
    settle(table, player, effects)


def settle(table: Table, player: Player, effects: Effects) -> None:
    """Do what needs no choice, and stop at the next that does."""
    figures = table.figures
    while table.residence_effects and player.residence == len(figures.residence) - 1:
        _take_residence_effect(table, player, "score", effects)
    first, second = figures.bonus_points
    points = player.points if player.points_known else 0
    must_choose = table.residence_effects or (points >= first and player.bonus is None)
    table.chooser = player.seat if must_choose else None
    if not must_choose and points >= second and not player.second_bonus:
        player.second_bonus = True
        if player.bonus == UNSTATED:
            player.stock_known = False
            name = table.conditions.players[player.seat]
            table.doubts += (f"No holds line says which bonus {name} chose at {first} points.",)
        elif player.bonus != LAPSED:
            other = "money" if player.bonus == "worker" else "worker"
            _take_bonus(table, player, other, effects)


def lapse(table: Table, effects: Effects) -> None:
    """Play went on without the choice that was due."""
    if table.chooser is not None:
        player = table.players[table.chooser]
        table.residence_effects = 0
        settle(table, player, effects)
        if table.chooser is not None:
            player.bonus, table.chooser = LAPSED, None


def _take_residence_effect(table: Table, player: Player, choice: str, effects: Effects) -> None:
    track = table.figures.residence
    table.residence_effects -= 1
    player.moved_house = True
    if choice == "score":
        change(table, player, POINTS, track[player.residence], "residence", effects)
        if RESIDENCE in player.track_shaped:
            # The points decide when the second bonus comes.
            player.track_shaped |= {POINTS} if player.second_bonus else {POINTS, MONEY, WORKERS}
    else:
        player.track_shaped |= {RESIDENCE}
        player.residence += 1
        report(table, player, effects, "advanced", residence=track[player.residence])


def _take_bonus(table: Table, player: Player, bonus: str, effects: Effects) -> None:
    if bonus == "worker":
        recruit(table, player, 1, "bonus", effects)
    else:
        change(table, player, MONEY, table.figures.bonus_money, "bonus", effects)
