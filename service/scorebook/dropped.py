"""The stored results that a sheet no longer has.

A sheet that is imported again speaks for the rounds that it repeats or corrects. If it lacks one of
their results and has a new one like it, that one has most likely been moved or renamed.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable

from tablelog.projections.standings.sittings import Sitting, Sittings


class Dropped:
    def __init__(
        self, sittings: Sittings, covering: Iterable[Sitting], given: Collection[Hashable]
    ) -> None:
        """`covering` are the stored results that the sheet has, and `given` all that it has."""
        self._all: dict[Hashable, Sitting] = {}
        self._by_people: dict[Hashable, list[Sitting]] = {}
        self._byes_by_round: dict[Hashable, list[Sitting]] = {}
        for when in dict.fromkeys(each.when for each in covering if each.stage or each.date):
            for stored in sittings.of_round(when):
                if stored.key not in given and (stored.is_bye or stored.game.result):
                    self._all[stored.key] = stored
                    self._by_people.setdefault(_people_of(stored), []).append(stored)
                    if stored.is_bye:
                        self._byes_by_round.setdefault(when, []).append(stored)

    def pop_the_one_like(self, new: Sitting) -> Sitting | None:
        """One of the same people; or for a bye, somebody else's in its round."""
        alike = self._by_people.get(_people_of(new), [])
        if new.is_bye:
            alike = alike + self._byes_by_round.get(new.when, [])
        for stored in alike:
            if stored.key in self._all:
                return self._all.pop(stored.key)
        return None

    def remaining(self) -> list[Sitting]:
        return list(self._all.values())


def _people_of(sitting: Sitting) -> Hashable:
    return sitting.tournament, sitting.people
