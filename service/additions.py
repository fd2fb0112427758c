"""Judges one more line for a stored game, whether it is hosted here or played on a real table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.record import MAIN, Entry
from tablelog.domain.record.seeds import is_running
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.projections.seat_record import record_as_seen
from tablelog.replays.additions import with_line
from tablelog.replays.branches.branch import check_private
from tablelog.service.hosting import Addition, Host, is_hosted

if TYPE_CHECKING:
    from tablelog.domain.aggregate.game import StoredGame


def judged(
    game: StoredGame,
    entry: Entry,
    branch: str = MAIN,
    *,
    as_played: bool = False,
    viewer: int = PUBLIC,
) -> Addition:
    """What the line would add. The game itself is not changed."""
    record = game.record
    if isinstance(entry.event, Claim | Ruling):
        branch = MAIN
    if is_hosted(record) and branch == MAIN:
        if as_played:
            raise TablelogError("only a real table keeps a move as played; a hosted game is legal")
        return Host.of(game).act(entry, viewer)
    check_private(record, branch, viewer)
    # Judged by the hidden cards, a what-if would tell whether a guess is right.
    hiding = is_running(record.entries) and viewer != EVERYTHING
    seen = record_as_seen(record, viewer) if hiding else record
    done = with_line(seen, entry, branch, as_played=as_played, viewer=viewer)
    return Addition(
        record.extended(done.entries, branch), done.entries, done.ref, branch, done.findings
    )
