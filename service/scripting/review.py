"""`tablelog.review`."""

from __future__ import annotations

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message
from tablelog.domain.rules.viewers import sees
from tablelog.replays.reviews import review as reviews
from tablelog.replays.reviews.story import Review
from tablelog.service.open_game import OpenGame
from tablelog.service.scripting.game import Game
from tablelog.service.workers import Workers


def review(
    game: Game,
    seat: str | None = None,
    *,
    first: str | None = None,
    last: str | None = None,
    runs: int | None = None,
    seed: int = 0,
    cores: int | None = None,
) -> Review:
    """The story of a game: its winning chances, turning points and costly decisions.

    With a `seat` it has only that player's decisions, and uses only what they knew. `first` and
    `last` are a step or a round. It uses no card that the game was loaded without.
    """
    opened = game.opened
    if seat is not None:
        _check_may_see(opened, seat)
    steps = reviews.StepRange(*(None if ref is None else parse_ref(ref) for ref in (first, last)))
    with Workers(cores) as workers:
        return reviews.review(
            opened.record,
            seat,
            viewer=opened.viewer,
            branch=opened.branch,
            source=opened.name,
            steps=steps,
            seed=seed,
            runs=runs,
            map_jobs=workers.map,
        )


def _check_may_see(opened: OpenGame, seat: str) -> None:
    setup = opened.whole.setup
    wanted = setup.seat(seat)
    if setup.rules.view.HIDES_HANDS and not sees(opened.viewer, wanted):
        raise TablelogError(
            Message(
                "this game was loaded without the cards of {player}; load it with that seat",
                player=setup.players[wanted],
            )
        )
