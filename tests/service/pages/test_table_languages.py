"""The live table in German, beside a player who reads English."""

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests import pseudo
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.languages import bypasses_nothing
from tests.service.pages.live_tables import building, opening_with, view_of_mover
from tests.service.pages.phone import has_large_targets, is_legible, pick_a_move, press, seat_link

server, browser, visit = serving.server_of_the_module, browsers.browser, phone.visit
RULED = "Judge", "so it is"


@pytest.mark.parametrize("locale", ["de-DE"])
def test_two_players_at_one_table_read_each_their_own_language(server, visit, browser):
    table = opening_with("sell", server, ["red", "Ben"])  # A name is never translated.
    german = visit(seat_link(table, "red"))
    with browser.new_context(locale="de-DE") as others_phone:
        english = others_phone.new_page()
        english.goto(seat_link(table, "Ben"))
        expect(english.locator("#waiting")).to_have_text("Warten auf red.")
        english.get_by_label("Sprache").select_option(label="English")
        expect(english.locator("#waiting")).to_have_text("Waiting for red.")

        german.locator("#moves .choices").wait_for()
        german.locator("#board [data-spot$='a1-a2']").click()
        press(german, "Bestätigen")
        expect(english.locator("#latest")).to_contain_text("red places a worker in a1-a2.")
        expect(german.locator("#latest")).to_contain_text("red platziert einen Arbeiter")

        english.goto(f"{server.url}/games/{table.id}/standings")
        expect(english.locator("html")).to_have_attribute("lang", "en")


def follow_a_game(server, visit, game, words, check):
    """`words` gives a button's name. `check` is called with each screen and its name."""
    table = server.table(game, ["Ada", "Ben", "Cleo"])
    choose = building if game == "spyrium" else min
    table.play(choose, steps=14)
    page = visit(seat_link(table, view_of_mover(table)["seat"]))
    page.locator("#moves .choices").first.wait_for()
    check(page, "asked")
    pick_a_move(page)
    check(page, "picked")
    page.click("#call")
    check(page, "call")
    press(page, words("Call now", "Jetzt rufen"))
    page.locator("#call-status").wait_for()
    table.rule("adjust Ben -2", claims=[1])
    page.locator("#news .ruling").wait_for()
    check(page, "ruled")
    page.click("#call")
    page.locator("#calling .ruling").wait_for()
    check(page, "answered")
    press(page, words("Back to the table", "Zurück zum Tisch"))
    table.play(choose)
    page.locator("#over").wait_for()
    check(page, "over")
    page.click("#share")
    page.click("#flip")
    page.locator("#shared input").wait_for()
    check(page, "history")
    page.click("#replay")
    page.locator("#caption").wait_for()
    check(page, "replay")
    return page


@pytest.mark.parametrize("locale", ["de-DE"])
@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_every_screen_of_a_game_is_legible_in_german(server, visit, game):
    def check(page, name):
        is_legible(page, f"de-table-{game}-{name}")
        if name != "replay":
            has_large_targets(page)

    page = follow_a_game(server, visit, game, lambda _, german: german, check)
    page.get_by_label("Sprache").select_option("en")
    expect(page.locator("#moves-tab")).to_contain_text("Moves")


@pytest.mark.parametrize("locale", [pseudo.CODE])
@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_no_screen_of_a_game_bypasses_the_catalogue(server, visit, game):
    def check(page, _):
        bypasses_nothing(page, *RULED, "start")  # a reference, which is read aloud

    follow_a_game(server, visit, game, lambda english, _: pseudo.in_greek(english), check)


def test_the_switch_asks_before_it_drops_what_is_typed(server, visit):
    page = visit("about:blank").context.new_page()  # Unlike a visited one, it says no to a dialog.
    page.goto(seat_link(server.table("spyrium"), "Ada"))
    press(page, "Call an official")
    page.get_by_label("What is wrong?").fill("Ben moved twice")
    page.get_by_label("Language").select_option("de", force=True)
    expect(page.get_by_label("Language")).to_have_value("en")
    expect(page.get_by_label("What is wrong?")).to_have_value("Ben moved twice")
