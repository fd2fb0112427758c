"""A player reviews and shares their finished game, with only their seat's link."""

import re

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.phone import has_large_targets, is_legible, pasted, pick_a_move, press, tab

server, browser, visit = serving.server, browsers.browser, phone.visit


@pytest.fixture(scope="module", params=["divinare", "spyrium"])
def table(server, request):
    played = server.table(request.param, ["Ada", "<i>B", "Cleo"])
    played.play(max)
    played.game = request.param
    return played


def open_review(table, visit, seat="<i>B"):
    page = visit(f"{table.server.url}/games/{table.id}/review#{table.seats[seat]}")
    page.locator("#tabs button").first.wait_for()
    return page


def test_a_player_reads_their_marks_and_plays_the_better_move_against_bots(table, visit):
    page = open_review(table, visit)
    expect(page.locator(".mark").first).to_contain_text("<i>B lost about")
    assert page.locator(".mark", has_text="Ada lost").count() == 0
    is_legible(page, f"own-review-{table.game}")
    has_large_targets(page)
    press(page, "See the better line")
    expect(page.locator("#notices")).to_contain_text("Better:")
    is_legible(page, f"own-better-{table.game}")
    page.locator("#tools").get_by_role("button", name="Try").click()
    expect(page.locator("#caption")).to_contain_text("You play against bots")
    is_legible(page, f"own-try-{table.game}")
    page.reload()
    expect(page.locator("#caption")).to_contain_text("You play against bots")
    press(page, "Start again")
    expect(page.locator("#caption")).to_contain_text("Pick another move")


def test_a_tried_move_gets_odds_and_an_ending(table, visit):
    page = open_review(table, visit)
    tab(page, "Steps")
    press(page, "Start")
    expect(page.locator("#caption")).to_contain_text("Before the first step")
    tab(page, "Try a move")
    expect(page.locator("#caption")).to_contain_text("Pick another move")
    is_legible(page, f"own-pick-{table.game}")
    for _ in range(3):
        pick_a_move(page)
        press(page, "Try it")
        expect(page.locator("#moves .picked-choice")).to_have_count(0)
    press(page, "Odds")
    expect(page.locator(".odds .so-far")).to_contain_text("played")
    is_legible(page, f"own-odds-{table.game}")
    press(page, "Back", "Let bots finish")
    expect(page.locator("#notices")).to_contain_text("would")
    is_legible(page, f"own-end-{table.game}")
    press(page, "Undo")
    expect(page.locator("#tools")).to_contain_text("Let bots finish")


def test_the_pasted_link_and_the_pages_address_open_that_moment_for_a_stranger(
    table, visit, browser
):
    page = open_review(table, visit)
    tab(page, "Steps")
    press(page, "Start", "Next step", "Next step", "Next step")
    expect(page).to_have_url(re.compile(r"at=r1\.3"))
    press(page, "Share")
    is_legible(page, f"own-share-{table.game}")
    for link in (pasted(page), page.url):
        assert not any(token in link for token in table.seats.values())
        with browser.new_context() as stranger:
            opened = stranger.new_page()
            opened.goto(link)
            expect(opened.locator("#caption")).to_contain_text("r1.3")
