"""Which number token an action takes from a card, and what it counts as."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import COMMERCE, UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.checks.owned_cards import invoke_patent
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import CHARACTER, EVENT_CARD, Card
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.plan import Plan
from tablelog.domain.spyrium.price.possible_sums import NO_TOKEN, NumberToken


def check_token(
    plan: Plan,
    card: Card,
    laid: Laid,
    named: int | None,
    counted_as: int | None,
    denied: Sequence[str],
) -> Sequence[NumberToken]:
    """Each value that the token can have in this action. `denied` are the patents not used."""
    if counted_as is not None:
        invoke_patent(plan, cards.KEEP_TOKENS)
    if not card.token:
        if named is not None or counted_as is not None:
            plan.fault("token", "token-needless", {"card": card.id}, (card.key(cards.TOKEN),))
        return (NO_TOKEN,)
    if not plan.table.unknown.has_holes:
        return (NumberToken(_take_token(plan, card, laid, named, counted_as)),)
    in_bag, unsaid_is_unknown = plan.table.figures.token_values, plan.leeway.unsaid_is_unknown
    on_card = in_bag if UNKNOWN_TOKEN in laid.tokens else sorted(set(laid.tokens))
    if unsaid_is_unknown and named is None and card.kind == CHARACTER and on_card:
        # The line does not say which of the character's tokens was taken.
        value = _take_token(plan, card, laid, on_card[0], counted_as)
        if len(on_card) > 1:
            plan.token = UNKNOWN_TOKEN
            if counted_as is None:
                value = UNKNOWN_TOKEN
    else:
        value = _take_token(plan, card, laid, named, counted_as)
    tokens = (
        [NumberToken(each) for each in on_card] if value == UNKNOWN_TOKEN else [NumberToken(value)]
    )
    is_open = unsaid_is_unknown and counted_as is None and COMMERCE not in denied
    if is_open and ownership.may_have_use_left(plan.table, plan.player, cards.KEEP_TOKENS):
        tokens += [
            NumberToken(other, by_commerce=True)
            for other in in_bag
            if NumberToken(other) not in tokens
        ]
    return tokens


def _take_token(
    plan: Plan, card: Card, laid: Laid, named: int | None, counted_as: int | None
) -> int:
    """The value as written, or 0 if none is."""
    in_bag, on_card, taken = plan.table.figures.token_values, laid.tokens, named
    if UNKNOWN_TOKEN in on_card:
        plan.leave_unchecked(
            rulebook.WHICH_EVENT_CARD if card.kind == EVENT_CARD else rulebook.MARKET
        )
        if named and named in in_bag:
            on_card = (named,)
    if card.kind != CHARACTER:
        on_card = on_card[:1]
        if named is None and on_card:
            taken = on_card[0]
    if taken in on_card:
        plan.token = taken
    if taken not in on_card and (taken is not None or card.kind == CHARACTER):
        _missing_token_fault(plan, card, on_card, taken)
    elif counted_as is not None and counted_as not in in_bag:
        facts = {"value": counted_as, "values": in_bag}
        plan.fault("token", "token-as", facts, ("board.tokens",))
    if counted_as is not None:
        return counted_as
    return taken or 0


def _missing_token_fault(plan: Plan, card: Card, on_card: Sequence[int], named: int | None) -> None:
    if not on_card:
        case = "token-none"
    elif named is None:
        case = "token-unnamed"
    else:
        case = "no-token"
    tokens = plan.table.figures.token_values if UNKNOWN_TOKEN in on_card else sorted(set(on_card))
    keys = (card.key(cards.TOKEN),) if named is None else ()
    plan.fault("token", case, {"card": card.id, "token": named, "tokens": tokens}, keys)
