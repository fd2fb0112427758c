"""Where a round's unknown cards may lie, and how likely each way is.

The model is that whoever picks a card picks it blindly from their hand. A card that nobody has
named is then as likely to be any that is left, so it is enough to follow the named ones: a red
that the neighbour plays is either the red they were given or a new one, each with its weight.
"""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from math import comb, prod
from operator import add, sub

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import (
    COLOURS,
    FACES,
    NO_CARDS,
    UNKNOWN,
    Cards,
    cards_of,
    face_down,
)
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.rules.luck import Luck, pick
from tablelog.domain.rules.unsettled import UnsettledError

# The counts of each face in each pile, end to end: the hands, then cards on their way to
# another hand, then those played.
Layout = tuple[int, ...]
_PILE = len(FACES)
_MOST_LAYOUTS = 300_000
_RESOLUTION = 2**40  # of a chance that is drawn as a whole number


def named(layout: Layout) -> list[int]:
    """How many cards of each colour are surely in the round."""
    return [sum(layout[colour::_PILE]) for colour in range(UNKNOWN)]


def left_in_deck(table: Table, layout: Layout) -> list[int]:
    return [max(n - known, 0) for n, known in zip(table.figures.deck, named(layout), strict=True)]


def unnamed(layout: Layout) -> int:
    return sum(layout[UNKNOWN::_PILE])


def check_boards_known(table: Table) -> None:
    if table.over:
        return
    lines = [
        f"board {name} N: NAME SPACE, NAME SPACE"
        for colour, name in enumerate(COLOURS)
        if not table.board_is_known(colour)
    ]
    if lines:
        raise UnsettledError(lines)


def layouts(table: Table) -> dict[Layout, float]:
    """Every layout that fits the round so far, with its chance."""
    check_boards_known(table)
    tracker, gifts = _Tracker(table), {}
    on_the_way, played = table.seats, table.seats + 1
    for kind, seat, cards in table.cards.history:
        if kind == movements.PLAY:
            tracker.move(seat, played, cards_of(cards))
        elif kind == movements.GIVE:
            gifts[seat] = cards
        elif kind == movements.ARRIVE:
            # In seat order each receiver has given already, but for the first gift's.
            for giver in range(table.seats):
                tracker.move(giver, giver - 1 if giver else on_the_way, gifts.pop(giver))
            tracker.merge(on_the_way, table.seats - 1)
        else:
            tracker.lay(seat, cards)
    for giver, cards in gifts.items():
        tracker.move(giver, on_the_way, (*cards[:UNKNOWN], 0))
    if table.unknown.has_holes:
        tracker.reveal(played, (*table.counts, 0))
    found = {
        layout: weight
        for layout, weight in tracker.weights.items()
        if unnamed(layout) <= sum(left_in_deck(table, layout))
    }
    if not found:
        raise TablelogError(
            Message(
                "no deal fits the cards of round {round} as they are written; "
                "the audit shows the fault, and a ruling can correct it",
                round=table.round,
            )
        )
    total = sum(found.values())
    return {layout: weight / total for layout, weight in found.items()}


