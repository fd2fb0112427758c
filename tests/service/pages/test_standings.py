"""The live standings on a seat's phone, and in the hall."""

import re
from random import Random

from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.cups import Cup
from tests.service.pages import phone
from tests.service.pages.phone import (
    has_large_targets,
    in_view,
    is_legible,
    open_officials_page,
    seat_link,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit
FIRST = (
    "Ada Ben Cleo Dev Eleonora Finn Gus Hana Ivo Jörg Kim Lena Max Nia Otto Pia Quinn Rui Sam Tao"
)
LAST = "Berg Costa Dubois Eriksen Fischer Gallagher Hoffmann Ito Jansen Kowalczyk"
FIELD = [f"{first} {last}" for first in FIRST.split() for last in LAST.split()]


def large_cup(server):
    """The first of the field wins all three games, and the last loses them."""
    cup, luck = Cup(server, cut=16, name="Winter Open"), Random(1)
    cup.upload([FIELD[0], *luck.sample(FIELD[1:-1], 198), FIELD[-1]] for _ in range(3))
    return cup


def standings_link(table, seat):
    return seat_link(table, seat).replace("#", "/standings#")


def test_the_own_row_and_the_cut_stay_in_view_while_results_come(server, visit):
    cup = large_cup(server)
    table = cup.host([FIELD[0], FIELD[-1], FIELD[50], FIELD[90]], stage="4")
    for seat in table.seats:
        page = visit(standings_link(table, seat))
        own, cut = page.locator(".own .player"), page.locator(".cut td")
        expect(own).to_contain_text(seat)
        for scrolled in (None, 0, 3000, 99_999):
            if scrolled is not None:
                page.locator("#ranks").evaluate("(list, y) => { list.scrollTop = y; }", scrolled)
            in_view(own)
            in_view(cut)
            upper, lower = sorted((own.bounding_box(), cut.bounding_box()), key=lambda b: b["y"])
            assert upper["y"] + upper["height"] <= lower["y"] + 1

    page.locator("#ranks").evaluate("(list) => { list.scrollTop = 1500; }")
    expect(page.locator("#pending")).to_contain_text("1 game is still being played.")
    cup.result(["<b>New</b>", "Newer", "Newest", "Last In"], stage="4")
    expect(page.locator("#you")).to_contain_text("of 204")
    expect(page.locator("#ranks")).to_contain_text("<b>New</b>")
    assert page.locator("#ranks").evaluate("(list) => list.scrollTop") == 1500
    is_legible(page, "seat-standings")
    has_large_targets(page)
    page.get_by_role("link", name="Back to the table").click()
    expect(page).to_have_url(seat_link(table, seat))


def test_a_lost_connection_is_told_with_its_time(server, visit):
    cup = Cup(server)
    cup.result(FIELD[:4])
    page = visit(cup.link())
    expect(page.locator("tbody tr")).to_have_count(4)
    page.route("**/v1/hall*", lambda route: route.abort())
    lost = re.compile(r"The connection is lost\. Nothing has been updated since .*\d:\d\d:\d\d \w+")
    expect(page.locator("#trouble")).to_have_text(lost)
    expect(page.locator("tbody tr")).to_have_count(4)
    page.unroute("**/v1/hall*")
    expect(page.locator("#trouble")).to_be_hidden()

    page = visit(cup.link()[:-1])
    expect(page.locator("#trouble")).to_contain_text("This link does not open the standings.")


def test_the_officials_link_shows_every_player_on_a_screen_that_nobody_scrolls(server, visit):
    cup = large_cup(server)
    page = open_officials_page(server, visit)
    tab(page, "Standings")
    page.locator("#standings").get_by_label("Tournament").select_option(cup.name)
    expect(page.locator("#standings > .made")).to_contain_text("As of ")
    page.get_by_text("Show in the hall").click()
    expect(page.get_by_label("The hall's link", exact=True)).to_have_value(cup.link())
    is_legible(page, "hall-link")

    page = visit("about:blank")
    page.clock.install()
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(cup.link())
    expect(page.locator("#turning")).to_have_text("Page 1 of 3")
    in_view(page.get_by_alt_text("The QR code of this page"))
    in_view(page.locator("section:visible .cut"))
    seen = set()
    for _ in range(3):
        names = page.locator("section:visible bdi")
        seen.update(names.all_inner_texts())
        assert names.evaluate_all(
            "(all) => all.every((name) => name.getBoundingClientRect().bottom < innerHeight)"
        )
        page.clock.fast_forward(12_000)
    assert seen == set(FIELD)
    expect(page.locator("#turning")).to_have_text("Page 1 of 3")
