"""The officials' page and the live standings, in German and in the pseudo-language."""

import re

import pytest
from playwright.sync_api import expect

from tablelog.domain.languages import language_named
from tests import browser as browsers
from tests import pseudo
from tests.service.http import serving
from tests.service.http.cups import Cup
from tests.service.http.serving import OFFICIAL, PLAYERS
from tests.service.pages import phone
from tests.service.pages.languages import bypasses_nothing
from tests.service.pages.phone import has_large_targets, is_legible, press, seat_link, tab

# Not the shared server, whose pages would show the words of other tests.
server, browser, visit = serving.server_of_the_module, browsers.browser, phone.visit
in_german = pytest.mark.parametrize("locale", ["de-DE"])
in_both = pytest.mark.parametrize("locale", ["de-DE", pseudo.CODE])


class Reader:
    """Finds things by their English words, and checks each screen that it is shown."""

    def __init__(self, page, locale):
        self.page, self.language = page, language_named(locale)

    def press(self, *labels):
        for label in labels:
            button = self.page.get_by_role("button", name=self.language.template(label), exact=True)
            button.filter(visible=True).first.click()

    def unfold(self, title):
        self.page.locator("summary", has_text=self.language.template(title)).click()

    def reads(self, name, once):
        self.page.locator(once).filter(visible=True).first.wait_for()
        if self.language.code == pseudo.CODE:
            bypasses_nothing(self.page, "Cup", "Zoë", "Zoe")
        else:
            is_legible(self.page, f"de-{name}")
            has_large_targets(self.page)


def open_section(server, visit, cup, section):
    page = visit(f"{server.url}/#token={OFFICIAL}&section=standings")
    page.locator("#standings select[name=tournament]").select_option(cup.name)
    page.evaluate("hash => { location.hash = hash; }", f"section={section}")
    return page


def type_slip(page, *seats):
    for row, (name, total) in enumerate(seats):
        page.locator(".seat .name input").nth(row).fill(name)
        page.locator(".seat .total").nth(row).fill(total)


def sign(page):
    page.locator("[name=by]:visible").last.fill("Eve")
    page.locator("[name=reason]:visible").last.fill("?")


@in_both
def test_signing_in_games_calls_and_links(server, visit, locale):
    cup = Cup(server)
    cup.result(PLAYERS)
    table = cup.host(PLAYERS)
    table.post("/claims", text="?", by="Ada")
    for seat in PLAYERS[:2]:
        assert table.post("/calls", seat, text="?").is_success
    page = visit(server.url)
    reader = Reader(page, locale)
    page.locator("[name=token]").fill("wrong")
    reader.press("Sign in")
    reader.reads("sign-in", "#enter [role=alert]")
    page.locator("[name=token]").fill(OFFICIAL)
    reader.press("Sign in")
    page.locator("#claims").wait_for()
    reader.press("On my way")
    reader.reads("games", ".call.claim")

    assert table.rule("rejected", claims=[2, 3]).is_success
    expect(page.locator(".call")).to_have_count(0)
    reader.press("Seat links")
    reader.reads("no-links", ".slip.dead")
    page.locator(".slip .link").first.click()
    reader.reads("links", ".slip img")
    reader.press("New")
    reader.reads("host", "#new form")
    reader.press("Record a game")
    page.locator("#new textarea").fill("Ada")
    reader.press("Start recording")
    reader.reads("record", "#new [role=alert]")
    page.route("**/v1/games", lambda route: route.fulfill(status=401, json={"code": "refused"}))
    reader.press("Games")
    reader.reads("signed-out", "#enter > .bad")


