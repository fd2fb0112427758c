"""Whether a fault could have changed the places: each legal move is tried in its stead."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Result, Step
from tablelog.domain.text.phrases import counted
from tablelog.projections.faults import Located
from tablelog.projections.judgement import Judgement
from tablelog.projections.official_result import Ranking, places_by, ranking_of
from tablelog.projections.run import Run
from tablelog.replays.branches.carry import carry, originals
from tablelog.replays.scene import scene_at


def damage_of(judgement: Judgement, located: Located) -> Json:
    """`changes_places` is None where the lines that carried to the end do not settle it."""
    moments, event = judgement.line.moments, located.moment.event
    key = located.moment.order, located.moment.ref
    index = next((n for n, m in enumerate(moments) if (m.order, m.ref) == key), None)
    if index is None or not moments[index].live or moments[index].event != event:
        return _answer(False, "A ruling took this line out, so it is no part of the result.")
    if isinstance(event, Result) and judgement.declared and judgement.run.finished:
        differ = places_by(judgement.declared) != places_by(judgement.scores)
        words = "other places than" if differ else "the same places as"
        return _answer(differ, f"The signed totals give {words} the recomputed ones.")
    if not isinstance(event, Step) or event.CHANCE:
        return _answer(None, "This line is no player's decision, so there is no other move to try.")
    start = scene_at(judgement, index)
    later, moves = originals(start), start.moves()
    moves = [move for move in moves if move.seat == event.seat] or moves
    # Where nobody had a move, the legal thing was to leave the step out.
    tried = [carry(start.then(move), later, keep_faults=True) for move in moves] or [
        carry(start, later[1:], keep_faults=True)
    ]
    ends = [_ranking(judgement, run) for run, _, carried in tried if carried.stopped is None]
    return _weighed(_ranking(judgement, judgement.run), ends, len(tried))


def _ranking(judgement: Judgement, run: Run) -> Ranking:
    run = run.copy()
    run.ended |= judgement.run.closed
    totals = run.scores_by_name()
    return ranking_of(100, totals, judgement.rulings, finished=run.finished)


def _weighed(played: Ranking, ends: list[Ranking], tried: int) -> Json:
    counts = f"Of {counted(tried, 'legal line')} from here, {len(ends)} carried to the end"
    placed = [end for end in ends if end.places and played.places]
    changed = sum(end.places != played.places for end in placed)
    changes: bool | None = None
    if changed:
        changes, words = True, f"{counts}, and in {changed} of those the places change."
    elif len(placed) == tried:
        changes, words = False, f"{counts}, and in none do the places change."
    elif placed:
        words = f"{counts}. The places stay in those; of the others nothing can be said."
    elif ends:
        words = f"{counts} of the record, which is unfinished or leaves the totals unknown."
    else:
        words = f"{counts}: the later moves stop fitting. `whatif` can play them out instead."
    ranges = {
        name: {
            "scores": _span([end.scores[name] for end in ends]),
            "places": _span([end.places[name] for end in placed]),
        }
        for name in (played.scores if ends else ())
    }
    return _answer(changes, words, tried, len(ends), ranges)


def _span(values: list[int | None]) -> list[int] | None:
    known = [value for value in values if value is not None]
    return [min(known), max(known)] if known and len(known) == len(values) else None


def _answer(
    changes: bool | None, words: str, tried: int = 0, carried: int = 0, ranges: Json | None = None
) -> Json:
    found = {"tried": tried, "carried": carried, "range": ranges or {}}
    return {"changes_places": changes, **found, "message": words}


def damages(judgement: Judgement) -> list[Json]:
    """One for each fault of its own, with its index among the findings."""
    pairs = enumerate(zip(judgement.faults, judgement.findings, strict=True))
    return [
        {"finding": index, **damage_of(judgement, located)}
        for index, (located, finding) in pairs
        if finding.cause is None
    ]
