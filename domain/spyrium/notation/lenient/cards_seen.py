"""Where the lines so far have put which cards. It judges nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from tablelog.domain.events.lines import Event, Round, Skip, StepEvent, UnknownStep
from tablelog.domain.spyrium.actions import Activate, Holds, Laid, Market, MarketSeen
from tablelog.domain.spyrium.components.cards import CHARACTER
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import SLOTS


class CardsSeen:
    def __init__(self, figures: Figures, events: Iterable[Event]) -> None:
        self.figures = figures
        self.round = 0
        self.market: list[Laid | None] = [None] * len(SLOTS)
        self._owned: dict[int, list[str]] = {}
        # Whether `_owned` has all of a seat's cards. For other seats, a hole decides.
        self._is_complete: dict[int, bool] = {}
        self._has_hole = False
        self._round_is_empty = False
        for event in events:
            self._apply(event)

    def _apply(self, event: Event) -> None:
        if isinstance(event, StepEvent):
            self._round_is_empty = False
        if isinstance(event, Round):
            if event.number != self.round + 1 or self._round_is_empty:
                self._note_hole()
            self.round, self._round_is_empty = event.number, True
            self.market = [None] * len(SLOTS)
        elif isinstance(event, Activate):
            self._activate(event)
        elif isinstance(event, Market | MarketSeen):
            self.market = list(event.cards)
        elif isinstance(event, Skip):
            self._note_hole()
        elif isinstance(event, UnknownStep):
            self._is_complete[event.seat] = False
        elif isinstance(event, Holds) and event.owns is not None:
            self._owned[event.seat] = list(event.owns)
            self._is_complete[event.seat] = True
            self._round_is_empty = False

    def _note_hole(self) -> None:
        self._has_hole = True
        self._is_complete.clear()

    def _activate(self, step: Activate) -> None:
        card = self.figures.cards.get(self.in_slot(step.slot) or step.card or "")
        owned = self._owned.setdefault(step.seat, [])
        if card is None:
            self._is_complete[step.seat] = False
        elif card.kind != CHARACTER:
            self.market[step.slot] = None
            if step.replacing in owned:
                owned.remove(step.replacing)
            owned.append(card.id)

    def in_slot(self, slot: int) -> str | None:
        laid = self.market[slot]
        return laid.card if laid and laid.card in self.figures.cards else None

    def in_decks(self, first_round: int) -> set[str]:
        """The cards that can have come out from that round to this."""
        decks = self.figures.decks[max(first_round - 1, 0) : self.round]
        return {card for deck in decks for card in self.figures.piles[deck]}

    def owned_by(self, seat: int) -> Collection[str]:
        """Empty where a hole may hide a card of theirs."""
        if self._is_complete.get(seat, not self._has_hole):
            return self._owned.get(seat, ())
        return ()
