"""Writes the header."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from tablelog.domain import limits
from tablelog.domain.notation.meta import write_meta
from tablelog.domain.record.record import EARLIER, FORMAT, READ_AS, Header
from tablelog.domain.text.words import write_name

_PART = limits.LINE_CHARACTERS // 13  # of a text on one line; an escape has up to 12 characters


def header_fields(header: Header) -> list[tuple[str, str]]:
    setup = header.setup
    fields = [("format", str(FORMAT)), ("game", setup.rules.name)]
    if header.edition:
        fields.append(("edition", header.edition))
    fields.append(("players", ", ".join(map(write_name, setup.players))))
    fields += [("option", f"{name} = {value}") for name, value in setup.stated_options.items()]
    return [*fields, *header.fields]


def write_header(header: Header) -> list[str]:
    lines, comments = list(header.title), list(header.comments)
    for key, value in header_fields(header):
        lines += [comment for below, comment in comments if below == key]
        comments = [(below, comment) for below, comment in comments if below != key]
        lines.append(f"{key}: {value}".rstrip())
    if header.embeds_edition:
        lines.append(write_meta({"edition": header.setup.edition.data}))
    if header.pinned:
        edition = header.setup.edition
        lines.append(write_meta({READ_AS: edition.data if edition.base else edition.name}))
    if header.meta:
        lines.append(write_meta(header.meta))
    lines += _write_earlier(header.earlier)
    return lines + [write_meta({"seal": seal}) for seal in header.seals]


def _write_earlier(texts: Sequence[str]) -> Iterator[str]:
    """In ASCII, which no editor and no reader of the outer record respells."""
    for number, text in enumerate(texts, 1):
        for start in range(0, len(text), _PART):
            part = {EARLIER: number, "text": text[start : start + _PART]}
            yield "meta " + json.dumps(part, separators=(",", ":"))


def self_contained(header: Header) -> Header:
    """A header that can be read anywhere: a custom edition travels inside it."""
    if header.edition is None:
        return header
    shipped = header.setup.rules.components.EDITIONS
    return header._replace(embeds_edition=header.edition not in shipped)
