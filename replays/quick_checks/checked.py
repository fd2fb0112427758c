"""Runs a quick check on the answers so far."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import NotFoundError
from tablelog.domain.languages import shown
from tablelog.domain.limits import MOST_PLAYERS
from tablelog.domain.messages import Message, in_context
from tablelog.domain.referee.official_result import places_by
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.bounds import Bounds, with_unit
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.quick_checks import Interview, Option, Question, QuickCheck, Reply, Sum
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.nearest import unknown_word

PLAYERS = "players"  # the key of the question of how many are checked


class Checked(NamedTuple):
    game: str
    check: QuickCheck[Any]
    players: Sequence[str]  # those who are checked
    interview: Interview
    reply: Reply
    edition: AnyEdition

    @property
    def last_round(self) -> int:
        """At the largest table, since the check does not know how many play."""
        rules = GAMES[self.game]
        tables = (
            Setup(rules, self.edition, list(map(str, range(size))), {})
            for size in range(2, MOST_PLAYERS + 1)
        )
        return max(int(rules.start(setup).last_round) for setup in tables if not setup.unplayable)

    @property
    def next_question(self) -> Question | None:
        answered = self.interview.answers
        return next((each for each in self.interview.asked if each.key not in answered), None)

    @property
    def places(self) -> dict[str, int]:
        """Empty unless several final totals are known."""
        return self._places_by([each.total.exact for each in self.reply.sums])

    @property
    def stated_places(self) -> dict[str, int]:
        return self._places_by([each.stated for each in self.reply.sums])

    def _places_by(self, totals: Sequence[int | None]) -> dict[str, int]:
        if self.check.moment != "end of the game" or len(totals) < 2:
            return {}
        return places_by(dict(zip(self.players, totals, strict=True)))

    @property
    def remarks(self) -> list[Message]:
        places, stated = self.places, self.stated_places
        if not (places and stated):
            return list(self.reply.remarks)
        moves = [
            Message(
                "{player} is {place:ordinal}, not {stated:ordinal}",
                player=name,
                place=place,
                stated=stated[name],
            )
            for name, place in places.items()
            if place != stated[name]
        ]
        if moves:
            change = Message("The places change: {moves:semicolons}.", moves=moves)
        else:
            change = Message("The places stay as they were signed.")
        return [change, *self.reply.remarks]

    def amount_text(self, amount: Bounds) -> Message:
        if amount.least is None:
            return Message("not known")
        least = with_unit(amount.least, self.check.unit)
        if amount.most is None:
            return Message("{least} or more", least=least)
        if amount.exact is None:
            most = with_unit(amount.most, self.check.unit)
            return Message("{least} to {most}", least=least, most=most)
        return least

    def as_json(self) -> Json:
        sums = [self._sum_as_json(each) for each in self.reply.sums]
        return {
            "check": self.check.name,
            "game": self.game,
            "answer": self.reply.answer,
            "message": self.reply.headline,
            "sum": sums[0]["sum"] if len(sums) == 1 else None,
            "sums": sums,
            "remarks": self.remarks,
        }

    def _sum_as_json(self, each: Sum) -> Json:
        player = None if each.seat is None else self.players[each.seat]
        items = [
            {"why": item.why, "label": item.label, **self._amount_as_json(item.amount, "amount")}
            for item in each.items
        ]
        return {
            "player": player,
            "answer": each.answer,
            "items": items,
            **self._amount_as_json(each.total, "sum"),
            "stated": each.stated,
            "place": self.places.get(player or ""),
            "stated_place": self.stated_places.get(player or ""),
        }

    def _amount_as_json(self, amount: Bounds, key: str) -> Json:
        text = self.amount_text(amount)
        return {key: amount.exact, "least": amount.least, "most": amount.most, "text": text}


def every_check() -> dict[str, tuple[str, QuickCheck[Any]]]:
    """By name, each with its game."""
    every = ((game, check) for game, rules in GAMES.items() for check in rules.quick_checks)
    return {check.name: (game, check) for game, check in sorted(every, key=_in_order_of_play)}


def _in_order_of_play(each: tuple[str, QuickCheck[Any]]) -> int:
    return ["in a round", "end of the game", "end of a round"].index(each[1].moment)


def find_check(name: str) -> tuple[str, QuickCheck[Any]]:
    known = every_check()
    if name not in known:
        problem = Message("unknown check '{name}'", name=name[:80])
        raise NotFoundError(unknown_word(problem, name, known))
    return known[name]


def run_check(
    name: str,
    edition: AnyEdition,
    answers: Mapping[str, str],
    *,
    players: Sequence[str] = (),
    options: Mapping[str, str] = {},
) -> Checked:
    """Without the names of `players`, it asks how many are checked, and numbers them."""
    game, check = find_check(name)
    interview = Interview(answers, shown)
    if not players:
        count = 1
        if check.most_players > 1:
            count = interview.number(_how_many_players(check.most_players)) or 1
        players = [Message("Player {number}", number=seat + 1) for seat in range(count)]
        if count == 1:
            players = [Message(in_context("stands for a name, in any case", "the player"))]
    reply = check.ask(Conditions(edition, players, options), interview)
    return Checked(game, check, players, interview, reply, edition)


def _how_many_players(most: int) -> Question:
    options = [Option("1", Message("Just one"))]
    options += [Option(str(n), Message("All {players}", players=n)) for n in range(2, most + 1)]
    return Question(PLAYERS, Message("How many players are to be checked?"), options)
