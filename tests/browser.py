"""The system's Chromium, for tests that import the `browser` fixture; or else the Firefox
that TABLELOG_FIREFOX names."""

import os
import shutil
from contextlib import contextmanager

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Without these, Chromium calls its makers at every start.
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")
_running = []


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if firefox := os.environ.get("TABLELOG_FIREFOX"):
            launched = playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            launched = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        give_up = pytest.fail if os.environ.get("TABLELOG_REQUIRE_ALL_TESTS") else pytest.skip
        give_up("the browser tests need Chromium on PATH (Debian: apt-get install chromium)")
    # Each module that imports this fixture has its own, and Playwright can run only once.
    if _running:
        yield _running[0]
        return
    with chromium() as launched:
        _running.append(launched)
        yield launched
        _running.clear()


# Safari's limit, as WebKit has it. `refusals` counts what it has thrown.
SAFARIS_HISTORY = """() => {
  let since = 0, changes = 0;
  window.refusals = 0;
  window.useUpHistory = () => { since = Date.now(); changes = 100; };
  for (const name of ["replaceState", "pushState"]) {
    const real = history[name].bind(history);
    history[name] = (...given) => {
      if (Date.now() - since > 30000) [since, changes] = [Date.now(), 0];
      if (++changes <= 100) return real(...given);
      window.refusals += 1;
      throw new DOMException("more than 100 times per 30 seconds", "SecurityError");
    };
  }
}"""
