"""Spyrium in sentences that an official can read aloud."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import actions
from tablelog.domain.spyrium.actions import Laid
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import Amounts, Card, Trade
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.prices import CASHING, Amount, Arithmetic
from tablelog.domain.text.messages import Message
from tablelog.domain.text.phrases import counted, listed, phrase

_NEAR = "The gap {gap} touches {near:and}."
_ORDER = "A round begins with current, future and market, once each and in that order."

FAULTS = {
    "doubled": f"This is the round's second `{{line}}` line, and is ignored. {_ORDER}",
    "late": f"The `{{line}}` line comes after {{after}}. {_ORDER}",
    "missing": "The round has no {missing:or} line above its first action. That is nobody's fault; "
    "it is taken as unknown, as a line with `?` would say.",
    "not-announced": "The current event is {event:card}, but last round's future event was "
    "{announced:card}, which should have become current.",
    "event-twice": "The event {event:card} comes a second time. The box has one of each.",
    "deck": "This market cannot have come from deck {deck}, which holds {cards:and}.",
    "token-count": "The tokens are wrong: {wrong:and}.",
    "choice-skipped": "{player} acts while {chooser} has yet to choose {due:or}. The choice "
    "lapses.",
    "choice-other": "{player} chooses {choice}, but the choice that is due is {chooser}'s, "
    "between {due:and}. This line is ignored.",
    "choice-stray": "{player} chooses {choice}, but no choice is due. This line is ignored.",
    "turn": "{player} acts out of turn. It was {due}'s turn.",
    "turn-passed": "{player} acts after passing. It was {due}'s turn.",
    "phase": "{player} places a worker in Phase II. Workers are placed only before a player's "
    "first cash, activation, use or switch.",
    "event-used": "{player} uses the event a second time. Each player may use it once a round.",
    "empty-gap": "{player} places a worker in {gap}, which touches no card. A worker needs a gap "
    "beside a card.",
    "no-worker": "{player} has no worker in {gap}, only in {gaps:and}.",
    "no-worker-at-all": "{player} has no worker in {gap}, nor anywhere else in the market.",
    "slot-unnamed": f"{{player}} cashes without naming a card. {_NEAR}",
    "slot-empty": f"{{player}} names {{slot}}, which is empty. {_NEAR}",
    "slot-other": f"{{player}} names {{named:card}} in {{slot}}, which holds {{card:card}}. "
    f"{_NEAR}",
    "slot-far": f"{{player}} names {{slot}}, which the worker does not touch. {_NEAR}",
    "replace-kind": "{player} replaces {building:card} with {card:card}, which is a {kind}. "
    "Only a building "
    "takes a site.",
    "no-building": "{player} names {building:card}, but owns only {owned:cards}.",
    "no-building-at-all": "{player} names {building:card}, but owns no building.",
    "building-elsewhere": "{player} uses {building:card}, but cannot own it: each copy lies "
    "elsewhere or is still to be dealt.",
    "no-unused": "{player} has no unused {building:card} to replace. A used one could have gone.",
    "no-use": "{player} uses {building:card}, which has no use.",
    "used": "{player} uses {building:card} again. A building is used once a round, unless a "
    "patent or "
    "the event allows more.",
    "not-yet-used": "{player} uses {building:card} as if for the second time, but it has not been "
    "used this round. A plain use was open.",
    "no-patent": "{player} says `{word}` without the patent that allows it.",
    "patent-again": "{player} says `{word}` more often in one round than the patent allows.",
    "token-needless": "{player} names a token's value, but {card:card} uses no token.",
    "token-none": "{player} needs a token from {card:card}, but none is left on it.",
    "token-unnamed": "{player} takes no token from {card:card}. It could have been {tokens:or}.",
    "no-token": "{player} takes a token of {token} from {card:card}, which has only {tokens:and}.",
    "token-as": "{player} counts a token as {as}. It could have been {values:or}.",
    "option-unnamed": "{player} names no option of {card:card}. It could have been {options:or}.",
    "no-option": "{player} takes option {option} of {card:card}, which has no such option. It "
    "could "
    "have been {options:or}.",
    "event-form": "{player}'s line does not fit the event {card:card}, which is written `{form}`.",
    "payment": "For {why:card}: {terms}; {player} {verb} {amount}.",
    "payment-bound": "For {why:card}: {bound} is due; {player} {verb} {amount}. {nearest}",
    "funds": "{player} needs {needs:and} for this, but has {has:and} to spend.",
    "pass": "{player} passes with a worker still in {gaps:and}. It had to be taken back first.",
    "holds": "The holds line for {player} says {stated:and}, but the steps give {replayed:and}.",
    "market-seen": "The market line shows {stated:and}, but the steps give {replayed:and}.",
    "workers-seen": "The workers line shows {stated:and}, but the steps give {replayed:and}.",
    "workers-too-many": "The workers line gives {player} {placed:#worker} in the market, which is "
    "more than they can have there.",
    "holds-impossible": "The holds line for {player} says {part}, which no game can have reached "
    "by this point.",
}

_EFFECTS = {
    "starts": "{player} starts round {round}.",
    "advanced": "{player}'s residence is now {residence}.",
    "trusted": "{player}'s total of {total} is taken on trust.",
    "scored": "{player} for {for:card}: {points:+}.",
}
_POWERS = {
    cards.NO_WORKERS: "{symbol} buildings take no workers",
    cards.CASH_BONUS: "each cash gives £{amount} more",
    cards.NO_CROWD: "{often}, pay nothing for the crowd",
    cards.SITE_DISCOUNT: "a new site costs £{amount} less",
    cards.USE_AGAIN: "{often}, use a used building again",
    cards.WORKER_POINTS: "{amount:#point} more for each worker paid to a {symbol} building",
    cards.KEEP_TOKENS: "keep tokens; {often}, count one as another value",
}
_COUNTED = {
    "money": "£{per}",
    "spyrium": "{per} spyrium",
    "residence": "{per} of residence",
    "buildings": "{per:#building}",
    "workers": "{per:#worker}",
    "tokens": "{per:#token} kept",
    "printed": "{per} printed on buildings",
}


def _amounts(amounts: Amounts) -> str:
    return listed(Amount(*amount) for amount in amounts)


def trade_in_words(trade: Trade) -> str:
    return (
        f"{_amounts(trade.pay)} \u2192 {_amounts(trade.gain)}"
        if trade.pay
        else _amounts(trade.gain)
    )


def what_it_does(card: Card) -> str:
    options = ", or ".join(map(trade_in_words, card.options))
    if card.kind == cards.CHARACTER:
        return trade_in_words(card.once)
    if card.kind == cards.BUILDING:
        built = f"built: {trade_in_words(card.once)}" if card.once.gain else ""
        return "; ".join(filter(None, (built, options and f"use: {options}"))) or "points only"
    if card.kind == cards.EVENT:
        action = "place a worker" if card.power.kind == cards.PLACE else "use a used building again"
        cost = f"{_amounts(card.once.pay)} \u2192 " if card.once.pay else ""
        return options or f"{cost}{action}, in either phase"
    often = "once a round" if card.uses == 1 else f"{card.uses} times a round"
    ending = card.ending
    counts = phrase(_COUNTED[ending.counts], ending._asdict())
    counts += f" ({ending.symbol})" if ending.symbol else ""
    power = phrase(_POWERS[card.power.kind], {**card.power._asdict(), "often": often})
    return f"{power}; end: {counted(ending.points, 'point')} per {counts}"


def explain(conditions: Conditions[Figures], fault: Fault, player: str | None) -> Message:
    facts = {"player": player, **fault.facts}
    return Message(
        "{text}", text=phrase(FAULTS[fault.case], facts, partial(card_label, conditions))
    )


def card_label(conditions: Conditions[Figures], name: str | Laid, *, brief: bool = False) -> str:
    """The real cards print no names, so the id comes with the price and what the card does."""
    figures = conditions.figures
    key = name.card if isinstance(name, Laid) else name
    card = figures.cards.get(key) or figures.events.get(key)
    if card is None:
        return str(name)
    price = [f"£{card.price}"] * (card.kind != cards.EVENT and bool(card.price))
    points = [counted(card.points, "point")] * bool(card.points)
    does = what_it_does(card).replace("use: ", "").removesuffix("points only")
    does = "" if brief and card.kind == cards.BUILDING else does.partition("; end: ")[0]
    does = does.replace("£(token)", "£ by token").replace("(token) spyrium", "spyrium by token")
    does = does.replace("(token) points", "points by token")
    return f"{name} ({'; '.join(filter(None, (', '.join(price + points), does)))})"


def describe(conditions: Conditions[Figures], effect: Effect) -> str:
    """What follows from a step names its card by id alone, since the step has described it."""
    name, facts, label = effect.player, effect.facts, partial(card_label, conditions)
    if effect.kind == "change":
        amount = Amount(facts["resource"], abs(facts["amount"]))
        if facts["why"] in ("new round", "place", "cash") or facts["resource"] == cards.WORKERS:
            spent = facts["amount"] < 0 and facts["why"] != "place"
            return f"{name} spends {amount} ({facts['why']})." if spent else ""
        return f"{name} {'gains' if facts['amount'] > 0 else 'pays'} {amount} ({facts['why']})."
    if effect.kind in ("payment", "takings"):
        terms = Arithmetic([(term["why"], term["amount"]) for term in facts["terms"]])
        verb, why = ("paid", label(facts["for"])) if effect.kind == "payment" else ("got", CASHING)
        return f"For {why}: {terms}; {name} {verb} {facts['amount']}."
    if effect.kind == "sum-unknown":
        return _open_sum(conditions, effect)
    if effect.kind == "recruited":
        lost = f", and loses {facts['lost']} over the limit" if facts["lost"] else ""
        return f"{name} gains {counted(facts['gained'], 'new worker')}{lost}."
    if effect.kind == "acquired":
        replaced = f" in place of {label(facts['replaced'])}" if facts["replaced"] else ""
        return f"{name} now owns {facts['card']}{replaced}."
    return phrase(_EFFECTS[effect.kind], {"player": name, **facts}, label)


def _open_sum(conditions: Conditions[Figures], effect: Effect) -> str:
    name, facts = effect.player, effect.facts
    is_cash, amount = facts["for"] == "cash", facts["amount"]
    what = CASHING if is_cash else card_label(conditions, facts["for"], brief=True)
    span = f"£{facts['least']} to £{facts['most']} can be due"
    if amount is None:
        return f"For {what}: {span}, and the record does not say what changed hands."
    verb = "got" if is_cash else "paid"
    return (
        f"For {what}: {span}; {name} {verb} {amount}. That is right if {listed(facts['right_if'])}."
    )


def narrate(conditions: Conditions[Figures], step: StepEvent) -> str:
    if isinstance(step, actions.Current | actions.Future):
        when = "This round's" if isinstance(step, actions.Current) else "The next"
        if step.event == actions.UNKNOWN_CARD:
            return f"{when} event is not known."
        does = what_it_does(conditions.figures.events[step.event.card])
        return f"{when} event is {step.event}: {does}."
    if isinstance(step, actions.Market):
        if all(card == actions.UNKNOWN_CARD for card in step.cards):
            return "The market is not known."
        cards = ("not known" if card == actions.UNKNOWN_CARD else card for card in step.cards)
        labels = (card_label(conditions, card or "empty", brief=True) for card in cards)
        laid = map(" ".join, zip(SLOTS, labels, strict=True))
        return f"The market is {', '.join(laid)}."
    details = [
        text.format(value)
        for field, text in _DETAILS.items()
        if (value := getattr(step, field, None)) is not None and value is not False
    ]
    return (
        ", ".join(
            [
                f"{conditions.name(step.seat)} {_action(step, partial(card_label, conditions))}",
                *details,
            ]
        )
        + "."
    )


_DETAILS = {
    "replacing": "replacing {}",
    "new_site": "on a new site",
    "option": "option {}",
    "token": "with the token {}",
    "counted_as": "counting the token as {}",
    "lobbying": "by lobbying",
    "taylorism": "by taylorism",
    "switch": "and enters Phase II",
}


def _action(step: StepEvent, label: Callable[[str], str]) -> str:
    match step:
        case actions.PlaceWorker():
            return f"places a worker in {GAPS[step.gap]}"
        case actions.Cash():
            beside = "" if step.slot is None else f" at {SLOTS[step.slot]}"
            return f"cashes the worker in {GAPS[step.gap]}{beside}"
        case actions.Activate():
            card = label(step.card) if step.card else "the card"
            return f"activates {card} in {SLOTS[step.slot]} from {GAPS[step.gap]}"
        case actions.Use():
            return f"uses {label(step.building)}"
        case actions.UseEvent():
            at = "" if step.gap is None else f" at {GAPS[step.gap]}"
            on = f" on {label(step.building)}" if step.building else ""
            return f"uses the event{at}{on}"
        case actions.Choose():
            article = "to" if step.choice in actions.RESIDENCE_CHOICES else "the"
            return f"chooses {article} {step.choice}"
    return "passes" if isinstance(step, actions.Pass) else "takes a step that is not known"
