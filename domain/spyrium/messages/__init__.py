"""Spyrium in sentences that an official can read aloud."""

from tablelog.domain.spyrium.messages.card_texts import card_label
from tablelog.domain.spyrium.messages.effects import describe
from tablelog.domain.spyrium.messages.faults import explain
from tablelog.domain.spyrium.messages.sightings import describe_sighting
from tablelog.domain.spyrium.messages.steps import narrate

__all__ = ["card_label", "describe", "describe_sighting", "explain", "narrate"]
