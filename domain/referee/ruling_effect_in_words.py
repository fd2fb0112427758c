"""What each ruling has done, or why it can do nothing, in words for the official."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tablelog.domain.events.lines import Event, Result, Score
from tablelog.domain.events.rulings import (
    Adjust,
    Amended,
    BotSeated,
    Correct,
    Overturn,
    Repay,
    Replace,
    Stands,
)
from tablelog.domain.messages import Message, joined
from tablelog.domain.record.line_of_play import Moment, indexes_of
from tablelog.domain.referee.judged_totals import JudgedTotal
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.ruling_effect_on_money import Obstacle, Repayment
from tablelog.domain.referee.ruling_effect_on_totals import Correction
from tablelog.domain.text.words import write_name

_MOST_NAMED = 4


class Consequence(NamedTuple):
    words: Message = Message("")
    obstacle: Message = Message("")  # why no such ruling may be made now, and what would serve
    example: str = ""  # of such a ruling, for whoever types it


def consequence(judgement: Judgement, moment: Moment) -> Consequence:
    ruling, number = moment.event, moment.ruling
    if (
        not moment.live
        or isinstance(ruling, Overturn | BotSeated | Amended)
        or not judgement.is_main
    ):
        return Consequence()
    if isinstance(ruling, Repay):
        return _of_repay(judgement, ruling, judgement.run.sums.repayments[number])
    if isinstance(ruling, Adjust) and judgement.is_placed_without_totals:
        why = Message(
            "The result of this game is its places, so there is no total to add points to or take "
            "them from. Give the totals first, or change the places."
        )
        return Consequence(joined([Message("It has no effect."), why]), why)
    made: list[Correction] = []
    for account in judgement.examination.accounts:
        if number in account.unclear and not judgement.upholds_the_signed_result:
            total, error = account.unclear[number]
            why = _partly_adjusted(judgement, total, error)
            return Consequence(joined([Message("It has no effect."), why]), why)
        made += [correction for correction in account.corrections if correction.by.ruling == number]
    sentences = [_corrected(judgement, correction) for correction in made]
    if not judgement.upholds_the_signed_result:
        sentences += _recomputed(judgement, moment)
    if not made and not any(finding.ruling == number for finding in judgement.findings):
        sentences.append(_deals_with_nothing(judgement))
    words = joined(sentences)
    if isinstance(ruling, Correct):
        obstacle = next(_against_correcting(judgement, moment, ruling, made), Message(""))
        return Consequence(words, obstacle, _correct_with_totals(judgement, moment, ruling))
    if isinstance(ruling, Stands) and not _names_a_fault(judgement, ruling):
        obstacle = Message(
            "Nothing is found wrong at {line}, so there is no fault to let stand. If the claim is "
            "unfounded, dismiss it.",
            line=ruling.target.in_words(),
        )
        return Consequence(words, obstacle)
    return Consequence(words)


def leaves_the_result(before: Judgement, after: Judgement, ruling: Event) -> Message:
    """What to say of a `replace` of a line of totals that changes nobody's official one."""
    is_of_totals = isinstance(ruling, Replace) and isinstance(ruling.line, Score)
    if not is_of_totals or before.outcomes != after.outcomes:
        return Message("")
    return Message(
        "This mends the line as a slip of the pen, and leaves the result as it was. If the table "
        "went on from the wrong total, correct the total instead."
    )


def _player(judgement: Judgement, total: JudgedTotal) -> str:
    return judgement.record.setup.players[total.declared.seat]


def where_total_stands(total: JudgedTotal) -> Message:
    if isinstance(total.moment.event, Result) or total.moment.ref is None:
        return Message("in the result")
    if total.declared.of_round:
        return Message("for round {number} alone", number=total.round)
    return Message("in round {number}", number=total.round)


def _names_a_fault(judgement: Judgement, ruling: Stands) -> bool:
    moments = judgement.line_of_play.moments
    named = {moments[index].key for index in indexes_of(moments, ruling.target)}
    return any(located.moment.key in named for located in judgement.faults)


def _deals_with_nothing(judgement: Judgement) -> Message:
    waiting = [f.ref for f in judgement.findings if not f.ruling and f.cause is None]
    if not waiting:
        return Message("It deals with no finding.")
    refs = list(dict.fromkeys(waiting))[:_MOST_NAMED]
    return Message("It deals with no finding; what was found at {refs:and} stays open.", refs=refs)


