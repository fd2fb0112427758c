"""What is about to be written, as far as that decides which file it may replace."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from tablelog.domain.record.record import Record
from tablelog.domain.tournament.tournament import Tournament


class GameCopy(NamedTuple):
    """The record of a game, or a seat's or the public's view of it."""

    game: Record
    is_whole: bool = True


class Series(Enum):
    """Games that are numbered, so that a file of the last run may be of another game."""

    ANONYMOUS = auto()
    GENERATED = auto()


# None stands for a page, a table or a new edition.
Content = GameCopy | Series | Tournament | None
