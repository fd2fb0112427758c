"""The chance of each final count on each board."""

from __future__ import annotations

from collections import defaultdict

from tablelog.domain.data import Json
from tablelog.domain.divinare.actions import COLOURS
from tablelog.domain.divinare.bridge.figures import figures_of
from tablelog.domain.divinare.bridge.packing import cards_in, history_of, pile_of
from tablelog.domain.divinare.bridge.unseen import check_boards_known, tracked
from tablelog.domain.divinare.engine.forecasts import chance_of_more
from tablelog.domain.divinare.engine.piles import without
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message

_ASSUMPTION = Message(
    "The odds are exact if the others' choices say nothing: they assume that each card "
    "played or given was picked blindly from the hand."
)


def odds(table: Table) -> Json:
    if not table.over:
        boards = _final_counts(table)
    elif (
        table.scores.rounds
        and table.scores.rounds[-1].round == table.round
        and not any(table.unknown.extra_cards)
    ):
        boards = [{count: 1.0} for count in table.counts]
    else:
        raise TablelogError(
            Message("there are no odds here: the record gives no cards at this point")
        )
    return {
        "round": table.round,
        "boards": {
            colour: [{"count": count, "chance": board[count]} for count in sorted(board)]
            for colour, board in zip(COLOURS, boards, strict=True)
        },
        "assumptions": [_ASSUMPTION],
    }


def _final_counts(table: Table) -> list[dict[int, float]]:
    boards: list[dict[int, float]] = [defaultdict(float) for _ in COLOURS]
    for cards, chance in _cards_in_the_round(table).items():
        *sure, blanks = cards_in(cards)
        left = cards_in(without(pile_of(table.figures.deck), cards))
        blanks += len(table.cards.undealt) * table.seating.hand
        if sum(sure) + blanks != table.seating.plays:
            raise TablelogError(
                Message(
                    "there are no odds here: a fault has left round {round} with "
                    "{cards} cards, not {due}",
                    round=table.round,
                    cards=sum(sure) + blanks,
                    due=table.seating.plays,
                )
            )
        for colour, board in enumerate(boards):
            for more in range(left[colour] + 1):
                if share := chance_of_more(more, left[colour], sum(left), blanks):
                    board[sure[colour] + more] += chance * share
    return boards


def _cards_in_the_round(table: Table) -> dict[int, float]:
    """The chance of each pile that they may make, with blanks for those that can be any."""
    check_boards_known(table)
    history = history_of(table, figures_of(table))
    layouts = tracked(table, history, pile_of(table.figures.deck)).layouts
    chances: dict[int, float] = defaultdict(float)
    for layout in range(layouts.count):
        if chance := layouts.chance(layout):
            chances[layouts.cards(layout)] += chance
    return chances
