"""Finds the records that are one game. It uses look-ups, to stay linear in their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.labels import label_key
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

    @classmethod
    def of(cls, game: Listed) -> Candidate:
        return cls(game.summary.id or "", game.summary, game.result, game.outline, game.content)

    def as_moved(self, tournaments: Tournaments) -> Candidate:
        return self._replace(summary=tournaments.as_moved(self.summary, self.source))


class CopyIndex:
    """The records seen so far, each as `Tournaments.as_moved` gives it."""

    def __init__(self, tournaments: Tournaments) -> None:
        self._tournaments = tournaments
        self._by_key: dict[Hashable, list[Candidate]] = {}

    def add(self, game: Candidate) -> None:
        own_id = has_own_id(game.summary.id)
        link_keys = [(link, own_id) for link in game.chain[1 : SUSPICIOUSLY_ALIKE + 1]]
        for key in (*_id_keys(game), *link_keys, *self._seat_keys(game)):
            known = self._by_key.setdefault(key, [])
            if len(known) < _MOST_PER_KEY:
                known.append(game)

    def remove(self, game: Candidate) -> None:
        """From its table only."""
        for key in self._seat_keys(game):
            self._by_key[key] = [other for other in self._by_key[key] if other is not game]

    def with_the_same_beginning(self, game: Candidate) -> list[Candidate]:
        """And those with the same id. Records must have been added longest first."""
        keys = _id_keys(game)
        if game.chain:
            link = game.chain[: SUSPICIOUSLY_ALIKE + 1][-1]
            keys.append((link, False))
            # Two records with ids of their own are one game only if the ids are equal.
            if not has_own_id(game.summary.id):
                keys.append((link, True))
        return self._under(keys)

    def at_the_same_table(self, game: Candidate) -> list[Candidate]:
        """Those that also share more than half of the players."""
        near = self._under(self._seat_keys(game))
        shared_players = Counter(map(id, near))
        found = {}
        for other in near:
            size = max(len(game.summary.players), len(other.summary.players))
            if 2 * shared_players[id(other)] > size:
                found[id(other)] = other
        return list(found.values())

    def agree(self, game: Candidate, other: Candidate) -> bool:
        """A bare result agrees with a record that ends in it, or that has no end yet."""
        if game.content is None or other.content is None:
            return False
        if not (game.content.result_alone or other.content.result_alone):
            return game.content.lines == other.content.lines
        ours, theirs = self._totals(game), self._totals(other)
        if not ours or not theirs:
            return True
        return any(totals in theirs for totals in ours)

    def _under(self, keys: Sequence[Hashable]) -> list[Candidate]:
        return [game for key in keys for game in self._by_key.get(key, ())]

    def _totals(self, game: Candidate) -> list[dict[str, int | None]]:
        person = self._tournaments.named(game.summary.tournament).person
        known = game.content.totals if game.content else []
        return [{fold(person(name)): total for name, total in each.items()} for each in known]

    def _seat_keys(self, game: Candidate) -> list[Hashable]:
        """One for each player at the game's table."""
        summary = game.summary
        if game.content is None or not summary.table:
            return []
        table = (
            summary.game,
            fold(summary.tournament or ""),
            label_key(summary.stage),
            label_key(summary.date),
            label_key(summary.table),
        )
        person = self._tournaments.named(summary.tournament).person
        return [(table, fold(person(name))) for name in summary.players]


def _id_keys(game: Candidate) -> list[Hashable]:
    if game.summary.id and game.chain:
        return [("id", game.summary.id)]
    return []


def begins_with(longer: Candidate, shorter: Candidate) -> bool:
    return bool(shorter.chain) and shorter.chain[-1] in longer.chain
