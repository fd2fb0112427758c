"""The rule that nobody counts twice: in one round of a tournament a person has one result."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.decisions import Bye
from tablelog.domain.tournament.labels import label_key
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.summaries import Content, has_own_id

# Keeps a look-up quick where thousands of generated games are alike. Real ones are two or three.
_MOST_COMPARED = 20
_NO_CONTENT = Content([], False, "")

Numbers = frozenset[tuple[str, int | None]]  # each person's total or place


class Clash(Enum):
    SAME_ROUND = auto()
    # The others hold where no round is given.
    SAME_TOTALS = auto()
    SAME_TABLE = auto()
    SAME_DAY = auto()  # for a bye


class Sitting(NamedTuple):
    """A game or a bye, with its labels and its people as they are compared."""

    key: Hashable
    entered: Candidate | Bye
    tournament: str
    stage: str
    table: str
    date: str
    seats: tuple[str, ...]  # the person at each
    totals: tuple[Numbers, ...] = ()  # the signed ones and the official ones
    places: tuple[Numbers, ...] = ()  # those that were written and the official ones

    @classmethod
    def of_game(cls, key: Hashable, game: Candidate, tournament: Tournament) -> Sitting:
        """The game has the labels that it was moved to."""
        summary, content = game.summary, game.content or _NO_CONTENT
        people = {fold(name): fold(tournament.person(name)) for name in summary.players}

        def by_person(numbers: Iterable[tuple[str, int | None]]) -> Numbers:
            return frozenset((people[fold(name)], number) for name, number in numbers)

        places = []
        if content.places:
            places.append(by_person(zip(summary.players, content.places, strict=True)))
        if game.result and len(game.result.outcomes) == 1:
            places.append(by_person(game.result.outcomes[0].places.items()))
        return cls(
            key,
            game,
            fold(summary.tournament or ""),
            label_key(summary.stage),
            label_key(summary.table),
            label_key(summary.date),
            tuple(people.values()),
            tuple(dict.fromkeys(by_person(each.items()) for each in content.totals)),
            tuple(places),
        )

    @classmethod
    def of_bye(cls, key: Hashable, bye: Bye, tournament: Tournament) -> Sitting:
        seats = (fold(tournament.person(bye.name)),)
        stage, date = label_key(bye.stage), label_key(bye.date)
        return cls(key, bye, fold(tournament.name), stage, "", date, seats)

    @property
    def people(self) -> frozenset[str]:
        return frozenset(self.seats)

    @property
    def when(self) -> Hashable:
        """Its round, or where it has none its day."""
        return self.tournament, "when", self.stage, "" if self.stage else self.date

    @property
    def is_bye(self) -> bool:
        return isinstance(self.entered, Bye)

    @property
    def game(self) -> Candidate:
        assert isinstance(self.entered, Candidate)
        return self.entered

    @property
    def content(self) -> Content:
        return self.game.content or _NO_CONTENT

    @property
    def seats_a_person_twice(self) -> bool:
        """Under two names that were merged."""
        return len(self.people) < len(self.seats)

    @property
    def names(self) -> list[str]:
        """As they were entered."""
        return [self.entered.name] if isinstance(self.entered, Bye) else self.game.summary.players

    def name_shared_with(self, other: Sitting) -> str:
        named = zip(self.names, self.seats, strict=True)
        return next(name for name, person in named if person in other.people)

    def has_totals_of(self, other: Sitting) -> bool:
        return any(totals in other.totals for totals in self.totals)

    def has_most_totals_of(self, other: Sitting) -> bool:
        shared = (len(ours & theirs) for ours in self.totals for theirs in other.totals)
        return 2 * max(shared, default=0) > len(self.seats)

    def has_most_people_of(self, other: Sitting) -> bool:
        return 2 * len(self.people & other.people) > max(len(self.people), len(other.people))


def clash(first: Sitting, second: Sitting) -> Clash | None:
    """Why the second cannot be entered beside the first."""
    if first.tournament != second.tournament or first.people.isdisjoint(second.people):
        return None
    if first.stage and second.stage:
        return Clash.SAME_ROUND if first.stage == second.stage else None
    have_no_round = not first.stage and not second.stage
    may_be_one_day = first.date == second.date or not first.date or not second.date
    if first.is_bye or second.is_bye:
        are_byes = first.is_bye and second.is_bye
        is_one_day = may_be_one_day if are_byes else first.date and first.date == second.date
        return Clash.SAME_DAY if have_no_round and is_one_day else None
    # To name a round is the answer to this question, unless all else is as it was.
    is_answered = second.stage and (first.table, first.date) != (second.table, second.date)
    if _have_one_result(first, second) and not is_answered:
        return Clash.SAME_TOTALS
    is_one_table = have_no_round and may_be_one_day and first.table and first.table == second.table
    if first.date and not second.date and second.game.result is None:
        return None  # A game that begins now is not that of a past day.
    if is_one_table and first.has_most_people_of(second) and not _have_two_ids(first, second):
        return Clash.SAME_TABLE
    return None


def _have_one_result(first: Sitting, second: Sitting) -> bool:
    if not first.totals and not second.totals:
        # The same places come about too often to mean anything on another day or table.
        is_elsewhere = first.date != second.date or (
            first.table and second.table and first.table != second.table
        )
        return not is_elsewhere and any(each in second.places for each in first.places)
    if not first.has_totals_of(second):
        return False
    if first.tournament or not (first.content.has_play and second.content.has_play):
        return True
    # An analyst's generated games share their players, and by chance their totals.
    return first.content.lines == second.content.lines and not _have_two_ids(first, second)


def _have_two_ids(first: Sitting, second: Sitting) -> bool:
    return has_own_id(first.game.summary.id) and has_own_id(second.game.summary.id)


def is_same_game(first: Sitting, second: Sitting) -> bool:
    """Whether two that clash agree in all that names a game."""
    if first.is_bye or second.is_bye or _have_two_ids(first, second):
        return False
    ours, theirs = first.game.summary, second.game.summary
    if not first.stage and not first.table:  # then the players are all that there is to go by
        has_an_id = has_own_id(ours.id) or has_own_id(theirs.id)
        if has_an_id or ours.players != theirs.players:
            return False
    labels = [(each.stage, each.table, each.date, each.people) for each in (first, second)]
    return ours.game == theirs.game and labels[0] == labels[1]


def repeats(first: Sitting, second: Sitting) -> bool:
    """Whether the second, which clashes with the first, says nothing that the first does not."""
    if first.is_bye and second.is_bye:
        return bool(first.stage) or first.date == second.date
    if not is_same_game(first, second):
        return False
    if not second.content.result_alone:
        return first.content.lines == second.content.lines
    if first.game.result is None or (second.totals and not second.has_totals_of(first)):
        return False
    return not second.content.places or any(each in first.places for each in second.places)


def may_correct(first: Sitting, second: Sitting) -> bool:
    """Whether the second, which shares a person with the first, can be its correction."""
    if first.is_bye or second.is_bye:
        return False
    if first.table and second.table:
        return first.table == second.table or first.has_most_people_of(second)
    return 2 * len(first.people & second.people) >= len(first.people)


class Sittings:
    """Finds what a game or a bye clashes with by look-ups, to stay linear in their number."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, Sitting] = {}
        self._filed: dict[Hashable, dict[Hashable, Sitting]] = {}

    def get(self, key: Hashable) -> Sitting | None:
        return self._by_key.get(key)

    def put(self, sitting: Sitting) -> None:
        self.remove(sitting.key)
        self._by_key[sitting.key] = sitting
        for heading in _filed_under(sitting):
            self._filed.setdefault(heading, {})[sitting.key] = sitting

    def remove(self, key: Hashable) -> None:
        if sitting := self._by_key.pop(key, None):
            for heading in _filed_under(sitting):
                del self._filed[heading][key]

    def of_tournament(self, name: str) -> list[Sitting]:
        return list(self._filed.get(fold(name), {}).values())

    def of_round(self, when: Hashable) -> list[Sitting]:
        return list(self._filed.get(when, {}).values())

    def clashing_with(self, second: Sitting) -> list[Sitting]:
        near = self._under(_looked_for_under(second), second)
        return [first for first in near if clash(first, second)]

    def with_the_totals_of(self, sitting: Sitting) -> list[Sitting]:
        """In any round."""
        return self._under([(sitting.tournament, totals) for totals in sitting.totals], sitting)

    def at_the_table_of(self, sitting: Sitting) -> list[Sitting]:
        return self._under([(sitting.when, sitting.table)], sitting)

    def of_the_round_beside(self, sitting: Sitting) -> list[Sitting]:
        """Those of its round, or with no round of its day, that share a person with it."""
        return self._under([(sitting.when, "with", person) for person in sitting.people], sitting)

    def _under(self, headings: Iterable[Hashable], but: Sitting) -> list[Sitting]:
        found: dict[Hashable, Sitting] = {}
        for heading in headings:
            if filed := self._filed.get(heading):
                found.update(islice(reversed(filed.items()), _MOST_COMPARED))
        found.pop(but.key, None)
        return sorted(found.values(), key=lambda each: (each.table, str(each.key)))


