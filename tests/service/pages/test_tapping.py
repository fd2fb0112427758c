import re

from playwright.sync_api import expect

from tests import browser as browsers
from tests import postgres
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import CASES, begin, pasted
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


def test_a_position_is_set_by_tapping_and_one_move_is_checked(server, visit):
    page, _ = begin(server, visit, "Check one move", "spyrium", ["Ada", "Ben"])
    is_legible(page, "set-start")
    page.locator("#board .tl-slot").first.click()
    page.locator("#panel select").filter(visible=True).select_option("mine-2")
    press(page, "Done")
    page.locator("#board [data-spot$='a1-a2']").click()
    is_legible(page, "set-gap")
    for name in ("Ada", "Ben"):
        page.locator("#panel").get_by_role("button", name=name, exact=True).click()
    press(page, "Done")
    page.locator("#board .tl-player").first.click()
    in_view(page.get_by_role("button", name="Done"))
    is_legible(page, "set-player")
    page.get_by_label("Money £").fill("1")
    press(page, "Done", "Now the move")
    is_legible(page, "set-moves")
    press(page, "Other…", "A move that is not offered", "Take a card")
    is_legible(page, "set-form")
    for name in ("Ada", "a1 mine-2", "a1-a2"):
        page.locator("#panel").get_by_role("button", name=name, exact=True).first.click()
    press(page, "Done")
    in_view(page.locator("#notices .notice").filter(has_text="spyrium/funds"))
    is_legible(page, "set-verdict")


def test_an_official_moves_for_an_absent_player(server, visit):
    table = server.table()
    page = open_workbench(server, visit, table.id)
    tab(page, "Move")
    press(page, "Move for Ben")
    pick_a_move(page)
    page.get_by_label("Your name").fill("Judge")
    is_legible(page, "workbench-absent")
    press(page, "Confirm")
    expect(page.locator("#notices")).to_contain_text("The move for Ben is made.")
    assert table.view()["state"]["to_move"] == ["Ada", "Cleo", "Dev"]


def test_a_purchase_that_was_not_affordable_is_asked_about_and_found(server, visit):
    table = pasted(
        server,
        "game: spyrium\nplayers: Ada, Ben\nround 6\n...\nmarket palace - - / - - - / - - -\n"
        "workers a1-b1 Ada Ben\nholds Ada money 11, owns mine-1\nturn Ada\n",
    )
    page = open_workbench(server, visit, table.id, "&mode=record")
    pick_a_move(page, "Ada", "Take a card", "On a new site")
    page.get_by_label("£ really paid").fill("11")
    press(page, "Add")
    in_view(page.locator("#notices .notice").filter(has_text="makes 12; Ada paid 11"))


def test_a_sum_that_cannot_be_told_is_not_green(server, visit):
    table = pasted(server, (CASES / "answers/perhaps-enough.tlog").read_text())
    page = open_workbench(server, visit, table.id, "&mode=record")
    answer = page.locator("#notices .notice").filter(has_text="Cannot tell")
    expect(answer).to_contain_text("who stood in b1-b2")
    expect(answer).not_to_have_class(re.compile("good"))
    is_legible(page, "record-cannot-tell")
