"""What followed from a step. A card is named by its name alone where the step has described it."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.messages import Message, in_context, joined, plural, template
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.effects import Effect
from tablelog.domain.spyrium.components.cards import WORKERS
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.messages.amounts import amount_text, arithmetic
from tablelog.domain.spyrium.messages.card_texts import card_label, patent_scored
from tablelog.domain.spyrium.price.amount_due import Term

# Any other reason is a card's id.
_REASONS = {
    "income": Message("income"),
    "bonus": Message("bonus"),
    "residence": Message("residence"),
    "ruling": Message("ruling"),
    "new round": Message("new round"),
    "cash": Message(in_context("reason", "cash")),
}
_PLAIN = {
    "starts": template("{player} starts round {round}."),
    "advanced": template("{player}'s residence is now {residence}."),
    "trusted": template("{player}'s total of {total} is taken on trust."),
}
_NOTHING = Message("")


def describe(conditions: Conditions[Figures], effect: Effect) -> Message:
    """Empty for an effect that goes without saying."""
    player, facts = effect.player, effect.facts
    match effect.kind:
        case "change":
            return _change(player, facts["resource"], facts["amount"], facts["why"])
        case "payment" | "takings":
            terms = [(term["why"], term["amount"]) for term in facts["terms"]]
            card = card_label(conditions, facts["for"]) if effect.kind == "payment" else None
            return sum_text(player, card, terms, facts["amount"])
        case "sum-unknown":
            return _open_sum(conditions, player, facts)
        case "recruited":
            return _recruited(player, facts["gained"], facts["lost"])
        case "acquired" if facts["replaced"]:
            old = card_label(conditions, facts["replaced"])
            return Message(
                "{player} now owns {card} in place of {old}.",
                player=player,
                card=card_name(facts["card"]),
                old=old,
            )
        case "acquired":
            return Message(
                "{player} now owns {card}.", player=player, card=card_name(facts["card"])
            )
        case "scored":
            if "counted" in facts:
                why = patent_scored(conditions, facts["for"], facts["counted"])
            else:  # What a building does has no bearing on its points at the end.
                is_end = facts["round"] is None
                why = _REASONS.get(facts["for"]) or card_label(
                    conditions, facts["for"], brief=is_end
                )
            return Message(
                "{player} for {why}: {points:+}.", player=player, why=why, points=facts["points"]
            )
    return Message(_PLAIN[effect.kind], player=player, **facts)


def sum_text(
    player: str | None, card: Message | None, terms: Sequence[Term], amount: int
) -> Message:
    """With no card, the sum is for cashing a worker."""
    facts = {"player": player, "terms": arithmetic(terms), "amount": amount}
    if card is None:
        return Message("For cashing a worker: {terms}; {player} got {amount}.", **facts)
    return Message("For {card}: {terms}; {player} paid {amount}.", card=card, **facts)


def _change(player: str | None, resource: str, amount: int, why: str) -> Message:
    is_routine = resource == WORKERS or why == "cash"
    if why == "place" or (is_routine and amount > 0):
        return _NOTHING
    facts = {
        "player": player,
        "amount": amount_text(resource, abs(amount)),
        "why": _REASONS.get(why) or card_name(why),
    }
    if is_routine:
        return Message("{player} spends {amount} ({why}).", **facts)
    if amount > 0:
        return Message("{player} gains {amount} ({why}).", **facts)
    return Message("{player} pays {amount} ({why}).", **facts)


def _recruited(player: str | None, gained: int, lost: int) -> Message:
    if lost:
        return plural(
            "{player} gains {count} new worker, and loses {lost} over the limit.",
            "{player} gains {count} new workers, and loses {lost} over the limit.",
            count=gained,
            player=player,
            lost=lost,
        )
    return plural(
        "{player} gains {count} new worker.",
        "{player} gains {count} new workers.",
        count=gained,
        player=player,
    )


def _open_sum(conditions: Conditions[Figures], player: str | None, open_sum: Json) -> Message:
    said = _what_can_be_due(conditions, player, open_sum)
    if not open_sum["right_if"]:
        return said
    return joined(
        [said, Message("That is right if {right_if:and}.", right_if=open_sum["right_if"])]
    )


def _what_can_be_due(
    conditions: Conditions[Figures], player: str | None, open_sum: Json
) -> Message:
    facts = {name: open_sum[name] for name in ("least", "most", "amount")}
    if open_sum["for"] == "cash":
        if open_sum["amount"] is None:
            return Message(
                "For cashing a worker: £{least} to £{most} can be due, and the record does not "
                "say what changed hands.",
                **facts,
            )
        return Message(
            "For cashing a worker: £{least} to £{most} can be due; {player} got {amount}.",
            player=player,
            **facts,
        )
    facts["card"] = card_label(conditions, open_sum["for"], brief=True)
    if open_sum["amount"] is None:
        return Message(
            "For {card}: £{least} to £{most} can be due, and the record does not say what "
            "changed hands.",
            **facts,
        )
    return Message(
        "For {card}: £{least} to £{most} can be due; {player} paid {amount}.",
        player=player,
        **facts,
    )
