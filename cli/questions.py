"""Puts a quick check's question in a terminal. All of it goes to standard error."""

from __future__ import annotations

import sys
from itertools import groupby

import click

from tablelog.cli.render.output import say, showable, warn
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message
from tablelog.domain.rules.quick_checks import (
    ANSWER_WORDS,
    DONT_KNOW,
    NONE,
    Interview,
    Option,
    Question,
)


def put_question(question: Question) -> str:
    """Asks until it is answered. An empty line, or the end of the input, is "not known"."""
    say(question.text, err=True, bold=True)
    for line in _choices(question):
        say(f"  {shown(line)}", err=True)
    prompt = showable(Message("(Enter if not known)"))
    while True:
        click.echo(f"  {prompt} > ", nl=False, err=True)
        typed = sys.stdin.readline().strip() or DONT_KNOW
        if not sys.stdin.isatty():
            say(typed, err=True)
        try:
            Interview({question.key: typed}, shown).one(question)
        except TablelogError as error:
            # In a pipe, the next line would be taken for this question's answer.
            if not sys.stdin.isatty():
                raise
            warn(f"  {shown(str(error))}")
        else:
            return typed


def _choices(question: Question) -> list[str]:
    if question.numbers is not None:
        return []
    lines = []
    offered = [option for option in question.options if option.most > 0]
    for group, options in groupby(offered, lambda option: option.group):
        if group:
            words = ", ".join(shown(option.typed) for option in options)
            lines.append(f"{shown(group)}: {words}")
        else:
            lines += map(_choice, options)
    if question.several:
        none = ANSWER_WORDS[NONE]
        lines.append(Message("Give all, with commas between them, or {none}.", none=none))
    return lines


def _choice(option: Option) -> str:
    typed, label = shown(option.typed), shown(option.label)
    return label if label.startswith(typed) else f"{typed}: {label}"
