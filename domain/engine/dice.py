"""The engine's random numbers, which are the same whether it is compiled or plain."""

from typing import Final, final

from mypy_extensions import i64

_LOW_BITS: Final = 0xFFFFFFFF
# Marsaglia's multiply-with-carry, with a multiplier below 2**31 so that no product overflows.
_MULTIPLIER: Final = 2083801278


@final
class Dice:
    def __init__(self, seed: i64 = 0) -> None:
        self._carry_and_number: i64 = 1
        self.seed(seed, 0, 0)

    def seed(self, seed: i64, run: i64, stream: i64) -> None:
        """Starts the series of numbers that belongs to these three, of which none is negative."""
        low = _scrambled(_scrambled(_scrambled(seed) + run) + stream)
        high = _scrambled(_scrambled(_scrambled(stream + (seed >> 32) + 1) + run) + seed)
        self._carry_and_number = ((high >> 2) + 1) << 32 | low

    def number(self) -> i64:
        """From 0 to 2**32 - 1."""
        both = self._carry_and_number
        both = _MULTIPLIER * (both & _LOW_BITS) + (both >> 32)
        self._carry_and_number = both
        return both & _LOW_BITS

    def below(self, stop: i64) -> i64:
        return self.number() * stop >> 32

    def fraction(self) -> float:
        """From 0, and below 1."""
        return float(self.number()) / 4294967296.0


def _scrambled(number: i64) -> i64:
    """32 bits in which neighbouring numbers have nothing in common."""
    number &= _LOW_BITS
    number = (number ^ (number >> 16)) * 0x45D9F3B & _LOW_BITS
    number = (number ^ (number >> 16)) * 0x45D9F3B & _LOW_BITS
    return number ^ (number >> 16)
