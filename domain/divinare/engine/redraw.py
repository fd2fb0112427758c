"""Names every blank of a history, so that a bot also remembers what its seat gave away."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.history import History
from tablelog.domain.divinare.engine.layouts import OTHER_PILES
from tablelog.domain.divinare.engine.movements import cards_of, with_cards
from tablelog.domain.divinare.engine.piles import BLANK, count_of, named, one, pick, size_of
from tablelog.domain.divinare.engine.tracker import LAY, MERGE, NONE, PICK, Tracker
from tablelog.domain.engine.dice import Dice


@final
class Redraw:
    """A blank card leaves a trail through the movements, which all get its colour in the end."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._history = tracker.history  # the one that is being named
        blanks: i64 = 0
        for change in tracker.changes:
            if change.kind == LAY:
                blanks += count_of(change.cards, BLANK)
        piles = tracker.seats + OTHER_PILES
        self._room = blanks  # of each pile
        self._sizes = vec[i64]([0] * piles)  # how many blanks each pile holds
        self._blanks = vec[i64]([0] * (piles * blanks))  # the latest mark of each one's trail
        # By mark.
        self._marks: i64 = 0
        self._movement = vec[i64]([0] * (blanks + len(tracker.changes)))
        self._mark_before = vec[i64]([0] * (blanks + len(tracker.changes)))

    def draw(self, history: History, hands: vec[i64], dice: Dice) -> None:
        """Names the cards in a copy of the tracker's history, and fills the hands."""
        tracker = self._tracker
        layout = tracker.trace(dice)
        self._history = history
        self._follow_blanks(dice)
        deck = tracker.layouts.left_in_deck(layout, tracker.deck)
        left = size_of(deck)
        for pile in range(len(self._sizes)):
            cards = named(tracker.layouts.piles[layout * tracker.layouts.width + pile])
            for index in range(self._sizes[pile]):
                colour = pick(deck, left, dice)
                deck -= one(colour)
                left -= 1
                cards += one(colour)
                self._name(self._blanks[pile * self._room + index], colour)
            if pile < tracker.seats:
                hands[pile] = cards

    def _follow_blanks(self, dice: Dice) -> None:
        self._marks = 0
        for pile in range(len(self._sizes)):
            self._sizes[pile] = 0
        for change in self._tracker.changes:
            if change.kind == LAY:
                self._sizes[change.target] = 0
                for _ in range(count_of(change.cards, BLANK)):
                    self._put(change.target, self._new_mark(change.movement, NONE))
            elif change.kind == MERGE:
                while self._sizes[change.source]:
                    self._put(change.target, self._take(change.source, 0))
            elif change.kind == PICK and change.held_as == BLANK:
                mark = self._take(change.source, dice.below(self._sizes[change.source]))
                if change.cards == BLANK:
                    self._put(change.target, self._new_mark(change.movement, mark))
                else:
                    self._name(mark, change.cards)
            elif change.cards == BLANK:
                self._name_in(change.movement, change.held_as)

    def _new_mark(self, movement: i64, before: i64) -> i64:
        self._movement[self._marks] = movement
        self._mark_before[self._marks] = before
        self._marks += 1
        return self._marks - 1

    def _put(self, pile: i64, mark: i64) -> None:
        self._blanks[pile * self._room + self._sizes[pile]] = mark
        self._sizes[pile] += 1

    def _take(self, pile: i64, index: i64) -> i64:
        first = pile * self._room
        mark = self._blanks[first + index]
        self._sizes[pile] -= 1
        self._blanks[first + index] = self._blanks[first + self._sizes[pile]]
        return mark

    def _name(self, mark: i64, colour: i64) -> None:
        while mark != NONE:
            self._name_in(self._movement[mark], colour)
            mark = self._mark_before[mark]

    def _name_in(self, movement: i64, colour: i64) -> None:
        move = self._history.movements[movement]
        cards = cards_of(move) - one(BLANK) + one(colour)
        self._history.movements[movement] = with_cards(move, cards)
