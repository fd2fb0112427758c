import re
from random import Random

import orjson
import pytest
from playwright.sync_api import expect

from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.referee.run import Run
from tablelog.replays.workbench.line_forms import filled_form
from tablelog.service.files.reading import parse_record
from tests import browser as browsers
from tests import postgres
from tests.games import HOSTILE, TABLES, random_record, random_text
from tests.holes import with_holes
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import CASES, pasted
from tests.service.pages.phone import (
    has_large_targets,
    in_view,
    is_legible,
    open_workbench,
    pick_a_move,
    press,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit
cluster = postgres.cluster

DIVINARE = "game: divinare\nplayers: Ada, Ben, Cleo, Dev\nround 1\n"
SPYRIUM = "game: spyrium\nplayers: Ada, Ben, Cleo\nround 1\n"
POOR_ADA = (
    "game: spyrium\nplayers: Ada, Ben\nround 6\n...\nmarket palace - - / - - - / - - -\n"
    "workers a1-b1 Ada Ben\nholds Ada money 11, owns mine-1\nturn Ada\n"
)


def recording(server, visit, text):
    table = pasted(server, text)
    return open_workbench(server, visit, table.id, "&mode=record"), table


def lines_of(table):
    return [line for line in table.get("/record").text.splitlines() if line]


def findings_of(table):
    return [finding["rule"] for finding in table.get("/audit").json()["findings"]]


def choice(page, name):
    return page.locator("#moves .choices").get_by_role("button", name=name).first


def answer(page, *names):
    for name in names:
        choice(page, name).click()


def in_panel(page, name):
    return page.locator("#panel").get_by_role("button", name=name, exact=True).filter(visible=True)


def card(page, name):
    title = page.locator(".tl-title").get_by_text(name, exact=True)
    return page.locator(".card-picture").filter(has=title, visible=True)


def stored(page, button):
    """Taps what stores a line, and waits for the page to show it."""
    with page.expect_response(re.compile("/position")):
        button.click()
    expect(page.locator("body")).not_to_have_class(re.compile("sending"))


def add(page):
    stored(page, page.get_by_role("button", name="Add", exact=True))


def count_taps(page):
    page.evaluate("window.taps = 0; addEventListener('click', () => { taps += 1; }, true)")
    return lambda: page.evaluate("taps")


def test_a_purchase_that_was_not_affordable_is_asked_about_and_found(server, visit):
    page, table = recording(server, visit, POOR_ADA)
    is_legible(page, "record-who")
    answer(page, "Ada", "Take a card", "a1 palace", "a1-b1")
    expect(choice(page, "On a new site")).to_have_class("illegal")
    expect(choice(page, "In place of mine-1")).not_to_have_class("illegal")
    is_legible(page, "record-site")
    has_large_targets(page)
    choice(page, "On a new site").click()
    in_view(page.locator("#moves .notice").filter(has_text="Against the rules"))
    page.get_by_label("£ really paid").fill("11")
    is_legible(page, "record-too-dear")
    page.reload()
    expect(page.get_by_label("£ really paid")).to_have_value("11")
    add(page)
    in_view(page.locator("#notices .notice").filter(has_text="makes 12; Ada paid 11"))
    assert lines_of(table)[-1] == "Ada: activate a1 palace from a1-b1 on a new site paid 11"


def test_a_purchase_takes_four_taps_if_nothing_can_be_built_over(server, visit):
    page, table = recording(
        server,
        visit,
        SPYRIUM + "current sell\nmarket mine-1 mine-1 crane / ? ? ? / ? ? ?\n"
        "Ada: place a1-b1\nBen: place a1-b1\nCleo: place a1-b1\n",
    )
    is_legible(page, "record-what")
    taps = count_taps(page)
    choice(page, "Take a card").click()
    expect(choice(page, "a1 mine-1")).to_be_enabled()
    page.locator("#board [data-spot='b1']").click()
    choice(page, "a1-b1").click()
    add(page)
    assert (taps(), lines_of(table)[-1]) == (4, "Ada: activate b1 mine-1 from a1-b1")


def test_a_wrong_sum_shows_its_fault_while_it_is_typed(server, visit):
    page, _ = recording(server, visit, POOR_ADA.replace("money 11", "money 20"))
    answer(page, "Ada", "Take a card", "a1 palace", "a1-b1", "On a new site")
    field, fault = page.get_by_label("£ really paid"), page.locator("#moves .notice")
    field.press_sequentially("13")
    expect(fault).to_contain_text("paid 13")
    expect(field).to_be_focused()
    in_view(fault)
    is_legible(page, "record-wrong-sum")
    page.reload()
    expect(fault).to_contain_text("paid 13")
    field.fill("12")
    expect(fault).to_have_count(0)


def test_a_slip_below_a_ruling_is_edited_and_undone(server, visit):
    ruled = "Ada: play red 3\nBen: play red 3\nruling stands r1.2 by Judge: Too late\n"
    page, table = recording(server, visit, DIVINARE + ruled + "Cleo: play blue 2\n")
    press(page, "Edit…")
    expect(page.locator("#panel .steps button")).to_have_count(1)
    expect(page.locator("#panel")).to_contain_text("before the last ruling")
    is_legible(page, "edit-below-a-ruling")
    page.locator("#panel .steps button").click()
    in_panel(page, "3").click()
    stored(page, in_panel(page, "Done"))
    assert lines_of(table)[-1] == "Cleo: play blue 3"
    for _ in range(2):
        stored(page, page.get_by_role("button", name="Undo"))
    assert lines_of(table)[-1].startswith("ruling stands r1.2")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    in_view(page.locator("#notices .notice").filter(has_text="before the last ruling"))


def test_a_taken_space_a_token_that_stays_and_the_wrong_player_are_a_few_taps(server, visit):
    page, table = recording(server, visit, DIVINARE + "Ada: play red 3\n")
    is_legible(page, "record-divinare")
    choice(page, "red").click()
    expect(page.locator("#moves .illegal")).to_have_text(["3", "centre"])
    is_legible(page, "record-spaces")
    choice(page, "3").click()
    add(page)
    answer(page, "Cleo", "blue", "centre")
    add(page)
    answer(page, "Dev", "green", "5")
    add(page)
    press(page, "Somebody else")
    expect(page.locator("#moves .illegal")).to_have_text(["Ben", "Cleo", "Dev"])
    choice(page, "Cleo").click()
    expect(choice(page, "yellow")).to_be_enabled()
    page.locator("#board [data-spot='yellow 6']").click()
    add(page)
    assert lines_of(table)[-1] == "Cleo: play yellow 6"
    assert findings_of(table) == ["divinare/space-taken", "divinare/must-move", "divinare/turn"]


def test_dont_know_asks_whose_step_it_was(server, visit):
    page, table = recording(server, visit, DIVINARE.replace("round 1", "round 2"))
    press(page, "Don't know")
    expect(page.locator("#moves")).to_contain_text("Whose step is not known?")
    choice(page, "Dev").click()
    add(page)
    assert lines_of(table)[-1] == "Dev: ?"


def enter_board(page, colour, count, ada):
    page.locator(f"#board [data-spot='{colour} centre']").click()
    for legend, name in (("Cards played", count), ("Ada's token", ada), ("other", "in the centre")):
        page.get_by_role("group", name=legend).get_by_role("button", name=name).first.click()


def test_boards_that_are_entered_early_bring_their_skip(server, visit):
    page, table = recording(server, visit, DIVINARE + "Ada: play red 3\n")
    press(page, "Other…", "How the table lies")
    for colour, count in (("red", "4"), ("blue", "6"), ("green", "7"), ("yellow", "7")):
        enter_board(page, colour, count, "5")
        is_legible(page, f"set-board-{colour}")
        stored(page, in_panel(page, "Done"))
    assert lines_of(table)[-6:-3] == ["Ada: play red 3", "...", "board red 4: Ada 5"]
    assert findings_of(table) == []
    enter_board(page, "red", "4", "6")
    stored(page, in_panel(page, "Done"))
    assert lines_of(table)[-5:-3] == ["...", "board red 4: Ada 6"]


def test_a_board_can_still_check_the_written_play(server, visit):
    page, table = recording(server, visit, DIVINARE + "Ada: play red 3\n")
    press(page, "Other…", "How the table lies")
    enter_board(page, "red", "1", "4")
    page.get_by_label("Every move so far is written down").check()
    stored(page, in_panel(page, "Done"))
    assert "..." not in lines_of(table)
    assert findings_of(table) == ["record/position"]


def test_a_market_is_filled_by_its_pictures_and_outlasts_a_reload(server, visit):
    page, table = recording(server, visit, SPYRIUM)
    taps = count_taps(page)
    press(page, "This round's event")
    is_legible(page, "form-event")
    stored(page, page.get_by_role("button", name="sell"))
    press(page, "The next event")
    expect(page.get_by_role("button", name="sell")).to_be_hidden()
    press(page, "windfall")
    stored(page, in_panel(page, "2"))
    assert taps() == 5

    press(page, "The market")
    expect(card(page, "palace")).to_be_hidden()
    is_legible(page, "form-market")
    has_large_targets(page)
    card(page, "crane").click()
    expect(card(page, "crane")).to_be_hidden()  # The deck has one.
    card(page, "miner").click()
    is_legible(page, "form-tokens")
    for token in "31":
        in_panel(page, token).click()
    card(page, "mine-1").click()
    assert taps() == 5 + 6

    other, _ = recording(server, visit, SPYRIUM + "current sell\nfuture windfall(2)\n")
    press(other, "The market")
    expect(other.locator(".places")).not_to_contain_text("crane")
    page.reload()
    expect(page.locator(".places")).to_contain_text("miner 3 1")
    expect(page.locator("#panel")).to_contain_text("Card in a2?")
    in_panel(page, "Don't know").click()
    page.get_by_text("Any other card").click()
    card(page, "palace").click()
    stored(page, in_panel(page, "Done"))
    assert lines_of(table)[-1] == "market crane miner(1,3) mine-1 / ? palace ? / ? ? ?"
    assert findings_of(table) == ["spyrium/deck"]

    stored(page, page.get_by_role("button", name="Undo"))
    press(page, "The market")
    card(page, "crane").click()
    press(page, "Back", "Skip ahead")
    stored(page, page.get_by_role("button", name="To the next round"))
    press(page, "This round's event")
    stored(page, page.get_by_role("button", name="windfall"))
    assert lines_of(table)[-1] == "current windfall(2)"  # Its token was given in round 1.
    press(page, "The market")
    expect(page.locator(".places")).not_to_contain_text("crane")


def test_a_whole_market_takes_a_tap_for_each_card_and_token_and_two_more(server, visit):
    page, table = recording(server, visit, SPYRIUM + "current sell\n")
    taps = count_taps(page)
    press(page, "The market")
    for name in ("mine-1", "mine-2", "crane", "lobbying", "workshop-1", "workshop-2", "apprentice"):
        card(page, name).click()
    for name, tokens in (("university-1", "2"), ("miner", "13")):
        card(page, name).click()
        for token in tokens:
            in_panel(page, token).click()
    stored(page, in_panel(page, "Done"))
    assert taps() == 9 + 3 + 2
    assert lines_of(table)[-1].endswith("workshop-2 / apprentice university-1(2) miner(1,3)")
    assert findings_of(table) == []


def test_a_double_tap_on_a_picture_lays_one_card(server, visit):
    page, _ = recording(server, visit, SPYRIUM + "current sell\n")
    press(page, "The market")
    phone.double_tap(card(page, "mine-1"))
    expect(page.locator("#panel")).to_contain_text("Card in b1?")


def test_a_position_is_set_by_tapping_and_one_move_is_checked(server, visit):
    page, table = recording(server, visit, SPYRIUM)
    press(page, "Other…", "How the table lies")
    for slot, name in (("a1", "mine-1"), ("b1", "crane")):
        page.locator(f"#board [data-spot='{slot}']").click()
        stored(page, card(page, name))
    page.locator("#board [data-spot='a1-a2']").click()
    for name in ("Ada", "Ben"):
        in_panel(page, name).click()
    is_legible(page, "set-gap")
    stored(page, in_panel(page, "Done"))
    page.locator("#board .tl-player").first.click()
    page.get_by_label("Money £").fill("1")
    is_legible(page, "set-player")
    page.reload()
    expect(page.get_by_label("Money £")).to_have_value("1")
    stored(page, in_panel(page, "Done"))
    assert lines_of(table)[-4:] == [
        "...",
        "market mine-1 crane ? / ? ? ? / ? ? ?",
        "workers a1-a2 Ada Ben, ...",
        "holds Ada money 1",
    ]
    press(page, "Now the move")
    answer(page, "Ada", "Take a card", "a1 mine-1", "a1-a2", "On a new site", "Without lob")
    add(page)
    assert findings_of(table) == ["spyrium/funds"]


def test_no_form_of_a_new_line_has_anything_chosen(server, visit):
    page, _ = recording(server, visit, DIVINARE)
    press(page, "Other…", "A move that is not offered", "Play a card")
    expect(page.locator("#panel fieldset .primary")).to_have_count(0)
    press(page, "Done")
    in_view(page.get_by_text("You have not answered “Who” yet."))


ODD_LINES = {
    "divinare": [
        "Ada: give nothing",
        "Ben: play red 12",
        "Ben: play red 99",
        "board red 40: Ada 9, Ben 4 ring, Cleo 2 ?",
        "board blue ? minimum 1: Ada 4 plain, Ben centre, ...",
        "board green 3 minimum ?: ...",
        "earned Ada 3, Ben -1",
        "place Ada 2, Ben 1, Cleo 3",
        "note It was $& late, {}",
        "claim by Ben: Too slow",
    ],
    "spyrium": [
        "market miner crane(2) miner(1,1,2,9) / - ? miner(?,2) / university-1(3,1) ? ?",
        "current windfall",
        "future sell(2)",
        "workers none",
        "workers a1-b1 none, b1-b2 Ben Ben, ...",
        "holds Ben money -2, residence 6, bonus none, phase 2, passed, owns miner crane",
        "Ada: activate a1 from c2-c3 replacing crane unused token 7 as 9 lobbying paid 0",
        "Ada: activate a1 mine-1 from a1-b1 on a new site without lobbying commerce",
        "Ada: event at a1-b1 on mine-1 option 4 without commerce switch",
        "Ada: use crane option 3 taylorism",
        "Ada: cash from a1-b1 got 0",
        "Ada: purchase mine-2 crowd 2 on a new site buildings 2 patent none paid 7",
        "Ada: purchase ? replacing ? symbol no patent lobbying crane token 2",
        "Ben: purchase cash crowd 0 got 1",
    ],
}
SAVE_UNCHANGED = """async (forms) => {
  const { writeLine } = await import("/assets/workbench/line-text.js");
  return JSON.parse(forms).map((form) => writeLine(form, form.blanks.map(({ start }) => start)));
}"""


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_a_filled_form_that_is_saved_unchanged_gives_the_same_line(server, visit, game, seats):
    page = visit(server.url)
    holed = with_holes(random_record(game, seats), Random(seats).randrange(1000))
    for text, odd in ((holed, ODD_LINES[game]), (random_text(game, seats, 1, HOSTILE), [])):
        record = parse_record(text)
        setup, run = record.setup, Run(record.setup)
        events = [entry.event for entry in record.entries]
        forms, lines = [], []
        for event in [*events, *(read_typed(setup, line).event for line in odd)]:
            line = write_event(setup, event)
            if line != "..." and line not in lines:
                forms.append(filled_form(run, event)["form"])
                lines.append(line)
            run.take(event)
        saved = page.evaluate(SAVE_UNCHANGED, orjson.dumps(forms, default=str).decode())
        assert [write_event(setup, read_typed(setup, line).event) for line in saved] == lines


def test_an_official_moves_for_an_absent_player(server, visit):
    table = server.table()
    page = open_workbench(server, visit, table.id)
    tab(page, "Move")
    press(page, "Move for Ben")
    pick_a_move(page)
    page.get_by_label("Your name").fill("Judge")
    is_legible(page, "workbench-absent")
    press(page, "Confirm")
    expect(page.locator("#notices")).to_contain_text("The move for Ben is made.")
    assert table.view()["state"]["to_move"] == ["Ada", "Cleo", "Dev"]


def test_a_sum_that_cannot_be_told_is_not_green(server, visit):
    page, _ = recording(server, visit, (CASES / "answers/perhaps-enough.tlog").read_text())
    notice = page.locator("#notices .notice").filter(has_text="Cannot tell")
    expect(notice).to_contain_text("who stood in b1-b2")
    expect(notice).not_to_have_class(re.compile("good"))
    is_legible(page, "record-cannot-tell")
