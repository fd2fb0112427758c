"""The legal moves, for a page on which they are tapped."""

from __future__ import annotations

from collections.abc import Iterable

from tablelog.domain.data import Json
from tablelog.domain.events.lines import PlayerStep, StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.tapping import Choice


def offers(run: Run, steps: Iterable[StepEvent]) -> list[Json]:
    moves = [step for step in steps if isinstance(step, PlayerStep)]
    several_players = len({move.seat for move in moves}) > 1
    return [_offer(run, move, ask_who=several_players) for move in moves]


def _offer(run: Run, move: PlayerStep, *, ask_who: bool) -> Json:
    setup, rules, table = run.setup, run.rules, run.table
    path = rules.tapping.path(table, move)
    if ask_who:
        path = [Choice(Message("Who?"), setup.players[move.seat]), *path]
    return {
        "text": write_event(
            setup, rules.moves.spelt_out(table, move) if run.omissions.rounds_with_holes else move
        ),
        "words": rules.messages.narrate(setup, move),
        "reckoning": rules.tapping.reckoning(table, move, False, None),
        "sum_word": rules.moves.sum_word(move),
        "path": [choice._asdict() for choice in path],
    }
