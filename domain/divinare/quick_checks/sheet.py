"""Asks what the score sheet gives a player for one round."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.rules.quick_checks import Interview, Option, Question, number_question
from tablelog.domain.text.normalising import plain

TOTALS = "totals"
_POSSIBLE = range(-999, 1000)
_USUAL_POINTS = range(-6, 15)


class OnTheSheet(NamedTuple):
    points: int | None
    totals: tuple[int, int] | None = None  # before the round and after it, if they gave the points


def ask_sheet(player: str, seat: int, interview: Interview) -> OnTheSheet:
    options = [
        Option(TOTALS, Message("The sheet has only running totals")),
        *(Option(str(n), str(n), group=Message("This round alone")) for n in _USUAL_POINTS),
    ]
    text = Message(
        "How many points does the sheet give {player} for this round alone?", player=player
    )
    question = Question("sheet", text, options, seat, _POSSIBLE, respell=plain)
    answer = interview.one(question)
    if answer != TOTALS:
        return OnTheSheet(None if answer is None else int(answer))

    def total(name: str, text: Message) -> int | None:
        asked = number_question(name, text, (), seat, _POSSIBLE)
        return interview.number(asked._replace(respell=plain))

    before = total("before", Message("What was {player}'s total before this round?", player=player))
    after = total("after", Message("What is {player}'s total after this round?", player=player))
    if before is None or after is None:
        return OnTheSheet(None)
    return OnTheSheet(after - before, (before, after))
