"""Structured logs. They are off, and structlog is not even imported, until someone asks.

Never log a card, a seed, a token or a store's password.
"""

from __future__ import annotations

import sys
from collections.abc import Callable

_write: Callable[..., object] | None = None
_verbose = False


def turn_on(*, verbose: bool = False, as_json: bool = False) -> None:
    """Logs to standard error. The libraries' warnings are formatted like our own lines."""
    import logging

    import structlog

    global _write, _verbose
    timestamp = structlog.processors.TimeStamper("iso")
    renderer: structlog.typing.Processor
    if as_json:
        renderer = structlog.processors.JSONRenderer()
    else:
        renderer = structlog.dev.ConsoleRenderer(colors=False, repr_native_str=True)
    for_libraries = logging.StreamHandler()
    for_libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            renderer, foreign_pre_chain=[timestamp, structlog.processors.format_exc_info]
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[for_libraries], force=True)
    logger = structlog.wrap_logger(structlog.WriteLogger(sys.stderr), [timestamp, renderer])
    _write = logger.bind().info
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
