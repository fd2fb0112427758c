"""The signed, recomputed and official results, as columns to set side by side."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.events.rulings import WHOLE
from tablelog.domain.messages import Message, in_context
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import Ranking, Totals, places_by
from tablelog.domain.referee.penalties import penalties_in, ranking_of
from tablelog.replays.audit import sentences
from tablelog.replays.audit.audit import Audit


class Column(NamedTuple):
    title: Message
    scores: Totals | None
    places: dict[str, int]

    @property
    def has_totals(self) -> bool:
        return any(total is not None for total in (self.scores or {}).values())


def result_columns(audit: Audit) -> list[Column]:
    signed, scores = audit.declared, sentences.recomputed(audit)
    weighted = [
        Column(Message("Official, {weight:.0%}", weight=o["weight"]), o["scores"], o["places"])
        for o in audit.outcomes
    ]
    official = Column(Message(in_context("result", "Official")), audit.official, audit.places)
    return [
        Column(Message("Signed"), signed, sentences.signed_places(audit)),
        Column(Message("Recomputed"), scores, places_by(scores) if audit.finished else {}),
        *(weighted or [official]),
    ]


def outcomes_shown(judged: Judgement) -> list[Ranking]:
    """A branch's are given after the game's penalties, as if a ruling had assigned it."""
    penalties = penalties_in(moment.event for moment in judged.rulings_of_the_game)
    if judged.is_main or not penalties:
        return judged.outcomes
    return [ranking_of(WHOLE, judged.official, penalties, finished=judged.finished)]
