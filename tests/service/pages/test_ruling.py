import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests import postgres
from tests.disputes import DOUBTFUL_ROUND, OUT_OF_TURN, PURCHASE, ROUND, TOTAL
from tests.games import sample_text
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import CASES, choose_remedy, pasted, rule, sign, uploaded
from tests.service.pages.phone import (
    has_large_targets,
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
    expect(page.locator("#panel h2")).to_contain_text("Legal moves in")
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
    tab(page, "Game")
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
    expect(page.locator(".fitting button")).to_contain_text(["Dismiss the claim"])
    is_legible(page, "rule-list")
    choose_remedy(page, "Go back")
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
    in_view(page.get_by_text("Ruled:").filter(visible=True))
    tab(page, "Game")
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
    sign(page)
    is_legible(page, "rule-correct")
    expect(page.locator("#panel")).to_contain_text("Ada has 14 in round 2")
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled:").filter(visible=True))
    assert table.get("/audit").json()["official"]["Ada"] == 23
    tab(page, "Game")
    rounds = page.locator("#panel .rounds tr.points td:nth-child(2)")
    expect(rounds).to_have_text(["+4", "+10", "+3", "+6"])


def test_a_line_is_corrected_to_a_legal_move_and_the_ruling_overturned(server, visit):
    table = uploaded(server, "divinare/space-taken-0")
    page = open_workbench(server, visit, table.id)
    press(page, "Rule on it")
    choose_remedy(page, "Correct a line")
    expect(page.get_by_label("What really happened")).to_have_value("")
    page.get_by_label("What really happened").select_option(index=1)
    sign(page)
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled:").filter(visible=True))
    rule(page, "Overturn a ruling")
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled: Ruling 1 is overturned").filter(visible=True))
    tab(page, "Game")
    expect(page.locator("#panel")).to_contain_text("Overturned by ruling 2.")
    correction, _ = table.get("/audit").json()["rulings"]
    assert correction["decision"].startswith("replace ")


def at_its_finding(server, visit, text, ref):
    table = pasted(server, text)
    return open_workbench(server, visit, table.id, f"&mode=rule&at={ref}"), table


@pytest.mark.parametrize(
    ("text", "ref", "sum", "remedy", "decided"),
    [
        (PURCHASE, "r3.1", "makes 9; Ben paid 7", "Repay the difference", "Ben pays £2"),
        (ROUND, "r2.score", "That makes 14", "Correct the totals", "Ada has 14 in round 2"),
    ],
    ids=["purchase", "round"],
)
def test_four_taps_lead_from_a_finding_to_the_printer(
    server, visit, text, ref, sum, remedy, decided
):
    page, table = at_its_finding(server, visit, text, ref)
    in_view(page.locator("#panel .notice").first.filter(has_text=sum))
    assert page.locator(".fitting button").count() in (2, 3)
    expect(page.get_by_role("button", name="Void the game")).to_be_hidden()
    is_legible(page, "rule-finding")
    has_large_targets(page)
    press(page, remedy)
    page.get_by_label("Your name").fill("Kim")
    page.get_by_label("Reason").fill("Seen at once")
    press(page, "Confirm the ruling", "Seal and open the handout")
    expect(page.locator("h1")).to_contain_text("Settled")
    receipt = table.get("/audit").json()["chain"]["receipt"]
    for words in (sum, decided, "Seen at once", receipt, "Sealed with the key"):
        expect(page.locator("main")).to_contain_text(words)
    is_legible(page, "handout")
    page.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
    press(page, "Print")
    expect(page).to_have_title("printed")


def test_a_total_that_cannot_be_recomputed_is_asked_for(server, visit):
    page, table = at_its_finding(server, visit, TOTAL, "result")
    press(page, "Correct the totals")
    expect(page.get_by_label("Right total of Ada")).to_be_hidden()
    page.get_by_label("Right total of Dev").fill("44")
    sign(page)
    in_view(page.get_by_text("Dev drops from 1st to 2nd"))
    press(page, "Confirm the ruling", "Seal and open the handout")
    expect(page.locator("main")).to_contain_text("Dev drops from 1st to 2nd")
    assert table.get("/audit").json()["official"] == {"Ada": 53, "Dev": 44}


def test_a_penalty_is_set_to_the_player_at_fault_and_deals_with_the_fault(server, visit):
    _title, _, text = sample_text("spyrium").partition("\n")
    page, table = at_its_finding(server, visit, text, "r6.8")
    press(page, "Take points off Ben")
    expect(page.get_by_label("Which player")).to_have_value("p2")
    page.get_by_label("How many points").fill("2")
    sign(page)
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled: Ben loses 2 points."))
    assert table.get("/audit").json()["verdict"] == "ruled"


def test_with_no_finding_no_player_is_chosen(server, visit):
    page = open_workbench(server, visit, server.table().id)
    tab(page, "Rule")
    choose_remedy(page, "Warn a player")
    expect(page.get_by_label("Which player")).to_have_value("")


def test_a_sealed_game_says_so_until_it_changes(server, visit):
    table = pasted(server, PURCHASE + "ruling repay r3.1 by Kim: Seen at once\n")
    table.post("/seal")
    page = open_workbench(server, visit, table.id, "&mode=game")
    in_view(page.locator("#panel").get_by_text("Settled."))
    in_view(page.locator("#panel").get_by_text("Sealed.", exact=True))
    rule(page, "Void the game")
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("needs sealing again"))


def test_a_miscopied_line_is_corrected_in_its_own_form(server, visit):
    page, table = at_its_finding(server, visit, ROUND, "r2.score")
    press(page, "Correct a line", "Change what it says")
    expect(page.get_by_role("spinbutton", name="Ada")).to_have_value("11")
    page.get_by_role("spinbutton", name="Ada").fill("14")
    press(page, "Done")
    sign(page)
    in_view(page.get_by_text("The sheet has Ada 14, Ben 12, Cleo 5, Dev 4."))
    press(page, "Confirm the ruling")
    in_view(page.get_by_text("Ruled:").filter(visible=True))
    assert table.get("/audit").json()["findings"][0]["ruling"] == 1


def test_a_move_out_of_turn_is_ruled_on_as_the_judge_saw_it(server, visit):
    page, _ = at_its_finding(server, visit, OUT_OF_TURN, "r1.6")
    readings = ["If Ada moved out of turn:", "If a step by Cy was not written down:"]
    expect(page.locator(".fitting > p")).to_have_text(readings)
    is_legible(page, "rule-two-readings")
    press(page, "Take points off Ada")
    page.get_by_label("How many points").fill("2")
    sign(page)
    press(page, "Confirm the ruling", "Seal and open the handout")
    expect(page.locator(".sum")).to_contain_text("Ada acts out of turn")


def test_a_rewind_over_unwritten_play_says_at_least(server, visit):
    page, _ = at_its_finding(server, visit, DOUBTFUL_ROUND, "r1.2")
    press(page, "Go back")
    for words in ("at least 2 steps", "Round 1 was played to its end"):
        expect(page.locator("#panel")).to_contain_text(words)
    is_legible(page, "rule-rewind")
    tab(page, "Game")
    expect(page.locator("#panel")).to_contain_text("Doubtful finding at the points of round 1")
