"""What the live table shows as the game goes on: scorings, income, rulings, and after a sleep."""

import re

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.live_tables import (
    building,
    passing,
    play_to_round,
    played_until,
    view_of_mover,
)
from tests.service.pages.phone import (
    has_large_targets,
    in_view,
    is_legible,
    pick_a_move,
    press,
    seat_link,
)

server, browser, visit = serving.server, browsers.browser, phone.visit


def test_each_rounds_income_is_shown_until_the_seat_has_moved(server, visit):
    table = server.table("spyrium", ["Ada", "Ben"])
    page = visit(seat_link(table, "Ada"))
    income = page.locator("#income")
    # Each starts with £8 and a residence of 2.
    expect(income).to_contain_text("Ada's income is £2: £8 + £2 = £10.")
    table.play(passing, steps=1)
    expect(income).to_be_hidden()
    table.play(passing, steps=1)
    expect(income).to_contain_text("Ben's income is £2: £10 + £2 = £12.")
    table.play(passing, steps=1)
    expect(page.locator("#latest")).to_contain_text("Ben passes.")
    in_view(income)
    is_legible(page, "table-income")
    expect(page.locator("#lines .round").last).to_contain_text("£8 + £2 = £10")


def owned(view, seat):
    return view["state"]["players"][seat]["buildings"]


@pytest.mark.parametrize("ending", ["played out", "closed"])
def test_spyriums_end_scoring_is_shown_with_its_sums(server, visit, ending):
    table, view = played_until(lambda view: any(c["points"] for c in owned(view, "Ada")), server)
    page = visit(seat_link(table, "Ben"))
    if ending == "closed":
        table.rule("close")
    else:
        while mover := view_of_mover(table):
            ends = (m for m in mover["moves"] if re.search(": (pass|cash|choose)", m))
            table.post("/steps", mover["seat"], step=max(ends))
    in_view(page.get_by_role("heading", name="The end scoring"))
    recap, final = page.locator("#recap"), table.view()
    for card in owned(view, "Ada"):
        expect(recap).to_contain_text(re.compile(rf"Ada for {card['id']} .*: \+{card['points']}\."))
    said = re.search(r"Ada: (\d+) in play \+ (\d+) at the end = (\d+)\.", recap.inner_text())
    in_play, at_the_end, total = map(int, said.groups())
    assert in_play + at_the_end == total == final["scores"]["Ada"]
    assert at_the_end >= sum(card["points"] for card in owned(view, "Ada"))
    is_legible(page, f"table-end-{ending}")


def top_row(view):
    return re.findall(r": cash ([abc]1) ", " ".join(view["moves"]))


def test_a_picked_card_lies_clear_of_a_large_district(server, visit):
    def fits(view):
        return len(owned(view, view["seat"])) >= 4 and top_row(view)

    table, view = played_until(fits, server)
    page = visit(seat_link(table, view["seat"]))
    press(page, "Take money")
    page.locator("#middle").evaluate("(middle) => { middle.scrollTop = middle.scrollHeight; }")
    card = page.locator(f"#board [data-spot={top_row(view)[0]}]")
    card.dispatch_event("click")
    plate = page.locator("#own").bounding_box()
    assert card.bounding_box()["y"] >= plate["y"] + plate["height"]
    in_view(card)
    is_legible(page, "table-district")


def test_what_is_opened_and_scrolled_stays_when_anyone_moves(server, visit):
    table, _ = played_until(lambda view: owned(view, "Ada") and owned(view, "Ben"), server)
    page = visit(seat_link(table, "Ada"))
    page.set_viewport_size({"width": 390, "height": 480})
    for holder in ("#district", "#board"):
        page.locator(f"{holder} details").first.evaluate("(card) => { card.open = true; }")
    middle, rows = page.locator("#middle"), page.locator("#lines > li")
    middle.evaluate("(middle) => { middle.scrollTop = 120; }")
    count = rows.count()
    table.play(building, steps=1)
    expect(rows).not_to_have_count(count)
    expect(page.locator("#middle details[open]")).to_have_count(2)
    assert middle.evaluate("(middle) => middle.scrollTop") == 120


def test_the_history_keeps_its_place_and_what_is_opened(server, visit):
    table = server.table()
    play_to_round(table, 2)
    page = visit(seat_link(table, "Ada"))
    press(page, "History")
    page.locator("#lines summary").click()
    page.locator("#history").evaluate("(history) => { history.scrollTop = 300; }")
    top = page.locator("#lines summary").bounding_box()["y"]
    table.play(steps=2)
    table.rule("warn Ben")
    expect(page.locator("#lines .ruling")).to_have_count(1)
    expect(page.locator("#lines details[open]")).to_have_count(1)
    assert page.locator("#lines summary").bounding_box()["y"] == pytest.approx(top, abs=3)


