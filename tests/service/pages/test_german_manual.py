"""docs/deutsch.md leads from a check to the handout by the words that it sets in italics."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.phone import is_legible, open_officials_page, press

server, browser, visit = serving.server_of_the_module, browsers.browser, phone.visit
MANUAL = Path(__file__).parents[3] / "docs/deutsch.md"


@pytest.mark.parametrize("locale", ["de-DE"])
def test_a_judge_who_follows_the_german_page_gets_a_german_handout(server, visit):
    check, keep, to_ruling, repay, rule, seal, print_it = re.findall(
        r"\*(.*?)\*", MANUAL.read_text("utf-8")
    )
    page = open_officials_page(server, visit)
    page.get_by_role("link", name=check).click()
    press(page, "Mine-2")
    for question, answer in [
        ("weitere Arbeiter", "2"),
        ("Wo wurde gebaut?", "Auf einem neuen Bauplatz"),
        ("Wie viele Gebäude", "2"),
        ("Patent im Spiel", "Kein Patent"),
        ("insgesamt gezahlt", "7"),
    ]:
        expect(page.locator("#page h2")).to_contain_text(question)
        page.get_by_role("button", name=answer, exact=True).click()
    expect(page.locator("#page")).to_contain_text("muss 9 £ zahlen, hat aber 7 £ gezahlt")

    press(page, keep)
    page.get_by_label("Alle Spieler").fill("Anna\nBen")
    page.get_by_label("In welcher Runde").select_option("3")
    page.get_by_label("Wer wurde geprüft?").select_option("Anna")
    page.get_by_label("Wer hat dich gerufen?").select_option("Ben")
    press(page, to_ruling, repay)
    page.get_by_label("Dein Name").fill("Kim")
    page.get_by_label("Begründung").fill("seen at once")  # A user's words stay as they are.
    press(page, rule, seal)

    expect(page.get_by_role("button", name=print_it)).to_be_visible()
    expect(page.locator("main")).to_contain_text("Ben hat reklamiert: „Die Summe stimmt nicht.“")
    expect(page.locator("main")).to_contain_text("Anna zahlt jetzt 2 £ an die Bank")
    expect(page.locator("main")).to_contain_text("Begründung: „seen at once“")
    is_legible(page, "de-handout")
    page.get_by_label("Sprache").select_option("en")
    expect(page.locator("main")).to_contain_text("Anna pays £2 to the bank now")
