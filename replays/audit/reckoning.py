"""How the steps come to the total that a score or result line got wrong."""

from __future__ import annotations

from tablelog.domain.events.lines import Earned, Result, Score
from tablelog.domain.messages import Message
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.effects import Effect


def reckoning(judgement: Judgement, located: Located) -> list[Message]:
    """Each of the player's points since the last declared total that was right."""
    setup, seat, at = judgement.record.setup, located.seat, located.moment
    if seat is None or not isinstance(at.event, Score) or "computed" not in located.fault.facts:
        return []
    run, name = Run(setup, strict=judgement.run.strict), setup.players[seat]
    # How many items each right total covers, and its sentence.
    agreed: list[tuple[int, Message | None]] = [(0, None)]

    def sheet(final: bool) -> list[Effect]:
        return [
            item for item in run.rules.scoring.score_sheet(run.table, final) if item.player == name
        ]

    for moment in judgement.line_of_play.live():
        run.follow(moment)
        if moment.key == at.key:
            break
        total = run.rules.scoring.totals(run.table, False)[seat]
        if type(moment.event) is Score and (seat, total) in moment.event.totals:
            had = Message(
                "{player} had {total} in round {round}.",
                player=name,
                total=total,
                round=run.table.round,
            )
            agreed.append((len(sheet(False)), had))
    closing = Message("That makes {total}.", total=located.fault.facts["computed"])
    if isinstance(at.event, Earned):
        return (
            [*round_reckoning(run, seat), closing] if located.fault.case != "earned-trusted" else []
        )
    items = sheet(isinstance(at.event, Result))
    covered, opening = next((each for each in reversed(agreed) if each[0] < len(items)), agreed[0])
    points = [setup.rules.messages.describe(setup, item) for item in items[covered:]]
    return [sentence for sentence in (opening, *points, closing) if sentence]


def round_reckoning(run: Run, seat: int) -> list[Message]:
    """Each of the player's points in the latest round."""
    name, number = run.setup.players[seat], run.table.round
    return [
        run.rules.messages.describe(run.setup, item)
        for item in run.rules.scoring.score_sheet(run.table, False)
        if item.player == name and item.facts["round"] == number and item.kind != "trusted"
    ]