# Totals


def _recomputed(judgement: Judgement, ruling: Moment) -> Iterator[Message]:
    """Where a ruling that gives no total lets the recomputed one take the place of the sheet's."""
    changed: dict[int, JudgedTotal] = {}
    for total in judgement.examination.totals:
        if total.located and total.finding and total.is_recomputed:
            follows = total.finding.ruling == ruling.ruling and not total.is_proven_wrong
            lets_it_stand = isinstance(ruling.event, Stands) and (
                total.is_named_by(ruling) or follows
            )
            if lets_it_stand or (total.located.since == ruling.ruling and total.finding.doubtful):
                changed[total.declared.seat] = total
    for total in changed.values():
        yield Message(
            "As played, {player} has {computed} {where}, and that counts in place of the sheet's "
            "{stated}.",
            player=_player(judgement, total),
            computed=total.declared.computed,
            where=where_total_stands(total),
            stated=total.declared.stated,
        )
    if changed and judgement.declared:
        yield Message("To keep the sheet's totals, rule that the signed result holds.")


def _partly_adjusted(judgement: Judgement, total: JudgedTotal, error: int) -> Message:
    player = _player(judgement, total)
    size = abs(error) if total.is_recomputed else Message("at least {number}", number=abs(error))
    if error > 0:
        problem = Message(
            "The total of {player} is too low by {size}, and this makes up only a part of that, "
            "so it could be a correction or a penalty.",
            player=player,
            size=size,
        )
    else:
        problem = Message(
            "The total of {player} is too high by {size}, and this makes up only a part of that, "
            "so it could be a correction or a penalty.",
            player=player,
            size=size,
        )
    return joined([problem, Message("Correct the total first; a penalty can follow.")])


def _corrected(judgement: Judgement, correction: Correction) -> Message:
    total, player = correction.of, _player(judgement, correction.of)
    facts = {
        "player": player,
        "value": correction.value,
        "where": where_total_stands(total),
        "stated": total.declared.stated,
    }
    if correction.value == total.declared.computed and total.finding and total.finding.on_estimates:
        corrected = Message(
            "{player} has {value} {where}, where the sheet says {stated}; that is reckoned with "
            "estimated figures.",
            **facts,
        )
    else:
        corrected = Message("{player} has {value} {where}, where the sheet says {stated}.", **facts)
    for later in judgement.examination.accounts[total.declared.seat].corrections:
        ruling = later.by.event
        is_given = isinstance(ruling, Correct) and total.declared.seat in dict(ruling.totals)
        if is_given and later.of.moment.order > total.moment.order:
            stays = Message(
                "The result stays: ruling {number} gives {player} {value} {where}. If that lacks "
                "this difference, correct it anew.",
                number=later.by.ruling,
                player=player,
                value=later.value,
                where=where_total_stands(later.of),
            )
            return joined([corrected, stays])
    if total.declared.of_round and not judgement.declared:
        advice = Message("Mend the sheet now: totals written from here on are taken to include it.")
        return joined([corrected, advice])
    return corrected


def _against_correcting(
    judgement: Judgement, moment: Moment, ruling: Correct, made: list[Correction]
) -> Iterator[Message]:
    moments, names = judgement.line_of_play.moments, judgement.record.setup.players
    named = [moments[index] for index in indexes_of(moments, ruling.target)]
    if not all(isinstance(line.event, Score) for line in named):
        yield Message(
            "Only a score or the result can be corrected so. For a wrong payment, have it repaid."
        )
    if judgement.upholds_the_signed_result:
        yield Message(
            "A ruling upholds the signed result, right or wrong. Overturn that one first."
        )
    own = [total for total in judgement.examination.totals if total.is_named_by(moment)]
    for seat in dict(ruling.totals).keys() - {total.declared.seat for total in own}:
        yield Message("That line gives no total for {player}.", player=names[seat])
    for total in own:
        player, given = _player(judgement, total), dict(ruling.totals).get(total.declared.seat)
        if _lacks_a_value(judgement, total):
            yield Message(
                "The total of {player} is wrong, but cannot be recomputed. Give the right one with "
                "the ruling.",
                player=player,
            )
        elif given is not None and (right := _contradicted(judgement, total, given)):
            yield Message(
                "The total of {player} there has to be {right}, not {given}. To add or take off "
                "points beyond that, adjust the total.",
                player=player,
                right=right,
                given=given,
            )
        elif given == total.declared.stated and not total.located:
            yield Message("That line gives {player} {given} already.", player=player, given=given)
    if not made:
        yield Message(
            "No total is found wrong at {line}. If you have recounted one, give the player and "
            "the right total with the ruling.",
            line=ruling.target.in_words(),
        )


