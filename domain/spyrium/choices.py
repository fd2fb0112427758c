"""Residence effects and the two bonuses."""

from __future__ import annotations

from tablelog.domain.rules.effects import Effects
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import BONUS_CHOICES, RESIDENCE_CHOICES, Choose
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, WORKERS
from tablelog.domain.spyrium.state.player import LAPSED, UNSTATED, Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import AVAILABLE
from tablelog.domain.spyrium.stock import change, recruit, report

# By the first bonus: what the second changes.
_SECOND_BONUS = {"worker": (MONEY,), "money": (WORKERS, AVAILABLE)}


def due(table: Table) -> tuple[str, ...]:
    if table.chooser is None:
        return ()
    return RESIDENCE_CHOICES if table.residence_effects else BONUS_CHOICES


def allowed(table: Table, step: Choose) -> bool:
    if step.seat == table.chooser and step.choice in due(table):
        return True
    player = table.players[step.seat]
    if table.chooser is not None or step.seat not in table.unknown.may_choose:
        return False
    if step.choice in RESIDENCE_CHOICES:
        return (
            RESIDENCE in player.unknown.parts or player.residence < len(table.figures.residence) - 1
        )
    reached = POINTS in player.unknown.parts or player.points >= table.figures.bonus_points[0]
    return reached and player.bonus in (None, UNSTATED)


def choose(table: Table, step: Choose, effects: Effects) -> None:
    if not allowed(table, step):
        return
    player = table.players[step.seat]
    if table.chooser is None:
        _note_unsure_choice(table, player, step.choice)
    if step.choice in BONUS_CHOICES:
        player.bonus, table.residence_effects = step.choice, 0
        _take_bonus(table, player, step.choice, effects)
    else:
        _take_residence_effect(table, player, step.choice, effects)
    if step.choice in ("score", *BONUS_CHOICES):
        allow_for_bonuses(table, player)
    settle(table, player, effects)


def _note_unsure_choice(table: Table, player: Player, choice: str) -> None:
    table.leave_unchecked(rulebook.CHOICE, player.seat)
    table.unknown = table.unknown._replace(may_choose=frozenset([player.seat]))
    if choice in RESIDENCE_CHOICES:
        table.residence_effects = 1
    elif player.second_bonus:
        # A score line has shown both thresholds passed, so the second bonus is yet to come.
        player.second_bonus = False


def allow_for_a_choice(table: Table, player: Player) -> None:
    """A choice may be due of this player, and the record cannot tell."""
    table.unknown = table.unknown._replace(may_choose=table.unknown.may_choose | {player.seat})


def allow_for_bonuses(table: Table, player: Player) -> None:
    """Points have come to a total that is unknown, and with them perhaps a bonus."""
    if POINTS not in player.unknown.parts:
        return
    if player.bonus in (None, UNSTATED):
        allow_for_a_choice(table, player)
    if not player.second_bonus and player.bonus not in (None, LAPSED):
        player.forget(*_SECOND_BONUS.get(player.bonus, (MONEY, WORKERS, AVAILABLE)))


def settle(table: Table, player: Player, effects: Effects) -> None:
    """Do what needs no choice, and stop at the next that does."""
    figures = table.figures
    if table.residence_effects and RESIDENCE in player.unknown.parts:
        # On the last space it scores, with no step.
        table.residence_effects = 0
        allow_for_a_choice(table, player)
        player.forget(POINTS)
        allow_for_bonuses(table, player)
    while table.residence_effects and player.residence == len(figures.residence) - 1:
        _take_residence_effect(table, player, "score", effects)
        allow_for_bonuses(table, player)
    first, second = figures.bonus_points
    points = 0 if POINTS in player.unknown.parts else player.points
    must_choose = table.residence_effects or (points >= first and player.bonus is None)
    table.chooser = player.seat if must_choose else None
    if not must_choose and points >= second and not player.second_bonus:
        player.second_bonus = True
        if player.bonus == UNSTATED:
            player.forget(MONEY, WORKERS, AVAILABLE)
            table.leave_unchecked(rulebook.CHOICE, player.seat)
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
    shaped: tuple[str, ...] = ()
    reliance = table.reliance[player.seat]
    if RESIDENCE in player.unknown.parts:
        if choice == "score":
            player.forget(POINTS)
    elif choice == "score":
        change(table, player, POINTS, track[player.residence], "residence", effects)
        if RESIDENCE in reliance.shaped_by_track:
            # The points decide when the second bonus comes.
            shaped = (POINTS,) if player.second_bonus else (POINTS, MONEY, WORKERS)
    else:
        shaped = (RESIDENCE,)
        player.residence += 1
        report(table, player, effects, "advanced", residence=track[player.residence])
    table.reliance[player.seat] = reliance.after_residence_effect(shaped)


def _take_bonus(table: Table, player: Player, bonus: str, effects: Effects) -> None:
    if bonus == "worker":
        recruit(table, player, 1, "bonus", effects)
    else:
        change(table, player, MONEY, table.figures.bonus_money, "bonus", effects)
