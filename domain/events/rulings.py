"""What an official can decide. `KIND` is the word that follows `ruling` in a record."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tablelog.domain.events.lines import Event
from tablelog.domain.events.own_phrases import known_name, known_past, known_words
from tablelog.domain.events.refs import Ref

WHOLE = 100  # per cent


@dataclass(frozen=True, kw_only=True)
class Ruling(Event):
    KIND: ClassVar[str]
    by: str = ""
    reason: str = ""
    for_ref: Ref | None = None  # the line whose findings it deals with
    answers: tuple[int, ...] | None = None  # the numbers of claims; None where not written

    def __post_init__(self) -> None:
        # Here, so that it holds wherever the ruling was read from.
        object.__setattr__(self, "by", known_name(self.by))
        object.__setattr__(self, "reason", known_words(self.reason))


@dataclass(frozen=True)
class OnLine(Ruling):
    """A ruling about one line of the record."""

    target: Ref


class Amendment(OnLine):
    """Changes which lines count."""


@dataclass(frozen=True)
class Rewriting(Amendment):
    line: Event


@dataclass(frozen=True)
class SeatRuling(Ruling):
    seat: int


class FinalRuling(Ruling):
    """Ends the game, and deals with every finding above it."""


class Rejected(Ruling):
    KIND, TOPIC = "rejected", "ruling.claim-rejected"


class Stands(OnLine):
    KIND, TOPIC = "stands", "ruling.fault-left-standing"


@dataclass(frozen=True)
class Correct(OnLine):
    """The right totals count in place of a `score` or `result` line's."""

    KIND, TOPIC = "correct", "ruling.total-corrected"
    totals: tuple[tuple[int, int], ...] = ()  # seat and total, where they cannot be recomputed


@dataclass(frozen=True)
class Repay(OnLine):
    """The player pays, or gets back, the difference of a wrong sum."""

    KIND, TOPIC = "repay", "ruling.payment-made-good"
    due: int | None = None  # the right sum, where the record does not tell it


class Rewind(Amendment):
    KIND, TOPIC = "rewind", "ruling.game-rewound"


class Replace(Rewriting):
    KIND, TOPIC = "replace", "ruling.line-replaced"


class Insert(Rewriting):
    KIND, TOPIC = "insert", "ruling.line-inserted"


class Strike(Amendment):
    KIND, TOPIC = "strike", "ruling.line-struck"


@dataclass(frozen=True)
class Adjust(SeatRuling):
    KIND, TOPIC = "adjust", "ruling.total-adjusted"
    points: int


class Warn(SeatRuling):
    KIND, TOPIC = "warn", "ruling.player-warned"


class Forfeit(SeatRuling):
    KIND, TOPIC = "forfeit", "ruling.player-forfeited"


class BotSeated(SeatRuling):
    """In a hosted game, a bot makes this seat's moves from here on."""

    KIND, TOPIC = "bot", "ruling.seat-handed-to-bot"


class Close(FinalRuling):
    KIND, TOPIC = "close", "ruling.game-closed"


class Signed(FinalRuling):
    KIND, TOPIC = "signed", "ruling.signed-result-upheld"


class Share(NamedTuple):
    percent: int
    branch: str


@dataclass(frozen=True)
class Assign(FinalRuling):
    KIND, TOPIC = "assign", "ruling.result-assigned"
    shares: tuple[Share, ...]


class Void(FinalRuling):
    KIND, TOPIC = "void", "ruling.game-voided"


@dataclass(frozen=True)
class Overturn(Ruling):
    KIND, TOPIC = "overturn", "ruling.ruling-overturned"
    number: int


@dataclass(frozen=True)
class Amended(Ruling):
    """The game was entered anew. Only a correction writes this, and it changes no line."""

    KIND, TOPIC = "amended", "ruling.game-amended"
    was: str  # in a few words

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "was", known_past(self.was))


RULINGS: tuple[type[Ruling], ...] = (
    Rejected,
    Stands,
    Rewind,
    Replace,
    Insert,
    Strike,
    Adjust,
    Warn,
    Forfeit,
    Close,
    Signed,
    Assign,
    Void,
    Overturn,
    BotSeated,
    Correct,
    Repay,
    Amended,
)
