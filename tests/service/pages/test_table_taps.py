"""No tap at the live table does more than it meant."""

import re

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.live_tables import (
    before_the_rounds_last_card,
    opening_with,
    played_until,
)
from tests.service.pages.phone import (
    in_view,
    is_legible,
    middle_of,
    pick_a_move,
    press,
    seat_link,
    slow_network,
    tap_at,
)

server, browser, visit = serving.server, browsers.browser, phone.visit


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


# In these tests the page's clock jumps a second at each tap, so only the layout protects.


@pytest.mark.parametrize("size", [(320, 568), (390, 720), (720, 390), (1280, 800)])
def test_confirm_never_lies_where_an_answer_did(server, visit, size):
    page = visit(seat_link(opening_with("latecomer", server), "Ada"))
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    press(page, "Place a worker")
    confirm = page.locator("#confirm")
    expect(confirm).to_be_disabled()
    for index in range(12):
        answer = page.locator("#moves .choices button").nth(index)
        answer.scroll_into_view_if_needed()
        tapped = answer.bounding_box()
        answer.tap()
        expect(confirm).to_be_enabled()
        in_view(confirm)
        assert not overlap(tapped, confirm.bounding_box())
        page.locator(".picked-choice").last.tap()


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_second_tap_on_confirm_leaves_the_scoring_in_view(server, visit, is_slow):
    table, seat = before_the_rounds_last_card(server)
    page = visit(seat_link(table, seat))
    pick_a_move(page)
    confirm, go_on = page.locator("#confirm"), page.locator("#go-on")
    point, box = middle_of(confirm), confirm.bounding_box()
    if is_slow:
        with slow_network(page, "**/steps"):
            tap_at(page, point)
            tap_at(page, point)
    else:
        tap_at(page, point)
    expect(go_on).to_be_visible()
    tap_at(page, point)
    in_view(page.get_by_role("heading", name="Round 1 is scored"))
    tapped = go_on.bounding_box()
    assert not overlap(box, tapped)
    go_on.tap()
    page.locator("#moves .choices").wait_for()
    for button in page.locator("#turn button:visible").all():
        assert not overlap(tapped, button.bounding_box())


def test_the_only_move_is_not_made_by_a_tap_on_confirm_alone(server, visit):
    table, view = played_until(lambda view: len(view["moves"]) == 1, server)
    page = visit(seat_link(table, view["seat"]))
    expect(page.locator("#moves .choices button")).to_have_count(1)
    expect(page.locator("#confirm")).to_be_disabled()
    page.locator("#moves .choices button").tap()
    expect(page.locator("#confirm")).to_be_enabled()


def test_a_second_press_of_enter_answers_nothing_and_tab_leads_on(server, visit):
    table = opening_with("sell", server)
    page = visit(seat_link(table, "Ada"))
    page.get_by_role("button", name="Place a worker").focus()
    for key in ("Enter", "Enter", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".picked-choice")).to_have_text(["Place a worker ✕"])
    table.post("/claims", text="Unrelated", by="Ben")
    expect(page.locator("#lines")).to_contain_text("Unrelated")
    for key in ("Tab", "Enter", "Enter", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".chosen")).to_be_focused()
    for key in ("Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#waiting")).to_have_text("Waiting for Ben.")
    expect(page.locator("#refusal")).to_be_hidden()


def only_replacement(view):
    """Of a card whose every purchase from one gap demolishes the same building."""
    for move in view["moves"]:
        found = re.fullmatch(r".*: activate (\w+) \S+ from (\S+) replacing (\S+)", move)
        start = move.partition(" replacing")[0]
        if found and sum(other.startswith(start) for other in view["moves"]) == 1:
            return found.groups()
    return None


def test_the_only_replacement_is_asked_about_and_its_loss_is_named(server, visit):
    table, view = played_until(only_replacement, server)
    slot, gap, old = only_replacement(view)
    owned = view["state"]["players"][view["seat"]]["buildings"]
    points = next(card["points"] for card in owned if card["id"] == old)
    page = visit(seat_link(table, view["seat"]))
    press(page, "Take a card")
    for spot in (slot, gap):
        page.locator(f"#board [data-spot='{spot}']").tap()
    expect(page.locator("#moves .choices b")).to_have_text("Where is it built?")
    expect(page.locator("#confirm")).to_be_disabled()
    is_legible(page, "table-replacement-asked")
    press(page, f"In place of {old}")
    loss = f"loses its {points} point" if points else "no points"
    expect(page.locator(".chosen b")).to_contain_text(re.compile(f"Demolishes {old}, .*{loss}"))
    in_view(page.locator(".tl-slot.picked"))
    is_legible(page, "table-replacement")


def test_an_events_buttons_give_the_tokens_value(server, visit):
    table = opening_with("windfall", server)
    [token] = table.view()["state"]["current"]["tokens"]
    page = visit(seat_link(table, "Ada"))
    press(page, "Use the event")
    points = "1 point" if token == 1 else f"{token} points"
    expect(page.locator("#moves .choices button")).to_have_text(
        [f"£{token}", f"{token} spyrium", points]
    )
    expect(page.locator(".tl-current")).to_contain_text(f"£{token}, or")
    expect(page.locator("#lines")).not_to_contain_text("£(token)")


def test_the_cards_that_are_tapped_are_marked_and_given(server, visit):
    table = server.table()
    page = visit(seat_link(table, "Ada"))
    page.locator("#moves .choices").wait_for()
    cards, hand = page.locator("#own .tl-hand .tl-card"), table.view("Ada")["state"]
    hand = hand["players"]["Ada"]["hand"]
    page.locator(f"#board .tl-track[data-spot={hand[0]}] > p").tap()  # a board is no card
    for index in (5, 1, 3, 1, 0):
        cards.nth(index).tap()
    table.post("/steps", "Ben", step=table.view("Ben")["moves"][0])
    expect(page.locator("#lines")).to_contain_text("Ben gives")
    marked = cards.evaluate_all("(all) => all.map((card) => card.matches('.tl-marked'))")
    assert marked == [True, False, False, True, False, True]
    is_legible(page, "table-giving")
    press(page, "Confirm")
    expect(page.locator("#waiting")).to_have_text("Waiting for Cleo, Dev.")
    gave = table.view("Ada")["state"]["players"]["Ada"]["gave"]
    assert sorted(gave) == sorted(hand[index] for index in (0, 3, 5))
