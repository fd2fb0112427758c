"""A recorded game as a value for scripts. Nothing here writes anywhere, but `Game.save`."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.writer import portable_text
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.normalising import fold
from tablelog.projections.timeline import frames
from tablelog.replays.branches.carry import Carried, Carrying
from tablelog.replays.moves import Move
from tablelog.replays.position import Position, position_after, position_before
from tablelog.service.files.writing import write_file
from tablelog.service.open_game import OpenGame
from tablelog.service.record_copies import check_copy

Moves = Move | str | Iterable[Move | str]
POLICIES = "policies"  # the header's meta key for the names of the bots that played, by seat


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


class Game:
    """One line of play of a record: the game itself, or a branch. It never changes."""

    def __init__(self, opened: OpenGame, carried: Carried | None = None) -> None:
        """`opened` holds no more than its viewer may see."""
        self.opened = opened  # not public
        #: For a branch just made with `carry`: how far the later steps fitted.
        self.carried = carried

    @classmethod
    def of(cls, opened: OpenGame) -> Game:
        """A copy without the cards that the viewer may not see."""
        # The links cover the hidden cards, so they say nothing of a record without them.
        links = opened.stored_links if opened.seen is opened.whole else ()
        copy = opened.with_record(opened.seen)
        return cls(dataclasses.replace(copy, is_masked=True, stored_links=links, path=None))

    @property
    def _record(self) -> Record:
        return self.opened.whole

    def _copy(self) -> OpenGame:
        """For a command to change."""
        return self.opened.with_record(self._record)

    @property
    def line(self) -> str:
        """`"main"`, or the name of the branch that this value is on."""
        return self.opened.branch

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
    def policies(self) -> dict[str, str]:
        """By player, the name of the policy that played them. Empty unless `selfplay` made it."""
        names = (self._record.header.meta or {}).get(POLICIES)
        if not isinstance(names, list) or len(names) != len(self.players):
            return {}
        return dict(zip(self.players, map(str, names), strict=True))

    @property
    def branches(self) -> list[str]:
        return [branch.name for branch in self._record.branches.values()]

    def on(self, line: str) -> Game:
        """The same record, on a branch or on `"main"`."""
        return Game(self.opened.on(line))

    def steps(self, seat: str | None = None) -> Iterator[Step]:
        """The official line. With a seat, `?` stands for each card that it could not see."""
        viewer = EVERYTHING if seat is None else self._record.setup.seat(seat)
        for frame in frames(self.opened.judgement, viewer):
            if frame.step:
                effects = [effect.as_json() for effect in frame.opening + frame.all_effects()]
                told = frame.step, frame.player, frame.text, frame.words
                after = Position.after(frame)
                yield Step(*told, effects, frame.all_findings(), after, frame.acted_by)

    def before(self, ref: str) -> Position:
        """The position before a step (`"r2.14"`) or a round (`"r2"`), at `"start"` or `"end"`."""
        return position_before(self.opened.judgement, parse_ref(ref))

    def after(self, ref: str) -> Position:
        """The position after a step, or after a round's scoring."""
        return position_after(self.opened.judgement, parse_ref(ref))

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
        carrying = Carrying.of(carry, adapt, fill)
        after, carried = self._copy().make_branch(
            name, parse_ref(before), _lines(do), carrying, replacing=replace
        )
        return Game(after, carried)

    def play(self, *moves: Move | str) -> Game:
        """This line with more steps at its end. Raises `IllegalMoveError`."""
        game = self._copy()
        for move in moves:
            game, _ = game.act(str(move))
        return Game(game)

    def draw(self, seed: int | None = None) -> Game:
        """With the deals or markets that are due at its end."""
        dealt = self.after("end").draw(seed).played
        return self.play(*(write_event(self._record.setup, event) for event in dealt))

    def extend(
        self, do: Moves = (), *, carry: bool = False, adapt: bool = False, fill: str | None = None
    ) -> Game:
        """The record with this branch played on from its end, as for `branch`."""
        return Game(*self._copy().extend_branch(_lines(do), Carrying.of(carry, adapt, fill)))

    def rename_branch(self, name: str, to: str) -> Game:
        line = to if fold(name) == fold(self.line) else self.line
        return Game(self._copy().rename_branch(name, to).on(line))

    def delete_branch(self, name: str) -> Game:
        """Refuses one that other branches leave from, or that a ruling assigns."""
        line = MAIN if fold(name) == fold(self.line) else self.line
        return Game(self._copy().delete_branch(name).on(line))

    def text(self) -> str:
        """The whole record, with every branch, in its canonical form."""
        return portable_text(self._record)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write `text()` to a file, atomically.

        Short of `force`, it replaces neither another game nor, as a seat's copy, the whole record.
        """
        is_whole = self.opened.viewer == EVERYTHING
        check_copy(self.opened, Path(path), is_whole=is_whole, force=force)
        write_file(Path(path), self.text())

    def __repr__(self) -> str:
        return f"<Game {self.name}, {', '.join(self.players)}, on {self.line}>"

    def _repr_html_(self) -> str:
        from tablelog.replays.drawings.boards import notebook_html

        return notebook_html(self.after("end").board)


def _lines(moves: Moves) -> list[str]:
    return [str(move) for move in ([moves] if isinstance(moves, Move | str) else moves)]
