"""What a game is played under: its edition, the readings of unclear rules, and the seats."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Generic

from tablelog.domain.editions.edition import Edition, F
from tablelog.domain.text.seats import Seats


class Conditions(Seats, Generic[F]):
    starter = 0  # the seat that starts round 1

    def __init__(
        self, edition: Edition[F], players: Sequence[str], stated_options: Mapping[str, str]
    ) -> None:
        super().__init__(players)
        self.edition, self.figures = edition, edition.figures
        self.stated_options = {n: stated_options[n] for n in edition.options if n in stated_options}
        self.options = {**edition.options, **stated_options}
