"""Spyrium's lines."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

from tablelog.domain import limits
from tablelog.domain.events import Event
from tablelog.domain.notation.words import SEPARATORS, Words, write_name
from tablelog.domain.setup import Setup
from tablelog.domain.spyrium.cards import CHARACTER
from tablelog.domain.spyrium.figures import Figures
from tablelog.domain.spyrium.grid import GAPS, SLOTS, WIDTH
from tablelog.domain.spyrium.steps import (
    BONUS_CHOICES,
    HOLDS_PARTS,
    RESIDENCE_CHOICES,
    Activate,
    Cash,
    Choose,
    Current,
    Future,
    Holds,
    Laid,
    Market,
    Pass,
    Place,
    Use,
    UseEvent,
)

VERBS = ("place", "cash", "activate", "use", "event", "choose", "pass")
KEYWORDS = ("current", "future", "market", Holds.KIND)

_NOT_IN_EDITION = " If the box has it, add it to an edition: `tablelog edition init spyrium`."
_GAPS_REVERSED = {"-".join(reversed(name.split("-"))): gap for gap, name in enumerate(GAPS)}


def read_line(setup: Setup, seat: int | None, words: Words) -> Event:
    reader = _Reader(setup, words)
    return reader.table_line() if seat is None else reader.action(seat)


class _Reader:
    def __init__(self, setup: Setup, words: Words) -> None:
        self.setup = setup
        self.figures: Figures = setup.figures
        self.words = words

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

    def action(self, seat: int) -> Event:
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
                tokens.append(words.number("a token"))
                words.maybe(*SEPARATORS)
        # Of several tokens, a building or event counts its first, so their order stays.
        return Laid(card, tuple(sorted(tokens) if rising else tokens))

    def table_line(self) -> Event:
        keyword = self.words.word("word", KEYWORDS)
        if keyword == "market":
            return self.market()
        if keyword == Holds.KIND:
            return self.holds()
        event = self.laid(self.words.word("event", self.figures.events, _NOT_IN_EDITION))
        return Current(event) if keyword == "current" else Future(event)

    def market(self) -> Market:
        words, met = self.words, self.figures.spellings
        # Hardly a market comes twice, but each card with its tokens soon does.
        pieces = words.text.split()
        if (
            len(pieces) == len(SLOTS) + WIDTH
            and pieces[4::4] == ["/", "/"]
            and pieces[0] == "market"
        ):
            cards = [met[piece] for piece in pieces if piece in met]
            if len(cards) == len(SLOTS):
                words.at = words.stop
                return Market(tuple(cards))
        cards = []
        for slot, name in enumerate(SLOTS):
            if not words or words.peek() == "/":
                raise words.error(f"the card in {name} is missing: a market is 3 rows of 3")
            card = self.card()
            if words.peek() == "(":
                cards.append(self.laid(card, rising=self.figures.cards[card].kind == CHARACTER))
            else:
                cards.append(Laid(card))
            if slot < len(SLOTS) - 1:
                words.maybe(*SEPARATORS)
                if slot % WIDTH == WIDTH - 1:
                    words.maybe("/")
        if len(met) < limits.REMEMBERED_STEPS:
            met.update((str(laid), laid) for laid in cards if laid.card != "market")
        return Market(tuple(cards))

    def holds(self) -> Holds:
        words = self.words
        seat = words.leading_player(self.setup)
        parts: dict[str, Any] = {}
        while words or not parts:
            part = words.word("part", HOLDS_PARTS)
            if part in parts:
                raise words.error(f"'{part}' stands twice", words.at - 1)
            if part == "owns":
                parts[part] = self.owned(HOLDS_PARTS)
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


def _words(*parts: str | tuple[str, object] | None) -> str:
    """Plain words stand as they are; a pair stands only if its value is there."""
    written = []
    for part in parts:
        word, value = part if isinstance(part, tuple) else (part, part is not None)
        if value is not None and value is not False:
            written.append(str(word) if value is True else f"{word} {value}")
    return " ".join(written)


def write_line(setup: Setup, event: Event) -> str:
    match event:
        case Place():
            return f"place {GAPS[event.gap]}"
        case Cash():
            slot = None if event.slot is None else SLOTS[event.slot]
            return _words("cash", slot, ("from", GAPS[event.gap]), ("got", event.got))
        case Activate():
            return _words(
                *(("activate", SLOTS[event.slot]), event.card, ("from", GAPS[event.gap])),
                *(("replacing", event.replacing), ("unused", event.unused)),
                *(("token", event.token), ("as", event.counted_as)),
                *(("lobbying", event.lobbying), ("paid", event.paid)),
            )
        case Use():
            option, taylorism = ("option", event.option), ("taylorism", event.taylorism)
            return _words("use", event.building, option, taylorism)
        case UseEvent():
            return _words(
                *("event", ("at", None if event.gap is None else GAPS[event.gap])),
                *(("on", event.building), ("option", event.option)),
                *(("as", event.counted_as), ("switch", event.switch)),
            )
        case Choose():
            return f"choose {event.choice}"
        case Current() | Future():
            return f"{'current' if isinstance(event, Current) else 'future'} {event.event}"
        case Market():
            cards = [str(laid) if laid.tokens else laid.card for laid in event.cards]
            rows = [cards[first : first + WIDTH] for first in range(0, len(SLOTS), WIDTH)]
            return "market " + " / ".join(map(" ".join, rows))
        case Holds():
            owns = None if event.owns is None else " ".join(event.owns) or "nothing"
            stated = {part: getattr(event, part) for part in HOLDS_PARTS} | {"owns": owns}
            parts = ", ".join(f"{part} {n}" for part, n in stated.items() if n is not None)
            return f"holds {write_name(setup.players[event.seat])} {parts}"
    return "pass"
