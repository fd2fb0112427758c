"""The folder of the user's own store and key."""

from __future__ import annotations

import os
from pathlib import Path


def data_folder() -> Path:
    """Where the default store and the organiser's key are kept."""
    chosen = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    # The first release used this folder on every system, so what it left there is still found.
    first = Path(chosen or Path.home() / ".local" / "share") / "tablelog"
    if chosen or first.is_dir():
        return first
    from platformdirs import user_data_path  # slow, and most commands never need the folder

    return user_data_path("tablelog", appauthor=False)
