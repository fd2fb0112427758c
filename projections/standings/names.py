"""What people call a game. A file has its name, but the id of a stored game tells them nothing."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.messages import Message
from tablelog.projections.standings.copies import Candidate


def is_stored(game: Candidate) -> bool:
    return game.source == game.summary.id


def source_id(source: str) -> str:
    """For JSON. The source of a spreadsheet's game is a message, since it names the row."""
    return str(source)


def game_name(game: Candidate) -> str:
    """The name of its file, or for a stored game its round, table and players."""
    if is_stored(game):
        return by_table_and_players(game.summary.title, game.summary.players)
    return game.source


def by_table_and_players(title: Message, players: Sequence[str]) -> Message:
    if not players:
        return Message("a stored game of unknown players")
    if "players" in title.facts:  # as the title of a game without round and table has them
        return title
    return Message("{title} with {players:and}", title=title, players=players)
