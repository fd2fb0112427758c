"""Where in a record the lines of a quick check go, and which `round` and `...` lines they need."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tablelog.domain.errors import ConflictError
from tablelog.domain.events.lines import (
    Claim,
    Event,
    Note,
    Places,
    PlayerStep,
    Result,
    Round,
    Score,
    Skip,
    StepEvent,
    UnknownStep,
)
from tablelog.domain.events.rulings import FinalRuling, Ruling
from tablelog.domain.messages import Message
from tablelog.domain.referee.judgement import Judgement


class Insertion(NamedTuple):
    above: int  # the index of an entry of the record
    events: list[Event]


class _Line(NamedTuple):
    at: int  # its index among the record's entries
    event: Event


def insertion(game: Judgement, number: int, lines: Sequence[Event]) -> Insertion:
    """At the end of round `number`. Lines that this round has already are not put in again."""
    play = _lines_of_play(game)
    below = next((n for n, line in enumerate(play) if _comes_after(line.event, number)), len(play))
    index = play[below].at if play[below:] else len(game.record.entries)
    last_round = _last_round_of(play[:below])
    written = [line.event for line in last_round]
    reached = written[0].number if written and isinstance(written[0], Round) else 0
    is_a_step = isinstance(lines[0], StepEvent)

    events: list[Event] = []
    if reached < number:
        if written and not _is_over(game, index):
            events.append(Skip())
        events += _unwritten_rounds(reached, number) if reached else []
        events += [Round(number), Skip()] if is_a_step else [Round(number)]
    elif all(line in written or isinstance(line, Note) for line in lines):
        return Insertion(index, [])
    elif is_a_step:
        _check_no_move_is_written(written, number)
        if any(isinstance(event, Score) for event in written):  # The round's totals end it.
            played = [
                line for line in last_round if isinstance(line.event, Round | Skip | StepEvent)
            ]
            index = played[-1].at + 1
        if not isinstance(game.record.entries[index - 1].event, Skip):
            events.append(Skip())
    elif any(isinstance(event, StepEvent) for event in written) and not _is_over(game, index):
        events.append(Skip())
    events += [line for line in lines if reached < number or is_a_step or line not in written]

    later = [line.event for line in play if line.at >= index]
    if is_a_step and later:
        events.append(Skip())
    if reached < number and later and isinstance(later[0], Round):
        events += _unwritten_rounds(number, later[0].number)
    return Insertion(index, events)


def lines_of_round(game: Judgement, number: int) -> dict[int, Event]:
    """By their index among the record's entries."""
    play = _lines_of_play(game)
    above = list(takewhile(lambda line: not _comes_after(line.event, number), play))
    last_round = _last_round_of(above)
    return dict(last_round) if last_round and last_round[0].event == Round(number) else {}


def _lines_of_play(game: Judgement) -> list[_Line]:
    """Those that no ruling has withdrawn, and a ruling that ends the game."""
    live = {id(moment.entry) for moment in game.line_of_play.live()}
    return [
        _Line(index, entry.event)
        for index, entry in enumerate(game.record.entries)
        if id(entry) in live
        and (
            isinstance(entry.event, FinalRuling)
            or not isinstance(entry.event, Note | Claim | Ruling)
        )
    ]


def _comes_after(event: Event, number: int) -> bool:
    if isinstance(event, Round):
        return event.number > number
    return isinstance(event, Result | Places | FinalRuling)


def _last_round_of(play: Sequence[_Line]) -> Sequence[_Line]:
    starts = [n for n, line in enumerate(play) if isinstance(line.event, Round)]
    return play[starts[-1] :] if starts else play


def _unwritten_rounds(after: int, before: int) -> list[Event]:
    return [event for number in range(after + 1, before) for event in (Round(number), Skip())]


def _is_over(game: Judgement, index: int) -> bool:
    """Whether the last round above this entry has ended."""
    above = game.record._replace(entries=game.record.entries[:index], branches={})
    is_over: bool = Judgement(above).run.table.over
    return is_over


def _check_no_move_is_written(written: Sequence[Event], number: int) -> None:
    if any(isinstance(e, PlayerStep) and not isinstance(e, UnknownStep) for e in written):
        raise ConflictError(
            Message(
                "That game has moves of round {round} written down, and this may be one of them. "
                "Open the game, and find or add the move there.",
                round=number,
            )
        )
