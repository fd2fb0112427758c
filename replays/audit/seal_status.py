"""Whether a game is sealed, or needs sealing again."""

from __future__ import annotations

from typing import Literal, NamedTuple

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import is_hosted
from tablelog.replays.audit.audit import Audit


class SealStatus(NamedTuple):
    state: Literal["none", "sealed", "outgrown", "broken"]
    words: Message


def seal_status(audit: Audit) -> SealStatus:
    chain = audit.chain
    if chain and chain["problems"]:
        return SealStatus("broken", chain["problems"][0])
    if not chain or not (chain["seals"] or audit.unsealed):
        return SealStatus("none", Message("The game is not sealed."))
    length = Receipt.parse(chain["receipt"]).length
    signers = [seal["signer"] for seal in chain["seals"] if seal["length"] == length]
    if audit.unsealed or not signers:
        again = Message("The game has changed since it was sealed, so it needs sealing again.")
        return SealStatus("outgrown", again)
    return SealStatus("sealed", Message("Sealed with the key {signers:and}.", signers=signers))


def may_show_receipt(whole: Record, seen: Record) -> bool:
    """Without a host's salts, a receipt would confirm a guess at the cards that `seen` lacks."""
    return is_hosted(whole.entries) or _steps(seen) == _steps(whole)


def _steps(record: Record) -> list[StepEvent]:
    return [entry.event for entry in record.entries if isinstance(entry.event, StepEvent)]
