"""Reads Spyrium's lines."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from tablelog.domain import limits
from tablelog.domain.editions.edition import Edition
from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import (
    BONUS_CHOICES,
    COMMERCE,
    HOLDS_PARTS,
    LOBBYING,
    NEW_SITE,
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
    Pass,
    PlaceWorker,
    Use,
    UseEvent,
    WorkersSeen,
)
from tablelog.domain.spyrium.components.cards import CHARACTER
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, WIDTH
from tablelog.domain.spyrium.notation.card_names import NOT_IN_EDITION, POUNDS, CardNames
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.words import SEPARATORS, SKIP, MalformedError, Words

VERBS = ("place", "cash", "activate", "use", "event", "choose", "pass")
KEYWORDS = ("current", "future", "market", Holds.KIND, WorkersSeen.KIND)

_GAPS = {name: gap for gap, name in enumerate(GAPS)}
_GAPS |= {"-".join(reversed(name.split("-"))): gap for name, gap in _GAPS.items()}
_GAPS_GLUED = {name.replace("-", ""): gap for name, gap in _GAPS.items()}
_PHASES = {"1": 1, "2": 2, "i": 1, "ii": 2}
_COUNTED_PARTS = ("money", "spyrium", "workers", "available", "tokens")


def read_action(figures: Figures, seat: int, words: Words) -> PlayerStep:
    return _Reader(figures, words).action(seat)


def read_table_line(conditions: Conditions[Figures], words: Words) -> Event:
    return _Reader(conditions.figures, words).table_line(conditions)


@lru_cache(maxsize=limits.REMEMBERED_STEPS)
def _remembered(edition: Edition[Figures], keys: tuple[str, ...]) -> Laid | None:
    words = Words(" ".join(key or '""' for key in keys))
    laid = _Reader(edition.figures, words).in_slot(0)
    words.end()
    return laid


class _Reader:
    def __init__(self, figures: Figures, words: Words) -> None:
        self.figures, self.words = figures, words
        self.cards = CardNames(figures, words)

    def slot(self) -> int:
        return SLOTS.index(self.words.word("slot", SLOTS))

    def gap(self) -> int:
        words = self.words
        words.skip("at", "between")
        if words.peek() in _GAPS:
            return words.lookup("gap", _GAPS)
        if words.spellings and words.peek() in _GAPS_GLUED:
            return words.lookup("gap", _GAPS_GLUED)
        first = words.at
        if words.spellings and (one := words.maybe(*SLOTS)):
            words.skip("-", "/", "|", "and")
            if (name := f"{one}-{words.maybe(*SLOTS)}") in _GAPS:
                return _GAPS[name]
            raise words.error("a gap lies between two neighbouring slots, as a1-b1", first)
        return GAPS.index(words.word("gap", GAPS))

    def gap_left(self) -> int:
        self.words.skip(",", "with", "the", "worker")
        self.words.expect("from")
        return self.gap()

    def number(self) -> int:
        self.words.skip(":", "=")
        return self.words.number("the number")

    def sum(self, what: str = "the number", *, signed: bool = False) -> int:
        self.words.skip(":", "=", POUNDS)
        number = self.words.number(what, signed=signed)
        self.words.skip(POUNDS)
        return number

    def clauses(self, **readers: Callable[[], Any]) -> dict[str, Any]:
        """The optional words at the end of a line, in any order, each at most once."""
        words = self.words
        found: dict[str, Any] = {}
        while True:
            words.skip("and", "(", ")", ".", *SEPARATORS)
            if words.spellings and not words.sees(*readers):
                words.skip("with")
            if not words:
                return found
            word = words.word("word", readers)
            if word in found:
                raise words.error(f"'{word}' stands twice", words.at - 1)
            found[word] = readers[word]()

    def action(self, seat: int) -> PlayerStep:
        words = self.words
        verb = words.word("verb", VERBS)
        words.skip(":", "the")
        match verb:
            case "place":
                words.skip("worker")
                return PlaceWorker(seat, self.gap())
            case "cash":
                words.skip("at")
                slot = None if words.sees("from") else self.slot()
                return Cash(seat, self.gap_left(), slot, self.clauses(got=self.sum).get("got"))
            case "activate":
                return self.activation(seat)
            case "use":
                building = self.cards.owned(seat)
                said = self.clauses(option=self.number, taylorism=bool)
                return Use(seat, building, said.get("option"), "taylorism" in said)
            case "event":
                return self.event(seat)
            case "choose":
                return Choose(seat, words.word("choice", RESIDENCE_CHOICES + BONUS_CHOICES))
        return Pass(seat)

    def event(self, seat: int) -> UseEvent:
        def target() -> int | str:
            # People say `on` or `auf` of a gap as of a building.
            at_gap = self.words.peek() in _GAPS or self.words.peek() in SLOTS
            return self.gap() if at_gap else self.cards.owned(seat)

        on = target if self.words.spellings else partial(self.cards.owned, seat)
        at = target if self.words.spellings else self.gap
        numbers = dict.fromkeys(("option", "as"), self.number)
        without = partial(self.denied, COMMERCE)
        said = self.clauses(at=at, on=on, switch=bool, without=without, **numbers)
        targets = {type(said[word]): said[word] for word in ("at", "on") if word in said}
        if len(targets) < ("at" in said) + ("on" in said):
            raise self.words.error("an event is used at one gap, or on one building")
        option, counted_as = map(said.get, numbers)
        gap, building, denied = targets.get(int), targets.get(str), self.not_both(said)
        return UseEvent(seat, gap, building, option, counted_as, "switch" in said, denied)

    def denied(self, *patents: str) -> tuple[str, ...]:
        """What follows `without`."""
        named = {self.words.word("patent", patents)}
        self.words.skip("and")
        named.add(self.words.maybe(*patents) or "")
        return tuple(patent for patent in patents if patent in named)

    def not_both(self, said: dict[str, Any]) -> tuple[str, ...]:
        """The patents that a line denies, which it may not also use."""
        denied: tuple[str, ...] = said.get("without", ())
        for word, patent in (("lobbying", LOBBYING), ("as", COMMERCE)):
            if word in said and patent in denied:
                raise self.words.error(f"the line says both `{word}` and `without {patent}`")
        return denied

    def activated(self) -> tuple[int, str | None, int]:
        """The slot, the card and the gap. People also name the card first, or alone."""
        words = self.words
        if not (words.spellings and self.cards.is_next()):
            slot = self.slot()
            words.skip("(", "the")
            ends = not words or words.sees("from") or (words.spellings and words.sees(",", "with"))
            card = None if ends else self.cards.in_slot(self.cards.read(), slot)
            words.skip(")")
            return slot, card, self.gap_left()
        named = self.cards.read()
        words.skip("at", "(")
        stated = self.slot() if words.sees(*SLOTS) else None
        words.skip(")")
        gap = self.gap_left()
        slot = self.cards.slot_beside(named, gap) if stated is None else stated
        return slot, self.cards.in_slot(named, slot), gap

    def activation(self, seat: int) -> Activate:
        def replaced() -> tuple[str, bool]:
            return self.cards.owned(seat), bool(self.words.maybe("unused"))

        def new_site() -> None:
            for word in NEW_SITE.split()[1:]:
                self.words.expect(word)

        slot, card, gap = self.activated()
        numbers = {"token": self.number, "as": self.number, "paid": self.sum}
        # In canonical words, a clause is known by its first word.
        site = {NEW_SITE: bool} if self.words.spellings else {"on": new_site}
        without = partial(self.denied, LOBBYING, COMMERCE)
        said = self.clauses(replacing=replaced, lobbying=bool, without=without, **site, **numbers)
        is_new = not said.keys().isdisjoint(site)
        if is_new and "replacing" in said:
            raise self.words.error("a building goes on a new site or replaces one, not both")
        replacing, unused = said.get("replacing", (None, False))
        token, counted_as, paid = map(said.get, numbers)
        decided = replacing, unused, token, counted_as, "lobbying" in said
        return Activate(seat, gap, slot, card, *decided, paid, is_new, self.not_both(said))

    def laid(self, card: str, *, rising: bool = False) -> Laid:
        words = self.words
        tokens: list[int] = []
        if words.maybe("("):
            while not words.maybe(")"):
                if not words or len(tokens) == limits.CARDS_IN_A_LINE:
                    raise words.error("')' should close the tokens here")
                tokens.append(UNKNOWN_TOKEN if words.maybe("?") else words.number("a token"))
                words.skip("/")
                words.maybe(*SEPARATORS)
        # Of several tokens, a building or event counts its first, so their order stays.
        return Laid(card, tuple(sorted(tokens) if rising else tokens))

    def table_line(self, seats: Conditions[Figures]) -> Event:
        keyword = self.words.word("word", KEYWORDS)
        self.words.skip(":")
        if keyword == "market":
            return self.market(seats.edition)
        if keyword == Holds.KIND:
            return self.holds(self.words.leading_player(seats))
        if keyword == WorkersSeen.KIND:
            return self.workers(seats)
        event = UNKNOWN_CARD
        if not self.words.maybe("?"):
            event = self.laid(self.words.word("event", self.figures.events, NOT_IN_EDITION))
        return Current(event) if keyword == "current" else Future(event)

    def market(self, edition: Edition[Figures]) -> Market:
        words, cards = self.words, list[Laid | None]()
        if words.peek(1) is None and words.maybe("?"):
            return Market((UNKNOWN_CARD,) * len(SLOTS))
        for slot, name in enumerate(SLOTS):
            if not words or words.peek() == "/":
                raise words.error(f"the card in {name} is missing: a market is 3 rows of 3")
            cards.append(self.in_slot(slot) if words.spellings else self.in_slot_plainly(edition))
            if slot < len(SLOTS) - 1:
                words.maybe(*SEPARATORS)
                words.skip("|")
                if slot % WIDTH == WIDTH - 1:
                    words.maybe("/")
                    words.skip("/", *SEPARATORS)
        return Market(tuple(cards))

    def in_slot(self, slot: int) -> Laid | None:
        if mark := self.words.maybe("-", "?"):
            return None if mark == "-" else UNKNOWN_CARD
        card = self.cards.in_slot(self.cards.read(), slot)
        return self.laid(card, rising=self.figures.cards[card].kind == CHARACTER)

    def in_slot_plainly(self, edition: Edition[Figures]) -> Laid | None:
        """A few hundred cards with their tokens make up all markets, so they are remembered."""
        words = self.words
        stop = words.at + 1 if words.peek(1) != "(" else words.find(")") + 1
        try:
            laid = _remembered(edition, tuple(words.keys[words.at : stop]))
        except MalformedError:
            return self.in_slot(0)  # for the error's place
        words.at = stop
        return laid

    def workers(self, seats: Seats) -> WorkersSeen:
        words, gaps = self.words, dict[int, tuple[int, ...]]()
        if words.maybe("none"):
            return WorkersSeen((), whole=True)
        while not (partly := words.maybe(*SKIP)):
            if (gap := self.gap()) in gaps:
                raise words.error(f"{GAPS[gap]} stands twice", words.at - 1)
            words.skip(":", "=")
            there = [] if words.maybe("none") else [words.leading_player(seats)]
            while there and self.another_worker(seats):
                if len(there) == limits.CARDS_IN_A_LINE:
                    raise words.error(f"a gap may name at most {len(there)} workers")
                there.append(words.leading_player(seats))
            gaps[gap] = tuple(sorted(there))
            words.maybe(*SEPARATORS)
            if not words:
                break
        return WorkersSeen(tuple(sorted(gaps.items())), whole=not partly)

    def another_worker(self, seats: Seats) -> bool:
        words = self.words
        if words.spellings and not words.name_ends(seats):
            words.skip("and", "+", *SEPARATORS)
            return bool(words.name_ends(seats))
        return bool(words) and words.peek() not in (*SEPARATORS, *SKIP)

    def holds(self, seat: int) -> Holds:
        words = self.words
        parts: dict[str, Any] = {}
        words.skip(":")
        while words or not parts:
            first = words.at
            part, value = self.part(seat)
            if part in parts:
                raise words.error(f"'{part}' stands twice", first)
            parts[part] = value
            words.skip("and", ".", *SEPARATORS)
            if words.peek(1) is not None:
                words.maybe(*SEPARATORS)
        return Holds(seat, **parts)

    def part(self, seat: int) -> tuple[str, object]:
        words = self.words
        if words.spellings and words.at_number():
            number = words.number("the number", signed=True)
            return words.word("part", _COUNTED_PARTS), number
        if words.spellings and self.cards.is_next() and not self.residence_follows(0):
            return "owns", self.owned(seat)
        part = words.word("part", HOLDS_PARTS)
        words.skip(":", "=")
        match part:
            case "owns":
                return part, self.owned(seat)
            case "passed":
                return part, True
            case "phase":
                return part, words.lookup("phase", _PHASES)
            case "bonus":
                return part, words.word("bonus", (*BONUS_CHOICES, "none"))
            case "money":
                return part, self.sum("the money", signed=True)
        return part, words.number(f"the {part}", signed=True)

    def owned(self, seat: int) -> tuple[str, ...]:
        words = self.words
        if words.maybe("nothing"):
            return ()
        cards = [self.cards.owned(seat)]
        while words and not self.part_follows():
            if len(cards) == limits.CARDS_IN_A_LINE:
                raise words.error(f"a line may name at most {limits.CARDS_IN_A_LINE} cards")
            words.maybe(*SEPARATORS)
            words.skip("and")
            cards.append(self.cards.owned(seat))
        return tuple(cards)

    def part_follows(self) -> bool:
        words = self.words
        if words.peek() not in SEPARATORS:
            return bool(words.spellings) and words.peek() == "."
        part = words.sees(*HOLDS_PARTS, ahead=1)
        if not words.spellings:
            return bool(part)
        return (
            self.residence_follows(1) if part == "residence" else bool(part) or words.at_number(1)
        )

    def residence_follows(self, ahead: int) -> bool:
        """The part, and not the family of cards, whose number would be a price."""
        words = self.words
        if not words.sees("residence", ahead=ahead):
            return False
        counted = words.at_number(ahead + 1) and not words.sees(POUNDS, ahead=ahead + 2)
        return counted or words.peek(ahead + 1) in (":", "=")
