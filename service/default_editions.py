"""The edition of a game that names none: its tournament's boards, the user's, or as shipped."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from tablelog.domain.editions.boards import OWN_BOARDS
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import tidy
from tablelog.domain.tournament.tournament import Tournament
from tablelog.service.files.data_folder import data_folder
from tablelog.service.files.text_files import read_text

# The store brings the event library, which is slow to import, and which files do without.
if TYPE_CHECKING:
    from tablelog.service.application import GameStore


def edition_in_force(
    game: str, store: GameStore | None = None, tournament: str | None = None
) -> AnyEdition:
    game, tournament = GAMES.named(game).name, tidy(tournament or "")
    stored = store.find_tournament(tournament) if store and tournament else None
    return edition_at(stored.tournament if stored else None, game)


def edition_at(tournament: Tournament | None, game: str) -> AnyEdition:
    decided = tournament.edition(game) if tournament else None
    return decided or own_boards(game) or GAMES.editions.shipped(game)


def own_boards(game: str) -> AnyEdition | None:
    if not GAMES[game].has_settable_boards:
        return None
    path = own_boards_file(game)
    return _boards_in(read_text(path), str(path), game) if path.is_file() else None


@lru_cache(maxsize=8)  # An import asks for each of its games.
def _boards_in(text: str, source: str, game: str) -> AnyEdition:
    edition = GAMES.editions.parse(text, source)
    edition.check_game(game, source)
    return GAMES.editions.boards_alone(edition, OWN_BOARDS)


def own_boards_file(game: str) -> Path:
    return data_folder() / f"{game}-boards.toml"
