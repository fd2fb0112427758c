"""A scorekeeper at the grid of results."""

import pytest
from playwright.sync_api import expect

from tablelog.domain.tournament.labels import label_key
from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL, bearer
from tests.service.pages import phone
from tests.service.pages.benches import choose_remedy
from tests.service.pages.phone import has_large_targets, in_view, is_legible, press, tab

server, browser, visit = serving.server, browsers.browser, phone.visit


def fits_a_phone(page, name):
    is_legible(page, name)
    has_large_targets(page)


def field(page, label):
    return page.get_by_label(label, exact=True).filter(visible=True)


def type_slip(page, *seats):
    for number, (name, total) in enumerate(seats, 1):
        field(page, f"Player {number}").fill(name)
        field(page, f"Total {number}").fill(total)


def sign(page):
    page.get_by_role("textbox", name="Your name").fill("Judge")
    page.get_by_role("textbox", name="Reason").fill("Misread")


def confirmation(page):
    return page.locator("#results [role=status]")


def cells(server, tournament):
    rounds = server.get("/v1/grid", tournament=tournament).json()["rounds"]
    return [cell for each in rounds for table in each["tables"] for cell in table["games"]]


def open_grid(server, visit, tournament, rows):
    """Of a tournament with these rows of round, table, player and total."""
    sheet = "round,table,player,score\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    answer = server.client.post(
        f"{server.url}/v1/uploads",
        params={"game": "divinare", "tournament": tournament},
        content=sheet,
        headers=bearer(OFFICIAL),
    )
    assert answer.is_success, answer.text
    page = visit(f"{server.url}/#token={OFFICIAL}&section=results")
    page.locator("#results select").select_option(tournament)
    return page


