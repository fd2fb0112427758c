"""Carries positions from Divinare's referee to its engine, and steps back."""

from tablelog.domain.divinare.bridge.odds import odds
from tablelog.domain.divinare.bridge.steps import dealt, decider, facing, step_of
from tablelog.domain.divinare.bridge.unseen import granted, has_unknowns, known_to
from tablelog.domain.divinare.bridge.worlds import filled_in, worlds

__all__ = [
    "dealt",
    "decider",
    "facing",
    "filled_in",
    "granted",
    "has_unknowns",
    "known_to",
    "odds",
    "step_of",
    "worlds",
]
