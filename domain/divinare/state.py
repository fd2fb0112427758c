"""The state of a game of Divinare, and how a round begins."""

from __future__ import annotations

from typing import NamedTuple, Self

from tablelog.domain.divinare.actions import COLOURS, NO_CARDS, Cards, Space
from tablelog.domain.divinare.components.figures import Figures, Seating
from tablelog.domain.divinare.movements import History
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.unchecked import Need, Unchecked

NO_SLACK = (0,) * len(COLOURS)


class Scored(NamedTuple):
    """A finished round's boards, from which the score sheet is drawn when it is asked for."""

    round: int
    counts: tuple[int, ...]
    tokens: tuple[tuple[Space, ...], ...]
    slack: tuple[int, ...] = NO_SLACK  # by colour: how far the count may lie above `counts`


class Table:
    def __init__(self, conditions: Conditions[Figures]) -> None:
        self.conditions = conditions
        self.figures = conditions.figures
        self.seats = len(conditions.players)
        seatings = self.figures.seatings  # any will do for a result alone
        self.seating: Seating = seatings.get(self.seats) or seatings[max(seatings)]
        self.last_round = self.seating.rounds
        self.totals: list[int | None] = [0] * self.seats
        self.scored: tuple[Scored, ...] = ()
        # Rounds without steps, of which only some boards are given. They bound, but do not score.
        self.glimpsed: tuple[Scored, ...] = ()
        self.trusted: tuple[tuple[int, int, int], ...] = ()  # round, seat and total
        self.veiled_rounds: tuple[int, ...] = ()  # those with cards that the record does not give
        # Colour and seat of each token that was scored in the centre for want of its space.
        self.scored_astray: frozenset[tuple[int, int]] = frozenset()
        self.lines_omitted = False
        self.unchecked: frozenset[Unchecked] = frozenset()
        # The totals, the skipped checks and the count of trusted totals before the last scoring.
        self.unscored = tuple(self.totals), self.unchecked, 0
        self.clear(0)
        self.over = True

    def clear(self, number: int) -> None:
        seats = self.seats
        self.round = number
        self.over = False
        direction = 1 if self.conditions.options["next-start"] == "left" else -1
        self.start = self.turn = (self.conditions.starter + direction * max(number - 1, 0)) % seats
        self.played = 0
        self.plays = [0] * seats
        # The play at which the order of turns was first upset, while it stays so; else 0.
        self.upset_at = 0
        self.counts = [0] * len(COLOURS)
        self.tokens: list[list[Space]] = [[None] * seats for _ in COLOURS]
        # What each player surely holds, and how many more cards besides.
        self.hands = [list(NO_CARDS) for _ in range(seats)]
        self.undealt = frozenset(range(seats))
        self.begun = False
        self.dealt = NO_CARDS
        self.overfull: frozenset[int] = frozenset()  # colours of which the round has too many
        self.to_give = self.seating.exchanges.get(0, 0)  # 0 when no exchange is waiting
        self.gifts: list[Cards | None] = [None] * seats  # in the latest exchange
        self.history: History = ()
        self.blind = True  # only the played cards are known
        self.strayed: frozenset[tuple[int, int]] = frozenset()  # tokens sent to no space
        self.holed = False
        # After a skip, `played` is only the least that it can be, and no hand is known.
        self.lost = False
        self.turn_known = True
        self.slack = NO_SLACK  # by colour: how far the count may lie above `counts`

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        other.totals = self.totals[:]
        other.plays = self.plays[:]
        other.counts = self.counts[:]
        other.gifts = self.gifts[:]
        other.tokens = [board[:] for board in self.tokens]
        other.hands = [hand[:] for hand in self.hands]
        return other

    def leave_unchecked(self, need: Need, seat: int, colour: int | None = None) -> None:
        board = "" if colour is None else COLOURS[colour]
        self.unchecked |= {Unchecked(need, self.round, seat, board)}

    def boards_now(self) -> Scored:
        return Scored(self.round, tuple(self.counts), tuple(map(tuple, self.tokens)), self.slack)

    def right_of(self, seat: int) -> int:
        return (seat - 1) % self.seats

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def exchange_key(self, played: int) -> str:
        return f"{self.seating.key}.exchanges.{self.seating.hand - played // self.seats}"

    def exchange_keys(self) -> tuple[str, ...]:
        return tuple(self.exchange_key(played) for played in self.seating.exchanges)

    def to_move(self) -> list[int]:
        if self.lost and not self.over:
            return [self.turn] if self.turn_known else list(range(self.seats))
        if self.over or self.undealt:
            return []
        if self.to_give:
            return [seat for seat, gift in enumerate(self.gifts) if gift is None]
        return [self.turn]