def test_slips_are_entered_as_typed_and_once(server, visit):
    page = visit(f"{server.url}/#token={OFFICIAL}&section=results&begin=")
    page.get_by_label("Its name").fill("Slip Cup")
    page.locator("#results select").select_option("divinare")
    press(page, "Begin it", "Enter round 1, table 1")
    type_slip(page, ("Jörg Müller", "46"), ("Ann", "46"), ("Bo", "3"))
    for unclear in ("46,5", "46.5", "4e1"):
        field(page, "Total 1").fill(unclear)
        press(page, "Keep the result")
        in_view(page.get_by_text(f"“{unclear}” is not"))
    field(page, "Total 1").fill("46")
    press(page, "Plus or minus 3")
    expect(field(page, "Place 3")).to_have_count(0)
    field(page, "Place 2").select_option("1")
    page.reload()
    expect(field(page, "Place 2")).to_have_value("1")
    fits_a_phone(page, "results-slip")
    page.route("**/v1/games", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("button", name="Keep the result").dblclick()
    expect(confirmation(page)).to_contain_text("round 1, table 1")
    expect(confirmation(page)).to_contain_text("It counts")
    (cell,) = cells(server, "Slip Cup")
    assert (cell["result"], cell["places"]) == ([46, 46, -3], [None, 1, None])
    in_view(page.get_by_role("button", name="Enter round 1, table 2"))
    fits_a_phone(page, "results-kept")

    press(page, "Begin round 2")
    field(page, "What the slip has").select_option("places")
    field(page, "Player 1").click()
    fits_a_phone(page, "results-names")
    page.locator(".offers").get_by_role("button", name="Bo", exact=True).click()
    field(page, "Place 1").select_option("2")
    field(page, "Player 2").fill("joerg mueller")
    field(page, "Place 2").select_option("1")
    press(page, "Keep the result")
    in_view(page.get_by_text("the same person as Jörg Müller?"))
    fits_a_phone(page, "results-question")
    press(page, "Yes, Jörg Müller")
    in_view(page.get_by_text("No result yet: Ann"))
    second = cells(server, "Slip Cup")[1]
    assert (second["players"], second["places"]) == (["Bo", "Jörg Müller"], [2, 1])

    press(page, "Give a bye")
    field(page, "Points for a bye").fill("3")
    field(page, "Player").click()
    page.locator(".offers button").first.click()
    fits_a_phone(page, "results-bye")
    press(page, "Give the bye")
    expect(confirmation(page)).to_contain_text("bye for Ann, round 2")
    press(page, "Bye Ann")
    sign(page)
    press(page, "Take the bye back")
    in_view(page.get_by_text("No result yet: Ann"))

    tab(page, "New")
    press(page, "Paste or upload")
    expect(page.get_by_role("textbox", name="Round")).to_have_value("2")
    page.get_by_label("A record, or cells").fill("game: divinare\nplayers: Y, Z\nresult Y 2, Z 1")
    press(page, "Read it")
    expect(page.locator("#new li")).to_contain_text("Slip Cup, round 2")


def test_a_second_result_is_refused_and_can_replace_the_first(server, visit):
    page = open_grid(server, visit, "Clash Cup", [(1, 1, "Ada", 9), (1, 1, "Ben", 5)])
    (first,) = cells(server, "Clash Cup")
    press(page, "Enter round 1, table 2")
    type_slip(page, ("Ada", "9"), ("Ben", "15"))
    press(page, "Keep the result")
    in_view(page.get_by_role("button", name="Change the round"))
    expect(page.locator(".ways a")).to_have_attribute("href", f"/workbench#game={first['id']}")
    fits_a_phone(page, "results-clash")
    page.get_by_text("Replace the first").click()
    sign(page)
    press(page, "Replace it")
    expect(confirmation(page)).to_contain_text("Ben 15")
    assert [(c["id"], c["result"]) for c in cells(server, "Clash Cup")] == [(first["id"], [9, 15])]


def test_a_correction_keeps_another_officials_and_a_result_can_be_taken_back(server, visit):
    page = open_grid(server, visit, "Mend Cup", [(1, 1, "Ada", 9), (1, 1, "Ben", 5)])
    press(page, "Table 1 Ada 9")
    field(page, "Total 2").fill("15")
    sign(page)
    fits_a_phone(page, "results-correction")
    path = f"/v1/games/{cells(server, 'Mend Cup')[0]['id']}/corrections"
    other = server.post(path, by="Kim", reason="Slip", corrections=0, table="4", result=[8, 5])
    assert other.is_success, other.text
    press(page, "Keep the correction", "See it with your changes")
    expect(field(page, "Total 1")).to_have_value("8")
    with page.expect_request("**/corrections") as sent:
        press(page, "Keep the correction")
    expected = {"result": [8, 15], "by": "Judge", "reason": "Misread", "corrections": 1}
    assert sent.value.post_data_json == expected
    expect(confirmation(page)).to_contain_text("table 4")

    press(page, "Table 4 Ada 8")
    page.get_by_text("Take this result back").click()
    press(page, "Take it back")
    expect(page.locator(".tile.troubled")).to_contain_text("Taken back")
    fits_a_phone(page, "results-taken-back")
    press(page, "Table 4 Ada 8", "Put it back")
    expect(confirmation(page)).to_contain_text("It counts")
    press(page, "Table 4 Ada 8")
    page.get_by_role("link", name="Open the game").click()
    expect(page.locator("#title")).to_have_text("Mend Cup, round 1, table 4")
    is_legible(page, "workbench-result")
    tab(page, "Rule")
    choose_remedy(page, "Correct the totals")
    expect(page.get_by_label("Which totals")).to_contain_text("Ada 8, Ben 15")


def test_a_large_tournament_folds_its_finished_rounds_and_shows_what_is_missing(server, visit):
    rows = [
        (stage, table, f"P{table}{seat}", total)
        for stage in (1, 2, 3)
        for table in range(1, 21)
        for total, seat in enumerate("ab")
        if (stage, table) != (3, 7)
    ]
    page = open_grid(server, visit, "Big Cup", rows)
    expect(page.locator(".round[open] > summary")).to_have_text(
        ["Round 3: 1 table missing, 2 players with no result"]
    )
    in_view(page.get_by_role("button", name="Enter round 3, table 7"))
    fits_a_phone(page, "results-large")
    page.get_by_role("button", name="Table 7 No result").dblclick(delay=60)
    expect(field(page, "Player 1")).to_be_visible()
    assert page.evaluate("document.activeElement.tagName") == "BODY"
    field(page, "Player 1").click()
    expect(page.locator(".offers button").first).to_have_text("P7a")
    page.go_back()
    expect(page.locator(".round")).to_have_count(3)


def test_scoring_goes_to_the_tournament_that_was_just_begun(server, visit):
    page = open_grid(server, visit, "Old Cup", [(1, 1, "Ada", 4), (1, 1, "Ben", 3)])
    page.goto(f"{server.url}/#section=results&begin=")
    page.reload()
    page.get_by_label("Its name").fill("Begun Cup")
    press(page, "Begin it")
    tab(page, "Standings")
    expect(page.locator("#standings select[name=tournament]")).to_have_value("Begun Cup")


def test_two_players_are_swapped_by_one_more_tap(server, visit):
    rows = [(1, 1, "Ada", 4), (1, 1, "Ben", 3), (1, 2, "Cleo", 9), (1, 2, "Dev", 8)]
    page = open_grid(server, visit, "Swap Cup", rows)
    page.get_by_text("Ada 4").click()
    field(page, "Player 2").fill("Dev")
    sign(page)
    press(page, "Keep the correction")
    fits_a_phone(page, "results-swap")
    press(page, "Swap the two")
    expect(confirmation(page)).to_contain_text("Cleo 9, Ben 8")
    assert [cell["players"] for cell in cells(server, "Swap Cup")] == [
        ["Ada", "Dev"],
        ["Cleo", "Ben"],
    ]


@pytest.mark.parametrize(
    "other",
    [
        {"players": ["Ada", "Cleo", "Ben"]},
        {"players": ["Ada", "Ben", "Cleo", "Dev"], "result": [9, 5, 3, 7]},
    ],
)
def test_a_draft_never_undoes_another_officials_rows(server, visit, other):
    name = f"Draft Cup {len(other)}"
    page = open_grid(server, visit, name, [(1, 1, "Ada", 9), (1, 1, "Ben", 5), (1, 1, "Cleo", 3)])
    press(page, "Table 1 Ada 9")
    field(page, "Total 1").fill("19")
    sign(page)
    path = f"/v1/games/{cells(server, name)[0]['id']}/corrections"
    assert server.post(path, by="Kim", reason="Slip", **other).is_success
    press(page, "Keep the correction", "See it with your changes")
    expect(page.get_by_text("You had typed: Ada 19, Ben 5, Cleo 3")).to_be_visible()
    field(page, "Total 1").fill("19")
    press(page, "Keep the correction")
    expect(confirmation(page)).to_contain_text("Ada 19")
    assert cells(server, name)[0]["players"] == other["players"]


def test_the_page_takes_a_round_for_the_same_as_the_server_does(server, visit):
    labels = ["01", "1.", "1.0", "#1", "Runde Nr. 2", "R1", "T07", "1. Runde", "2nd round", "1a"]
    keys = visit(server.url).evaluate(
        "async (labels) => labels.map((await import('/assets/officials/spelling.js')).labelKey)",
        labels,
    )
    assert keys == list(map(label_key, labels))
