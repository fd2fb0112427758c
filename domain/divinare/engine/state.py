"""A position of Divinare in which every card is known, and the rules that move it on."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.boards import CENTRE
from tablelog.domain.divinare.engine.figures import Figures
from tablelog.domain.divinare.engine.history import History
from tablelog.domain.divinare.engine.memory import Memory
from tablelog.domain.divinare.engine.movements import (
    ARRIVE,
    DEAL,
    GIVE,
    NO_SPOT,
    PLAY,
    SPOT_SHIFT,
    cards_of,
    kind_of,
    movement,
    seat_of,
    spot_of,
)
from tablelog.domain.divinare.engine.piles import (
    COLOURS,
    count_of,
    face_down,
    one,
    pick,
    pile_with,
    size_of,
    without,
)
from tablelog.domain.divinare.engine.redraw import Redraw
from tablelog.domain.divinare.engine.tracker import Tracker
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import NOBODY, State, Worlds

_MOST_LAYOUTS_FOR_A_BOT: Final[i64] = 20_000


@final
class DivinareState(State):
    """Cards are piles. A set of seats has a bit for each."""

    def __init__(self, figures: Figures) -> None:
        seats = figures.seats
        super().__init__(seats, figures.rounds)
        self.figures = figures
        self.totals = vec[i64]([0] * seats)
        # By round and seat: the recorded cards of hands to come. Copies share it.
        self.script = vec[i64]([0] * ((figures.rounds + 1) * seats))

        self.turn: i64 = 0
        self.is_turn_upset = False  # someone has played out of turn
        self.plays = vec[i64]([0] * seats)
        self.played: i64 = 0  # by all seats
        self.counts: i64 = 0  # the cards on the boards
        self.tokens = vec[i64]([0] * (COLOURS * seats))  # the spot of each, by colour and seat
        self.crowds = vec[i64]([0] * figures.boards.spots)  # how many tokens each spot has

        self.undealt: i64 = 0  # seats
        self.givers: i64 = 0  # the seats that have yet to give in the open exchange
        self.gift_size: i64 = 0
        self.hands = vec[i64]([0] * seats)
        self.gifts = vec[i64]([0] * seats)  # those that have not arrived
        self.history = History(figures.most_movements)
        self.memory = Memory(seats)

    def copy(self) -> DivinareState:
        other = DivinareState(self.figures)
        other.copy_from(self)
        return other

    def copy_from(self, other: State) -> None:
        assert isinstance(other, DivinareState)
        self.round, self.over = other.round, other.over
        self.script = other.script
        self.turn, self.is_turn_upset = other.turn, other.is_turn_upset
        self.played, self.counts = other.played, other.counts
        self.undealt, self.givers, self.gift_size = other.undealt, other.givers, other.gift_size
        for seat in range(self.seats):
            self.totals[seat] = other.totals[seat]
            self.plays[seat] = other.plays[seat]
            self.hands[seat] = other.hands[seat]
            self.gifts[seat] = other.gifts[seat]
        for index in range(len(self.tokens)):
            self.tokens[index] = other.tokens[index]
        for spot in range(len(self.crowds)):
            self.crowds[spot] = other.crowds[spot]
        self.history.copy_from(other.history)
        self.memory.copy_from(other.memory)

    def token(self, colour: i64, seat: i64) -> i64:
        return self.tokens[colour * self.seats + seat]

    def known_to(self, seat: i64) -> i64:
        """The cards that the seat knows to be in the round: played, held, or given away."""
        return self.counts + self.hands[seat] + self.memory.away[seat]

    def final_counts(self) -> i64:
        """The cards that the boards will have, once all hands are dealt."""
        cards = self.counts
        for seat in range(self.seats):
            cards += self.hands[seat] + self.gifts[seat]
        return cards

    def open_round(self, number: i64) -> None:
        self.round, self.over = number, False
        self.turn, self.is_turn_upset = self.figures.starters[number], False
        self.played = 0
        self.counts = 0
        for spot in range(len(self.crowds)):
            self.crowds[spot] = 0
        for colour in range(COLOURS):
            centre = self.figures.boards.centre[colour]
            self.crowds[centre] = self.seats
            for seat in range(self.seats):
                self.tokens[colour * self.seats + seat] = centre
        for seat in range(self.seats):
            self.plays[seat] = 0
            self.hands[seat] = 0
            self.gifts[seat] = 0
        self.undealt = (1 << self.seats) - 1
        self.givers = 0
        self.history.length = 0
        self.memory.clear()
        self._open_any_exchange()

    def deal(self, dice: Dice) -> None:
        if self.over and self.round < self.last_round:
            self.open_round(self.round + 1)
        if not self.undealt:
            return
        taken: i64 = 0
        for seat in range(self.seats):
            if self.undealt >> seat & 1:
                self.hands[seat] = self.script[self.round * self.seats + seat]
            taken += self.hands[seat]
        deck = without(self.figures.deck, taken)
        left = size_of(deck)
        for seat in range(self.seats):
            if self.undealt >> seat & 1:
                hand = self.hands[seat]
                for _ in range(min(self.figures.hand - size_of(hand), left)):
                    card = one(pick(deck, left, dice))
                    hand += card
                    deck -= card
                    left -= 1
                self.take_hand(seat, hand)

    def take_hand(self, seat: i64, hand: i64) -> None:
        self.hands[seat] = hand
        self.undealt &= ~(1 << seat)
        self.history.add(movement(DEAL, seat, NO_SPOT, hand))

    def decider(self) -> i64:
        if self.over or self.undealt:
            return NOBODY
        if not self.givers:
            return self.turn
        seat: i64 = 0
        while not self.givers >> seat & 1:
            seat += 1
        return seat

    def may_decide(self, seat: i64) -> bool:
        if self.over or self.undealt:
            return False
        if self.givers:
            return self.givers >> seat & 1 == 1
        return seat == self.turn

    def list_moves(self, seat: i64, moves: Moves) -> None:
        moves.clear()
        if not self.may_decide(seat):
            return
        if self.givers:
            self._list_gives(seat, moves)
        else:
            self._list_plays(seat, moves)

    def _list_gives(self, seat: i64, moves: Moves) -> None:
        hand, size = self.hands[seat], self.gift_size
        blues, greens, yellows = count_of(hand, 1), count_of(hand, 2), count_of(hand, 3)
        for red in range(min(count_of(hand, 0), size) + 1):
            for blue in range(min(blues, size - red) + 1):
                rest = size - red - blue
                for green in range(max(rest - yellows, 0), min(greens, rest) + 1):
                    gift = pile_with(red, blue, green, rest - green)
                    moves.add(movement(GIVE, seat, NO_SPOT, gift))

    def _list_plays(self, seat: i64, moves: Moves) -> None:
        hand, boards, crowds = self.hands[seat], self.figures.boards, self.crowds
        moves.make_room(boards.spots)
        listed = moves.moves
        count: i64 = 0
        for colour in range(COLOURS):
            if count_of(hand, colour):
                play = movement(PLAY, seat, NO_SPOT, one(colour))
                centre = boards.centre[colour]
                for spot in range(centre + 1, boards.stop[colour]):
                    if not crowds[spot]:
                        listed[count] = play | spot << SPOT_SHIFT
                        count += 1
                if self.token(colour, seat) != centre:
                    listed[count] = play | centre << SPOT_SHIFT
                    count += 1
        moves.count = count

    def play(self, move: i64) -> None:
        self.history.add(move)
        seat, cards = seat_of(move), cards_of(move)
        self.hands[seat] -= cards
        if kind_of(move) == GIVE:
            self._give(seat, cards)
            return
        self.memory.see_play(seat, cards)
        self.move_token(seat, spot_of(move))
        self.counts += cards
        self.plays[seat] += 1
        self.played += 1
        if self.is_turn_upset:
            self.turn = self._first_with_fewest_plays()
        else:
            self.turn = seat + 1 if seat + 1 < self.seats else i64(0)
        if self.played == self.figures.plays:
            self._score_round()
        else:
            self._open_any_exchange()

    def move_token(self, seat: i64, spot: i64) -> None:
        token = self.figures.boards.colour[spot] * self.seats + seat
        self.crowds[self.tokens[token]] -= 1
        self.crowds[spot] += 1
        self.tokens[token] = spot

    def _first_with_fewest_plays(self) -> i64:
        start = self.figures.starters[self.round]
        first = start
        for offset in range(self.seats):
            seat = (start + offset) % self.seats
            if self.plays[seat] < self.plays[first]:
                first = seat
        return first

    def _open_any_exchange(self) -> None:
        self.gift_size = self.figures.gift_sizes[self.played]
        if self.gift_size:
            self.givers = (1 << self.seats) - 1

    def _give(self, seat: i64, cards: i64) -> None:
        self.gifts[seat] = cards
        self.givers &= ~(1 << seat)
        if self.givers:
            return
        self.gift_size = 0
        self.history.add(movement(ARRIVE, 0, NO_SPOT, 0))
        self.memory.see_arrival(self.gifts)
        for giver in range(self.seats):
            self.hands[giver - 1 if giver else self.seats - 1] += self.gifts[giver]
            self.gifts[giver] = 0

    def _score_round(self) -> None:
        self.over = True
        for colour in range(COLOURS):
            for seat in range(self.seats):
                self.totals[seat] += self.board_points(colour, seat)

    def board_points(self, colour: i64, seat: i64) -> i64:
        """What the seat's token scores if the board stays as it is."""
        count = count_of(self.counts, colour)
        if count < self.minimum(colour, NOBODY):
            return 0
        return self.figures.boards.points(self.token(colour, seat), count)

    def minimum(self, colour: i64, absent: i64) -> i64:
        """The count from which a board scores, as if one seat's token were not there."""
        boards = self.figures.boards
        if not boards.minimum_is_lowest_token:
            return boards.minimum[colour]
        lowest = self.figures.plays + 1
        for seat in range(self.seats):
            number = boards.number[self.token(colour, seat)]
            if seat != absent and number != CENTRE:
                lowest = min(lowest, number)
        return lowest

    def score(self, seat: i64) -> i64:
        return self.totals[seat]

    def worlds_of(self, seat: i64) -> DrawnWorlds:
        known = self.copy()
        known.script = vec[i64]([0] * len(self.script))
        known.history = self.history.seen_by(seat, self.seats)
        tracker = Tracker(known.history, self.seats, self.figures.deck, 0, _MOST_LAYOUTS_FOR_A_BOT)
        if not tracker.has_fit():
            tracker = known._start_history_afresh(seat)
        return DrawnWorlds(known, tracker)

    def _start_history_afresh(self, viewer: i64) -> Tracker:
        """A bot must decide even where no deal fits what it saw, or too many do."""
        self.history.length = 0
        held: i64 = 0
        for seat in range(self.seats):
            if not self.undealt >> seat & 1:
                hand, gift = self.hands[seat], self.gifts[seat]
                held += size_of(hand + gift)
                if seat != viewer:
                    hand, gift = face_down(hand), face_down(gift)
                self.history.add(movement(DEAL, seat, NO_SPOT, hand + gift))
                if gift:
                    self.history.add(movement(GIVE, seat, NO_SPOT, gift))
        deck = without(self.figures.deck, self.counts)
        while size_of(deck) < held:
            deck += one(size_of(deck) % COLOURS)
        return Tracker(self.history, self.seats, deck, 0, _MOST_LAYOUTS_FOR_A_BOT)


@final
class DrawnWorlds(Worlds):
    """The hands and gifts of `known` are not read: the tracker's history says what they may be."""

    def __init__(self, known: DivinareState, tracker: Tracker) -> None:
        self._known = known
        self._drawn = known.copy()
        self._redraw = Redraw(tracker)

    def draw(self, dice: Dice) -> DivinareState:
        state = self._drawn
        state.copy_from(self._known)
        self._redraw.draw(state.history, state.hands, dice)
        state.memory.recall(state.history, state.gifts)
        return state
