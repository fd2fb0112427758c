"""Writes Spyrium's lines."""

from __future__ import annotations

from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.telling import Field, Parts
from tablelog.domain.spyrium.actions import (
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
    Use,
    UseEvent,
    WorkersSeen,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, WIDTH
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.typed import fold
from tablelog.domain.text.words import SKIP, quote, write_name

# Each step's verb, and its fields in the order in which they are written.
_FIELDS: dict[type[PlayerStep], tuple[str, list[str]]] = {
    PlaceWorker: ("place", ["gap"]),
    Cash: ("cash", ["slot", "gap", "got"]),
    Activate: (
        "activate",
        [
            *("slot", "card", "gap", "replacing", "unused", "new_site"),
            *("token", "as", "lobbying", "without", "paid"),
        ],
    ),
    Use: ("use", ["building", "option", "taylorism"]),
    UseEvent: ("event", ["gap", "building", "option", "as", "without", "switch"]),
    Choose: ("choose", ["choice"]),
    Pass: ("pass", []),
}
# A field is written after its own name, but for these.
_UNNAMED = ("slot", "card", "gap", "building", "choice")
_WORDS_OF_VERBS = {
    ("cash", "gap"): "from",
    ("activate", "gap"): "from",
    ("activate", "new_site"): NEW_SITE,
    ("event", "gap"): "at",
    ("event", "building"): "on",
}


def parts(step: PlayerStep) -> Parts:
    verb, names = _FIELDS[type(step)]
    fields: dict[str, Field] = {}
    for name in names:
        value = getattr(step, "counted_as" if name == "as" else name)
        if name == "without":
            if value:
                fields[name] = list(value)
        elif value is not None and value is not False:
            fields[name] = (
                GAPS[value] if name == "gap" else SLOTS[value] if name == "slot" else value
            )
    return Parts(verb, fields)


def write_action(step: PlayerStep) -> str:
    verb, fields = parts(step)
    said = [verb]
    for name, value in fields.items():
        word = _WORDS_OF_VERBS.get((verb, name), "" if name in _UNNAMED else name)
        text = " ".join(value) if isinstance(value, list) else str(value)
        said += filter(None, (word, "" if value is True else text))
    return " ".join(said)


def workers_text(seats: Seats, seen: WorkersSeen) -> str:
    def named(seat: int) -> str:
        # Quotes keep a name of several words, or one that is a word of this line, apart.
        name = seats.players[seat]
        return quote(name) if " " in name or fold(name) in ("none", *SKIP) else write_name(name)

    gaps = [f"{GAPS[gap]} {' '.join(map(named, there)) or 'none'}" for gap, there in seen.gaps]
    return ", ".join(gaps + [SKIP[0]] * (not seen.whole)) or "none"


def write_table_line(conditions: Conditions[Figures], event: Event) -> str:
    match event:
        case Current() | Future():
            return f"{'current' if isinstance(event, Current) else 'future'} {event.event}"
        case WorkersSeen():
            return "workers " + workers_text(conditions, event)
        case Market() | MarketSeen():
            cards = [str(laid or "-") for laid in event.cards]
            rows = [cards[first : first + WIDTH] for first in range(0, len(SLOTS), WIDTH)]
            return "market " + " / ".join(map(" ".join, rows))
        case Holds():
            owns = None if event.owns is None else " ".join(event.owns) or "nothing"
            stated = {part: getattr(event, part) for part in HOLDS_PARTS} | {"owns": owns}
            parts = ", ".join(
                part if n is True else f"{part} {n}" for part, n in stated.items() if n is not None
            )
            return f"holds {write_name(conditions.players[event.seat])} {parts}"
    raise TypeError(event)
