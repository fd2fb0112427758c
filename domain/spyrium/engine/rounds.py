"""Opens a round, hands the turn on, and closes the round."""

from mypy_extensions import i64

from tablelog.domain.engine.state import NOBODY
from tablelog.domain.spyrium.engine.arrays import fill
from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.choices import lapse
from tablelog.domain.spyrium.engine.table import Table


def open_round(table: Table) -> None:
    table.round += 1
    table.over = False
    table.turn = table.figures.starter_of(table.round)
    table.announced = table.future
    table.announced_token = table.future_token
    table.future = NO_CARD
    table.future_token = 0
    table.future_laid = False
    table.laid_out = False
    for player in table.players:
        player.money += player.residence_value()
        player.ready()


def pass_turn(table: Table, seat: i64) -> None:
    """To the next player after this seat who has not passed. If all have, the round is over."""
    for _ in range(table.seats):
        seat += 1
        if seat == table.seats:
            seat = 0
        table.turn = seat
        if not table.players[seat].passed:
            return
    _close_round(table)


def _close_round(table: Table) -> None:
    if table.chooser != NOBODY:
        lapse(table)
    table.over = True
    table.current = NO_CARD
    table.current_token = 0
    table.market.clear()
    fill(table.workers_around, 0)
    for player in table.players:
        player.leave_the_market()
