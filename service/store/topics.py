"""The topics that a store may hold. The library would import whatever module a topic names."""

from __future__ import annotations

from functools import cache

from tablelog.domain.aggregate.branch import BranchAggregate
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.aggregate.stream import LineAdded, LineCommented, StreamEvent
from tablelog.domain.aggregate.tournament import TournamentAggregate, decision_topic
from tablelog.domain.events.lines import LINES, Event
from tablelog.domain.events.rulings import RULINGS
from tablelog.domain.messages import Message
from tablelog.domain.registry import GAMES
from tablelog.domain.tournament.decisions import DECISIONS

# Those that are stored under their own `TOPIC`. A line or a decision gives its event the topic.
_PLAIN_EVENTS: tuple[type[StreamEvent], ...] = (
    GameAggregate.Created,
    GameAggregate.Sealed,
    GameAggregate.Corrected,
    GameAggregate.HeaderCommented,
    GameAggregate.Tapped,
    GameAggregate.LinesTakenBack,
    GameAggregate.BranchesEdited,
    GameAggregate.SeedChosen,
    GameAggregate.Restored,
    GameAggregate.TokenIssued,
    GameAggregate.CallHeard,
    GameAggregate.RequestAnswered,
    BranchAggregate.Created,
    BranchAggregate.Commented,
    BranchAggregate.Renamed,
    BranchAggregate.Deleted,
    LineCommented,
    TournamentAggregate.Created,
    TournamentAggregate.Registered,
    TournamentAggregate.ResultsChecked,
)
EVENT_CLASSES = {event.TOPIC: event for event in _PLAIN_EVENTS}
DECISION_CLASSES = {decision_topic(kind): kind for kind in DECISIONS.values()}


class UnknownTopicError(ValueError):
    def __init__(self) -> None:
        super().__init__(Message("this release does not know such an event"))


@cache
def line_class(topic: str) -> type[Event]:
    kinds: list[type[Event]] = [*LINES, *RULINGS]
    game = topic.partition(".")[0]
    if game in GAMES:
        kinds += GAMES[game].events
    for kind in kinds:
        if topic == kind.TOPIC:
            return kind
    raise UnknownTopicError


@cache
def event_class(topic: str) -> type[StreamEvent]:
    if topic in EVENT_CLASSES:
        return EVENT_CLASSES[topic]
    if topic in DECISION_CLASSES:
        return TournamentAggregate.Decided
    line_class(topic)  # refuses any other topic
    return LineAdded
