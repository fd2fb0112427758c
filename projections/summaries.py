"""What the read model keeps about a game: a line for lists, and its result for standings."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.rulings import Amended
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import chained
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.ids import looks_derived
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import seed_commitments
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import Ranking
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.decisions import Bye
from tablelog.domain.tournament.labels import date_title, label_key, table_title

DAMAGED = "damaged"  # listed instead of a verdict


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

    @property
    def title(self) -> Message:
        """What people call it."""
        if self.date and self.table and not self.stage:
            table, date = table_title(None, self.table), date_title(self.date)
            return Message("{table} on {date}", table=table, date=date)
        if self.stage or self.table:
            return table_title(self.stage, self.table)
        return Message("the game of {players:commas}", players=self.players)


class Content(NamedTuple):
    """What is compared to tell whether two records say the same."""

    totals: list[dict[str, int | None]]  # signed, and before and after penalties; by folded name
    result_alone: bool  # it has no play, no claim and no ruling
    lines: str  # a hash of the lines below the header; while a game runs here, its last link
    has_play: bool = False
    signed: list[int | None] | None = None  # the totals as they were entered, in seat order
    places: list[int | None] | None = None  # the same for a `place` line
    before_penalties: list[int | None] | None = None  # the totals that a correction begins with
    corrections: int = 0
    rulings: int = 0  # in force, apart from the corrections


class Selection(NamedTuple):
    """Which games are wanted. None is any."""

    tournament: str | None = None
    stage: str | None = None

    def includes(self, game: Summary) -> bool:
        return self._has_tournament_of(game) and self._has_stage_of(game)

    def includes_bye(self, tournament: str, bye: Bye) -> bool:
        if self.tournament is not None and fold(tournament) != fold(self.tournament):
            return False
        return self.stage is None or label_key(bye.stage) == label_key(self.stage)

    def why_excluded(self, game: Summary) -> Message:
        """For a game that it does not include."""
        if not self._has_tournament_of(game):
            if game.tournament:
                return Message("its tournament is '{name}'", name=game.tournament)
            return Message("it names no tournament")
        if game.stage:
            return Message("its stage is '{name}'", name=game.stage)
        return Message("it names no stage")

    def _has_tournament_of(self, game: Summary) -> bool:
        return self.tournament is None or fold(game.tournament or "") == fold(self.tournament)

    def _has_stage_of(self, game: Summary) -> bool:
        return self.stage is None or label_key(game.stage) == label_key(self.stage)


class GameResult(NamedTuple):
    outcomes: list[Ranking]  # none for a void game; several after a weighted ruling
    open_faults: int
    open_claims: int

    @property
    def is_disputed(self) -> bool:
        return bool(self.open_faults or self.open_claims)

    def as_json(self) -> Json:
        return {**self._asdict(), "outcomes": [outcome._asdict() for outcome in self.outcomes]}


class Listed(NamedTuple):
    summary: Summary
    result: GameResult | None  # None until the game is finished
    # For a game that came with no id: the first links and the last, to find near copies by.
    outline: tuple[bytes, ...]
    open_claims: int = 0
    content: Content | None = None  # None for a damaged game
    taken_back: bool = False  # its tournament knows this, not the stored list
    running_at: int = 0  # its stream's version, if it is a hosted game that runs in this store

    def as_json(self) -> Json:
        return {
            **self.summary._asdict(),
            "title": self.summary.title,
            "result": self.result.as_json() if self.result else None,
            "open_claims": self.open_claims,
            "taken_back": self.taken_back,
        }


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
        hosted=bool(seed_commitments(record.entries)),
        round=judgement.run.table.round,
        steps=len(judgement.line_of_play.steps()),
        finished=judgement.finished,
        verdict=verdict,
        winners=judgement.winners,
    )


def result_of(judgement: Judgement, open_claims: int) -> GameResult:
    open_faults = sum(not f.ruling and f.cause is None for f in judgement.findings)
    return GameResult(list(judgement.outcomes), open_faults, open_claims)


def content_of(judgement: Judgement) -> Content:
    record, players = judgement.record, judgement.record.setup.players
    signed, places = judgement.declared, judgement.declared_places
    known: list[Mapping[str, int | None] | None] = [signed]
    if judgement.finished:
        known += [judgement.before_penalties, judgement.official]
    totals = [
        {fold(name): total for name, total in each.items()}
        for each in known
        if each and None not in each.values()
    ]
    lines = "\n".join(write_event(record.setup, entry.event) for entry in chained(record.entries))

    def in_seat_order(numbers: Mapping[str, int | None] | None) -> list[int | None] | None:
        ordered = [(numbers or {}).get(name) for name in players]
        return ordered if any(number is not None for number in ordered) else None

    return Content(
        totals=totals,
        result_alone=record.is_result_alone and not judgement.disputes,
        lines=sha256(fold(lines).encode()).hexdigest()[:24],
        has_play=not record.is_result_alone,
        signed=in_seat_order(signed),
        places=in_seat_order(places),
        before_penalties=in_seat_order(
            signed if judgement.recounted_result else judgement.before_penalties or signed
        ),
        corrections=record.corrections,
        rulings=sum(not isinstance(ruling, Amended) for ruling in judgement.rulings),
    )


def has_own_id(game_id: str | None) -> bool:
    """False too for the id that the store derives for a record that has none."""
    return bool(game_id) and not looks_derived(game_id or "")
