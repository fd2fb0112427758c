"""Writes the header."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.notation.meta import write_meta
from tablelog.domain.record.record import FORMAT, READ_AS, Header
from tablelog.domain.text.words import write_name


def header_fields(header: Header) -> list[tuple[str, str]]:
    setup = header.setup
    return [
        ("format", str(FORMAT)),
        ("game", setup.rules.name),
        *([("edition", header.edition)] if header.edition else []),
        ("players", ", ".join(write_name(name) for name in setup.players)),
        *(("option", f"{name} = {value}") for name, value in setup.stated_options.items()),
        *header.fields,
    ]


def write_header(header: Header) -> list[str]:
    lines, comments = list(header.title), list(header.comments)
    for key, value in header_fields(header):
        lines += [comment for below, comment in comments if below == key]
        comments = [(below, comment) for below, comment in comments if below != key]
        lines.append(f"{key}: {value}".rstrip())
    metas: list[Json] = [
        *([{"edition": header.setup.edition.data}] if header.embeds_edition else []),
        *([{READ_AS: header.implied_edition}] if header.pinned else []),
        *([header.meta] if header.meta else []),
        *({"seal": seal} for seal in header.seals),
    ]
    return lines + [write_meta(meta) for meta in metas]


def self_contained(header: Header) -> Header:
    """A header that can be read anywhere: a custom edition travels inside it."""
    return header._replace(
        embeds_edition=header.edition not in (None, *header.setup.rules.components.EDITIONS)
    )
