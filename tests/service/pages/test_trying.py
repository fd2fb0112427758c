from playwright.sync_api import expect

from tests import browser as browsers
from tests import postgres
from tests.service.http import serving
from tests.service.http.serving import UNLIMITED, Server
from tests.service.pages import phone
from tests.service.pages.benches import pasted, uploaded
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
    in_view(page.get_by_role("columnheader", name="As played"))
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


def tried_steps(page):
    page.locator("#notices summary").wait_for()
    return page.locator("#notices details li").all_text_contents()


def try_a_move(page):
    before = page.locator("#caption").inner_text()
    pick_a_move(page)
    press(page, "Try it")
    expect(page.locator("#caption")).to_contain_text("What if")
    expect(page.locator("#caption")).not_to_have_text(before)


def try_on_into_the_next_round(server, visit):
    """Own moves, the next round's market as it was in the game, and an own move again."""
    table = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, table.id, "&at=r6")
    press(page, "Previous step")
    expect(page.locator("#caption")).to_contain_text("r5.")
    tab(page, "Try")
    while not page.get_by_role("button", name="Deal as in the game").count():
        try_a_move(page)
    press(page, "Deal as in the game")
    expect(page.locator("#caption")).to_contain_text("What if: r6.")
    try_a_move(page)
    return page, table


def test_the_odds_are_those_after_the_whole_tried_line(server, visit):
    page, _ = try_on_into_the_next_round(server, visit)
    steps = tried_steps(page)
    with page.expect_request("**/whatif*") as sent:
        press(page, "Odds")
    assert len(sent.value.post_data_json["tried"]) == len(steps)
    in_view(page.get_by_text(f"After all {len(steps)} steps that you tried"))


def test_a_tried_line_outlasts_a_reload_of_its_own_tab_only(server, visit):
    page, _ = try_on_into_the_next_round(server, visit)
    steps = tried_steps(page)
    other = visit(page.url)
    expect(other.locator("#tabs [aria-current=true]")).to_have_text("Table")
    page.reload()
    assert tried_steps(page) == steps
    press(page, "Undo")
    expect(page.locator("#notices details li")).to_have_count(len(steps) - 1)
    tab(page, "Table")
    expect(page.locator("#tabs [aria-current=true]")).to_have_text("Table")
    page.reload()
    expect(page.locator("#tabs [aria-current=true]")).to_have_text("Table")


def test_a_tried_line_is_not_put_into_a_game_that_has_changed(server, visit):
    page, table = try_on_into_the_next_round(server, visit)
    assert table.post("/claims", text="Unrelated", by="Ben").is_success
    page.reload()
    in_view(page.get_by_text("The game has changed since you tried other moves"))


def test_a_branch_is_not_kept_once_its_step_has_another_number(server):
    steps = "Ada: play red 4\nBen: play blue 4\nCleo: play green 4\n"
    table = pasted(server, f"game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n...\n{steps}")
    stage = table.post("/position", outline=True).json()
    seen = {"version": stage["version"], "receipt": stage["receipt"]}
    ref = stage["outline"]["steps"][-2]["ref"]
    branch = {"before": ref, "lines": [{"text": "Ben: play blue 5"}], "receipt": seen["receipt"]}
    assert table.post("/undo", **seen).is_success
    assert table.post("/branches", name="late", **branch).json()["code"] == "stale"
