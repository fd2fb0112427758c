"""Puts a quick check's question in a terminal. All of it goes to standard error."""

from __future__ import annotations

import sys
from itertools import groupby

import click

from tablelog.cli.render.output import say, warn
from tablelog.domain.errors import TablelogError
from tablelog.domain.rules.quick_checks import DONT_KNOW, NONE, Interview, Question


def put_question(question: Question) -> str:
    """Asks until it is answered. An empty line, or the end of the input, is "not known"."""
    say(question.text, err=True, bold=True)
    for line in _choices(question):
        say(f"  {line}", err=True)
    while True:
        click.echo("  (Enter if not known) > ", nl=False, err=True)
        typed = sys.stdin.readline().strip() or DONT_KNOW
        if not sys.stdin.isatty():
            say(typed, err=True)
        try:
            Interview({question.key: typed}).one(question)
        except TablelogError as error:
            # In a pipe, the next line would be taken for this question's answer.
            if not sys.stdin.isatty():
                raise
            warn(f"  {error}")
        else:
            return typed


def _choices(question: Question) -> list[str]:
    if question.numbers is not None:
        return []
    lines = []
    offered = [option for option in question.options if option.most > 0]
    for group, options in groupby(offered, lambda option: option.group):
        if group:
            lines.append(f"{group}: {', '.join(option.value for option in options)}")
        else:
            lines += [
                option.label
                if option.label.startswith(option.value)
                else f"{option.value}: {option.label}"
                for option in options
            ]
    if question.several:
        lines.append(f"Give all, with commas between them, or {NONE}.")
    return lines
