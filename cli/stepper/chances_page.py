"""The stepper's graph of winning chances, for the line of play and the view that the cursor has."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from tablelog.cli.render.boards import clipped, text
from tablelog.cli.render.chances import ChancesGraph, steps_of
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message
from tablelog.replays.cursor import Cursor
from tablelog.replays.reviews.quick_graph import Graph, knowledge_of, quick_graph
from tablelog.replays.reviews.review_words import graph_means, swing_of

_ROWS_BELOW_THE_BANDS = 4  # the rounds, the turning points, the cursor, and the step in words
_MOST_ROWS_A_BAND = 6


class ChancesPage:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._graphs: dict[tuple[str, int], Graph] = {}

    def graph(self) -> Graph:
        """Worked out when it is first asked for. Raises if there is none."""
        cursor = self._cursor
        if cursor.variation.kind == "withdrawn":
            raise TablelogError(Message("withdrawn steps have no winning chances; u leaves them"))
        key = cursor.variation.name, knowledge_of(cursor.record, cursor.viewer)
        if key not in self._graphs:
            self._graphs[key] = quick_graph(cursor.record, *key)
        if not self._graphs[key].chances:
            raise TablelogError(Message("there is no graph: too few positions can be played out"))
        return self._graphs[key]

    def to_turning_point(self, direction: int) -> None:
        if self.graph().stride > 1:
            raise TablelogError(
                Message(
                    "the engine is not compiled, so only `tablelog review` finds turning points"
                )
            )
        cursor = self._cursor
        points = {point.step: point for point in self.graph().turning_points}
        stops = [at for at, frame in enumerate(cursor.frames, 1) if frame.ref in points]
        if ahead := [at for at in stops if (at - cursor.at) * direction > 0]:
            cursor.go(ahead[0] if direction > 0 else ahead[-1])
        elif direction > 0:
            raise TablelogError(Message("there is no later turning point"))
        else:
            raise TablelogError(Message("there is no earlier turning point"))

    def click(self, x: int, width: int) -> None:
        if (at := self._drawing(width).step_under(x)) is not None:
            self._cursor.go(at)

    def lines(self, width: int, height: int) -> Iterator[Text]:
        cursor, points = self._cursor, self.graph().turning_points
        setup, frame = cursor.record.setup, cursor.frame
        room = height - _ROWS_BELOW_THE_BANDS - len(points) - 2
        rows = min(max(room // len(setup.players), 1), _MOST_ROWS_A_BAND)
        yield from self._drawing(width).lines(rows, cursor.at)
        words = (frame.words or frame.text) if frame else Message("Before the first step.")
        yield clipped(text(words, "bold"), width)
        for number, point in enumerate(points, 1):
            line = f"{number} {point.step:<6} {shown(swing_of(point))}: {shown(point.words)}"
            yield clipped(text(line, "bold" if frame and frame.ref == point.step else ""), width)
        yield text(graph_means(setup, cursor.viewer, self.graph().stride), "dim")

    def _drawing(self, width: int) -> ChancesGraph:
        chances, points, _ = self.graph()
        return ChancesGraph(steps_of(self._cursor.frames), chances, points, width)
