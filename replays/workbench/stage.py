"""The table at a cursor, or after the moves that are tried from there."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import START
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Branch, Record
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import PUBLIC, sees
from tablelog.projections.scores import end_scoring
from tablelog.projections.timeline import Frame
from tablelog.replays.audit.decisions import rulings_in_words
from tablelog.replays.branches.carry import Carrying
from tablelog.replays.branches.draft import Draft
from tablelog.replays.branches.intentions import is_by_a_bot
from tablelog.replays.cursor import Cursor
from tablelog.replays.drawings.boards import draw_board
from tablelog.replays.pages.environment import viewer_parts
from tablelog.replays.position import Position, position_at_the_end
from tablelog.replays.workbench.history import history
from tablelog.replays.workbench.line_forms import new_forms
from tablelog.replays.workbench.move_questions import next_question
from tablelog.replays.workbench.offers import offers

_TRIED = "tried:"  # no branch can have a colon in its name


def stage(cursor: Cursor) -> Json:
    frame, shown = cursor.frame, _shown_position(cursor)
    before = cursor.position_at(cursor.at - 1) if frame else cursor.position
    run, viewer = shown.run, cursor.viewer
    moves = [move for move in shown.legal_steps() if viewer == PUBLIC or sees(viewer, move.seat)]
    is_last = cursor.at_end and cursor.judgement.is_main
    return {
        "ref": frame.ref if frame else str(START),
        "words": frame.words if frame else Message("Before the first step."),
        "detail": _detail(cursor.record, frame) if frame else "",
        "board": str(draw_board(shown.board, before.board)),
        "round": run.table.round,
        "round_over": run.table.over,
        "last_round": run.rounds.last,
        "finished": run.finished or run.rounds.closed,
        "to_move": shown.board.state["to_move"],
        "certain": shown.certain,
        "moves": offers(run, moves),
        "asking": next_question(cursor, []) if is_last else None,
        **new_forms(shown),
    }


def _shown_position(cursor: Cursor) -> Position:
    """At the end of a game that can go on, the position where the next line would be written."""
    judgement = cursor.judgement
    if cursor.at_end and (not judgement.finished or judgement.run.omissions.skipped_to_end):
        return position_at_the_end(judgement, cursor.viewer)
    return cursor.position


def _detail(record: Record, frame: Frame) -> str:
    ending, rulebook = end_scoring(frame.run), frame.run.rules.rulebook
    has_a_ruling = any(remark.moment.ruling for remark in frame.remarks)
    decided = rulings_in_words(record, frame.viewer) if has_a_ruling else []
    return str(viewer_parts().detail(frame, ending, frame.remarks, None, rulebook, decided))


def _tried_step(setup: Setup, step: StepEvent, viewer: int) -> Json:
    """A seat that plays on against bots is not told their cards."""
    seen = seen_at_the_time(setup, step, viewer)
    assert isinstance(seen, StepEvent)
    return {
        "text": write_event(setup, step),
        "words": setup.rules.messages.narrate(setup, seen),
        "player": None if step.CHANCE else setup.name(step.seat),
    }


def _scorings_since_own_move(record: Record, draft: Draft) -> list[Json]:
    """Bots' replies can end a round, and the next one wipes the boards at once."""
    moments = [Moment(entry.event, None, entry, 0) for entry in draft.entries]
    rows = history(record, draft.start.run, moments, draft.viewer)
    player = record.setup.players[draft.viewer]
    scorings: list[Json] = []
    for row in rows:
        if row["player"] == player and not row["by_chance"]:
            scorings = []
        if row["scored"]:
            scorings.append(row["scored"])
    return scorings


def tried_stage(cursor: Cursor, lines: Sequence[str], carrying: Carrying) -> Json:
    """The stage after moves that are tried in the place of the cursor's next step."""
    draft, record = cursor.new_draft(), cursor.record
    carried = draft.play_lines(lines, carrying)
    branch = Branch(_TRIED, draft.parent, draft.fork, tuple(draft.entries))
    end = Cursor(record.with_branch(branch), _TRIED, cursor.viewer)
    end.to_end()
    return {
        **stage(end),
        "parent": draft.parent,
        "fork": str(draft.fork),
        "tried": [
            {
                **_tried_step(record.setup, entry.event, cursor.viewer),
                "by_a_bot": is_by_a_bot(entry),
            }
            for entry in draft.entries
            if isinstance(entry.event, StepEvent)
        ],
        "scorings": _scorings_since_own_move(record, draft) if cursor.viewer >= 0 else [],
        "carried": carried.as_json() if carried else None,
        "result": str(viewer_parts().result(end.judgement, 0)),
    }
