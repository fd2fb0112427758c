"""The stored results that a sheet no longer has.

A sheet that is imported again speaks for the rounds that it repeats or corrects. If it lacks one of
their results and has a new one like it, that one has most likely been moved or mended. So has a
game of any round in which most of the same people have the same totals.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from functools import cached_property

from tablelog.projections.standings.sittings import Sitting
from tablelog.service.scorebook.book import Scorebook

# Half of the totals may agree by chance, if the same people have played many other games.
_FEW_GAMES = 3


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
        if self._is_a_repeat and (stored := self._with_the_totals_of(new)):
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

    def _with_the_totals_of(self, new: Sitting) -> Sitting | None:
        by_total, games_of = self._of_any_round
        shared: Counter[Hashable] = Counter()
        found: dict[Hashable, Sitting] = {}
        for person_and_total in sorted(new.totals[0]) if new.totals else ():
            for stored in by_total.get(person_and_total, ()):
                if stored.key not in self._given and self._may_be_from_it(stored, new):
                    shared[stored.key] += 1
                    found[stored.key] = stored
        for key, count in shared.most_common(1):
            stored = found[key]
            has_half = count > 1 and 2 * count == len(new.seats) and stored.people == new.people
            if 2 * count > len(new.seats) or (has_half and games_of[new.people] <= _FEW_GAMES):
                return stored
        return None

    def _may_be_from_it(self, stored: Sitting, new: Sitting) -> bool:
        """An official may have moved it to another tournament, or corrected that."""
        has_been_moved = self._book.before_moves.get(stored.key) is not None
        return (
            stored.tournament == new.tournament or has_been_moved or stored.content.corrections > 0
        )

    @cached_property
    def _of_any_round(self) -> tuple[dict[Hashable, list[Sitting]], Counter[Hashable]]:
        """The games by each person's total, with those taken back; and how many each group has."""
        by_total: dict[Hashable, list[Sitting]] = {}
        games_of: Counter[Hashable] = Counter()
        known = self._book.tournaments
        for game in self._book.games():
            if game.source not in self._given and not known.replacement_of(game.source):
                stored = self._book.sitting_of(game.as_moved(known))
                games_of[stored.people] += 1
                for person_and_total in frozenset().union(*stored.totals):
                    by_total.setdefault(person_and_total, []).append(stored)
        return by_total, games_of
