"""What a card's trade pays and gains for one player. What a card itself costs is in `price`."""

from __future__ import annotations

from tablelog.domain.spyrium.actions import UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import POINTS, WORKERS, Card, Trade
from tablelog.domain.spyrium.state.player import Player


def amount_of(amount: int | str, token: int, player: Player) -> int:
    """An edition gives an amount as a number, as the token's value, or as one for each worker."""
    if isinstance(amount, int):
        return amount
    return token if amount == cards.TOKEN else player.owned_workers


def with_token(trade: Trade, token: int | None) -> Trade:
    """With the token's value in its amounts, if that is known."""
    if token is None:
        return trade
    pay, gain = (
        tuple((resource, token if amount == cards.TOKEN else amount) for resource, amount in side)
        for side in trade
    )
    return Trade(pay, gain)


def known_token(laid: Laid | None) -> int | None:
    """The value that whoever uses this card must get. None if it is unknown, or there are two."""
    if not (laid and laid.tokens):
        return None
    values = set(laid.tokens)
    return values.pop() if len(values) == 1 and UNKNOWN_TOKEN not in values else None


def patents_for(player: Player, building: Card) -> list[Card]:
    """Those of the player's patents that change this building's use."""
    return [patent for patent in player.patents if patent.power.symbol in building.symbols]


def with_patents(player: Player, building: Card, option: Trade) -> Trade:
    """A building's option, as the player's patents change it."""
    powers = [patent.power for patent in patents_for(player, building)]
    if any(power.kind == cards.NO_WORKERS for power in powers):
        return without_cost(option, WORKERS)
    points_per_worker = sum(power.amount for power in powers if power.kind == cards.WORKER_POINTS)
    if points_per_worker and (workers := amount_of(dict(option.pay).get(WORKERS, 0), 0, player)):
        return Trade(option.pay, (*option.gain, (POINTS, points_per_worker * workers)))
    return option


def without_cost(trade: Trade, resource: str) -> Trade:
    return Trade(tuple(cost for cost in trade.pay if cost[0] != resource), trade.gain)
