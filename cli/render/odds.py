"""The odds that `show --odds` gives."""

from __future__ import annotations

from collections.abc import Iterable

from tablelog.cli.render.output import say, say_wrapped, showable, width_of
from tablelog.cli.render.state_words import COLOURS
from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, in_context, number
from tablelog.replays.position import Position
from tablelog.replays.simulation.knowledge import seen_by


def odds_of(position: Position, seat: int) -> Json:
    run = seen_by(position, seat).run
    odds = run.rules.bridge.odds(run.table)
    if odds is None:
        raise TablelogError(
            Message("{name} has no odds to show: nobody holds a hidden card", name=run.rules.name)
        )
    return {"seat": run.setup.players[seat], **odds}


def say_odds(odds: Json) -> None:
    title = Message(
        "Final counts of round {round}, from what {player} has seen",
        round=odds["round"],
        player=odds["seat"],
    )
    say(title, bold=True)
    boards = {
        name: {entry["count"]: entry["chance"] for entry in entries}
        for name, entries in odds["boards"].items()
    }
    heading = Message(in_context("of cards", "count"))
    say(showable(heading) + _cells(COLOURS[name] for name in boards))
    for count in sorted({count for board in boards.values() for count in board}):
        cells = _cells(_per_cent(board.get(count)) for board in boards.values())
        say(f"{count:>{width_of(heading)}}{cells}".rstrip())
    for sentence in odds["assumptions"]:
        say_wrapped(sentence, dim=True)


def _cells(texts: Iterable[str]) -> str:
    return "".join(f"{showable(text):>9}" for text in texts)


def _per_cent(chance: float | None) -> str:
    """Never rounds a chance to 0% or 100%."""
    if chance is None:
        return ""
    if chance < 0.001:
        return "<" + showable(number(0.001, ".1%"))
    if 0.999 < chance < 1 - 1e-12:
        return ">" + showable(number(0.999, ".1%"))
    return number(chance, ".1%")
