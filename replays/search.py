"""Finds steps from the way a person would describe them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, joined
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold
from tablelog.projections.timeline import Frame, frames

_FILLER = re.compile(
    r"a|an|and|at|for|her|his|in|it|of|on|s|s?he|that|the|their|they|to|whe[nr]e?"
    r"|als|am|auf|bei|d(?:as|e[mnrs]|ie)|ein(?:e[mnrs]?)?|er|für|hat|im|mit|sie|und|von|wann|wo|zu"
)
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
    **dict.fromkeys(("kaufen", "kauft", "gekauft", "bauen", "baut", "gebaut"), "owns"),
    **dict.fromkeys(("zahlen", "zahlt", "gezahlt", "bezahlen", "bezahlt"), "paid"),
}
_ROUND = re.compile(r"\b(?:round\s*|runde\s*|r)([0-9]{1,6})\b(?!\.)")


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
    seat = None if player is None else setup.seat(player)
    words = [word for word in _words(description, parts=False) if not _FILLER.fullmatch(word)]
    candidates = []
    for frame in frames(judgement, viewer):
        step = frame.transition.seen
        if not isinstance(step, StepEvent) or seat not in (None, step.seat):
            continue
        if round_number not in (None, frame.run.table.round):
            continue
        cards = " ".join(setup.rules.moves.cards_meant(frame.transition.before.table, step))
        if card is None or _fits(fold(card), _words(cards)):
            known = _words_about(frame, step, cards)
            candidates.append((frame, [word for word in words if _fits(word, known)]))
    return _best(candidates, words)


def _words_about(frame: Frame, step: StepEvent, cards: str) -> list[str]:
    texts = [frame.ref, frame.text, frame.words, cards, *frame.sentences(frame.effects)]
    # The reader may describe a step in the words in which it was shown.
    texts += [shown(text) for text in texts]
    texts += [remark.text for remark in frame.remarks]
    # A name in a description is whoever acted, not whoever else the step concerns.
    seat_of = frame.run.setup.find_seat
    return [word for word in _words(" ".join(texts)) if seat_of(word) in (None, step.seat)]


def _best(candidates: Sequence[tuple[Frame, list[str]]], words: list[str]) -> Found:
    """Each candidate comes with those of the words that fit it."""
    most = max((len(fitting) for _, fitting in candidates), default=0)
    if words and not most:
        return Found([], words)
    best = [(frame, fitting) for frame, fitting in candidates if len(fitting) == most]
    used = {word for _, fitting in best for word in fitting}
    return Found([frame for frame, _ in best], [word for word in words if word not in used])


def _check_card(setup: Setup, card: str) -> None:
    """An edition's keys name every card, as in `red.cards` and `buildings.mine-1.price`."""
    names = {key.split(".")[-2] for key in setup.edition.values if "." in key}
    if not _fits(fold(card), _words(" ".join(names))):
        problem = Message("unknown card '{card}'", card=card[:80])
        advice = Message(
            "If the box has it, add it to an edition: `tablelog edition init {game}`.",
            game=setup.rules.name,
        )
        raise NotFoundError(joined([unknown_word(problem, card, sorted(names), 3), advice]))


def _words(text: str, *, parts: bool = True) -> list[str]:
    """With `parts`, also those of a word with hyphens, so that `mine` finds `mine-1`."""
    words: list[str] = re.findall(r"\w+(?:[-.]\w+)*", fold(text))
    if parts:
        for word in [word for word in words if "-" in word]:
            words += [part for part in word.split("-") if not part.isdigit()]
    return words


def _stem(word: str) -> str:
    return re.sub(r"(?<=..[a-z])(ing|ed|es|e|(?<!s)s)$|(?<=^us)e[sd]?$", "", word)


def _fits(word: str, known: list[str]) -> bool:
    wanted = {_stem(word), _stem(_SYNONYMS.get(word, word))}
    return any(_stem(other) in wanted for other in known)
