"""Follows a history card by card, weighing each layout and each way in which it came about."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.history import History
from tablelog.domain.divinare.engine.layouts import ON_THE_WAY, OTHER_PILES, PLAYED, SHOWN, Layouts
from tablelog.domain.divinare.engine.movements import ARRIVE, GIVE, PLAY, cards_of, kind_of, seat_of
from tablelog.domain.divinare.engine.piles import BLANK, FACES, count_of, one, size_of
from tablelog.domain.divinare.engine.sampling import draw_by_weight
from tablelog.domain.engine.dice import Dice

# What a change does to the piles.
LAY: Final[i64] = 0  # a new hand
PICK: Final[i64] = 1  # one card goes to another pile
MERGE: Final[i64] = 2  # a whole pile does

NONE: Final[i64] = -1
_WAYS_BY_LAYOUT: Final[i64] = 30  # limits the memory, as a multiple of the most layouts


@final
class Change:
    def __init__(self, kind: i64, source: i64, target: i64, cards: i64, movement: i64) -> None:
        self.kind = kind
        self.source = source  # a pile
        self.target = target
        self.cards = cards  # the pile that is laid, or the face that is picked
        self.movement = movement  # its index in the history, or NONE
        self.held_as: i64 = BLANK  # in the latest trace: the face that the picked card had


@final
class Tracker:
    """It ends with no layouts if none fits, or if it meets more than `most`.

    A node is one layout at one moment. A way leads to it from a node of the moment before.
    """

    def __init__(self, history: History, seats: i64, deck: i64, shown: i64, most: i64) -> None:
        self.history = history
        self.seats = seats
        self.deck = deck
        self.changes: list[Change] = []
        self.is_overwhelmed = False
        self._most = most
        self._piles = vec[i64]([0] * (seats + OTHER_PILES))  # the layout that is being changed
        self.layouts = Layouts(len(self._piles), 1)
        self.layouts.add(self._piles, 1.0)

        self._first_node: i64 = 0  # that of the first of `layouts`
        self._last_way = vec[i64]([NONE])  # by node
        # By way.
        self._from_node = vec[i64]()
        self._held_as = vec[i64]()
        self._way_before = vec[i64]()  # another way to the same node, or NONE
        self._weight_up_to = vec[float]()  # with those of the ways before

        self._list_changes(shown)
        for change in self.changes:
            self._follow(change)
        self._chance_up_to = self._drop_misfits()  # by layout

    def has_fit(self) -> bool:
        return self.layouts.total > 0.0

    def trace(self, dice: Dice) -> i64:
        """Draws a layout, and sets each change's `held_as` to one way in which it came about."""
        layout = draw_by_weight(self._chance_up_to, dice)
        node = self._first_node + layout
        for index in range(len(self.changes) - 1, -1, -1):
            way = self._last_way[node]
            if self._way_before[way] != NONE:
                drawn = dice.fraction() * self._weight_up_to[way]
                before = self._way_before[way]
                while before != NONE and drawn < self._weight_up_to[before]:
                    way, before = before, self._way_before[before]
            self.changes[index].held_as = self._held_as[way]
            node = self._from_node[way]
        return layout

    def _list_changes(self, shown: i64) -> None:
        seats = self.seats
        gifts = vec[i64]([NONE] * seats)  # the movement of each that has not arrived
        for index in range(self.history.length):
            move = self.history.movements[index]
            kind, seat = kind_of(move), seat_of(move)
            if kind == PLAY:
                self._list_picks(seat, seats + PLAYED, cards_of(move), index)
            elif kind == GIVE:
                gifts[seat] = index
            elif kind == ARRIVE:
                # In seat order each receiver has given already, but for the first gift's.
                for giver in range(seats):
                    self._list_gift(gifts[giver], giver - 1 if giver else seats + ON_THE_WAY)
                    gifts[giver] = NONE
                self.changes.append(Change(MERGE, seats + ON_THE_WAY, seats - 1, 0, NONE))
            else:
                self.changes.append(Change(LAY, NONE, seat, cards_of(move), index))
        for gift in gifts:
            self._list_gift(gift, seats + ON_THE_WAY)
        self._list_picks(seats + PLAYED, seats + SHOWN, shown, NONE)

    def _list_gift(self, gift: i64, target: i64) -> None:
        if gift != NONE:
            move = self.history.movements[gift]
            self._list_picks(seat_of(move), target, cards_of(move), gift)

    def _list_picks(self, source: i64, target: i64, cards: i64, movement: i64) -> None:
        for face in range(FACES):
            for _ in range(count_of(cards, face)):
                self.changes.append(Change(PICK, source, target, face, movement))

    def _follow(self, change: Change) -> None:
        before, piles = self.layouts, self._piles
        first_before = self._first_node
        self._first_node += before.count
        self.layouts = Layouts(before.width, before.count * FACES)
        for layout in range(before.count):
            before.read(layout, piles)
            node, chance = first_before + layout, before.chance(layout)
            if change.kind == LAY:
                piles[change.target] = change.cards
                self._add_way(node, BLANK, chance)
            elif change.kind == MERGE:
                piles[change.target] += piles[change.source]
                piles[change.source] = 0
                self._add_way(node, BLANK, chance)
            elif change.cards == BLANK:
                for face in range(FACES):
                    self._pick(change, node, face, face, chance)
            else:
                colour = change.cards
                self._pick(change, node, colour, colour, chance)
                left = before.left_in_deck(layout, self.deck)
                if count_of(left, colour):
                    share = float(count_of(left, colour)) / float(size_of(left))
                    self._pick(change, node, BLANK, colour, chance * share)
        if self.layouts.count > self._most or len(self._from_node) > self._most * _WAYS_BY_LAYOUT:
            self.is_overwhelmed = True
            self.layouts = Layouts(before.width, 0)

    def _pick(self, change: Change, node: i64, held_as: i64, seen_as: i64, chance: float) -> None:
        piles = self._piles
        source, target = piles[change.source], piles[change.target]
        if held := count_of(source, held_as):
            piles[change.source] = source - one(held_as)
            piles[change.target] = target + one(seen_as)
            self._add_way(node, held_as, chance * float(held) / float(size_of(source)))
            piles[change.source] = source
            piles[change.target] = target

    def _add_way(self, from_node: i64, held_as: i64, weight: float) -> None:
        layout = self.layouts.add(self._piles, weight)
        node = self._first_node + layout
        if node == len(self._last_way):
            self._last_way = append(self._last_way, NONE)
        self._way_before = append(self._way_before, self._last_way[node])
        self._last_way[node] = len(self._from_node)
        self._from_node = append(self._from_node, from_node)
        self._held_as = append(self._held_as, held_as)
        self._weight_up_to = append(self._weight_up_to, self.layouts.weights[layout])

    def _drop_misfits(self) -> vec[float]:
        """Takes their weight away, and gives the sums of the weights that stay."""
        layouts = self.layouts
        sums = vec[float]()
        layouts.total = 0.0
        for layout in range(layouts.count):
            if not layouts.fits(layout, self.deck):
                layouts.weights[layout] = 0.0
            layouts.total += layouts.weights[layout]
            sums = append(sums, layouts.total)
        return sums
