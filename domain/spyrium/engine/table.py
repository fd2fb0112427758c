"""The players, the market and the event cards. No card of them is hidden."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.engine.state import NOBODY, State
from tablelog.domain.spyrium.engine.arrays import copy_into, zeros
from tablelog.domain.spyrium.engine.cards import NO_CARD, Card
from tablelog.domain.spyrium.engine.figures import Figures
from tablelog.domain.spyrium.engine.grid import FIRST_SLOT, NO_SLOT, SECOND_SLOT, SLOTS
from tablelog.domain.spyrium.engine.market import Market
from tablelog.domain.spyrium.engine.opening import Opening
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.supply import Supply


class Table(State):
    """What the rules read and change. `SpyriumState` joins the two."""

    def __init__(self, figures: Figures) -> None:
        super().__init__(figures.seats, figures.rounds)
        self.figures = figures
        self.players = vec[Player]([Player(seat, figures) for seat in range(figures.seats)])
        self.market = Market()
        self.workers_around = zeros(SLOTS)  # by slot: everyone's, in all its gaps
        self.turn: i64 = 0
        # Who must choose before play goes on, and how many residence effects they have left.
        self.chooser: i64 = NOBODY
        self.residence_effects: i64 = 0

        # Each event card is a number or NO_CARD, and its token is 0 if it has none.
        self.current: i64 = NO_CARD
        self.current_token: i64 = 0
        self.future: i64 = NO_CARD  # also where a record does not say which it is
        self.future_token: i64 = 0  # UNKNOWN where a record does not say
        self.announced: i64 = NO_CARD  # last round's future event card, which is due in this one
        self.announced_token: i64 = 0
        self.future_laid = False
        self.laid_out = False  # chance owes the round nothing more

        self.supply = Supply(figures)
        self.script = vec[Opening]()  # by round. No bot may read it.

    def copy_from(self, other: State) -> None:
        assert isinstance(other, Table)
        self.round = other.round
        self.over = other.over
        for seat in range(self.seats):
            self.players[seat].copy_from(other.players[seat])
        self.market.copy_from(other.market)
        copy_into(self.workers_around, other.workers_around, SLOTS)
        self.turn = other.turn
        self.chooser = other.chooser
        self.residence_effects = other.residence_effects
        self.current = other.current
        self.current_token = other.current_token
        self.future = other.future
        self.future_token = other.future_token
        self.announced = other.announced
        self.announced_token = other.announced_token
        self.future_laid = other.future_laid
        self.laid_out = other.laid_out
        self.supply.copy_from(other.supply)
        self.script = other.script

    def card_in(self, slot: i64) -> Card:
        """The slot must not be empty."""
        return self.figures.cards[self.market.cards[slot]]

    def event_card(self) -> Card:
        """The current one, of a round that is laid out."""
        return self.figures.event_cards[self.current]

    def crowd(self, slot: i64) -> i64:
        """The workers around a slot, less the one that is taken back from beside it."""
        if slot == NO_SLOT:
            return 0
        return self.workers_around[slot] - 1

    def add_workers(self, player: Player, gap: i64, count: i64) -> None:
        """Puts so many of the player's workers into a gap; -1 takes one back."""
        player.placed[gap] += count
        player.in_market += count
        self.workers_around[FIRST_SLOT[gap]] += count
        self.workers_around[SECOND_SLOT[gap]] += count
