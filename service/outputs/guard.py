"""Refuses an output that would destroy an input, or a file that cannot be made again."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.service.files.writing import (
    check_writable,
    is_same_file,
    is_standard_output,
    is_stream,
)
from tablelog.service.outputs.content import Content


class OverwriteError(TablelogError):
    """The output would destroy something. Unlike a store or a key, `force` replaces it."""


def check_output(
    path: Path, content: Content = None, inputs: Iterable[Path] = (), *, force: bool = False
) -> None:
    """`inputs` are the files that were read, except a record that is written back whole."""
    check_writable(path)
    if force or is_standard_output(path) or is_stream(path):
        return
    if not os.path.isfile(path) or not path.stat().st_size:  # noqa: PTH113 - an overlong name
        return
    if any(is_same_file(path, read) for read in inputs):
        reason: Message | None = Message("it is an input of this command")
    else:
        # Most outputs are new files, which need none of the readers.
        from tablelog.service.outputs.losses import loss_in

        reason = loss_in(path, content)
    if reason:
        problem = Message("{path} was not replaced, because {reason}", path=path, reason=reason)
        advice = Message("name another output, or add --force")
        raise OverwriteError(problem).on_the_command_line(advice)
