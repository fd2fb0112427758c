import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL, PATIENCE

server, browser = serving.server, browsers.browser
expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture
def visit(browser):
    """Opens a link on a phone. No page may fail in its script."""
    failures = []
    with browser.new_context(viewport={"width": 390, "height": 780}) as context:
        context.on("weberror", lambda failure: failures.append(failure.error))

        def opened(link):
            page = context.new_page()
            page.goto(link)
            return page

        yield opened
    assert failures == []


def link(table, seat):
    return f"{table.server.url}/games/{table.id}#{table.seats[seat]}"


def tap(page, move):
    for choice in ("place", move):
        page.locator("#moves").get_by_role("button", name=choice).click()
    page.get_by_role("button", name="Confirm").click()


def test_moves_made_on_two_seats_pages_arrive_on_each_other(server, visit):
    table = server.table("spyrium", ["<b>Ada", "Ben"])
    ada, ben = (visit(link(table, seat)) for seat in table.seats)
    expect(ben.locator("#waiting")).to_have_text("Waiting for <b>Ada.")
    tap(ada, "a1-a2")
    expect(ben.locator("#lines li").first).to_have_text("r1.4 <b>Ada places a worker in a1-a2.")
    tap(ben, "b2-c2")
    expect(ada.locator("#lines li").first).to_have_text("r1.5 Ben places a worker in b2-c2.")
    assert ada.evaluate("document.documentElement.scrollWidth") == 390
    table.post("/tokens", seat="Ben")
    expect(ben.locator("#trouble")).to_contain_text("has been replaced")


def test_a_move_whose_answer_is_lost_is_sent_again_and_acts_once(server, visit):
    table = server.table()
    page = visit(link(table, "Ada"))
    page.route("**/steps", lambda route: (route.fetch(), route.abort()), times=1)
    for _ in range(3):  # at most one choice for each card
        page.locator("#moves button").last.click()
    table.post("/steps", "Ben", step=table.view("Ben")["moves"][0])
    expect(page.locator("#lines li").first).to_contain_text("Ben gives 3 unseen cards")
    with page.expect_response("**/steps") as second:
        page.get_by_role("button", name="Confirm").click()
    assert (second.value.status, second.value.json()["step"]) == (201, "r1.6")
    expect(page.locator("#refusal")).to_be_hidden()
    assert table.view()["state"]["to_move"] == ["Cleo", "Dev"]


def test_an_official_makes_a_table_and_ends_it_and_a_player_opens_its_replay(server, visit):
    desk = visit(server.url)
    desk.get_by_label("The officials' token").fill(OFFICIAL)
    desk.get_by_role("button", name="Sign in").click()
    desk.get_by_label("Players").fill("Zoë\nYan\nXi\nWil")
    for form in ("#create", "#scoring"):
        desk.locator(form).get_by_label("Tournament").fill("Pages Cup")
    desk.get_by_role("button", name="Create the table").click()
    seat = visit(desk.get_by_label("The link of Zoë").input_value())
    expect(seat.locator("h1")).to_have_text("Zoë · Divinare")

    desk.get_by_role("row").filter(has_text="Pages Cup").get_by_role("button").click()
    for name, value in {"ruling": "close", "by": "Judge", "reason": "Out of time"}.items():
        desk.locator(f"#rulings [name={name}]").fill(value)
    desk.get_by_role("button", name="Make the ruling").click()
    expect(desk.locator("#audit")).to_contain_text("1. close, by Judge: Out of time")
    expect(desk.locator("#standings tr").filter(has_text="Zoë")).to_contain_text("11/4")
    with desk.expect_popup() as report:
        desk.get_by_role("link", name="Report").click()
    expect(report.value.locator("body")).to_contain_text("Out of time")

    seat.get_by_role("link", name="Open the replay").click()
    seat.get_by_role("button", name="Next step").click()
    expect(seat.locator("#caption")).to_contain_text("dealt")


def test_a_card_among_the_moves_is_named_with_its_price(server, visit):
    table = server.table("spyrium", ["Ada", "Ben"])
    market = table.view("Ada")["state"]["market"]
    slot = min(market, key=lambda name: market[name]["price"] or 99)
    gap = next(m for m in table.view("Ada")["details"] if slot in m["fields"].get("gap", ""))
    table.post("/steps", "Ada", step=gap["text"])
    table.post("/steps", "Ben", step="Ben: pass")
    page = visit(link(table, "Ada"))
    page.locator("#moves").get_by_role("button", name="activate").click()
    expect(page.locator("#moves")).to_contain_text(f"{market[slot]['id']} £{market[slot]['price']}")


def test_an_official_answers_one_of_two_claims_and_seats_a_bot(server, visit):
    table = server.table("spyrium", ["Ada", "Ben"])
    for by in ("Ada", "Ben"):
        table.post("/claims", text="No", by=by)
    table.rule("forfeit Ada")
    desk = visit(server.url)
    desk.get_by_label("The officials' token").fill(OFFICIAL)
    desk.get_by_role("button", name="Sign in").click()
    desk.get_by_role("button", name=table.id).click()
    expect(desk.locator("#audit")).to_contain_text("still waits for the moves of Ada")
    desk.get_by_role("button", name="Bot for Ada").click()
    desk.get_by_label("Answers claim 2").check()
    for name, value in {"by": "Judge", "reason": "She left"}.items():
        desk.locator(f"#rulings [name={name}]").fill(value)
    desk.get_by_role("button", name="Make the ruling").click()
    expect(desk.locator("#audit")).to_contain_text("2. Ben: No (answered by ruling 2)")
    expect(desk.locator("#audit")).to_contain_text("1. Ada: No (open)")
    assert table.view()["state"]["to_move"] == ["Ben"]
