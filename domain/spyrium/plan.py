"""What an action would cost and do as written, and which rules it breaks on the way.

`checks` draws a plan up and `effects` carries it out, so the two cannot disagree about a price.
Rare attributes have their defaults on the class, which keeps a plan cheap to make.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping, Sequence

from tablelog.domain.data import Json
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.unchecked import Need
from tablelog.domain.spyrium.actions import Laid
from tablelog.domain.spyrium.components.cards import RESIDENCE, Card
from tablelog.domain.spyrium.leeway import Leeway
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import SPENT, STOCK


class PlanUnknowns:
    """What the record leaves open of one action."""

    needs: tuple[tuple[Need, str], ...] = ()  # what a check lacked, with its gap or slot
    forgotten: tuple[str, ...] = ()  # the parts of the player that become unknown
    least_costs: Mapping[str, int] = {}  # by resource, where the cost is not known
    open_sum: Json | None = None  # what can be said of a sum that is not known
    money_changes: Collection[int] = ()  # by one of these, where the line does not say which
    sites: Sequence[str | None] = ()  # the buildings that can have been replaced; None a new site
    sites_after = range(0)  # how many buildings the player then has
    placed_anywhere = False  # a worker may have entered any gap
    revealed: Laid | None = None  # the card that the step names in an unknown slot


class Plan:
    void = False  # the turn is taken, with no effect beyond a worker taken back
    why = ""  # the card or the action that its effects are put down to
    token: int | None = None  # the token that is taken from the card
    powers: tuple[str, ...] = ()  # of the patents that are invoked

    def __init__(self, table: Table, seat: int, leeway: Leeway) -> None:
        self.table = table
        self.player = table.players[seat]
        self.leeway = leeway
        self.faults: list[Fault] = []
        self.pay: dict[str, int] = {}
        self.gain: dict[str, int] = {}
        self.relied_on: list[str] = []  # keys of edition values
        self.unknown = PlanUnknowns()

    def fault(
        self,
        rule: str,
        case: str,
        facts: Mapping[str, object],
        rests_on: tuple[str, ...] = (),
        trace: tuple[Hashable, ...] = (),
    ) -> None:
        self.faults.append(Fault(f"spyrium/{rule}", case, facts, rests_on, trace, trace))

    def rely_on_patents(self, power: str) -> None:
        for patent in self.player.patents:
            if patent.power.kind == power:
                self.relied_on.append(patent.key("effect"))

    def leave_unchecked(self, need: Need, where: str = "") -> None:
        self.unknown.needs += ((need, where),)

    def forget(self, *parts: str) -> None:
        self.unknown.forgotten += parts

    def forget_stock(self) -> None:
        """The step did something, and nobody knows what."""
        self.forget(*STOCK, SPENT, RESIDENCE)

    def costs_at_least(self, resource: str, amount: int) -> None:
        self.unknown.least_costs = {**self.unknown.least_costs, resource: amount}


class PurchasePlan(Plan):
    """Of taking a worker back, for money or for a card."""

    taken_back: int | None = None  # the gap that the worker leaves
    card: Card | None = None  # None for a cash
    replaced: str | None = None  # the building whose site the card takes
    terms: Sequence[tuple[str, int]] = ()  # of the sum that is due, if that is known
    sum_stated = False  # the record gives the sum that changed hands
    discount_keys: tuple[str, ...] = ()  # of the symbols behind a sum that it does not give


class UsePlan(Plan):
    """Of using a building or the event card."""

    used: str | None = None  # the building that becomes used
    placed: int | None = None  # the gap that a worker enters
