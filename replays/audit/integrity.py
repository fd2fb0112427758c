"""Holds a record's chain against its seals, a receipt, and the links that the store kept."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, NotRequired, TypedDict

from tablelog.domain.errors import ConflictError
from tablelog.domain.events.lines import Comment, Event, Round, StepEvent
from tablelog.domain.events.rulings import Amended, Rewind, Ruling
from tablelog.domain.messages import Message, joined, plural
from tablelog.domain.notation.chain import Receipt, chained, links
from tablelog.domain.notation.earlier_versions import EarlierVersion, earlier_versions
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import Entry, Record, sealed_under

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    from tablelog.replays.audit.seals import Seal

_MISCOPIED = 3  # a head that differs in so few letters is a slip of the pen, not another chain


class Checks(NamedTuple):
    """What a record's chain is held against, besides its own seals."""

    receipt: Receipt | None = None
    signer: str | None = None
    stored_links: Sequence[str] = ()


class ChainedLine(TypedDict):
    ref: str  # an id, the same in every language
    line: int | None


_HEADER, _CLAIM, _RULING = "the header", "a claim", "ruling "


def name_of(line: ChainedLine) -> str:
    """For a reader. A line that has a reference goes by that."""
    ref = line["ref"]
    if ref.startswith(_RULING):
        return Message("ruling {number}", number=int(ref.removeprefix(_RULING)))
    return {_HEADER: Message("the header"), _CLAIM: Message("a claim")}.get(ref, ref)


class SealSummary(TypedDict):
    signer: str
    length: int


class ChainSummary(TypedDict):
    receipt: str
    problems: list[Message]
    first_changed: ChainedLine | None
    seals: list[SealSummary]
    receipt_holds: bool
    corrected_by: NotRequired[str]  # where the receipt is for the game before a correction
    added_later: list[ChainedLine]


