"""What the stepper's keys do, apart from any terminal."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tablelog.cli.output_files import check_destination, where_saved, write_output
from tablelog.cli.stepper.chances_page import ChancesPage
from tablelog.cli.stepper.move_question import move_question
from tablelog.cli.stepper.question import Question
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, plural, template
from tablelog.domain.record.branch_edits import Fork
from tablelog.domain.record.record import Branch
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.nearest import unknown_word
from tablelog.replays.branches.draft import Draft
from tablelog.replays.cursor import Cursor
from tablelog.service.open_game import OpenGame


class Stepper:
    def __init__(self, source: OpenGame, output: Path | None, write: bool) -> None:
        self.source, self._output, self._write = source, output, write
        self.cursor = Cursor(source.record, source.branch, source.viewer)
        self.chances = ChancesPage(self.cursor)
        self.question: Question | None = None
        self.page: str | None = None  # "keys", "details" or "chances", in place of the board
        self.scrolled = 0
        self.message = ""
        self.done = False

    def show(self, page: str | None) -> None:
        self.page, self.scrolled = page, 0

    def show_chances(self) -> None:
        self.chances.graph()  # so that a line with none says so, below the board
        self.show("chances")

    def after_draft(self, action: Callable[[], None]) -> None:
        """Do something that ends the draft, asking first if moves would be lost."""

        def drop() -> None:
            self.cursor.draft = None
            action()

        count = self.cursor.draft.move_count if self.cursor.draft else 0
        if count:
            prompt = plural(
                "Drop {count} unsaved move?", "Drop {count} unsaved moves?", count=count
            )
            self._confirm(prompt, drop)
        else:
            drop()

    def _confirm(self, prompt: str, action: Callable[[], None]) -> None:
        no, yes = shown(Message("no")), shown(Message("yes"))

        def answer(choice: str) -> None:
            if choice == yes:
                action()

        self.question = Question(prompt, answer, (no, yes))

    def _choose(self, prompt: str, unknown: str, choices: dict[str, Callable[[], None]]) -> None:
        """`unknown` is the template for an answer that is none of the choices."""

        def answer(choice: str) -> None:
            if choice not in choices:
                problem = Message(unknown, choice=choice[:80])
                raise NotFoundError(unknown_word(problem, choice, choices))
            choices[choice]()

        self.question = Question(prompt, answer, list(choices))

    def drop_empty_draft(self) -> None:
        """A draft is over once it has no move, and none is being asked for."""
        if self.cursor.draft and not self.cursor.draft.move_count and not self.question:
            self.cursor.draft = None

    def leave(self) -> None:
        self.after_draft((lambda: None) if self.cursor.draft else self.cursor.leave)

    def quit(self) -> None:
        self.done = True

    def ask_ref(self) -> None:
        hint = Message("A step as r2.14, a round as r2, or start or end.")
        self.question = Question(
            Message("Go to:"), lambda ref: self.cursor.to_ref(parse_ref(ref)), (), hint
        )

    def ask_seat(self) -> None:
        if self.source.secret:
            raise TablelogError(
                Message("this game is still running; other views need --seat or --reveal")
            )
        views = {shown(Message("everything")): EVERYTHING}
        for seat, name in enumerate(self.cursor.record.setup.players):
            views[shown(Message("as {player}", player=name))] = seat
        self._choose(
            Message("View:"),
            template("unknown view '{choice}'"),
            {name: partial(self.cursor.set_viewer, viewer) for name, viewer in views.items()},
        )

    def ask_branch(self) -> None:
        if not (others := self.cursor.other_variations()):
            raise TablelogError(
                Message("this record has no branches; m tries moves, which can become one")
            )
        choices: dict[str, Callable[[], None]] = {}
        for other in others:
            if other.parent:
                fork = Message("before {ref} of {parent}", ref=other.fork, parent=other.parent)
            else:
                fork = Message("the game itself")
            choices[f"{other.name}  {shown(fork)}"] = partial(self.cursor.enter, other.name)
        self._choose(Message("Branch:"), template("unknown branch '{choice}'"), choices)

    def ask_move(self) -> None:
        self.question = move_question(self.cursor.try_moves())

    def ask_name(self) -> None:
        if not self.cursor.draft:
            raise TablelogError(Message("there is nothing to save; m tries a move"))
        self.question = Question(
            Message("Name of the branch:"), partial(self._save_as, self.cursor.draft)
        )

    def _save_as(self, draft: Draft, name: str) -> None:
        branch = draft.as_branch(name)
        if self.source.is_stored or self._output or self._write:
            self._save(branch, self._output)
        else:
            hint = Message("The whole record is written there, with the new branch.")
            self.question = Question(
                Message("Save in file:"), partial(self._save_in_file, branch), (), hint
            )

    def _save_in_file(self, branch: Branch, typed: str) -> None:
        path = Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's raises on an unknown user
        keep = partial(self._save, branch, path)
        if os.path.lexists(path):
            self._confirm(Message("Replace {path}?", path=str(path)), keep)
        else:
            keep()

    def _save(self, branch: Branch, output: Path | None) -> None:
        # The next branch is added to this one, and goes to the same place.
        check_destination(self.source, output, self._write)
        after = self.source.edit_branches(Fork(branch))
        write_output(after, output)
        self.source, self._output = after, output
        self.cursor.add_branch(branch)
        self.message = Message(
            "Saved branch {name} in {where}.", name=branch.name, where=where_saved(after, output)
        )
