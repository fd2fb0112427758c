from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.audit import claim_text, ruling_text
from tablelog.cli.render.output import emit, say, say_after
from tablelog.domain.events.lines import Comment, Note
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN


@click.command("disputes", cls=options.Command)
@options.game_argument
@options.json_option
def command(game: str, as_json: bool) -> None:
    """Read a game's claims, rulings and notes, without opening its hands.

    It is for officials: while hands are hidden, the other commands withhold these words.

    \b
    Example:
      tablelog disputes k7m2x9q4ab
    """
    source = options.open_game(game).on(MAIN).for_officials()
    audit = source.audit()
    events = (entry.event for entry in source.record.entries)
    notes = [e.text for e in events if isinstance(e, Note) and not isinstance(e, Comment)]
    if as_json:
        emit({"claims": audit.claims, "rulings": audit.rulings, "notes": notes})
        return
    if not (audit.claims or audit.rulings or notes):
        say(Message("This game has no claim, ruling or note."))
    for claim in audit.claims:
        say_after(Message("Claim {number}:", number=claim["number"]), claim_text(claim), indent=2)
    for ruling in audit.rulings:
        label = Message("Ruling {number}:", number=ruling["number"])
        say_after(label, ruling_text(ruling), indent=2)
    for note in notes:
        say_after(Message("Note:"), note, indent=2)
