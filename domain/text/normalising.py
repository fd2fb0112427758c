"""Text as people type and save it, brought into one form."""

from __future__ import annotations

import re
import unicodedata

from tablelog.domain import limits
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.messages import Message

_ENCODINGS = ("utf-8", "windows-1252", "utf-16le", "utf-16be", "utf-32le", "utf-32be")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
)
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b")
# What a chat adds: soft hyphens, joiners and direction marks. Unlike `_INVISIBLE`, they stay in
# the free text of a record that reads with them, since its chain covers them.
_MARKS = (
    "[\u00ad\u061c\u200c\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069]"
    "|(?<![\u2600-\u2bff\ufe0f\U0001f000-\U0001faff])\u200d"  # but not the joiner in an emoji
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, source: str) -> str:
    """By the byte order mark, else as UTF-8 if that is valid, else as Windows-1252."""
    if len(data) > limits.FILE_BYTES:
        message = Message(
            "the file is larger than the limit of {most:,} bytes", most=limits.FILE_BYTES
        )
        raise UnreadableError([Problem(1, 1, message)], source)
    import logging

    from bs4 import UnicodeDammit  # slow to import, and a stored game does not need it

    logging.getLogger("bs4.dammit").disabled = True  # it would warn of what is refused below
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    guessed = read.contains_replacement_characters or read.original_encoding not in _ENCODINGS
    if text and (guessed or "\0" in text):
        message = Message("this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
        raise UnreadableError([Problem(1, 1, message)], source)
    return text


def composed(text: str) -> str:
    """One spelling of accents, without invisible marks or halves of characters."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text.translate(_INVISIBLE)))


def without_marks(text: str) -> str:
    return text if text.isascii() else composed(re.sub(_MARKS, "", text))


def tail_with_marks(text: str, length: int) -> str:
    """The last `length` characters of `text`. Marks are kept, and are not counted."""
    if text.isascii():
        return text[len(text) - length :]
    start = len(without_marks(text)) - length
    for mark in re.finditer(_MARKS, text):
        if mark.start() < start:
            start += 1
    return text[start:]


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them; `str.splitlines` would also break at form feeds."""
    text = composed(text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.split("\n")


def tidy(text: str) -> str:
    """Free text on one line, singly spaced."""
    return " ".join(composed(text).replace("\0", "\ufffd").split())


def plain(text: str) -> str:
    """Typographic quotes and dashes as their ASCII forms."""
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def fold(text: str) -> str:
    """The form in which words and names are compared."""
    if text.isascii() and text.isalnum():  # as nearly all keys and names are
        return text.lower()
    return plain(tidy(text)).casefold()


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(each for each in letters if not unicodedata.combining(each))


def alphabetical(name: str) -> tuple[str, str]:
    """A key for sorting, by which Änne stands beside Anna and not after Zoe."""
    return without_accents(fold(name)), fold(name)


def printable(text: str) -> str:
    """Control characters spelt out, so that users' text cannot steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
