"""The topics that a store may hold. The library would import whatever module a topic names."""

from __future__ import annotations

from functools import cache

from tablelog.domain.aggregate.branch import StoredBranch
from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.aggregate.lines import LineCommented, StreamEvent, event_class
from tablelog.domain.aggregate.tournament import DECIDED, StoredTournament
from tablelog.domain.events.lines import LINES, Event
from tablelog.domain.events.rulings import RULINGS
from tablelog.domain.registry import GAMES

# Those that add no line.
_OTHERS: tuple[type[StreamEvent], ...] = (
    *(StoredGame.Created, StoredGame.Sealed, StoredGame.BranchesEdited),
    *(StoredBranch.Created, StoredBranch.Renamed, StoredBranch.Deleted),
    *(StoredGame.HeaderCommented, StoredBranch.Commented, LineCommented),
    *(StoredTournament.Created, StoredTournament.Registered),
    *DECIDED.values(),
    StoredGame.Restored,
    *(StoredGame.SeedChosen, StoredGame.TokenIssued, StoredGame.RequestAnswered),
)
OTHER_EVENTS = {event.TOPIC: event for event in _OTHERS}


@cache
def line_kind(topic: str) -> type[Event]:
    game = topic.partition(".")[0]
    for kind in (*LINES, *RULINGS, *(GAMES[game].events if game in GAMES else ())):
        if topic == kind.TOPIC:
            return kind
    raise ValueError("this release does not know such an event")


@cache
def event_named(topic: str) -> type[StreamEvent]:
    return OTHER_EVENTS.get(topic) or event_class(line_kind(topic))
