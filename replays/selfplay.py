"""Games played by bots."""

from __future__ import annotations

from random import Random

from tablelog.domain.events import Event, Result, Round, Score
from tablelog.domain.record import Entry, Header, Record
from tablelog.projections.run import Run


def random_game(header: Header, luck: Random) -> Record:
    run = Run(header.setup, strict=True)
    game, table = run.game, run.table
    events: list[Event] = []

    def totals(final: bool) -> tuple[tuple[int, int], ...]:
        return tuple((seat, total or 0) for seat, total in enumerate(game.totals(table, final)))

    while not run.finished:
        if table.over:
            events.append(Round(table.round + 1))
        else:
            events.append(game.draw(table, luck) or luck.choice(game.moves(table, True)))
        run.take(events[-1])
        if table.over:
            events.append(Score(totals(False)))
    return Record(header, tuple(map(Entry, [*events, Result(totals(True))])))
