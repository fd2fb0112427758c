"""Lets one process at a time read a file and write it back."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from tablelog.domain.errors import StoreError
from tablelog.domain.messages import Message
from tablelog.service.files.atomic import write_failed

_LOCK_SECONDS = 20


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Whoever reads a file and writes it back takes turns with others who do.

    The file itself is replaced, so the lock is on another, in the user's temporary folder.
    """
    import tempfile

    from filelock import FileLock, Timeout

    key = sha256(os.fsencode(f"{Path.home()} {path.resolve()}")).hexdigest()[:20]
    lock = FileLock(Path(tempfile.gettempdir(), f"tablelog-{key}.lock"), is_singleton=True)
    try:
        lock.acquire(_LOCK_SECONDS)
    except Timeout:
        raise StoreError(
            Message("another command keeps {path} locked; it is as it was", path=str(path))
        ) from None
    except OSError as error:
        raise write_failed(path, error) from None
    try:
        yield
    finally:
        lock.release()
