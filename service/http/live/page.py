"""What the live table's page needs beside a view: the drawing, the history, moves to tap."""

from __future__ import annotations

from functools import lru_cache

import orjson

from tablelog.domain.data import Json
from tablelog.domain.referee.run import Run
from tablelog.projections.board import Board
from tablelog.replays.audit.sentences import official_result
from tablelog.replays.drawings.boards import draw_board
from tablelog.replays.workbench.history import history
from tablelog.replays.workbench.offers import offers
from tablelog.service.http.live.snapshot import Snapshot


def page_of(snapshot: Snapshot, viewer: int, view: Json, told: Snapshot | None) -> Json:
    """`told` is the snapshot that the page was sent last."""
    setup, moves = snapshot.setup, snapshot.moves(viewer)
    board = Board(view["game"], _shown(snapshot, viewer), snapshot.official, snapshot.finished)
    state_before = _shown(told, viewer) if told else board.state
    return {
        "board": _drawn(orjson.dumps([list(board), state_before])),
        "seat_index": viewer,
        "words": [setup.rules.messages.narrate(setup, move) for move in moves],
        "offers": offers(snapshot.run, moves),
        "official": snapshot.official,
        "ending": official_result(snapshot.audit) if snapshot.finished else False,
        **_history(snapshot, viewer, told),
    }


def _shown(snapshot: Snapshot, viewer: int) -> Json:
    state = snapshot.state(viewer)
    return {**state, "phase": "closed"} if snapshot.run.rounds.closed else state


def _history(snapshot: Snapshot, viewer: int, told: Snapshot | None) -> Json:
    """Only the new rows, unless a ruling or the end of the game may have changed those above."""
    moments, run, known = snapshot.line.moments, Run(snapshot.setup, strict=snapshot.hosted), 0
    if told and snapshot.hosted and _same_rows_above(told, snapshot):
        run, known = told.run, len(told.line.moments)
    readable = [m._replace(event=snapshot.readable(m.event, viewer)) for m in moments[known:]]
    rows = list(history(snapshot.record, run, readable, viewer))
    return {"history": rows, "history_is_whole": not known}


def _same_rows_above(told: Snapshot, now: Snapshot) -> bool:
    same_rulings = len(told.record.rulings) == len(now.record.rulings)
    return same_rulings and told.withholds_words == now.withholds_words


@lru_cache(maxsize=64)
def _drawn(as_json: bytes) -> str:
    """Cached, since all seats get the same drawing where nothing is hidden. JSON can be hashed."""
    fields, state_before = orjson.loads(as_json)
    board = Board(*fields)
    return str(draw_board(board, board._replace(state=state_before)))
