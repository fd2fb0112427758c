"""One tournament's standings for its players and its hall, ready to be sent many times."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import orjson

from tablelog.domain.data import Json
from tablelog.domain.languages import reading, shown_json
from tablelog.domain.messages import Language
from tablelog.projections.standings.by_tournament import tables_of
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut
from tablelog.projections.standings.own_place import own_places
from tablelog.projections.standings.public_table import public_table
from tablelog.projections.standings.table import Scoring
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection
from tablelog.replays.pages.made import now


class Published(NamedTuple):
    table: bytes  # a JSON object
    own_places: Mapping[str, Json]  # by folded name
    is_ranked: bool  # False where the officials have yet to set how results score
    digest: str  # of all but the time

    def with_fields(self, **fields: object) -> bytes:
        """The table is joined to them as it is, since it is long and the same for all."""
        if not fields:
            return self.table
        return shown_json(fields)[:-1] + b"," + self.table[1:]


def published(table: Json, places: Mapping[str, Json], *, is_ranked: bool) -> Published:
    """In the reader's language."""
    # As plain text, since the server would build each message anew as it unpickles it.
    words = shown_json([table, places])
    table, places = orjson.loads(words)
    digest = sha256(words).hexdigest()[:24]
    return Published(orjson.dumps({**table, "made_at": now()}), places, is_ranked, digest)


class Sources(NamedTuple):
    """All that one tournament's table is worked out from."""

    name: str
    games: Sequence[Candidate | LeftOut]
    tournaments: Tournaments

    @classmethod
    def of(cls, name: str, games: Iterable[Candidate | LeftOut], known: Tournaments) -> Sources:
        wanted = Selection(name)

        def may_bear(game: Candidate | LeftOut) -> bool:
            # A game with a chain may be a copy of one of ours. One with no header may be ours.
            if isinstance(game, LeftOut) or game.chain or not game.summary.game:
                return True
            return wanted.includes(known.as_moved(game.summary, game.source))

        return cls(name, list(filter(may_bear, games)), known)


def publish(pickled_sources: bytes, languages: Iterable[Language]) -> dict[Language, Published]:
    """A worker's task. It ranks once, and words the table in each language."""
    name, games, tournaments = pickle.loads(pickled_sources)
    (table,) = tables_of(games, tournaments, Scoring(), Selection(name)).tables
    public = public_table(table)
    places = {key: own._asdict() for key, own in own_places(table).items()}
    worded = {}
    for language in languages:
        with reading(language):
            worded[language] = published(public, places, is_ranked=not table.trouble)
    return worded
