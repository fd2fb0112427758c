import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL
from tests.service.pages import phone
from tests.service.pages.phone import desk_of, in_view, is_legible, press, slow_network, tab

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
    desk = desk_of(server, visit)
    tab(desk, "New")
    desk.get_by_label("Players, clockwise").fill("Zoë\nZoë")
    press(desk, "Create the table")
    in_view(desk.locator("#new [role=alert]"))
    is_legible(desk, "desk-new")
    desk.get_by_label("Players, clockwise").fill("Zoë\nYan\nXi\nWil")
    desk.get_by_label("Tournament").fill("Links Cup")
    desk.route("**/v1/games", lambda route: (route.fetch(), route.abort()), times=1)
    press(desk, "Create the table")
    link = desk.get_by_label("The link of Zoë").input_value()
    assert [game["tournament"] for game in server.get("/v1/games").json()["games"]].count(
        "Links Cup"
    ) == 1
    desk.reload()
    expect(desk.get_by_label("The link of Zoë")).to_have_value(link)
    expect(desk.get_by_text("work only on this computer")).to_be_visible()
    in_view(desk.get_by_alt_text("The QR code of Zoë"))
    is_legible(desk, "desk-links")
    expect(visit(link).locator("h1")).to_have_text("Zoë · Divinare")

    server.post(f"/v1/games/{link.split('/')[-1].split('#')[0]}/tokens", seat="Zoë")
    desk.reload()
    expect(desk.locator(".slip.dead")).to_contain_text("has been replaced")


def test_an_open_claim_on_a_running_game_is_flagged(server, visit):
    server.table(tournament="Claims Cup").post("/claims", text="Too slow", by="Ada")
    desk = desk_of(server, visit)
    desk.get_by_label("Find a game").fill("claims cup")
    expect(desk.locator("#list .disputed")).to_have_text("Round 1, 1 open claim")
    is_legible(desk, "desk-games")


def test_seven_open_tables_leave_the_desk_a_connection(server, visit):
    for table in [server.table() for _ in range(7)]:
        expect(visit(phone.seat_link(table, "Ada")).locator("h1")).to_have_text("Ada · Divinare")
    expect(desk_of(server, visit).locator("#list .game").first).to_be_visible()


def test_pasted_cells_are_previewed_stored_and_ranked(server, visit):
    desk = desk_of(server, visit)
    tab(desk, "New")
    press(desk, "Paste or upload")
    desk.get_by_label("A record, or cells").fill(SHEET)
    desk.get_by_text("What a spreadsheet leaves out").click()
    desk.locator("#new select").select_option("divinare")
    desk.locator("#new").get_by_label("Tournament").fill("Sheet Cup")
    press(desk, "Read it")
    in_view(desk.get_by_text("2 games read."))
    is_legible(desk, "desk-preview")
    assert "Sheet Cup" not in server.get("/v1/games").text
    press(desk, "Store it")
    in_view(desk.get_by_text("2 games stored."))

    tab(desk, "Standings")
    desk.locator("#standings select[name=tournament]").select_option("Sheet Cup")
    desk.get_by_label("Points at other table sizes").fill("5,3,1")
    desk.get_by_label("Players who go on").fill("2")
    press(desk, "Keep")
    desk.get_by_text("one person?").click()
    question = desk.locator("details[open]")
    question.get_by_label("They are").select_option(label="One person, called Jörg Müller")
    question.get_by_label("Your name").fill("Judge")
    press(desk, "Decide")
    expect(desk.locator(".standings")).not_to_contain_text("Joerg")
    desk.reload()
    expect(desk.locator(".standings tbody tr").first).to_contain_text("Jörg Müller")
    in_view(desk.locator(".standings tbody tr").first)
    is_legible(desk, "desk-standings")

    with slow_network(desk, "**/v1/standings*"):
        desk.locator("#standings select[name=stage]").select_option(index=1)
        assert not desk.locator(".decisions, .standings").count()
    expect(desk.locator(".standings")).to_be_visible()


@pytest.mark.parametrize("line", ["Ada: plya red 3", "Zed: play red 3"])
def test_a_pasted_record_has_its_errors_at_their_lines(server, visit, line):
    desk = desk_of(server, visit)
    tab(desk, "New")
    press(desk, "Paste or upload")
    record = f"game: divinare\nplayers: Ada, Ben, Cleo, Dev\nround 1\n...\n{line}\n"
    desk.get_by_label("A record, or cells").fill(record)
    press(desk, "Read it")
    in_view(desk.get_by_role("button", name="Line 5:"))
    expect(desk.locator(".errors")).to_contain_text(line)
    is_legible(desk, "desk-errors")


def test_a_result_alone_is_kept(server, visit):
    desk = desk_of(server, visit)
    tab(desk, "New")
    press(desk, "Enter a result")
    desk.get_by_label("Each player and their total").fill("Ada 14\nBen: -2\nCleo 20\nDev 3")
    press(desk, "Keep the result")
    desk.get_by_role("link", name="Open it").click()
    expect(desk.locator("#notices")).to_contain_text("Cleo")
    is_legible(desk, "bench-result")
