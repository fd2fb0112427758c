"""Signs the head of a record's chain, and reads such seals, as docs/seals.md specifies."""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import FIRST_EDITION

# So much of each link is kept in a seal, to tell where an edit begins. The head alone proves it.
MARK_BYTES = 3
_FINGERPRINT_DIGITS = 32


class Seal(NamedTuple):
    length: int
    head: bytes
    marks: bytes
    signer: str


def fingerprint(public_key: bytes) -> str:
    return parse_fingerprint(sha256(public_key).hexdigest()[:_FINGERPRINT_DIGITS])


def parse_fingerprint(text: str) -> str:
    digits = re.sub(r"[\W_]", "", text.lower())
    if not re.fullmatch(rf"[0-9a-f]{{{_FINGERPRINT_DIGITS}}}", digits):
        raise TablelogError(
            Message("'{text}' is not a fingerprint: that is 8 groups of 4 hex digits", text=text)
        )
    return "-".join(re.findall("....", digits))


def _signed_text(seal: Json) -> bytes:
    if "edition" in seal:
        lines = ["tablelog seal 2", seal["length"], seal["head"], seal["marks"], seal["edition"]]
    else:
        lines = ["tablelog seal 1", seal["length"], seal["head"], seal["marks"]]
    return "".join(f"{line}\n" for line in lines).encode()


def make_seal(chain: list[bytes], key: Ed25519PrivateKey, implied_edition: str | None) -> Json:
    """The chain does not say which edition holds for a record that names none, so the seal does."""
    seal: Json = {"length": len(chain) - 1, "head": chain[-1].hex()}
    if implied_edition not in (None, FIRST_EDITION):
        seal["edition"] = implied_edition
    seal["marks"] = b64encode(b"".join(link[:MARK_BYTES] for link in chain)).decode()
    signature = key.sign(_signed_text(seal))
    return {**seal, "key": key.public_key().public_bytes_raw().hex(), "signature": signature.hex()}


def read_seal(seal: Json) -> Seal | None:
    """None unless its signature holds."""
    try:
        key = bytes.fromhex(seal["key"])
        signature = bytes.fromhex(seal["signature"])
        Ed25519PublicKey.from_public_bytes(key).verify(signature, _signed_text(seal))
        length, marks = seal["length"], b64decode(seal["marks"], validate=True)
        if type(length) is not int or length < 0 or len(marks) != (length + 1) * MARK_BYTES:
            return None
        return Seal(length, bytes.fromhex(seal["head"]), marks, fingerprint(key))
    except (InvalidSignature, KeyError, TypeError, ValueError):
        return None
