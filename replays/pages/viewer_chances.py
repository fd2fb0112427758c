"""The replay's graphs of winning chances: one for each view that knows something of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablelog.domain.data import Json
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import printable
from tablelog.replays.reviews import review_words
from tablelog.replays.reviews.quick_graph import Graph, knowledge_of, quick_graph
from tablelog.replays.reviews.story import Mark, Review
from tablelog.replays.simulation.jobs import MapJobs

_MOST_MARKS = 6  # with the turning points, as many signs as a phone has room for


def chances_data(
    record: Record, viewers: Sequence[int], review: Review | None, map_jobs: MapJobs
) -> Json | None:
    """Of the line that was reviewed, or else of the game itself. `review` is the first view's."""
    branch = review.branch if review else MAIN
    known = [knowledge_of(record, viewer) for viewer in viewers]
    distinct = list(dict.fromkeys(known))
    graphs = []
    for viewer in distinct:
        if review and viewer == known[0]:
            graph, marks = Graph(review.chances, review.turning_points), review.marks
        else:
            graph, marks = quick_graph(record, branch, viewer, map_jobs), ()
        graphs.append(_graph_data(record.setup, viewer, graph, marks))
    if not any(graph["win"] for graph in graphs):
        return None
    views = list(map(distinct.index, known))
    return {"line": record.spelling_of(branch), "graphs": graphs, "views": views}


def _graph_data(setup: Setup, viewer: int, graph: Graph, marks: Sequence[Mark]) -> Json:
    return {
        "means": printable(shown(review_words.graph_means(setup, viewer, graph.stride))),
        "win": {
            point.step: [round(100 * win) for win in point.win.values()] for point in graph.chances
        },
        "signs": list(_signs(setup, graph, marks)),
    }


def _signs(setup: Setup, graph: Graph, marks: Sequence[Mark]) -> Iterator[Json]:
    def sign(ref: str, player: str, text: str, label: str) -> Json:
        label = printable(shown(label))
        return {"ref": ref, "seat": setup.seat(player), "text": text, "label": label}

    for number, point in enumerate(graph.turning_points, 1):
        label = Message("{words} {swing}", words=point.words, swing=review_words.swing_of(point))
        yield sign(point.step, review_words.most_moved(point), str(number), label)
    for mark in marks[:_MOST_MARKS]:
        if text := review_words.GRADE_SIGNS.get(mark.grade):
            grade = review_words.GRADE_NAMES[mark.grade]
            label = Message("{grade}: {words}", grade=grade, words=mark.played_words)
            yield sign(mark.step, mark.player, text, label)
