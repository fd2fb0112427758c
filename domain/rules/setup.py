"""All that is settled before the first round: the conditions, and the rules that apply."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from tablelog.domain import limits
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.game import AnyRules


class Setup(Conditions[Any]):
    def __init__(
        self,
        rules: AnyRules,
        edition: AnyEdition,
        players: Sequence[str],
        stated_options: Mapping[str, str],
    ) -> None:
        super().__init__(edition, players, stated_options)
        self.rules = rules
        # Why this number of players cannot play. A result alone needs no rules, so it may have it.
        self.unplayable = rules.components.refuse_seats(self.figures, len(self.players))
        if not 2 <= len(self.players) <= limits.MOST_PLAYERS:
            self.check_playable()

    def check_playable(self) -> None:
        if self.unplayable:
            raise TablelogError(self.unplayable)

    def assumptions(self, keys: Sequence[str]) -> list[Message]:
        return self.rules.in_sentences(self.figures, keys)
