"""A game under another edition than its own."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from tablelog.domain.errors import UnreadableError
from tablelog.domain.notation.reader import read_record
from tablelog.domain.notation.writer import write_record
from tablelog.domain.outcomes import Json
from tablelog.replays.comparing import first_parting
from tablelog.replays.files import read_text
from tablelog.replays.headers import named_edition
from tablelog.service.sources import Source, Sources


def under_edition(
    sources: Sources, name: str, edition: str, seat: str | None, reveal: bool
) -> tuple[Source, Source, Json]:
    """The game as it is written, the game under the edition, and how the two compare."""
    read = partial(read_record, source=name, instead=partial(named_edition, name=edition))
    try:
        own = sources.open(name, seat, reveal)
    except UnreadableError:
        # A card that only the other edition has is the best reason to ask for it.
        if not Path(name).is_file():
            raise
        other = Source(name, read(read_text(Path(name))), seat=seat)
        unread = {"own": None, "verdict": "unreadable", "parting": None}
        return other, other, {"other": other.whole.header.edition, **unread}
    header = read(read_text(own.path) if own.path else write_record(own.whole)).header
    other = own.with_record(own.whole._replace(header=header))
    comparison = {
        "other": header.edition,
        "own": own.whole.header.edition or own.whole.header.implied_edition,
        "verdict": own.judgement.verdict,
        "parting": first_parting(own.judgement, other.judgement, own.viewer),
    }
    return own, other, comparison
