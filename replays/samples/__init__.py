"""Sample games. Bots played them, and the fault in each disputed one was put in afterwards."""

from pathlib import Path


def sample(game: str, kind: str) -> Path:
    """`kind` is "clean" or "disputed"."""
    return Path(__file__).with_name(f"{game}-{kind}.tlog")