@pytest.mark.parametrize("was_read", [True, False])
def test_a_rewind_over_a_rounds_end_shows_no_scoring_until_the_new_one(server, visit, was_read):
    table = server.table()
    last = play_to_round(table, 3)[-1]["step"]
    page = visit(seat_link(table, "Ada"))
    scored = page.get_by_role("heading", name="Round 2 is scored")
    in_view(scored)
    if was_read:
        press(page, "Go on")
    assert table.rule(f"rewind {last}").status_code == 201
    expect(page.locator("#news")).to_be_visible()
    for seen in (page, visit(seat_link(table, "Ben"))):
        expect(seen.locator("#board .tl-doing")).to_be_visible()
        expect(seen.locator("#recap")).to_be_hidden()
    table.play(steps=1)
    in_view(scored)


def test_every_ruling_is_shown_until_it_is_closed(server, visit):
    table = server.table("spyrium", ["Ada", "Ben"])
    page = visit(seat_link(table, "Ada"))
    for ruling, reason in (
        ("warn Ben", "first"),
        ("warn Ada", "w" * 4000),
        ("warn Ben", "a " * 2000),
    ):
        assert table.post("/rulings", ruling=ruling, by="Judge", reason=reason).status_code == 201
    play_to_round(table, 6, passing)
    table.play(passing, steps=1)
    rulings = page.locator("#news .notice")
    expect(rulings).to_have_count(3)
    press(page, "Place a worker")
    rulings.first.locator("summary").tap()
    is_legible(page, "table-rulings")
    for part in (*page.locator("#turn button:visible").all(), rulings.first.get_by_role("button")):
        in_view(part)
    assert page.locator("#middle").bounding_box()["height"] > 250
    has_large_targets(page)
    rulings.nth(1).get_by_role("button", name="Close").tap()
    page.reload()
    expect(rulings).to_have_text([re.compile("^Ruling 3"), re.compile("^Ruling 1")])
    expect(visit(seat_link(table, "Ben")).locator("#news .notice")).to_have_count(3)
    press(page, "Close", "Close")
    expect(page.locator("#news")).to_be_hidden()


# A stream falls silent as over a sleep, and the next request waits for `answer()`.
_SLEEPY = """{
  const real = fetch;
  let sleeps = 0;
  window.sleep = () => { sleeps += 1; };
  window.fetch = async (path, options) => {
    if (!path.includes("/stream")) return real(path, options);
    const begunAt = sleeps;
    if (sleeps) await new Promise((done) => { window.answer = done; });
    const transform = (chunk, onward) => { if (sleeps === begunAt) onward.enqueue(chunk); };
    const { body } = await real(path, options);
    return new Response(body.pipeThrough(new TransformStream({ transform })));
  };
}"""


@pytest.mark.parametrize(
    "waking",
    [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
        "dispatchEvent(new Event('online'))",
    ],
)
def test_a_woken_phone_offers_no_move_until_it_has_the_table(server, visit, waking):
    table = server.table("spyrium", ["Ada", "Ben"])
    page = visit(seat_link(table, "Ada"))
    page.add_init_script(_SLEEPY)
    page.clock.install()
    page.reload()
    pick_a_move(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)  # so no timer comes to the rescue
    page.evaluate("sleep()")
    table.play(passing, steps=1)
    page.evaluate(waking)
    expect(page.locator("#waiting")).to_have_text("Fetching the table…")
    expect(page.locator("#decide")).to_be_hidden()
    page.evaluate("answer()")
    expect(page.locator("#waiting")).to_have_text("Waiting for Ben.")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_move_that_was_picked_before_a_sleep_is_still_picked(server, visit):
    page = visit(seat_link(server.table(), "Ada"))
    pick_a_move(page)
    page.evaluate("dispatchEvent(new Event('online'))")
    press(page, "Confirm")
    expect(page.locator("#waiting")).to_have_text("Waiting for Ben, Cleo, Dev.")


_REFUSALS = {
    "blocked": """for (const name of ["localStorage", "sessionStorage"]) {
      const get = () => { throw new DOMException("", "SecurityError"); };
      Object.defineProperty(window, name, { get });
    }""",
    "full": """Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };""",
}
_READS_BEFORE_EACH_TAP = "{ let now = 0; performance.now = () => (now += 1000); }"


@pytest.mark.parametrize("storage", _REFUSALS)
def test_a_seat_plays_a_whole_game_without_storage(server, browser, storage):
    table, failures = server.table(players=["Ada", "Ben", "Cleo"]), []
    with browser.new_context(viewport={"width": 390, "height": 720}, has_touch=True) as context:
        context.add_init_script(_REFUSALS[storage])
        context.add_init_script(_READS_BEFORE_EACH_TAP)
        context.on("weberror", lambda failure: failures.append(failure.error))
        page, round_read = context.new_page(), 1
        page.goto(seat_link(table, "Ada"))
        table.rule("warn Ben")
        press(page, "Close")
        while view := view_of_mover(table):
            if view["seat"] != "Ada":
                table.play(steps=1)
                continue
            expect(page.locator("#receipt")).to_have_text(view["receipt"])
            if view["state"]["round"] > round_read:
                round_read += 1
                press(page, "Go on")
            pick_a_move(page)
            with page.expect_response("**/steps"):
                press(page, "Confirm")
        in_view(page.locator("#result"))
        expect(page.locator("#news")).to_be_hidden()
    assert (round_read, failures) == (3, [])
