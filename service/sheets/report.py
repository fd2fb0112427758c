"""Gathers the mistakes in a file, and what is passed over."""

from __future__ import annotations

from tablelog.domain.errors import SheetError
from tablelog.domain.messages import Message, shortened, template

_MOST_MISTAKES = 50
_MOST_NAMED = 20

HIDDEN_SHEETS = template("Hidden sheets, which are passed over: {names:and}.")
OTHER_SHEETS = template("Sheets with no results, which are ignored: {names:and}.")
RANKINGS = template("Rankings, which are no results and are passed over: {names:semicolons}.")
SEATING_PLANS = template("Seating plans, which are passed over: {names:semicolons}.")
COPIES = template("Copies, which count only once: {names:semicolons}.")
COLUMNS = template("Columns that are ignored: {names:and}.")
SUMS = template("Rows with a sum or an average, which are passed over: {names:semicolons}.")
NOT_SUMS = template("Counted as players, since their scores are no sums: {names:semicolons}.")
OTHER_ROWS = template("Rows with no result, which are passed over: {names:semicolons}.")
UNPLAYED = template("Tables with no scores yet, which are left out: {names:semicolons}.")
STAGES = template("Taken for the names of rounds: {names:and}.")


class Report:
    def __init__(self, source: str) -> None:
        self.source = source
        self._mistakes: list[tuple[Message, Message]] = []
        self._named: dict[str, dict[str, None]] = {}

    def refuse(self, location: Message, reason: Message) -> None:
        self._mistakes.append((location, reason))
        if len(self._mistakes) >= _MOST_MISTAKES:
            self.raise_mistakes()

    def raise_mistakes(self) -> None:
        if self._mistakes:
            raise SheetError(self._mistakes, self.source)

    def remark(self, kind: str, name: str, location: Message | None = None) -> None:
        """`kind` is one of this module's templates. Each makes one remark, with all its names."""
        if location:
            name = Message("{name} ({location})", name=name, location=location)
        self._named.setdefault(kind, {})[name] = None

    def remarks(self) -> list[Message]:
        return [
            Message(kind, names=shortened(list(names), _MOST_NAMED))
            for kind, names in self._named.items()
        ]
