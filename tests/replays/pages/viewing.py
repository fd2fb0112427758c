"""Opens replays from disk in one browser tab, and fails a test on a request or console message."""

from functools import cache

import pytest

from tablelog.replays.pages.viewer import viewer_html
from tests.replays.pages.games import record_of


@cache
def page_of(text):
    return viewer_html(record_of(text))


@pytest.fixture(scope="module")
def tab(browser):
    context = browser.new_context(has_touch=True, reduced_motion="reduce")
    yield context.new_page()
    context.close()


@pytest.fixture
def view(tab, tmp_path):
    path, trouble = tmp_path / "replay.html", []
    listeners = {
        "console": lambda message: trouble.append(message.text),
        "pageerror": lambda error: trouble.append(error),
        "request": lambda sent: sent.url.startswith(path.as_uri()) or trouble.append(sent.url),
    }

    def open_page(text, address="", size=(1280, 720)):
        path.write_text(text if text.startswith("<") else page_of(text), encoding="utf-8")
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        tab.goto(path.as_uri() + address)
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []


def address(page):
    return page.evaluate("location.hash")


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return address(page)
