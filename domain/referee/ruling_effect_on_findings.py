"""Where a ruling takes effect on a finding: which ruling deals with which fault."""

from __future__ import annotations

from collections.abc import Collection

from tablelog.domain.events.rulings import Amendment, Correct, FinalRuling, OnLine, Repay, Ruling
from tablelog.domain.record.line_of_play import LineKey, LineOfPlay, Moment, indexes_of
from tablelog.domain.referee.faults.located import Located


class RulingsInForce:
    def __init__(self, line_of_play: LineOfPlay, without_effect: Collection[int] = ()) -> None:
        self.final: list[Moment] = []
        self.by_line: dict[LineKey, list[Moment]] = {}  # by each line that they name
        moments = line_of_play.moments
        for moment in moments:
            ruling = moment.event
            if not isinstance(ruling, Ruling) or not moment.live or moment.ruling in without_effect:
                continue
            if isinstance(ruling, FinalRuling):
                self.final.append(moment)
            named = set()
            if ruling.for_ref:
                named.update(indexes_of(moments, ruling.for_ref))
            if isinstance(ruling, OnLine) and not isinstance(ruling, Amendment):
                named.update(indexes_of(moments, ruling.target))
            for index in named:
                if moments[index].order <= moment.order:
                    self.by_line.setdefault(moments[index].key, []).append(moment)

    def on(self, located: Located) -> int | None:
        """The first ruling below a fault that names its line, or ends the game."""
        at = located.moment
        naming = [ruling for ruling in self.by_line.get(at.key, ()) if _is_for(ruling, located)]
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
