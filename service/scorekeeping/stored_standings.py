"""The standings of the whole store."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.projections.standings.by_tournament import Tables, rank
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut
from tablelog.projections.standings.table import Scoring
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import DAMAGED, Listed, Selection
from tablelog.replays.pages.standings import standings_html, why_not_ranked
from tablelog.service.application import GameStore
from tablelog.service.open_game import OpenGame
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.scorebook.register import Register
from tablelog.service.scorekeeping.standings import candidate


def stored_candidates(
    store: GameStore, stored: Sequence[Listed], in_files: Sequence[Candidate | LeftOut] = ()
) -> list[Candidate | LeftOut]:
    """The store's games, and then those `in_files`."""
    games = []
    for listed in stored:
        game_id = listed.summary.id or ""
        if in_files and listed.summary.verdict != DAMAGED:
            # To tell that a file is a copy of it takes its whole chain, which the list lacks.
            games.append(candidate(OpenGame.loaded(game_id, StoreRepository(store, game_id))))
        else:
            games.append(Candidate.of(listed))
    return [*games, *in_files]


def stored_standings(
    store: GameStore, games: Sequence[Candidate | LeftOut], stated: Scoring, wanted: Selection
) -> Tables:
    """Under the decisions that the store holds."""
    return rank(games, Register(store).tournaments, stated, wanted)


def table_panel(
    games: Sequence[Candidate | LeftOut], known: Tournaments, stated: Scoring, wanted: Selection
) -> Json:
    """The table for the officials' page, or why there is none."""
    try:
        found = rank(games, known, stated, wanted)
    except TablelogError as error:
        return {"html": "", "trouble": why_not_ranked(error.message), "lookalikes": []}
    return {
        "html": standings_html(found, whole_page=False),
        "trouble": None,
        "lookalikes": [pair for table in found.tables for pair in table.lookalikes],
    }
