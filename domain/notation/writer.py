"""Writes a record in its one canonical spelling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Round
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import OnLine, Ruling
from tablelog.domain.notation.header_writer import self_contained, write_header
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.meta import write_meta
from tablelog.domain.record.implied_edition import needs_pin
from tablelog.domain.record.numbering import all_lines
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.text.normalising import fold


def write_record(record: Record) -> str:
    labels = _labels(record)
    lines = write_header(record.header._replace(pinned=needs_pin(record)))
    lines += _write_entries(record, record.entries, labels)
    for branch in record.branches.values():
        lines += ["", *_with_remarks(write_branch_line(branch), branch.comment, branch.meta)]
        lines += _write_entries(record, branch.entries, labels)
    return "\n".join(lines) + "\n"


def portable_text(record: Record) -> str:
    """For a record that leaves its folder: a custom edition travels inside it."""
    return write_record(record._replace(header=self_contained(record.header)))


def write_branch_line(branch: Branch) -> str:
    parent = "" if branch.parent == MAIN else f"{branch.parent}@"
    return f"branch {branch.name} before {parent}{branch.fork}"


def _write_entries(
    record: Record, entries: Iterable[Entry], labels: Mapping[int, Ref]
) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry.event, Round):
            yield ""
        text = write_event(record.setup, entry.event)
        label = labels.get(id(entry))
        yield from _with_remarks(f"{label} {text}" if label else text, entry.comment, entry.meta)


def _with_remarks(text: str, comment: str, meta: Json | None) -> list[str]:
    lines = [f"{text}  {comment}" if comment else text]
    if meta:
        lines.append(write_meta(meta))
    return lines


def _labels(record: Record) -> dict[int, Ref]:
    """The label of each step that a ruling or a branch points at, by the entry's identity."""
    pointed: dict[str, set[Ref | None]] = {}
    for entry in record.entries:
        if isinstance(entry.event, Ruling):
            target = entry.event.target if isinstance(entry.event, OnLine) else None
            pointed.setdefault(MAIN, set()).update((target, entry.event.for_ref))
    for branch in record.branches.values():
        pointed.setdefault(fold(branch.parent), set()).add(branch.fork)
    if not pointed:
        return {}
    labels = {}
    for name, line in all_lines(record):
        if refs := pointed.get(fold(name)):
            for moment in line.moments:
                if moment.ref and moment.ref in refs and moment.ref.kind == STEP:
                    labels[id(moment.entry)] = moment.ref
    return labels
