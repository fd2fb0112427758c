import re
import uuid
from pathlib import Path

from playwright.sync_api import expect

from tests import browser as browsers
from tests import postgres
from tests.service.http import serving
from tests.service.http.serving import UNLIMITED, Server, Table, bearer
from tests.service.pages import phone
from tests.service.pages.phone import (
    in_view,
    is_legible,
    open_officials_page,
    open_workbench,
    pick_a_move,
    placing,
    press,
    slow_network,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit
cluster = postgres.cluster
CASES = Path(__file__).parents[2] / "cases"


def uploaded(server, case):
    """Under an id with a slash, and as a game of its own."""
    id = f"cup/{uuid.uuid4().hex}"
    lines = (CASES / f"{case}.tlog").read_text().splitlines()
    text = "\n".join([f"id: {id}", *(line for line in lines if not line.startswith("id:"))])
    answer = server.client.post(
        f"{server.url}/v1/uploads", content=text, headers=bearer(server.official)
    )
    assert answer.is_success, answer.text
    return Table(server, id.replace("/", "%2F"), {})


def begin(server, visit, way, game, players):
    page = open_officials_page(server, visit)
    tab(page, "New")
    press(page, way)
    page.locator("#new select").select_option(game)
    page.get_by_label("Players, clockwise").fill("\n".join(players))
    page.locator("#new form button").click()
    page.locator("#tabs button").first.wait_for()
    return page, Table(server, re.search("game=([^&]+)", page.url)[1], {})


def rule(page, remedy):
    tab(page, "Rule")
    press(page, remedy)
    sign(page)


def sign(page):
    page.get_by_label("Your name").fill("Judge")
    page.get_by_label("Reason").fill("So it was")
    press(page, "See what it changes")
    page.get_by_role("heading", name="What this ruling would do").wait_for()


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


def test_a_fault_is_in_view_and_one_of_its_legal_branches_is_assigned(server, visit):
    table = uploaded(server, "divinare/space-taken-0")
    page = open_workbench(server, visit, table.id)
    in_view(page.locator("#notices .notice").first)
    is_legible(page, "workbench-fault")
    press(page, "Legal moves instead")
    expect(page.locator("#panel h2")).to_contain_text("Legal moves in place of")
    is_legible(page, "workbench-legal")
    page.locator("#panel .item").first.click()
    expect(page.locator("#notices")).to_contain_text("carried")
    if page.get_by_role("button", name="Play on…").count():
        press(page, "Play on…", "By the original moves, to the end")
    press(page, "Keep…")
    page.get_by_label("Its name").fill("as it should be")
    press(page, "Keep the branch", "Assign its result")
    sign(page)
    is_legible(page, "rule-assign")
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled:").filter(visible=True))
    expect(page.locator("#panel")).to_contain_text("A ruling assigns it, so it cannot change.")
    is_legible(page, "workbench-game")
    assert table.get("/audit").json()["verdict"] == "ruled"


def test_a_ruling_is_previewed_and_shown_again_if_the_game_moves_on(server, visit):
    table = server.table("spyrium", ["Ada", "Ben"])
    table.play(placing, steps=3)
    for by in ("Ada", "Ben"):
        table.post("/claims", text="No", by=by)
    page = open_workbench(server, visit, table.id)
    tab(page, "Rule")
    page.get_by_role("button", name="Go back").wait_for()
    is_legible(page, "rule-list")
    press(page, "Go back")
    page.get_by_label("It answers claim 2").check()
    is_legible(page, "rule-form")
    sign(page)
    expect(page.locator("#panel")).to_contain_text("1 line taken out")
    table.play(placing, steps=1)
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("The game has moved on"))
    expect(page.locator("#panel")).to_contain_text("2 lines taken out")
    is_legible(page, "rule-preview")
    press(page, "Confirm the ruling")
    expect(page.locator("#panel")).to_contain_text("Claim 1, by Ada: No (open)")
    expect(page.locator("#panel")).to_contain_text("Claim 2, by Ben: No (answered by ruling 1)")


def test_void_asks_before_it_opens_the_hands(server, visit):
    table = server.table()
    page = open_workbench(server, visit, table.id)
    rule(page, "Void the game")
    in_view(page.get_by_text("opens every hand"))
    is_legible(page, "workbench-opens-hands")
    assert not table.view()["finished"]


def test_an_official_reads_a_claim_with_the_hands_closed(server, visit):
    table = server.table()
    table.post("/claims", text="Cleo holds three greens", by="Ada")
    page = open_workbench(server, visit, table.id)
    tab(page, "Rule")
    in_view(page.get_by_text("Claim 1, by Ada: Cleo holds three greens"))
    press(page, "File a claim")
    in_view(page.get_by_text("the other players see only that there is a claim"))
    is_legible(page, "workbench-claim")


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


def pasted(server, text):
    id = uuid.uuid4().hex
    answer = server.client.post(
        f"{server.url}/v1/uploads", content=f"id: {id}\n{text}", headers=bearer(server.official)
    )
    assert answer.is_success, answer.text
    return Table(server, id, {})


def test_a_wrong_round_is_opened_at_its_finding_and_corrected(server, visit):
    text = (CASES / "answers/corrected-once.tlog").read_text().partition("ruling")[0]
    table = pasted(server, text)
    page = open_workbench(server, visit, table.id)
    in_view(page.locator("#notices .notice").filter(has_text="gives Ada 11"))
    press(page, "Rule on it", "Correct the totals")
    is_legible(page, "rule-correct")
    sign(page)
    expect(page.locator("#panel")).to_contain_text("Ada has 14 in round 2")
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled:").filter(visible=True))
    assert table.get("/audit").json()["official"]["Ada"] == 23
    rounds = page.locator("#panel .rounds tr.points td:nth-child(2)")
    expect(rounds).to_have_text(["+4", "+10", "+3", "+6"])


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


def test_a_line_is_corrected_to_a_legal_move_and_the_ruling_overturned(server, visit):
    table = uploaded(server, "divinare/space-taken-0")
    page = open_workbench(server, visit, table.id)
    press(page, "Rule on it", "Correct a line")
    expect(page.locator("select[name=line] option").first).to_be_attached()
    sign(page)
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled:").filter(visible=True))
    rule(page, "Overturn a ruling")
    press(page, "Confirm the ruling")
    expect(page.locator("#panel")).to_contain_text("Overturned by ruling 2.")
    correction, _ = table.get("/audit").json()["rulings"]
    assert correction["decision"].startswith("replace ")