def _lacks_a_value(judgement: Judgement, total: JudgedTotal) -> bool:
    corrections = judgement.examination.accounts[total.declared.seat].corrections
    is_given = any(correction.of is total for correction in corrections)
    return total.is_proven_wrong and not (total.is_recomputed or is_given)


def _correct_with_totals(judgement: Judgement, moment: Moment, ruling: Correct) -> str:
    """The `correct` that gives a total for each player who has none."""
    totals = [
        f"{write_name(_player(judgement, total))} N"
        for total in judgement.examination.totals
        if total.is_named_by(moment) and _lacks_a_value(judgement, total)
    ]
    return f"correct {ruling.target} {', '.join(totals)}" if totals else ""


def _contradicted(judgement: Judgement, total: JudgedTotal, given: int) -> str | None:
    """What the record proves of a total, if that rules out the one given."""
    declared, finding = total.declared, total.finding
    others = judgement.examination.accounts[declared.seat].corrections
    if any(other.of.moment.order < total.moment.order for other in others):
        return None  # What the table gives is out of date.
    is_sure = finding.is_proven and not finding.on_estimates if finding else not judgement.assumed
    if not is_sure:
        return None
    if declared.possible and not declared.possible.bounds.allows(given):
        return declared.possible.bounds.in_words(given)
    if declared.computed not in (None, given) and (finding or not judgement.run.gaps):
        return str(declared.computed)
    return None


# Money


def _of_repay(judgement: Judgement, ruling: Repay, done: Repayment) -> Consequence:
    player = judgement.record.setup.players[done.seat]
    if ref := _missing_line_above(judgement, ruling):
        why = Message(
            "A line seems to be missing at {ref}, so the sum due is not sure. Put it in first.",
            ref=ref,
        )
        return Consequence(why, why)
    if done.obstacle is not None:
        why = _why_not_repaid(player, ruling, done)
        example = f"repay {ruling.target} due N" if done.obstacle is Obstacle.DUE_UNKNOWN else ""
        return Consequence(joined([Message("No money changes hands."), why]), why, example)
    facts = {"player": player, "amount": abs(done.amount)}
    if done.amount < 0:
        return Consequence(
            Message("{player} gets £{amount} from the bank now, and play goes on.", **facts)
        )
    return Consequence(
        Message("{player} pays £{amount} to the bank now, and play goes on.", **facts)
    )


def _missing_line_above(judgement: Judgement, ruling: Repay) -> str | None:
    for located, finding in zip(judgement.faults, judgement.findings, strict=True):
        ref = located.moment.ref
        if ref == ruling.target:
            break
        if located.missing and not finding.ruling and ref and ref.round == ruling.target.round:
            return finding.ref
    return None


def _why_not_repaid(player: str, ruling: Repay, done: Repayment) -> Message:
    step = ruling.target.in_words()
    if done.wrong is None:
        return Message("No wrong sum is left to make good at {step}.", step=step)
    if done.obstacle is Obstacle.GAME_OVER:
        return Message(
            "The game is over, so money can no longer change it. Adjust the total, assign the "
            "result of a line with the right sum, or let the fault stand."
        )
    if done.obstacle is Obstacle.NO_MONEY:
        return Message(
            "{player} cannot pay the £{amount}, having no more than £{has}. Rewind to before "
            "{step}, adjust the total, or let the fault stand.",
            player=player,
            amount=done.amount,
            has=max(done.has, 0),
            step=step,
        )
    if ruling.due is None:
        return Message(
            "The record does not tell the difference: £{least} to £{most} can have been due. "
            "Give the sum that was due with the ruling.",
            least=done.wrong.due.least,
            most=done.wrong.due.most,
        )
    due = done.wrong.due.in_words(ruling.due, "£")
    return Message("£{given} cannot have been due: it was {due}.", given=ruling.due, due=due)
