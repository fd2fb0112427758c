"""What a browser is handed, where it is a snap and where it is not."""

import os
import stat
import time
import webbrowser
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest

from tablelog.cli import browser
from tablelog.cli.commands.replays.open import _browse
from tablelog.domain.messages import ENGLISH

GAME = "game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n"
pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="snaps are Linux's")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Of a user whose browser is a snap."""
    applications, home = tmp_path / "applications", tmp_path / "home"
    applications.mkdir()
    home.mkdir()
    (applications / "firefox_firefox.desktop").write_text("MimeType=text/html;text/xml;\n")
    monkeypatch.setattr(browser, "SNAP_APPLICATIONS", applications)
    monkeypatch.setattr(browser, "COPY_SECONDS", 2.0)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("HOME", str(home))
    return home


@pytest.fixture
def handed(monkeypatch):
    """The address, its file, that file's text, and the mode of its folder."""
    found = []

    def start(url):
        path = Path(unquote(urlparse(url).path))
        found.extend((url, path, path.read_text(), stat.S_IMODE(path.parent.stat().st_mode)))
        return True

    monkeypatch.setattr(webbrowser, "open", start)
    return found


def becomes_empty(folder):
    for _ in range(1200):
        if not any(folder.iterdir()):
            return True
        time.sleep(0.05)
    return False


def test_a_replay_is_opened_from_a_private_visible_folder_that_goes_away(cli, write, home, handed):
    assert cli("view", write(GAME), "--open", "--json").json["opened"]
    _, path, text, mode = handed
    assert path.parent.parent == home and not path.parent.name.startswith(".")
    assert "Cleo" in text and mode == 0o700
    assert becomes_empty(home)


def test_the_token_is_in_a_private_file_and_in_no_argument(tmp_path, home, handed):
    _browse(tmp_path, "http://127.0.0.1:1/#token=c0ffee", ENGLISH)
    url, path, text, mode = handed
    assert path.is_relative_to(home) and mode == 0o700
    assert "token=c0ffee" in text and "c0ffee" not in url


@pytest.mark.parametrize(
    ("name", "is_copied"),
    [("cup/a.html", False), ("cup/.old/a.html", False), (".cache/a.html", True)],
)
def test_only_a_page_that_a_snap_cannot_read_is_copied(home, handed, name, is_copied):
    page = home / name
    page.parent.mkdir(parents=True)
    page.write_text("page")
    browser.open_in_browser(page)
    assert (handed[1] != page) == is_copied and handed[2] == "page"


def test_without_a_snap_browser_nothing_is_put_in_the_home_directory(cli, write, home, handed):
    (browser.SNAP_APPLICATIONS / "firefox_firefox.desktop").write_text("MimeType=audio/ogg;\n")
    ran = cli("view", write(GAME), "--open", "--json")
    assert str(handed[1]) == ran.json["saved"] and not any(home.iterdir())


def test_a_copy_that_a_power_cut_has_left_is_removed_the_next_time(cli, write, home, handed):
    left, own = home / "tablelog-page-for-browser-x", home / "tablelog-pages"
    for folder in (left, own):
        folder.mkdir()
        os.utime(folder, (0, 0))
    cli("view", write(GAME), "--open")
    assert not left.exists() and own.exists()
