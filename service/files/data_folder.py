"""The folder of the user's own store and key."""

from __future__ import annotations

import os
from pathlib import Path

from tablelog.service.files.writing import is_same_file


def data_folder() -> Path:
    """Where the default store and the organiser's key are kept."""
    from platformdirs import user_data_path  # slow, and most commands never need the folder

    folder = user_data_path("tablelog", appauthor=False)
    old = _first_release_folder()
    if os.path.isdir(old) and not is_same_file(old, folder):  # noqa: PTH112 (never raises)
        from tablelog.service.files.data_move import move_data

        move_data(old, folder)
    return folder


def _first_release_folder() -> Path:
    """That release followed this rule on every system."""
    chosen = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(chosen or Path.home() / ".local" / "share") / "tablelog"
