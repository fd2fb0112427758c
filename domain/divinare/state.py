"""The state of a game of Divinare. What a record leaves unknown of it is kept apart."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from tablelog.domain.divinare.actions import (
    COLOURS,
    NO_CARDS,
    NOT_KNOWN,
    UNKNOWN_MARK,
    UNKNOWN_SPACE,
    Cards,
    Space,
)
from tablelog.domain.divinare.components.figures import Figures, Seating
from tablelog.domain.divinare.movements import Movement
from tablelog.domain.divinare.names import colour_name
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.unchecked import Need, Unchecked

NO_EXTRA_CARDS = (0,) * len(COLOURS)

Tokens = frozenset[tuple[int, int]]  # the colour and seat of each


class SeenBoard(NamedTuple):
    """What the `board` lines have said of a board itself."""

    marks: Mapping[int, str] = {}  # by space
    minimum: int | None = None
    leaves_tokens_open: bool = False  # and no estimate says where those can stand

    def for_next_round(self, *, keep_minimum: bool) -> SeenBoard:
        marks = {space: mark for space, mark in self.marks.items() if mark != UNKNOWN_MARK}
        is_kept = keep_minimum and self.minimum != NOT_KNOWN
        return SeenBoard(marks, self.minimum if is_kept else None)


NOTHING_SEEN = (SeenBoard(),) * len(COLOURS)


class FinalBoards(NamedTuple):
    """A finished round's boards, from which the score sheet is drawn when it is asked for."""

    round: int
    counts: tuple[int, ...]
    tokens: tuple[tuple[Space, ...], ...]
    extra_cards: tuple[int, ...]  # as in `Unknowns`
    seen: tuple[SeenBoard, ...] = NOTHING_SEEN


@dataclass(slots=True)
class RoundCards:
    """The cards of the open round, from the deal to the boards."""

    hands: list[list[int]]  # what each player surely holds, and how many unknown cards besides
    undealt: frozenset[int]  # the seats that have no hand yet
    to_give: int  # 0 when no exchange is open
    gifts: list[Cards | None]  # in the latest exchange
    history: list[Movement]
    spaces: list[Space]  # where each play of the history sent its token
    dealt: Cards = NO_CARDS  # to all seats together
    begun: bool = False  # someone has given or played, so it is too late to deal

    def copy(self) -> RoundCards:
        return RoundCards(
            [hand[:] for hand in self.hands],
            self.undealt,
            self.to_give,
            self.gifts[:],
            self.history[:],
            self.spaces[:],
            self.dealt,
            self.begun,
        )


class BeforeScoring(NamedTuple):
    """What is needed to score the latest round again."""

    totals: tuple[int | None, ...]
    unchecked: frozenset[Unchecked]
    trusted_count: int
    off_board: Tokens


@dataclass(slots=True)
class Scores:
    totals: list[int | None]
    rounds: tuple[FinalBoards, ...] = ()
    trusted: tuple[tuple[int, int, int], ...] = ()  # round, seat and total
    off_board: Tokens = frozenset()  # scored in the centre, since the board lacks their space
    before_latest: BeforeScoring | None = None

    def copy(self) -> Scores:
        return Scores(self.totals[:], self.rounds, self.trusted, self.off_board, self.before_latest)


@dataclass(slots=True)
class Unknowns:
    """What the record does not say."""

    # Of the whole game.
    lines_omitted: bool = False
    rounds_with_unknown_cards: tuple[int, ...] = ()
    # Rounds without steps, of which only some boards are given. They bound, but do not score.
    partly_seen_rounds: tuple[FinalBoards, ...] = ()

    # Of the open round.
    has_holes: bool = False
    after_skip: bool = False  # no hand is known, and `Table.played` is only a lower bound
    turn: bool = False
    all_hands: bool = True  # no card has been named but those that were played
    extra_cards: tuple[int, ...] = NO_EXTRA_CARDS  # by colour: at most so many above the count

    def for_next_round(self) -> Unknowns:
        return Unknowns(self.lines_omitted, self.rounds_with_unknown_cards, self.partly_seen_rounds)

    def copy(self) -> Unknowns:
        return Unknowns(
            self.lines_omitted,
            self.rounds_with_unknown_cards,
            self.partly_seen_rounds,
            self.has_holes,
            self.after_skip,
            self.turn,
            self.all_hands,
            self.extra_cards,
        )


