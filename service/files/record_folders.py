"""Finds the records in a folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

# What lies beside records in a tournament's folder, and is plainly no record.
_NOT_A_RECORD = re.compile(
    r"(^\..*|~|\.(toml|jsonl?|html|md|[ct]sv|ods|pdf|png|jpe?g|heic|zip|xlsx|docx|py|pem|bak|ini)"
    r"|\.(db|sqlite3?)(-wal|-shm)?)$",
    re.IGNORECASE,
)


def files_in(folder: Path, also: tuple[str, ...] = ()) -> Iterator[Path]:
    """Whatever may be a record, or has a name that ends as `also`; at any depth, in order."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(parent, name)
            # A broken link is listed, so that it is reported. A pipe or a device is not.
            if _is_wanted(name, also) and (path.is_file() or not path.exists()):
                yield path


def _is_wanted(name: str, also: tuple[str, ...]) -> bool:
    if name.lower().endswith(also) and not name.startswith((".", "~$")):
        return True
    return not _NOT_A_RECORD.search(name)
