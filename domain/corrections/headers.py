"""The header of a corrected game, and a few words on what the game was."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.notation.header_writer import self_contained
from tablelog.domain.record.record import Header
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.spellings import header_key
from tablelog.domain.tournament.labels import table_title

_LABELS = ("id", "tournament", "stage", "table", "date")


def corrected_header(old: Header, new: Header) -> Header:
    """The new one with the old id. Of what is no label, it keeps all that the new one lacks."""
    given = _fields(new)
    kept = [field for field in old.fields if canonical_key(field[0]) not in (*given, *_LABELS)]
    header = new._replace(
        fields=(*new.fields, *kept),
        title=new.title or old.title,
        comments=new.comments or old.comments,
        meta=new.meta or old.meta,
        seals=(),
        pinned=False,
    )
    return self_contained(header.with_id(old.get("id")))


def under_the_conditions_of(old: Header, header: Header, players: Sequence[str]) -> Header:
    """For play that is kept: it was played under the old edition and options."""
    setup = Setup(old.setup.rules, old.setup.edition, players, old.setup.stated_options)
    return header._replace(setup=setup, edition=old.edition, embeds_edition=old.embeds_edition)


def says_the_same(old: Header, new: Header, *, has_play: bool) -> bool:
    def facts(header: Header) -> tuple[object, ...]:
        setup = header.setup
        conditions = (header.edition, setup.edition.data, setup.options) if has_play else ()
        return setup.rules.name, setup.players, _fields(header), header.title, *conditions

    return facts(old) == facts(new)


def canonical_key(written: str) -> str:
    return header_key(written) or written


def _fields(header: Header) -> dict[str, str]:
    return {canonical_key(key): value for key, value in header.fields}


def what_it_was(old: Judgement, new: Header) -> str:
    """As `round 1, table 1: Ada 9, Ben 7`. It goes into the record, so it is not translated."""
    header = old.record.header
    where: list[str | None] = []
    if header.setup.rules.name != new.setup.rules.name:
        where.append(header.setup.rules.name.title())
    where += [header.get(key) for key in ("tournament", "date") if header.get(key) != new.get(key)]
    where.append(table_title(header.get("stage"), header.get("table")))
    counted = {name: n for name, n in (old.before_penalties or {}).items() if n is not None}
    totals, places = (old.declared or {}) | counted, old.declared_places or {}
    players = []
    for name in header.setup.players:
        total = "" if totals.get(name) is None else f" {totals[name]}"
        place = f" (place {places[name]})" if name in places else ""
        players.append(name + total + place)
    return ": ".join(filter(None, (", ".join(filter(None, where)), ", ".join(players))))
