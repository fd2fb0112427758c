"""Right, or cannot tell: the answer for each line that is in dispute and has no finding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim, Earned, Note, PlayerStep, Result, Score, UnknownStep
from tablelog.domain.messages import Message, joined, template
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.referee.score_sheet import Declared
from tablelog.domain.rules import unchecked
from tablelog.domain.rules.bounds import PossibleTotal
from tablelog.domain.rules.effects import SUMS, Effect
from tablelog.domain.rules.unchecked import Unknown
from tablelog.replays.audit.reckoning import round_reckoning

RIGHT, UNKNOWN = "right", "unknown"
# Whoever writes down no more steps than this has written down the ones in dispute.
_FEW_STEPS = 5
# By the kind of line: that its total is right, and that this cannot be told.
_OF_A_TOTAL = {
    Result: (
        template("{player}'s final total of {stated} is right."),
        template("Cannot tell whether {player}'s final total of {stated} is right."),
    ),
    Earned: (
        template("{player}'s {stated} for the round is right."),
        template("Cannot tell whether {player}'s {stated} for the round is right."),
    ),
    Score: (
        template("{player}'s total of {stated} is right."),
        template("Cannot tell whether {player}'s total of {stated} is right."),
    ),
}


class Answer(NamedTuple):
    ref: str
    line: int | None
    player: str
    answer: str  # RIGHT or UNKNOWN
    headline: Message
    reckoning: Sequence[Message] = ()
    turns_on: Sequence[Unknown] = ()  # the first is the one to ask for
    also_open: Sequence[Unknown] = ()  # other checks of the same step

    @property
    def message(self) -> Message:
        return joined([self.headline, self.reasons])

    @property
    def reasons(self) -> Message:
        facts = [unknown.fact for unknown in self.turns_on if unknown.fact]
        sentences = list(self.reckoning)
        if len(facts) > 1:
            sentences.append(Message("The first thing to settle is {fact}.", fact=facts[0]))
        elif facts:
            sentences.append(Message("It turns on {fact}.", fact=facts[0]))
        return joined(sentences)

    def as_json(self) -> Json:
        return {
            "ref": self.ref,
            "line": self.line,
            "player": self.player,
            "answer": self.answer,
            "message": self.message,
            "settled_by": next((unknown.line for unknown in self.turns_on), None),
            "also_open": [unknown.words for unknown in self.also_open],
        }


def answers(judgement: Judgement) -> list[Answer]:
    """Those that cannot be told come first."""
    if not (judgement.unknowns and (judgement.run.gaps or judgement.run.table.unchecked)):
        return []
    live = judgement.line_of_play.live()
    is_short = sum(map(_is_a_move, live)) <= _FEW_STEPS
    lines = [moment for moment in live if not isinstance(moment.event, Note)]
    claimed = {id(above) for above, below in pairwise(lines) if isinstance(below.event, Claim)}
    sum_stated = judgement.run.rules.moves.sum_stated
    steps = (moment.event for moment in live if isinstance(moment.event, PlayerStep))
    if not (is_short or claimed or any(sum_stated(step) is not None for step in steps)):
        return []
    at_fault = {(located.moment.key, located.seat) for located in judgement.faults}
    run, found = Run(judgement.record.setup, strict=judgement.run.strict), list[Answer]()
    for moment in live:
        effects: list[Effect] = []
        run.table.unchecked = frozenset()
        run.follow(moment, effects)
        in_dispute, event = is_short or id(moment) in claimed, moment.event
        if isinstance(event, PlayerStep) and _is_a_move(moment):
            supposes = any(effect.facts.get("supposes") for effect in effects)
            if (in_dispute or supposes) and (moment.key, event.seat) not in at_fault:
                found += _of_a_step(run, moment, event, effects)
        elif isinstance(event, Score) and in_dispute:
            totals = run.sheet.lines[-1]
            if not any(total.wrong for total in totals):
                found += (answer for total in totals for answer in _of_a_total(run, moment, total))
    return sorted(found, key=lambda answer: answer.answer != UNKNOWN)


def _is_a_move(moment: Moment) -> bool:
    event = moment.event
    if not isinstance(event, PlayerStep) or type(event) is UnknownStep:
        return False
    return not (event.CHANCE or event.FOLLOW_UP)


def _of_a_step(
    run: Run, moment: Moment, step: PlayerStep, effects: Sequence[Effect]
) -> Iterator[Answer]:
    setup, rules, ref = run.setup, run.rules, str(moment.ref)
    name = setup.players[step.seat]
    # What the round's scoring lacks is no doubt about the step that ends the round.
    own = [each for each in run.table.unchecked if each.need.topic != unchecked.SCORING]
    on_the_move = [each for each in own if not each.need.aside]
    aside = [each for each in own if each.need.aside]
    decisive = unchecked.unknowns(on_the_move, setup.players, name_rounds=False)
    others = unchecked.unknowns(aside, setup.players, name_rounds=False)
    sums = [effect for effect in effects if effect.kind in SUMS]
    word = rules.moves.sum_word(step)
    reckoning: list[Message]
    if word and rules.moves.sum_stated(step) is None and not any(map(_was_seen, effects)):
        decisive.insert(0, _unstated_sum(name, word))
        reckoning = [_due(effect) for effect in sums]
    else:
        reckoning = [rules.messages.describe(setup, effect) for effect in sums]
    answer = partial(Answer, ref, moment.entry.line, name)
    narrated = rules.messages.narrate(setup, step)
    if decisive:
        question = decisive[0].question
        alike = [unknown for unknown in decisive if unknown.question == question]
        others = [unknown for unknown in decisive if unknown not in alike] + others
        headline = Message("Cannot tell {question} at {ref}.", question=question, ref=ref)
        yield answer(UNKNOWN, headline, reckoning, turns_on=alike, also_open=others)
    elif word:
        headline = Message("The sum at {ref} is right.", ref=ref)
        yield answer(RIGHT, headline, [narrated, *reckoning], also_open=others)
    elif others:
        headline = Message("The move at {ref} fits the table as it was seen.", ref=ref)
        yield answer(RIGHT, headline, [narrated], also_open=others)


def _unstated_sum(player: str, word: str) -> Unknown:
    """`word` is the one with which the line could end in its sum."""
    question = Message("whether the sum was right for {player}", player=player)
    if word == "paid":
        fact = Message("what {player} paid", player=player)
    else:
        fact = Message("what {player} got", player=player)
    return Unknown(Message("sums"), Message(""), f"... {word} N", question, fact)


def _was_seen(effect: Effect) -> bool:
    """Whether the sum that changed hands is known, from the line or from the money after it."""
    return bool(effect.facts.get("seen"))


def _due(effect: Effect) -> Message:
    facts = effect.facts
    if "due" in facts:
        return Message("£{due} was due.", due=facts["due"])
    return Message(
        "£{least} to £{most} can have been due.", least=facts["least"], most=facts["most"]
    )


def _of_a_total(run: Run, moment: Moment, total: Declared) -> Iterator[Answer]:
    setup, final = run.setup, isinstance(moment.event, Result)
    name = setup.players[total.seat]
    sentences = next(own for kind, own in _OF_A_TOTAL.items() if isinstance(moment.event, kind))
    is_right, cannot_tell = (Message(each, player=name, stated=total.stated) for each in sentences)
    answer = partial(Answer, str(moment.ref), moment.entry.line, name)
    if total.possible and total.possible.turns_on:
        unknown = Unknown(unchecked.SCORING, Message(""), fact=total.possible.turns_on)
        yield answer(UNKNOWN, cannot_tell, [_can_be(total.possible)], turns_on=[unknown])
    elif total.computed is not None and total.of_round:
        yield answer(RIGHT, is_right, round_reckoning(run, total.seat))
    elif total.computed is not None:
        items = [e for e in run.rules.scoring.score_sheet(run.table, final) if e.player == name]
        start = max((n for n, item in enumerate(items) if item.kind == "trusted"), default=0)
        if any(item.facts["round"] in (None, run.table.round) for item in items[start + 1 :]):
            reckoning = [run.rules.messages.describe(setup, item) for item in items[start:]]
            yield answer(RIGHT, is_right, reckoning)


def _can_be(possible: PossibleTotal) -> Message:
    least, most = possible.bounds.least, possible.bounds.most
    if most is None:
        span = Message("{least} or more", least=least)
    else:
        span = Message("{least} to {most}", least=least, most=most)
    if possible.parts:
        return Message("It can be {span}: {parts}.", span=span, parts=possible.parts)
    return Message("It can be {span}.", span=span)
