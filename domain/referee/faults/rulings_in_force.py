"""Which ruling deals with a fault."""

from __future__ import annotations

from collections.abc import Collection

from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Amendment, Correct, FinalRuling, OnLine, Repay, Ruling
from tablelog.domain.record.line_of_play import LineOfPlay, Moment, indexes_of
from tablelog.domain.referee.faults.located import Located


class RulingsInForce:
    def __init__(self, line: LineOfPlay, without_effect: Collection[int] = ()) -> None:
        self.final: list[Moment] = []
        # By the order and reference of the line that they name.
        self.naming: dict[tuple[int, Ref | None], list[Moment]] = {}
        for moment in line.moments:
            ruling = moment.event
            if not isinstance(ruling, Ruling) or not moment.live or moment.ruling in without_effect:
                continue
            if isinstance(ruling, FinalRuling):
                self.final.append(moment)
            refs = [ruling.for_ref] if ruling.for_ref else []
            if isinstance(ruling, OnLine) and not isinstance(ruling, Amendment):
                refs.append(ruling.target)
            for place in {place for ref in refs for place in indexes_of(line.moments, ref)}:
                named = line.moments[place]
                if named.order <= moment.order:
                    self.naming.setdefault((named.order, named.ref), []).append(moment)

    def on(self, located: Located) -> int | None:
        """The first ruling below a fault that names its line, or ends the game."""
        at = located.moment
        naming = (m for m in self.naming.get((at.order, at.ref), ()) if _is_for(m, located))
        # A line that a correction wrote stands, in effect, below that correction.
        below = (
            m for m in (*naming, *self.final) if m.order >= at.order and m.ruling > at.written_by
        )
        return min((moment.ruling for moment in below), default=None)


def _is_for(moment: Moment, located: Located) -> bool:
    """The official cannot have meant a fault that was not there yet, or one of another kind."""
    ruling = moment.event
    if isinstance(ruling, Repay) and not ruling.for_ref and not located.fault.wrong_sum:
        return False
    if isinstance(ruling, Correct) and not ruling.for_ref and located.fault.rule != "record/score":
        return False
    return moment.ruling >= located.since
