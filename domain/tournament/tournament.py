"""A tournament as its decisions leave it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from tablelog.domain import limits
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold, tidy
from tablelog.domain.tournament import decisions
from tablelog.domain.tournament.boards import edition_decided
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.labels import label_key
from tablelog.domain.tournament.points import SCHEMES, read_points, read_scale

WITHDRAWN, DISQUALIFIED = "withdrawn", "disqualified"
_STATUSES: dict[type[Decision], str] = {
    decisions.Withdraw: WITHDRAWN,
    decisions.Disqualify: DISQUALIFIED,
}

ByeKey = tuple[str, str, str]  # the name, the stage and the date, as they are compared
SetAside = decisions.NoResult | decisions.ReplaceGame


class Tournament:
    def __init__(self, name: str, decided: Iterable[Decision] = ()) -> None:
        self.name = name  # empty for the games that name none
        self.decisions: list[Decision] = []
        self.undone: set[int] = set()  # the numbers of those that are taken back
        self._clear()
        for decision in decided:
            self.take(decision)

    def _clear(self) -> None:
        self.scheme: str | None = None
        self.scales: dict[int, list[Fraction]] = {}
        self.bye_points: Fraction | None = None
        self.cut = 0
        self.boards: dict[str, decisions.Boards] = {}  # by game
        self.byes: dict[ByeKey, decisions.Bye] = {}
        self.set_aside: dict[str, SetAside] = {}  # by game
        self.moved: dict[str, decisions.MoveGame] = {}
        self.distinct: set[frozenset[str]] = set()  # pairs of folded names that are two people
        self._people: dict[str, str] = {}  # who is meant, by folded name
        self._statuses: dict[str, str] = {}  # by folded person

    def person(self, name: str) -> str:
        """Who is meant by a name in a record."""
        if not self._people:
            return name
        return self._people.get(fold(name), name)

    def status(self, name: str) -> str | None:
        """`WITHDRAWN`, `DISQUALIFIED`, or None for a player who is still in."""
        return self._statuses.get(fold(self.person(name)))

    def edition(self, game: str) -> AnyEdition | None:
        """The boards that it has for a game."""
        return edition_decided(self.boards[game]) if game in self.boards else None

    def in_force(self) -> dict[Decision, int]:
        """Each decision that is not taken back, with its number. Of equal ones, the last."""
        numbered = enumerate(self.decisions, 1)
        return {decision: number for number, decision in numbered if number not in self.undone}

    def byes_meant_by(self, decision: decisions.NoBye) -> list[ByeKey]:
        """It may use any name of the person, and give a bye's date in the place of its round."""
        key = bye_key(decision)
        if key in self.byes:
            return [key]
        person, when = fold(self.person(decision.name)), label_key(decision.stage or decision.date)
        return [
            key
            for key, bye in self.byes.items()
            if fold(self.person(bye.name)) == person and label_key(bye.stage or bye.date) == when
        ]

    def take(self, decision: Decision) -> bool:
        """Whether it changes anything. One that does not is left out of `decisions`."""
        if not self.is_changed_by(decision):
            return False
        self.decisions.append(decision)
        if isinstance(decision, decisions.Undo):
            self._apply_all_again()
        else:
            self._apply(decision)
        return True

    def take_over(self, other: Tournament) -> None:
        for decision in other.decisions_new_to(lambda: self):
            self.take(decision)

    def decisions_new_to(self, target: Callable[[], Tournament]) -> Iterator[Decision]:
        """For a tournament that takes each as it comes. An undo gets its number there.

        What was exported from it is left out. Only such a file's decisions have times.
        """
        known: set[Decision] = set()
        if any(decision.at for decision in self.decisions):
            known = set(map(_without_number, target().decisions))
        for decision in self.decisions:
            if _without_number(decision) in known:
                continue
            if not isinstance(decision, decisions.Undo):
                yield decision
                continue
            undone = _without_number(self.decisions[decision.number - 1])
            numbers = {_without_number(each): n for each, n in target().in_force().items()}
            if undone in numbers:
                yield replace(decision, number=numbers[undone])

    def is_changed_by(self, decision: Decision) -> bool:
        """Raises for a decision that is not valid."""
        match decision:
            case decisions.Scheme(scheme=scheme):
                if scheme not in SCHEMES:
                    problem = Message("unknown scheme '{scheme}'", scheme=scheme[:80])
                    raise TablelogError(unknown_word(problem, scheme, SCHEMES))
                return scheme != self.scheme
            case decisions.Points():
                return read_scale(decision.points) not in self.scales.values()
            case decisions.ByePoints():
                return read_points(decision.points) != self.bye_points
            case decisions.Cut(size=size):
                if size < 0:
                    raise TablelogError(
                        Message("the cut is the number of players who go on, or 0 for none")
                    )
                return size != self.cut
            case decisions.Boards():
                old, new = self.edition(fold(decision.game)), edition_decided(decision)
                return (old and old.data) != (new and new.data)
            case decisions.NoResult():
                return decision.game not in self.set_aside
            case decisions.ReplaceGame():
                earlier = self.set_aside.get(decision.game)
                if isinstance(earlier, decisions.ReplaceGame):
                    return earlier.correction != decision.correction
                return True
            case decisions.MoveGame(game=game):
                return self._with_move(decision) != self.moved.get(game, decisions.MoveGame(game))
            case decisions.Undo(number=number):
                if not 1 <= number <= len(self.decisions):
                    raise NotFoundError(
                        Message("this tournament has no decision {number}", number=number)
                    )
                return number not in self.undone
        assert isinstance(decision, decisions.AboutPlayer)
        return self._is_player_changed_by(decision)

    def _is_player_changed_by(self, decision: decisions.AboutPlayer) -> bool:
        name = _checked_name(decision.name)
        match decision:
            case decisions.RenamePlayer():
                renamed = self._renamed(name, _checked_name(decision.to))
                return not renamed.items() <= self._people.items()
            case decisions.Distinct():
                pair = frozenset((fold(name), fold(_checked_name(decision.other))))
                return pair not in self.distinct or bool(self._merged_within(pair))
            case decisions.NoBye():
                return bool(self.byes_meant_by(decision))
            case decisions.Bye():
                return bye_key(decision) not in self.byes
        return self.status(name) != _STATUSES.get(type(decision))

    def _apply_all_again(self) -> None:
        """From the last one up, since an undo may itself be taken back."""
        self.undone = set()
        for number, decision in reversed(list(enumerate(self.decisions, 1))):
            if isinstance(decision, decisions.Undo) and number not in self.undone:
                self.undone.add(decision.number)
        self._clear()
        for number, decision in enumerate(self.decisions, 1):
            if number not in self.undone:
                self._apply(decision)

    def _apply(self, decision: Decision) -> None:
        match decision:
            case decisions.Scheme():
                self.scheme = decision.scheme
            case decisions.Points():
                scale = read_scale(decision.points)
                self.scales[len(scale)] = scale
            case decisions.ByePoints():
                self.bye_points = read_points(decision.points)
            case decisions.Cut():
                self.cut = decision.size
            case decisions.Boards():
                self.boards[fold(decision.game)] = decision
            case decisions.NoResult():
                self.set_aside[decision.game] = decision
            case decisions.ReplaceGame():
                self.set_aside[decision.game] = decision
                self.set_aside.pop(decision.correction, None)  # it may have been replaced before
            case decisions.MoveGame():
                self.moved[decision.game] = self._with_move(decision)
            case decisions.AboutPlayer():
                self._apply_to_player(decision)

    def _apply_to_player(self, decision: decisions.AboutPlayer) -> None:
        person = fold(self.person(decision.name))
        match decision:
            case decisions.RenamePlayer():
                self._people |= self._renamed(tidy(decision.name), tidy(decision.to))
                if status := self._statuses.pop(person, None):
                    self._statuses.setdefault(fold(self.person(decision.to)), status)
            case decisions.Distinct():
                pair = frozenset((fold(decision.name), fold(decision.other)))
                self.distinct.add(pair)
                for name in self._merged_within(pair):
                    del self._people[name]
            case decisions.NoBye():
                for key in self.byes_meant_by(decision):
                    del self.byes[key]
            case decisions.Bye():
                self.byes.setdefault(bye_key(decision), decision)
            case decisions.Reinstate():
                self._statuses.pop(person, None)
            case _:
                self._statuses[person] = _STATUSES[type(decision)]

    def _with_move(self, decision: decisions.MoveGame) -> decisions.MoveGame:
        """All the moves of that game as one."""
        earlier = self.moved.get(decision.game) or decisions.MoveGame(decision.game)
        return decisions.MoveGame(
            decision.game,
            tournament=earlier.tournament if decision.tournament is None else decision.tournament,
            stage=earlier.stage if decision.stage is None else decision.stage,
            table=earlier.table if decision.table is None else decision.table,
        )

    def _renamed(self, name: str, to: str) -> dict[str, str]:
        """Who each name of that person then means."""
        old = fold(self.person(name))
        if fold(self.person(to)) != old:
            to = self.person(to)  # another person, who may have been renamed too
        others = [key for key, person in self._people.items() if fold(person) == old]
        return dict.fromkeys([*others, old, fold(to)], to)

    def _merged_within(self, pair: frozenset[str]) -> list[str]:
        """Those of two names that stand for the other."""
        return [name for name in pair if fold(self._people.get(name, "")) in pair - {name}]


def bye_key(bye: decisions.AboutBye) -> ByeKey:
    return fold(bye.name), label_key(bye.stage), "" if bye.stage else label_key(bye.date)


def _without_number(decision: Decision) -> Decision:
    return replace(decision, number=0) if isinstance(decision, decisions.Undo) else decision


def _checked_name(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise TablelogError(
            Message("a name has 1 to {most} characters", most=limits.NAME_CHARACTERS)
        )
    return name
