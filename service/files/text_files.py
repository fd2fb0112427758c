"""Reads a file's bytes and text, up to the limit of its size."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from tablelog.domain import limits
from tablelog.domain.errors import NotFoundError, Problem, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import decode
from tablelog.service.files.system_reasons import system_reason

# A file of several games is opened once for each of them.
decode_once = lru_cache(maxsize=1)(decode)


def read_bytes(path: Path) -> bytes:
    """At most one byte past the limit, which is enough to tell that a file is too large."""
    with path.open("rb") as stream:
        return stream.read(limits.FILE_BYTES + 1)


def read_stream(stream: BinaryIO, source: str) -> str:
    return decode_once(stream.read(limits.FILE_BYTES + 1), source)


def read_text(path: Path) -> str:
    try:
        return decode_once(read_bytes(path), str(path))
    except FileNotFoundError:
        raise NotFoundError(Message("there is no file {path}", path=str(path))) from None
    except OSError as error:
        message = Message("this cannot be read: {reason}", reason=system_reason(error))
        raise UnreadableError([Problem(1, 1, message)], str(path)) from None
