"""Reads an `option` line."""

from __future__ import annotations

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, template
from tablelog.domain.rules.game import AnyRules
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold


def add_option(game: AnyRules, options: dict[str, str], text: str) -> None:
    name, equals, value = map(fold, text.partition("="))
    known = game.components.OPTIONS
    if not equals:
        raise TablelogError(Message("an option reads NAME = VALUE"))
    if name not in known:
        problem = Message("unknown option '{name}'", name=name[:80])
        raise TablelogError(unknown_word(problem, name, known))
    if value not in known[name]:
        problem = Message("unknown value of {name} '{value}'", name=name, value=value[:80])
        raise TablelogError(unknown_word(problem, value, known[name]))
    if options.setdefault(name, value) != value:
        text = template("the option {name} is already set to {value}")
        raise TablelogError(Message(text, name=name, value=options[name]))