@in_both
def test_the_results_of_a_round(server, visit, locale):
    cup = Cup(server)
    cup.result(["Zoë", "Ben", "Cleo", "Dev"])
    page = open_section(server, visit, cup, "results")
    reader = Reader(page, locale)
    reader.press("Begin one: a new tournament")
    reader.reads("begin", "#results [name=name]")
    reader.press("Back")
    page.locator(".next .primary").click()
    type_slip(page, ("Zoe", "7"), ("Ben", "7"), ("Cleo", "4,5"))
    reader.press("Keep the result")
    reader.reads("slip", "#results [role=alert]")
    type_slip(page, ("Zoe", "7"), ("Ben", "7"), ("Cleo", "4"), ("Dev", "1"))
    reader.press("Keep the result")
    reader.reads("question", "#results .ways")
    page.locator(".ways button").first.click()
    reader.unfold("Replace the first with this")
    reader.reads("clash", ".ways a")
    page.locator("#results [name=stage]").fill("2")
    reader.press("Keep the result")
    reader.reads("kept", ".tile")

    reader.press("Give a bye")
    page.locator("#results [name=points]").fill("2,5")
    page.locator(".name input").click()
    reader.reads("bye", ".offers button")
    page.locator(".name input").fill("Ada")
    reader.press("Give the bye")
    page.locator(".tile", has_text="Ada").click()
    reader.reads("given-bye", "#results [name=by]")
    reader.press("Back")
    page.locator(".tile:visible").first.click()
    reader.unfold("Round, table, game or tournament")
    reader.unfold("Take this result back")
    sign(page)
    reader.reads("correction", ".seat")
    reader.press("Take it back")
    reader.reads("taken-back", ".tile.troubled")
    page.locator(".tile.troubled").click()
    reader.reads("put-back", "#results .screen-heading")


@in_both
def test_uploads_and_boards(server, visit, locale):
    page = open_section(server, visit, Cup(server), "new")
    reader = Reader(page, locale)
    reader.press("Paste or upload")
    page.locator("#new [name=stage]").fill("1")
    page.locator("#new [name=game]").select_option("divinare")
    page.locator("#new textarea").fill("x,y,z\n1,Ada,9\n1,Ben,7\n")
    reader.unfold("Byes and corrections")
    reader.press("Read it")
    reader.reads("columns", "#new .errors")
    for column, meaning in enumerate(["table", "player", "score"]):
        page.locator(f"#new [name='{column}']").select_option(meaning)
    reader.press("Read it again")
    reader.reads("preview", "#new li b >> nth=0")
    reader.press("Store it")
    reader.reads("stored", "#new .good")

    reader.press("Set the boards of your box")
    reader.reads("boards", ".printed-board")
    reader.press("Set the boards")
    reader.reads("board", ".space-choices")
    reader.press("Next")
    reader.reads("second-board", ".space-choices")
    reader.press("Next", "Next", "Next")
    page.locator("[name=scope]").select_option("tournament")
    page.locator("#boards [name=tournament]").fill("Cup")
    reader.reads("all-boards", "#boards form")
    reader.press("Keep")
    reader.unfold("Do without the tournament's boards")
    reader.reads("own-boards", "#boards .good")


@in_both
def test_the_standings_of_officials_a_seat_and_the_hall(server, visit, locale):
    cup = Cup(server, cut=2)
    cup.result(["Zoë", "Ben", "Cleo", "Dev"])
    cup.result(["Ben", "Zoe", "Dev", "Cleo"], stage="2")
    table = cup.host(PLAYERS, stage="3")
    page = open_section(server, visit, cup, "standings")
    page.locator(".standings").wait_for()
    page.locator("#standings details").evaluate_all("all => all.forEach(d => { d.open = true; })")
    Reader(page, locale).reads("standings", ".hall-link img")

    page = visit(seat_link(table, "Ben").replace("#", "/standings#"))
    Reader(page, locale).reads("seat", ".own")
    page = visit(cup.link())
    page.set_viewport_size({"width": 1280, "height": 720})
    Reader(page, locale).reads("hall", "#code img")
    Reader(visit(cup.link()[:-1]), locale).reads("bad-link", "#trouble")


