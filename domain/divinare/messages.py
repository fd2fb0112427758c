"""Divinare in sentences that an official can read aloud."""

from __future__ import annotations

from functools import partial

from tablelog.domain.divinare.actions import (
    COLOURS,
    UNKNOWN,
    UNKNOWN_SPACE,
    Dealt,
    Give,
    Play,
    card_names,
)
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.faults import Fault
from tablelog.domain.text.messages import Message
from tablelog.domain.text.phrases import counted, listed, phrase

_FREE = "It could have gone to {free:or}."

FAULTS = {
    "deal-count": "{player} is dealt {count:#card}. A hand has {due}.",
    "deal-twice": "{player} is dealt a second hand. Each player gets one a round, so this line "
    "is ignored.",
    "deal-late": "{player} is dealt cards after the round has begun. Hands come before the first "
    "give or play, so this line is ignored.",
    "deck": "With this line the round needs more {colour} cards than the {cards} in the deck.",
    "deck-whole": "With this line the round needs cards that the deck of {cards} cannot hold.",
    "board-total": "The four boards show {total:#card} in all. A round has {due}.",
    "board-total-so-far": "The boards so far show {total:#card}, and the others cannot bring "
    "that to the round's {due}.",
    "undealt": "{player} cannot move before the hands are dealt. Still without cards: "
    "{waiting:and}.",
    "play-early": "{player} plays before the exchange is over. {waiting:and} must give first.",
    "give-twice": "{player} gives a second time in one exchange. Each player gives once, so this "
    "line is ignored.",
    "give-closed": "{player} gives cards while no exchange is open. Exchanges come after "
    "{opens:and} plays; after {played}, {due} should play a card. This line is ignored.",
    "give-count": "{player} gives {count:#card}. In this exchange each player gives {due}.",
    "turn": "{player} plays out of turn. It was {due}'s turn.",
    "held": "{player} {verb} {cards:and}, but holds {hand:and}. Only those could be used.",
    "held-none": "{player} {verb} {cards:and}, but has no cards left.",
    "held-impossible": "{player} {verb} {cards:and}, but cannot have held that, however the "
    "unknown cards are filled in.",
    "no-space": "{player} moves a token to {colour} {space}, but the {colour} board has no such "
    f"space. {_FREE}",
    "must-move": "{player} plays {colour} and leaves the token where it was, at {space}. The "
    f"token must move. {_FREE}",
    "space-taken": "{player} moves a token to {colour} {space}, which is taken by {there:and}. "
    f"{_FREE}",
    "seen-no-space": "{owner}'s token is shown on {colour} {space}, but that board's spaces are "
    "{spaces:and}.",
    "seen-space-taken": "{owner}'s token is shown on {colour} {space}, and so is {there}'s. A "
    "number holds one token.",
    "board-tokens": "The {colour} board is stated with {count:#card} and {tokens:#token} on "
    "numbers. That cannot be: a card moves only one token.",
    "board-sum": "With {count:#card} on the {colour} board, the boards cannot add up to the "
    "{played} played in this round.",
    "board": "The {colour} board is stated as {stated}, but the steps give {replayed}.",
}


def _place(space: int | str | None) -> str:
    if space in ("?", UNKNOWN_SPACE):
        return "an unknown space"
    return "the centre" if space is None else str(space)


def narrate(conditions: Conditions[Figures], step: StepEvent) -> str:
    if not isinstance(step, Dealt | Give | Play):
        return f"{conditions.name(step.seat)} takes a step that is not known."
    name = conditions.players[step.seat]
    if isinstance(step, Play):
        return f"{name} plays {COLOURS[step.colour]} and moves to {_place(step.space)}."
    unknown = step.cards[UNKNOWN]
    cards = card_names(step.cards[:UNKNOWN]) + [counted(unknown, "unseen card")] * bool(unknown)
    if isinstance(step, Dealt):
        return f"{name} is dealt {listed(cards)}."
    return f"{name} gives {listed(cards)} to {conditions.players[step.seat - 1]}."


def explain(conditions: Conditions[Figures], fault: Fault, player: str | None) -> Message:
    facts = {"player": player, **fault.facts}
    return Message(
        "{text}", text=phrase(FAULTS[fault.case], facts, partial(card_label, conditions))
    )


def card_label(conditions: Conditions[Figures], name: str) -> str:
    return name


def describe(conditions: Conditions[Figures], effect: Effect) -> str:
    facts = {"player": effect.player, **effect.facts}
    if effect.kind == "moved":
        facts["from"] = _place(facts["from"])
        if facts["count"] is None:
            return f"The token came from {facts['from']}."
    return phrase(_scored(effect) if effect.kind == "scored" else _EFFECTS[effect.kind], facts)


_EFFECTS = {
    "starts": "{player} starts round {round}.",
    "received": "{player} receives {cards:and} from {from}.",
    "moved": "The {board} board has {count:#card}; the token came from {from}.",
    "trusted": "{player}'s total of {total} is taken on trust.",
}


def _scored(effect: Effect) -> str:
    base, mark = effect.facts["base"], effect.facts["mark"]
    opening = "{player} on {board} {space}, count {count}: "
    if base == 0:
        return opening + "below the minimum of {minimum}, 0."
    hit = {3: "exact", 1: "one off"}.get(base, "wrong")
    return opening + hit + (", {base:+}, with the {mark} {points:+}." if mark else ", {base:+}.")
