"""Writes Spyrium's lines."""

from __future__ import annotations

from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.telling import Field, Parts
from tablelog.domain.spyrium.actions import (
    CASH,
    HOLDS_PARTS,
    NEW_SITE,
    Activate,
    Cash,
    Choose,
    Current,
    Future,
    Holds,
    Market,
    MarketSeen,
    Pass,
    PlaceWorker,
    Purchase,
    Use,
    UseEventCard,
    WorkersSeen,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, WIDTH
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.words import SKIP, quote, write_name

# Each step's verb, and its fields in the order in which they are written.
_FIELDS: dict[type[PlayerStep], tuple[str, list[str]]] = {
    PlaceWorker: ("place", ["gap"]),
    Cash: ("cash", ["slot", "gap", "got"]),
    Activate: (
        "activate",
        [
            "slot",
            "card",
            "gap",
            "replacing",
            "unused",
            "new_site",
            "token",
            "as",
            "lobbying",
            "without",
            "paid",
        ],
    ),
    Use: ("use", ["building", "option", "taylorism"]),
    UseEventCard: ("event", ["gap", "building", "option", "as", "without", "switch"]),
    Choose: ("choose", ["choice"]),
    Pass: ("pass", []),
}
# A field is written after its own name, but for these.
_UNNAMED = ("slot", "card", "gap", "building", "choice")
_WORDS_OF_VERBS = {
    ("cash", "gap"): "from",
    ("activate", "gap"): "from",
    ("activate", "new_site"): NEW_SITE,
    ("purchase", "new_site"): NEW_SITE,
    ("event", "gap"): "at",
    ("event", "building"): "on",
}


def parts(step: PlayerStep) -> Parts:
    if isinstance(step, Purchase):
        return _parts_of_a_purchase(step)
    verb, names = _FIELDS[type(step)]
    fields: dict[str, Field] = {}
    for name in names:
        value = getattr(step, "counted_as" if name == "as" else name)
        if value is None or value is False or value == ():
            continue
        if name == "without":
            value = list(value)
        elif name == "gap":
            value = GAPS[value]
        elif name == "slot":
            value = SLOTS[value]
        fields[name] = value
    return Parts(verb, fields)


def _parts_of_a_purchase(step: Purchase) -> Parts:
    fields: dict[str, Field | None] = {
        "card": step.card or "?",
        "crowd": step.crowd,
        "new_site": step.new_site or None,
        "buildings": step.buildings,
        "replacing": step.replacing,
        "symbol": {True: "yes", False: "no", None: None}[step.shared],
        "patent": None if step.patents is None else list(step.patents or ["none"]),
        "token": step.token,
        "got" if step.card == CASH else "paid": step.amount,
    }
    return Parts("purchase", {name: value for name, value in fields.items() if value is not None})


def write_action(step: PlayerStep) -> str:
    verb, fields = parts(step)
    words = [verb]
    for name, value in fields.items():
        if (verb, name) in _WORDS_OF_VERBS:
            words.append(_WORDS_OF_VERBS[verb, name])
        elif name not in _UNNAMED:
            words.append(name)
        if isinstance(value, list):
            words += value
        elif value is not True:
            words.append(str(value))
    return " ".join(words)


def write_table_line(conditions: Conditions[Figures], event: Event) -> str:
    match event:
        case Current():
            return f"current {event.event}"
        case Future():
            return f"future {event.event}"
        case WorkersSeen():
            return f"workers {_write_workers(conditions, event)}"
        case Market() | MarketSeen():
            cards = [str(laid or "-") for laid in event.cards]
            rows = [cards[first : first + WIDTH] for first in range(0, len(SLOTS), WIDTH)]
            return "market " + " / ".join(map(" ".join, rows))
        case Holds():
            return f"holds {write_name(conditions.players[event.seat])} {_write_holdings(event)}"
    raise TypeError(event)


def _write_workers(seats: Seats, seen: WorkersSeen) -> str:
    def name_of(seat: int) -> str:
        # Quotes keep a name of several words, or one that is a word of this line, apart.
        name = seats.players[seat]
        return quote(name) if " " in name or fold(name) in ("none", *SKIP) else write_name(name)

    items = [f"{GAPS[gap]} {' '.join(map(name_of, there)) or 'none'}" for gap, there in seen.gaps]
    if not seen.whole:
        items.append(SKIP[0])
    return ", ".join(items) or "none"


def _write_holdings(holds: Holds) -> str:
    items = []
    for part in HOLDS_PARTS:
        value = getattr(holds, part)
        if value is None:
            continue
        if part == "owns":
            value = " ".join(value) or "nothing"
        items.append(part if value is True else f"{part} {value}")
    return ", ".join(items)
