import os

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL, PLAYERS
from tests.service.pages import phone
from tests.service.pages.phone import (
    has_large_targets,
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
    server.table(tournament="Dawdlers").post("/claims", text="Too slow", by="Ada")
    page = open_officials_page(server, visit)
    page.get_by_label("Find a game").fill("dawdlers")
    expect(page.locator("#list .disputed")).to_have_text(
        ["Unfinished, in the game's round 1, 1 open claim"]
    )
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
    page.get_by_label("Scheme").select_option("5321")
    page.get_by_label("Points at other table sizes").fill("5,3,1")
    page.get_by_label("Players who go on").fill("2")
    press(page, "Keep")
    page.get_by_text("one person?").click()
    question = page.locator(".decisions details[open]")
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


def keep_result(server, tournament, players=PLAYERS, result=(4, 3, 2, 1), **labels):
    body = {"players": players, "result": list(result), "tournament": tournament, **labels}
    answer = server.post("/v1/games", game="divinare", recorded=True, **body)
    assert answer.is_success, answer.text
    return answer.json()["id"]


def test_the_list_finds_a_table_a_round_and_a_name_however_it_is_spelt(server, visit):
    for stage, table, name in [("2", "3", "Müller"), ("2", "13", "Xi"), ("3", "1", "Yan")]:
        keep_result(server, "Finders", [name, f"Rival {name[0]}"], [2, 1], stage=stage, table=table)
    page = open_officials_page(server, visit)
    for typed in ("table 3", "round 2 table 3", "muller", "mueller", "Tisch 03"):
        page.get_by_label("Find a game").fill(f"finders {typed}")
        expect(page.locator("#list .game b")).to_have_text(["Finders, round 2, table 3"])
    has_large_targets(page)
    page.get_by_label("Find a game").fill("finders open claims")
    expect(page.locator("#list .game")).to_have_count(0)


def test_a_mended_file_is_read_with_its_columns_named_and_stored_as_previewed(
    server, visit, tmp_path
):
    sheet = tmp_path / "slips.csv"

    def write(total, second):
        sheet.write_text(f"zone,who_id,tally_x\n1,Ada,{total}\n1,Ben,7\n")
        os.utime(sheet, (second, second))

    def name_the_columns():
        for heading, meaning in [("zone", "Table"), ("who_id", "Player"), ("tally_x", "Total")]:
            page.get_by_label(heading).select_option(label=meaning)
        is_legible(page, "officials-columns")
        has_large_targets(page)
        press(page, "Read it again")

    page = open_officials_page(server, visit)
    tab(page, "New")
    press(page, "Paste or upload")
    page.get_by_label("Tournament").fill("File Cup")
    page.get_by_label("Round").fill("2")
    page.locator("#new select").select_option("divinare")
    page.reload()
    write(19, 1000)
    page.get_by_label("Choose a file").set_input_files(sheet)
    name_the_columns()
    expect(page.get_by_text("Ada 19, Ben 7")).to_be_visible()
    write(9, 2000)
    press(page, "Read it")
    in_view(page.get_by_text("slips.csv has changed"))
    page.get_by_label("Choose a file").set_input_files(sheet)
    expect(page.get_by_text("Ada 9, Ben 7")).to_be_visible()
    write(8, 3000)
    press(page, "Store it")
    expect(page.locator("#new .good")).to_contain_text("File Cup, round 2, table 1Ada 9, Ben 7")

    page.get_by_label("Choose a file").set_input_files(sheet)
    page.get_by_label("Your name").fill("Judge")
    page.get_by_label("Reason").fill("Misread")
    is_legible(page, "officials-upload-clash")
    press(page, "Replace what is stored", "Store it")
    expect(page.locator("#new .good")).to_contain_text("Ada 8, Ben 7")
    assert server.get("/v1/games").text.count('"tournament":"File Cup"') == 1


def test_an_open_form_leaves_another_officials_cut_and_a_decision_can_be_taken_back(server, visit):
    def decide(**decision):
        assert server.post("/v1/tournaments", name="Cut Cup", decisions=[decision]).is_success

    def settings():
        return server.get("/v1/standings", tournament="Cut Cup", format="panel").json()["settings"]

    keep_result(server, "Cut Cup", stage="1")
    decide(kind="scheme", scheme="5321")
    page = visit(f"{server.url}/#token={OFFICIAL}&section=standings")
    page.locator("#standings select[name=tournament]").select_option("Cut Cup")
    page.get_by_text("Scoring and the cut").click()
    page.get_by_label("Points for a bye").fill("3")
    decide(kind="cut", size=2)
    keep_result(server, "Cut Cup", ["Eve", "Fay", "Gus", "Hal"], stage="1")
    tab(page, "Standings")
    expect(page.get_by_label("Players who go on")).to_have_value("2")
    expect(page.locator("select[name=name]").first).to_contain_text("Eve")
    decide(kind="cut", size=3)
    press(page, "Keep")
    expect(page.locator(".standings")).to_contain_text("3 go on")
    assert (settings()["cut"], settings()["bye"]) == (3, "3")

    page.get_by_text("Decisions so far").click()
    page.get_by_text("The cut is at 3.").click()
    page.get_by_role("textbox", name="Your name").fill("Judge")
    is_legible(page, "officials-decided")
    has_large_targets(page)
    press(page, "Take it back")
    expect(page.locator(".standings")).to_contain_text("2 go on")
