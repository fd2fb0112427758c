"""Cards and event cards, resolved once from the edition. The engine knows each by its number."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

NO_CARD: Final = -1
NO_SYMBOL: Final = -1

# The kinds of card.
CHARACTER: Final = 0
BUILDING: Final = 1
PATENT: Final = 2
EVENT_CARD: Final = 3

# What a patent or an event card does.
TRADE: Final = 0
PLACE: Final = 1
USE_AGAIN: Final = 2  # on a patent, it is said as `taylorism`
NO_WORKERS: Final = 3
CASH_BONUS: Final = 4
NO_CROWD: Final = 5  # said as `lobbying`
SITE_DISCOUNT: Final = 6
WORKER_POINTS: Final = 7
KEEP_TOKENS: Final = 8  # said as `as`

# What a patent counts at the game's end.
COUNTS_SPYRIUM: Final = 0
COUNTS_MONEY: Final = 1
COUNTS_RESIDENCE: Final = 2
COUNTS_BUILDINGS: Final = 3
COUNTS_WORKERS: Final = 4
COUNTS_TOKENS: Final = 5
COUNTS_PRINTED: Final = 6

# An amount is a number, or one of these. `Player.amount_of` gives its number.
AS_THE_TOKEN: Final = -1
AS_THE_WORKERS: Final = -2


@final
class Amounts:
    def __init__(self, money: i64, spyrium: i64, workers: i64, points: i64, residence: i64) -> None:
        self.money = money
        self.spyrium = spyrium
        self.workers = workers
        self.points = points
        self.residence = residence  # residence effects: only gained, and always a number
        self.is_nothing = not (money or spyrium or workers or points or residence)


@final
class Trade:
    def __init__(self, pay: Amounts, gain: Amounts) -> None:
        self.pay = pay
        self.gain = gain


@final
class Ending:
    """A patent gives `points` for each full `per` of what it counts."""

    def __init__(self, counts: i64, per: i64, points: i64, symbol: i64) -> None:
        self.counts = counts
        self.per = per
        self.points = points
        self.symbol = symbol  # unless NO_SYMBOL, only the buildings that bear it count


@final
class Card:
    def __init__(
        self,
        *,
        number: i64,
        name: str,
        kind: i64,
        price: i64,
        has_token: bool,
        once: Trade,
        options: list[Trade],
        points: i64,
        symbols: list[int],
        power: i64,
        power_symbol: i64,
        power_amount: i64,
        uses: i64,
        ending: Ending,
    ) -> None:
        self.number = number  # in `Figures.cards`, or in `Figures.event_cards`
        self.name = name  # its id in the edition, for the bridge alone
        self.kind = kind
        self.price = price
        self.has_token = has_token
        self.once = once  # a character's effect, a building's when built, an event card's cost
        self.options = vec[Trade](options)  # a building's use, or an event card's trades
        self.points = points
        self.symbols = vec[i64](symbols)
        self.power = power
        self.power_symbol = power_symbol
        self.power_amount = power_amount
        self.uses = uses
        self.ending = ending

    def bears(self, symbol: i64) -> bool:
        for borne in self.symbols:  # noqa: SIM110 (`any` takes a generator)
            if borne == symbol:
                return True
        return False

    def shares_symbol_with(self, other: "Card") -> bool:
        for symbol in self.symbols:  # noqa: SIM110
            if other.bears(symbol):
                return True
        return False
