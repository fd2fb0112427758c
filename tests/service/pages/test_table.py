import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.live_tables import dealt_until, opening_with
from tests.service.pages.phone import in_view, is_legible, pick_a_move, press, seat_link

server, browser, visit = serving.server, browsers.browser, phone.visit


def gap_on(page, gap):
    page.locator("#moves .choices").wait_for()
    return page.locator(f"#board [data-spot$='{gap}']")


def place(page, gap):
    gap_on(page, gap).click()
    press(page, "Confirm")


def test_moves_tapped_on_two_seats_boards_arrive_on_each_other(server, visit):
    table = opening_with("sell", server, ["<b>Ada", "Ben"])
    ada, ben = (visit(seat_link(table, seat)) for seat in table.seats)
    expect(ben.locator("#waiting")).to_have_text("Waiting for <b>Ada.")
    place(ada, "a1-a2")
    expect(ben.locator("#latest")).to_contain_text("<b>Ada places a worker in a1-a2.")
    is_legible(ben, "table-spyrium")
    place(ben, "b2-c2")
    expect(ada.locator("#lines li").first).to_contain_text("Ben places a worker in b2-c2.")
    table.post("/tokens", seat="Ben")
    expect(ben.locator("#trouble")).to_contain_text("has been replaced")


def test_a_gap_that_the_event_can_fill_too_asks_which_is_meant(server, visit):
    page = visit(seat_link(opening_with("latecomer", server), "Ada"))
    gap_on(page, "a1-a2").click()
    expect(page.locator("#moves .choices button")).to_have_text(["Place a worker", "Use the event"])
    is_legible(page, "table-either")
    press(page, "Place a worker", "Confirm")
    expect(page.locator("#lines li").first).to_contain_text("Ada places a worker in a1-a2.")


def test_news_that_arrives_under_the_finger_does_not_swallow_the_tap(server, visit):
    table = opening_with("sell", server)
    page = visit(seat_link(table, "Ada"))
    page.clock.install()
    gap_on(page, "a1-a2").hover()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)  # so no press is too long
    page.mouse.down()
    table.post("/claims", text="Unrelated", by="Ben")
    page.wait_for_timeout(500)
    page.mouse.up()
    page.clock.resume()
    expect(page.locator("#lines")).to_contain_text("Unrelated")
    expect(page.locator(".chosen")).to_contain_text("a1-a2")


@pytest.mark.parametrize(("slot", "gap"), [("a1", "a1-a2"), ("a3", "a2-a3")])
def test_a_purchase_shows_its_sum_beside_the_market_and_the_money(server, visit, slot, gap):
    table = dealt_until(lambda state: state["market"][slot]["id"] == "residence-1", server)
    for seat in table.seats:
        table.post("/steps", seat, step=f"{seat}: place {gap}")
    page = visit(seat_link(table, "Ada"))
    page.locator("#moves .choices").wait_for()
    page.locator(f"#board .tl-slot[data-spot='{slot}']").click()
    pick_a_move(page, "Take a card")
    chosen = page.locator(".chosen")
    expect(chosen).to_contain_text("£4: price 3, crowd 1; you have £")
    expect(chosen).to_contain_text("Phase I")
    for part in (chosen, page.locator(".tl-slot.picked"), page.locator("#own")):
        in_view(part)
    is_legible(page, f"table-purchase-{slot}")


def test_a_move_whose_answer_is_lost_survives_a_reload_and_acts_once(server, visit):
    table = server.table()
    page = visit(seat_link(table, "Ada"))
    pick_a_move(page)
    in_view(page.locator("#own .tl-hand"))
    is_legible(page, "table-divinare")
    table.post("/claims", text="Unrelated", by="Dev")
    page.route("**/steps", lambda route: (route.fetch(), route.fulfill(status=404, body="proxy")))
    press(page, "Confirm")
    expect(page.locator("#waiting")).to_have_text("Sending…")
    expect(page.locator("#refusal")).to_contain_text("Still trying")
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(page.locator("#waiting")).to_have_text("Waiting for Ben, Cleo, Dev.")
    expect(page.locator("#refusal")).to_be_hidden()


def test_a_round_of_divinare_is_shown_scored_before_the_next(server, visit):
    table = server.table()
    while table.view()["state"]["round"] < 2:
        table.play(steps=1)
    page = visit(seat_link(table, "Ada"))
    in_view(page.get_by_role("heading", name="Round 1 is scored"))
    is_legible(page, "table-scored")
    press(page, "Go on")
    expect(page.locator("#recap")).to_be_hidden()
    in_view(page.locator("#own .tl-hand"))


def test_the_words_of_a_dispute_reach_the_table_when_the_game_ends(server, visit):
    table = server.table(players=["Ada", "Ben", "Cleo"])
    table.post("/claims", text="Cleo holds three greens", by="Ada")
    table.rule("warn Cleo")
    author, page = (visit(seat_link(table, seat)) for seat in ("Ada", "Ben"))
    expect(author.locator("#lines")).to_contain_text("Claim by Ada: Cleo holds three greens")
    expect(page.locator("#news")).to_contain_text("Cleo is warned. (Judge: the words are withheld")
    in_view(page.locator("#news"))
    is_legible(page, "table-withheld")
    press(page, "History")
    in_view(page.get_by_text("Claim by Ada: the words are withheld until the game ends"))
    is_legible(page, "table-withheld-history")
    table.rule("void")
    expect(page.locator("#lines")).to_contain_text("Claim by Ada: Cleo holds three greens")
    table.rule("overturn 2")
    press(page, "Table")
    expect(page.locator("#news")).to_contain_text("so the round is dealt afresh")
    in_view(page.locator("#own .tl-hand"))
    is_legible(page, "table-dealt-afresh")


def test_the_page_follows_rulings_and_the_replay_opens_in_a_new_tab(server, visit):
    table = server.table("spyrium", ["Ada", "Ben"])
    step = table.play(phone.placing, steps=2)[0]["step"]
    page = visit(seat_link(table, "Ben"))
    table.rule(f"rewind {step}")
    expect(page.locator("#lines .step.out")).to_have_count(2)
    in_view(page.locator("#news"))
    table.rule("overturn 1")
    expect(page.locator("#lines .step.out")).to_have_count(0)
    table.rule("adjust Ben +5")
    table.rule("close")
    in_view(page.locator("#result"))
    expect(page.locator("#result")).to_contain_text("Ben")
    expect(page.locator("body")).not_to_contain_text("to move")
    is_legible(page, "table-over")
    replay = visit(server.url + page.locator("#replay").get_attribute("href"))
    press(replay, "Next step")
    expect(replay.locator("#caption")).to_contain_text("r1.1")
