"""The workbench and a seat's review, in German and in the pseudo-language."""

import re

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests import pseudo
from tests.disputes import PURCHASE, ROUND
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import pasted
from tests.service.pages.languages import bypasses_nothing
from tests.service.pages.phone import in_view, is_legible, open_workbench, pick_a_move, press, tab
from tests.service.pages.test_tapping import DIVINARE, SPYRIUM, answer, card, lines_of

server, browser, visit = serving.server_of_the_module, browsers.browser, phone.visit

in_german = pytest.mark.parametrize("locale", ["de-DE"])
in_pseudo = pytest.mark.parametrize("locale", [pseudo.CODE])


def switch_to(page, code):
    with page.expect_navigation():
        page.locator("#language select").select_option(code)


def press_in_greek(page, *labels):
    press(page, *map(pseudo.in_greek, labels))


@in_german
def test_a_dispute_is_settled_in_german_and_recorded_as_in_english(server, visit):
    table = pasted(server, PURCHASE)
    page = open_workbench(server, visit, table.id, "&mode=rule&at=r3.1")
    panel = page.locator("#panel")
    expect(panel).to_contain_text("Verstoß: Ben, Schritt 1 in Runde 3")
    expect(panel).to_contain_text("Ben paid too little for the mine (offen)")
    is_legible(page, "de-rule")
    press(page, "Differenz ausgleichen")
    expect(panel).to_contain_text("Damit ist über Reklamation 1 von Ada entschieden")
    page.get_by_label("Dein Name").fill("Kim")
    page.get_by_label("Begründung").fill("Sofort bemerkt")
    is_legible(page, "de-rule-preview")
    press(page, "So entscheiden")
    in_view(panel.get_by_text("Entschieden:"))
    assert table.get("/audit").json()["rulings"][0]["decision"] == "repay r3.1"
    page.reload()
    expect(page.locator(".rule-tab .closing")).to_be_visible()  # It is not offered again.
    tab(page, "Partie")
    page.get_by_label("Beschreibe einen Schritt").fill("Runde 3, als Ben die Mine kaufte")
    press(page, "Suchen")
    expect(page.locator("#panel > .steps button")).to_contain_text("r3.1")
    is_legible(page, "de-game")


def test_a_half_typed_ruling_outlasts_the_switch_of_language(server, visit):
    table = pasted(server, ROUND)
    page = open_workbench(server, visit, table.id, "&mode=rule&at=r2.score")
    press(page, "Correct a line", "Change what it says")
    page.get_by_role("spinbutton", name="Ada").fill("14")
    press(page, "Done")
    page.get_by_label("It answers claim 1").uncheck()
    switch_to(page, "de")
    expect(page.get_by_label("Was ist wirklich geschehen?")).to_have_value(re.compile("p1 14"))
    expect(page.get_by_label("Reklamation 1")).not_to_be_checked()
    press(page, "Folgen ansehen")
    page.get_by_label("Dein Name").fill("Kim")
    page.get_by_label("Begründung").fill("Falsch abge")
    switch_to(page, "en")
    expect(page.get_by_label("Reason")).to_have_value("Falsch abge")
    press(page, "Confirm the ruling")
    in_view(page.locator("#panel").get_by_text("Ruled:"))
    (ruling,) = table.get("/audit").json()["rulings"]
    assert (ruling["by"], ruling["answers"]) == ("Kim", [])
    assert "Ada 14" in ruling["decision"]


def test_a_half_typed_claim_outlasts_it_unless_it_was_given_up(server, visit):
    page = open_workbench(server, visit, pasted(server, ROUND).id, "&mode=rule")
    press(page, "File a claim")
    page.get_by_label("What is claimed").fill("Zu wenig")
    switch_to(page, "de")
    expect(page.locator("#panel [name=text]")).to_have_value("Zu wenig")
    press(page, "Zurück")
    switch_to(page, "en")
    expect(page.locator(".rule-tab .fitting")).to_be_visible()


def test_a_market_that_is_begun_in_english_is_finished_in_german(server, visit):
    table = pasted(server, SPYRIUM + "current sell\nfuture fame\n")
    page = open_workbench(server, visit, table.id, "&mode=record")
    press(page, "The market")
    card(page, "crane").click()
    switch_to(page, "de")
    expect(page.locator(".places")).to_contain_text("a1 Kran")
    is_legible(page, "de-market")
    press(page, "Fertig")
    expect(page.locator(".places")).to_have_count(0)
    assert lines_of(table)[-1] == "market crane ? ? / ? ? ? / ? ? ?"


@in_german
def test_a_move_that_is_tapped_in_german_is_written_in_notation(server, visit):
    table = pasted(server, DIVINARE)
    page = open_workbench(server, visit, table.id, "&mode=record")
    answer(page, "Ada")
    expect(page.locator("#moves [data-word=red]")).to_have_text("Rot")
    is_legible(page, "de-record")
    answer(page, "Rot", "3")
    press(page, "Eintragen")
    expect(page.locator("#caption")).to_contain_text("r1.1")
    assert lines_of(table)[-1] == "Ada: play red 3"
    tab(page, "Tisch")
    page.get_by_role("button", name="Voriger Schritt").wait_for()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#caption")).not_to_contain_text("r1.1")


@in_pseudo
@pytest.mark.parametrize("text", [PURCHASE, ROUND], ids=["spyrium", "divinare"])
def test_recording_and_ruling_bypass_nothing(server, visit, text):
    own = text.rpartition(": ")[2].strip()
    page = open_workbench(server, visit, pasted(server, text).id)
    bypasses_nothing(page, own)
    for name, part in ("Game", "#panel .steps"), ("Record", "#tools"), ("Rule", ".fitting"):
        tab(page, pseudo.in_greek(name))
        expect(page.locator("#tabs [aria-current=true]")).to_have_text(pseudo.in_greek(name))
        page.locator(part).first.wait_for(state="attached")
        bypasses_nothing(page, own)
    page.locator(".fitting button").first.click()
    page.locator("#panel [name=reason]").wait_for()
    bypasses_nothing(page, own)


@in_pseudo
def test_a_seats_review_bypasses_nothing(server, visit):
    table = server.table("divinare", ["Ada", "Ben", "Cleo"])
    table.play(max)
    page = visit(f"{server.url}/games/{table.id}/review#{table.seats['Ben']}")
    page.locator(".mark").first.wait_for()
    bypasses_nothing(page)
    tab(page, pseudo.in_greek("Steps"))
    press_in_greek(page, "Start")
    expect(page).to_have_url(re.compile("at=start"))
    tab(page, pseudo.in_greek("Try a move"))
    pick_a_move(page)
    press_in_greek(page, "Try it", "Odds")
    expect(page.locator(".odds .answer")).not_to_have_attribute("aria-busy", "true")
    bypasses_nothing(page, "greedy")  # the id of the bots' policy
