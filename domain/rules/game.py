"""One game's rules, gathered from its modules, and the games that a record may name."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from tablelog.domain.editions.catalogue import Catalogue, shipped
from tablelog.domain.editions.edition import Components, Edition, F
from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message
from tablelog.domain.rules import common
from tablelog.domain.rules.bridge import Bots, Bridge, Reasons
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.faults import Rule
from tablelog.domain.rules.play import Applier, Dealer, Judge, MoveList, PartialRecords, S, Scorer
from tablelog.domain.rules.quick_checks import QuickCheck
from tablelog.domain.rules.tapping import Tapping
from tablelog.domain.rules.telling import Narrator, Notation, Viewpoint
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold


@dataclass(frozen=True, eq=False)
class Rules(Generic[F, S]):
    """`F` is the type of the game's figures, and `S` of its table."""

    name: str
    events: Sequence[type[Event]]  # its steps and sightings
    own_rules: Mapping[str, Rule]
    start: Callable[[Conditions[F]], S]
    table_under: Callable[[S, Conditions[F]], S]  # the same table in another edition
    assumptions: Callable[[F, Sequence[str]], Sequence[Message]]
    components: Components[F]
    legality: Judge[S]
    effects: Applier[S]
    moves: MoveList[S]
    chance: Dealer[S]
    scoring: Scorer[S]
    partial: PartialRecords[S]
    notation: Notation[F]
    messages: Narrator[F]
    view: Viewpoint[F, S]
    tapping: Tapping[S]
    quick_checks: Sequence[QuickCheck[F]]
    bridge: Bridge[S]
    bots: Bots
    reasons: Reasons

    @property
    def rulebook(self) -> dict[str, Rule]:
        return {**self.own_rules, **common.RULES}

    def shipped(self, edition: str) -> Edition[F]:
        return shipped(self.name, self.components, edition)

    @property
    def has_settable_boards(self) -> bool:
        return bool(self.components.BOARD_MARKS)

    def in_sentences(self, figures: F, keys: Sequence[str]) -> list[Message]:
        """What is taken for granted with the assumed values that have these keys."""
        if not keys:
            return []
        sentences = list(self.assumptions(figures, keys))
        if "ties" in keys:
            sentences.append(Message("Equal totals are taken to share a place."))
        return sentences

    def __reduce__(self) -> tuple[object, ...]:
        return pkgutil.resolve_name, (f"tablelog.domain.{self.name}:RULES",)


# Shared code never asks which game it has.
AnyRules = Rules[Any, Any]
_load = cache(pkgutil.resolve_name)


class Games(Mapping[str, AnyRules]):
    """Each is imported when it is first asked for, which spares a command the other's start-up."""

    def __init__(self, **import_paths: str) -> None:
        self._import_paths = import_paths
        self.editions = Catalogue(list(import_paths), lambda name: self[name].components)

    def named(self, typed: str) -> AnyRules:
        if fold(typed) not in self:
            raise NotFoundError(
                unknown_word(Message("unknown game '{game}'", game=typed[:80]), typed, self)
            )
        return self[fold(typed)]

    def __getitem__(self, name: str) -> AnyRules:
        rules: AnyRules = _load(self._import_paths[name])
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(self._import_paths)

    def __len__(self) -> int:
        return len(self._import_paths)
