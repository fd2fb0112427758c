"""One game among several in a file: its name `FILE#2`, its lines, and writing it back."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.messages import Message, plural, template
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import split_lines
from tablelog.service.files.text_files import decode_once, read_bytes, read_text
from tablelog.service.files.writing import is_same_file, write_file

_NOT_ASCII = bytes([0, *range(128, 256)])


class GameText(NamedTuple):
    text: str
    lines_above: int  # in its file


@lru_cache(maxsize=1)  # The games of one file are read one after another.
def split_games(text: str) -> list[GameText]:
    from tablelog.domain.notation.lenient.several_games import spans_of_games

    lines = split_lines(text)
    spans = spans_of_games(lines, GAMES)
    return [GameText("\n".join(lines[span.start : span.stop]), span.start) for span in spans]


def game_text(path: Path, number: int) -> GameText:
    """`number` counts from 1."""
    return _games_with(path, number)[number - 1]


def _games_with(path: Path, number: int) -> list[GameText]:
    games = split_games(read_text(path))
    if not 1 <= number <= len(games):
        message = plural(
            "{path} holds {count} game, so there is no #{number}",
            "{path} holds {count} games, so there is no #{number}",
            count=len(games),
            path=str(path),
            number=number,
        )
        raise NotFoundError(message)
    return games


def game_in_file(name: str) -> tuple[Path, int | None] | None:
    """The file that a name stands for, and the number in `FILE#2`. A file so named comes first."""
    if os.path.lexists(name):
        return Path(name), None
    numbered = re.fullmatch(r"(.+)#([0-9]{1,6})", name, re.DOTALL)
    if numbered and os.path.isfile(numbered[1]):  # noqa: PTH113
        return Path(numbered[1]), int(numbered[2])
    return None


def names_of_games(name: str) -> list[str]:
    """`FILE#1`, `FILE#2` and so on for a file of several games; else the name itself."""
    count = 1
    with suppress(OSError, ValueError, TablelogError):
        if os.path.isfile(name):  # noqa: PTH113 - a pipe can be read only once
            data = read_bytes(Path(name))
            if _may_hold_several(data):
                count = len(split_games(decode_once(data, name)))
    if count == 1:
        return [name]
    return [_numbered_name(name, number) for number in range(1, count + 1)]


def _numbered_name(name: str, number: int) -> str:
    """With leading zeros, if a file has the plain name."""
    digits = str(number)
    while os.path.lexists(f"{name}#{digits}"):
        digits = f"0{digits}"
    return f"{name}#{digits}"


def _may_hold_several(data: bytes) -> bool:
    """Whether two lines end in a game's name. It spares most files a second decoding."""
    letters = data.translate(None, _NOT_ASCII).lower()
    return len(re.findall(rb"(?:%b)[^a-z0-9\r\n]*[\r\n]" % "|".join(GAMES).encode(), letters)) > 1


def write_game(target: Path, text: str, path: Path | None, number: int | None) -> None:
    """Write a record that was read from `path`. The other games of that file stay as they are."""
    if path and number and is_same_file(target, path):
        text = _among_the_others(text, path, number)
    write_file(target, text)


def _among_the_others(text: str, path: Path, number: int) -> str:
    games = [game.text for game in _games_with(path, number)]
    above, below = "\n".join(games[: number - 1]), "\n".join(games[number:])
    parts = [part.strip("\n") for part in (above, text, below)]
    whole = "\n\n".join(filter(None, parts)) + "\n"
    found = split_games(whole)
    if len(found) < number or found[number - 1].text.strip("\n") != text.strip("\n"):
        problem = template("in {path} this game would run into another; write it with -o")
        raise TablelogError(Message(problem, path=str(path)))
    return whole
