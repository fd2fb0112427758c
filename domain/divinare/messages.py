"""Divinare in sentences that an official can read aloud."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from tablelog.domain.divinare.actions import (
    FACES,
    NOT_KNOWN,
    UNKNOWN,
    UNKNOWN_SPACE,
    BoardSeen,
    Dealt,
    Give,
    Play,
    card_names,
)
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.names import (
    CARD_NAMES,
    COLOURED,
    MARK_NAMES,
    SPACE_LOOKS,
    colour_name,
    coloured,
    space_name,
)
from tablelog.domain.divinare.scoring import EXACT, ONE_OFF
from tablelog.domain.events.lines import Sighting, StepEvent
from tablelog.domain.messages import Message, in_context, joined, listed, plural, template
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.faults import Fault

# By the fault's case. `{count}` is a number of cards with its noun, as "3 cards".
FAULTS = {
    "deal-count": template("{player} is dealt {count}. A hand has {due}."),
    "deal-twice": template(
        "{player} is dealt a second hand. Each player gets one a round, so this line is ignored."
    ),
    "deal-late": template(
        "{player} is dealt cards after the round has begun. Hands come before the first give or "
        "play, so this line is ignored."
    ),
    "deck": template(
        "With this line the round needs more {colour} cards than the {in_deck} in the deck."
    ),
    "deck-whole": template(
        "With this line the round needs cards that the deck of {in_deck} cannot hold."
    ),
    "board-total": template("The four boards show {count} in all. A round has {due}."),
    "board-total-so-far": template(
        "The boards so far show {count}, and the others cannot bring that to the round's {due}."
    ),
    "undealt": template(
        "{player} cannot move before the hands are dealt. Still without cards: {waiting:and}."
    ),
    "play-early": template(
        "{player} plays before the exchange is over. {waiting:and} must give first."
    ),
    "give-twice": template(
        "{player} gives a second time in one exchange. Each player gives once, so this line is "
        "ignored."
    ),
    "give-closed": template(
        "{player} gives cards while no exchange is open. Exchanges come after {opens:and} plays; "
        "after {played}, {due} should play a card. This line is ignored."
    ),
    "give-count": template("{player} gives {count}. In this exchange each player gives {due}."),
    "turn": template("{player} plays out of turn. It was {due}'s turn."),
    "give-not-held": template(
        "{player} gives {cards:and}, but holds {hand:and}. Only those could be used."
    ),
    "play-not-held": template(
        "{player} plays {cards:and}, but holds {hand:and}. Only those could be used."
    ),
    "give-empty-hand": template("{player} gives {cards:and}, but has no cards left."),
    "play-empty-hand": template("{player} plays {cards:and}, but has no cards left."),
    "give-cannot-hold": template(
        "{player} gives {cards:and}, but cannot have held that, however the unknown cards are "
        "filled in."
    ),
    "play-cannot-hold": template(
        "{player} plays {cards:and}, but cannot have held that, however the unknown cards are "
        "filled in."
    ),
    "no-space": template(
        "{player} moves a token to {colour} {space}, but the {coloured} board has no such space. "
        "It could have gone to {free:or}."
    ),
    "must-move": template(
        "{player} plays {colour} and leaves the token where it was, at {space}. The token must "
        "move. It could have gone to {free:or}."
    ),
    "space-taken": template(
        "{player} moves a token to {colour} {space}, which is taken by {there:and}. It could "
        "have gone to {free:or}."
    ),
    "seen-no-space": template(
        "{owner}'s token is shown on {colour} {space}, but that board's spaces are {spaces:and}."
    ),
    "seen-space-taken": template(
        "{owner}'s token is shown on {colour} {space}, and so is {there}'s. A number holds one "
        "token."
    ),
    "board-tokens": template(
        "The {coloured} board is stated with {count} and {tokens} on numbers. That cannot be: a "
        "card moves only one token."
    ),
    "board-sum": template(
        "With {count} on the {coloured} board, the boards cannot add up to the {played} played in "
        "this round."
    ),
    "board": template("The {coloured} board is stated as {stated}, but the steps give {replayed}."),
    "mark-seen-twice": template(
        "The {coloured} board is shown with {mark} on {space}, but also with {other_mark} there."
    ),
    "mark-edition": template(
        "The {coloured} board is shown with {mark} on {space}, but the edition has {other_mark}."
    ),
    "space-edition": template(
        "The {coloured} board is shown with a space {space}, but the edition has none."
    ),
    "minimum-edition": template(
        "The {coloured} board is said to begin at {minimum}, but in the edition it begins at "
        "{other}."
    ),
    "minimum-seen-twice": template(
        "The {coloured} board is said to score from {minimum}, but was already said to score from "
        "{other}."
    ),
    "minimum-above": template(
        "The {coloured} board is said to score from {minimum}, but a token is shown on {space}, "
        "which is lower."
    ),
    "minimum-no-token": template(
        "The {coloured} board is said to score from {minimum}, but no token stands there."
    ),
}
_LEFT_IN_THE_CENTRE = template(
    "{player} plays {colour} and leaves the token where it was, at the centre. The token must "
    "move. It could have gone to {free:or}."
)


def explain(conditions: Conditions[Figures], fault: Fault, player: str | None) -> Message:
    text = FAULTS[fault.case]
    if fault.case == "must-move" and fault.facts["space"] is None:
        text = _LEFT_IN_THE_CENTRE
    return Message(text, player=player, **_in_words(fault.facts))


def _in_words(facts: Mapping[str, Any]) -> dict[str, Any]:
    """The facts of a fault, with a message for each that is more than a number or a name."""
    words = {name: _fact_in_words(name, fact) for name, fact in facts.items()}
    if "colour" in facts:
        words["coloured"] = COLOURED[facts["colour"]]
    return words


def _fact_in_words(name: str, fact: Any) -> object:
    match name:
        case "colour":
            return CARD_NAMES[fact]
        case "cards" | "hand":
            return _cards_in_words(fact)
        case "space":
            return space_name(fact)
        case "mark" | "other_mark":
            return SPACE_LOOKS[fact]
        case "free":
            return [space_name(space) for space in fact]
        case "count":
            return card_count(fact)
        case "tokens":
            return plural("{count} token", "{count} tokens", count=fact)
    return fact


def _cards_in_words(names: Sequence[str]) -> list[Message]:
    """Each card that was seen, and then how many were not."""
    cards = [CARD_NAMES[name] for name in names if name != FACES[UNKNOWN]]
    if unseen := len(names) - len(cards):
        cards.append(plural("{count} unseen card", "{count} unseen cards", count=unseen))
    return cards


def card_count(count: int) -> Message:
    return plural("{count} card", "{count} cards", count=count)


def card_label(conditions: Conditions[Figures], name: str) -> Message:
    """Callers pass any word of a line, and one that is no card stays as it is."""
    if name in CARD_NAMES:
        return CARD_NAMES[name]
    return listed([name])


def narrate(conditions: Conditions[Figures], step: StepEvent) -> Message:
    if not isinstance(step, Dealt | Give | Play):
        player = conditions.name(step.seat)
        return Message("{player} takes a step that is not known.", player=player)
    player = conditions.players[step.seat]
    if isinstance(step, Play):
        return _played(player, step)
    cards = _cards_in_words(card_names(step.cards))
    if isinstance(step, Dealt):
        return Message("{player} is dealt {cards:and}.", player=player, cards=cards)
    receiver = conditions.players[step.seat - 1]
    return Message(
        "{player} gives {cards:and} to {receiver}.", player=player, cards=cards, receiver=receiver
    )


def _played(player: str, step: Play) -> Message:
    facts = {"player": player, "colour": colour_name(step.colour)}
    if step.space is None:
        return Message("{player} plays {colour} and moves to the centre.", **facts)
    if step.space == UNKNOWN_SPACE:
        return Message("{player} plays {colour} and moves to an unknown space.", **facts)
    return Message("{player} plays {colour} and moves to {space}.", space=step.space, **facts)


def describe_sighting(conditions: Conditions[Figures], seen: Sighting) -> Message:
    assert isinstance(seen, BoardSeen)
    cards = card_count(seen.count)
    if seen.count == NOT_KNOWN:
        cards = Message("an unknown number of cards")
    seats = [seat for seat, _ in seen.tokens] if seen.only is None else seen.only
    tokens = [_token_seen(conditions.players[seat], seen, seat) for seat in seats]
    if tokens:
        text = template("The {coloured} board has {cards}, with {tokens:and}.")
    elif seen.only is None:
        text = template("The {coloured} board has {cards}, and every token is in the centre.")
    else:
        text = template("The {coloured} board has {cards}.")
    board = Message(text, coloured=coloured(seen.colour), cards=cards, tokens=tokens)
    if seen.minimum in (None, NOT_KNOWN):
        return board
    return joined([board, Message("It scores from {minimum}.", minimum=seen.minimum)])


def _token_seen(player: str, seen: BoardSeen, seat: int) -> Message:
    space, mark = dict(seen.tokens).get(seat), dict(seen.marks).get(seat)
    if space is None:
        return Message("{player} in the centre", player=player)
    if mark in MARK_NAMES:
        name = MARK_NAMES[mark]
        return Message("{player} on {space} ({mark})", player=player, space=space, mark=name)
    return Message("{player} on {space}", player=player, space=space)


def describe(conditions: Conditions[Figures], effect: Effect) -> Message:
    player, facts = effect.player, effect.facts
    match effect.kind:
        case "starts":
            return Message("{player} starts round {round}.", player=player, round=facts["round"])
        case "received":
            return Message(
                "{player} receives {cards:and} from {giver}.",
                player=player,
                cards=_cards_in_words(facts["cards"]),
                giver=facts["from"],
            )
        case "moved":
            return _moved(facts)
        case "trusted":
            total = facts["total"]
            return Message(
                "{player}'s total of {total} is taken on trust.", player=player, total=total
            )
    return _scored(effect)


def _moved(facts: Mapping[str, Any]) -> Message:
    if facts["from"] is None:
        origin = Message("the token came from the centre")
    elif facts["from"] == "?":
        origin = Message("the token came from an unknown space")
    else:
        origin = Message("the token came from {space}", space=facts["from"])
    if facts["count"] is None:
        return Message("{clause:capital}.", clause=origin)
    return plural(
        "The {coloured} board has {count} card; {origin}.",
        "The {coloured} board has {count} cards; {origin}.",
        count=facts["count"],
        coloured=COLOURED[facts["board"]],
        origin=origin,
    )


HITS = {
    EXACT: Message(in_context("a prediction", "exact")),
    ONE_OFF: Message(in_context("a prediction", "one off")),
}
MISS = Message(in_context("a prediction", "wrong"))


def _scored(effect: Effect) -> Message:
    facts = {**effect.facts, "player": effect.player, "board": CARD_NAMES[effect.facts["board"]]}
    if facts["base"] == 0 and facts["minimum"] is None:
        return Message("{player} on {board} {space}, count {count}: below the minimum, 0.", **facts)
    if facts["base"] == 0:
        return Message(
            "{player} on {board} {space}, count {count}: below the minimum of {minimum}, 0.",
            **facts,
        )
    facts["hit"] = HITS.get(facts["base"], MISS)
    if not facts["mark"]:
        return Message("{player} on {board} {space}, count {count}: {hit}, {base:+}.", **facts)
    facts["mark"] = MARK_NAMES[facts["mark"]]
    return Message(
        "{player} on {board} {space}, count {count}: {hit}, {base:+}, with the {mark} {points:+}.",
        **facts,
    )
