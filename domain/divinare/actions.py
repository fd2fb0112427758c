"""Divinare's cards, steps and sighting."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from tablelog.domain.events.lines import PlayerStep, Sighting

COLOURS = ("red", "blue", "green", "yellow")
FACES = (*COLOURS, "?")
UNKNOWN = len(COLOURS)

# How many of each face: the four colours, then the unknown ones.
Cards = tuple[int, ...]
NO_CARDS: Cards = (0,) * len(FACES)

# A numbered space, or None for the centre.
Space = int | None
UNKNOWN_SPACE = -1

# What a `board` line can say lies under a token.
MARKS_SEEN = ("plain", "ring", "dot")
UNKNOWN_MARK = "?"
NOT_KNOWN = -1  # a count or a minimum that is written as `?`


def shown_space(space: Space) -> int | Literal["?"] | None:
    return "?" if space == UNKNOWN_SPACE else space


def cards_of(faces: Iterable[int]) -> Cards:
    counts = list(NO_CARDS)
    for face in faces:
        counts[face] += 1
    return tuple(counts)


def face_down(count: int) -> Cards:
    return (*NO_CARDS[:UNKNOWN], count)


def card_names(cards: Sequence[int]) -> list[str]:
    return [face for face, count in zip(FACES, cards, strict=False) for _ in range(count)]


@dataclass(frozen=True)
class Dealt(PlayerStep):
    TOPIC = "divinare.hand-dealt"
    CHANCE = True
    cards: Cards


@dataclass(frozen=True)
class Give(PlayerStep):
    TOPIC = "divinare.cards-given"
    TOGETHER = True
    cards: Cards


@dataclass(frozen=True)
class Play(PlayerStep):
    TOPIC = "divinare.card-played"
    colour: int  # UNKNOWN only where it stands for `NAME: ?`
    space: Space


@dataclass(frozen=True)
class BoardSeen(Sighting):
    TOPIC = "divinare.board-seen"
    KIND = "board"
    colour: int
    count: int
    tokens: tuple[tuple[int, int], ...]  # seat and number; the other tokens are in the centre
    marks: tuple[tuple[int, str], ...] = ()  # seat, and what lies under its token
    minimum: int | None = None  # the count from which the board scores
    only: tuple[int, ...] | None = None  # the seats whose tokens were seen, unless all were

    @property
    def shows_components(self) -> bool:
        return bool(self.marks) or self.minimum is not None

    def shows(self, seat: int) -> bool:
        return self.only is None or seat in self.only


EVENTS = (Dealt, Give, Play, BoardSeen)
