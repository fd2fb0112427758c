"""What a record with holes leaves unknown. In a complete game these values keep their defaults."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tablelog.domain.spyrium.components.cards import MONEY, POINTS, SPYRIUM, WORKERS

# The parts of a player that can be unknown, beside the resources. WORKERS are those owned.
AVAILABLE, TOKENS, OWNS, PHASE, PASSED = "available", "tokens", "owns", "phase", "passed"
SPENT = "spent"  # how many workers are not available
USED = "used"  # buildings, patents and the event card: at least those noted are used
MAY_HAVE_PASSED = "may have passed"  # in a hole, with workers in the market or not
STOCK = frozenset((MONEY, SPYRIUM, WORKERS, AVAILABLE, POINTS))


class PossibleCards(NamedTuple):
    """The limits on what a player owns beside the cards that they surely do. None is no limit."""

    buildings: tuple[str, ...] | None = None
    patents: frozenset[str] | None = None
    least_sites: int = 0  # of all their buildings, the sure ones too
    most_sites: int | None = None


class PlayerUnknowns(NamedTuple):
    parts: frozenset[str] = frozenset()
    # While OWNS is unknown, the player's `buildings` and `patents` are those surely owned.
    cards: PossibleCards = PossibleCards()
    # After rounds with no steps, they are instead what a `holds` line without `owns` means.
    cards_presumed: bool = False
    # Buildings that were used in this round and may have been built over since.
    used_earlier: tuple[str, ...] = ()
    # While MONEY is unknown: all that the true amount can differ by, if that is limited.
    money_off_by: frozenset[int] | None = None
    round_points_open: bool = False  # this round may have given points that no line shows

    def in_a_new_round(self) -> PlayerUnknowns:
        parts = self.parts - {AVAILABLE, SPENT, USED, PHASE, PASSED, MAY_HAVE_PASSED}
        if WORKERS in parts:
            parts |= {AVAILABLE}
        return self._replace(parts=parts, used_earlier=(), round_points_open=False)


class TableUnknowns(NamedTuple):
    """All but `has_holes` is about the open round."""

    has_holes: bool = False  # the record has left something unknown, in any round so far
    skipped: bool = False  # the round has a `...`
    turn: bool = False
    current_unwritten: bool = False  # play has begun with no `current` line
    may_choose: frozenset[int] = frozenset()  # seats of whom a choice may be due
    slots: frozenset[int] = frozenset()  # their card or its tokens may be gone
    # Gap and seat: that player may have more workers there than the table shows.
    workers: frozenset[tuple[int, int]] = frozenset()
    # Gap and seat: a worker may have stayed there, against the rules, at an unwritten pass.
    left_behind: frozenset[tuple[int, int]] = frozenset()
    # By slot and seat: the least and most workers around it, after single unknown steps.
    worker_limits: Mapping[tuple[int, int], tuple[int, int]] = {}

    def in_a_new_round(self) -> TableUnknowns:
        return TableUnknowns(has_holes=True) if self.has_holes else self
