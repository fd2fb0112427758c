"""When a page or a download was made, so that an old copy is not taken for a new one."""

from __future__ import annotations

from datetime import datetime

from tablelog.domain.messages import Message
from tablelog.replays.audit.decisions import local_time


def now() -> str:
    """In ISO 8601, with this machine's offset."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


def made_on(at: str) -> Message:
    return Message("Made on {time}.", time=local_time(at))
