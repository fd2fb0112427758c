"""What an `OpenGame` needs of the place where its game lies."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, TypeVar

# The aggregate brings the event library, which is slow to import, and which reading does without.
if TYPE_CHECKING:
    from tablelog.domain.aggregate.game import GameAggregate

T = TypeVar("T")


class Repository(Protocol):
    @property
    def is_store(self) -> bool:
        """A store guards the cards of a running game. A file is open to whoever has it."""

    @property
    def kept_in(self) -> str | None:
        """Where a change stays, as a user would call it. None if it is gone with the process."""

    def load(self) -> GameAggregate:
        """The game as it now is. What is done to it is not kept."""

    def update(self, command: Callable[[GameAggregate], T], *, is_move: bool = False) -> T:
        """Run a command on the game as it now is, and keep all that it did, or nothing.

        The command may be run again. One that `is_move` needs none of the game's branches.
        """
