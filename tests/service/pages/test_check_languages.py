"""The page of the quick checks in German, and in the pseudo-language."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests import pseudo
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.languages import bypasses_nothing
from tests.service.pages.phone import has_large_targets, is_legible, press
from tests.service.pages.test_checks import record_of

server, browser, visit = serving.server_of_the_module, browsers.browser, phone.visit

MINE = {"check": "purchase", "card": "mine-2", "crowd": 2, "site": "new", "buildings": 2}
UNDERPAID = MINE | {"patent": "none", "paid": 7}
FINAL = {"check": "final", "players": 2, "track.0": 40, "buildings.0": "luxury-home,mine-1"}
FINAL |= {"patents.0": "crane", "signed.0": 55, "track.1": 50}
TOTALS = FINAL | {"buildings.1": "none", "patents.1": "none", "signed.1": 50}
ROUND = {"check": "round", "players": 1, "red-cards": 4}
SCREENS = {
    "cards": {"check": "purchase"},
    "patents": MINE,
    "underpaid": UNDERPAID,
    "players": {"check": "final"},
    "buildings": FINAL,
    "totals": TOTALS,
    "keep": TOTALS | {"screen": "keep"},
    "spaces": ROUND,
    "round": ROUND | {"red.0": "4 ring", "sheet.0": 3, "screen": "answer"},
}


def opened(server, visit, state):
    page = visit(f"{server.url}/check#{urlencode({'token': server.official, **state})}")
    page.locator("#page > *").first.wait_for()
    return page


@pytest.mark.parametrize("locale", [pseudo.CODE])
def test_no_screen_bypasses_the_catalogue(server, visit):
    for state in SCREENS.values():
        bypasses_nothing(opened(server, visit, state))


@pytest.mark.parametrize("locale", ["de-DE"])
def test_every_screen_fits_a_phone_in_german(server, visit):
    for name, state in SCREENS.items():
        page = opened(server, visit, state)
        is_legible(page, f"check-de-{name}")
        has_large_targets(page)


@pytest.mark.parametrize("locale", ["de-DE"])
def test_a_check_kept_in_german_writes_the_same_lines(server, visit):
    page = opened(server, visit, UNDERPAID)
    expect(page.locator(".sum tfoot td")).to_have_text(["9 £", "7 £"])
    press(page, "Speichern und entscheiden")
    page.get_by_label("Alle Spieler").fill("Ada\nBen")
    page.get_by_label("In welcher Runde").select_option("3")
    page.get_by_label("Wer wurde geprüft?").select_option("Ada")
    page.get_by_label("Wer hat dich gerufen?").select_option("Ben")
    expect(page.locator("[name=claim]")).to_have_value("Die Summe stimmt nicht.")
    press(page, "Speichern und zur Entscheidung")
    _, record = record_of(server, page)
    assert "Ada: purchase mine-2 crowd 2 on a new site buildings 2" in record
    assert "The sum is wrong." in record
