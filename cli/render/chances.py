"""The graph of winning chances, in characters: a band for each player, from 0 to 100%."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from tablelog.cli.render.boards import clipped, text
from tablelog.cli.render.output import can_show, showable, width_of
from tablelog.domain.events.refs import START
from tablelog.domain.messages import number
from tablelog.projections.timeline import Frame
from tablelog.replays.reviews.story import StepChances, TurningPoint


class _Glyphs(NamedTuple):
    levels: str  # of one cell, from empty to full
    side: str
    foot: str  # the side of a band's lowest row
    axis: str
    tick: str


_BLOCKS = _Glyphs(" ▁▂▃▄▅▆▇█", "│", "┤", "─", "┴")
_ASCII = _Glyphs(" _.o#", "|", "+", "-", "+")
_COLOURS = ("magenta", "yellow", "cyan", "green", "blue")
_UNKNOWN, _HERE = "?", "^"
_LEFT = len("0|")
_MOST_COLUMNS_A_STEP = 3


class GraphStep(NamedTuple):
    ref: str
    round: int


def steps_of(frames: Iterable[Frame]) -> list[GraphStep]:
    """The start and each frame, so that steps which are not written down leave a gap."""
    steps = [GraphStep(frame.ref, frame.run.table.round) for frame in frames]
    return [GraphStep(str(START), steps[0].round if steps else 0), *steps]


class ChancesGraph:
    """`chances` may not be empty. Turning points are numbered from 1."""

    def __init__(
        self,
        steps: Sequence[GraphStep],
        chances: Sequence[StepChances],
        turning_points: Sequence[TurningPoint],
        width: int,
    ) -> None:
        self._steps, self._turning_points = steps, turning_points
        self._win_at = {point.step: point.win for point in chances}
        self._last = chances[-1].win
        self._glyphs = _BLOCKS if can_show("".join(_BLOCKS)) else _ASCII
        self._name_width = min(max(text(name).cell_len for name in self._last), width // 6)
        self._figure_width = 1 + width_of(number(1, ".0%"))
        room = width - _LEFT - 1 - self._name_width - self._figure_width
        self._columns = max(min(room, len(steps) * _MOST_COLUMNS_A_STEP), 1)

    def lines(self, rows: int, current: int | None = None) -> Iterator[Text]:
        """Bands of so many rows, each with its figure at the `current` step, or else its last."""
        win = self._last if current is None else self._win_at.get(self._steps[current].ref)
        shown = [self._shown_in(column) for column in range(self._columns)]
        for seat, name in enumerate(self._last):
            shares = [None if each is None else each[name] for each in shown]
            for row in reversed(range(rows)):
                side = f" {self._glyphs.side}" if row else f"0{self._glyphs.foot}"
                cells = text(self._cells(shares, row, rows), _COLOURS[seat % len(_COLOURS)])
                line = Text.assemble((side, "dim"), cells)
                if not row:
                    figure = _UNKNOWN if win is None else showable(number(win[name], ".0%"))
                    label = clipped(text(name, "bold"), self._name_width, pad=True)
                    line = Text.assemble(line, " ", label, figure.rjust(self._figure_width))
                line.rstrip()
                yield line
        yield text(self._rounds(), "dim")
        if self._turning_points:
            yield text(self._numbers(), "bold")
        if current is not None:
            yield text(" " * (_LEFT + self._column_of(current)) + _HERE, "bold")

    def step_under(self, x: int) -> int | None:
        """The index of the step at this distance from the left edge; a turning point's first."""
        if not 0 <= x - _LEFT < self._columns:
            return None
        steps = self._steps_in(x - _LEFT)
        turning = {point.step for point in self._turning_points}
        return next((at for at in steps if self._steps[at].ref in turning), steps[-1])

    def _column_of(self, at: int) -> int:
        return at * self._columns // len(self._steps)

    def _steps_in(self, column: int) -> range:
        """Where columns outnumber the steps, a step goes on until the next one's column."""
        last = bisect_right(range(len(self._steps)), column, key=self._column_of) - 1
        first = bisect_left(range(last), column, key=self._column_of)
        return range(first, last + 1)

    def _shown_in(self, column: int) -> dict[str, float] | None:
        """A column that stands for several steps shows the last of them that is known."""
        known = (self._win_at.get(self._steps[at].ref) for at in reversed(self._steps_in(column)))
        return next(filter(None, known), None)

    def _cells(self, shares: Sequence[float | None], row: int, rows: int) -> str:
        levels = self._glyphs.levels
        full = len(levels) - 1

        def cell(share: float | None) -> str:
            if share is None:
                return " " if row else _UNKNOWN
            height = max(round(share * rows * full), 1)  # even 0% has a line, unlike a gap
            return levels[min(max(height - row * full, 0), full)]

        return "".join(map(cell, shares))

    def _rounds(self) -> str:
        """Each round's name is a reference to it. One that has no room goes without."""
        firsts: dict[int, int] = {}
        for at, step in enumerate(self._steps):
            firsts.setdefault(step.round, self._column_of(at))
        axis = ""
        for round_number, column in firsts.items():
            label = f"{self._glyphs.tick}r{round_number}"
            if round_number and len(axis) <= column:
                axis = axis.ljust(column, self._glyphs.axis) + label
        return " " * _LEFT + axis.ljust(self._columns, self._glyphs.axis)

    def _numbers(self) -> str:
        """Those that fall into one column stand side by side."""
        index_of = {step.ref: at for at, step in enumerate(self._steps)}
        row = ""
        for place, point in enumerate(self._turning_points, 1):
            row = row.ljust(self._column_of(index_of[point.step])) + str(place)
        return " " * _LEFT + row
