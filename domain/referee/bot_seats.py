"""The seats of a hosted game that bots play, and those that may need one."""

from __future__ import annotations

from tablelog.domain.events.rulings import BotSeated, Forfeit
from tablelog.domain.messages import Message
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.words import write_name


def bot_seats(record: Record) -> dict[int, int]:
    """The seats that bots play, each with the number of the ruling that says so."""
    if not any(isinstance(entry.event, BotSeated) for entry in record.entries):
        return {}
    moments = line_of_play(record).live()
    return {m.event.seat: m.ruling for m in moments if isinstance(m.event, BotSeated)}


def awaited(judgement: Judgement) -> list[Message]:
    """A sentence for each forfeited player whose moves a hosted table still waits for."""
    if judgement.finished or not judgement.seed_commitments:
        return []
    record = judgement.record
    forfeited = {ruling.seat for ruling in judgement.rulings if isinstance(ruling, Forfeit)}
    names = [record.setup.players[seat] for seat in sorted(forfeited - set(bot_seats(record)))]
    return [
        Message(
            "The table still waits for the moves of {player}. If they have left, the ruling "
            "`bot {written}` lets a bot play the seat.",
            player=name,
            written=write_name(name),
        )
        for name in names
    ]
