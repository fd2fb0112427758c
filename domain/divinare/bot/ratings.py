"""Rates a seat's moves from the odds. It reads no hand or gift that the seat has not seen."""

from __future__ import annotations

from functools import lru_cache

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import COLOURS, UNKNOWN, Space
from tablelog.domain.divinare.bot.odds import chances_of_more
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.moves import gives, plays
from tablelog.domain.divinare.scoring import token_points
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.conditions import Conditions

_COLOURS = range(len(COLOURS))
# These were found by letting bots play each other. Two are by the cards of a colour still held:
# none, one, more.
_STAYS = (0.85, 0.55, 0.3)  # how likely a token is not to move again, with exchanges to come
_LATER = (0.0, 0.3, 0.1)  # what it is worth to move on that board later, knowing more
_STILL_FREE = 0.55  # how much of a space's worth is left once others may have taken it


def rate(table: Table, seat: int, every: bool) -> list[tuple[float, StepEvent]]:
    hand, known = table.hands[seat], _known(table, seat)
    boards = {c: _Outlook(table, seat, c, known) for c in _COLOURS if hand[c]}
    if table.to_give:
        kept = {
            c: [board.worth(board.token, hand[c] - given) for given in range(hand[c] + 1)]
            for c, board in boards.items()
        }
        return [
            (sum([worth[give.cards[c]] for c, worth in kept.items()]), give)
            for give in gives(table, seat)
        ]
    now = {c: board.worth(board.token, hand[c]) for c, board in boards.items()}
    return [
        (boards[c := play.colour].worth(play.space, hand[c] - 1) - now[c], play)
        for play in plays(table)
    ]


def _known(table: Table, seat: int) -> list[int]:
    """Cards surely in the round: played, held, or given away and not seen since."""
    away, reach, seats = [0] * len(COLOURS), 0, table.seats
    received: tuple[int, ...] = ()
    given: tuple[int, ...] = ()
    for kind, other, cards in table.history:
        if kind == movements.PLAY:
            if cards[0] != UNKNOWN and away[cards[0]] and 0 < (seat - other) % seats <= reach:
                away[cards[0]] -= 1
        elif kind == movements.GIVE:
            if other == seat:
                given = cards
            elif other == (seat + 1) % seats:
                received = cards
        elif kind == movements.ARRIVE:
            if reach >= seats - 1:  # a card may have come all the way round
                away = [max(away[c] - received[c], 0) for c in _COLOURS]
            away = [away[c] + given[c] for c in _COLOURS]
            reach += 1
    return [table.counts[c] + table.hands[seat][c] + away[c] for c in _COLOURS]


class _Outlook:
    """What one board is likely to bring a seat."""

    def __init__(self, table: Table, seat: int, colour: int, known: list[int]) -> None:
        tokens = table.tokens[colour]
        self.token = tokens[seat]
        lowest = table.figures.boards[colour].spaces[0]
        if table.conditions.options["minimum"] == "lowest-token":
            others = [n for other, n in enumerate(tokens) if n is not None and other != seat]
            lowest = min(others, default=table.seating.plays)
        self.points = _expected(table.conditions, colour, known[colour], sum(known), lowest)
        free = (n for n in self.points if n is None or n == self.token or n not in tokens)
        self.best = next(free)
        self.first = self.points[self.best] * _STILL_FREE
        self.second = self.points[next(free, None)] * _STILL_FREE
        exchanges_to_come = table.played < max(table.seating.exchanges, default=0)
        self.stays = _STAYS if exchanges_to_come else (1, 0, 0)

    def worth(self, token: Space, cards: int) -> float:
        """With the token on this space, and so many cards that would each move it."""
        cards = min(cards, 2)
        elsewhere = self.second if token == self.best and cards < 2 else self.first
        stays = self.stays[cards]
        return stays * self.points[token] + (1 - stays) * elsewhere + _LATER[cards]


@lru_cache(maxsize=20_000)
def _expected(
    conditions: Conditions[Figures], colour: int, known: int, all_known: int, lowest: int
) -> dict[Space, float]:
    """The mean points of each space, best first."""
    table = Table(conditions)
    deck = table.figures.deck
    pool = max(sum(deck) - all_known, 0)
    left = min(max(deck[colour] - known, 0), pool)
    chances = chances_of_more(left, pool, max(table.seating.plays - all_known, 0))
    points: dict[Space, float] = {None: 0.0}
    for space in table.figures.boards[colour].spaces:
        points[space] = sum(
            chance * token_points(table, colour, space, known + more)[1]
            for more, chance in chances.items()
            if known + more >= min(lowest, space)
        )
    return dict(sorted(points.items(), key=lambda item: -item[1]))
