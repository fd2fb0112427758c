"""Reads the line that opens a branch."""

from __future__ import annotations

import re
from collections.abc import Mapping

from tablelog.domain import limits
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import STEP, match_ref
from tablelog.domain.messages import Message, template
from tablelog.domain.record.record import MAIN, Branch
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.words import TokenStream

_BRANCH_NAME = re.compile(r"\w[\w.-]{0,59}")
_NAME, _FORK = 1, 3  # their indexes in `branch NAME before FORK`


def check_branch_name(name: str) -> None:
    if problem := _problem_with_name(name):
        raise TablelogError(problem)


def _problem_with_name(name: str) -> Message | None:
    if _BRANCH_NAME.fullmatch(name) and fold(name) != MAIN:
        return None
    return Message(
        "'{name}' cannot name a branch: use up to 60 letters, digits, '-', '_' and '.', "
        "and not '{main}', which is the game itself",
        name=name,
        main=MAIN,
    )


def read_branch_line(text: str, line: int, above: Mapping[str, Branch]) -> Branch:
    """`above` holds the branches above this line, by folded name."""
    tokens = TokenStream(text)
    tokens.expect("branch")
    name = tokens.take(template("the branch's name"))
    if problem := _problem_with_name(name):
        raise tokens.error(problem, _NAME)
    if fold(name) in above:
        raise tokens.error(Message("there is already a branch called '{name}'", name=name), _NAME)
    if len(above) >= limits.BRANCHES:
        message = Message("a game may have at most {most:,} branches", most=limits.BRANCHES)
        raise tokens.error(message, 0)
    tokens.expect("before")
    parent, _, written = tokens.take(template("the step that the branch replaces")).rpartition("@")
    fork = match_ref(written)
    if fork is None or fork.kind != STEP:
        raise tokens.error(Message("'{ref}' names no step; write one as r2.14", ref=written), _FORK)
    if fold(parent) in ("", MAIN):
        parent = MAIN
    elif fold(parent) in above:
        parent = above[fold(parent)].name
    else:
        problem = Message("unknown branch above this line '{name}'", name=parent[:80])
        names = [MAIN, *(branch.name for branch in above.values())]
        raise tokens.error(unknown_word(problem, parent, names), _FORK)
    tokens.end()
    return Branch(name, parent, fork, line=line, comment=tokens.comment)
