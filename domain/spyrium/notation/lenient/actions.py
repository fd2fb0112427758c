"""Translates what a player did."""

from __future__ import annotations

from tablelog.domain.messages import Message, template
from tablelog.domain.spyrium.actions import CASH, NEW_SITE, SOME_BUILDING
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.notation.lenient.card_names import POUNDS, CardNames
from tablelog.domain.spyrium.notation.strict.actions import (
    CHOICE,
    CHOICES,
    CLAUSES,
    DENIABLE_PATENTS,
    FLAGS,
    GAPS_BY_NAME,
    NUMBER,
    VERBS,
    WORD,
    patent_ids,
    read_gap,
    read_slot,
)
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SEPARATORS

_GAPS_WITHOUT_HYPHEN = {name.replace("-", ""): gap for name, gap in GAPS_BY_NAME.items()}
# The strict reader knows the new site by its first word, and the spellings by the whole phrase.
_CLAUSES = CLAUSES | {
    verb: tuple(NEW_SITE if word == "on" else word for word in CLAUSES[verb])
    for verb in ("activate", "purchase")
}


def translate_action(figures: Figures, seat: int, line: TypedLine) -> None:
    cards = CardNames(figures, line)
    verb = line.copy_word(template("verb"), VERBS)
    line.skip(":", "the")
    match verb:
        case "place":
            line.skip("worker")
            line.write(GAPS[take_gap(line)])
        case "cash":
            line.skip("at")
            if not line.sees("from"):
                line.write(SLOTS[read_slot(line)])
            line.write(f"from {GAPS[_take_gap_left(line)]}")
        case "activate" if cards.is_next():
            _translate_card_then_slot(cards, line)
        case "activate":
            _translate_slot_then_card(cards, line)
        case "purchase":
            line.write(line.maybe(CASH, "?") or cards.take_any())
        case "use":
            line.write(cards.take_owned(seat))
        case "choose":
            line.copy_word(CHOICE, CHOICES)
    if verb in _CLAUSES:
        _translate_clauses(cards, seat, verb, line)


def take_gap(line: TypedLine) -> int:
    line.skip("at", "between")
    first = line.at
    if line.peek() in _GAPS_WITHOUT_HYPHEN:
        line.at += 1
        return _GAPS_WITHOUT_HYPHEN[line.keys[first]]
    one_slot = line.maybe(*SLOTS)
    if one_slot is None:
        return read_gap(line)
    line.skip("-", "/", "|", "and")
    name = f"{one_slot}-{line.maybe(*SLOTS)}"
    if name not in GAPS_BY_NAME:
        raise line.error(Message("a gap lies between two neighbouring slots, as a1-b1"), first)
    return GAPS_BY_NAME[name]


def _take_gap_left(line: TypedLine) -> int:
    line.skip(",", "with", "the", "worker")
    line.expect("from")
    return take_gap(line)


def _translate_slot_then_card(cards: CardNames, line: TypedLine) -> None:
    slot = read_slot(line)
    line.write(SLOTS[slot])
    line.skip("(", "the")
    if line and not line.sees("from", ",", "with", "paid", "replacing", "token"):
        line.write(cards.in_slot(cards.take(), slot))
    line.skip(")")
    line.write(f"from {GAPS[_take_gap_left(line)]}")


def _translate_card_then_slot(cards: CardNames, line: TypedLine) -> None:
    """The slot may be left out, if the card lies at only one side of the gap."""
    candidates = cards.take()
    line.skip("at", "(")
    slot = read_slot(line) if line.sees(*SLOTS) else None
    line.skip(")")
    gap = _take_gap_left(line)
    if slot is None:
        slot = cards.slot_beside(candidates, gap)
    line.write(f"{SLOTS[slot]} {cards.in_slot(candidates, slot)} from {GAPS[gap]}")


def _translate_clauses(cards: CardNames, seat: int, verb: str, line: TypedLine) -> None:
    denials = []
    while True:
        line.skip("and", "(", ")", ".", *SEPARATORS)
        if not line.sees(*_CLAUSES[verb]):
            line.skip("with")
        if not line:
            break
        first = line.at
        word = line.word(WORD, _CLAUSES[verb])
        if word == "without":
            denials.append((_take_denial(verb, line), first))
        else:
            line.write(_take_clause(cards, seat, word, line), first)
    # Last, or the `lobbying` of `without commerce, lobbying` would be denied too.
    for denial, first in denials:
        line.write(denial, first)


def _take_denial(verb: str, line: TypedLine) -> str:
    patent = line.word(template("patent"), DENIABLE_PATENTS[verb])
    line.skip("and")
    other = line.maybe(*DENIABLE_PATENTS[verb])
    return f"without {patent} {other}" if other else f"without {patent}"


def _take_clause(cards: CardNames, seat: int, word: str, line: TypedLine) -> str:
    """The canonical form of the clause that `word` began."""
    if word in (*FLAGS, NEW_SITE):
        return word
    match word:
        case "at" | "on":
            # People say `on` or `auf` of a gap as of a building.
            if line.peek() in GAPS_BY_NAME or line.peek() in SLOTS:
                return f"at {GAPS[take_gap(line)]}"
            return f"on {cards.take_owned(seat)}"
        case "symbol":
            return f"{word} {line.word(WORD, ('yes', 'no'))}"
        case "patent":
            patents = ["none", *patent_ids(cards.figures)]
            named = [line.word(template("patent"), patents)]
            while line.skip("and") or line.sees(*patents):
                named += filter(None, [line.maybe(*patents)])
            return " ".join([word, *named])
        case "replacing" if line.maybe(SOME_BUILDING):
            return f"{word} {SOME_BUILDING}"
        case "replacing":
            replaced = f"replacing {cards.take_owned(seat)}"
            return f"{replaced} unused" if line.maybe("unused") else replaced
        case "paid" | "got":
            return f"{word} {take_sum(line, NUMBER)}"
    line.skip(":", "=")
    return f"{word} {line.number(NUMBER)}"


def take_sum(line: TypedLine, what: str, *, signed: bool = False) -> int:
    line.skip(":", "=", POUNDS)
    number = line.number(what, signed=signed)
    line.skip(POUNDS)
    return number
