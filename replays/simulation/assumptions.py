"""What simulated figures rest on, in sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablelog.domain.events.rulings import Ruling
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.phrases import listed
from tablelog.replays.position import Position
from tablelog.replays.simulation.knowledge import follows_a_fault

NEW_LUCK = "Luck new: later deals and markets are drawn afresh from what is left."
REPLACED_LUCK = "The recorded luck cannot be used after chance lines of one's own."
MARGINS = "Margins are 95% intervals for the noise of the runs alone. A shared win is split."
RULINGS = (
    "Of the rulings, corrections and rewinds count, and an adjustment or a forfeit made before "
    "this position; no others do. What withdrawn steps showed is forgotten."
)
HELD = (
    "It is not known which cards the player held. Each line takes it that they held those it "
    "names, so a difference may come from the cards and not from the choice."
)
AFTER_HOLES = (
    "After a hole, a decision is weighed only where the position is declared. What no line can "
    "declare is taken not to have happened; a what-if lists that for any one step."
)
_BLINDLY = "as if each card played or given had been picked blindly"


def about_policy(name: str) -> str:
    return f"Policy {name}: bots play every later move. People would play otherwise."


def about_same_luck(position: Position, afresh: Sequence[int]) -> str:
    text = "Luck same: later deals and markets are the recorded ones"
    if position.viewer >= PUBLIC and position.run.rules.bot.HIDDEN_HANDS:
        text += f", as far as {_who(position)} saw them; the rest of each is redrawn"
    if not afresh:
        return f"{text}."
    rounds = f"round{'s' * (len(afresh) > 1)} {listed(afresh)}"
    return (
        f"{text}. For {rounds} they are missing or break a rule, and are drawn afresh, "
        "as is any later one that then no longer fits."
    )


def about_seat(name: str) -> str:
    return (
        f"Any cards that {name} had not seen are redrawn to fit all that {name} knew, "
        f"the cards given away included, {_BLINDLY}."
    )


def about_cards(position: Position, unknown: bool) -> Iterator[str]:
    if not position.run.rules.bot.HIDDEN_HANDS:
        return
    if position.viewer >= 0:
        yield about_seat(_who(position))
    elif unknown:
        whose = "the public table" if position.viewer == PUBLIC else "the record"
        yield f"Cards that {whose} does not show are redrawn to fit the play so far, {_BLINDLY}."
    else:
        yield "Every card in play lies as recorded; each bot sees only what its seat sees."


def about_record(position: Position) -> Iterator[str]:
    run = position.run
    yield from run.gaps
    yield from run.rules.bot.granted(run.table)
    if run.rivals:
        yield "The round's unknown steps can be read in several ways; only one is played out."
    if follows_a_fault(position):
        yield "A line before the playout breaks a rule; it is taken as it was played."
    if any(isinstance(event, Ruling) for event in position.past):
        yield RULINGS
    if position.ruled_later:
        yield "Of the rulings made after this position, only corrections to earlier lines count."
    yield from about_edition(position.run.setup)


def about_edition(setup: Setup) -> Iterator[str]:
    own_size = f"players.{len(setup.players)}."
    keys = setup.edition.estimates
    yield from setup.assumptions(
        [key for key in keys if key.startswith(own_size) or not key.startswith("players.")]
    )


def _who(position: Position) -> str:
    return (
        "the public" if position.viewer == PUBLIC else position.run.setup.players[position.viewer]
    )
