"""What each ruling has done, or why it can do nothing, in words for the official."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tablelog.domain.events.lines import Event, Result, Score
from tablelog.domain.events.rulings import (
    BotSeated,
    Correct,
    Overturn,
    Repay,
    Replace,
    Stands,
)
from tablelog.domain.record.line_of_play import Moment, indexes_of
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_totals import Correction, SheetTotal
from tablelog.domain.referee.repayments import Obstacle, Repayment
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.words import write_name


class Consequence(NamedTuple):
    words: str
    obstacle: str = ""  # why no such ruling may be made now, and what would serve
    example: str = ""  # of such a ruling, for whoever types it


def consequence(judgement: Judgement, moment: Moment) -> Consequence:
    ruling, number = moment.event, moment.ruling
    if not moment.live or isinstance(ruling, Overturn | BotSeated) or not judgement.is_main:
        return Consequence("")
    if isinstance(ruling, Repay):
        return _repaid(judgement, ruling, judgement.run.repayments[number])
    for account in judgement.accounts if not judgement.upholds_the_signed_result else ():
        if number in account.unclear:
            why = _partly_adjusted(judgement, *account.unclear[number])
            return Consequence(f"It has no effect. {why}", why)
    made = [c for account in judgement.accounts for c in account.corrections if c.ruling == number]
    said = [_corrected(judgement, correction) for correction in made]
    said += _recomputed(judgement, moment)
    obstacle = ""
    if isinstance(ruling, Correct):
        obstacle = next(_against_correcting(judgement, moment, ruling, made), "")
    elif isinstance(ruling, Stands) and not _findings_at(judgement, ruling):
        obstacle = (
            f"Nothing is found wrong at {ruling.target.in_words()}, so there is no fault to "
            "let stand. If the claim is unfounded, dismiss it."
        )
    if not made and not any(finding.ruling == number for finding in judgement.findings):
        said.append(_deals_with_nothing(judgement))
    return Consequence(" ".join(said), obstacle, _with_totals(judgement, moment))


def _recomputed(judgement: Judgement, moment: Moment) -> Iterator[str]:
    """Where a ruling that gives no total lets the recomputed one take the place of the sheet's."""
    stands = isinstance(moment.event, Stands)
    changed: dict[int, SheetTotal] = {}
    for total in judgement.sheet if not judgement.upholds_the_signed_result else ():
        if total.located and total.finding and total.is_recomputed:
            lets_it_stand = stands and total.is_named_by(moment)
            if lets_it_stand or (total.located.since == moment.ruling and total.finding.doubtful):
                changed[total.declared.seat] = total
    for seat, total in changed.items():
        yield (
            f"As played, {judgement.record.setup.players[seat]} has {total.declared.computed} "
            f"{_line_in_words(total)}, and that counts in place of the sheet's "
            f"{total.declared.stated}."
        )
    if changed and judgement.declared:
        yield "To keep the sheet's totals, rule that the signed result holds."


def _partly_adjusted(judgement: Judgement, total: SheetTotal, error: int) -> str:
    name = judgement.record.setup.players[total.declared.seat]
    size = abs(error) if total.is_recomputed else f"at least {abs(error)}"
    return (
        f"The total of {name} is too {'low' if error > 0 else 'high'} by {size}, and this makes "
        "up only a part of that, so it could be a correction or a penalty. Correct the total "
        "first; a penalty can follow."
    )


def _findings_at(judgement: Judgement, ruling: Stands) -> bool:
    moments = judgement.line_of_play.moments
    named = {(moments[n].order, moments[n].ref) for n in indexes_of(moments, ruling.target)}
    return any((f.moment.order, f.moment.ref) in named for f in judgement.faults)


def _deals_with_nothing(judgement: Judgement) -> str:
    waiting = [f.ref for f in judgement.findings if not f.ruling and f.cause is None]
    if not waiting:
        return "It deals with no finding."
    refs = list(dict.fromkeys(waiting))
    return f"It deals with no finding; what was found at {listed(refs[:4])} stays open."


def _line_in_words(total: SheetTotal) -> str:
    if isinstance(total.moment.event, Result) or total.moment.ref is None:
        return "in the result"
    return f"in round {total.moment.ref.round}"


def _corrected(judgement: Judgement, correction: Correction) -> str:
    line, total = correction.line, correction.total
    name = judgement.record.setup.players[line.declared.seat]
    said = f"{name} has {total} {_line_in_words(line)}, where the sheet says {line.declared.stated}"
    if total == line.declared.computed and line.finding and line.finding.on_estimates:
        said += "; that is reckoned with estimated figures"
    for later in judgement.accounts[line.declared.seat].corrections:
        ruling = judgement.record.rulings[later.ruling - 1]
        is_given = isinstance(ruling, Correct) and line.declared.seat in dict(ruling.totals)
        if is_given and later.line.moment.order > line.moment.order:
            return (
                f"{said}. The result stays: ruling {later.ruling} gives {name} {later.total} "
                f"{_line_in_words(later.line)}. If that lacks this difference, correct it anew."
            )
    return f"{said}."


