"""What the live table's page needs beside a view: the drawing, the history, moves to tap."""

from __future__ import annotations

from functools import lru_cache

import orjson

from tablelog.domain.data import Json
from tablelog.domain.referee.run import Run
from tablelog.replays.audit.sentences import official_result
from tablelog.replays.drawings.boards import board_html
from tablelog.replays.workbench.history import history
from tablelog.replays.workbench.offers import offers
from tablelog.service.http.live.snapshot import Snapshot


def page_of(snapshot: Snapshot, viewer: int, view: Json, told: Snapshot | None) -> Json:
    """`told` is what the page has already."""
    setup, moves = snapshot.setup, snapshot.moves(viewer)
    state, before = _shown(snapshot, viewer), told and _shown(told, viewer)
    return {
        "board": _drawn(orjson.dumps([view["game"], state, snapshot.official, before])),
        "seat_index": viewer,
        "words": [setup.rules.messages.narrate(setup, move) for move in moves],
        "offers": offers(snapshot.run, moves),
        "official": snapshot.official,
        "ending": snapshot.finished and official_result(snapshot.audit),
        **_history(snapshot, viewer, told),
    }


def _shown(snapshot: Snapshot, viewer: int) -> Json:
    state = snapshot.state(viewer)
    return {**state, "phase": "closed"} if snapshot.run.closed else state


def _history(snapshot: Snapshot, viewer: int, told: Snapshot | None) -> Json:
    """Only the new rows, unless a ruling or the end of the game may have changed those above."""
    moments, run, known = snapshot.line.moments, Run(snapshot.setup), 0
    if told and snapshot.hosted and _same_rows_above(told, snapshot):
        run, known = told.run.copy(), len(told.line.moments)
    readable = [m._replace(event=snapshot.readable(m.event, viewer)) for m in moments[known:]]
    rows = list(history(snapshot.record, run, readable, viewer))
    return {"history": rows, "history_is_whole": not known}


def _same_rows_above(told: Snapshot, now: Snapshot) -> bool:
    same_rulings = len(told.record.rulings) == len(now.record.rulings)
    return same_rulings and told.withholds_words == now.withholds_words


@lru_cache(maxsize=64)
def _drawn(arguments: bytes) -> str:
    """Where nothing is hidden, every seat of a table gets the same drawing."""
    return str(board_html(*orjson.loads(arguments)))