def _filed_under(sitting: Sitting) -> set[Hashable]:
    tournament, when = sitting.tournament, sitting.when
    headings = {tournament, when, (when, sitting.table), *_by_result(sitting)}
    for person in sitting.people:
        headings.add((when, "with", person))
        if not sitting.stage:
            headings.add((tournament, sitting.is_bye, sitting.table, sitting.date, person))
            headings.add((tournament, sitting.is_bye, sitting.table, person))
    return headings


def _looked_for_under(sitting: Sitting) -> Iterator[Hashable]:
    yield from _by_result(sitting)
    table = sitting.tournament, sitting.is_bye, sitting.table
    for person in sitting.people:
        if sitting.stage or (sitting.date and sitting.is_bye):
            yield sitting.when, "with", person
        elif sitting.date:
            yield sitting.tournament, True, "", sitting.date, person  # a bye
        if sitting.stage or not (sitting.table or sitting.is_bye):
            continue
        if sitting.date:
            yield *table, sitting.date, person
            yield *table, "", person
        else:
            yield *table, person


def _by_result(sitting: Sitting) -> Iterator[Hashable]:
    for totals in sitting.totals:
        yield sitting.tournament, totals
    if not sitting.totals:
        for places in sitting.places:
            yield sitting.tournament, "places", sitting.date, places
