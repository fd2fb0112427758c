"""An edition as a tournament's decision holds it."""

from __future__ import annotations

from functools import lru_cache

import orjson

from tablelog.domain.editions.boards import TOURNAMENT_BOARDS
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.registry import GAMES
from tablelog.domain.tournament.decisions import Boards


def decision_for(game: str, edition: AnyEdition | None) -> Boards:
    if edition is None:
        return Boards(game)
    data = GAMES.editions.boards_alone(edition, TOURNAMENT_BOARDS).data
    values = {key: value for key, value in data.items() if key not in ("game", "name")}
    return Boards(game, orjson.dumps(values).decode())


@lru_cache(maxsize=64)
def edition_decided(decision: Boards) -> AnyEdition | None:
    """Raises for boards that are not valid."""
    game = GAMES.named(decision.game).name
    if not decision.boards:
        return None
    try:
        values = orjson.loads(decision.boards)
    except orjson.JSONDecodeError:
        values = None
    if not isinstance(values, dict):
        raise TablelogError(Message("'boards' must hold a JSON object, as an export writes it"))
    edition = GAMES.editions.build({**values, "game": game}, TOURNAMENT_BOARDS)
    return GAMES.editions.boards_alone(edition, TOURNAMENT_BOARDS)
