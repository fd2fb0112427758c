"""A tournament as its decisions leave it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from tablelog.domain import limits
from tablelog.domain.errors import TablelogError
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.typed import fold, tidy
from tablelog.domain.tournament import decisions
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.labels import label_key
from tablelog.domain.tournament.points import SCHEMES, read_points, read_scale

WITHDRAWN, DISQUALIFIED = "withdrawn", "disqualified"


class Tournament:
    def __init__(self, name: str, made: Iterable[Decision] = ()) -> None:
        self.name = name  # empty for the games that name none
        self.decisions: list[Decision] = []
        self.scheme: str | None = None
        self.scales: dict[int, list[Fraction]] = {}
        self.bye_points: Fraction | None = None
        self.cut = 0
        self.byes: dict[tuple[str, str], decisions.Bye] = {}  # by folded name and stage
        self.replaced: dict[str, decisions.ReplaceGame] = {}
        self.moved: dict[str, decisions.MoveGame] = {}
        self._called: dict[str, str] = {}  # by folded name
        self._out: dict[str, str] = {}  # by folded person
        self._distinct: set[frozenset[str]] = set()
        for decision in made:
            self.take(decision)

    def person(self, name: str) -> str:
        """Who is meant by a name in a record."""
        return self._called.get(fold(name), name) if self._called else name

    def status(self, name: str) -> str | None:
        return self._out.get(fold(self.person(name)))

    def are_distinct(self, name: str, other: str) -> bool:
        return frozenset(map(fold, (name, other))) in self._distinct

    def take(self, decision: Decision) -> bool:
        """Whether it changes anything. One that does not is left out of `decisions`."""
        if changes := self._take(decision):
            self.decisions.append(decision)
        return changes

    def _take(self, decision: Decision) -> bool:
        match decision:
            case decisions.Scheme(scheme=scheme):
                if scheme not in SCHEMES:
                    raise TablelogError(unknown("scheme", scheme, SCHEMES))
                return self._set("scheme", scheme)
            case decisions.Points():
                scale = read_scale(decision.points)
                return self._set("scales", {**self.scales, len(scale): scale})
            case decisions.ByePoints():
                return self._set("bye_points", read_points(decision.points))
            case decisions.Cut(size=size):
                if size < 0:
                    raise TablelogError("the cut is the number of players who go on, or 0 for none")
                return self._set("cut", size)
            case decisions.ReplaceGame(game=game):
                known, self.replaced[game] = self.replaced.get(game), decision
                self.replaced.pop(decision.correction, None)
                return known is None or known.correction != decision.correction
            case decisions.MoveGame(game=game):
                earlier = self.moved.get(game) or decisions.MoveGame(game)
                given = {k: v for k in _PLACE if (v := getattr(decision, k)) is not None}
                self.moved[game] = replace(earlier, **given)
                return self.moved[game] != earlier
        assert isinstance(decision, decisions.AboutPlayer)
        return self._about_player(decision)

    def _about_player(self, decision: decisions.AboutPlayer) -> bool:
        name = _checked(decision.name)
        match decision:
            case decisions.RenamePlayer():
                return self._rename(name, _checked(decision.to))
            case decisions.Distinct():
                pair = frozenset(map(fold, (name, _checked(decision.other))))
                # It also undoes a merge of the two.
                apart = {
                    k: v for k, v in self._called.items() if {k, fold(v)} != pair or len(pair) < 2
                }
                return self._set("_called", apart) | self._set("_distinct", self._distinct | {pair})
            case decisions.NoBye():
                return self.byes.pop((fold(name), label_key(decision.stage)), None) is not None
            case decisions.Bye():
                key = fold(name), label_key(decision.stage)
                return self.byes.setdefault(key, decision) is decision
        person = fold(self.person(name))
        out = {other: status for other, status in self._out.items() if other != person}
        if not isinstance(decision, decisions.Reinstate):
            out[person] = WITHDRAWN if isinstance(decision, decisions.Withdraw) else DISQUALIFIED
        return self._set("_out", out)

    def _rename(self, name: str, to: str) -> bool:
        old = fold(self.person(name))
        to = to if fold(self.person(to)) == old or fold(to) not in self._called else self.person(to)
        if old in self._out:
            self._out.setdefault(fold(to), self._out.pop(old))
        called = {key: to if fold(own) == old else own for key, own in self._called.items()}
        return self._set("_called", {**called, old: to, fold(to): to})

    def _set(self, attribute: str, value: object) -> bool:
        changes: bool = getattr(self, attribute) != value
        setattr(self, attribute, value)
        return changes


_PLACE = ("tournament", "stage", "table")


def _checked(name: str) -> str:
    if not 0 < len(name := tidy(name)) <= limits.NAME_CHARACTERS:
        raise TablelogError(f"a name has 1 to {limits.NAME_CHARACTERS} characters")
    return name
