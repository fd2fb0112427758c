"""Spyrium's lines."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

from tablelog.domain import limits
from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.telling import Field, Parts
from tablelog.domain.spyrium.actions import (
    BONUS_CHOICES,
    HOLDS_PARTS,
    RESIDENCE_CHOICES,
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Activate,
    Cash,
    Choose,
    Current,
    Future,
    Holds,
    Laid,
    Market,
    MarketSeen,
    Pass,
    Place,
    Use,
    UseEvent,
    WorkersSeen,
)
from tablelog.domain.spyrium.components.cards import CHARACTER
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, WIDTH
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.typed import fold
from tablelog.domain.text.words import SEPARATORS, SKIP, Words, quote, write_name

VERBS = ("place", "cash", "activate", "use", "event", "choose", "pass")
KEYWORDS = ("current", "future", "market", Holds.KIND, WorkersSeen.KIND)

# Each step's verb, and its fields in the order in which they are written.
_FIELDS: dict[type[PlayerStep], tuple[str, list[str]]] = {
    Place: ("place", ["gap"]),
    Cash: ("cash", ["slot", "gap", "got"]),
    Activate: (
        "activate",
        ["slot", "card", "gap", "replacing", "unused", "token", "as", "lobbying", "paid"],
    ),
    Use: ("use", ["building", "option", "taylorism"]),
    UseEvent: ("event", ["gap", "building", "option", "as", "switch"]),
    Choose: ("choose", ["choice"]),
    Pass: ("pass", []),
}
# A field is written after its own name, but for these.
_UNNAMED = ("slot", "card", "gap", "building", "choice")
_WORDS_OF_VERBS = {
    ("cash", "gap"): "from",
    ("activate", "gap"): "from",
    ("event", "gap"): "at",
    ("event", "building"): "on",
}
_NOT_IN_EDITION = " If the box has it, add it to an edition: `tablelog edition init spyrium`."
_GAPS_REVERSED = {"-".join(reversed(name.split("-"))): gap for gap, name in enumerate(GAPS)}


def read_action(figures: Figures, seat: int, words: Words) -> PlayerStep:
    return _Reader(figures, words).action(seat)


def read_table_line(conditions: Conditions[Figures], words: Words) -> Event:
    return _Reader(conditions.figures, words).table_line(conditions)


class _Reader:
    def __init__(self, figures: Figures, words: Words) -> None:
        self.figures, self.words = figures, words

    def card(self) -> str:
        return self.words.word("card", self.figures.cards, _NOT_IN_EDITION)

    def slot(self) -> int:
        return SLOTS.index(self.words.word("slot", SLOTS))

    def gap(self) -> int:
        if self.words.peek() in _GAPS_REVERSED:
            return self.words.lookup("gap", _GAPS_REVERSED)
        return GAPS.index(self.words.word("gap", GAPS))

    def number(self) -> int:
        return self.words.number("the number")

    def clauses(self, **readers: Callable[[], Any]) -> dict[str, Any]:
        """The optional words at the end of a line, in any order, each at most once."""
        found: dict[str, Any] = {}
        while self.words:
            word = self.words.word("word", readers)
            if word in found:
                raise self.words.error(f"'{word}' stands twice", self.words.at - 1)
            found[word] = readers[word]()
        return found

    def action(self, seat: int) -> PlayerStep:
        words = self.words
        match words.word("verb", VERBS):
            case "place":
                return Place(seat, self.gap())
            case "cash":
                slot = None if words.peek() == "from" else self.slot()
                words.expect("from")
                return Cash(seat, self.gap(), slot, self.clauses(got=self.number).get("got"))
            case "activate":
                return self.activation(seat)
            case "use":
                building, said = self.card(), self.clauses(option=self.number, taylorism=bool)
                return Use(seat, building, said.get("option"), "taylorism" in said)
            case "event":
                numbers = dict.fromkeys(("option", "as"), self.number)
                said = self.clauses(at=self.gap, on=self.card, switch=bool, **numbers)
                gap, on, option, counted_as = map(said.get, ("at", "on", "option", "as"))
                return UseEvent(seat, gap, on, option, counted_as, "switch" in said)
            case "choose":
                return Choose(seat, words.word("choice", RESIDENCE_CHOICES + BONUS_CHOICES))
        return Pass(seat)

    def activation(self, seat: int) -> Activate:
        words, slot = self.words, self.slot()
        card = None if words.peek() in ("from", None) else self.card()
        words.expect("from")
        gap, numbers = self.gap(), dict.fromkeys(("token", "as", "paid"), self.number)
        said = self.clauses(
            replacing=lambda: (self.card(), words.maybe("unused")), lobbying=bool, **numbers
        )
        replacing, unused = said.get("replacing", (None, False))
        token, counted_as, paid = map(said.get, numbers)
        return Activate(
            seat, gap, slot, card, replacing, unused, token, counted_as, "lobbying" in said, paid
        )

    def laid(self, card: str, *, rising: bool = False) -> Laid:
        words = self.words
        tokens: list[int] = []
        if words.maybe("("):
            while not words.maybe(")"):
                if not words or len(tokens) == limits.CARDS_IN_A_LINE:
                    raise words.error("')' should close the tokens here")
                tokens.append(UNKNOWN_TOKEN if words.maybe("?") else words.number("a token"))
                words.maybe(*SEPARATORS)
        # Of several tokens, a building or event counts its first, so their order stays.
        return Laid(card, tuple(sorted(tokens) if rising else tokens))

    def table_line(self, seats: Seats) -> Event:
        keyword = self.words.word("word", KEYWORDS)
        if keyword == "market":
            return self.market()
        if keyword == Holds.KIND:
            return self.holds(self.words.leading_player(seats))
        if keyword == WorkersSeen.KIND:
            return self.workers(seats)
        event = UNKNOWN_CARD
        if not self.words.maybe("?"):
            event = self.laid(self.words.word("event", self.figures.events, _NOT_IN_EDITION))
        return Current(event) if keyword == "current" else Future(event)

    def market(self) -> Market:
        words, cards = self.words, list[Laid | None]()
        if words.peek(1) is None and words.maybe("?"):
            return Market((UNKNOWN_CARD,) * len(SLOTS))
        for slot, name in enumerate(SLOTS):
            if not words or words.peek() == "/":
                raise words.error(f"the card in {name} is missing: a market is 3 rows of 3")
            cards.append(self.in_slot())
            if slot < len(SLOTS) - 1:
                words.maybe(*SEPARATORS)
                if slot % WIDTH == WIDTH - 1:
                    words.maybe("/")
        return Market(tuple(cards))

    def in_slot(self) -> Laid | None:
        if self.words.maybe("-"):
            return None
        if self.words.maybe("?"):
            return UNKNOWN_CARD
        card = self.card()
        return self.laid(card, rising=self.figures.cards[card].kind == CHARACTER)

    def workers(self, seats: Seats) -> WorkersSeen:
        words, gaps = self.words, dict[int, tuple[int, ...]]()
        if words.maybe("none"):
            return WorkersSeen((), whole=True)
        while not (partly := words.maybe(*SKIP)):
            if (gap := self.gap()) in gaps:
                raise words.error(f"{GAPS[gap]} stands twice", words.at - 1)
            there = [] if words.maybe("none") else [words.leading_player(seats)]
            while there and words and words.peek() not in (*SEPARATORS, *SKIP):
                if len(there) == limits.CARDS_IN_A_LINE:
                    raise words.error(f"a gap may name at most {len(there)} workers")
                there.append(words.leading_player(seats))
            gaps[gap] = tuple(sorted(there))
            words.maybe(*SEPARATORS)
            if not words:
                break
        return WorkersSeen(tuple(sorted(gaps.items())), whole=not partly)

    def holds(self, seat: int) -> Holds:
        words = self.words
        parts: dict[str, Any] = {}
        while words or not parts:
            part = words.word("part", HOLDS_PARTS)
            if part in parts:
                raise words.error(f"'{part}' stands twice", words.at - 1)
            if part == "owns":
                parts[part] = self.owned(HOLDS_PARTS)
            elif part == "passed":
                parts[part] = True
            elif part == "phase":
                parts[part] = words.lookup("phase", {"1": 1, "2": 2, "i": 1, "ii": 2})
            elif part == "bonus":
                parts[part] = words.word("bonus", (*BONUS_CHOICES, "none"))
            else:
                parts[part] = words.number(f"the {part}", signed=True)
            if words.peek(1) is not None:
                words.maybe(*SEPARATORS)
        return Holds(seat, **parts)

    def owned(self, until: Collection[str]) -> tuple[str, ...]:
        words = self.words
        if words.maybe("nothing"):
            return ()
        cards = [self.card()]
        while words and not (words.peek() in SEPARATORS and words.peek(1) in until):
            if len(cards) == limits.CARDS_IN_A_LINE:
                raise words.error(f"a line may name at most {limits.CARDS_IN_A_LINE} cards")
            words.maybe(*SEPARATORS)
            cards.append(self.card())
        return tuple(cards)


def parts(step: PlayerStep) -> Parts:
    verb, names = _FIELDS[type(step)]
    fields: dict[str, Field] = {}
    for name in names:
        value = getattr(step, "counted_as" if name == "as" else name)
        if value is not None and value is not False:
            fields[name] = (
                GAPS[value] if name == "gap" else SLOTS[value] if name == "slot" else value
            )
    return Parts(verb, fields)


def write_action(step: PlayerStep) -> str:
    verb, fields = parts(step)
    said = [verb]
    for name, value in fields.items():
        word = _WORDS_OF_VERBS.get((verb, name), "" if name in _UNNAMED else name)
        said += filter(None, (word, "" if value is True else str(value)))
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
