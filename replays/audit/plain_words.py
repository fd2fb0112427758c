"""Lines and references for a reader who knows no notation."""

from __future__ import annotations

from tablelog.domain.events.lines import (
    Earned,
    Event,
    Places,
    PlayerStep,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    StepEvent,
    TurnSeen,
    UnknownStep,
)
from tablelog.domain.events.refs import Ref, match_ref
from tablelog.domain.messages import Message, in_context, joined, template
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.rules.setup import Setup

# By a reference's kind. The others are lines that say what was seen.
_LINES_OF_A_ROUND = {
    "score": template("the scores of round {round}"),
    "earned": template("the points of round {round}"),
    "round": template("the start of round {round}"),
    "skip": template("the unwritten steps of round {round}"),
    "turn": template("the turn as noted in round {round}"),
    "holds": template("the holdings as noted in round {round}"),
    "board": template("the board as noted in round {round}"),
    "market": template("the market as noted in round {round}"),
    "workers": template("the workers as noted in round {round}"),
}
_WORDS = {
    "start": Message(in_context("of a game", "start")),
    "end": Message(in_context("of a game", "end")),
    "result": Message(in_context("of a game", "result")),
    "place": Message(in_context("of a game", "place")),
}
# The names under which a message has a reference, or a list of them, among its facts.
_REFERENCES = ("ref", "refs", "step", "first", "last")


def ref_in_words(ref: Ref | str | None) -> Message:
    parsed = match_ref(str(ref))
    if parsed is None:
        return Message("the record")
    if parsed.kind in _LINES_OF_A_ROUND:
        return Message(_LINES_OF_A_ROUND[parsed.kind], round=parsed.round)
    if parsed.kind and parsed.round:
        return Message("the {kind} as noted in round {round}", kind=parsed.kind, round=parsed.round)
    return parsed.in_words()


def ref_label(ref: object) -> str:
    """A reference as it is typed, unless it is a plain word."""
    return _WORDS.get(str(ref), str(ref))


def without_refs(message: Message) -> Message:
    """The same message, with "step 8 of round 6" wherever it has `r6.8` as a fact."""
    facts = {name: _fact_in_words(name, fact) for name, fact in message.facts.items()}
    return Message(message.template, message.plural_template, **facts)


def _fact_in_words(name: str, fact: object) -> object:
    if isinstance(fact, Message):
        return without_refs(fact)
    if isinstance(fact, list):
        return [_fact_in_words(name, each) for each in fact]
    if isinstance(fact, Ref) or (name in _REFERENCES and isinstance(fact, str) and match_ref(fact)):
        return ref_in_words(str(fact))
    return fact


def is_undecided(finding: Finding, located: Located) -> bool:
    """Whether only an official can tell a faulty move from a line that is missing above it."""
    is_told = "fault" in finding.message.facts  # not to a viewer from whom its cards are hidden
    return located.has_two_readings and finding.excuse is Excuse.MISSING and is_told


def finding_in_words(finding: Finding, located: Located) -> Message:
    """Without references, and without the advice that only a typist can follow."""
    if is_undecided(finding, located):
        either = Message(
            "Either a step by {player} was not written down, or this is a fault: {fault}",
            player=finding.missing,
            fault=finding.message.facts["fault"],
        )
        return without_refs(either)
    fault = finding.message.facts.get("fault")
    if isinstance(located.missing, Skip) and fault:
        missing = Message(
            "Steps seem to be left out above this. As it stands: {fault}", fault=fault
        )
        return without_refs(missing)
    return without_refs(finding.message)


def line_in_words(setup: Setup, event: Event) -> Message:
    """It names the cards that the line holds, so mask the line to mask this."""
    names = setup.players
    if isinstance(event, StepEvent):
        return joined([setup.rules.messages.narrate(setup, event), _sum_stated(setup, event)])
    if isinstance(event, Score):
        totals = [
            Message("{player} {total}", player=names[seat], total=total)
            for seat, total in event.totals
        ]
        if isinstance(event, Result):
            return Message("The signed result is {totals:commas}.", totals=totals)
        if isinstance(event, Earned):
            return Message("For the round, the sheet has {totals:commas}.", totals=totals)
        return Message("The sheet has {totals:commas}.", totals=totals)
    if isinstance(event, Places):
        places = [
            Message("{player} {place:ordinal}", player=names[seat], place=place)
            for seat, place in event.places
        ]
        return Message("The places are {places:commas}.", places=places)
    if isinstance(event, Round):
        return Message("Round {round} begins.", round=event.number)
    if isinstance(event, Skip):
        return Message("Some steps are not written down.")
    if isinstance(event, TurnSeen):
        return Message("It is the turn of {player}.", player=names[event.seat])
    if isinstance(event, Sighting):
        return setup.rules.messages.describe_sighting(setup, event)
    return Message("\u201c{line}\u201d.", line=write_event(setup, event))


def _sum_stated(setup: Setup, step: StepEvent) -> Message | None:
    if not isinstance(step, PlayerStep) or isinstance(step, UnknownStep):
        return None
    amount, player = setup.rules.moves.sum_stated(step), setup.players[step.seat]
    if amount is None:
        return None
    if setup.rules.moves.sum_word(step) == "paid":
        return Message("{player} pays £{amount}.", player=player, amount=amount)
    return Message("{player} gets £{amount}.", player=player, amount=amount)
