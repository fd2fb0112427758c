"""The routes by which officials set the boards that games get by default."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field, StrictInt

from tablelog.domain.data import Json
from tablelog.domain.editions.boards import OWN_BOARDS, keys_of
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import DamagedError
from tablelog.domain.limits import NAME_CHARACTERS
from tablelog.domain.messages import Message, in_context, plural
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import tidy
from tablelog.projections.summaries import Selection, Summary
from tablelog.service.default_editions import edition_in_force
from tablelog.service.http.access import AuthenticatedCaller, Service
from tablelog.service.http.routes import shapes
from tablelog.service.http.routes.shapes import Name, answer, problems
from tablelog.service.listing import listing
from tablelog.service.scorebook.register import games_as_shown
from tablelog.service.scorekeeping.default_boards import (
    origin_of,
    set_own_boards,
    set_tournament_boards,
    what_is_in_force,
)

_MOST_LISTED = 20  # of the stored games, since each has to be loaded

router = APIRouter(prefix="/v1")


class PrintedBoard(shapes.Body):
    spaces: list[StrictInt]
    marks: dict[str, list[StrictInt]] = Field(description="For each mark, the spaces that bear it.")


class NewBoards(shapes.Body):
    game: Name
    tournament: Name | None = Field(None, description="Without it, they are the user's own.")
    boards: dict[str, PrintedBoard] | None = Field(description="By key. Null drops those set.")


@router.get("/boards", response_model=Json)
def boards(
    caller: AuthenticatedCaller, tournament: Annotated[str, Query(max_length=NAME_CHARACTERS)] = ""
) -> Response:
    """For each game with boards to set: those in force, and where they come from."""
    caller.as_official()
    games = [game for game in GAMES if GAMES[game].has_settable_boards]
    return answer({"games": [_in_force(caller.service, game, tidy(tournament)) for game in games]})


@router.post("/boards", response_model=Json, responses=problems(404))
def set_boards(caller: AuthenticatedCaller, body: NewBoards) -> Response:
    """Set the boards of the games that come in from now on. Stored games keep theirs."""
    caller.as_official()
    game, edition = GAMES.named(body.game).name, None
    if body.boards is not None:
        tables = {key: board.model_dump() for key, board in body.boards.items()}
        heading = {"game": game, "name": OWN_BOARDS, "base": GAMES.editions.shipped(game).name}
        edition = GAMES.editions.build(
            tables | heading, Message(in_context("what has a mistake", "boards"))
        )
    if body.tournament is None:
        set_own_boards(game, edition)
    else:
        set_tournament_boards(caller.service.scorebook, body.tournament, game, edition)
    return answer(_in_force(caller.service, game, tidy(body.tournament or "")))


def _in_force(service: Service, game: str, tournament: str) -> Json:
    edition = edition_in_force(game, service.store, tournament)
    listed = games_as_shown(listing(service.store), service.tournaments())
    wanted = Selection(tournament or None)
    stored = [
        each for each in listed if each.summary.game == game and wanted.includes(each.summary)
    ]
    played = [each.summary for each in stored if not each.content or each.content.has_play]
    return {
        "game": game,
        "title": Message("The boards of {game}", game=game.title()),
        "origin": origin_of(edition),
        "sentence": what_is_in_force(edition, tournament),
        "remarks": _remarks(service, game, len(stored)),
        "marks": [mark._asdict() for mark in GAMES[game].components.BOARD_MARKS],
        "boards": [
            {
                **board._asdict(),
                "marks": {str(space): mark for space, mark in board.marks.items()},
                "estimated": bool(edition.assumed(keys_of({key: board}))),
            }
            for key, board in GAMES.editions.boards_of(edition).items()
        ],
        "stored": [
            {"id": each.id, "title": each.title, "sentence": _judged_by(service, each, edition)}
            for each in reversed(played[-_MOST_LISTED:])
        ],
    }


def _remarks(service: Service, game: str, stored: int) -> list[Message]:
    remarks = []
    if game in service.settings.editions:
        remarks.append(
            Message(
                "This server was started with an edition file. For the games that are begun "
                "here, that goes before these boards."
            )
        )
    if stored:
        remarks.append(
            plural(
                "{count} game is stored already. It keeps the boards that it was stored with, so "
                "its result does not change. To move it to these boards, import its file again "
                "and replace the stored game.",
                "{count} games are stored already. Each keeps the boards that it was stored with, "
                "so no result changes. To move one to these boards, import its file again and "
                "replace the stored game.",
                count=stored,
            )
        )
    if service.settings.files:
        remarks.append(
            Message(
                "An opened file with no edition or boards of its own is judged by the boards in "
                "force, so setting them can change its result."
            )
        )
    return remarks


def _judged_by(service: Service, game: Summary, in_force: AnyEdition) -> Message:
    try:
        edition = service.store.load(game.id or "").header.setup.edition
    except DamagedError:
        return Message("It cannot be read.")
    keys = keys_of(GAMES.editions.boards_of(edition))
    if len(edition.assumed(keys)) == len(keys):
        return Message("It is judged by the estimate.")
    if all(edition.values[key] == in_force.values[key] for key in keys):
        return Message("It is judged by these boards.")
    return Message("It is judged by other boards.")
