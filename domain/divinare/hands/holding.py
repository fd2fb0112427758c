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


def cards_in(step: Give | Play) -> Cards:
    return step.cards if isinstance(step, Give) else cards_of([step.colour])


def _movement(step: Give | Play) -> movements.Movement:
    if isinstance(step, Give):
        return movements.GIVE, step.seat, step.cards
    return movements.PLAY, step.seat, (step.colour,)


def surely_holds(hand: Sequence[int], cards: Cards) -> bool:
    return not cards[UNKNOWN] and all(map(le, cards, hand))


def _plus(pile: Sequence[int], cards: Cards) -> list[int]:
    return list(map(add, pile, cards))


def _minus(pile: Sequence[int], cards: Cards) -> list[int]:
    return list(map(sub, pile, cards))


def overflow(table: Table, step: Give | Play) -> frozenset[int] | None:
    """None if the player cannot hold the cards. Else the colours that the deck is short of."""
    hand, cards = table.cards.hands[step.seat], cards_in(step)
    if surely_holds(hand, cards):
        return _NO_COLOURS
    lacking = sum(max(cards[colour] - hand[colour], 0) for colour in range(UNKNOWN))
    if lacking > hand[UNKNOWN] or sum(cards) > sum(hand):
        return None
    if not lacking:
        return _NO_COLOURS
    if table.unknown.all_hands and isinstance(step, Play):
        return board_overflow(table, step.colour)
    return _solved_overflow(table, step)


def _solved_overflow(table: Table, step: Give | Play) -> frozenset[int] | None:
    """`overflow`, where it turns on how the round's unknown cards are filled in."""
    history, overfull = (*table.cards.history, _movement(step)), table.traces.overfull

    def possible(unlimited: Collection[int]) -> bool:
        deck = tuple(
            None if colour in unlimited or colour in overfull else count
            for colour, count in enumerate(table.figures.deck)
        )
        return solver.possible(history, table.seats, deck)

    if possible(()):
        return _NO_COLOURS
    if not possible(ALL_COLOURS):
        return None
    cards = cards_in(step)
    own_colours_first = sorted(ALL_COLOURS, key=lambda colour: not cards[colour])
    for colour in own_colours_first:
        if possible([colour]):
            return frozenset([colour])
    return ALL_COLOURS - overfull


def board_overflow(table: Table, colour: int) -> frozenset[int]:
    """The colour, if one more card on its board is the first that the deck is short of."""
    if table.counts[colour] < table.figures.deck[colour]:
        return _NO_COLOURS
    return frozenset([colour]) - table.traces.overfull


def dealt_overflow(table: Table, cards: Cards) -> frozenset[int]:
    """The colours that the deck is first short of when these cards are dealt."""
    dealt, deck = tuple(_plus(table.cards.dealt, cards)), table.figures.deck
    over = frozenset(colour for colour, count in enumerate(deck) if dealt[colour] > count)
    if not over and not table.traces.overfull and sum(dealt) > sum(deck):
        return ALL_COLOURS
    return over - table.traces.overfull


def _note_what_is_known(table: Table, cards: Cards) -> None:
    unknown = table.unknown
    if cards[UNKNOWN] and table.round not in unknown.rounds_with_unknown_cards:
        unknown.rounds_with_unknown_cards += (table.round,)
    if unknown.all_hands and cards[UNKNOWN] < sum(cards):
        unknown.all_hands = False


def deal(table: Table, seat: int, hand: Cards) -> None:
    cards = table.cards
    if short_of := dealt_overflow(table, hand):
        table.traces.overfull |= short_of
    cards.dealt = tuple(_plus(cards.dealt, hand))
    cards.hands[seat] = list(hand)
    cards.undealt -= {seat}
    cards.history.append((movements.DEAL, seat, hand))
    _note_what_is_known(table, hand)


def take_from_hand(table: Table, step: Give | Play) -> None:
    """For cards that the player is not known to hold."""
    hand, cards = table.cards.hands[step.seat], cards_in(step)
    left = max(sum(hand) - sum(cards), 0)
    short_of = overflow(table, step)
    if short_of is None:
        swapped = tuple(_plus(cards, face_down(left)))
        table.cards.history.append((movements.REPLACE, step.seat, swapped))
        table.unknown.all_hands = False
        hand[:] = NO_CARDS
    else:
        table.traces.overfull |= short_of
    for colour in range(UNKNOWN):
        # An unknown card may have been of any colour, so less is sure of each.
        hand[colour] = max(hand[colour] - cards[colour] - cards[UNKNOWN], 0)
    hand[UNKNOWN] = left - sum(hand[:UNKNOWN])
    table.cards.history.append(_movement(step))


def give(table: Table, step: Give, effects: Effects) -> None:
    seat, gift, cards = step.seat, step.cards, table.cards
    if surely_holds(cards.hands[seat], gift):
        cards.hands[seat] = _minus(cards.hands[seat], gift)
        cards.history.append((movements.GIVE, seat, gift))
    else:
        take_from_hand(table, step)
    _note_what_is_known(table, gift)
    cards.gifts[seat] = gift
    if None not in cards.gifts:
        _deliver_gifts(table, effects)


def _deliver_gifts(table: Table, effects: Effects) -> None:
    cards = table.cards
    cards.to_give = 0
    cards.history.append((movements.ARRIVE, 0, NO_CARDS))
    for giver, gift in enumerate(cards.gifts):
        assert gift is not None
        receiver = table.right_of(giver)
        cards.hands[receiver] = _plus(cards.hands[receiver], gift)
        if effects is not None:
            names = table.conditions.players
            facts = {"from": names[giver], "cards": card_names(gift)}
            effects.append(Effect("received", names[receiver], facts, seen_by=receiver))


def fill_in_deals(table: Table) -> None:
    """Deals unknown cards to each seat whose `dealt` line was left out."""
    for seat in sorted(table.cards.undealt):
        deal(table, seat, face_down(table.seating.hand))
        table.unknown.lines_omitted = True
    table.cards.begun = True


def fill_in_gives(table: Table, effects: Effects) -> None:
    """Gives unknown cards for each seat whose `give` line was left out."""
    if not table.cards.to_give:
        return
    for seat in table.to_move():
        size = min(table.cards.to_give, sum(table.cards.hands[seat]))
        give(table, Give(seat, face_down(size)), effects)
        table.unknown.lines_omitted = True