class _Tracker:
    """The weight of each layout, as the round's cards move."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.weights: dict[Layout, float] = {NO_CARDS * (table.seats + 2): 1.0}

    def lay(self, pile: int, cards: Cards) -> None:
        self._change(lambda layout: [(_with_pile(layout, pile, cards), 1)])

    def reveal(self, pile: int, cards: Cards) -> None:
        """The boards have shown what the unknown plays were."""

        def fitting(layout: Layout) -> list[tuple[Layout, float]]:
            after = _with_pile(layout, pile, cards)
            more = list(map(sub, named(after), named(layout)))
            if min(more) < 0:
                return []
            ways = prod(map(comb, left_in_deck(self.table, layout), more))
            return [(after, ways)] if ways else []

        self._change(fitting)

    def merge(self, source: int, target: int) -> None:
        def merged(layout: Layout) -> list[tuple[Layout, float]]:
            both = tuple(map(add, _pile(layout, source), _pile(layout, target)))
            return [(_with_pile(_with_pile(layout, target, both), source, NO_CARDS), 1)]

        self._change(merged)

    def move(self, source: int, target: int, cards: Cards) -> None:
        for face, count in enumerate(cards):
            for _ in range(count):
                self._move_one(source * _PILE, target * _PILE, face)

    def _move_one(self, source: int, target: int, face: int) -> None:
        def moved(layout: Layout, held_as: int, seen_as: int) -> Layout:
            counts = list(layout)
            counts[source + held_as] -= 1
            counts[target + seen_as] += 1
            return tuple(counts)

        def ways(layout: Layout) -> list[tuple[Layout, float]]:
            faces = range(_PILE) if face == UNKNOWN else (face,)
            found: list[tuple[Layout, float]]
            found = [(moved(layout, f, f), n) for f in faces if (n := layout[source + f])]
            if face != UNKNOWN and (blanks := layout[source + UNKNOWN]):
                left = left_in_deck(self.table, layout)
                if left[face]:
                    found.append((moved(layout, UNKNOWN, face), blanks * left[face] / sum(left)))
            return found

        self._change(ways)

    def _change(self, ways: Callable[[Layout], list[tuple[Layout, float]]]) -> None:
        weights: dict[Layout, float] = defaultdict(float)
        for layout, weight in self.weights.items():
            for after, factor in ways(layout):
                weights[after] += weight * factor
        if len(weights) > _MOST_LAYOUTS:
            raise TablelogError(
                Message(
                    "the cards of round {round} can lie in too many ways to weigh; "
                    "write down more of the gives, or look from one seat",
                    round=self.table.round,
                )
            )
        self.weights = weights


def _pile(layout: Layout, pile: int) -> Cards:
    return layout[pile * _PILE : (pile + 1) * _PILE]


def _with_pile(layout: Layout, pile: int, cards: Cards) -> Layout:
    return (*layout[: pile * _PILE], *cards, *layout[(pile + 1) * _PILE :])


def worlds(table: Table) -> Callable[[Luck], Table] | None:
    check_boards_known(table)
    waiting = []  # the gifts that have not arrived yet
    if table.cards.to_give:
        waiting = [(seat, gift) for seat, gift in enumerate(table.cards.gifts) if gift]
    piles = [*table.cards.hands, *(gift for _, gift in waiting)]
    if table.over or not any(pile[UNKNOWN] for pile in piles):
        return None
    chances = layouts(table)
    choices, bounds = list(chances), list(accumulate(chances.values()))[:-1]

    def draw(luck: Luck) -> Table:
        layout = choices[bisect(bounds, luck.randrange(_RESOLUTION) / _RESOLUTION)]
        world, pool = table.copy(), _spread(left_in_deck(table, layout))
        dealt = (*named(layout), 0)
        for seat in range(table.seats):
            *known, blanks = _pile(layout, seat)
            drawn = cards_of(pick(pool, blanks, luck))
            world.cards.hands[seat] = list(map(add, (*known, 0), drawn))
            dealt = tuple(map(add, dealt, drawn))
        for seat, gift in waiting:
            held = _spread(world.cards.hands[seat])
            given = cards_of(pick(held, gift[UNKNOWN], luck))
            world.cards.gifts[seat] = tuple(map(add, (*gift[:UNKNOWN], 0), given))
            world.cards.hands[seat] = list(cards_of(held))
        world.cards.dealt, world.unknown.all_hands = dealt, False
        return world

    return draw


def known_to(table: Table, seat: int) -> Table:
    seen, left = table.copy(), table.left_of(seat)
    arrived = max(
        (n for n, (kind, _, _) in enumerate(table.cards.history) if kind == movements.ARRIVE),
        default=0,
    )

    def is_seen(number: int, kind: str, other: int) -> bool:
        received = kind == movements.GIVE and other == left and number < arrived
        return other == seat or received or kind in (movements.PLAY, movements.ARRIVE)

    seen.cards.history = [
        (kind, other, cards if is_seen(number, kind, other) else face_down(sum(cards)))
        for number, (kind, other, cards) in enumerate(table.cards.history)
    ]
    for other in range(table.seats):
        if other == seat:
            continue
        seen.cards.hands[other] = list(face_down(sum(table.cards.hands[other])))
        if (gift := table.cards.gifts[other]) and (table.cards.to_give or other != left):
            seen.cards.gifts[other] = face_down(sum(gift))
    if (
        not table.over
        and not table.cards.hands[seat][UNKNOWN]
        and table.round in table.unknown.rounds_with_unknown_cards
    ):
        # A hand that was itself drawn by chance is not in the history.
        held = tuple(table.cards.hands[seat])
        if table.cards.to_give and (own_gift := table.cards.gifts[seat]):
            held = tuple(map(add, held, own_gift))
        seen.cards.history.append((movements.REPLACE, seat, held))
    return seen


def _spread(counts: list[int]) -> list[int]:
    """A colour for each card."""
    return [colour for colour, count in enumerate(counts) for _ in range(count)]
