"""The position that `--before` or `--after` names."""

from __future__ import annotations

from tablelog.cli.render.output import warn
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.events.refs import END, WHOLE_ROUND, Ref
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import LineOfPlay, indexes_of
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.position import Position, position_after, position_before


def warn_if_withdrawn(line: LineOfPlay, ref: Ref | None) -> None:
    """A whole round that was withdrawn is refused."""
    if ref is None:
        return
    named = ref._replace(kind="round") if ref.kind == WHOLE_ROUND else ref
    indexes = indexes_of(line.moments, named)
    ruling = line.moments[indexes[0]].withdrawn_by if indexes else 0
    if ruling and ref.kind == WHOLE_ROUND:
        raise NotFoundError(
            Message(
                "{ref} was withdrawn by ruling {ruling}; name one of its steps",
                ref=ref,
                ruling=ruling,
            )
        )
    if ruling:
        warn(
            Message(
                "{ref} was withdrawn by ruling {ruling}, and is no part of the official line.",
                ref=ref,
                ruling=ruling,
            )
        )


def chosen_position(
    judgement: Judgement, before: Ref | None, after: Ref | None, viewer: int
) -> tuple[Position, str | None]:
    """The position, and the last step that was played up to it."""
    if before and after:
        raise TablelogError(Message("give --before or --after, not both"))
    line = judgement.line_of_play
    warn_if_withdrawn(line, before or after)
    if before:
        position, index = position_before(judgement, before, viewer), line.index_before(before)
    else:
        after = after or END
        position, index = position_after(judgement, after, viewer), line.index_after(after)
    steps = line.cut(index).steps()
    return position, str(steps[-1].ref) if steps else None
