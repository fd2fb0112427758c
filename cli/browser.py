"""Shows a private file in the user's browser.

A browser that is a snap has a temporary folder of its own, and reads only the visible part of the
home directory. It is given a copy there, which is soon removed.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

SNAP_APPLICATIONS = Path("/var/lib/snapd/desktop/applications")
COPY_SECONDS = 300.0
_COPY_PREFIX = "tablelog-page-for-browser-"
# A process of its own, since the command may end, or be killed, before the browser has started.
_REMOVE_LATER = """
import os, shutil, signal, sys, time
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
if os.fork():
    sys.exit()
try:
    time.sleep(float(sys.argv[2]))
finally:
    shutil.rmtree(sys.argv[1], ignore_errors=True)
"""


def open_in_browser(page: Path) -> bool:
    """Whether a browser was started. Only a path is passed: other users can read a command line."""
    page = page.absolute()
    if _has_snap_browser() and not _snaps_can_read(page):
        # A browser that is no snap can still read the original.
        with suppress(OSError):
            page = _short_lived_copy(page)
    return webbrowser.open(page.as_uri())


def _has_snap_browser() -> bool:
    for entry in SNAP_APPLICATIONS.glob("*.desktop"):
        with suppress(OSError):
            if b"text/html" in entry.read_bytes():
                return True
    return False


def _snaps_can_read(page: Path) -> bool:
    page, home = page.resolve(), Path.home().resolve()
    if not page.is_relative_to(home):
        return False
    top = page.relative_to(home).parts[0]
    return top != "snap" and not top.startswith(".")


def _short_lived_copy(page: Path) -> Path:
    _remove_old_copies()
    folder = tempfile.mkdtemp(prefix=_COPY_PREFIX, dir=Path.home())  # only its owner may enter
    subprocess.run(
        [sys.executable, "-I", "-c", _REMOVE_LATER, folder, str(COPY_SECONDS)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        start_new_session=True,
    )
    return Path(shutil.copyfile(page, Path(folder, page.name)))


def _remove_old_copies() -> None:
    """Those that a power cut has left."""
    for folder in Path.home().glob(f"{_COPY_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > COPY_SECONDS:
                shutil.rmtree(folder)