def test_a_half_typed_slip_and_its_players_outlast_a_change_of_language(server, visit):
    page = open_section(server, visit, Cup(server), "new")
    press(page, "Record a game")
    page.locator("#new textarea").fill("Cleo")
    tab(page, "Results")
    press(page, "Enter round 1, table 1")
    type_slip(page, ("Ada", "9"), ("Ben", ""))
    page.get_by_label("Language").select_option("de")
    expect(page.get_by_label("Punkte 1")).to_have_value("9")
    press(page, "Ergebnis speichern")
    expect(page.get_by_text("Bei Ben fehlen die Punkte.")).to_be_visible()
    page.get_by_label("Punkte 2").fill("4")
    with page.expect_request("**/v1/games") as sent:
        press(page, "Ergebnis speichern")
    body = sent.value.post_data_json
    assert (body["stage"], body["table"], body["result"]) == ("1", "1", [9, 4])
    expect(page.locator(".round summary")).to_have_text("Runde 1: 1 Ergebnis")
    tab(page, "Neu")
    expect(page.get_by_role("button", name="Protokoll beginnen")).to_be_visible()
    expect(page.locator("#new textarea")).to_have_value("Cleo")


@in_german
def test_the_search_takes_the_german_words(server, visit, locale):
    cup = Cup(server)
    for stage, table in ("23", "32"):
        made = server.table(tournament=cup.name, stage=stage, table=table)
    made.post("/claims", text="?", by="Ada")
    page = open_section(server, visit, cup, "games")
    for typed, found in [
        ("Tisch 3", "Runde 2, Tisch 3"),
        ("offene Reklamationen", "Runde 3, Tisch 2"),
        ("Runde 2 nicht beendet", "Runde 2, Tisch 3"),
        ("Reklamation", "Runde 3, Tisch 2"),
    ]:
        page.get_by_label("Partie suchen").fill(f"{cup.name} {typed}")
        expect(page.locator("#list .game b")).to_have_text([f"{cup.name}, {found}"])
    status = "Nicht beendet (Spielrunde 1), 1 offene Reklamation"
    expect(page.locator("#list .disputed")).to_have_text(status)


@in_german
def test_points_take_a_decimal_comma_and_downloads_are_german(server, visit, locale):
    cup = Cup(server)
    cup.result(PLAYERS[:3])
    page = open_section(server, visit, cup, "standings")
    page.get_by_label("Turnierpunkte an anderen Tischen").fill("5 2,5 1; 5,1")
    page.get_by_label("Punkte für ein Freilos").fill("3,5")
    press(page, "Speichern")
    expect(page.locator(".standings tbody tr", has_text="Ben")).to_contain_text("2,5")
    kept = server.get("/v1/standings", tournament=cup.name, format="panel").json()["settings"]
    assert (sorted(kept["points"]), kept["bye"]) == (["5,1", "5,2.5,1"], "3.5")
    expect(page.get_by_label("Turnierpunkte an anderen Tischen")).to_have_value("5 2,5 1; 5 1")
    expect(page.get_by_label("Turnierpunkte für ein Freilos")).to_have_value("3,5")
    expect(page.locator("#standings > .made")).to_have_text(re.compile(r"Stand: \d\d\.\d\d\.\d{4}"))
    page.get_by_text("Herunterladen oder drucken").click()
    with page.expect_download() as saved:
        press(page, "CSV")
    assert saved.value.suggested_filename == "Rangliste.csv"
    assert ";Ben;2,5;" in saved.value.path().read_text(encoding="utf-8")


def test_a_tab_keeps_its_tournament_whatever_another_tab_chooses(server, visit):
    cups = Cup(server), Cup(server)
    for cup in cups:
        cup.result(PLAYERS)
    first, _ = (open_section(server, visit, cup, "standings") for cup in cups)
    first.reload()
    expect(first.locator("#standings select[name=tournament]")).to_have_value(cups[0].name)
