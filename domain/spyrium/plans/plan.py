"""What all plans have in common: costs and gains, tokens, patents, and the check of funds."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping, Sequence

from tablelog.domain.data import Json
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.unchecked import Need
from tablelog.domain.spyrium import ownership, prices, rulebook
from tablelog.domain.spyrium.actions import (
    COMMERCE,
    UNKNOWN_TOKEN,
    Laid,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, RESIDENCE, WORKERS, Card, Trade
from tablelog.domain.spyrium.components.grid import GAPS
from tablelog.domain.spyrium.plans.leeway import Leeway
from tablelog.domain.spyrium.plans.ways import Token
from tablelog.domain.spyrium.prices import Term
from tablelog.domain.spyrium.rulebook import HEADCOUNT
from tablelog.domain.spyrium.scoring import stock_rests_on
from tablelog.domain.spyrium.state import AVAILABLE, SPENT, STOCK, USED, Player, Table

_SAID = {cards.NO_CROWD: "lobbying", cards.USE_AGAIN: "taylorism", cards.KEEP_TOKENS: "as"}


class Plan:
    void = False  # the turn is taken, with no effect beyond a worker taken back
    why = ""
    bill: tuple[list[Term], int] | None = None  # the arithmetic, and the sum as written
    taken_back: int | None = None  # the gap that a worker leaves
    placed: int | None = None  # the gap that a worker enters
    card: Card | None = None  # the card that is activated
    token: int | None = None  # the token taken from it
    replaced: str | None = None
    used: str | None = None  # the building that becomes used
    powers: tuple[str, ...] = ()
    discounted_by: tuple[str, ...] = ()  # keys of the symbols that the sum paid rests on
    lost: tuple[str, ...] = ()  # what becomes unknown of the player
    needs: tuple[tuple[Need, str], ...] = ()  # what a check lacked, and of which place
    sum_seen = False  # the record gives the sum that changed hands
    open_sum: Json | None = None  # what can be said of a sum that is not known
    money_changes: Collection[int] = ()  # by one of these, where the line does not say which
    sites: Sequence[str | None] = ()  # the buildings that can have been replaced; None a new site
    sites_after: range = range(0)  # how many buildings the player then has
    placed_anywhere = False  # a worker may have entered any gap
    revealed: Laid | None = None  # the card that the step names in an unknown slot

    def __init__(self, table: Table, seat: int, leeway: Leeway) -> None:
        self.table, self.leeway = table, leeway
        self.player = table.players[seat]
        self.faults: list[Fault] = []
        self.pay: dict[str, int] = {}
        self.gain: dict[str, int] = {}
        self.pay_at_least: dict[str, int] = {}  # where the cost is not known
        self.relied_on: list[str] = []  # keys of edition values

    def fault(
        self,
        rule: str,
        case: str,
        facts: Mapping[str, object],
        rests_on: tuple[str, ...] = (),
        trace: tuple[Hashable, ...] = (),
    ) -> None:
        self.faults.append(Fault(f"spyrium/{rule}", case, facts, rests_on, trace, trace))

    def _need(self, need: Need, where: str = "") -> None:
        self.needs += ((need, where),)

    def _lacks(self, part: str, need: Need) -> bool:
        if part in self.player.unknown:
            self._need(need)
        return part in self.player.unknown

    def _may_own(self, building: str, *, unused: bool = False) -> bool:
        player = self.player
        used = player.used.count(building) if unused else 0
        if player.buildings.count(building) > used:
            return True
        most = ownership.most_copies(player, building)
        if most is None or most > used:
            self._need(rulebook.OWNED)
            return True
        return False

    def _rely_on(self, power: str) -> None:
        for patent in self.player.patents:
            if patent.power.kind == power:
                self.relied_on.append(patent.key("effect"))

    def _trade(self, trade: Trade, token: int = 0) -> None:
        for side, amounts in ((self.pay, trade.pay), (self.gain, trade.gain)):
            for resource, amount in amounts:
                if isinstance(amount, int):
                    side[resource] = side.get(resource, 0) + amount
                elif (
                    token == UNKNOWN_TOKEN
                    if amount == cards.TOKEN
                    else self._lacks(WORKERS, HEADCOUNT)
                ):
                    self._lose(resource)
                else:
                    side[resource] = side.get(resource, 0) + prices.resolve(
                        amount, token, self.player
                    )

    def _lose(self, resource: str) -> None:
        self.lost += (WORKERS, AVAILABLE, SPENT) if resource == WORKERS else (resource,)

    def _lose_all(self, need: Need, where: str = "") -> None:
        """The step did something, and nobody knows what."""
        self._need(need, where)
        self.lost += (*STOCK, SPENT, RESIDENCE)

    def _not_owned(self, case: str, building: str) -> None:
        facts = {"building": building, "owned": self.player.buildings}
        case = case if self.player.buildings else "no-building-at-all"
        self.fault("building", case, facts, trace=(("building", self.player.seat, building),))

    def _invoke(self, power: str) -> None:
        patents = self.player.with_power(power)
        self.powers += (power,)
        self._rely_on(power)
        allowed = ownership.may_invoke(self.table, self.player, power)
        if patents:
            self._lacks(USED, rulebook.USED)
        elif allowed:
            self._need(rulebook.OWNED)
        if not allowed:
            keys = tuple(patent.key("uses") for patent in patents) or tuple(
                patent.key("effect") for patent in self.player.patents
            )
            case = "patent-again" if patents or power in self.player.powers_used else "no-patent"
            self.fault("patent", case, {"word": _SAID[power]}, keys)

    def _tokens(
        self,
        card: Card,
        laid: Laid,
        named: int | None,
        counted_as: int | None,
        without: Sequence[str],
    ) -> list[Token]:
        """Each value that the card's token can have in this action."""
        values, unsaid = self.table.figures.token_values, self.leeway.unsaid
        there = values if UNKNOWN_TOKEN in laid.tokens else sorted(set(laid.tokens))
        if unsaid and named is None and card.token and card.kind == cards.CHARACTER and there:
            value = self._token(card, laid, there[0], counted_as)
            if len(there) > 1:
                self.token = UNKNOWN_TOKEN
                value = UNKNOWN_TOKEN if counted_as is None else value
        else:
            value = self._token(card, laid, named, counted_as)
        found = [Token(each) for each in (there if value == UNKNOWN_TOKEN else [value])]
        is_open = unsaid and card.token and counted_as is None and COMMERCE not in without
        if is_open and ownership.may_invoke(self.table, self.player, cards.KEEP_TOKENS):
            found += [Token(other, True) for other in values if Token(other) not in found]
        return found

    def _token(self, card: Card, laid: Laid, named: int | None, counted_as: int | None) -> int:
        """The value that the card's token has in this action."""
        if counted_as is not None:
            self._invoke(cards.KEEP_TOKENS)
        elif named is None and not card.token:
            return 0
        if card.token and UNKNOWN_TOKEN in laid.tokens:
            self._need(rulebook.EVENT if card.kind == cards.EVENT else rulebook.MARKET)
            any_token = self.table.figures.token_values
            laid = laid._replace(tokens=(named,) if named and named in any_token else laid.tokens)
        there = laid.tokens if card.kind == cards.CHARACTER else laid.tokens[:1]
        if named is None and there and card.kind != cards.CHARACTER:
            token: int | None = there[0]
        else:
            token = named
        if card.token and counted_as is None and token is not None and token in there:
            self.token = token
            return token
        shown = self.table.figures.token_values if UNKNOWN_TOKEN in there else sorted(set(there))
        facts = {"card": card.id, "token": named, "tokens": shown, "as": counted_as}
        values = self.table.figures.token_values
        if not card.token:
            self.fault("token", "token-needless", facts, (card.key(cards.TOKEN),))
            return 0
        if token in there:
            self.token = token
        if token not in there and (token is not None or card.kind == cards.CHARACTER):
            case = "token-none" if not there else "token-unnamed" if token is None else "no-token"
            self.fault("token", case, facts, (card.key(cards.TOKEN),) if token is None else ())
        elif counted_as is not None and counted_as not in values:
            self.fault("token", "token-as", {**facts, "values": values}, ("board.tokens",))
        return counted_as if counted_as is not None else token or 0

    def _check_funds(self) -> None:
        table, player, short = self.table, self.player, {}
        for resource, cost in (self.pay | self.pay_at_least).items():
            if cost <= 0:
                continue
            most = most_to_spend(table, player, resource)
            if most is not None and cost > most:
                short[resource] = cost
            elif not player.knows(resource):
                self._need(rulebook.OF_PLAYERS[resource])
        if short and not self.void:
            keys = (*self.relied_on, *(self.discounted_by if MONEY in short else ()))
            self.faults.append(funds_fault(table, player, short, keys, self.pay_at_least))


