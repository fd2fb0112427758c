"""The position that `--before` or `--after` names."""

from __future__ import annotations

from tablelog.domain.errors import TablelogError
from tablelog.domain.events import Step
from tablelog.domain.refs import END, Ref
from tablelog.projections.judgement import Judgement
from tablelog.replays.position import Place, place_after, place_before


def chosen_place(
    judgement: Judgement, before: Ref | None, after: Ref | None, viewer: int
) -> tuple[Place, str | None]:
    """The place, and the last step that was played up to it."""
    if before and after:
        raise TablelogError("give --before or --after, not both")
    line = judgement.line
    if before:
        place, index = place_before(judgement, before, viewer), line.place_before(before)
    else:
        place, index = place_after(judgement, after or END, viewer), line.place_after(after or END)
    steps = [moment for moment in line.cut(index).live() if isinstance(moment.event, Step)]
    return place, str(steps[-1].ref) if steps else None
