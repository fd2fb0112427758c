"""A stored game's tournament has a say in its claims, rulings and edits."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import ConflictError
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.rulings import Ruling, Void
from tablelog.domain.messages import Message
from tablelog.domain.referee.judgement import Judgement
from tablelog.service.application import GameStore
from tablelog.service.scorebook.book import Events, Scorebook, candidate_of
from tablelog.service.scorebook.register import Register

T = TypeVar("T")


def run_checked(
    store: GameStore, game: GameAggregate, command: Callable[[GameAggregate], T]
) -> tuple[T, Events]:
    """Runs a command on a stored game. The events must be saved with the game's own."""
    known, cuts = len(game.entries), game.cuts
    result = command(game)
    is_disputed = any(isinstance(entry.event, Claim | Ruling) for entry in game.entries[known:])
    if not is_disputed and game.cuts == cuts:
        return result, []
    if replacement := Register(store).tournaments.replacement_of(game.game_id):
        problem = Message(
            "A correction has replaced this record, so nothing here would count. Open the game "
            "from the list of games."
        )
        advice = Message("Its id is {id}.", id=replacement)
        raise ConflictError(problem).on_the_command_line(advice, sentence=True)
    if not any(isinstance(entry.event, Void) for entry in game.entries[:known]):
        return result, []
    # A void game holds no seats. If it gets its result back, they may be taken.
    book = Scorebook(store)
    return result, book.checked(lambda: book.put(candidate_of(Judgement(game.record))))[1]
