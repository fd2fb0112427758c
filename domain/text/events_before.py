"""How a typed line learns what was played before it, which tells the cards that it names apart."""

from collections.abc import Callable, Sequence

from tablelog.domain.events.lines import Event
from tablelog.domain.events.refs import Ref

# The events before the step with this reference or, given None, before the line being read.
EventsBefore = Callable[[Ref | None], Sequence[Event]]


def no_events(ref: Ref | None = None) -> Sequence[Event]:
    return ()
