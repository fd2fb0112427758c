"""A correction may mend a penalised player's name, but not hand the penalty to another person."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.errors import ConflictError
from tablelog.domain.events.rulings import Adjust, Forfeit, Warn
from tablelog.domain.messages import Message
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.lookalikes import lookalikes
from tablelog.projections.summaries import Summary
from tablelog.service.scorebook.book import Scorebook


class Leaver(NamedTuple):
    """A penalised player whose name a correction takes out of the game."""

    name: str
    ruling: int
    game: Summary


def penalised_leavers(book: Scorebook, game_id: str, new_players: Sequence[str]) -> list[Leaver]:
    """To be asked before the correction. A name that is only spelt differently is not one."""
    game = book.as_moved(game_id).summary
    person = book.tournaments.named(game.tournament).person
    staying = {fold(person(name)) for name in new_players}
    gone = [name for name in game.players if fold(person(name)) not in staying]
    come = [name for name in new_players if name not in game.players]
    gone = [name for name in gone if not any(name in pair for pair in lookalikes([name, *come]))]
    if not gone:
        return []
    return [
        Leaver(game.players[moment.event.seat], moment.ruling, game)
        for moment in Judgement(book.load(game_id).record).in_force
        if isinstance(moment.event, Adjust | Forfeit | Warn)
        and game.players[moment.event.seat] in gone
    ]


def check_penalties_stay(book: Scorebook, leavers: Sequence[Leaver]) -> None:
    """After all corrections. A name that is still in the tournament was no slip of the pen."""
    for name, ruling, game in leavers:
        person = fold(book.tournaments.named(game.tournament).person(name))
        if any(person in each.seats for each in book.sittings.of_tournament(game.tournament or "")):
            raise ConflictError(
                Message(
                    "Nothing was corrected, because the penalty of {name} at {game} would pass to "
                    "another person. Overturn ruling {number} of that game first, and give the "
                    "penalty again afterwards. If the two names are one person, merge them.",
                    name=name,
                    game=game.title,
                    number=ruling,
                )
            )
