"""Finds the records that are copies of each other. It uses look-ups, to stay linear."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Content, GameResult, Listed, Summary, has_own_id

_MOST_PER_KEY = 20  # records; a real table has two or three at most


class Candidate(NamedTuple):
    """A record that may count in the standings."""

    source: str
    summary: Summary
    result: GameResult | None
    chain: Sequence[bytes] = ()  # without the id; empty where no copy of the game can turn up
    content: Content | None = None
    overruled: str | None = None  # the edition that it names, if it was judged under another
    earlier_links: frozenset[bytes] = frozenset()  # of its versions before each correction
    runs_here: bool = False  # hosted in the store and not over

    @classmethod
    def of(cls, game: Listed) -> Candidate:
        source, runs_here = game.summary.id or "", bool(game.running_at)
        return cls(
            source, game.summary, game.result, game.outline, game.content, runs_here=runs_here
        )

    def as_moved(self, tournaments: Tournaments) -> Candidate:
        return self._replace(summary=tournaments.as_moved(self.summary, self.source))


class CopyIndex:
    """The records seen so far, by their ids and their first lines."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, list[Candidate]] = {}

    def add(self, game: Candidate) -> None:
        own_id = has_own_id(game.summary.id)
        links = (*game.chain[1 : SUSPICIOUSLY_ALIKE + 1], *game.earlier_links)
        link_keys = [(link, own_id) for link in links]
        for key in (*_id_keys(game), *link_keys):
            known = self._by_key.setdefault(key, [])
            if len(known) < _MOST_PER_KEY:
                known.append(game)

    def with_the_same_beginning(self, game: Candidate) -> list[Candidate]:
        """And those with the same id. Records must have been added longest first."""
        keys = _id_keys(game)
        if game.chain:
            link = game.chain[: SUSPICIOUSLY_ALIKE + 1][-1]
            keys.append((link, False))
            # Two records with ids of their own are one game only if the ids are equal.
            if not has_own_id(game.summary.id):
                keys.append((link, True))
        return [other for key in keys for other in self._by_key.get(key, ())]


def _id_keys(game: Candidate) -> list[Hashable]:
    if game.summary.id and game.chain:
        return [("id", game.summary.id)]
    return []


def holds_all_of(longer: Candidate, shorter: Candidate) -> bool:
    if not shorter.chain:
        return False
    return shorter.chain[-1] in longer.chain or shorter.chain[-1] in longer.earlier_links
