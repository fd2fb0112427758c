"""The stored results that a sheet no longer has.

A sheet that is imported again speaks for the rounds that it repeats or corrects. If it lacks one of
their results and has a new one like it, that one has most likely been moved or mended. So has a
game of any round with the same people and most of the same totals.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable
from functools import cached_property

from tablelog.projections.standings.sittings import Sitting
from tablelog.service.scorebook.book import Scorebook


class Dropped:
    def __init__(
        self, book: Scorebook, covering: Collection[Sitting], given: Collection[Hashable]
    ) -> None:
        """`covering` are the stored results that the sheet has.

        `given` has the keys of all that it has, and grows as the import goes on.
        """
        self._book, self._given, self._is_a_repeat = book, given, bool(covering)
        self._rounds: set[Hashable] = set()
        self._in_its_rounds: dict[Hashable, Sitting] = {}
        self._by_people: dict[Hashable, list[Sitting]] = {}
        self._byes_by_round: dict[Hashable, list[Sitting]] = {}
        for sitting in covering:
            self._cover(sitting)

    def pop_the_one_like(self, new: Sitting) -> Sitting | None:
        if self._is_a_repeat and not new.is_bye:
            for stored in self._of_any_round.get((new.tournament, new.people), ()):
                if stored.key not in self._given and stored.has_most_totals_of(new):
                    self._cover(stored)
                    self._in_its_rounds.pop(stored.key, None)
                    return stored
        alike = self._by_people.get((new.tournament, new.people), [])
        if new.is_bye:  # Or it is somebody else's, under a wrong name.
            alike = alike + self._byes_by_round.get(new.when, [])
        for stored in alike:
            if stored.key in self._in_its_rounds:
                return self._in_its_rounds.pop(stored.key)
        return None

    def remaining(self) -> Iterable[Sitting]:
        return self._in_its_rounds.values()

    def _cover(self, sitting: Sitting) -> None:
        if sitting.when in self._rounds or not (sitting.stage or sitting.date):
            return
        self._rounds.add(sitting.when)
        for stored in self._book.sittings.of_round(sitting.when):
            if stored.key not in self._given and (stored.is_bye or stored.game.result):
                self._in_its_rounds[stored.key] = stored
                self._by_people.setdefault((stored.tournament, stored.people), []).append(stored)
                if stored.is_bye:
                    self._byes_by_round.setdefault(stored.when, []).append(stored)

    @cached_property
    def _of_any_round(self) -> dict[Hashable, list[Sitting]]:
        """As their headers have them, and as they were moved. Those taken back are among them."""
        found: dict[Hashable, list[Sitting]] = {}
        known = self._book.tournaments
        for game in self._book.games():
            if game.source not in self._given and not known.replacement_of(game.source):
                moved = game.as_moved(known)
                for version in (game,) if moved == game else (moved, game):
                    stored = self._book.sitting_of(version)
                    found.setdefault((stored.tournament, stored.people), []).append(stored)
        return found