@dataclass(slots=True)
class FaultTraces:
    """What illegal steps have left in the open round, so that each fault is found once."""

    turn_upset_at: int = 0  # the first play out of turn, until the order is right again
    overfull: frozenset[int] = frozenset()  # colours of which the round has more than the deck
    off_board: Tokens = frozenset()  # sent to a space that the board lacks

    def copy(self) -> FaultTraces:
        return FaultTraces(self.turn_upset_at, self.overfull, self.off_board)


class Table:
    def __init__(self, conditions: Conditions[Figures]) -> None:
        self.conditions = conditions
        self.figures = conditions.figures
        self.seats = len(conditions.players)
        seatings = self.figures.seatings  # any will do for a result alone
        self.seating: Seating = seatings.get(self.seats) or seatings[max(seatings)]
        self.scores = Scores([0] * self.seats)
        self.unknown = Unknowns()
        self.unchecked: frozenset[Unchecked] = frozenset()
        self.seen = NOTHING_SEEN
        self.begin_round(0)
        self.over = True

    def begin_round(self, number: int) -> None:
        seats = self.seats
        self.round = number
        self.over = False
        self.start = self.starter_of(number)
        self.turn = self.start
        self.played = 0
        self.plays = [0] * seats  # by seat
        self.counts = [0] * len(COLOURS)
        self.tokens: list[list[Space]] = [[None] * seats for _ in COLOURS]
        self.cards = RoundCards(
            hands=[list(NO_CARDS) for _ in range(seats)],
            undealt=frozenset(range(seats)),
            to_give=self.seating.exchanges.get(0, 0),
            gifts=[None] * seats,
            history=[],
            spaces=[],
        )
        self.unknown = self.unknown.for_next_round()
        self.traces = FaultTraces()
        if self.seen is not NOTHING_SEEN:
            is_printed = self.conditions.options["minimum"] == "lowest-space"
            self.seen = tuple(each.for_next_round(keep_minimum=is_printed) for each in self.seen)

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.conditions, other.figures = self.conditions, self.figures
        other.seats, other.seating = self.seats, self.seating
        other.scores = self.scores.copy()
        other.unknown = self.unknown.copy()
        other.unchecked, other.seen = self.unchecked, self.seen
        other.round, other.over = self.round, self.over
        other.start, other.turn = self.start, self.turn
        other.played, other.plays = self.played, self.plays[:]
        other.counts = self.counts[:]
        other.tokens = [board[:] for board in self.tokens]
        other.cards = self.cards.copy()
        other.traces = self.traces.copy()
        return other

    @property
    def last_round(self) -> int:
        return self.seating.rounds

    def starter_of(self, number: int) -> int:
        direction = 1 if self.conditions.options["next-start"] == "left" else -1
        return (self.conditions.starter + direction * max(number - 1, 0)) % self.seats

    def leave_unchecked(self, need: Need, seat: int, colour: int | None = None) -> None:
        board = "" if colour is None else colour_name(colour)
        self.unchecked |= {Unchecked(need, self.round, seat, board)}

    def board_is_known(self, colour: int) -> bool:
        return not self.unknown.extra_cards[colour] and UNKNOWN_SPACE not in self.tokens[colour]

    def has_space(self, colour: int, space: int) -> bool:
        """One that someone has seen is there, whatever the edition's estimate."""
        return space in self.figures.boards[colour].spaces or space in self.seen[colour].marks

    def boards_now(self) -> FinalBoards:
        tokens = tuple(map(tuple, self.tokens))
        return FinalBoards(
            self.round, tuple(self.counts), tokens, self.unknown.extra_cards, self.seen
        )

    def right_of(self, seat: int) -> int:
        return (seat - 1) % self.seats

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def plays_if_in_turn(self) -> list[int]:
        """How many of the round's cards each seat has played, if all kept to their turns."""
        plays = [self.played // self.seats] * self.seats
        for offset in range(self.played % self.seats):
            plays[(self.start + offset) % self.seats] += 1
        return plays

    def may_be_at_start(self) -> bool:
        """Whether the turn can be the start player's, as it is at an exchange and at the end."""
        return self.unknown.turn or self.turn == self.start

    def exchange_key(self, played: int) -> str:
        return f"{self.seating.key}.exchanges.{self.seating.hand - played // self.seats}"

    def exchange_keys(self) -> tuple[str, ...]:
        return tuple(self.exchange_key(played) for played in self.seating.exchanges)

    def to_move(self) -> list[int]:
        if self.over:
            return []
        if self.unknown.after_skip:
            return list(range(self.seats)) if self.unknown.turn else [self.turn]
        cards = self.cards
        if cards.undealt:
            return []
        if cards.to_give:
            return [seat for seat, gift in enumerate(cards.gifts) if gift is None]
        return [self.turn]
