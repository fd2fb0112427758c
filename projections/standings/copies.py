"""Finds the records that are one game, by look-ups: the time grows in line with their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Content, GameResult, Listed, Summary, has_own_id

_LOOKED_AT = 20  # of the records under one key; a real table has two or three at most


class Candidate(NamedTuple):
    source: str
    summary: Summary
    result: GameResult | None
    chain: Sequence[bytes] = ()  # without the id; empty where no copy of the game can turn up
    content: Content | None = None
    overruled: str | None = None  # the edition that it names, if it was judged under another

    @classmethod
    def of(cls, game: Listed) -> Candidate:
        return cls(game.summary.id or "", game.summary, game.result, game.outline, game.content)


class Index:
    """The records seen so far. Each is given with its moves applied."""

    def __init__(self, tournaments: Tournaments) -> None:
        self._tournaments = tournaments
        self._by_key: dict[Hashable, list[Candidate]] = {}

    def add(self, game: Candidate) -> None:
        own_id = has_own_id(game.summary.id)
        early = ((link, own_id) for link in game.chain[1 : SUSPICIOUSLY_ALIKE + 1])
        for key in (*self._ids(game), *early, *self._seats(game)):
            if len(known := self._by_key.setdefault(key, [])) < _LOOKED_AT:
                known.append(game)

    def remove(self, game: Candidate) -> None:
        for key in self._seats(game):
            self._by_key[key] = [other for other in self._by_key[key] if other is not game]

    def with_the_same_beginning(self, game: Candidate) -> list[Candidate]:
        """Or with its id. They must have been added longest first."""
        early = game.chain[: SUSPICIOUSLY_ALIKE + 1][-1:]
        # Two records with ids of their own are one game only if the ids say so.
        kinds = (False,) if has_own_id(game.summary.id) else (False, True)
        keys = (*self._ids(game), *((link, kind) for link in early for kind in kinds))
        return [other for key in keys for other in self._by_key.get(key, ())]

    def at_the_same_table(self, game: Candidate) -> list[Candidate]:
        """With more than half of the players."""
        near = [other for key in self._seats(game) for other in self._by_key.get(key, ())]
        shared, size = Counter(map(id, near)), len(game.summary.players)
        most = (o for o in near if 2 * shared[id(o)] > max(size, len(o.summary.players)))
        return list({id(other): other for other in most}.values())

    def agree(self, game: Candidate, other: Candidate) -> bool:
        """A bare result agrees with a record that ends in it, or that has no end yet."""
        if game.content is None or other.content is None:
            return False
        if not (game.content.result_alone or other.content.result_alone):
            return game.content.lines == other.content.lines
        ours, theirs = (self._totals(each) for each in (game, other))
        return not (ours and theirs) or any(totals in theirs for totals in ours)

    def _totals(self, game: Candidate) -> list[dict[str, int | None]]:
        person = self._tournaments.named(game.summary.tournament).person
        known = game.content.totals if game.content else []
        return [{fold(person(name)): n for name, n in totals.items()} for totals in known]

    def _ids(self, game: Candidate) -> Iterator[Hashable]:
        return (("id", own) for own in [game.summary.id] if own and game.chain)

    def _seats(self, game: Candidate) -> list[Hashable]:
        summary = game.summary
        if game.content is None or not summary.table:
            return []
        where = map(label_key, (summary.stage, summary.date, summary.table))
        table = (summary.game, fold(summary.tournament or ""), *where)
        person = self._tournaments.named(summary.tournament).person
        return [(table, fold(person(name))) for name in summary.players]


def begins(longer: Candidate, shorter: Candidate) -> bool:
    return bool(shorter.chain) and shorter.chain[-1] in longer.chain
