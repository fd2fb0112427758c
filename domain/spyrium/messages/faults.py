"""A fault as a sentence. The checks give only facts, since a move list tries many illegal moves."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.messages import Message, in_context, joined, listed, plural, template
from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium.actions import Laid
from tablelog.domain.spyrium.checks.funds import Shortfall
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.components.names import CHOICES, card_name
from tablelog.domain.spyrium.messages.amounts import amount_text, arithmetic, arithmetic_sentence
from tablelog.domain.spyrium.messages.card_texts import card_label
from tablelog.domain.spyrium.messages.effects import sum_text
from tablelog.domain.spyrium.messages.purchases import wrong_sum
from tablelog.domain.spyrium.state.unknowns import PASSED

_FAULTS = {
    "doubled": template(
        "This is the round's second {line} line, and is ignored. A round begins with current, "
        "future and market, once each and in that order."
    ),
    "late": template(
        "The {line} line comes after {after}. A round begins with current, future and market, "
        "once each and in that order."
    ),
    "after-action": template(
        "The {line} line comes after an action. A round begins with current, future and market, "
        "once each and in that order."
    ),
    "missing": template(
        "The round has no {missing:or} line above its first action. That is nobody's fault; it is "
        "taken as unknown."
    ),
    "not-announced": template(
        "The current event is {card}, but last round's future event was {announced}, which should "
        "have become current."
    ),
    "event-twice": template("The event {card} comes a second time. The box has one of each."),
    "deck": template("This market cannot have come from deck {deck}, which holds {cards:and}."),
    "token-count": template("The tokens are wrong: {wrong:and}."),
    "choice-skipped": template(
        "{player} acts while {chooser} has yet to choose {due:or}. The choice lapses."
    ),
    "choice-other": template(
        "{player} chooses {choice}, but the choice that is due is {chooser}'s, between {due:and}. "
        "This line is ignored."
    ),
    "choice-stray": template(
        "{player} chooses {choice}, but no choice is due. This line is ignored."
    ),
    "turn": template("{player} acts out of turn. It was {due}'s turn."),
    "turn-passed": template("{player} acts after passing. It was {due}'s turn."),
    "phase": template(
        "{player} places a worker in Phase II. Workers are placed only before a player's first "
        "cash, activation, use or switch."
    ),
    "event-used": template(
        "{player} uses the event a second time. Each player may use it once a round."
    ),
    "empty-gap": template(
        "{player} places a worker in {gap}, which touches no card. A worker needs a gap beside a "
        "card."
    ),
    "no-worker": template("{player} has no worker in {gap}, only in {gaps:and}."),
    "no-worker-at-all": template(
        "{player} has no worker in {gap}, nor anywhere else in the market."
    ),
    "slot-unnamed": template(
        "{player} cashes without naming a card. The gap {gap} touches {touched:and}."
    ),
    "slot-empty": template(
        "{player} names {slot}, which is empty. The gap {gap} touches {touched:and}."
    ),
    "slot-other": template(
        "{player} names {named} in {slot}, which holds {card}. The gap {gap} touches {touched:and}."
    ),
    "slot-far": template(
        "{player} names {slot}, which the worker does not touch. The gap {gap} touches "
        "{touched:and}."
    ),
    "replace-with-patent": template(
        "{player} replaces {building} with {card}, which is a patent. Only a building takes a site."
    ),
    "replace-with-character": template(
        "{player} replaces {building} with {card}, which is a character. Only a building takes a "
        "site."
    ),
    "no-building": template("{player} names {building}, but owns only {owned:and}."),
    "no-building-at-all": template("{player} names {building}, but owns no building."),
    "building-elsewhere": template(
        "{player} uses {building}, but cannot own it: each copy lies elsewhere or is still to be "
        "dealt."
    ),
    "no-unused": template(
        "{player} has no unused {building} to replace. A used one could have gone."
    ),
    "no-use": template("{player} uses {building}, which has no use."),
    "used": template(
        "{player} uses {building} again. A building is used once a round, unless a patent or the "
        "event allows more."
    ),
    "not-yet-used": template(
        "{player} uses {building} as if for the second time, but it has not been used this round. "
        "A plain use was open."
    ),
    "no-patent": template("{player} uses {word} without the patent that allows it."),
    "patent-again": template(
        "{player} uses {word} more often in one round than the patent allows."
    ),
    "token-needless": template("{player} names a token's value, but {card} uses no token."),
    "token-none": template("{player} needs a token from {card}, but none is left on it."),
    "token-unnamed": template(
        "{player} takes no token from {card}. It could have been {tokens:or}."
    ),
    "no-token": template(
        "{player} takes a token of {token} from {card}, which has only {tokens:and}."
    ),
    "token-as": template("{player} counts a token as {value}. It could have been {values:or}."),
    "option-unnamed": template(
        "{player} names no option of {card}. It could have been {options:or}."
    ),
    "no-option": template(
        "{player} takes option {option} of {card}, which has no such option. It could have been "
        "{options:or}."
    ),
    "event-form": template(
        "{player}'s line does not fit the event {card}, which is written `{form}`."
    ),
    "funds": template("{player} needs {needs:and} for this, but has {has:and} to spend."),
    "pass": template(
        "{player} passes with a worker still in {gaps:and}. It had to be taken back first."
    ),
    "holds": template(
        "The holds line for {player} says {stated:and}, but the steps give {replayed:and}."
    ),
    "market-seen": template(
        "The market line shows {stated:and}, but the steps give {replayed:and}."
    ),
    "workers-seen": template(
        "The workers line shows {stated:and}, but the steps give {replayed:and}."
    ),
    "holds-impossible": template(
        "The holds line for {player} says {parts:and}, which no game can have reached by this "
        "point."
    ),
}
_LINES = {
    "current": Message(in_context("line", "current")),
    "future": Message(in_context("line", "future")),
    "market": Message(in_context("line", "market")),
}
_HOLDINGS = {
    "money": in_context("holds", "money {value}"),
    "spyrium": in_context("holds", "spyrium {value}"),
    "workers": in_context("holds", "workers {value}"),
    "available": in_context("holds", "available {value}"),
    "residence": in_context("holds", "residence {value}"),
    "bonus": in_context("holds", "bonus {value}"),
    "tokens": in_context("holds", "tokens {value}"),
    "phase": in_context("holds", "phase {value}"),
}
_FACTS_THAT_ARE_CARDS = ("card", "named", "building", "announced")


def explain(conditions: Conditions[Figures], fault: Fault, player: str | None) -> Message:
    facts: Json = {"player": player, **fault.facts}
    for name in _FACTS_THAT_ARE_CARDS:
        if facts.get(name):
            facts[name] = card_label(conditions, facts[name])
    match fault.case:
        case "payment":
            return sum_text(player, facts["card"], facts["terms"], facts["amount"])
        case "purchase":
            return wrong_sum(conditions, facts["purchase"], facts["sums"], player)
        case "payment-bound":
            return _sum_out_of_bounds(facts)
        case "workers-too-many":
            return plural(
                "The workers line gives {player} {count} worker in the market, which is more than "
                "they can have there.",
                "The workers line gives {player} {count} workers in the market, which is more than "
                "they can have there.",
                count=facts["placed"],
                player=player,
            )
    facts |= _words_for_ids(fault.case, facts) | _phrases(conditions, fault.case, facts)
    return Message(_FAULTS[fault.case], **facts)


def _words_for_ids(case: str, facts: Json) -> Json:
    match case:
        case "doubled" | "late" | "after-action":
            return {name: _LINES[facts[name]] for name in ("line", "after") if name in facts}
        case "missing":
            return {"missing": [_LINES[line] for line in facts["missing"]]}
        case "choice-skipped" | "choice-other" | "choice-stray":
            due = [CHOICES[choice] for choice in facts["due"]]
            return {"choice": CHOICES.get(facts["choice"]), "due": due}
        case "no-patent" | "patent-again":
            return {"word": card_name(facts["word"])}
    return {}


def _phrases(conditions: Conditions[Figures], case: str, facts: Json) -> dict[str, list[Message]]:
    """The lists of phrases that some of the sentences need."""
    match case:
        case "deck":
            return {"cards": [_copies_in_deck(conditions, *card) for card in facts["too_many"]]}
        case "token-count":
            return {"wrong": _wrong_tokens(conditions, facts)}
        case "slot-unnamed" | "slot-empty" | "slot-other" | "slot-far":
            touched = [_at(card_label(conditions, card), SLOTS[n]) for card, n in facts["touched"]]
            return {"touched": touched or [Message("no card")]}
        case "no-building":
            return {"owned": [card_label(conditions, card) for card in facts["owned"]]}
        case "funds":
            return _needs_and_stock(facts["shortfalls"])
        case "holds":
            return {
                "stated": [_holding(*part) for part in facts["stated"]],
                "replayed": [_holding(*part) for part in facts["replayed"]],
            }
        case "holds-impossible":
            return {"parts": [_holding(*part) for part in facts["parts"]]}
        case "market-seen":
            return {
                "stated": [_at(_lying(conditions, laid), SLOTS[n]) for n, laid in facts["stated"]],
                "replayed": [_lying(conditions, laid) for laid in facts["replayed"]],
            }
        case "workers-seen":
            return {
                "stated": [_workers_in(conditions, *gap) for gap in facts["stated"]],
                "replayed": [_workers_in(conditions, *gap) for gap in facts["replayed"]],
            }
    return {}


def _sum_out_of_bounds(facts: Json) -> Message:
    nearest = []
    for terms, conditions in facts["nearest"]:
        if conditions:
            nearest.append(
                Message(
                    "If {conditions:and}: {terms}.", conditions=conditions, terms=arithmetic(terms)
                )
            )
        else:
            nearest.append(arithmetic_sentence(terms))
    due: Bounds = facts["due"]
    said = {
        "player": facts["player"],
        "amount": facts["amount"],
        "bound": due.in_words(facts["amount"], "£"),
    }
    if facts["card"] is None:
        wrong = Message("For cashing a worker: {bound} is due; {player} got {amount}.", **said)
    else:
        wrong = Message(
            "For {card}: {bound} is due; {player} paid {amount}.", card=facts["card"], **said
        )
    return joined([wrong, *nearest])


def _copies_in_deck(conditions: Conditions[Figures], name: str, dealt: int, copies: int) -> Message:
    card = card_label(conditions, name)
    if not copies:
        return Message("no {card}", card=card)
    return Message("only {copies} of {card}, not {dealt}", copies=copies, card=card, dealt=dealt)


def _wrong_tokens(conditions: Conditions[Figures], facts: Json) -> list[Message]:
    wrong, values = [], conditions.figures.token_values
    for name, count, due in facts["wrong_counts"]:
        wrong.append(
            plural(
                "{card} has {count} token instead of {due}",
                "{card} has {count} tokens instead of {due}",
                count=count,
                card=card_label(conditions, name),
                due=due,
            )
        )
    for name, token in facts["wrong_values"]:
        wrong.append(
            Message(
                "{card} has a token of {token}, though each shows {values:or}",
                card=card_label(conditions, name),
                token=token,
                values=values,
            )
        )
    return list(dict.fromkeys(wrong))


def _needs_and_stock(shortfalls: Sequence[Shortfall]) -> dict[str, list[Message]]:
    needs, has = [], []
    for short in shortfalls:
        cost, stock = (
            amount_text(short.resource, short.cost),
            amount_text(short.resource, short.stock),
        )
        needs.append(Message("at least {amount}", amount=cost) if short.may_cost_more else cost)
        has.append(Message("at most {amount}", amount=stock) if short.may_have_less else stock)
    return {"needs": needs, "has": has}


def _holding(part: str, value: int | str | tuple[str, ...]) -> Message:
    """In the words of a `holds` line."""
    if part == PASSED:
        if value:
            return Message(in_context("holds", "passed"))
        return Message(in_context("holds", "not passed"))
    if isinstance(value, tuple):
        return _owning([card_name(card) for card in value])
    return Message(_HOLDINGS[part], value=CHOICES[str(value)] if part == "bonus" else value)


def _owning(names: Sequence[str]) -> Message:
    if not names:
        return Message(in_context("holds", "owns nothing"))
    # A name of two words needs a comma after it, which an id does not.
    most = [Message(in_context("before another card", "{card}"), card=name) for name in names[:-1]]
    cards = listed([*most, names[-1]], "sentences")
    return Message(in_context("holds", "owns {cards}"), cards=cards)


def _lying(conditions: Conditions[Figures], laid: Laid | None) -> Message:
    return card_label(conditions, laid, brief=True) if laid else Message("nothing")


def _workers_in(conditions: Conditions[Figures], gap: int, seats: Sequence[int]) -> Message:
    if not seats:
        return Message("nobody in {gap}", gap=GAPS[gap])
    names = [conditions.players[seat] for seat in sorted(seats)]
    return Message("{names:and} in {gap}", names=names, gap=GAPS[gap])


def _at(card: Message, slot: str) -> Message:
    return Message("{card} in {slot}", card=card, slot=slot)
