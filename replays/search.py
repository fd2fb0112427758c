"""Finds steps from the way a person would describe them."""

from __future__ import annotations

import re
from typing import NamedTuple

from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.typed import fold
from tablelog.projections.timeline import Frame, frames

_FILLER = re.compile(r"a|an|and|at|for|her|his|in|it|of|on|s|s?he|that|the|their|they|to|whe[nr]e?")
_SYNONYMS = {
    "rot": "red",
    "blau": "blue",
    "grün": "green",
    "gelb": "yellow",
    **dict.fromkeys(("buy", "buys", "bought", "build", "builds", "built"), "owns"),
    **dict.fromkeys(("pay", "underpaid", "overpaid"), "paid"),
    "gave": "give",
    "given": "give",
    "chose": "choose",
    "put": "place",
    "center": "centre",
}
_ROUND = re.compile(r"\b(?:round\s*|r)([0-9]{1,6})\b(?!\.)")


class Found(NamedTuple):
    frames: list[Frame]
    unused_words: list[str]  # those that fit none of the steps found


def find(
    judgement: Judgement,
    viewer: int,
    *,
    player: str | None = None,
    round_number: int | None = None,
    card: str | None = None,
    description: str = "",
) -> Found:
    """The options must all hold. Of the steps left, those that fit most words are found."""
    setup, description = judgement.record.setup, fold(description)
    if named_round := _ROUND.search(description):
        round_number = int(named_round[1]) if round_number is None else round_number
        description = _ROUND.sub(" ", description)
    if card is not None:
        _check_card(setup, card)
    name = None if player is None else setup.players[setup.seat(player)]
    words = [word for word in _words(description, parts=False) if not _FILLER.fullmatch(word)]
    fitting: list[tuple[Frame, list[str]]] = []
    table = setup.rules.start(setup)
    for frame in frames(judgement, viewer):
        step = seen_at_the_time(setup, frame.moment.event, viewer)
        before, table = table, frame.run.table
        if not isinstance(step, StepEvent) or name not in (None, frame.player):
            continue
        cards = " ".join(setup.rules.moves.cards_meant(before, step))
        if round_number in (None, table.round) and (
            card is None or _fits(fold(card), _words(cards))
        ):
            said = [frame.text, frame.words, cards, *frame.sentences(frame.effects)]
            known = _words(" ".join([frame.step or "", *said, *(r.text for r in frame.remarks)]))
            # A name in a description is whoever acted, not whoever else the step concerns.
            known = [w for w in known if setup.find_seat(w) in (None, step.seat)]
            fitting.append((frame, [word for word in words if _fits(word, known)]))
    most = max((len(fit) for _, fit in fitting), default=0)
    best = [(frame, fit) for frame, fit in fitting if len(fit) == most and (fit or not words)]
    unused = [word for word in words if not any(word in fit for _, fit in best)]
    return Found([frame for frame, _ in best], unused)


def _check_card(setup: Setup, card: str) -> None:
    """An edition's keys name every card, as in `red.cards` and `buildings.mine-1.price`."""
    names = {key.split(".")[-2] for key in setup.edition.values if "." in key}
    if not _fits(fold(card), _words(" ".join(names))):
        hint = (
            f"If the box has it, add it to an edition: `tablelog edition init {setup.rules.name}`."
        )
        raise NotFoundError(f"{unknown('card', card, sorted(names), 3)} {hint}")


def _words(text: str, *, parts: bool = True) -> list[str]:
    whole = re.findall(r"\w+(?:[-.]\w+)*", fold(text))
    halves = (half for word in whole if parts and "-" in word for half in word.split("-"))
    return [*whole, *(half for half in halves if not half.isdigit())]


def _stem(word: str) -> str:
    return re.sub(r"(?<=..[a-z])(ing|ed|es|e|(?<!s)s)$|(?<=^us)e[sd]?$", "", word)


def _fits(word: str, known: list[str]) -> bool:
    wanted = {_stem(word), _stem(_SYNONYMS.get(word, word))}
    return any(_stem(other) in wanted for other in known)
