"""Finds the edition that a header names, embeds or implies."""

from __future__ import annotations

from collections.abc import Callable

from tablelog.domain.data import Json
from tablelog.domain.editions.boards import OWN_BOARDS, TOURNAMENT_BOARDS
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, joined
from tablelog.domain.notation.strict.header_lines import HeaderLines
from tablelog.domain.record.record import READ_AS, sealed_under
from tablelog.domain.rules.game import Games
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold

# Given the name in an `edition` line, reads that file. None where a record has no folder.
EditionFinder = Callable[[str], AnyEdition] | None

# Given the game's name, the edition to use in place of the record's own, and what to call it.
OtherEdition = Callable[[str], tuple[AnyEdition, str] | None] | None


def implied_edition(games: Games, game: str, lines: HeaderLines, unnamed: str | None) -> AnyEdition:
    """For a header with no `edition` line."""
    copy = lines.meta.get("edition", lines.meta.get(READ_AS))
    if isinstance(copy, dict) and games.named(game).has_settable_boards:
        return _copied_boards(games, game, copy)  # The audit holds them against any seal.
    shipped = games.named(game).components.EDITIONS
    sealed = sealed_under(lines.seals[0]) if lines.seals else None
    pinned = str(lines.meta[READ_AS]) if READ_AS in lines.meta else unnamed
    name = sealed or pinned or shipped[0]
    if name not in shipped:
        raise TablelogError(_unknown_edition(name, games, game))
    return named_edition(games, game, name, lines.meta.get("edition"), None)


def _copied_boards(games: Games, game: str, copy: Json) -> AnyEdition:
    """Other figures need an `edition` line, which every receipt covers."""
    name = TOURNAMENT_BOARDS if copy.get("name") == TOURNAMENT_BOARDS else OWN_BOARDS
    edition = games.editions.build(copy, name)
    edition.check_game(game, name)
    return games.editions.boards_alone(edition, name)


def named_edition(
    games: Games, game: str, name: str, embedded: object, find_edition: EditionFinder
) -> AnyEdition:
    """`embedded` is what the header's meta holds as an edition, if anything."""
    if fold(name) in games.named(game).components.EDITIONS:
        if embedded is not None:
            raise TablelogError(
                Message("{name} comes with tablelog, so a record cannot bring its own", name=name)
            )
        return games.editions.shipped(game, fold(name))
    if isinstance(embedded, dict):
        edition = games.editions.build(embedded, name)
    elif embedded is not None:
        raise TablelogError(Message("the edition in the meta line is not a JSON object"))
    elif find_edition:
        edition = find_edition(name)
    else:
        remark = Message("An edition file is found only beside a record that is itself a file.")
        raise TablelogError(joined([_unknown_edition(name, games, game), remark]))
    edition.check_game(game, name)
    return edition


def _unknown_edition(name: str, games: Games, game: str) -> Message:
    problem = Message("unknown edition '{name}'", name=name[:80])
    return unknown_word(problem, name, games.named(game).components.EDITIONS)
