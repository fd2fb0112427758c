"""A round's event cards and market as a record has them, to be dealt again."""

from typing import Final, final

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.arrays import fill
from tablelog.domain.spyrium.engine.market import Market

UNKNOWN: Final = -2  # a card or a token that is left to chance


@final
class Opening:
    """In the market, a card that has no tokens gets those that are due by chance."""

    def __init__(self) -> None:
        self.current: i64 = UNKNOWN
        self.current_token: i64 = UNKNOWN
        self.future: i64 = UNKNOWN
        self.future_token: i64 = UNKNOWN
        self.market = Market()
        fill(self.market.cards, UNKNOWN)


BY_CHANCE: Final = Opening()
