"""Whether a game is sealed, or needs sealing again."""

from __future__ import annotations

from typing import Literal, NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt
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
