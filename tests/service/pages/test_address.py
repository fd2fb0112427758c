"""The address, and the phone's Back button."""

import re

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.replays.pages.games import case
from tests.replays.pages.viewing import page_of
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import rule, uploaded
from tests.service.pages.phone import in_view, open_officials_page, open_workbench, press, tab

server, browser, visit = serving.server, browsers.browser, phone.visit
GAME = "spyrium-published/legal-3p-0"
_NOTES_COPIES = 'addEventListener("copy", ({ target }) => { window.copied = target.value; })'


def as_in_safari(page):
    page.clock.install()
    page.evaluate(browsers.SAFARIS_HISTORY)
    page.evaluate(_NOTES_COPIES)
    return page


def catches_up(page, ending):
    page.clock.run_for(32_000)
    expect(page).to_have_url(re.compile(f"{re.escape(ending)}$"))


@pytest.fixture
def replay(visit, tmp_path):
    path = tmp_path / "replay.html"
    path.write_text(page_of(case(GAME)), encoding="utf-8")
    return as_in_safari(visit(f"{path.as_uri()}#r5.5"))


def test_a_held_key_stays_within_safaris_limit(replay):
    replay.evaluate(
        """for (const key of [...Array(75).fill(["Left", "Right"]).flat(), "Right"])
          document.dispatchEvent(new KeyboardEvent("keydown", { key: `Arrow${key}` }))"""
    )
    replay.clock.run_for(1000)
    expect(replay).to_have_url(re.compile(r"#r5\.6$"))
    assert replay.evaluate("refusals") == 0


def test_a_replays_link_is_right_while_safari_refuses(replay):
    replay.evaluate("useUpHistory()")
    replay.keyboard.press("ArrowRight")
    replay.locator("#copy").dispatch_event("click")
    assert replay.evaluate("copied").endswith("#r5.6") and replay.evaluate("refusals")
    catches_up(replay, "#r5.6")


def test_an_address_that_lags_does_not_replace_one_that_is_typed(replay):
    replay.evaluate("useUpHistory()")
    replay.keyboard.press("ArrowRight")
    replay.evaluate("location.hash = 'r2.3'")
    catches_up(replay, "#r2.3")


def test_the_workbench_goes_on_while_safari_refuses(server, visit):
    page = as_in_safari(open_workbench(server, visit, uploaded(server, GAME).id, "&at=r5.5"))
    page.evaluate("useUpHistory()")
    press(page, "Next step")
    expect(page.locator("#caption")).to_contain_text("r5.6")
    press(page, "Copy link")
    assert page.evaluate("copied").endswith("at=r5.6")
    tab(page, "Game")
    in_view(page.get_by_label("Describe a step"))
    expect(page.locator("#trouble")).to_be_hidden()
    catches_up(page, "at=r5.6")


def test_the_officials_page_goes_on_while_safari_refuses(server, visit):
    page = open_officials_page(server, visit)
    tab(page, "Games")
    as_in_safari(page).evaluate("useUpHistory()")
    tab(page, "New")
    expect(page.locator("#new")).to_be_visible()
    catches_up(page, "#section=new")


@pytest.fixture
def bench(server, visit):
    """The workbench, reached from the list of games."""
    page = open_officials_page(server, visit)
    tab(page, "Games")
    page.goto(f"{server.url}/workbench#game={uploaded(server, GAME).id}&at=r5.5")
    expect(page.locator("#caption")).to_contain_text("r5.5")
    return page


def go_back(page, to):
    page.evaluate("history.back()")
    expect(to).to_be_visible()


def a_panel_catches_back(page):
    page.wait_for_function("() => history.state.panel")


def test_back_closes_one_panel_after_another_and_only_then_leaves(bench):
    bench.evaluate("window.isNotReloaded = true")
    rule(bench, "Go back")
    go_back(bench, to=bench.get_by_role("button", name="See what it changes"))
    a_panel_catches_back(bench)
    go_back(bench, to=bench.locator(".rule-tab"))
    a_panel_catches_back(bench)
    go_back(bench, to=bench.locator("#board"))
    expect(bench.locator("#caption")).to_contain_text("r5.5")
    assert bench.evaluate("isNotReloaded")
    go_back(bench, to=bench.locator("#games"))


def test_panels_that_were_closed_by_taps_cost_no_extra_back(bench):
    for _ in range(2):
        tab(bench, "Game")
        in_view(bench.get_by_label("Describe a step"))
        tab(bench, "Table")
        expect(bench.locator("#board")).to_be_visible()
    go_back(bench, to=bench.locator("#games"))


def test_back_keeps_the_step_that_was_reached_since_an_earlier_panel(bench):
    tab(bench, "Game")
    in_view(bench.get_by_label("Describe a step"))
    tab(bench, "Table")
    expect(bench.locator("#board")).to_be_visible()
    press(bench, "Next step")
    expect(bench.locator("#caption")).to_contain_text("r5.6")
    bench.reload()
    tab(bench, "Game")
    in_view(bench.get_by_label("Describe a step"))
    go_back(bench, to=bench.locator("#board"))
    expect(bench.locator("#caption")).to_contain_text("r5.6")
    expect(bench).to_have_url(re.compile(r"at=r5\.6$"))


def test_a_typed_address_is_followed_while_a_panel_is_open(bench):
    tab(bench, "Game")
    in_view(bench.get_by_label("Describe a step"))
    bench.evaluate("location.hash = location.hash.replace('r5.5', 'r2.3')")
    expect(bench.locator("#caption")).to_contain_text("r2.3")
    go_back(bench, to=bench.locator("#caption", has_text="r5.5"))
