"""Replay, branch and audit recorded games of Divinare and Spyrium.

What `__all__` lists is public. Every module below this one is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from tablelog.domain.errors import IllegalMoveError, TablelogError, UnreadableError
    from tablelog.domain.referee.faults.findings import Finding
    from tablelog.replays.audit.audit import Audit
    from tablelog.replays.diff import Difference
    from tablelog.replays.moves import Move
    from tablelog.replays.position import Position
    from tablelog.replays.reviews.story import Mark, Review
    from tablelog.replays.simulation.outcome import Outcome
    from tablelog.replays.simulation.policies import PolicyError, PositionPolicy
    from tablelog.replays.simulation.whatif import WhatIf
    from tablelog.service.scripting.api import Store, audit, diff, load, loads, new
    from tablelog.service.scripting.game import Game, Step
    from tablelog.service.scripting.review import review
    from tablelog.service.scripting.rows import result_rows, step_rows
    from tablelog.service.scripting.selfplay import selfplay
    from tablelog.service.scripting.simulation import simulate, whatif
    from tablelog.service.scripting.store_event import StoreEvent

__all__ = [
    "Audit",
    "Difference",
    "Finding",
    "Game",
    "IllegalMoveError",
    "Mark",
    "Move",
    "Outcome",
    "PolicyError",
    "Position",
    "PositionPolicy",
    "Review",
    "Step",
    "Store",
    "StoreEvent",
    "TablelogError",
    "UnreadableError",
    "WhatIf",
    "audit",
    "diff",
    "load",
    "loads",
    "new",
    "result_rows",
    "review",
    "selfplay",
    "simulate",
    "step_rows",
    "whatif",
]

# Each name is imported on first use, since every command starts by importing this module.
_HOMES = {
    "domain.errors": ("IllegalMoveError", "TablelogError", "UnreadableError"),
    "domain.referee.faults.findings": ("Finding",),
    "replays.audit.audit": ("Audit",),
    "replays.diff": ("Difference",),
    "service.scripting.game": ("Game", "Step"),
    "replays.moves": ("Move",),
    "replays.position": ("Position",),
    "replays.simulation.policies": ("PolicyError", "PositionPolicy"),
    "service.scripting.rows": ("result_rows", "step_rows"),
    "replays.simulation.outcome": ("Outcome",),
    "service.scripting.simulation": ("simulate", "whatif"),
    "replays.simulation.whatif": ("WhatIf",),
    "replays.reviews.story": ("Mark", "Review"),
    "service.scripting.review": ("review",),
    "service.scripting.selfplay": ("selfplay",),
    "service.scripting.api": ("Store", "audit", "diff", "load", "loads", "new"),
    "service.scripting.store_event": ("StoreEvent",),
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_import_module(f"tablelog.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'tablelog' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
