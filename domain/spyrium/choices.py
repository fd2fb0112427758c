"""Residence effects and the two bonuses."""

from __future__ import annotations

from tablelog.domain.rules.effects import Effects
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import BONUS_CHOICES, RESIDENCE_CHOICES, Choose
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, WORKERS
from tablelog.domain.spyrium.state import AVAILABLE, LAPSED, UNSTATED, Player, Table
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
    if table.chooser is not None or step.seat not in table.may_choose:
        return False
    if step.choice in RESIDENCE_CHOICES:
        return RESIDENCE in player.unknown or player.residence < len(table.figures.residence) - 1
    reached = POINTS in player.unknown or player.points >= table.figures.bonus_points[0]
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
    table.may_choose = frozenset([player.seat])
    if choice in RESIDENCE_CHOICES:
        table.residence_effects = 1
    elif player.second_bonus:
        # A score line has shown both thresholds passed, so the second bonus is yet to come.
        player.second_bonus = False


def allow_for_bonuses(table: Table, player: Player) -> None:
    """Points have come to a total that is unknown, and with them perhaps a bonus."""
    if POINTS not in player.unknown:
        return
    if player.bonus in (None, UNSTATED):
        table.may_choose |= {player.seat}
    if not player.second_bonus and player.bonus not in (None, LAPSED):
        player.lose_track_of(_SECOND_BONUS.get(player.bonus, (MONEY, WORKERS, AVAILABLE)))


def settle(table: Table, player: Player, effects: Effects) -> None:
    """Do what needs no choice, and stop at the next that does."""
    figures = table.figures
    if table.residence_effects and RESIDENCE in player.unknown:
        # On the last space it scores, with no step.
        table.residence_effects = 0
        table.may_choose |= {player.seat}
        player.lose_track_of([POINTS])
        allow_for_bonuses(table, player)
    while table.residence_effects and player.residence == len(figures.residence) - 1:
        _take_residence_effect(table, player, "score", effects)
        allow_for_bonuses(table, player)
    first, second = figures.bonus_points
    points = 0 if POINTS in player.unknown else player.points
    must_choose = table.residence_effects or (points >= first and player.bonus is None)
    table.chooser = player.seat if must_choose else None
    if not must_choose and points >= second and not player.second_bonus:
        player.second_bonus = True
        if player.bonus == UNSTATED:
            player.lose_track_of((MONEY, WORKERS, AVAILABLE))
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
    player.moved_house = True
    if RESIDENCE in player.unknown:
        player.lose_track_of([POINTS] * (choice == "score"))
    elif choice == "score":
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
