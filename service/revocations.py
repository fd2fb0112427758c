"""A token that was replaced after a backup was made stays replaced when that is restored."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.aggregate.game import NO_TOKEN
from tablelog.service.replaced_stores import History


class Token(NamedTuple):
    seat: int | None  # None for the officials'
    hash: str


def tokens_to_issue(backup: History, earlier: Sequence[History], replaced: History) -> list[Token]:
    """What the restored stream needs, so that it ends with each seat's newest token.

    `replaced` is the store as this restore found it, and `earlier` as other restores did.
    """
    histories = (backup, *earlier, replaced)
    in_doubt = replaced.doubtful_at is not None and replaced.doubtful_at > backup.length
    needed: list[Token] = []
    for seat in dict.fromkeys(token.seat for each in histories for token in each.tokens()):
        issued = [[t.hash for t in each.tokens() if t.seat == seat] for each in histories]
        revoked = dict.fromkeys(old for hashes in issued for old in hashes[:-1])
        newest = [hashes[-1] for hashes in issued if hashes]
        standing = [each for each in newest if each == NO_TOKEN or each not in revoked]
        holds = standing[-1] if standing and not in_doubt else NO_TOKEN
        if issued[0][-1:] != [holds]:
            # With those in between, so that this store too knows them for revoked.
            between = dict.fromkeys(old for old in (*revoked, *newest) if old not in issued[0])
            needed += [Token(seat, old) for old in between if old != holds]
            needed.append(Token(seat, holds))
    return needed
