"""What a card's trade takes from one player, and what their patents change in it."""

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import NO_WORKERS, WORKER_POINTS, Amounts, Card, Trade
from tablelog.domain.spyrium.engine.player import Player


def can_afford(player: Player, money: i64, spyrium: i64, workers: i64, points: i64) -> bool:
    """A cost of nothing can be met even in debt."""
    return (
        (money <= player.money or money == 0)
        and (spyrium <= player.spyrium or spyrium == 0)
        and (workers <= player.workers or workers == 0)
        and (points <= player.points or points == 0)
    )


def can_pay(player: Player, pay: Amounts, token: i64, more_money: i64, more_workers: i64) -> bool:
    return can_afford(
        player,
        player.amount_of(pay.money, token) + more_money,
        player.amount_of(pay.spyrium, token),
        player.amount_of(pay.workers, token) + more_workers,
        player.amount_of(pay.points, token),
    )


def can_use(player: Player, building: Card, option: Trade) -> bool:
    pay = option.pay
    return can_afford(
        player,
        player.amount_of(pay.money, 0),
        player.amount_of(pay.spyrium, 0),
        workers_due(player, building, option),
        player.amount_of(pay.points, 0),
    )


def can_use_again(player: Player, building: Card, option: Trade, fee: Amounts, token: i64) -> bool:
    """By an event card that costs the fee."""
    pay = option.pay
    return can_afford(
        player,
        player.amount_of(pay.money, 0) + player.amount_of(fee.money, token),
        player.amount_of(pay.spyrium, 0) + player.amount_of(fee.spyrium, token),
        workers_due(player, building, option) + player.amount_of(fee.workers, token),
        player.amount_of(pay.points, 0) + player.amount_of(fee.points, token),
    )


def workers_due(player: Player, building: Card, option: Trade) -> i64:
    if player.changes_uses and takes_no_workers(player, building):
        return 0
    return player.amount_of(option.pay.workers, 0)


def takes_no_workers(player: Player, building: Card) -> bool:
    patents = player.patents
    for index in range(patents.count):
        patent = player.figures.cards[patents.cards[index]]
        if patent.power == NO_WORKERS and building.bears(patent.power_symbol):
            return True
    return False


def points_per_worker(player: Player, building: Card) -> i64:
    """What the player's patents add for each worker that the building takes."""
    points: i64 = 0
    patents = player.patents
    for index in range(patents.count):
        patent = player.figures.cards[patents.cards[index]]
        if patent.power == WORKER_POINTS and building.bears(patent.power_symbol):
            points += patent.power_amount * patents.copies[index]
    return points
