"""Reads the header's list of players."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tablelog.domain.messages import Message, template
from tablelog.domain.text.words import SEPARATORS, TokenStream

_PLAIN_LIST = re.compile(r" *\w+(?:, *\w+)*", re.ASCII)


def read_names(text: str, start: int = 0, separators: Sequence[str] = SEPARATORS) -> list[str]:
    if separators == SEPARATORS and _PLAIN_LIST.fullmatch(text, start):
        return text[start:].replace(",", " ").split()  # the usual line, read faster
    tokens = TokenStream(text, start, comments=False)
    names: list[str] = []
    while not names or tokens.maybe(*separators):
        names.append(tokens.name(tokens.find(*separators), template("a player's name")))
    for index, key in enumerate(tokens.keys):
        if key in ("#", ":"):
            message = Message('a name that holds # or : is written in quotes, as "A#1"')
            raise tokens.error(message, index)
    return names
