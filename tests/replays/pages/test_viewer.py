"""The viewer in real Chromium."""

# ruff: noqa: F401, F811 - fixtures are imported

import re

import pytest
from playwright.sync_api import expect

from tablelog.replays.pages.viewer import viewer_html
from tests.browser import browser
from tests.replays.pages.games import DIVINARE, TRUSTED, case, record_of, renamed, short_spyrium
from tests.replays.pages.viewing import address, after, tab, view

expect.set_options(timeout=30_000)
SPYRIUM = short_spyrium()
BOTH = pytest.mark.parametrize("text", [DIVINARE, SPYRIUM], ids=["divinare", "spyrium"])


def test_keys_step_and_jump_by_round(view):
    page = view(SPYRIUM)
    assert after(page, "ArrowLeft") == "#start"
    assert after(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft") == "#r1.2"
    assert after(page, "]") == "#r2.1"
    assert after(page, "Shift+ArrowLeft") == "#r1.1"
    end = after(page, "End")
    assert end.startswith("#r2.") and after(page, "ArrowRight") == end
    assert after(page, "Home") == "#start"


def test_the_board_follows_the_step_and_shows_what_changed(view):
    page = view(DIVINARE, "#r1.9")
    assert "Ada plays red and moves to 4." in page.inner_text("#caption")
    assert "Ada on 4." in page.get_attribute(".tl-track.tl-red.tl-changed > svg", "aria-label")
    assert page.locator(".tl-piece.tl-new").count() == 1
    assert "Ada thought for a long time" in page.inner_text("#detail")
    assert "Ada plays red" in page.inner_text("#moves [aria-current]")


def test_a_payment_shows_its_arithmetic(view):
    page = view(SPYRIUM)
    page.locator(".move", has_text="activates").first.click()
    assert re.search(r"price \d", page.inner_text("#detail"))


@pytest.mark.parametrize(
    ("given", "shown"),
    [("#1.9", "#r1.9"), ("#r1", "#r1.1"), ("#end", "#r1.14"), ("#r1.10", "#withdrawn:1@r1.10"),
     ("#SAFER@r1.12&seat=p2", "#safer@r1.12&seat=p2")],
)  # fmt: skip
def test_an_address_points_at_a_moment(view, given, shown):
    assert address(view(DIVINARE, given)) == shown


def test_an_address_that_the_record_lacks_is_said_to_be_so(view):
    page = view(DIVINARE, "#r1.9")
    page.evaluate("location.hash = 'r7.7'")
    expect(page.locator("#news")).to_have_text("This record has no r7.7, so the page shows r1.9.")


def test_buttons_scrubber_and_swipe(view):
    page = view(DIVINARE, size=(360, 740))
    page.tap("#next")
    assert address(page) == "#r1.1"
    page.fill("#scrub", "9")
    assert address(page) == "#r1.9"
    page.dispatch_event("#stage", "touchstart", {"touches": [{"identifier": 0, "clientX": 40}]})
    lifted = {"changedTouches": [{"identifier": 0, "clientX": 240}]}
    page.dispatch_event("#stage", "touchend", lifted)
    assert address(page) == "#r1.8"


def test_autoplay_stops_at_the_end(view):
    page = view(DIVINARE, "#r1.12")
    page.select_option("#pace", "500")
    page.keyboard.press("Space")
    expect(page.locator("#caption")).to_contain_text("r1.14")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_branches_are_entered_and_left(view):
    page = view(DIVINARE)
    page.click("#moves [data-line=safer]")
    assert address(page) == "#safer@r1.11"
    assert "A quieter try" in page.inner_text("#detail")
    assert after(page, "b") == "#deeper@r1.12"
    assert after(page, "Escape") == "#safer@r1.11"
    page.click("#leave")
    assert address(page) == "#r1.9"
    page.click("#branches-tab")
    page.click("#branches [data-line=deeper]")
    page.click("#branches [data-line=main]")
    assert address(page) == "#r1.9"


def test_a_spyrium_branch_has_its_own_board(view):
    page = view(SPYRIUM)
    assert after(page, "b", "End") == "#idle@r1.5"
    assert page.inner_text("#board").count("passed") == 2


def test_a_mark_leads_to_its_position_and_its_rule(view):
    page = view(DIVINARE)
    page.get_by_label("divinare/space-taken at r1.13").click()
    assert address(page) == "#r1.13"
    assert "A numbered space holds one token" in page.inner_text("#detail")
    page.get_by_label("ruling 1 at r1.10").click()
    assert address(page) == "#withdrawn:1@r1.10"
    assert re.search("no-such-space.*nothing was learned", page.inner_text("#detail"), re.S)


def test_withdrawn_steps_are_folded_away(view):
    page = view(DIVINARE)
    step = page.locator("#moves s", has_text="Ben: play green 2")
    assert step.is_hidden()
    page.click("#moves summary")
    assert step.is_visible()


def test_the_seat_switch_hides_other_hands(view):
    page = view(DIVINARE, "#r1.4")
    assert page.locator(".tl-hand .tl-back").count() == 0
    page.select_option("#seat", "p2")
    assert page.locator(".tl-hand .tl-back").count() == 18
    assert "Ada is dealt 6 unseen cards" in page.inner_text("#moves")
    assert after(page, "s") == "#r1.4&seat=p3"


@pytest.mark.parametrize("key", ["r", "End"])
def test_the_result_is_hidden_until_it_is_reached_or_asked_for(view, key):
    page = view(TRUSTED, "#r2")
    for name in ("findings", "branches", "moves", "scores"):
        page.click(f"#{name}-tab")
        assert not re.search("27|wins", page.inner_text("body"))
    page.keyboard.press(key)
    assert "Ada wins" in page.inner_text("#result")
    assert "27" in page.inner_text("#totals")
    assert page.locator("#chart > svg .curve").count() == 3


@BOTH
def test_hostile_names_and_notes_stay_text(view, text):
    name, note = '</script><img src="x">', "<!--<script> {{7*7}} </SCRIPT><b id=x> &amp;"
    text = renamed(text, Ada=name, Ben='O"Neil\\', Cleo="李")
    page = view(text.replace("round 1\n", f"round 1\nnote {note}\n"), "#r1.1")
    assert page.locator("#board bdi").all_inner_texts()[:3] == [name, 'O"Neil\\', "李"]
    assert note in page.inner_text("#detail")
    after(page, "End", "s")
    assert page.locator("img, #x").count() == 0


@BOTH
def test_nothing_is_wider_than_a_small_phone(view, text):
    page = view(renamed(text, Ada="W" * 100), "#r1.9", size=(320, 640))
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_dark_follows_the_system_until_it_is_switched(view):
    page = view(DIVINARE)
    ground = "getComputedStyle(document.querySelector('.tl-board')).backgroundColor"
    light = page.evaluate(ground)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ground) != light
    page.keyboard.press("t")
    assert page.evaluate(ground) == light
    page.emulate_media(color_scheme="light")


def test_every_control_has_a_name_for_a_screen_reader(view):
    outline = view(DIVINARE, "#r1.9").locator("body").aria_snapshot()
    assert 'button "Next step"' in outline
    assert not re.search(r"- (button|combobox|slider|img|tab)(:| \[|$)", outline, re.M)


def test_a_bare_result_says_that_it_has_no_position(view):
    page = view("game: spyrium\nplayers: Ada, Ben\nresult Ada 50, Ben 60\n", "#end")
    assert "no position" in page.inner_text("#board")
    assert "Ben wins" in page.inner_text("#ending")


def test_a_result_with_an_open_finding_is_said_to_be_open(view):
    assert "no ruling has dealt with 1 finding" in view(DIVINARE, "#end").inner_text("#ending")


def test_a_void_game_has_no_winner(view):
    html = viewer_html(record_of(case("disputes/ruling-void-0")), viewer=0)
    assert "void" in view(html, "#end").inner_text("#ending")
