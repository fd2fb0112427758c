"""A correction may mend a penalised player's name, but not hand the penalty to another person."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.errors import ConflictError
from tablelog.domain.events.rulings import Adjust, Forfeit, Warn
from tablelog.domain.messages import Message
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.domain.tournament.lookalikes import lookalikes
from tablelog.projections.summaries import Summary
from tablelog.service.scorebook.book import Scorebook


class Leaver(NamedTuple):
    """A penalised player whose name a correction takes out of the game."""

    name: str
    ruling: int
    game: Summary
    newcomers: list[str]


def penalised_leavers(book: Scorebook, game_id: str, new_players: Sequence[str]) -> list[Leaver]:
    """To be asked before the correction."""
    game = book.as_moved(game_id).summary
    person = book.tournaments.named(game.tournament).person
    staying = {fold(person(name)) for name in new_players}
    gone = [name for name in game.players if fold(person(name)) not in staying]
    come = [name for name in new_players if name not in game.players]
    if not gone:
        return []
    return [
        Leaver(game.players[moment.event.seat], moment.ruling, game, come)
        for moment in Judgement(book.load(game_id).record).in_force
        if isinstance(moment.event, Adjust | Forfeit | Warn)
        and game.players[moment.event.seat] in gone
    ]


def check_penalties_stay(book: Scorebook, leavers: Sequence[Leaver]) -> list[Message]:
    """After all corrections. Gives remarks on the penalties that have followed a new name."""
    remarks = []
    for leaver in leavers:
        name, ruling, game, _ = leaver
        if _is_another_person(book, leaver):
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
        remarks.append(
            Message(
                "The penalty of {name} at {game} stays with that seat, under the new name. If it "
                "was meant for somebody else, overturn ruling {number} of that game.",
                name=name,
                game=game.title,
                number=ruling,
            )
        )
    return remarks


def _is_another_person(book: Scorebook, leaver: Leaver) -> bool:
    """Names that look alike are one person's, unless both are in the round. Others are two
    people's if either is known from another game."""
    game = leaver.game
    person = book.tournaments.named(game.tournament).person
    others = book.sittings.of_tournament(game.tournament or "")
    others = [each for each in others if each.key != game.id]
    names = [leaver.name, *leaver.newcomers]
    if any(leaver.name in pair for pair in lookalikes(names)):
        names = [leaver.name]
        others = [each for each in others if each.stage and each.stage == label_key(game.stage)]
    people = {fold(person(name)) for name in names}
    return any(people & each.people for each in others)
