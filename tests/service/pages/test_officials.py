import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL
from tests.service.pages import phone
from tests.service.pages.phone import (
    in_view,
    is_legible,
    open_officials_page,
    press,
    slow_network,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit

SHEET = """Runde\tTisch\tSpieler\tPunkte
1\t1\tJörg Müller\t31
1\t1\tAda\t25
1\t1\tBen\t25
1\t1\tCleo\t9
2\t1\tJoerg Mueller\t20
2\t1\tAda\t30
2\t1\tBen\t10
"""


def test_signing_in_and_out_holds_for_every_tab(server, visit):
    first = visit(server.url)
    first.get_by_label("The officials' token").fill("wrong")
    press(first, "Sign in")
    in_view(first.get_by_text("This is not the officials' token."))
    first.get_by_label("The officials' token").fill(OFFICIAL)
    press(first, "Sign in")
    expect(first.locator("#signed-in")).to_be_visible()
    second = visit(f"{server.url}/workbench#game={server.table().id}")
    expect(second.locator("#title")).to_have_text("Divinare")
    press(first, "Sign out")
    expect(second.get_by_label("The officials' token")).to_be_visible()


def test_a_table_is_made_once_and_its_links_outlive_a_reload(server, visit):
    page = open_officials_page(server, visit)
    tab(page, "New")
    page.get_by_label("Players, clockwise").fill("Zoë\nZoë")
    press(page, "Create the table")
    in_view(page.locator("#new [role=alert]"))
    is_legible(page, "officials-new")
    page.get_by_label("Players, clockwise").fill("Zoë\nYan\nXi\nWil")
    page.get_by_label("Tournament").fill("Links Cup")
    page.route("**/v1/games", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Create the table")
    link = page.get_by_label("The link of Zoë").input_value()
    assert [game["tournament"] for game in server.get("/v1/games").json()["games"]].count(
        "Links Cup"
    ) == 1
    page.reload()
    expect(page.get_by_label("The link of Zoë")).to_have_value(link)
    expect(page.get_by_text("work only on this computer")).to_be_visible()
    in_view(page.get_by_alt_text("The QR code of Zoë"))
    is_legible(page, "officials-links")
    expect(visit(link).locator("h1")).to_have_text("Zoë · Divinare")

    server.post(f"/v1/games/{link.split('/')[-1].split('#')[0]}/tokens", seat="Zoë")
    page.reload()
    expect(page.locator(".slip.dead")).to_contain_text("has been replaced")


def test_an_open_claim_on_a_running_game_is_flagged(server, visit):
    server.table(tournament="Claims Cup").post("/claims", text="Too slow", by="Ada")
    page = open_officials_page(server, visit)
    page.get_by_label("Find a game").fill("claims cup")
    expect(page.locator("#list .disputed")).to_have_text("Round 1, 1 open claim")
    is_legible(page, "officials-games")


def test_seven_open_tables_leave_the_officials_page_a_connection(server, visit):
    for table in [server.table() for _ in range(7)]:
        expect(visit(phone.seat_link(table, "Ada")).locator("h1")).to_have_text("Ada · Divinare")
    expect(open_officials_page(server, visit).locator("#list .game").first).to_be_visible()


def test_pasted_cells_are_previewed_stored_and_ranked(server, visit):
    page = open_officials_page(server, visit)
    tab(page, "New")
    press(page, "Paste or upload")
    page.get_by_label("A record, or cells").fill(SHEET)
    page.get_by_text("What a spreadsheet leaves out").click()
    page.locator("#new select").select_option("divinare")
    page.locator("#new").get_by_label("Tournament").fill("Sheet Cup")
    press(page, "Read it")
    in_view(page.get_by_text("2 games read."))
    is_legible(page, "officials-preview")
    assert "Sheet Cup" not in server.get("/v1/games").text
    press(page, "Store it")
    in_view(page.get_by_text("2 games stored."))

    tab(page, "Standings")
    page.locator("#standings select[name=tournament]").select_option("Sheet Cup")
    page.get_by_label("Points at other table sizes").fill("5,3,1")
    page.get_by_label("Players who go on").fill("2")
    press(page, "Keep")
    page.get_by_text("one person?").click()
    question = page.locator("details[open]")
    question.get_by_label("They are").select_option(label="One person, called Jörg Müller")
    question.get_by_label("Your name").fill("Judge")
    press(page, "Decide")
    expect(page.locator(".standings")).not_to_contain_text("Joerg")
    page.reload()
    expect(page.locator(".standings tbody tr").first).to_contain_text("Jörg Müller")
    in_view(page.locator(".standings tbody tr").first)
    is_legible(page, "officials-standings")

    with slow_network(page, "**/v1/standings*"):
        page.locator("#standings select[name=stage]").select_option(index=1)
        assert not page.locator(".decisions, .standings").count()
    expect(page.locator(".standings")).to_be_visible()


@pytest.mark.parametrize("line", ["Ada: plya red 3", "Zed: play red 3"])
def test_a_pasted_record_has_its_errors_at_their_lines(server, visit, line):
    page = open_officials_page(server, visit)
    tab(page, "New")
    press(page, "Paste or upload")
    record = f"game: divinare\nplayers: Ada, Ben, Cleo, Dev\nround 1\n...\n{line}\n"
    page.get_by_label("A record, or cells").fill(record)
    press(page, "Read it")
    in_view(page.get_by_role("button", name="Line 5:"))
    expect(page.locator(".errors")).to_contain_text(line)
    is_legible(page, "officials-errors")


def test_a_result_alone_is_kept(server, visit):
    page = open_officials_page(server, visit)
    tab(page, "New")
    press(page, "Enter a result")
    page.get_by_label("Each player and their total").fill("Ada 14\nBen: -2\nCleo 20\nDev 3")
    press(page, "Keep the result")
    page.get_by_role("link", name="Open it").click()
    expect(page.locator("#notices")).to_contain_text("Cleo")
    is_legible(page, "workbench-result")
