"""What simulated figures rest on, in sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message, joined, plural
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.replays.position import Position
from tablelog.replays.simulation.changed_figures import about_changed_figures
from tablelog.replays.simulation.knowledge import follows_a_fault

NEW_LUCK = Message("Later deals and markets are drawn afresh from what is left.")
REPLACED_LUCK = Message("The recorded luck cannot be used after chance lines of one's own.")
MARGINS = Message(
    "Margins are 95% intervals for the noise of the runs alone. A shared win is split."
)
RULINGS = Message(
    "All of the game's penalties and forfeits count, and so do corrections and rewinds of the "
    "lines above this position. Other rulings do not. What withdrawn steps showed is forgotten."
)
CARDS_NOT_KNOWN = Message(
    "It is not known which cards the player held. Each line takes it that they held those it "
    "names, so a difference may come from the cards and not from the choice."
)
AFTER_HOLES = Message(
    "After a hole, a decision is weighed only where the position is declared. What no line can "
    "declare is taken not to have happened; a what-if lists that for any one step."
)


def about_policy(name: str) -> Message:
    return Message(
        "Bots ({policy}) play every later move. People would play otherwise.", policy=name
    )


def about_same_luck(position: Position, redrawn_rounds: Sequence[int]) -> Message:
    if position.viewer == EVERYTHING or not position.run.rules.view.HIDES_HANDS:
        recorded = Message("Later deals and markets are the recorded ones.")
    elif position.viewer == PUBLIC:
        recorded = Message(
            "Later deals and markets are the recorded ones, as far as the public saw "
            "them; the rest of each is redrawn."
        )
    else:
        recorded = Message(
            "Later deals and markets are the recorded ones, as far as {player} saw "
            "them; the rest of each is redrawn.",
            player=position.run.setup.players[position.viewer],
        )
    if not redrawn_rounds:
        return recorded
    redrawn = plural(
        "For round {rounds:and} they are missing or break a rule, and are drawn afresh, "
        "as is any later one that then no longer fits.",
        "For rounds {rounds:and} they are missing or break a rule, and are drawn afresh, "
        "as is any later one that then no longer fits.",
        count=len(redrawn_rounds),
        rounds=redrawn_rounds,
    )
    return joined([recorded, redrawn])


def about_seat(name: str) -> Message:
    return Message(
        "Any cards that {player} had not seen are redrawn to fit all that {player} knew, the cards "
        "given away included, as if each card played or given had been picked blindly.",
        player=name,
    )


def about_cards(position: Position) -> Iterator[Message]:
    run = position.run
    if not run.rules.view.HIDES_HANDS:
        return
    if position.viewer >= 0:
        yield about_seat(position.run.setup.players[position.viewer])
    elif run.finished or not run.rules.bridge.has_unknowns(run.table):
        yield Message("Every card in play lies as recorded; each bot sees only what its seat sees.")
    elif position.viewer == PUBLIC:
        yield Message(
            "Cards that the public table does not show are redrawn to fit the play so far, "
            "as if each card played or given had been picked blindly."
        )
    else:
        yield Message(
            "Cards that the record does not show are redrawn to fit the play so far, "
            "as if each card played or given had been picked blindly."
        )


def about_record(position: Position) -> Iterator[Message]:
    run = position.run
    yield from about_changed_figures(position)
    yield from run.gaps
    yield from run.rules.bridge.granted(run.table)
    if run.other_readings:
        yield Message(
            "The round's unknown steps can be read in several ways; only one is played out."
        )
    if follows_a_fault(position.as_it_arose or position):
        yield Message("A line before the playout breaks a rule; it is taken as it was played.")
    if position.ruled_later or any(isinstance(event, Ruling) for event in position.past):
        yield RULINGS
    yield from about_edition(position.run.setup)


def about_edition(setup: Setup) -> Iterator[Message]:
    own_size = f"players.{len(setup.players)}."
    keys = setup.edition.estimates
    yield from setup.assumptions(
        [key for key in keys if key.startswith(own_size) or not key.startswith("players.")]
    )
