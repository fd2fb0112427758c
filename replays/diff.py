"""Where two lines of play part, and what differs at their ends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple, TypeVar

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Hole, StepEvent
from tablelog.domain.notation.header.writer import header_fields
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.timeline import Frame, frames
from tablelog.replays.position import Position

V = TypeVar("V")


class Difference(NamedTuple):
    """What `diff --json` gives. Each pair holds the first line's value, then the second's."""

    same: bool
    shared_steps: int
    parting: list[Json | None]
    finished: list[bool]
    scores: list[dict[str, int | None]]
    official: list[dict[str, int | None]]
    winners: list[list[str]]
    header: dict[str, list[str | None]]
    state: dict[str, list[Any]]

    def as_json(self) -> Json:
        return self._asdict()


def compare(first: Judgement, second: Judgement, viewer: int = EVERYTHING) -> Difference:
    both = first, second
    games = [judgement.record.setup.rules.name for judgement in both]
    if games[0] != games[1]:
        raise TablelogError(f"a game of {games[0]} cannot be compared with one of {games[1]}")
    shared, parting = 0, list[Json | None]((None, None))
    for pair in zip_longest(*map(_lines, both)):
        if not all(pair) or pair[0].event != pair[1].event:
            parting = [_described(j, m, viewer) for j, m in zip(both, pair, strict=True)]
            break
        shared += isinstance(pair[0].event, StepEvent)
    headers = [_header(judgement) for judgement in both]
    views = [dict(_flat(Position(j.run).state(viewer))) for j in both]
    official = [dict(judgement.official) for judgement in both]
    header, state = _differing(*headers), _differing(*views)
    return Difference(
        not (any(parting) or header or state) and official[0] == official[1],
        shared,
        parting,
        [judgement.finished for judgement in both],
        [dict(judgement.scores) for judgement in both],
        official,
        [judgement.winners for judgement in both],
        header,
        state,
    )


def _lines(judgement: Judgement) -> list[Moment]:
    """The steps; and where a round has none, or below a hole, what stands in for them."""
    found, without_steps = [], True
    for moment in judgement.line_of_play.live():
        if moment.ref and moment.ref.kind == "round":
            without_steps = moment.stated is not None
        without_steps |= isinstance(moment.event, Hole)
        if isinstance(moment.event, StepEvent) or (moment.ref and without_steps):
            found.append(moment)
    return found


def _header(judgement: Judgement) -> dict[str, str]:
    fields = header_fields(judgement.record.header)
    options = {f"option {name}": value for name, value in judgement.record.setup.options.items()}
    return {key: value for key, value in fields if key not in ("id", "option")} | options


def _described(judgement: Judgement, moment: Moment | None, viewer: int) -> Json | None:
    if moment is None:
        return None
    setup = judgement.record.setup
    text = write_event(setup, seen_at_the_time(setup, moment.event, viewer))
    return {"step": str(moment.ref), "line": moment.entry.line, "text": text}


def _flat(state: Json, prefix: str = "") -> Iterator[tuple[str, object]]:
    def named(value: object) -> object:
        return value.get("id", value) if isinstance(value, dict) else value

    for key, value in state.items():
        if isinstance(value, dict) and "id" not in value:
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, list(map(named, value)) if isinstance(value, list) else named(value)


def _differing(first: Mapping[str, V], second: Mapping[str, V]) -> dict[str, list[V | None]]:
    pairs = {key: [first.get(key), second.get(key)] for key in {**first, **second}}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def first_parting(first: Judgement, second: Judgement, viewer: int = EVERYTHING) -> Json | None:
    """Of one record under two editions: the first step that they judge or reckon differently."""

    def told(frame: Frame) -> list[str]:
        totals = frame.board.scores.items()
        scores = ", ".join(f"{name} {'?' if n is None else n}" for name, n in totals)
        findings = [f"{finding.rule}: {finding.message}" for finding in frame.all_findings()]
        return [
            *frame.sentences(frame.opening + frame.all_effects()),
            *findings,
            f"Totals: {scores}.",
        ]

    for own, other in zip(frames(first, viewer), frames(second, viewer), strict=False):
        if (here := told(own)) != (there := told(other)):
            return {
                "step": str(own.moment.ref),
                "line": own.moment.entry.line,
                "text": own.text,
                "own": [sentence for sentence in here if sentence not in there],
                "other": [sentence for sentence in there if sentence not in here],
            }
    return None
