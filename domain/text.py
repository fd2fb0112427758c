"""Text as people type and save it, and the few helpers that turn values back into words."""

from __future__ import annotations

import codecs
import re
import string
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tablelog.domain import limits
from tablelog.domain.errors import Problem, UnreadableError

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
)
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, source: str) -> str:
    """Read bytes in any encoding that an editor is likely to have saved them in."""
    if len(data) > limits.FILE_BYTES:
        message = f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes"
        raise UnreadableError([Problem(1, 1, message)], source)
    marked = [name for bom, name in _BOMS if data.startswith(bom)]
    for encoding in marked[:1] or ("utf-8", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            before = data[: error.start].decode(encoding, "ignore")
            continue
        if "\0" not in text:
            return text
        before = text[: text.index("\0")]
    line, column = before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
    message = "this is not text in UTF-8, UTF-16 with a BOM or Windows-1252; save it as UTF-8"
    raise UnreadableError([Problem(line, column, message)], source)


def composed(text: str) -> str:
    """One spelling of accents, without invisible marks or halves of characters."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text.translate(_INVISIBLE)))


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them; `str.splitlines` would also break at form feeds."""
    return composed(text).replace("\r\n", "\n").replace("\r", "\n").split("\n")


def tidy(text: str) -> str:
    """Free text on one line, singly spaced."""
    return " ".join(composed(text).replace("\0", "\ufffd").split())


def plain(text: str) -> str:
    """Typographic quotes and dashes as their ASCII forms."""
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def fold(text: str) -> str:
    """The form in which words and names are compared."""
    return plain(tidy(text)).casefold()


def printable(text: str) -> str:
    """Control characters spelt out, so that users' text cannot steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def nearest(word: str, valid: Iterable[str], count: int = 1, cutoff: float = 0.0) -> list[str]:
    from difflib import get_close_matches

    by_key = {fold(candidate): candidate for candidate in valid}
    return [by_key[key] for key in get_close_matches(fold(word)[:80], by_key, count, cutoff)]


def unknown(what: str, word: str, valid: Iterable[str], count: int = 1) -> str:
    """The message for a word that is none of the valid ones."""
    close = [f"'{candidate}'" for candidate in nearest(word, valid, count)]
    hint = f"; did you mean {listed(close, 'or')}?" if close else ""
    return f"unknown {what} '{word[:80]}'{hint}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


class _Phrases(string.Formatter):
    def __init__(self, label: Callable[[str], str]) -> None:
        self._label = label

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "card":
            return self._label(value)
        if format_spec == "cards":
            return listed(map(self._label, value))
        if format_spec in ("and", "or"):
            return listed(value, format_spec)
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        return format(value, format_spec)


def phrase(template: str, facts: Mapping[str, Any], label: Callable[[str], str] = str) -> str:
    """Fill a sentence: `{x:and}` and `{x:or}` join a list, `{n:#card}` counts a noun, and
    `{x:card}` and `{x:cards}` go through `label`."""
    return _Phrases(label).vformat(template, (), facts)
