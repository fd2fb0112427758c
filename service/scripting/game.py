"""A recorded game as a value for scripts. Nothing here writes anywhere, but `Game.save`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import UnreadableError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.notation.lines import read_typed, write_event
from tablelog.domain.notation.writer import portable_text
from tablelog.domain.record.branch_edits import Delete, edited
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.typed import fold
from tablelog.projections.timeline import frames
from tablelog.replays.additions import above_in, with_line
from tablelog.replays.branches.branch import Carrying, extension, make_branch, renaming
from tablelog.replays.branches.carry import Carried
from tablelog.replays.moves import Move
from tablelog.replays.position import Position, position_after, position_before
from tablelog.service.files.writing import write_file
from tablelog.service.outputs.content import GameCopy
from tablelog.service.outputs.guard import check_output

Moves = Move | str | Iterable[Move | str]


class Step(NamedTuple):
    """One step of a game, and the position after it."""

    ref: str
    player: str | None
    text: str
    words: str
    effects: list[Json]
    findings: list[Finding]
    position: Position
    acted_by: str | None = None  # who made it, if the player did not: "a bot", or an official


class Origin(NamedTuple):
    source: str = "<text>"
    viewer: int = EVERYTHING
    stored_links: tuple[str, ...] = ()


class Game:
    """One line of play of a record: the game itself, or a branch. It never changes."""

    def __init__(
        self,
        record: Record,
        origin: Origin,
        line: str = MAIN,
        carried: Carried | None = None,
    ) -> None:
        self._record, self._origin = record, origin
        #: `"main"`, or the name of the branch that this value is on.
        self.line = record.spelling_of(line)
        #: For a branch just made with `carry`: how far the later steps fitted.
        self.carried = carried

    @cached_property
    def _judgement(self) -> Judgement:
        try:
            return Judgement(self._record, self.line)
        except UnreadableError as error:
            raise UnreadableError(error.problems, self._origin.source) from None

    @property
    def name(self) -> str:
        """Which game this is: `"divinare"` or `"spyrium"`."""
        return self._record.setup.rules.name

    @property
    def players(self) -> tuple[str, ...]:
        return self._record.setup.players

    @property
    def header(self) -> dict[str, str]:
        """The `id`, and free keys such as `tournament` and `table`."""
        return dict(self._record.header.fields)

    @property
    def branches(self) -> list[str]:
        return [branch.name for branch in self._record.branches.values()]

    def on(self, line: str) -> Game:
        """The same record, on a branch or on `"main"`."""
        return Game(self._record, self._origin, line)

    def steps(self, seat: str | None = None) -> Iterator[Step]:
        """The official line. With a seat, `?` stands for each card that it could not see."""
        viewer = EVERYTHING if seat is None else self._record.setup.seat(seat)
        for frame in frames(self._judgement, viewer):
            if frame.step:
                effects = [effect.as_json() for effect in frame.opening + frame.all_effects()]
                told = frame.step, frame.player, frame.text, frame.words
                after = Position.after(frame)
                yield Step(*told, effects, frame.all_findings(), after, frame.acted_by)

    def before(self, ref: str) -> Position:
        """The position before a step (`"r2.14"`) or a round (`"r2"`), at `"start"` or `"end"`."""
        return position_before(self._judgement, parse_ref(ref))

    def after(self, ref: str) -> Position:
        """The position after a step, or after a round's scoring."""
        return position_after(self._judgement, parse_ref(ref))

    def branch(
        self,
        name: str,
        *,
        before: str,
        do: Moves,
        carry: bool = False,
        adapt: bool = False,
        fill: str | None = None,
        replace: bool = False,
    ) -> Game:
        """The record with one more branch, off this line, and on that branch.

        `carry` plays the later steps on until one no longer fits. `adapt` drops those that are
        no longer possible instead, and `fill` names a policy that then fills in. With `replace`
        it takes the place of a branch of the same name.

        Raises `IllegalMoveError` for a move that the rules refuse.
        """
        record = self._record
        if replace and fold(name) in record.branches:
            record = edited(record, Delete(name))
        branch, carried = make_branch(
            *(record, name, parse_ref(before), _lines(do)),
            parent=self.line,
            carrying=Carrying.of(carry, adapt, fill),
            viewer=self._origin.viewer,
        )
        return Game(record.with_branch(branch), self._origin, name, carried)

    def play(self, *moves: Move | str) -> Game:
        """This line with more steps at its end. Raises `IllegalMoveError`."""
        record = self._record
        for text in map(str, moves):
            entry = read_typed(record.setup, text, "<move>", above_in(record, self.line))
            record = with_line(record, entry, self.line, viewer=self._origin.viewer).record
        return Game(record, self._origin, self.line)

    def draw(self, seed: int | None = None) -> Game:
        """With the deals or markets that are due at its end."""
        dealt = self.after("end").draw(seed).played
        return self.play(*(write_event(self._record.setup, event) for event in dealt))

    def extend(
        self, do: Moves = (), *, carry: bool = False, adapt: bool = False, fill: str | None = None
    ) -> Game:
        """The record with this branch played on from its end, as for `branch`."""
        carrying, viewer = Carrying.of(carry, adapt, fill), self._origin.viewer
        edit, carried = extension(self._record, self.line, _lines(do), carrying, viewer)
        return Game(edited(self._record, edit), self._origin, self.line, carried)

    def rename_branch(self, name: str, to: str) -> Game:
        line = to if fold(name) == fold(self.line) else self.line
        return Game(edited(self._record, renaming(name, to)), self._origin, line)

    def delete_branch(self, name: str) -> Game:
        """Refuses one that other branches leave from, or that a ruling assigns."""
        line = MAIN if fold(name) == fold(self.line) else self.line
        return Game(edited(self._record, Delete(name)), self._origin, line)

    def text(self) -> str:
        """The whole record, with every branch, in its canonical form."""
        return portable_text(self._record)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write `text()` to a file, atomically.

        Short of `force`, it replaces neither another game nor, as a seat's copy, the whole record.
        """
        copy = GameCopy(self._record, is_whole=self._origin.viewer == EVERYTHING)
        check_output(Path(path), copy, force=force)
        write_file(Path(path), self.text())

    def __repr__(self) -> str:
        return f"<Game {self.name}, {', '.join(self.players)}, on {self.line}>"

    def _repr_html_(self) -> str:
        return self.after("end")._repr_html_()


def _lines(moves: Moves) -> list[str]:
    return [str(move) for move in ([moves] if isinstance(moves, Move | str) else moves)]
