from playwright.sync_api import expect

from tests import browser as browsers
from tests import postgres
from tests.service.http import serving
from tests.service.http.serving import UNLIMITED, Server
from tests.service.pages import phone
from tests.service.pages.benches import uploaded
from tests.service.pages.phone import (
    in_view,
    is_legible,
    open_workbench,
    pick_a_move,
    press,
    slow_network,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit
cluster = postgres.cluster


def tries_another_move(server, visit):
    table = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, table.id)
    in_view(page.locator("#notices .notice"))
    is_legible(page, "workbench-end")
    tab(page, "Game")
    page.get_by_label("Describe a step").fill("round 5 Ada place")
    press(page, "Find")
    page.locator("#panel > .steps .item").first.click()
    tab(page, "Try")
    pick_a_move(page, "Use a building")
    press(page, "Try it", "Odds")
    in_view(page.get_by_role("columnheader", name="Really played"))
    is_legible(page, "try-odds")
    press(page, "Back", "Play on…", "By the original moves, to the end")
    in_view(page.locator("#notices .good"))
    is_legible(page, "try-end")
    press(page, "Keep…")
    page.get_by_label("Its name").fill("early")
    press(page, "Keep the branch")
    expect(page.locator("#notices")).to_contain_text("Kept as early.")
    assert "branch early before" in table.get("/record").text
    tab(page, "Game")
    press(page, "Rename")
    page.get_by_label("New name").fill("lazy")
    page.locator("#panel form .primary").click()
    expect(page.locator("#panel")).to_contain_text("now called lazy")
    assert "branch lazy before" in table.get("/record").text
    press(page, "Delete", "Delete the branch")
    expect(page.locator("#panel")).to_contain_text("is deleted")
    assert "branch " not in table.get("/record").text


def test_a_tab_waits_for_the_step_that_was_tapped_before_it(server, visit):
    table = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, table.id, "&at=r5.5")
    with slow_network(page, "**/position*"):
        press(page, "Next step")
        tab(page, "Try")
    expect(page.locator("#caption")).to_contain_text("In place of r5.6")


def test_another_move_is_tried_weighed_kept_renamed_and_deleted(server, visit):
    tries_another_move(server, visit)


def test_the_same_on_postgres(cluster, visit):
    with Server(cluster.new_database(), *UNLIMITED) as own:
        tries_another_move(own, visit)


def test_a_review_leads_to_its_better_line_and_says_why(server, visit):
    page = open_workbench(server, visit, uploaded(server, "spyrium-published/legal-3p-0").id)
    tab(page, "Game")
    press(page, "Review a player")
    page.locator("#panel select[name=round]").select_option("r5")
    page.locator("#panel form .primary").click()
    expect(page.locator("#panel h2")).to_contain_text("Review of", timeout=5 * phone.PATIENCE_MS)
    is_legible(page, "review")
    press(page, "Follow the better line")
    in_view(page.locator("#notices .review"))
    is_legible(page, "review-line")
