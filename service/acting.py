"""One more line for a stored game, whether it is hosted here or played on a real table."""

from __future__ import annotations

from tablelog.domain.aggregate import Change, StoredGame
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.record.seeds import hides_cards, is_running
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.projections.seat_record import record_as_seen
from tablelog.replays.additions import Appended, with_line
from tablelog.service.hosting import Host, is_hosted
from tablelog.service.store.store import Store


def act(
    store: Store,
    game_id: str,
    entry: Entry,
    branch: str = MAIN,
    *,
    as_played: bool = False,
    viewer: int = PUBLIC,
) -> Appended:
    """Returns once the line is committed. A refusal shows no more than `viewer` may see."""
    results: list[Appended] = []

    def attempt(game: StoredGame) -> Change:
        appended, change = decide(game, entry, branch, as_played, viewer)
        results.append(appended)
        return change

    store.update(game_id, attempt)
    return results[-1]


def _is_private(record: Record, branch: str) -> bool:
    return any("seat" in (ancestor.meta or {}) for ancestor in record.ancestry(branch))


def decide(
    game: StoredGame, entry: Entry, branch: str, as_played: bool, viewer: int
) -> tuple[Appended, Change]:
    record = game.record
    if is_hosted(record) and (branch == MAIN or isinstance(entry.event, Claim | Ruling)):
        if as_played:
            raise TablelogError("--as-played is for a real table; a hosted game is kept legal")
        host = Host.of(game)
        ref = host.act(entry, viewer)
        return Appended(host.record, ref), host.change
    if hides_cards(record.entries) and viewer != PUBLIC and not _is_private(record, branch):
        raise TablelogError(f"everyone can read '{branch}'; make a branch of your own from it")
    if is_running(record.entries) and viewer != EVERYTHING:
        # Judged by the hidden cards, a what-if would tell whether a guess is right.
        seen = record_as_seen(record, viewer)
        appended = with_line(seen, entry, branch, as_played=as_played, viewer=viewer)
        added = appended.record.branch(branch).entries[len(seen.branch(branch).entries) :]
        appended = appended._replace(record=record.extended(added, branch))
    else:
        appended = with_line(record, entry, branch, as_played=as_played, viewer=viewer)
    return appended, Change(appended.record)
