"""The position that `--before` or `--after` names."""

from __future__ import annotations

from tablelog.cli.render.output import warn
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.events.lines import Step
from tablelog.domain.events.refs import END, WHOLE_ROUND, Ref
from tablelog.domain.record.line_of_play import Line, places_of
from tablelog.projections.judgement import Judgement
from tablelog.replays.scenes.scene import Scene, scene_after, scene_before


def warn_if_withdrawn(line: Line, ref: Ref | None) -> None:
    named = ref._replace(kind="round") if ref and ref.kind == WHOLE_ROUND else ref
    indexes = places_of(line.moments, named) if named else []
    if ruling := indexes and line.moments[indexes[0]].withdrawn_by:
        if ref and ref.kind == WHOLE_ROUND:
            raise NotFoundError(f"{ref} was withdrawn by ruling {ruling}; name one of its steps")
        warn(f"{ref} was withdrawn by ruling {ruling}, and is no part of the official line.")


def chosen_scene(
    judgement: Judgement, before: Ref | None, after: Ref | None, viewer: int
) -> tuple[Scene, str | None]:
    """The scene, and the last step that was played up to it."""
    if before and after:
        raise TablelogError("give --before or --after, not both")
    line = judgement.line
    warn_if_withdrawn(line, before or after)
    if before:
        scene, index = scene_before(judgement, before, viewer), line.place_before(before)
    else:
        scene, index = scene_after(judgement, after or END, viewer), line.place_after(after or END)
    steps = [moment for moment in line.cut(index).live() if isinstance(moment.event, Step)]
    return scene, str(steps[-1].ref) if steps else None
