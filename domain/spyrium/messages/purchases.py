"""A `Purchase` in words: what was done, and why its sum is wrong."""

from __future__ import annotations

from tablelog.domain.messages import Message, joined, plural
from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import CASH, SOME_BUILDING, Purchase
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.messages.amounts import arithmetic
from tablelog.domain.spyrium.messages.card_texts import card_label
from tablelog.domain.spyrium.messages.effects import sum_text
from tablelog.domain.spyrium.price.purchase_sums import Sums


def narrate_purchase(conditions: Conditions[Figures], purchase: Purchase) -> Message:
    player = conditions.name(purchase.seat)
    if purchase.card == CASH:
        action = Message("{player} cashes a worker", player=player)
    else:
        action = Message(
            "{player} activates {card}", player=player, card=_card(conditions, purchase)
        )
    return Message("{parts:commas}.", parts=[action, *_details(conditions, purchase)])


def _card(conditions: Conditions[Figures], purchase: Purchase) -> Message:
    if purchase.card is None:
        return Message("a card that is not known")
    return card_label(conditions, purchase.card, brief=True)


def _details(conditions: Conditions[Figures], purchase: Purchase) -> list[Message]:
    details = []
    if purchase.crowd is not None:
        details.append(
            plural(
                "with {count} other worker around the card",
                "with {count} other workers around the card",
                count=purchase.crowd,
            )
        )
    if purchase.new_site:
        details.append(Message("on a new site"))
    if purchase.buildings is not None:
        details.append(
            plural("owning {count} building", "owning {count} buildings", count=purchase.buildings)
        )
    if purchase.replacing == SOME_BUILDING:
        details.append(Message("over an old building"))
    elif purchase.replacing:
        old = card_label(conditions, purchase.replacing, brief=True)
        details.append(Message("replacing {building}", building=old))
    if purchase.shared:
        details.append(Message("which shares a symbol with it"))
    if purchase.token is not None:
        details.append(Message("counting the token as {value}", value=purchase.token))
    if purchase.patents:
        patents = list(map(card_name, purchase.patents))
        details.append(Message("with {patents:and}", patents=patents))
    return details


def wrong_sum(
    conditions: Conditions[Figures], purchase: Purchase, sums: Sums, player: str | None
) -> Message:
    assert purchase.amount is not None
    card = None if purchase.card == CASH else _card(conditions, purchase)
    if len(sums) == 1:
        return sum_text(player, card, sums[min(sums)], purchase.amount)
    facts = {
        "player": player,
        "amount": purchase.amount,
        "bound": Bounds.of(sums).in_words(purchase.amount, "£"),
    }
    if card is None:
        wrong = Message("For cashing a worker: {bound} is due; {player} got {amount}.", **facts)
    else:
        wrong = Message("For {card}: {bound} is due; {player} paid {amount}.", card=card, **facts)
    return joined([wrong, nearest_sum(sums, purchase.amount)])


def nearest_sum(sums: Sums, amount: int) -> Message:
    nearest = min(sums, key=lambda due: abs(due - amount))
    return Message("The nearest that can be: {terms}.", terms=arithmetic(sums[nearest]))
