"""Right, or cannot tell: the answer for each line that is in dispute and has no finding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim, Note, PlayerStep, Result, Score, UnknownStep
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.referee.score_sheet import Declared
from tablelog.domain.rules import unchecked
from tablelog.domain.rules.effects import SUMS, Effect
from tablelog.domain.rules.unchecked import Unknown

RIGHT, UNKNOWN = "right", "unknown"
# Whoever writes down no more steps than this has written down the ones in dispute.
_FEW_STEPS = 5


class Answer(NamedTuple):
    ref: str
    line: int | None
    player: str
    answer: str  # RIGHT or UNKNOWN
    headline: str
    reckoning: str = ""
    turns_on: Sequence[Unknown] = ()  # the first is the one to ask for
    also_open: Sequence[Unknown] = ()  # other checks of the same step

    @property
    def message(self) -> str:
        return f"{self.headline} {self.reasons}".strip()

    @property
    def reasons(self) -> str:
        facts = [unknown.fact for unknown in self.turns_on if unknown.fact]
        said = [self.reckoning]
        if len(facts) > 1:
            said.append(f"The first thing to settle is {facts[0]}.")
        elif facts:
            said.append(f"It turns on {facts[0]}.")
        return " ".join(filter(None, said))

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
    said = [moment for moment in live if not isinstance(moment.event, Note)]
    claimed = {id(above) for above, below in pairwise(said) if isinstance(below.event, Claim)}
    sum_stated = judgement.run.rules.moves.sum_stated
    steps = (moment.event for moment in live if isinstance(moment.event, PlayerStep))
    if not (is_short or claimed or any(sum_stated(step) is not None for step in steps)):
        return []
    at_fault = {(f.moment.order, f.moment.ref, f.seat) for f in judgement.faults}
    run, found = Run(judgement.record.setup, strict=judgement.run.strict), list[Answer]()
    for moment in live:
        effects, place = list[Effect](), (moment.order, moment.ref)
        run.table.unchecked = frozenset()
        run.follow(moment, effects)
        in_dispute, event = is_short or id(moment) in claimed, moment.event
        if isinstance(event, PlayerStep) and _is_a_move(moment):
            supposes = any(effect.facts.get("supposes") for effect in effects)
            if (in_dispute or supposes) and (*place, event.seat) not in at_fault:
                found += _of_a_step(run, moment, event, effects)
        elif isinstance(event, Score) and in_dispute:
            totals = run.sheet.lines[-1]
            if not any(total.wrong for total in totals):
                found += (answer for total in totals for answer in _of_a_total(run, moment, total))
    return sorted(found, key=lambda answer: answer.answer != UNKNOWN)


def _is_a_move(moment: Moment) -> bool:
    event = moment.event
    if not isinstance(event, PlayerStep) or isinstance(event, UnknownStep):
        return False
    return not (event.CHANCE or event.FOLLOW_UP)


def _of_a_step(
    run: Run, moment: Moment, step: PlayerStep, effects: Sequence[Effect]
) -> Iterator[Answer]:
    setup, rules, ref = run.setup, run.rules, str(moment.ref)
    name = setup.players[step.seat]
    # What the round's scoring lacks is no doubt about the step that ends the round.
    own = [each for each in run.table.unchecked if each.need.topic != unchecked.SCORING]
    open_checks = [
        unchecked.unknowns(
            [e for e in own if e.need.aside is aside], setup.players, name_rounds=False
        )
        for aside in (False, True)
    ]
    decisive, others = open_checks
    sums = " ".join(rules.messages.describe(setup, e) for e in effects if e.kind in SUMS)
    word = rules.moves.sum_word(step)
    if word and rules.moves.sum_stated(step) is None and not any(map(_was_seen, effects)):
        question = f"whether the sum was right for {name}"
        decisive.insert(0, Unknown("sums", "", f"... {word} N", question, f"what {name} {word}"))
        sums = " ".join(_due(effect) for effect in effects if effect.kind in SUMS)
    at = Answer(ref, moment.entry.line, name, UNKNOWN, "", sums)
    told = rules.messages.narrate(setup, step)
    if decisive:
        first = decisive[0]
        alike = [unknown for unknown in decisive if unknown.question == first.question]
        others = [unknown for unknown in decisive if unknown not in alike] + others
        headline = f"Cannot tell {first.question} at {ref}."
        yield at._replace(headline=headline, turns_on=alike, also_open=others)
    elif word:
        at = at._replace(reckoning=f"{told} {sums}")
        yield at._replace(answer=RIGHT, headline=f"The sum at {ref} is right.", also_open=others)
    elif others:
        headline = f"The move at {ref} fits the table as it was seen."
        yield at._replace(answer=RIGHT, headline=headline, reckoning=told, also_open=others)


def _was_seen(effect: Effect) -> bool:
    """Whether the sum that changed hands is known, from the line or from the money after it."""
    return bool(effect.facts.get("seen"))


def _due(effect: Effect) -> str:
    facts = effect.facts
    if "due" in facts:
        return f"£{facts['due']} was due."
    return f"£{facts['least']} to £{facts['most']} can have been due."


def _of_a_total(run: Run, moment: Moment, total: Declared) -> Iterator[Answer]:
    setup, final = run.setup, isinstance(moment.event, Result)
    name = setup.players[total.seat]
    what = f"{name}'s {'final total' if final else 'total'} of {total.stated}"
    at = Answer(str(moment.ref), moment.entry.line, name, UNKNOWN, "")
    if total.possible and total.possible.turns_on:
        bounds, parts, _, fact = total.possible
        span = (
            f"{bounds.least} or more" if bounds.most is None else f"{bounds.least} to {bounds.most}"
        )
        yield at._replace(
            headline=f"Cannot tell whether {what} is right.",
            reckoning=f"It can be {span}: {parts}." if parts else f"It can be {span}.",
            turns_on=[Unknown(unchecked.SCORING, "", fact=fact)],
        )
    elif total.computed is not None:
        items = [e for e in run.rules.scoring.score_sheet(run.table, final) if e.player == name]
        start = max((n for n, item in enumerate(items) if item.kind == "trusted"), default=0)
        if any(item.facts["round"] in (None, run.table.round) for item in items[start + 1 :]):
            said = " ".join(run.rules.messages.describe(setup, item) for item in items[start:])
            yield at._replace(answer=RIGHT, headline=f"{what} is right.", reckoning=said)
