"""Says which figures hold from a position on, where another edition has taken over."""

from __future__ import annotations

from collections.abc import Iterator

from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.messages import Message, shortened
from tablelog.replays.position import Position

_MOST_KEYS = 6


def about_changed_figures(position: Position) -> Iterator[Message]:
    if position.as_it_arose is None:
        return
    own, other = position.as_it_arose.run.setup.edition, position.run.setup.edition
    keys = _changed_keys(own, other)
    if not keys:
        yield Message("The edition that was asked for has the same figures as the game's own.")
        return
    yield Message(
        "The position is as it arose under {edition}: what was paid, gained and scored stands. "
        "From here on, other figures hold for {keys:and}.",
        edition=own.name,
        keys=shortened(keys, _MOST_KEYS),
    )


def _changed_keys(own: AnyEdition, other: AnyEdition) -> list[str]:
    ours, theirs = ({key: each.value for key, each in e.values.items()} for e in (own, other))
    return [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
