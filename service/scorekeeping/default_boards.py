"""Sets the boards of a user or a tournament, and says what is in force."""

from __future__ import annotations

from typing import TYPE_CHECKING

import orjson

from tablelog.domain.editions.boards import OWN_BOARDS, TOURNAMENT_BOARDS
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.messages import Message
from tablelog.domain.registry import GAMES
from tablelog.domain.tournament.boards import decision_for
from tablelog.service.default_editions import own_boards_file
from tablelog.service.files.atomic import write_failed
from tablelog.service.files.writing import make_folder, write_file

if TYPE_CHECKING:
    from tablelog.service.scorebook.book import Scorebook


def set_own_boards(game: str, edition: AnyEdition | None) -> None:
    """None goes back to the estimate."""
    path = own_boards_file(game)
    if edition is None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise write_failed(path, error) from None
        return
    data = GAMES.editions.boards_alone(edition, OWN_BOARDS).data
    make_folder(path.parent)
    write_file(path, "".join(f"{key} = {_as_toml(value)}\n" for key, value in data.items()))


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {_as_toml(item)}" for key, item in value.items())
        return f"{{ {pairs} }}"
    return orjson.dumps(value).decode()


def set_tournament_boards(
    book: Scorebook, tournament: str, game: str, edition: AnyEdition | None
) -> None:
    """None leaves its games to the user's boards, or to the estimate."""
    from tablelog.service.scorebook.deciding import decide  # slow: the event library

    decide(book, tournament, [decision_for(game, edition)])


def origin_of(in_force: AnyEdition) -> str:
    return {OWN_BOARDS: "own", TOURNAMENT_BOARDS: "tournament"}.get(in_force.name, "shipped")


def what_is_in_force(in_force: AnyEdition, tournament: str | None) -> Message:
    game = in_force.game.title()
    if in_force.name == TOURNAMENT_BOARDS:
        return Message(
            "New games of {game} in {tournament} get the boards that were set for that tournament.",
            game=game,
            tournament=tournament,
        )
    if in_force.name == OWN_BOARDS and tournament:
        return Message(
            "{tournament} has no boards of its own, so its new games of {game} get yours.",
            game=game,
            tournament=tournament,
        )
    if in_force.name == OWN_BOARDS:
        return Message(
            "New games of {game} get your boards, unless their tournament has its own.", game=game
        )
    if tournament:
        return Message(
            "No boards are set, so new games of {game} in {tournament} get tablelog's estimate.",
            game=game,
            tournament=tournament,
        )
    return Message(
        "You have set no boards, so new games of {game} get tablelog's estimate, unless their "
        "tournament has its own.",
        game=game,
    )
