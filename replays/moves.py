"""Legal moves as data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import InitVar, dataclass, field
from functools import cached_property
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import PlayerStep, StepEvent
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.rules.play import Table, Terms
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.telling import Field, Parts


class _Origin(NamedTuple):
    """What a move needs to work out its fields and its cost, if it is asked for them."""

    setup: Setup
    table: Table | None
    step: PlayerStep


@dataclass(frozen=True, order=True)
class Move:
    """A legal move. `str(move)` is its canonical line.

    One that is made by hand has no table, so its `verb` and `fields` are empty, and its `cost`
    and `gain` are None.
    """

    text: str
    player: str = field(compare=False)
    # Not a field, so that `asdict` and `repr` leave the table out.
    origin: InitVar[_Origin | None] = None

    def __post_init__(self, origin: _Origin | None) -> None:
        self._origin: _Origin | None
        object.__setattr__(self, "_origin", origin)

    def __str__(self) -> str:
        return self.text

    @property
    def verb(self) -> str:
        return self._parts.verb

    @property
    def fields(self) -> dict[str, Field]:
        """What the line says after its verb, by name."""
        return self._parts.fields

    @property
    def cost(self) -> dict[str, int] | None:
        """What the player would give up, by resource; None if the record cannot tell."""
        return self._terms.cost if self._terms else None

    @property
    def gain(self) -> dict[str, int] | None:
        """What the player would get at once, by resource; None if the record cannot tell."""
        return self._terms.gain if self._terms else None

    def as_json(self) -> Json:
        names = "text", "player", "verb", "fields", "cost", "gain"
        return {name: getattr(self, name) for name in names}

    @cached_property
    def _parts(self) -> Parts:
        if self._origin is None:
            return Parts("", {})
        setup, _, step = self._origin
        return setup.rules.notation.parts(step)

    @cached_property
    def _terms(self) -> Terms | None:
        if self._origin is None:
            return None
        setup, table, step = self._origin
        return None if table is None else setup.rules.moves.terms(table, step)


def as_moves(setup: Setup, table: Table | None, steps: Iterable[StepEvent]) -> list[Move]:
    """The table must not change afterwards: a cost is worked out only when it is asked for.

    With no table, the costs are not known.
    """
    return [
        Move(write_event(setup, step), setup.players[step.seat], _Origin(setup, table, step))
        for step in steps
        if isinstance(step, PlayerStep)
    ]
