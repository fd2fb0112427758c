"""Structured logs. They are off, and structlog is not even imported, until someone asks.

Never log a card, a seed, a token or a store's password.
"""

from __future__ import annotations

import sys
from collections.abc import Callable

_write: Callable[..., object] | None = None
_verbose = False


def turn_on(*, verbose: bool = False, as_json: bool = False) -> None:
    """The libraries' warnings take the same form."""
    import logging

    import structlog

    global _write, _verbose
    stamp = structlog.processors.TimeStamper("iso")
    plain = structlog.dev.ConsoleRenderer(colors=False, repr_native_str=True)
    form = structlog.processors.JSONRenderer() if as_json else plain
    before: list[structlog.typing.Processor] = [stamp, structlog.processors.format_exc_info]
    others = logging.StreamHandler()
    others.setFormatter(structlog.stdlib.ProcessorFormatter(form, foreign_pre_chain=before))
    logging.basicConfig(level=logging.WARNING, handlers=[others], force=True)
    _write = structlog.wrap_logger(structlog.WriteLogger(sys.stderr), [stamp, form]).bind().info
    _verbose |= verbose


def is_verbose() -> bool:
    return _verbose


def log(event: str, **details: object) -> None:
    """A line for `--verbose`."""
    if _verbose:
        log_always(event, **details)


def log_always(event: str, **details: object) -> None:
    """A line of the service's own log."""
    if _write:
        _write(event, **details)
