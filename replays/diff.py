"""Where two lines of play part, and what differs at their ends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple, TypeVar

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Hole, StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.header_writer import header_fields
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.board import board_of
from tablelog.projections.timeline import Frame, frames

V = TypeVar("V")


class Difference(NamedTuple):
    """What `diff --json` gives. Each pair holds the first game's value, then the second's."""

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
    game, other_game = (judgement.record.setup.rules.name for judgement in both)
    if game != other_game:
        raise TablelogError(
            Message(
                "a game of {game} cannot be compared with one of {other}",
                game=game,
                other=other_game,
            )
        )
    shared_steps, parting = _parting(first, second, viewer)
    header = _differing(_header(first), _header(second))
    state = _differing(_flat_state(first, viewer), _flat_state(second, viewer))
    official = [dict(judgement.official) for judgement in both]
    return Difference(
        same=not (any(parting) or header or state) and official[0] == official[1],
        shared_steps=shared_steps,
        parting=parting,
        finished=[judgement.finished for judgement in both],
        scores=[dict(judgement.scores) for judgement in both],
        official=official,
        winners=[judgement.winners for judgement in both],
        header=header,
        state=state,
    )


def _parting(first: Judgement, second: Judgement, viewer: int) -> tuple[int, list[Json | None]]:
    """How many steps the two share, and the line that each has next."""
    shared_steps = 0
    for one, other in zip_longest(_compared_moments(first), _compared_moments(second)):
        if one is None or other is None or one.event != other.event:
            return shared_steps, [_described(first, one, viewer), _described(second, other, viewer)]
        if isinstance(one.event, StepEvent):
            shared_steps += 1
    return shared_steps, [None, None]


def _compared_moments(judgement: Judgement) -> list[Moment]:
    """The steps; and where a round has none, or below a hole, what stands in for them."""
    found, without_steps = [], True
    for moment in judgement.line_of_play.live():
        if moment.ref and moment.ref.kind == "round":
            without_steps = moment.closing_sightings is not None
        if isinstance(moment.event, Hole):
            without_steps = True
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


def _flat_state(judgement: Judgement, viewer: int) -> dict[str, object]:
    return dict(_flat(board_of(judgement.run, viewer).state))


def _flat(state: Json, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each value by its dotted path. A card stands as its id."""
    for key, value in state.items():
        if isinstance(value, dict) and "id" not in value:
            yield from _flat(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            yield prefix + key, list(map(_id_if_a_card, value))
        else:
            yield prefix + key, _id_if_a_card(value)


def _id_if_a_card(value: object) -> object:
    return value.get("id", value) if isinstance(value, dict) else value


def _differing(first: Mapping[str, V], second: Mapping[str, V]) -> dict[str, list[V | None]]:
    pairs = {key: [first.get(key), second.get(key)] for key in {**first, **second}}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def first_parting(first: Judgement, second: Judgement, viewer: int = EVERYTHING) -> Json | None:
    """Of one record under two editions: the first step that they judge or reckon differently."""
    for own, other in zip(frames(first, viewer), frames(second, viewer), strict=False):
        here, there = _reckoning(own), _reckoning(other)
        if here != there:
            return {
                "step": str(own.moment.ref),
                "line": own.moment.entry.line,
                "text": own.text,
                "own": [sentence for sentence in here if sentence not in there],
                "other": [sentence for sentence in there if sentence not in here],
            }
    return None


def _reckoning(frame: Frame) -> list[str]:
    """Its sums, findings and totals."""
    sentences = frame.sentences(frame.opening + frame.all_effects())
    for finding in frame.all_findings():
        sentences.append(Message("{rule}: {fault}", rule=finding.rule, fault=finding.message))
    scores = frame.board.scores.items()
    totals = [f"{name} {'?' if total is None else total}" for name, total in scores]
    return [*sentences, Message("Totals: {totals:commas}.", totals=totals)]