class Integrity:
    def __init__(self, record: Record, checks: Checks | None = None) -> None:
        receipt, signer, stored_links = checks or Checks()
        self.record = record
        self.chain = links(record)
        self.length = len(self.chain) - 1
        self.problems: list[Message] = []
        self.first_changed: int | None = None  # a link's number; 0 is the header
        self.seals: list[Seal] = []
        self.sealed_to: int | None = None
        self.receipt_to: int | None = None
        self._earlier: list[tuple[EarlierVersion, Integrity]] = []
        self._sealed_before: Amended | None = None  # the correction since a seal that counts
        self._receipted_before: Amended | None = None
        if record.header.earlier:
            self._check_earlier(signer)
        if stored_links:
            self._check_stored(stored_links)
        if record.header.seals or signer:
            self._check_seals(signer)
        if receipt:
            self._check_receipt(receipt)

    def _changed(self, against: Message, matches: Sequence[bool], length: int) -> None:
        """`against` covers `length` lines, and `matches` says of each link if it is the same."""
        link = next((n for n, same in enumerate(matches) if not same), None)
        if link is None and self.length < length:
            self.problems.append(
                plural(
                    "{proof} covers {length} lines; the last one is gone.",
                    "{proof} covers {length} lines; the last {count} are gone.",
                    count=length - self.length,
                    proof=against,
                    length=length,
                )
            )
            return
        sentences = [Message("{proof} does not match the record.", proof=against)]
        if link is not None:
            sentences.append(Message("The first change is at {line}.", line=self._named(link)))
        self.problems.append(joined(sentences))
        if self.first_changed is None:
            self.first_changed = link

    def _check_earlier(self, signer: str | None) -> None:
        for version in earlier_versions(self.record):
            if version is None or (own := Integrity(version.record)).problems:
                self.problems.append(
                    Message("An earlier version that the record keeps has been edited.")
                )
                return
            self._earlier.append((version, own))
            if own.seals and not Integrity(version.record, Checks(signer=signer)).problems:
                self._sealed_before = version.correction

    def _check_stored(self, stored: Sequence[str]) -> None:
        if self.chain[min(len(stored) - 1, self.length)].hex() != stored[-1]:
            matches = [link.hex() == kept for link, kept in zip(self.chain, stored, strict=False)]
            self._changed(Message("The chain that the store kept"), matches, len(stored) - 1)

    def _check_seals(self, signer: str | None) -> None:
        from tablelog.replays.audit.seals import MARK_BYTES, parse_fingerprint, read_seal

        expected = parse_fingerprint(signer) if signer else None
        implied = self.record.header.implied_edition
        if implied and set(map(sealed_under, self.record.header.seals)) - {implied}:
            name = self.record.setup.edition.name
            self.problems.append(
                Message("A seal was made under another edition than {edition}.", edition=name)
            )
        for seal in map(read_seal, self.record.header.seals):
            if seal is None:
                self.problems.append(
                    Message("A seal's signature does not hold: the seal was edited.")
                )
                continue
            self.seals.append(seal)
            if self.chain[seal.length : seal.length + 1] != [seal.head]:
                marks = enumerate(link[:MARK_BYTES] for link in self.chain[: seal.length + 1])
                matches = [seal.marks.startswith(mark, n * MARK_BYTES) for n, mark in marks]
                self._changed(Message("The seal"), matches, seal.length)
                return
            if expected in (None, seal.signer):
                self.sealed_to = max(self.sealed_to or 0, seal.length)
        if expected and self.sealed_to is None and not self._sealed_before:
            self.problems.append(
                Message(
                    "The record bears no seal by the expected signer, {signer}.", signer=expected
                )
            )

    def _has(self, receipt: Receipt) -> bool:
        return Receipt.of(self.chain[: receipt.length + 1]) == receipt

    def _check_receipt(self, receipt: Receipt) -> None:
        if not self._has(receipt):
            for version, own in self._earlier:
                if own._has(receipt):
                    self._receipted_before = version.correction
                    return
        if receipt.length > self.length:
            self._changed(Message("The receipt"), [], receipt.length)
            return
        head = Receipt.of(self.chain[: receipt.length + 1]).head
        slips = sum(a != b for a, b in zip(head, receipt.head, strict=True))
        if not slips:
            self.receipt_to = receipt.length
        elif slips <= _MISCOPIED:
            self.problems.append(
                Message("The receipt does not match, but so nearly that it was probably miscopied.")
            )
        else:
            self.problems.append(
                plural(
                    "The receipt does not match the record's first line.",
                    "The receipt does not match the record's first {count} lines.",
                    count=receipt.length,
                )
            )

    @cached_property
    def _lines(self) -> list[ChainedLine]:
        """One for each link. An edit may have broken the labels and rulings, so the steps are
        numbered without them; only a rewind bears on the numbers, by going back to its round."""
        entries = chained(self.record.entries)
        bare = tuple(Entry(_for_numbering(entry.event)) for entry in entries)
        rulings, lines = count(1), [ChainedLine(ref=_HEADER, line=1)]
        moments = line_of_play(Record(self.record.header, bare)).moments
        for entry, moment in zip(entries, moments, strict=True):
            ref = str(moment.ref) if moment.ref else _CLAIM
            if isinstance(entry.event, Ruling):
                ref = f"{_RULING}{next(rulings)}"
            lines.append(ChainedLine(ref=ref, line=entry.line))
        return lines

    def _named(self, link: int) -> str:
        found = self._lines[link]
        if link and found["line"]:
            return Message("{ref}, line {line}", ref=name_of(found), line=found["line"])
        return name_of(found)

    @property
    def uncovered(self) -> Message | None:
        """A sentence, if a sealed game has steps or rulings that no seal which counts covers."""
        if self.sealed_to is None and self._sealed_before:
            return Message(
                "The game was corrected by {official} after it was sealed; seal it again.",
                official=self._sealed_before.by,
            )
        if self.sealed_to is None:
            return None
        later = chained(self.record.entries)[self.sealed_to :]
        if not any(isinstance(entry.event, StepEvent | Ruling) for entry in later):
            return None
        if others := [seal.signer for seal in self.seals if seal.length > self.sealed_to]:
            return Message(
                "Steps or rulings were added after the expected signer's seal. They were sealed "
                "by {signers:and}, which is another key.",
                signers=list(dict.fromkeys(others)),
            )
        return Message("Steps or rulings were added after the last seal; seal the game again.")

    def summary(self) -> ChainSummary:
        ends = (n for n in (self.sealed_to, self.receipt_to) if n is not None)
        covered, changed = min(ends, default=self.length), self.first_changed
        summary = ChainSummary(
            receipt=str(Receipt.of(self.chain)),
            problems=self.problems,
            first_changed=None if changed is None else self._lines[changed],
            seals=[SealSummary(signer=seal.signer, length=seal.length) for seal in self.seals],
            receipt_holds=self.receipt_to is not None or self._receipted_before is not None,
            added_later=[] if covered == self.length else self._lines[covered + 1 :],
        )
        if self._receipted_before:
            summary["corrected_by"] = self._receipted_before.by
        return summary


def _for_numbering(event: Event) -> Event:
    if isinstance(event, Rewind):
        return Round(event.target.round)
    return Comment("") if isinstance(event, Ruling) else event


def sealed(record: Record, key: Ed25519PrivateKey, stored_links: Sequence[str] = ()) -> Record:
    from tablelog.replays.audit.seals import make_seal

    integrity = Integrity(record, Checks(stored_links=stored_links))
    if integrity.problems:
        raise ConflictError(
            Message("an altered record cannot be sealed. {problem}", problem=integrity.problems[0])
        )
    seal = make_seal(integrity.chain, key, record.header.implied_edition)
    if seal in record.header.seals:
        return record
    return record._replace(header=record.header._replace(seals=(*record.header.seals, seal)))
