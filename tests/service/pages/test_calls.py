"""A player calls an official from the table, and goes on to all else that the link opens."""

import re

from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.serving import UNLIMITED, Server
from tests.service.pages import phone
from tests.service.pages.phone import (
    has_large_targets,
    in_view,
    is_legible,
    open_officials_page,
    pasted,
    press,
    seat_link,
)

server, browser, visit = serving.server_of_the_module, browsers.browser, phone.visit


def call(page, words):
    press(page, "Call an official")
    page.get_by_label("What is wrong?").fill(words)
    press(page, "Call now")


def test_a_call_reaches_the_top_of_the_officials_page_and_the_decision_comes_back(tmp_path, visit):
    with Server(tmp_path / "games.sqlite", *UNLIMITED) as own:
        table = own.table("spyrium", tournament="Open", stage="2", table=7)
        table.play(steps=3)
        own.table("spyrium", table=8)
        official, player = open_officials_page(own, visit), visit(seat_link(table, "Ben"))
        expect(official.locator("#list .game").first).to_contain_text("table 8")

        press(player, "Call an official")
        is_legible(player, "call-form")
        has_large_targets(player)
        press(player, "Back to the table")
        call(player, "<b>Ada moved twice")
        expect(player.locator("#call-status")).to_have_text("Your call is on the officials' list.")
        is_legible(player, "call-made")

        waiting = official.locator("#calls .call")
        expect(waiting).to_contain_text("Ben calls: Open, round 2, table 7")
        expect(waiting).to_contain_text("<b>Ada moved twice")
        in_view(waiting)
        expect(official.locator("#list .game").first).to_contain_text("table 7")
        is_legible(official, "call-waiting")

        call(player, "again")
        expect(player.locator("#calling")).to_contain_text("You can call again in")
        expect(player.get_by_label("What is wrong?")).to_have_value("again")
        press(player, "Back to the table")

        press(official, "On my way")
        expect(player.locator("#call-status")).to_contain_text("has heard your call")
        table.post("/calls", "Ada", text="a second call")
        table.play(steps=1)
        waiting.filter(has_text="Ben calls").get_by_role("link").click()
        expect(official.locator("#panel")).to_contain_text("of round 1: <b>Ada moved twice")
        expect(official.locator("#turn")).to_contain_text("An earlier step.")
        is_legible(official, "call-to-rule")
        press(official, "Dismiss the claim")
        expect(official.get_by_label("It answers claim 1")).to_be_checked()
        expect(official.get_by_label("It answers claim 2")).not_to_be_checked()
        table.rule("rejected", claims=[1])
        press(player, "An official has answered your call")
        decided = "Judge has decided: Ben's call is closed, with no change to the game."
        expect(player.locator("#calling")).to_contain_text(decided)
        expect(player.locator("#calling")).to_contain_text("so it is")
        is_legible(player, "call-decided")
        player.reload()
        player.locator("#board .tl-board").wait_for()
        expect(player.locator("#call-status")).to_be_hidden()


def test_a_call_that_is_cut_off_is_not_called_heard_and_is_filed_once(server, visit):
    table = server.table("spyrium")
    page = visit(seat_link(table, "Ada"))
    page.route("**/calls", lambda route: route.abort())
    call(page, "help")
    expect(page.locator("#calling")).to_contain_text("has not reached the officials yet")
    page.reload()
    expect(page.locator("#call-status")).to_contain_text("has not reached the officials yet")
    page.unroute("**/calls")
    expect(page.locator("#call-status")).to_have_text("Your call is on the officials' list.")
    assert [claim["text"] for claim in table.get("/audit").json()["claims"]] == ["help"]


def test_the_finished_table_leads_to_a_review_the_standings_and_links_for_others(
    server, visit, browser
):
    table = server.table("spyrium", ["Ada", "Ben"], tournament="Leads", stage="1")
    table.play()
    page = visit(seat_link(table, "Ben"))
    press(page, "Share")
    expect(page.locator("#shared")).to_contain_text("The link is copied.")
    is_legible(page, "table-over")
    has_large_targets(page)
    links = [pasted(page)]
    page.get_by_role("link", name="Standings").click()
    expect(page.locator("body")).to_contain_text("Leads")
    page.go_back()
    page.get_by_role("link", name="Review your game").click()
    expect(page.locator("#title")).to_contain_text("Ben")
    page.get_by_role("link", name="Table").click()
    page.get_by_role("link", name="Replay").click()
    page.locator("#next").click()
    expect(page).to_have_url(re.compile(r"\?share=.*#r1\.1$"))
    links.append(page.url)
    for link, caption in zip(links, ("r6.", "r1.1"), strict=True):
        assert not any(token in link for token in table.seats.values())
        with browser.new_context() as stranger:
            opened = stranger.new_page()
            opened.goto(link)
            expect(opened.locator("#caption")).to_contain_text(caption)
