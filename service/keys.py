"""The organiser's key, which signs seals."""

from __future__ import annotations

import os
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tablelog.domain.errors import StoreError, TablelogError
from tablelog.domain.messages import Message
from tablelog.service.files.atomic import atomic_write
from tablelog.service.files.data_folder import data_folder
from tablelog.service.files.locks import file_lock
from tablelog.service.files.system_reasons import system_reason


def key_path(chosen: Path | None = None) -> Path:
    return chosen or Path(os.environ.get("TABLELOG_KEY") or data_folder() / "organiser.pem")


def organiser_key(path: Path) -> Ed25519PrivateKey:
    """Made on first use."""
    try:
        if not path.exists():
            _create_key(path)
    except OSError as error:
        raise StoreError(
            Message(
                "cannot write the key {path}: {reason}", path=str(path), reason=system_reason(error)
            )
        ) from None
    try:
        key = serialization.load_pem_private_key(path.read_bytes(), None)
    except OSError as error:
        raise TablelogError(
            Message(
                "cannot use the key {path}: {reason}", path=str(path), reason=system_reason(error)
            )
        ) from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise TablelogError(
            Message(
                "{path} is not an Ed25519 private key in PEM form with no password", path=str(path)
            )
        )
    return key


def _create_key(path: Path) -> None:
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with file_lock(path):  # so that a key which is made meanwhile is never replaced
        if not path.exists():
            with atomic_write(path, private=True) as draft:
                draft.write_bytes(pem)
