"""Copied links, checked by pasting them."""

import re

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.replays.pages.games import DIVINARE
from tests.replays.pages.viewing import page_of
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import uploaded
from tests.service.pages.phone import in_view, is_legible, open_workbench, pasted, press, tab

server, browser, visit = serving.server, browsers.browser, phone.visit
_REFUSES = "() => { document.execCommand = () => false; }"
_SELECTED = (
    "(({ value, selectionStart: a, selectionEnd: b }) => value.slice(a, b))(document.activeElement)"
)


@pytest.fixture
def file_link(tmp_path):
    path = tmp_path / "replay.html"
    path.write_text(page_of(DIVINARE), encoding="utf-8")
    return path.as_uri()


def test_a_files_link_opens_at_the_same_line_step_and_view(visit, file_link):
    page = visit(f"{file_link}#safer@r1.11")
    page.tap("#next")
    page.select_option("#seat", "p2")
    page.tap("#copy")
    in_view(page.get_by_text("copied. It works only for those who have this file."))
    is_legible(page, "viewer-copied")
    assert pasted(page) == f"{file_link}#safer@r1.12&seat=p2"
    other = visit(pasted(page))
    expect(other.locator("#caption")).to_contain_text("Cleo plays red and moves to 3.")
    expect(other.locator("#seat")).to_have_value("p2")


def test_a_replay_shows_its_link_selected_if_the_browser_refuses(visit, file_link):
    page = visit(f"{file_link}#r1.9")
    page.evaluate(_REFUSES)
    page.tap("#copy")
    assert "is copied" not in page.inner_text("#news")
    in_view(page.get_by_label("The link"))
    is_legible(page, "viewer-not-copied")
    page.keyboard.press("Control+C")
    assert pasted(page) == f"{file_link}#r1.9"


def test_a_served_replays_link_keeps_its_share_and_opens_for_a_stranger(server, visit, browser):
    table = server.table()
    table.play()
    page = visit(f"{server.url}/games/{table.id}/replay#{table.seats['Ada']}")
    page.tap("#next")
    page.select_option("#seat", "p3")
    page.tap("#copy")
    in_view(page.get_by_text("opens this moment for whoever gets it"))
    link = pasted(page)
    assert re.search(r"/replay\?share=[^#]+#r1\.1&seat=p3$", link)
    assert table.seats["Ada"] not in link
    with browser.new_context() as strangers:
        other = strangers.new_page()
        other.goto(link)
        expect(other.locator("#caption")).to_have_text(page.text_content("#caption"))
        expect(other.locator("#seat")).to_have_value("p3")


def test_a_running_games_link_is_said_to_be_for_officials(server, visit):
    table = server.table()
    page = phone.open_officials_page(server, visit)
    expect(page.locator("#signed-in")).to_be_visible()
    page.goto(f"{server.url}/games/{table.id}/replay")
    page.tap("#copy")
    in_view(page.get_by_text("It opens only for officials"))
    assert pasted(page) == f"{server.url}/games/{table.id}/replay#start"


def test_the_workbenchs_link_is_copied(server, visit):
    game = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, game.id, "&at=r5.5")
    expect(page.locator("#caption")).to_contain_text("r5.5")
    press(page, "Copy link")
    assert pasted(page) == page.url and page.url.endswith("at=r5.5")


def test_seat_links_are_copied_on_plain_http_in_a_hall(server, browser):
    in_the_hall = ("--host-resolver-rules=MAP hall.test 127.0.0.1", "--no-proxy-server")
    if browser.browser_type.name != "chromium":
        pytest.skip("Only Chromium can be told what a name stands for.")
    with browser.browser_type.launch(
        executable_path=browsers.find_chromium(), args=[*browsers.QUIET, *in_the_hall]
    ) as own:
        context = own.new_context()
        context.add_init_script(phone._READS_BEFORE_TAPPING)
        page = context.new_page()
        page.goto(f"{server.url.replace('127.0.0.1', 'hall.test')}/#token={serving.OFFICIAL}")
        assert page.evaluate("isSecureContext") is False
        tab(page, "New")
        page.get_by_label("Players, clockwise").fill("Zoë\nYan\nXi")
        press(page, "Create the table")
        links = [page.get_by_label(f"The link of {n}").input_value() for n in ("Zoë", "Yan", "Xi")]
        buttons = page.locator(".slip .copy")
        for seat in (0, 1):
            buttons.nth(seat).click()
            assert pasted(page) == links[seat]
        expect(buttons).to_have_text(["Copy", "Copied", "Copy"])
        page.evaluate(_REFUSES)
        buttons.nth(2).click()
        expect(buttons).to_have_text(["Copy", "Copy", "Copy by hand"])
        assert page.evaluate(_SELECTED) == links[2]
