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
    UNKNOWN_SPACE,
    Cards,
    cards_of,
    face_down,
)
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.rules.bot import UnsettledError
from tablelog.domain.rules.luck import Luck, pick

# The counts of each face in each pile, end to end: the hands, then cards on their way to
# another hand, then those played.
Layout = tuple[int, ...]
_PILE = len(FACES)
_MOST_LAYOUTS = 300_000
_GRAIN = 2**40


def named(layout: Layout) -> list[int]:
    """How many cards of each colour are surely in the round."""
    return [sum(layout[colour::_PILE]) for colour in range(UNKNOWN)]


def left_in_deck(table: Table, layout: Layout) -> list[int]:
    return [max(n - known, 0) for n, known in zip(table.figures.deck, named(layout), strict=True)]


def unnamed(layout: Layout) -> int:
    return sum(layout[UNKNOWN::_PILE])


def check_boards_known(table: Table) -> None:
    open_boards = enumerate(() if table.over else table.tokens)
    if unknown := [c for c, tokens in open_boards if table.slack[c] or UNKNOWN_SPACE in tokens]:
        raise UnsettledError([f"board {COLOURS[c]} N: NAME SPACE, NAME SPACE" for c in unknown])


def layouts(table: Table) -> dict[Layout, float]:
    """Every layout that fits the round so far, with its chance."""
    check_boards_known(table)
    tracker, gifts = _Tracker(table), {}
    on_the_way, played = table.seats, table.seats + 1
    for kind, seat, cards in table.history:
        if kind == movements.PLAY:
            tracker.move(seat, played, cards_of(cards))
        elif kind == movements.GIVE:
            gifts[seat] = cards
        elif kind == movements.ARRIVE:
            # In seat order each receiver has given already, but for the first gift's.
            for giver in range(table.seats):
                tracker.move(giver, giver - 1 if giver else on_the_way, gifts.pop(giver))
            tracker.pour(on_the_way, table.seats - 1)
        else:
            tracker.lay(seat, cards)
    for giver, cards in gifts.items():
        tracker.move(giver, on_the_way, (*cards[:UNKNOWN], 0))
    if table.holed:
        tracker.reveal(played, (*table.counts, 0))
    found = {
        layout: weight
        for layout, weight in tracker.weights.items()
        if unnamed(layout) <= sum(left_in_deck(table, layout))
    }
    if not found:
        raise TablelogError(
            f"no deal fits the cards of round {table.round} as they are written; "
            "the audit shows the fault, and a ruling can correct it"
        )
    total = sum(found.values())
    return {layout: weight / total for layout, weight in found.items()}


class _Tracker:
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
            ways = prod(map(comb, left_in_deck(self.table, layout), more)) if min(more) >= 0 else 0
            return [(after, ways)] if ways else []

        self._change(fitting)

    def pour(self, source: int, target: int) -> None:
        def poured(layout: Layout) -> list[tuple[Layout, float]]:
            both = tuple(map(add, _pile(layout, source), _pile(layout, target)))
            return [(_with_pile(_with_pile(layout, target, both), source, NO_CARDS), 1)]

        self._change(poured)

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
                f"the cards of round {self.table.round} can lie in too many ways to weigh; "
                "write down more of the gives, or look from one seat"
            )
        self.weights = weights


def _pile(layout: Layout, pile: int) -> Cards:
    return layout[pile * _PILE : (pile + 1) * _PILE]


def _with_pile(layout: Layout, pile: int, cards: Cards) -> Layout:
    return (*layout[: pile * _PILE], *cards, *layout[(pile + 1) * _PILE :])


def worlds(table: Table) -> Callable[[Luck], Table] | None:
    check_boards_known(table)
    waiting = [(seat, gift) for seat, gift in enumerate(table.gifts) if gift and table.to_give]
    piles = [*table.hands, *(gift for _, gift in waiting)]
    if table.over or not any(pile[UNKNOWN] for pile in piles):
        return None
    chances = layouts(table)
    choices, bounds = list(chances), list(accumulate(chances.values()))[:-1]

    def draw(luck: Luck) -> Table:
        layout = choices[bisect(bounds, luck.randrange(_GRAIN) / _GRAIN)]
        world, pool = table.copy(), _spread(left_in_deck(table, layout))
        dealt = (*named(layout), 0)
        for seat in range(table.seats):
            *known, blanks = _pile(layout, seat)
            drawn = cards_of(pick(pool, blanks, luck))
            world.hands[seat] = list(map(add, (*known, 0), drawn))
            dealt = tuple(map(add, dealt, drawn))
        for seat, gift in waiting:
            held = _spread(world.hands[seat])
            given = cards_of(pick(held, gift[UNKNOWN], luck))
            world.gifts[seat] = tuple(map(add, (*gift[:UNKNOWN], 0), given))
            world.hands[seat] = list(cards_of(held))
        world.dealt, world.blind = dealt, False
        return world

    return draw


def known_to(table: Table, seat: int) -> Table:
    seen, left = table.copy(), table.left_of(seat)
    arrived = max(
        (n for n, (kind, _, _) in enumerate(table.history) if kind == movements.ARRIVE), default=0
    )

    def is_seen(number: int, kind: str, other: int) -> bool:
        received = kind == movements.GIVE and other == left and number < arrived
        return other == seat or received or kind in (movements.PLAY, movements.ARRIVE)

    seen.history = tuple(
        (kind, other, cards if is_seen(number, kind, other) else face_down(sum(cards)))
        for number, (kind, other, cards) in enumerate(table.history)
    )
    for other in (other for other in range(table.seats) if other != seat):
        seen.hands[other] = list(face_down(sum(table.hands[other])))
        if (gift := table.gifts[other]) and (table.to_give or other != left):
            seen.gifts[other] = face_down(sum(gift))
    if not table.over and not table.hands[seat][UNKNOWN] and table.round in table.veiled_rounds:
        # A hand that was itself drawn by chance is not in the history.
        waiting = (table.to_give and table.gifts[seat]) or NO_CARDS
        held = tuple(map(add, table.hands[seat], waiting))
        seen.history += ((movements.REPLACE, seat, held),)
    return seen


def _spread(counts: list[int]) -> list[int]:
    return [colour for colour, count in enumerate(counts) for _ in range(count)]
