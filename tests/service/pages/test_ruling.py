from playwright.sync_api import expect

from tests import browser as browsers
from tests import postgres
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import CASES, pasted, rule, sign, uploaded
from tests.service.pages.phone import (
    in_view,
    is_legible,
    open_workbench,
    placing,
    press,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit
cluster = postgres.cluster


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
