"""A hosted game that runs here is not read and judged again for each of its moves.

The host takes only legal moves, and the one that ends the game reveals the seed. So any other
leaves the verdict and the result as they were.
"""

from __future__ import annotations

from collections.abc import Sequence

from eventsourcing.persistence import Notification

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.aggregate.stream import LineAdded
from tablelog.domain.errors import DamagedError
from tablelog.domain.events.lines import Round, StepEvent
from tablelog.domain.registry import GAMES
from tablelog.projections.summaries import Listed
from tablelog.service.application import GameStore

_WITH_A_MOVE = Round.TOPIC, GameAggregate.RequestAnswered.TOPIC
_REVEALED_SEED = b'"seed"'  # in the meta of the line that ends a hosted game


def is_mere_move(event: Notification) -> bool:
    """For an event of such a game."""
    is_move = event.topic in _WITH_A_MOVE or event.topic.partition(".")[0] in GAMES
    return is_move and _REVEALED_SEED not in event.state


def moved_on(store: GameStore, game: Listed, events: Sequence[Notification]) -> Listed | None:
    """The game after these events of its stream. None if it must be read anew."""
    if not game.running_at or game.content is None:
        return None
    summary, content, version = game.summary, game.content, game.running_at
    for stored in events:
        if stored.originator_version <= game.running_at:  # It was read with the game already.
            continue
        version += 1
        if stored.originator_version != version or not is_mere_move(stored):
            return None
        try:
            added = store.mapper.to_domain_event(stored)
        except DamagedError:
            return None
        if not isinstance(added, LineAdded):
            continue
        if isinstance(added.event, Round):
            summary = summary._replace(round=added.event.number)
        elif isinstance(added.event, StepEvent):
            summary = summary._replace(steps=summary.steps + 1)
        else:
            return None
        content = content._replace(lines=added.link or "")
    return game._replace(summary=summary, content=content, running_at=version)
