"""The odds that `show --odds` gives."""

from __future__ import annotations

from tablelog.cli.render.output import say, say_wrapped
from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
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
    say(f"Final counts of round {odds['round']}, from what {odds['seat']} has seen", bold=True)
    boards = {
        name: {entry["count"]: entry["chance"] for entry in entries}
        for name, entries in odds["boards"].items()
    }
    say("count" + "".join(f"{name:>9}" for name in boards))
    for count in sorted({count for board in boards.values() for count in board}):
        cells = "".join(f"{_per_cent(board.get(count)):>9}" for board in boards.values())
        say(f"{count:>5}{cells}".rstrip())
    for sentence in odds["assumptions"]:
        say_wrapped(sentence, dim=True)


def _per_cent(chance: float | None) -> str:
    """Never rounds a chance to 0% or 100%."""
    if chance is None:
        return ""
    if chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1 - 1e-12:
        return ">99.9%"
    return f"{chance:.1%}"
