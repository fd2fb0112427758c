"""Something that the stepper asks: a line to type, with choices that narrow as one types."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold


@dataclass
class Question:
    prompt: str
    answer: Callable[[str], None]
    choices: Sequence[str] = ()  # in the reader's language, since typing narrows them
    hint: Message | None = None
    typed: str = ""
    selected: int = 0

    def matches(self) -> list[str]:
        """Two spaces set a choice's name off from what is said about it."""
        exact = [c for c in self.choices if fold(c.split("  ")[0]) == fold(self.typed)]
        return exact or [choice for choice in self.choices if _fits(choice, self.typed)]

    def move(self, by: int) -> None:
        self.selected = (self.selected + by) % max(len(self.matches()), 1)

    def chosen(self) -> str:
        matches = self.matches()
        return matches[self.selected] if matches else self.typed.strip()


def _fits(choice: str, typed: str) -> bool:
    """Each typed word begins a word of the choice, in order. A number must be whole."""
    patterns = []
    for word in fold(typed).split():
        pattern = rf"(?<!\S){re.escape(word)}"
        patterns.append(rf"{pattern}(?!\S)" if word.isdigit() else pattern)
    return bool(re.search(".*".join(patterns), fold(choice)))
