"""How far a step may differ from what its line says."""

from __future__ import annotations

from typing import NamedTuple


class OwnedLater(NamedTuple):
    """What a `holds` line further down tells of a player's cards at some point above it."""

    buildings: tuple[str, ...]  # surely owned
    most_sites: int
    patents: tuple[str, ...]  # surely owned
    possible_patents: frozenset[str]  # those too


class Leeway(NamedTuple):
    unsaid_is_unknown: bool = False  # below a hole, what a line leaves out is not denied
    owned_after: OwnedLater | None = None


AS_WRITTEN = Leeway()
