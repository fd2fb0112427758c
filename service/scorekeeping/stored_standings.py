"""The standings of the whole store, from its list of games."""

from __future__ import annotations

from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.table import Scoring, Standings, rank
from tablelog.projections.summaries import Selection
from tablelog.service.application import GameStore
from tablelog.service.listing import Progress, listing
from tablelog.service.scorekeeping.tournaments import Register


def stored_standings(
    store: GameStore, stated: Scoring, wanted: Selection, progress: Progress | None = None
) -> Standings:
    games = [Candidate.of(game) for game in listing(store, progress)]
    return rank(games, Register(store).tournaments, stated, wanted)