def most_to_spend(table: Table, player: Player, resource: str) -> int | None:
    """None where nothing limits it."""
    if not player.unknown or player.knows(resource):
        amount: int = getattr(player, resource)
        return amount
    if resource == WORKERS:
        return table.most_at_home(player)
    purses = player.possible_money() if resource == MONEY else None
    return purses[-1] if purses else None


def funds_fault(
    table: Table,
    player: Player,
    short: Mapping[str, int],
    keys: Sequence[str] = (),
    bounded: Collection[str] = (),
) -> Fault:
    """`short` has each cost that the player cannot meet. Those in `bounded` may be higher."""
    needs, has, in_debt = [], [], True
    for resource, cost in short.items():
        most = most_to_spend(table, player, resource) or 0
        needed, held = prices.Amount(resource, cost), prices.Amount(resource, most)
        needs.append(f"at least {needed}" if resource in bounded else needed)
        has.append(held if player.knows(resource) else f"at most {held}")
        in_debt &= most < 0
    rests_on = (*keys, *stock_rests_on(table, player.seat, short))
    debts = tuple(("debt", player.seat, resource) for resource in short)
    facts = {"needs": needs, "has": has}
    return Fault("spyrium/funds", "funds", facts, rests_on, debts, debts if in_debt else ())


def empty_gap_fault(gap: int) -> Fault:
    return Fault("spyrium/empty-gap", "empty-gap", {"gap": GAPS[gap]})
