"""The table at a cursor, or after the moves that are tried from there."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import START
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.record import Branch
from tablelog.domain.rules.viewers import PUBLIC, sees
from tablelog.replays.branches.branch import Carrying, Continuation
from tablelog.replays.branches.intentions import is_by_a_bot
from tablelog.replays.cursor import Cursor
from tablelog.replays.drawings.boards import board_html
from tablelog.replays.pages.environment import macros
from tablelog.replays.position import Position, position_at_the_end, position_before
from tablelog.replays.variations import end_scoring, ref_of
from tablelog.replays.workbench.offers import forms, offers

_TRIED = "tried:"  # no branch can have a colon in its name


def stage(cursor: Cursor) -> Json:
    frame, viewer, parts = cursor.frame, cursor.viewer, macros("viewer-parts.html")
    judgement, setup = cursor.judgement, cursor.record.setup
    shown = before = cursor.position
    if frame:
        before = Position.after(cursor.frames[cursor.at - 2]) if cursor.at > 1 else _start(cursor)
    if cursor.at_end and not (judgement.finished and not judgement.run.skipped_to_end):
        shown = position_at_the_end(judgement, viewer)
    possible = list(shown.legal_steps())
    if possible and shown.run.holed and cursor.at_end and judgement.is_main:
        # A judge taps what was done. Were only the affordable way offered, it would be assumed.
        possible += shown.run.rules.moves.unaffordable(shown.run.table)
    moves = [move for move in possible if viewer == PUBLIC or sees(viewer, move.seat)]
    detail = ""
    if frame:
        sums = {
            "opening": frame.sentences(frame.opening),
            "effects": frame.sentences(frame.all_effects()),
            "ending": end_scoring(frame),
        }
        detail = parts.detail(frame, sums, frame.remarks, None, setup.rules.rulebook)
    run = shown.run
    return {
        "ref": ref_of(frame) if frame else str(START),
        "words": frame.words if frame else "Before the first step.",
        "detail": str(detail),
        "board": _drawn(shown, before),
        "round": run.table.round,
        "round_over": run.table.over,
        "last_round": run.last_round,
        "finished": run.finished or run.closed,
        "to_move": shown.state(viewer)["to_move"],
        "certain": shown.certain,
        "moves": offers(run, moves),
        **forms(run, moves),
    }


def _start(cursor: Cursor) -> Position:
    return position_before(cursor.judgement, START, cursor.viewer)


def _drawn(position: Position, before: Position) -> str:
    viewer, game = position.viewer, position.run.rules.name
    earlier = before.state(viewer), before.scores
    return str(board_html(game, position.state(viewer), position.scores, *earlier))


class Attempt:
    """Moves that are tried in the place of the cursor's next step."""

    def __init__(self, cursor: Cursor, lines: Sequence[str], carrying: Carrying) -> None:
        self._cursor, self._draft = cursor, cursor.try_moves()
        self._line = Continuation(self._draft.position, carrying)
        self._line.play(lines)
        self._carried = self._line.go_on()

    def as_json(self) -> Json:
        cursor, draft, entries = self._cursor, self._draft, self._line.entries
        record, setup = cursor.record, cursor.record.setup
        branch = Branch(_TRIED, draft.parent, draft.fork, tuple(entries))
        end = Cursor(record.with_branch(branch), _TRIED, cursor.viewer)
        end.go(len(end.frames))
        steps = (entry for entry in entries if isinstance(entry.event, StepEvent))
        return {
            **stage(end),
            "parent": draft.parent,
            "fork": str(draft.fork),
            "tried": [
                {"text": write_event(setup, entry.event), "by_a_bot": is_by_a_bot(entry)}
                for entry in steps
            ],
            "carried": self._carried and self._carried.as_json(),
            "result": str(macros("viewer-parts.html").result(end.judgement, 0)),
        }


def tried_stage(cursor: Cursor, lines: Sequence[str], carrying: Carrying) -> Json:
    """The stage after moves that are tried in the place of the cursor's next step."""
    return Attempt(cursor, lines, carrying).as_json()
