"""The SHA-256 chain over a record, as docs/seals.md specifies it, and receipts for its head."""

from __future__ import annotations

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

import orjson

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Note
from tablelog.domain.events.rulings import Assign
from tablelog.domain.messages import Message
from tablelog.domain.notation.header_writer import header_fields, self_contained
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.writer import write_branch_line
from tablelog.domain.record.ids import id_from, looks_derived
from tablelog.domain.record.record import Entry, Header, Record
from tablelog.domain.text.normalising import plain

SUSPICIOUSLY_ALIKE = 12  # first lines that two honest games never have in common

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_GROUP, _GROUPS = 5, 5


def chained(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if not isinstance(entry.event, Note)]


def links(record: Record) -> list[bytes]:
    """The header's link, then one for each chained line."""
    texts = [_entry_text(record, entry) for entry in chained(record.entries)]
    game_id = record.header.get("id") or ""
    if looks_derived(game_id):
        # An id that the store derived from the chain adds nothing, and must not break a seal.
        found = _links(_first_link(record.header.with_id(None)), texts)
        if any(id_from(link) == game_id for link in found):
            return found
    return _links(_first_link(record.header), texts)


def next_link(record: Record, head: bytes, entry: Entry) -> bytes:
    return _links(head, [_entry_text(record, entry)])[-1]


def _first_link(header: Header) -> bytes:
    return sha256(plain(_header_text(header)).encode()).digest()


def _links(first: bytes, texts: list[str]) -> list[bytes]:
    found = [first]
    for text in texts:
        first = sha256(first + plain(text).encode()).digest()
        found.append(first)
    return found


def _meta_text(meta: Json | None) -> str:
    return f"meta {orjson.dumps(meta, option=orjson.OPT_SORT_KEYS).decode()}\n" if meta else ""


def _header_text(header: Header) -> str:
    lines = ["tablelog chain 1", *header.title]
    lines += [f"{key}: {value}".rstrip() for key, value in header_fields(header)]
    custom = self_contained(header).embeds_edition
    edition = {"edition": header.setup.edition.data} if custom else None
    return "\n".join(lines) + "\n" + _meta_text(edition) + _meta_text(header.meta)


def _entry_text(record: Record, entry: Entry) -> str:
    event = entry.event
    text = write_event(record.header.setup, event) + "\n"
    if entry.meta:
        text += _meta_text(entry.meta)
    if isinstance(event, Assign):
        text += _assigned_text(record, event)
    return text


def _assigned_text(record: Record, ruling: Assign) -> str:
    text = ""
    for _, name in ruling.shares:
        try:
            ancestry = record.ancestry(name)
        except TablelogError:
            continue  # The branch was removed, and the link shows it by differing.
        for branch in ancestry:
            text += write_branch_line(branch) + "\n"
            text += "".join(_entry_text(record, own) for own in chained(branch.entries))
    return text


class Receipt(NamedTuple):
    """How long the chain was, and its head then, in letters that survive being copied by hand."""

    length: int
    head: str

    @classmethod
    def of(cls, chain: list[bytes]) -> Receipt:
        return cls.at(len(chain) - 1, chain[-1])

    @classmethod
    def at(cls, length: int, link: bytes) -> Receipt:
        """Of a chain's first so many lines, given the link that ends them."""
        bits = int.from_bytes(link)
        digits = (bits >> (256 - 5 * (index + 1)) & 31 for index in range(_GROUP * _GROUPS))
        return cls(length, "".join(_ALPHABET[digit] for digit in digits))

    @classmethod
    def parse(cls, text: str) -> Receipt:
        length, *groups = re.split(r"[\s-]+", plain(text).strip().upper())
        head = "".join(groups).translate(str.maketrans("OIL", "011"))
        if not re.fullmatch(r"[0-9]{1,6}", length) or len(head) != _GROUP * _GROUPS:
            raise TablelogError(
                Message(
                    "'{text}' is not a receipt: that is a number and {groups} groups of {size} "
                    "letters or digits, joined by hyphens",
                    text=text,
                    groups=_GROUPS,
                    size=_GROUP,
                )
            )
        return cls(int(length), head)

    def __str__(self) -> str:
        groups = (self.head[start : start + _GROUP] for start in range(0, len(self.head), _GROUP))
        return "-".join((str(self.length), *groups))
