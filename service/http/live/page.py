"""What the live table's page needs beside a view: the drawing, the history, moves to tap."""

from __future__ import annotations

from functools import lru_cache

import orjson

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.languages import reader_language
from tablelog.domain.messages import Language
from tablelog.domain.referee.run import Run
from tablelog.projections.board import Board
from tablelog.replays.audit.sentences import official_result
from tablelog.replays.drawings.boards import draw_board
from tablelog.replays.workbench.history import history
from tablelog.replays.workbench.offers import offers
from tablelog.service.http.live.snapshot import Snapshot


def page_of(snapshot: Snapshot, viewer: int, told: Snapshot | None) -> Json:
    """`told` is the snapshot that the page was sent last."""
    reader = snapshot.alike_since(viewer, told.version) if told else snapshot.alike(viewer)
    return {
        "board": _drawn(snapshot, snapshot.alike(viewer), told, reader_language()),
        "seat_index": viewer,
        "offers": offers(snapshot.run, snapshot.moves(viewer).values()),
        "official": snapshot.official,
        "ending": official_result(snapshot.audit) if snapshot.finished else False,
        **_history(snapshot, reader, told, reader_language()),
    }


@lru_cache(maxsize=8)  # A game's streams ask one after another.
def _drawn(snapshot: Snapshot, viewer: int, told: Snapshot | None, _: Language) -> orjson.Fragment:
    game, state = snapshot.setup.rules.name, _shown(snapshot, viewer)
    board = Board(game, state, snapshot.official, snapshot.finished)
    before = board._replace(state=_shown(told, viewer)) if told else board
    return orjson.Fragment(orjson.dumps(draw_board(board, before)))


def _shown(snapshot: Snapshot, viewer: int) -> Json:
    state = snapshot.state(viewer)
    return {**state, "phase": "closed"} if snapshot.run.rounds.closed else state


@lru_cache(maxsize=8)
def _history(snapshot: Snapshot, viewer: int, told: Snapshot | None, _: Language) -> Json:
    """Only the new rows, unless a ruling or the end of the game may have changed those above."""
    moments = snapshot.line.moments
    if told and snapshot.hosted and _same_rows_above(told, snapshot):
        run, known = told.run, len(told.line.moments)
    else:
        run, known = Run(snapshot.setup, strict=snapshot.hosted), 0
    readable = [m._replace(event=snapshot.readable(m.event, viewer)) for m in moments[known:]]
    rows = list(history(snapshot.record, run, readable, viewer))
    return {"history": rows, "history_is_whole": not known}


def _same_rows_above(told: Snapshot, now: Snapshot) -> bool:
    if told.rulings != now.rulings:
        return False
    if told.withholds_words == now.withholds_words:
        return True
    return not any(isinstance(entry.event, Claim | Ruling) for entry in told.record.entries)
