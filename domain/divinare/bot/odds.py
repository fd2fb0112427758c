"""The chance of each final count on each board."""

from __future__ import annotations

from collections import defaultdict
from math import comb

from tablelog.domain.data import Json
from tablelog.domain.divinare.actions import COLOURS
from tablelog.domain.divinare.bot.unseen import layouts, left_in_deck, named, unnamed
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message

_ASSUMPTION = Message(
    "The odds are exact if the others' choices say nothing: they assume that each card "
    "played or given was picked blindly from the hand."
)


def chances_of_more(of_colour: int, pool: int, drawn: int) -> dict[int, float]:
    """How many of a colour come when cards are drawn from a pool."""
    counts = range(max(drawn - (pool - of_colour), 0), min(of_colour, drawn) + 1)
    ways = comb(pool, drawn)
    return {n: comb(of_colour, n) * comb(pool - of_colour, drawn - n) / ways for n in counts}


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
    for layout, chance in layouts(table).items():
        sure, left = named(layout), left_in_deck(table, layout)
        blanks = unnamed(layout) + len(table.cards.undealt) * table.seating.hand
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
            for more, share in chances_of_more(left[colour], sum(left), blanks).items():
                board[sure[colour] + more] += chance * share
    return boards
