"""A game under another edition than its own."""

from __future__ import annotations

from collections.abc import Mapping

from tablelog.domain.data import Json
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import UnreadableError
from tablelog.domain.notation.writer import write_record
from tablelog.domain.text.normalising import fold
from tablelog.replays.diff import first_parting
from tablelog.replays.position import Position
from tablelog.replays.simulation.changed_edition import with_edition
from tablelog.service.files.reading import parse_record, read_file
from tablelog.service.files.several_games import game_in_file
from tablelog.service.headers import named_edition
from tablelog.service.open_game import OpenGame
from tablelog.service.sources import Sources


def opened_under(
    sources: Sources,
    name: str,
    editions: Mapping[str, str] | str,
    seat: str | None = None,
    reveal: bool = False,
) -> tuple[OpenGame, OpenGame]:
    """The game as it is written, and under the edition, which may be named by game.

    Where only that edition can read the game, or none is named for it, the two are one.
    """

    def chosen(game: str) -> tuple[AnyEdition, str] | None:
        edition = editions if isinstance(editions, str) else editions.get(fold(game))
        return named_edition(game, edition) if edition else None

    try:
        own = sources.open(name, seat, reveal)
    except UnreadableError:
        # A card that only the other edition has is the best reason to ask for it.
        in_file = game_in_file(name)
        if not (editions and in_file and in_file[0].is_file()):
            raise
        other = OpenGame.in_memory(name, read_file(*in_file, chosen)).seen_by(seat)
        return other, other
    if not isinstance(editions, str) and own.whole.setup.rules.name not in editions:
        return own, own
    if own.path:
        again = read_file(own.path, own.number, chosen)
    else:
        again = parse_record(write_record(own.whole), name, instead=chosen)
    return own, own.with_record(own.whole._replace(header=again.header))


def position_under(position: Position, edition: str) -> Position:
    """As it arose, with the figures of a shipped edition or a file from there on."""
    return with_edition(position, *named_edition(position.run.rules.name, edition))


def under_edition(
    sources: Sources, name: str, edition: str, seat: str | None, reveal: bool
) -> tuple[OpenGame, OpenGame, Json]:
    """The game as it is written, the game under the edition, and how the two compare."""
    own, other = opened_under(sources, name, edition, seat, reveal)
    comparison: Json = {"own": None, "verdict": "unreadable", "parting": None}
    if own is not other:
        comparison = {
            "own": own.whole.header.edition or own.whole.setup.edition.name,
            "verdict": own.judgement.verdict,
            "parting": first_parting(own.judgement, other.judgement, own.viewer),
        }
    return own, other, {"other": other.whole.header.edition, **comparison}
