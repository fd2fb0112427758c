"""What the read model keeps about a game: a line for lists, and its result for standings."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import pledges
from tablelog.domain.text.typed import fold
from tablelog.projections.judgement import Judgement
from tablelog.projections.official_result import Ranking


class Summary(NamedTuple):
    """Only what is public, even while a hosted game runs."""

    id: str | None
    game: str
    players: list[str]
    tournament: str | None
    stage: str | None
    table: str | None
    date: str | None
    hosted: bool
    round: int
    steps: int
    finished: bool
    verdict: str
    winners: list[str]


class Selection(NamedTuple):
    """Which games are wanted. None is any."""

    tournament: str | None = None
    stage: str | None = None

    def excludes(self, game: Summary) -> str | None:
        """Why the game is not among them, if it is not."""
        for key, wanted, own in zip(self._fields, self, (game.tournament, game.stage), strict=True):
            if wanted is not None and fold(own or "") != fold(wanted):
                return f"its {key} is '{own}'" if own else f"it names no {key}"
        return None


class GameResult(NamedTuple):
    outcomes: list[Ranking]  # none for a void game; several after a weighted ruling
    open_faults: int
    open_claims: int

    def as_json(self) -> Json:
        return {**self._asdict(), "outcomes": [outcome._asdict() for outcome in self.outcomes]}


class Listed(NamedTuple):
    summary: Summary
    result: GameResult | None  # None until the game is finished
    # The first links and the last of a game that came with no id, by which a near copy shows.
    outline: tuple[bytes, ...]

    def as_json(self) -> Json:
        return {**self.summary._asdict(), "result": self.result and self.result.as_json()}


def summary_of(record: Record, verdict: str, judgement: Judgement) -> Summary:
    header = record.header
    return Summary(
        id=header.get("id"),
        game=record.setup.rules.name,
        players=list(record.setup.players),
        tournament=header.get("tournament"),
        stage=header.get("stage"),
        table=header.get("table"),
        date=header.get("date"),
        hosted=bool(pledges(record.entries)),
        round=judgement.run.table.round,
        steps=len(judgement.line.steps()),
        finished=judgement.finished,
        verdict=verdict,
        winners=judgement.winners,
    )


def result_of(judgement: Judgement, open_claims: int) -> GameResult:
    open_faults = sum(not f.ruling and f.cause is None for f in judgement.findings)
    return GameResult(list(judgement.outcomes), open_faults, open_claims)
