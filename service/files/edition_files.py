"""Reads an edition from a file."""

from __future__ import annotations

import os
from pathlib import Path

from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.messages import Message, template
from tablelog.domain.registry import GAMES
from tablelog.service.files.text_files import read_text


def read_edition(path: Path) -> AnyEdition:
    return GAMES.editions.parse(read_text(path), str(path))


def edition_beside(record: Path, name: str) -> AnyEdition:
    """The edition that a record's `edition` line names."""
    folder = record.absolute().parent.resolve()
    for candidate in (name, f"{name}.toml"):
        path = Path(os.path.realpath(folder / candidate.replace("\\", "/")))
        if not path.is_relative_to(folder):
            message = Message("the edition '{name}' must lie in the record's own folder", name=name)
            raise TablelogError(message)
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
            return GAMES.editions.parse(read_text(path), candidate)
    text = template("'{name}' is neither a file beside the record nor one of: {shipped:commas}")
    raise NotFoundError(Message(text, name=name, shipped=list(GAMES.editions.names)))
