"""The one way to write a file so that it is wholly old or wholly new, whenever the process dies."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tablelog.domain.errors import StoreError
from tablelog.domain.messages import Message
from tablelog.service.files.system_reasons import system_reason

_CANNOT_SYNC_FOLDERS = (errno.EINVAL, errno.ENOTSUP, errno.EACCES)


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Gives an empty draft to fill. If the block succeeds, the draft replaces `path`.

    A file that exists keeps its mode. A new one is its owner's alone if it is `private`, and
    otherwise follows the umask. After an `OSError`, `path` is unchanged.
    """
    from tempfile import mkstemp  # slow, and most commands write nothing

    descriptor, name = mkstemp(prefix=".tablelog-", dir=path.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        if not private and not path.exists():
            # mkstemp ignores the umask, and Python cannot read that without changing it.
            draft.unlink()
            draft.touch(exist_ok=False)
        yield draft
        with draft.open("r+b") as stream:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder_of(path)


def _sync_folder_of(path: Path) -> None:
    if os.name != "posix":
        return
    try:
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC_FOLDERS:
            raise StoreError(
                Message(
                    "{path} was written, but its folder could not be synced ({reason}), "
                    "so a power cut may bring the old file back",
                    path=str(path),
                    reason=system_reason(error),
                )
            ) from None


def write_failed(path: Path, error: OSError) -> StoreError:
    return StoreError(
        Message(
            "cannot write {path}: {reason}; it is as it was",
            path=str(path),
            reason=system_reason(error),
        )
    )
