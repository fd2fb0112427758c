"""Lays the stepper out as lines of a given size: the board, a status bar, and words or choices."""

from __future__ import annotations

import io
import os

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablelog.cli.render.boards import clipped, draw_board, key_to, text
from tablelog.cli.render.output import showable
from tablelog.cli.stepper.commentary import on_cursor, on_draft
from tablelog.cli.stepper.question import Question
from tablelog.cli.stepper.stepper import Stepper
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, joined, plural
from tablelog.replays.audit.plain_words import ref_label

_KEYS = {
    "\u2192 \u2190  l h": Message("forward and back; back also takes back a move that was tried"),
    Message("] [  PgDn PgUp"): Message("the next round, or back to a round's first step"),
    Message("Home End"): Message("the start, the end"),
    "g": Message("go to a reference, such as r2.14"),
    "f F": Message("the next finding, the previous one"),
    "c": Message("the graph of winning chances; a click on it goes to that step"),
    "t T": Message("the next turning point, the previous one"),
    "s": Message("see the game as one seat did, or everything"),
    "b": Message("enter a branch, or steps that a ruling withdrew"),
    "u  Esc": Message("leave the branch, or the moves that were tried"),
    "m": Message("try a legal move: type words to narrow the list, or a whole line"),
    "w": Message("save the moves that were tried as a branch"),
    "i": Message("the whole board, and all that is said about this step"),
    "q": Message("quit"),
}
_ROWS_OF_WORDS, _ROWS_OF_CHOICES = 2, 6
_TALL = 56  # with fewer rows, a full board would fit at some steps and not at others


class Screen:
    def __init__(self, stepper: Stepper, width: int, height: int, *, altered: bool) -> None:
        self._stepper, self._width, self._height, self._altered = stepper, width, height, altered
        self._position = stepper.cursor.position
        self._console = Console(
            file=io.StringIO(),
            width=width,
            height=height,
            force_terminal=True,
            color_system="standard",
            no_color=bool(os.environ.get("NO_COLOR")),
            legacy_windows=False,
        )

    def lines(self) -> list[str]:
        """With ANSI styles, and at most as many as fit."""
        stepper = self._stepper
        message = self._drawn(text(stepper.message, "bold yellow")) if stepper.message else []
        if stepper.page == "chances":
            graph = self._drawn(Group(*stepper.chances.lines(self._width, self._height - 1)))
            return self._status() + graph[: self._height - 1 - len(message)] + message
        if stepper.page:
            page = self._drawn(self._keys() if stepper.page == "keys" else self._details())
            room = self._height - 1
            stepper.scrolled = max(min(stepper.scrolled, len(page) - room), 0)
            rest = page[stepper.scrolled :]
            return self._status() + self._fitted(rest, room, Message("↓ scrolls"))
        drawing = self._drawn(self._board(compact=self._height < _TALL))
        if self._height >= _TALL and len(drawing) + _ROWS_OF_CHOICES >= self._height:
            drawing = self._drawn(self._board(compact=True))
        question = stepper.question
        wanted = min(len(question.choices) + 1, _ROWS_OF_CHOICES) if question else _ROWS_OF_WORDS
        room = self._height - 1 - max(wanted, len(message))
        top = self._fitted(drawing, room, "" if question else Message("i shows all"))
        room = self._height - 1 - len(top)
        if question:
            return top + self._status() + self._choices(question, room)
        words = message + self._drawn(Group(*self._words(in_full=False)))
        return top + self._status(max(len(words) - room, 0)) + words[:room]

    def _drawn(self, what: RenderableType) -> list[str]:
        with self._console.capture() as captured:
            self._console.print(what)
        return captured.get().removesuffix("\n").split("\n")

    def _fitted(self, lines: list[str], room: int, advice: str) -> list[str]:
        if len(lines) <= room:
            return lines
        kept = lines[: max(room - 1, 0)]
        more = plural("{count} more line", "{count} more lines", count=len(lines) - len(kept))
        last = text(f"\u2026 {shown(more)}  {shown(advice)}", "dim")
        return kept + self._drawn(clipped(last, self._width))

    def _board(self, *, compact: bool) -> RenderableType:
        return draw_board(self._position.board, self._width, compact=compact)

    def _words(self, *, in_full: bool) -> list[Text]:
        draft, cursor = self._stepper.cursor.draft, self._stepper.cursor
        return list(on_draft(draft) if draft else on_cursor(cursor, in_full=in_full))

    def _details(self) -> RenderableType:
        return Group(*self._words(in_full=True), Text(), self._board(compact=False))

    def _keys(self) -> RenderableType:
        table = Table.grid(padding=(0, 2))
        for keys, does in _KEYS.items():
            table.add_row(text(keys, "bold"), text(does))
        return Group(table, Text(), text(key_to(self._position.run.rules.name)))

    def _status(self, lines_left_out: int = 0) -> list[str]:
        draft, cursor = self._stepper.cursor.draft, self._stepper.cursor
        parts: list[str] = [Message("ALTERED RECORD")] if self._altered else []
        if draft:
            tried = plural(
                "{count} move tried, unsaved",
                "{count} moves tried, unsaved",
                count=draft.move_count,
            )
            parts += [Message("before {ref}", ref=draft.fork), tried]
        else:
            ref = shown(ref_label(cursor.frame.ref if cursor.frame else "start"))
            parts += [f"{ref}  {cursor.at}/{len(cursor.frames)}", cursor.variation.title]
        parts.append(cursor.view_name)
        left_out = Message("i: {count} more", count=lines_left_out)
        more = f" {showable(left_out)} " if lines_left_out else ""
        bar = clipped(text(" " + " | ".join(map(shown, parts))), self._width - len(more), pad=True)
        return self._drawn(Text.assemble(bar, more, style="reverse"))[:1]

    def _choices(self, question: Question, room: int) -> list[str]:
        matches, selected = question.matches(), question.selected
        count = Message(
            "{matches} of {choices}.", matches=len(matches), choices=len(question.choices)
        )
        hint = text(joined([count if question.choices else None, question.hint]), "dim")
        rows = max(room - 1, 1)
        first = max(min(selected - rows // 2, len(matches) - rows), 0)
        listed = [
            text(f"> {choice}", "bold") if n == selected else text(f"  {choice}")
            for n, choice in enumerate(matches[first : first + rows], first)
        ]
        return self._drawn(Group(*(clipped(line, self._width) for line in [*listed, hint])))[:room]
