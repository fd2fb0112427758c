"""The families of Spyrium's cards."""

import re


def family_of(card: str) -> str:
    """A card's id without its number."""
    return re.sub(r"-[0-9]+$", "", card)
