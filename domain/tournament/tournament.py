"""A tournament as its decisions leave it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from tablelog.domain import limits
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold, tidy
from tablelog.domain.tournament import decisions
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.labels import label_key
from tablelog.domain.tournament.points import SCHEMES, read_points, read_scale

WITHDRAWN, DISQUALIFIED = "withdrawn", "disqualified"


class Tournament:
    def __init__(self, name: str, decided: Iterable[Decision] = ()) -> None:
        self.name = name  # empty for the games that name none
        self.decisions: list[Decision] = []
        self.scheme: str | None = None
        self.scales: dict[int, list[Fraction]] = {}
        self.bye_points: Fraction | None = None
        self.cut = 0
        self.byes: dict[tuple[str, str], decisions.Bye] = {}  # by folded name and stage
        self.replaced: dict[str, decisions.ReplaceGame] = {}
        self.moved: dict[str, decisions.MoveGame] = {}
        self.distinct: set[frozenset[str]] = set()  # pairs of folded names that are two people
        self._people: dict[str, str] = {}  # who is meant, by folded name
        self._statuses: dict[str, str] = {}  # by folded person
        for decision in decided:
            self.take(decision)

    def person(self, name: str) -> str:
        """Who is meant by a name in a record."""
        if not self._people:
            return name
        return self._people.get(fold(name), name)

    def status(self, name: str) -> str | None:
        """`WITHDRAWN`, `DISQUALIFIED`, or None for a player who is still in."""
        return self._statuses.get(fold(self.person(name)))

    def take(self, decision: Decision) -> bool:
        """Whether it changes anything. One that does not is left out of `decisions`."""
        changed = self._apply(decision)
        if changed:
            self.decisions.append(decision)
        return changed

    def _apply(self, decision: Decision) -> bool:
        match decision:
            case decisions.ReplaceGame():
                return self._replace_game(decision)
            case decisions.MoveGame():
                return self._move_game(decision)
            case decisions.AboutPlayer():
                return self._apply_to_player(decision)
        before = (self.scheme, dict(self.scales), self.bye_points, self.cut)
        self._apply_to_scoring(decision)
        return before != (self.scheme, self.scales, self.bye_points, self.cut)

    def _apply_to_scoring(self, decision: Decision) -> None:
        match decision:
            case decisions.Scheme(scheme=scheme):
                if scheme not in SCHEMES:
                    problem = Message("unknown scheme '{scheme}'", scheme=scheme[:80])
                    raise TablelogError(unknown_word(problem, scheme, SCHEMES))
                self.scheme = scheme
            case decisions.Points():
                scale = read_scale(decision.points)
                self.scales[len(scale)] = scale
            case decisions.ByePoints():
                self.bye_points = read_points(decision.points)
            case decisions.Cut(size=size):
                if size < 0:
                    raise TablelogError(
                        Message("the cut is the number of players who go on, or 0 for none")
                    )
                self.cut = size

    def _replace_game(self, decision: decisions.ReplaceGame) -> bool:
        earlier = self.replaced.get(decision.game)
        self.replaced[decision.game] = decision
        self.replaced.pop(decision.correction, None)  # it counts again, if it was replaced before
        return earlier is None or earlier.correction != decision.correction

    def _move_game(self, decision: decisions.MoveGame) -> bool:
        earlier = self.moved.get(decision.game) or decisions.MoveGame(decision.game)
        self.moved[decision.game] = decisions.MoveGame(
            decision.game,
            tournament=earlier.tournament if decision.tournament is None else decision.tournament,
            stage=earlier.stage if decision.stage is None else decision.stage,
            table=earlier.table if decision.table is None else decision.table,
        )
        return self.moved[decision.game] != earlier

    def _apply_to_player(self, decision: decisions.AboutPlayer) -> bool:
        name = _checked_name(decision.name)
        match decision:
            case decisions.RenamePlayer():
                return self._rename(name, _checked_name(decision.to))
            case decisions.Distinct():
                return self._tell_apart(name, _checked_name(decision.other))
            case decisions.NoBye():
                return self.byes.pop((fold(name), label_key(decision.stage)), None) is not None
            case decisions.Bye():
                key = fold(name), label_key(decision.stage)
                return self.byes.setdefault(key, decision) is decision
        person = fold(self.person(name))
        earlier = self._statuses.pop(person, None)
        if isinstance(decision, decisions.Withdraw):
            self._statuses[person] = WITHDRAWN
        elif isinstance(decision, decisions.Disqualify):
            self._statuses[person] = DISQUALIFIED
        return self._statuses.get(person) != earlier

    def _rename(self, name: str, to: str) -> bool:
        old = fold(self.person(name))
        if fold(self.person(to)) != old:
            to = self.person(to)  # another person, who may have been renamed too
        if old in self._statuses:
            self._statuses.setdefault(fold(to), self._statuses.pop(old))
        before = dict(self._people)
        for key, person in before.items():
            if fold(person) == old:
                self._people[key] = to
        self._people[old] = self._people[fold(to)] = to
        return self._people != before

    def _tell_apart(self, name: str, other: str) -> bool:
        """It also undoes a merge of the two."""
        pair = frozenset((fold(name), fold(other)))
        changed = pair not in self.distinct
        self.distinct.add(pair)
        for key in self._people.keys() & pair:
            if len(pair) == 2 and {key, fold(self._people[key])} == pair:
                del self._people[key]
                changed = True
        return changed


def _checked_name(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise TablelogError(
            Message("a name has 1 to {most} characters", most=limits.NAME_CHARACTERS)
        )
    return name
