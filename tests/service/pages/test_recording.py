import re

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests import postgres
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import begin, pasted, sign
from tests.service.pages.phone import (
    double_tap,
    has_large_targets,
    in_view,
    is_legible,
    open_workbench,
    pick_a_move,
    press,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit
cluster = postgres.cluster


ADA, BEN = "Ada: play red 4", "Ben: play red 5"
PLAYED = f"game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n...\n{ADA}\n{BEN}\n"


def lines(table):
    body = table.get("/record").text.partition("round 1\n")[2]
    return [line for line in body.splitlines() if line]


def recording(server, visit, table):
    return open_workbench(server, visit, table.id, "&mode=record")


def turn_of(page, name):
    expect(page.locator("#turn")).to_have_text(f"To move: {name}")
    expect(page.locator("body")).not_to_have_class(re.compile("sending"))


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_real_table_is_tapped_in_with_its_holes_and_an_illegal_move(server, visit):
    page, table = begin(server, visit, "Record a game", "divinare", ["Ada", "Ben", "Cleo", "Dev"])
    is_legible(page, "record-start")
    press(page, "Skip ahead", "To a later point", "Now the move")
    pick_a_move(page, "Ada")
    is_legible(page, "record-move")
    press(page, "Add")
    turn_of(page, "Ben")
    press(page, "Other…", "A move that is not offered", re.compile("play", re.I))
    is_legible(page, "record-form")
    for name in ("Dev", "red", "3"):
        page.locator("#panel").get_by_role("button", name=name, exact=True).click()
    press(page, "Done")
    in_view(page.locator("#notices .notice").first)
    is_legible(page, "record-fault")
    assert [found["rule"] for found in table.get("/audit").json()["findings"]] == ["divinare/turn"]


def test_one_undo_takes_back_one_tap_and_redo_outlasts_a_reload(server, visit):
    table = pasted(server, PLAYED)
    page = recording(server, visit, table)
    press(page, "Skip ahead", "To the next round")
    expect(page.locator("#turn")).not_to_have_text("To move: Cleo")
    press(page, "Undo")
    in_view(page.get_by_text("Taken out:"))
    is_legible(page, "record-undone")
    has_large_targets(page)
    assert lines(table) == ["...", ADA, BEN]
    page.reload()
    press(page, "Redo")
    in_view(page.get_by_text("Written down:"))
    assert lines(table) == ["...", ADA, BEN, "...", "round 2"]


def test_any_line_is_edited_in_its_form_or_deleted_or_put_in(server, visit):
    table = pasted(server, PLAYED)
    page = recording(server, visit, table)
    panel = page.locator("#panel")
    press(page, "Edit…")
    is_legible(page, "edit-list")
    press(page, "r1.1")
    expect(panel.locator("fieldset .primary")).to_have_text(["Ada", "red", "4"])
    is_legible(page, "edit-form")
    has_large_targets(page)
    panel.get_by_role("button", name="3", exact=True).click()
    press(page, "Done")
    in_view(page.get_by_text("Written down:"))
    is_legible(page, "edit-done")
    assert lines(table) == ["...", "Ada: play red 3", BEN]
    press(page, "Edit…", "r1.1", "Put a forgotten line in", re.compile("play", re.I))
    for name in ("Cleo", "blue", "2"):
        panel.get_by_role("button", name=name, exact=True).click()
    press(page, "Done")
    in_view(page.get_by_text("Written down: Cleo"))
    press(page, "Edit…", "r1.3", "Delete")
    turn_of(page, "Ben")
    assert lines(table) == ["...", "Cleo: play blue 2", "Ada: play red 3"]
    assert table.get("/audit").json()["rulings"] == []


def test_a_sum_and_the_first_round_are_edited_and_a_double_tap_undoes_one(server, visit):
    move = "Ada: activate b2 from b1-b2 paid"
    table = pasted(server, f"game: spyrium\nplayers: Ada, Ben\nround 2\n...\n{move} 7\n")
    page = recording(server, visit, table)
    for line, was, now in (("r2.1", "7", "9"), ("Round 2 begins", "2", "1")):
        press(page, "Edit…", line)
        field = page.locator("#panel input[type=number]").filter(visible=True).first
        expect(field).to_have_value(was)
        is_legible(page, f"edit-spyrium-{was}")
        field.fill(now)
        press(page, "Done")
        in_view(page.get_by_text("Written down:"))
    assert lines(table) == ["...", f"{move} 9"]
    undone = page.get_by_text("Written down: Round 2 begins.")
    double_tap(page.get_by_role("button", name="Undo"), between=undone.wait_for)
    press(page, "Edit…")
    assert f"round 2\n...\n{move} 9" in table.get("/record").text


def test_a_second_tab_is_told_that_the_game_moved_on_and_catches_up(server, visit):
    table = pasted(server, PLAYED)
    first, second = recording(server, visit, table), recording(server, visit, table)
    for page in (first, second):
        pick_a_move(page)
    press(first, "Add")
    turn_of(first, "Ada")
    press(second, "Add")
    in_view(second.get_by_text("your tap was not written down"))
    turn_of(second, "Ada")
    is_legible(second, "record-moved-on")
    assert len(lines(table)) == 4
    press(second, "Undo")
    turn_of(second, "Cleo")
    press(first, "Undo")
    in_view(first.get_by_text("your tap was not written down"))
    assert lines(table) == ["...", ADA, BEN]
    turn_of(first, "Cleo")
    press(first, "Redo")
    turn_of(first, "Ada")
    second.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    turn_of(second, "Ada")


def test_a_lost_answer_doubles_no_line_across_a_reload_and_a_killed_server(tmp_path, visit):
    with serving.Server(tmp_path / "games.sqlite", *serving.UNLIMITED) as own:
        table = pasted(own, PLAYED)
        page = recording(own, visit, table)
        pick_a_move(page)
        page.route("**/lines", lose_the_answer)
        press(page, "Add")
        in_view(page.get_by_text("Still trying"))
        is_legible(page, "record-waiting")
        page.reload()
        in_view(page.get_by_text("Still trying"))
        own.restart()
        page.unroute("**/lines")
        turn_of(page, "Ada")
        assert len(lines(table)) == 4

        pick_a_move(page)
        own.kill()
        press(page, "Add")
        in_view(page.get_by_text("Still trying"))
        own.restart()
        turn_of(page, "Ben")
        assert len(lines(table)) == 5
        press(page, "Undo")
        turn_of(page, "Ada")
        assert len(lines(table)) == 4


def test_a_signed_game_names_the_way_to_correct_its_result(server, visit):
    table = pasted(server, f"{PLAYED}result Ada 3, Ben 2, Cleo 1\n")
    page = recording(server, visit, table)
    in_view(page.get_by_text("This game's result is signed"))
    expect(page.get_by_role("button", name=re.compile("Undo|Edit…"))).to_have_count(0)
    is_legible(page, "record-signed")
    press(page, "Correct the result")
    press(page, "Correct the totals")
    page.get_by_label("Right total of Ben").fill("12")
    sign(page)
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled:").filter(visible=True))
    assert table.get("/audit").json()["official"] == {"Ada": 3, "Ben": 12, "Cleo": 1}


@pytest.mark.parametrize(("at", "step"), [("r1.1", "r1.1"), ("r1.turn", "r1.2"), ("result", "")])
def test_a_link_opens_rule_at_a_step_a_declaration_or_the_result(server, visit, at, step):
    table = pasted(server, f"{PLAYED}turn Cleo\nCleo: ?\nresult Ada 3, Ben 2, Cleo 1\n")
    page = open_workbench(server, visit, table.id, f"&mode=rule&at={at}")
    expect(page.locator("#tabs [aria-current=true]")).to_have_text("Rule")
    expect(page.locator("#trouble")).to_be_hidden()
    tab(page, "Table")
    expect(page.locator("#caption")).to_contain_text(step or "result is signed")


def test_whose_turn_it_is_stays_in_view_in_every_tab(server, visit):
    page = recording(server, visit, pasted(server, PLAYED))
    for name in ("Table", "Game", "Record", "Rule", "Try"):
        tab(page, name)
        expect(page.locator("#tabs [aria-current=true]")).to_have_text(name)
        page.evaluate("for (const e of document.querySelectorAll('.middle')) e.scrollTop = 9e3")
        in_view(page.locator("#turn"))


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
