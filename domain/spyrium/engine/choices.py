"""Residence effects and the two bonuses."""

from mypy_extensions import i64

from tablelog.domain.engine.state import NOBODY
from tablelog.domain.spyrium.engine.move import ADVANCE, SCORE, TAKE_WORKER
from tablelog.domain.spyrium.engine.player import (
    BONUS_LAPSED,
    BONUS_TO_COME,
    TOOK_MONEY,
    TOOK_WORKER,
    Player,
)
from tablelog.domain.spyrium.engine.table import Table


def make_choice(table: Table, player: Player, choice: i64) -> None:
    if choice == ADVANCE:
        table.residence_effects -= 1
        player.residence += 1
    elif choice == SCORE:
        table.residence_effects -= 1
        player.points += player.residence_value()
    elif choice == TAKE_WORKER:
        player.bonus = TOOK_WORKER
        player.recruit(1)
    else:
        player.bonus = TOOK_MONEY
        player.money += table.figures.bonus_money
    settle(table, player)


def settle(table: Table, player: Player) -> None:
    """Does what needs no choice, and stops at the next that does."""
    figures = table.figures
    if player.residence == len(figures.residence) - 1:
        player.points += table.residence_effects * player.residence_value()
        table.residence_effects = 0
    bonus_is_due = player.points >= figures.first_bonus_points and player.bonus == BONUS_TO_COME
    if table.residence_effects > 0 or bonus_is_due:
        table.chooser = player.seat
        return
    table.chooser = NOBODY
    if player.points >= figures.second_bonus_points and not player.second_bonus:
        player.second_bonus = True
        if player.bonus == TOOK_WORKER:
            player.money += figures.bonus_money
        elif player.bonus == TOOK_MONEY:
            player.recruit(1)


def lapse(table: Table) -> None:
    """The round ended on a choice, which only a player who acts after passing can bring about."""
    player = table.players[table.chooser]
    table.residence_effects = 0
    settle(table, player)
    if table.chooser != NOBODY:
        player.bonus = BONUS_LAPSED
        table.chooser = NOBODY
