"""Which ruling deals with a fault."""

from __future__ import annotations

from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import FinalRuling, Ruling, Stands
from tablelog.domain.record.line_of_play import Line, Moment, places_of
from tablelog.projections.faults.located import Located


class RulingsInForce:
    def __init__(self, line: Line, kind: type[Ruling] = Ruling) -> None:
        self.final: list[Moment] = []
        self.naming: dict[tuple[int, Ref | None], list[Moment]] = {}
        for moment in line.moments:
            ruling = moment.event
            if not isinstance(ruling, kind) or not moment.live:
                continue
            if isinstance(ruling, FinalRuling):
                self.final.append(moment)
            for ref in (ruling.for_ref, ruling.target if isinstance(ruling, Stands) else None):
                for named in map(
                    line.moments.__getitem__, places_of(line.moments, ref) if ref else ()
                ):
                    self.naming.setdefault((named.order, named.ref), []).append(moment)

    def on(self, located: Located) -> int | None:
        """The first ruling below a fault that names its line, or ends the game."""
        at = located.moment
        # The official cannot have meant a fault that was not there yet.
        naming = (m for m in self.naming.get((at.order, at.ref), ()) if m.ruling >= located.since)
        # A line that a correction wrote stands, in effect, below that correction.
        below = (
            m for m in (*naming, *self.final) if m.order >= at.order and m.ruling > at.written_by
        )
        return min((moment.ruling for moment in below), default=None)
