"""Whether a player can hold the cards of a step, and what the record leaves unsaid before it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from operator import add, le, sub

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import (
    COLOURS,
    NO_CARDS,
    UNKNOWN,
    Cards,
    Give,
    Play,
    card_names,
    cards_of,
    face_down,
)
from tablelog.domain.divinare.hands import solver
from tablelog.domain.divinare.state import Table
from tablelog.domain.rules.effects import Effect, Effects

ALL_COLOURS = frozenset(range(len(COLOURS)))
_NO_COLOURS = frozenset[int]()
_ONE_CARD = [cards_of([face]) for face in range(UNKNOWN + 1)]


def cards_in(step: Give | Play) -> Cards:
    return step.cards if isinstance(step, Give) else _ONE_CARD[step.colour]


def movement(step: Give | Play) -> tuple[str, int, Cards]:
    if isinstance(step, Give):
        return movements.GIVE, step.seat, step.cards
    return movements.PLAY, step.seat, (step.colour,)


def surely_holds(hand: Sequence[int], cards: Cards) -> bool:
    return not cards[UNKNOWN] and all(map(le, cards, hand))


def overflow(table: Table, step: Give | Play) -> frozenset[int] | None:
    """None if the player cannot hold the cards. Else the colours that the deck is short of."""
    hand, cards = table.hands[step.seat], cards_in(step)
    if surely_holds(hand, cards):
        return _NO_COLOURS
    lacking = sum(max(cards[colour] - hand[colour], 0) for colour in range(UNKNOWN))
    if lacking > hand[UNKNOWN] or sum(cards) > sum(hand):
        return None
    if not lacking:
        return frozenset()
    if table.blind and isinstance(step, Play):
        fits = table.counts[step.colour] < table.figures.deck[step.colour]
        return frozenset(() if fits else (step.colour,)) - table.overfull

    def possible(unlimited: Collection[int]) -> bool:
        deck = tuple(
            None if colour in unlimited or colour in table.overfull else count
            for colour, count in enumerate(table.figures.deck)
        )
        return solver.possible((*table.history, movement(step)), table.seats, deck)

    if possible(()):
        return frozenset()
    if not possible(ALL_COLOURS):
        return None
    suspects = sorted(ALL_COLOURS, key=lambda colour: not cards[colour])
    return next((frozenset([c]) for c in suspects if possible([c])), ALL_COLOURS - table.overfull)


def dealt_overflow(table: Table, cards: Cards) -> frozenset[int]:
    dealt, deck = list(map(add, table.dealt, cards)), table.figures.deck
    if all(map(le, dealt, deck)) and sum(dealt) <= sum(deck):
        return _NO_COLOURS
    over = frozenset(colour for colour, count in enumerate(deck) if dealt[colour] > count)
    if not over and not table.overfull and sum(dealt) > sum(deck):
        return ALL_COLOURS
    return over - table.overfull


def note_cards(table: Table, cards: Cards) -> None:
    if cards[UNKNOWN] and table.round not in table.veiled_rounds:
        table.veiled_rounds += (table.round,)
    if table.blind and cards[UNKNOWN] < sum(cards):
        table.blind = False


def deal(table: Table, seat: int, cards: Cards) -> None:
    table.overfull |= dealt_overflow(table, cards)
    table.dealt = tuple(map(add, table.dealt, cards))
    table.hands[seat] = list(cards)
    table.undealt -= {seat}
    table.history += ((movements.DEAL, seat, cards),)
    note_cards(table, cards)


def take_from_hand(table: Table, step: Give | Play) -> None:
    hand, cards = table.hands[step.seat], cards_in(step)
    left = max(sum(hand) - sum(cards), 0)
    short_of = overflow(table, step)
    if short_of is None:
        swapped = tuple(map(add, cards, face_down(left)))
        table.history += ((movements.REPLACE, step.seat, swapped),)
        table.blind = False
        hand[:] = NO_CARDS
    else:
        table.overfull |= short_of
    for colour in range(UNKNOWN):
        # An unknown card may have been of any colour, so less is sure of each.
        hand[colour] = max(hand[colour] - cards[colour] - cards[UNKNOWN], 0)
    hand[UNKNOWN] = left - sum(hand[:UNKNOWN])
    table.history += (movement(step),)


def give(table: Table, step: Give, effects: Effects) -> None:
    seat, cards = step.seat, step.cards
    if surely_holds(table.hands[seat], cards):
        table.hands[seat] = list(map(sub, table.hands[seat], cards))
        table.history += ((movements.GIVE, seat, cards),)
    else:
        take_from_hand(table, step)
    if table.blind or cards[UNKNOWN]:
        note_cards(table, cards)
    table.gifts[seat] = cards
    if None in table.gifts:
        return
    table.to_give = 0
    table.history += ((movements.ARRIVE, 0, NO_CARDS),)
    for giver, gift in enumerate(table.gifts):
        receiver, cards = table.right_of(giver), gift or NO_CARDS
        table.hands[receiver] = list(map(add, table.hands[receiver], cards))
        if effects is not None:
            names = table.conditions.players
            facts = {"from": names[giver], "cards": card_names(cards)}
            effects.append(Effect("received", names[receiver], facts, seen_by=receiver))


def fill_in_deals(table: Table) -> None:
    for seat in sorted(table.undealt):
        deal(table, seat, face_down(table.seating.hand))
        table.lines_omitted = True
    table.begun = True


def fill_in_gives(table: Table, effects: Effects) -> None:
    for seat in table.to_move() if table.to_give else ():
        size = min(table.to_give, sum(table.hands[seat]))
        give(table, Give(seat, face_down(size)), effects)
        table.lines_omitted = True
