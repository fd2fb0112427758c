"""A position as scripts see it."""

from __future__ import annotations

from functools import cached_property
from random import Random

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Round, Score, Sighting, Skip, Step
from tablelog.replays.bots import built_in, resampled
from tablelog.replays.scenes.moves import Move, as_moves
from tablelog.replays.scenes.scene import Scene, round_due


class Position:
    """A moment of a game. It never changes: `play` returns a new one."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @property
    def finished(self) -> bool:
        return self._scene.run.finished

    @property
    def to_move(self) -> list[str]:
        """Who may decide now: nobody while chance is due, several in a simultaneous choice."""
        return list(dict.fromkeys(move.player for move in self.moves()))

    @property
    def certain(self) -> bool:
        """False where unknown cards or holes in the record make `moves` only possible."""
        return self._scene.certain()

    @property
    def scores(self) -> dict[str, int | None]:
        """The totals so far; None where the record does not give one."""
        return self._scene.scores()

    def score_sheet(self) -> list[Json]:
        """Every point, with what it was scored for."""
        run = self._scene.run
        return [item.as_json() for item in run.rules.scoring.score_sheet(run.table, run.finished)]

    def view(self, seat: str | None = None) -> Json:
        """The table as one player sees it, or else with every card that the record gives."""
        scene = self._scene
        return scene.view(scene.viewer if seat is None else scene.run.setup.seat(seat))

    def moves(self, seat: str | None = None) -> list[Move]:
        """Every legal move once, of one player or of all."""
        run = self._scene.run
        wanted = None if seat is None else run.setup.seat(seat)
        steps = (step for step in self._scene.moves() if wanted in (None, step.seat))
        return as_moves(run.setup, None if run.rivals else run.table, steps)

    def play(self, *moves: Move | str) -> Position:
        """The position after these moves, chance lines, holes or declarations.

        Raises `IllegalMoveError`.
        """
        scene = self._scene
        for move in moves:
            event = scene.read(str(move), "<move>")
            if not isinstance(event, Step | Round | Skip | Sighting | Score):
                raise TablelogError(
                    f"'{move}' is no step and no declaration, so it cannot be played"
                )
            scene = scene.then(event)
        return Position(scene)

    def draw(self, seed: int | None = None) -> Position:
        """The position after the deals or markets that are due, drawn from what is left."""
        scene, luck = self._scene, Random(seed)
        if opening := round_due(scene.run):
            scene = scene.then(opening)
        while step := scene.run.rules.chance.draw(scene.run.table, luck):
            scene = scene.then(step)
        return Position(scene)

    def bot_move(self, policy: str = "planner", seed: int | None = None) -> Move:
        """What a built-in bot would play for the first of `to_move`, by what that seat sees."""
        run, luck = self._scene.run, Random(seed)
        draw = None if run.finished else run.rules.bot.worlds(run.table)
        table = draw(luck) if draw else run.table
        seat = run.rules.bot.decider(table) if self._scene.moves() else None
        step = None if seat is None else built_in(run.setup, policy)(table, seat, luck)
        if step is None:
            raise TablelogError("nobody has a move here; if chance is due, call draw()")
        return as_moves(run.setup, table, [step])[0]

    def resample(self, seat: str, seed: int | None = None) -> Position:
        """With the cards that this player has not seen drawn afresh, to fit all that they know."""
        run = self._scene.run
        return Position(resampled(run, run.setup.seat(seat), Random(seed)))

    def __eq__(self, other: object) -> bool:
        """Two ways to the same table are one position."""
        return isinstance(other, Position) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @cached_property
    def _identity(self) -> bytes:
        return self._scene.identity(self._scene.viewer)

    def __repr__(self) -> str:
        run = self._scene.run
        return f"<Position {run.rules.name}, round {run.table.round}, {self.scores}>"

    def _repr_html_(self) -> str:
        from tablelog.replays.drawings.boards import notebook_html

        return notebook_html(self._scene)
