"""Structured logs. They are off, and structlog is not even imported, until someone asks."""

from __future__ import annotations

import sys
from typing import Any

_logger: Any = None


def turn_on() -> None:
    import structlog

    global _logger
    plain = structlog.dev.ConsoleRenderer(colors=False, repr_native_str=True)
    _logger = structlog.wrap_logger(
        structlog.PrintLogger(sys.stderr),
        [
            structlog.processors.TimeStamper(fmt="iso"),
            plain,
        ],
    )


def log(event: str, **facts: object) -> None:
    """Never pass a card, a seed, a token or a store's password."""
    if _logger is not None:
        _logger.info(event, **facts)
