import re

from playwright.sync_api import expect

from tests import browser as browsers
from tests import postgres
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import begin
from tests.service.pages.phone import (
    in_view,
    is_legible,
    open_workbench,
    pick_a_move,
    press,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit
cluster = postgres.cluster


def test_a_real_table_is_tapped_in_with_its_holes_and_an_illegal_move(server, visit):
    page, table = begin(server, visit, "Record a game", "divinare", ["Ada", "Ben", "Cleo", "Dev"])
    is_legible(page, "record-start")
    press(page, "Skip ahead", "To a later point", "Now the move")
    pick_a_move(page, "Ada")
    is_legible(page, "record-move")
    press(page, "Add")
    expect(page.locator("#caption")).to_contain_text("Ada")
    press(page, "Other…", "A move that is not offered", re.compile("play", re.I))
    is_legible(page, "record-form")
    for name in ("Dev", "red", "3"):
        page.locator("#panel").get_by_role("button", name=name, exact=True).click()
    press(page, "Done")
    in_view(page.locator("#notices .notice").first)
    is_legible(page, "record-fault")
    page.reload()
    press(page, "Keep 3 lines")
    expect(page.locator("#notices")).to_contain_text("3 lines kept.")
    assert [found["rule"] for found in table.get("/audit").json()["findings"]] == ["divinare/turn"]


def test_a_change_that_the_store_took_before_it_failed_acts_once_when_sent_again(server, visit):
    def fail_after_the_commit(route):
        route.fetch()
        route.fulfill(status=503, json={"code": "store", "detail": "The store failed."})

    table = server.table()
    page = open_workbench(server, visit, table.id)
    tab(page, "Rule")
    press(page, "File a claim")
    page.get_by_label("Who claims it").fill("Ben")
    page.get_by_label("What is claimed").fill("Too slow")
    page.route("**/claims", fail_after_the_commit, times=1)
    press(page, "File the claim")
    in_view(page.get_by_text("This change was not kept."))
    press(page, "File the claim")
    in_view(page.get_by_text("Claim 1, by Ben: Too slow"))
    assert len(table.get("/audit").json()["claims"]) == 1
    expect(page.locator("#kept-in")).to_be_hidden()
