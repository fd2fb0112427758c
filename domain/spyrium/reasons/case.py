"""The two moves of a comparison, and where their runs differ."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, cast

from tablelog.domain.messages import Message
from tablelog.domain.rules.bridge import Comparison
from tablelog.domain.spyrium import bots
from tablelog.domain.spyrium.engine import move as packed
from tablelog.domain.spyrium.engine.cards import NO_CARD, Card
from tablelog.domain.spyrium.engine.grid import FIRST_SLOT, NO_GAP, SECOND_SLOT
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.terms import Terms
from tablelog.domain.spyrium.reasons.outcomes import ACTIVATED, USED, Deed, Outcomes, Stock

CLEAR_LEAD = 0.3  # how much more of one move's runs must have a deed, for it to be that move's


class Reason(NamedTuple):
    sentence: Message
    deed: Deed | None = None  # the better line shows the reason once this is done
    is_at_once: bool = False  # the move itself shows it. With neither, the round's end does.
    says_all: bool = False  # the round's balance would only repeat it


class Move:
    """A packed move, read out."""

    def __init__(self, table: Table, move: int) -> None:
        self.kind = packed.kind_of(move)
        self.gap, self.slot = packed.gap_of(move), packed.slot_of(move)
        self.option = packed.option_of(move)
        self.lobbying = packed.has_flag(move, packed.LOBBYING)
        self.terms = Terms()
        self.terms.work_out(table, move)
        # The card that is activated, and the building that is used or built over.
        self.card = table.card_in(self.slot) if self.kind == packed.ACTIVATE else None
        building = packed.building_of(move)
        self.building = None if building == NO_CARD else table.figures.cards[building]
        self.takes_back = self.kind in (packed.CASH, packed.ACTIVATE)
        self.places = self.gap != NO_GAP and not self.takes_back
        stays = self.kind in (packed.PLACE_WORKER, packed.USE_EVENT_CARD, packed.CHOOSE)
        self.is_of_second_phase = not stays or packed.has_flag(move, packed.SWITCH)
        self.slots_beside = (
            () if self.gap == NO_GAP else (FIRST_SLOT[self.gap], SECOND_SLOT[self.gap])
        )


class Contrast:
    """One player's outcomes after the two moves."""

    def __init__(self, comparison: Comparison, seat: int) -> None:
        before = cast(Table, comparison.before)
        self.seat, self.name = seat, comparison.conditions.players[seat]
        self.player = before.players[seat]
        self.better = Outcomes(before, cast(Sequence[Table], comparison.after_better), seat)
        self.played = Outcomes(before, cast(Sequence[Table], comparison.after_played), seat)

    def lead(self, deed: Deed) -> float:
        return self.better.share(deed) - self.played.share(deed)

    @cached_property
    def won(self) -> list[Deed]:
        """What the better move's runs have clearly more often."""
        return self._own([deed for deed in self.better.shares if self.lead(deed) >= CLEAR_LEAD])

    @cached_property
    def lost(self) -> list[Deed]:
        return self._own([deed for deed in self.played.shares if self.lead(deed) <= -CLEAR_LEAD])

    @cached_property
    def more(self) -> Stock:
        """After the better move."""
        pairs = zip(self.better.stock, self.played.stock, strict=True)
        return Stock(*(better - played for better, played in pairs))

    @staticmethod
    def _own(deeds: list[Deed]) -> list[Deed]:
        """Without the uses that only follow from getting a building."""
        got = {deed.card for deed in deeds if deed.kind == ACTIVATED}
        return [deed for deed in deeds if not (deed.kind == USED and deed.card in got)]


class Case:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.table = table = cast(Table, comparison.before)
        self.better, self.played = Move(table, comparison.better), Move(table, comparison.played)
        self.own = Contrast(comparison, comparison.seat)
        self.name, self.player = self.own.name, self.own.player
        self.rounds_left: int = table.last_round - table.round  # after this one
        self._rater = bots.rater(comparison.conditions)

    def card(self, deed: Deed) -> Card:
        return self.table.figures.cards[deed.card]

    def is_beside_a_move(self, slot: int) -> bool:
        return slot in self.better.slots_beside or slot in self.played.slots_beside

    def gains_by_run(self, seat: int) -> list[float]:
        """Of the better move, in the points that the bots expect the seat to end on."""
        expected = self._rater.expected_score
        pairs = zip(self.comparison.after_better, self.comparison.after_played, strict=True)
        return [expected(better, seat) - expected(played, seat) for better, played in pairs]
