"""The edition values that have shaped one player's game.

If one of them is only assumed, a fault that rests on it may be the edition's, not the player's.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tablelog.domain.spyrium.components.cards import MONEY, RESIDENCE


class Reliance(NamedTuple):
    keys: frozenset[str] = frozenset()  # of the values of the cards that the player has used
    discount_keys: frozenset[str] = frozenset()  # of the symbols behind a sum that no line states
    had_residence_effect: bool = False
    # The resources that a middle space of the residence track has changed.
    shaped_by_track: frozenset[str] = frozenset()

    def with_keys(self, keys: Iterable[str]) -> Reliance:
        return self._replace(keys=self.keys.union(keys))

    def with_discount_keys(self, keys: Iterable[str]) -> Reliance:
        return self._replace(discount_keys=self.discount_keys.union(keys))

    def after_income(self) -> Reliance:
        if RESIDENCE not in self.shaped_by_track:
            return self
        return self._replace(shaped_by_track=self.shaped_by_track | {MONEY})

    def after_residence_effect(self, shaped: Iterable[str] = ()) -> Reliance:
        """`shaped` are the resources that now rest on the track's middle spaces."""
        shaped_by_track = self.shaped_by_track.union(shaped)
        return self._replace(had_residence_effect=True, shaped_by_track=shaped_by_track)

    def after_stating(self, parts: Collection[str]) -> Reliance:
        """What is taken from a declaration no longer rests on how it came about."""
        stated = self._replace(shaped_by_track=self.shaped_by_track.difference(parts))
        if MONEY in parts:
            return stated._replace(discount_keys=frozenset())
        return stated
