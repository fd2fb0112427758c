"""Which total counts after a ruling, where the sheet and the play disagree."""

from __future__ import annotations

from tablelog.domain.events.rulings import Close
from tablelog.domain.messages import Message, joined, template
from tablelog.domain.referee.judged_totals import JudgedTotal
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.ruling_effect_in_words import where_total_stands


def totals_that_count(ruled: Judgement, ref: str) -> Message:
    """For each total at `ref` that was found wrong. Empty if the line has no say in the result."""
    final = ruled.final_ruling
    if final and not (isinstance(final.event, Close) or ruled.upholds_the_signed_result):
        return Message("")
    totals = ruled.examination.totals
    return joined(_counts(ruled, t) for t in totals if t.finding and t.finding.ref == ref)


def _counts(ruled: Judgement, total: JudgedTotal) -> Message:
    declared, table = total.declared, ruled.run.table
    player = ruled.record.setup.players[declared.seat]
    if ruled.upholds_the_signed_result:
        signed = (ruled.declared or {}).get(player)
        if signed is None:
            return Message("")
        return Message("The signed {total} counts for {player}.", total=signed, player=player)
    if ruled.final_ruling and total.round == table.round and not table.over:
        return Message("")  # The game ends without that round.
    account = ruled.examination.accounts[declared.seat]
    if any(other.moment.key == total.moment.key for other in account.unvalued):
        sentence = template("{player} has no total until a ruling gives one.")
    elif total.is_recomputed:
        sentence = template(
            "{player} has the recomputed {computed} {where}, not the sheet's {stated}."
        )
    elif declared.computed is None:
        sentence = template("{player} keeps the sheet's {stated} {where}.")
    else:
        sentence = template(
            "{player} keeps the sheet's {stated} {where}, not the recomputed {computed}."
        )
    corrections = [each for each in account.corrections if each.of.moment.key == total.moment.key]
    return Message(
        sentence,
        player=player,
        computed=corrections[-1].value if corrections else declared.computed,
        stated=declared.stated,
        where=where_total_stands(total),
    )
