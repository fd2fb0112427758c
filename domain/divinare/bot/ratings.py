"""Rates a seat's moves from the odds. It reads no hand or gift that the seat has not seen."""

from __future__ import annotations

from functools import lru_cache

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import COLOURS, UNKNOWN, Space
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.engine.forecasts import chance_of_more
from tablelog.domain.divinare.moves import gives, plays
from tablelog.domain.divinare.scoring import token_points
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.conditions import Conditions

_COLOURS = range(len(COLOURS))
# These were found by letting bots play each other. The two tuples are indexed by how many
# cards of the colour are still held: none, one, more.
_STAYS = (0.85, 0.55, 0.3)  # how likely a token is not to move again, with exchanges to come
_LATER = (0.0, 0.3, 0.1)  # what it is worth to move on that board later, knowing more
_STILL_FREE = 0.55  # how much of a space's worth is left once others may have taken it


def rate(table: Table, seat: int, every: bool) -> list[tuple[float, StepEvent]]:
    hand, known = table.cards.hands[seat], _known(table, seat)
    boards = {colour: _Outlook(table, seat, colour, known) for colour in _COLOURS if hand[colour]}
    if table.cards.to_give:
        return _rate_gives(table, seat, boards)
    now = {colour: board.worth(board.token, hand[colour]) for colour, board in boards.items()}
    rated: list[tuple[float, StepEvent]] = []
    for play in plays(table):
        colour = play.colour
        rated.append((boards[colour].worth(play.space, hand[colour] - 1) - now[colour], play))
    return rated


def _rate_gives(
    table: Table, seat: int, boards: dict[int, _Outlook]
) -> list[tuple[float, StepEvent]]:
    """A gift is worth what the cards that stay in the hand are."""
    hand = table.cards.hands[seat]
    by_cards_given = {}
    for colour, board in boards.items():
        kept = range(hand[colour], -1, -1)
        by_cards_given[colour] = [board.worth(board.token, cards) for cards in kept]
    return [
        (sum([worth[give.cards[colour]] for colour, worth in by_cards_given.items()]), give)
        for give in gives(table, seat)
    ]


def _known(table: Table, seat: int) -> list[int]:
    """Cards surely in the round: played, held, or given away and not seen since."""
    seats = table.seats
    away = [0] * len(COLOURS)
    reach = 0  # how many seats to the right a given card can have travelled
    received: tuple[int, ...] = ()
    given: tuple[int, ...] = ()
    for kind, other, cards in table.cards.history:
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
    hand = table.cards.hands[seat]
    return [table.counts[c] + hand[c] + away[c] for c in _COLOURS]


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
        self.best_space = next(free)
        self.best_points = self.points[self.best_space] * _STILL_FREE
        self.second_points = self.points[next(free, None)] * _STILL_FREE
        exchanges_to_come = table.played < max(table.seating.exchanges, default=0)
        self.stays = _STAYS if exchanges_to_come else (1, 0, 0)

    def worth(self, token: Space, cards: int) -> float:
        """With the token on this space, and so many cards that would each move it."""
        cards = min(cards, 2)
        elsewhere = (
            self.second_points if token == self.best_space and cards < 2 else self.best_points
        )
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
    drawn = max(table.seating.plays - all_known, 0)
    chances = {more: chance_of_more(more, left, pool, drawn) for more in range(left + 1)}
    points: dict[Space, float] = {None: 0.0}
    for space in table.figures.boards[colour].spaces:
        points[space] = sum(
            chance * token_points(table, colour, space, known + more)[1]
            for more, chance in chances.items()
            if known + more >= min(lowest, space)
        )
    return dict(sorted(points.items(), key=lambda item: -item[1]))
