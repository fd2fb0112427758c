"""A phone's browser at a running service, and what every page owes to its reader."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.service.http.serving import OFFICIAL

PATIENCE_MS = 1000 * int(os.environ.get("TABLELOG_PAGE_PATIENCE", "60"))
expect.set_options(timeout=PATIENCE_MS)

# Firefox cannot be told to pretend these.
_AS_IT_IS = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")
_FLAWS = """() => {
  const flaws = document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, holder = node.parentElement, range = new Range();
    if (!holder.checkVisibility() || holder.closest(".said, .tl-said, code, option")) continue;
    const size = parseFloat(getComputedStyle(holder).fontSize) * (holder.getScreenCTM?.()?.a ?? 1);
    for (const { 0: word, index } of node.data.matchAll(/[^\\s\\-\\u2013(\\/]+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].filter(({ width }) => width > 0);
      if (!boxes.length) continue;
      if (size < 11.9) flaws.push(`small: ${word}`);
      if (boxes.length > 1 && word.length < 20) flaws.push(`broken: ${word}`);
      if (boxes[0].right > innerWidth + 0.5 || boxes[0].left < -0.5) flaws.push(`cut: ${word}`);
    }
  }
  return flaws;
}"""
# A person reads a screen before tapping it, and a test does not. So the page's clock jumps ahead
# at each tap, but for the second of `dblclick` and those in `hurried`.
_READS_BEFORE_TAPPING = """{
  const now = performance.now.bind(performance);
  let skipped = 0, byMouse = true;
  performance.now = () => now() + skipped;
  addEventListener("pointerdown", (event) => { byMouse = event.pointerType === "mouse"; }, true);
  addEventListener("mousedown", ({ detail }) => {
    if (!sessionStorage.hurried && !(byMouse && detail > 1)) skipped += 1000;
  }, true);
}"""


def is_legible(page, name):
    """Down to 320 px. With TABLELOG_SCREENSHOTS, a folder, it leaves a picture to look at."""
    if folder := os.environ.get("TABLELOG_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))
    for width in (320, 390):
        page.set_viewport_size({"width": width, "height": 720})
        for _ in range(3):  # `resize` comes with the next frame, and a graph is drawn after that
            page.evaluate("new Promise(requestAnimationFrame)")
        flaws = page.evaluate(_FLAWS)
        assert not flaws, f"{name} at {width} px: {sorted(set(flaws))}"


def has_large_targets(page):
    small = page.locator("button, select, input, summary, a").evaluate_all(
        """(all) => all
          .filter((each) => each.checkVisibility() && !each.closest(".standings, .said"))
          .map((each) => each.closest(".tick, .chooser") ?? each)
          .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
          .map((each) => each.outerHTML)"""
    )
    assert small == []


def in_view(part):
    expect(part).to_be_in_viewport(ratio=0.9)


@contextmanager
def slow_network(page, address):
    """Requests to this address are sent only when the block ends."""
    held = []
    page.route(address, lambda route: held.append(route))
    yield
    page.wait_for_timeout(200)
    assert held
    page.route(address, lambda route: route.continue_())
    for route in held:
        route.continue_()


def middle_of(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_at(page, point, by="touch"):
    if by == "touch":
        page.touchscreen.tap(*point)
    else:
        page.mouse.click(*point)


@contextmanager
def hurried(page):
    """The page's clock stands still, so taps follow at once however busy this machine is."""
    page.evaluate(
        """() => {
          const running = performance.now, stopped = running();
          performance.now = () => stopped;
          window.startClock = () => { performance.now = running; };
          sessionStorage.hurried = "yes";
        }"""
    )
    yield
    page.evaluate("delete sessionStorage.hurried; window.startClock?.()")


def double_tap(target, by="touch", between=lambda: None):
    """Two real taps on one point. `between` may wait for what the first one brings."""
    page, point = target.page, middle_of(target)
    page.evaluate("dispatchEvent(new WheelEvent('wheel'))")  # the taps before these are over
    with hurried(page):
        tap_at(page, point, by)
        between()
        tap_at(page, point, by)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).filter(visible=True).first.click()


def tab(page, name):
    page.locator("nav").get_by_role("button", name=name, exact=True).click()


def pick_a_move(page, *choices):
    """These answers to the picker's questions, and then the first answer to each."""
    for name in choices:
        page.locator("#moves .choices").get_by_role("button", name=name).first.click()
    ready = page.locator("#moves :is(.choices button:enabled, .chosen)").first
    ready.wait_for()
    while not page.locator("#moves .chosen").count():
        ready.click()
        ready.wait_for()


@pytest.fixture
def visit(browser, locale):
    """Opens a link. No page may fail in its script."""
    failures = []
    size = {"width": 390, "height": 720}
    with browser.new_context(viewport=size, has_touch=True, locale=locale, **_AS_IT_IS) as context:
        context.add_init_script(_READS_BEFORE_TAPPING)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda failure: failures.append(failure.error))

        def opened(link):
            page = context.new_page()
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto(link)
            return page

        yield opened
    assert failures == []


def pasted(page):
    with page.context.new_page() as other:
        other.set_content("<textarea></textarea>")
        other.focus("textarea")
        other.keyboard.press("Control+V")
        return other.input_value("textarea")


def placing(moves):
    return next(move for move in moves if ": place " in move)


def open_officials_page(server, visit):
    return visit(f"{server.url}/#token={OFFICIAL}")


def open_workbench(server, visit, game, more=""):
    page = visit(f"{server.url}/workbench#token={OFFICIAL}&game={game}{more}")
    page.locator("#tabs button").first.wait_for()
    return page


def seat_link(table, seat):
    return f"{table.server.url}/games/{table.id}#{table.seats[seat]}"
