"""Writes docs/viewer.png from a shipped sample. Run: python -m tests.screenshot [FILE]"""

import sys
import tempfile
from pathlib import Path

from tablelog.replays.pages.viewer import viewer_html
from tablelog.service.files.reading import read_file
from tests.browser import chromium, find_chromium

ROOT = Path(__file__).resolve().parents[1]
LARGEST = 200_000


def main(picture):
    if find_chromium() is None:
        sys.exit("The screenshot needs Chromium on PATH.")
    record = read_file(ROOT / "replays/samples/spyrium-disputed.tlog")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        replay = Path(folder, "replay.html")
        replay.write_text(viewer_html(record), encoding="utf-8")
        page = browser.new_page(viewport={"width": 1130, "height": 690}, reduced_motion="reduce")
        page.goto(replay.as_uri())
        page.keyboard.press("f")
        page.click("#scores-tab")
        page.mouse.move(0, 0)
        data = page.screenshot()
    if len(data) > LARGEST:
        sys.exit(f"The screenshot has {len(data):,} bytes, and should stay under {LARGEST:,}.")
    picture.write_bytes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/viewer.png")