def _against_correcting(
    judgement: Judgement, moment: Moment, ruling: Correct, made: list[Correction]
) -> Iterator[str]:
    moments, names = judgement.line_of_play.moments, judgement.record.setup.players
    named = [moments[n] for n in indexes_of(moments, ruling.target)]
    if not all(isinstance(line.event, Score) for line in named):
        yield "Only a score or the result can be corrected so. For a wrong payment, have it repaid."
    if judgement.upholds_the_signed_result:
        yield "A ruling upholds the signed result, right or wrong. Overturn that one first."
    own = [total for total in judgement.sheet if total.is_named_by(moment)]
    for seat in dict(ruling.totals).keys() - {total.declared.seat for total in own}:
        yield f"That line gives no total for {names[seat]}."
    for total in own:
        seat, declared = total.declared.seat, total.declared
        given = dict(ruling.totals).get(seat)
        if _lacks_a_value(judgement, total):
            yield (
                f"The total of {names[seat]} is wrong, but cannot be recomputed. Give the right "
                "one with the ruling."
            )
        elif given is not None and (right := _contradicted(judgement, total, given)):
            yield (
                f"The total of {names[seat]} there has to be {right}, not {given}. To add or take "
                "off points beyond that, adjust the total."
            )
        elif given == declared.stated and not total.located:
            yield f"That line gives {names[seat]} {given} already."
    if not made:
        yield (
            f"No total is found wrong at {ruling.target.in_words()}. If you have recounted "
            "one, give the player and the right total with the ruling."
        )


def _lacks_a_value(judgement: Judgement, total: SheetTotal) -> bool:
    corrections = judgement.accounts[total.declared.seat].corrections
    is_given = any(correction.line is total for correction in corrections)
    return total.is_proven_wrong and not (total.is_recomputed or is_given)


def _with_totals(judgement: Judgement, moment: Moment) -> str:
    """The `correct` that gives a total for each player who has none."""
    ruling, names = moment.event, judgement.record.setup.players
    if not isinstance(ruling, Correct):
        return ""
    totals = [
        f"{write_name(names[total.declared.seat])} N"
        for total in judgement.sheet
        if total.is_named_by(moment) and _lacks_a_value(judgement, total)
    ]
    return f"correct {ruling.target} {', '.join(totals)}" if totals else ""


def _contradicted(judgement: Judgement, total: SheetTotal, given: int) -> str:
    """What the record proves of a total, if that rules out the one given."""
    declared, finding = total.declared, total.finding
    others = judgement.accounts[declared.seat].corrections
    if any(other.line.moment.order < total.moment.order for other in others):
        return ""  # What the table gives is out of date.
    is_sure = finding.is_proven and not finding.on_estimates if finding else not judgement.assumed
    if declared.possible and is_sure and not declared.possible.bounds.allows(given):
        return declared.possible.bounds.in_words(given)
    is_recomputed = declared.computed is not None and (finding or not judgement.run.gaps)
    return (
        str(declared.computed) if is_sure and is_recomputed and given != declared.computed else ""
    )


def _missing_above(judgement: Judgement, ruling: Repay) -> str | None:
    for located, finding in zip(judgement.faults, judgement.findings, strict=True):
        ref = located.moment.ref
        if ref == ruling.target:
            break
        if located.missing and not finding.ruling and ref and ref.round == ruling.target.round:
            return finding.ref
    return None


def _repaid(judgement: Judgement, ruling: Repay, done: Repayment) -> Consequence:
    name, place = judgement.record.setup.players[done.seat], ruling.target.in_words()
    if gap := _missing_above(judgement, ruling):
        why = f"A line seems to be missing at {gap}, so the sum due is not sure. Put it in first."
        return Consequence(why, why)
    if done.obstacle is None:
        if done.amount < 0:
            return Consequence(f"{name} gets £{-done.amount} from the bank now, and play goes on.")
        return Consequence(f"{name} pays £{done.amount} to the bank now, and play goes on.")
    if done.wrong is None:
        why = f"No wrong sum is left to make good at {place}."
    elif done.obstacle is Obstacle.GAME_OVER:
        why = (
            "The game is over, so money can no longer change it. Adjust the total, assign the "
            "result of a line with the right sum, or let the fault stand."
        )
    elif done.obstacle is Obstacle.NO_MONEY:
        why = (
            f"{name} cannot pay the £{done.amount}, having no more than £{max(done.has, 0)}. "
            f"Rewind to before {place}, adjust the total, or let the fault stand."
        )
    elif ruling.due is None:
        least, most, _ = done.wrong.due
        why = (
            f"The record does not tell the difference: £{least} to £{most} can have been due. "
            "Give the sum that was due with the ruling."
        )
        return Consequence(f"No money changes hands. {why}", why, f"repay {ruling.target} due N")
    else:
        due = done.wrong.due.in_words(ruling.due, "£")
        why = f"£{ruling.due} cannot have been due: it was {due}."
    return Consequence(f"No money changes hands. {why}", why)


def leaves_the_result(before: Judgement, after: Judgement, ruling: Event) -> str:
    """What to say of a `replace` of a line of totals that changes nobody's official one."""
    is_of_totals = isinstance(ruling, Replace) and isinstance(ruling.line, Score)
    if not is_of_totals or before.outcomes != after.outcomes:
        return ""
    return (
        "This mends the line as a slip of the pen, and leaves the result as it was. If the table "
        "went on from the wrong total, correct the total instead."
    )
