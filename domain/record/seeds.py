"""A hosted game's secret seed: its commitment, and the draws and salts that derive from it."""

from __future__ import annotations

import hmac
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from tablelog.domain.events.refs import Ref
from tablelog.domain.record.record import Entry

SEED_BYTES = 32
EARLIER_SEEDS = "earlier-seeds"  # the meta key for those that a restore put out of use
# The meta key of a result that was given for a hosted game which was not played to its end.
PLAYED_ELSEWHERE = "played-elsewhere"
# A seed would give every hand, and a salt would let one be guessed from a hash.
SECRET_KEYS = ("seed", EARLIER_SEEDS, "salt")


def _hmac(seed: bytes, message: str) -> bytes:
    return hmac.digest(seed, message.encode(), "sha256")


def commitment_to(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def salt_for(seed: bytes, ref: Ref) -> str:
    return _hmac(seed, f"salt {ref}")[:16].hex()


class SeededLuck:
    """The draws for one chance step. No reference is used twice, so a rewind draws afresh."""

    def __init__(self, seed: bytes, ref: Ref) -> None:
        self._seed, self._ref, self._draws = seed, ref, 0

    def randrange(self, stop: int) -> int:
        self._draws += 1
        return int.from_bytes(_hmac(self._seed, f"draw {self._ref} {self._draws}")) % stop


class SeedCommitment(NamedTuple):
    """A commitment, the lines on which it was made and opened, and the seed once revealed."""

    order: int  # the index of the entry that made it
    commitment: str
    picked: bool  # the host chose the seed, so it was not random
    revealed: str | None = None
    revealed_at: int = -1

    @property
    def seed(self) -> bytes | None:
        """The revealed seed, if it is the one committed to."""
        try:
            seed = bytes.fromhex(self.revealed or "")
        except ValueError:
            return None
        return seed if seed and commitment_to(seed) == self.commitment else None


def seed_commitments(entries: Sequence[Entry]) -> list[SeedCommitment]:
    """Empty unless the game was hosted. One that is reopened or restored commits anew."""
    found: list[SeedCommitment] = []
    for order, entry in enumerate(entries):
        meta = entry.meta
        if not meta:
            continue
        if "commitment" in meta:
            found.append(SeedCommitment(order, str(meta["commitment"]), bool(meta.get("picked"))))
        if "seed" in meta and found:
            found[-1] = found[-1]._replace(revealed=str(meta["seed"]), revealed_at=order)
        if isinstance(earlier := meta.get(EARLIER_SEEDS), list):
            found = [_revealed_by(commitment, earlier, order) for commitment in found]
    return found


def _revealed_by(commitment: SeedCommitment, seeds: Sequence[object], order: int) -> SeedCommitment:
    if commitment.revealed is not None:
        return commitment
    for seed in seeds:
        revealed = commitment._replace(revealed=str(seed), revealed_at=order)
        if revealed.seed:
            return revealed
    return commitment


def is_hosted(entries: Sequence[Entry]) -> bool:
    """Whether tablelog dealt this game."""
    return any(entry.meta and "commitment" in entry.meta for entry in entries)


def hides_cards(entries: Sequence[Entry]) -> bool:
    """Whether this is the whole record of a running game in which some lines are secret."""
    return is_running(entries) and any("salt" in (entry.meta or ()) for entry in entries)


def is_running(entries: Sequence[Entry]) -> bool:
    """Whether this is a hosted game whose seed is still secret."""
    found = seed_commitments(entries)
    return bool(found) and found[-1].revealed is None
