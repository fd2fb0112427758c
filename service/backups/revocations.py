"""A token that was replaced after a backup was made stays replaced when that is restored."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.aggregate.game import NO_TOKEN
from tablelog.service.backups.replaced_stores import History


class IssuedToken(NamedTuple):
    seat: int | None  # None for the officials'
    hash: str


def tokens_to_issue(
    backup: History, earlier: Sequence[History], replaced: History
) -> list[IssuedToken]:
    """What the restored stream needs, so that it ends with each seat's newest token.

    `replaced` is the store as this restore found it, and `earlier` as other restores did.
    """
    others = [*earlier, replaced]
    lost_at = replaced.token_lost_at
    may_be_lost = lost_at is not None and lost_at > backup.length
    seats = dict.fromkeys(token.seat for each in (backup, *others) for token in each.tokens())
    tokens: list[IssuedToken] = []
    for seat in seats:
        in_others = [_hashes(history, seat) for history in others]
        hashes = _hashes_to_issue(_hashes(backup, seat), in_others, may_be_lost)
        tokens += [IssuedToken(seat, token_hash) for token_hash in hashes]
    return tokens


def _hashes(history: History, seat: int | None) -> list[str]:
    """Oldest first. Each revokes the one before it."""
    return [token.hash for token in history.tokens() if token.seat == seat]


def _hashes_to_issue(
    in_backup: list[str], in_others: list[list[str]], may_be_lost: bool
) -> list[str]:
    revoked: list[str] = []
    newest: list[str] = []
    for hashes in (in_backup, *in_others):
        revoked += hashes[:-1]
        newest += hashes[-1:]
    unrevoked = [each for each in newest if each == NO_TOKEN or each not in revoked]
    valid = unrevoked[-1] if unrevoked and not may_be_lost else NO_TOKEN
    if in_backup and in_backup[-1] == valid:
        return []
    # Those in between are issued too, so that the restored store knows that they are revoked.
    known = dict.fromkeys([*revoked, *newest])
    between = [each for each in known if each not in in_backup and each != valid]
    return [*between, valid]
