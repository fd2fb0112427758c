"""The server's own reviews, as the page shows them."""

import re

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import uploaded
from tests.service.pages.phone import (
    has_large_targets,
    in_view,
    is_legible,
    open_workbench,
    press,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit

# A step's ref, a flag or command, or a line of a record.
NOT_FOR_A_PAGE = re.compile(
    r"\br\d\.\d|--\w|tablelog |`|\w: (?:play|give|place|activate|use|pass)\b"
)


def read_review(page, name):
    page.locator(".story .summary > p:only-child").wait_for(timeout=5 * phone.PATIENCE_MS)
    is_legible(page, name)
    has_large_targets(page)
    assert NOT_FOR_A_PAGE.findall(page.locator("#panel").text_content()) == []


def reviewed(server, visit, case):
    page = open_workbench(server, visit, uploaded(server, case).id, "&at=end&mode=review")
    read_review(page, f"review-{case.replace('/', '-')}")
    return page


def test_spyrium_for_five_leads_to_a_better_line_that_is_played_on_by_hand(server, visit):
    page = reviewed(server, visit, "spyrium-published/legal-5p-0")
    expect(page.locator(".story .graph li")).to_have_count(5)
    page.locator("#panel .item").first.click()
    in_view(page.locator(".of-step .notice"))
    is_legible(page, "review-turning-point")
    press(page, "Back")
    page.locator("#panel .mark button").first.click()
    expect(page.locator("#caption")).to_contain_text("1 of ")
    is_legible(page, "review-spyrium-line")
    tab(page, "Try")
    in_view(page.get_by_text("1 step tried"))


def test_divinare_shows_the_end_of_a_better_line_and_tries_its_move(server, visit):
    page = reviewed(server, visit, "divinare/legal-3p-0")
    press(page, "See the better line")
    expect(page.locator("#caption")).to_contain_text("after the better move")
    expect(page.locator("#board .tl-board")).to_be_visible()
    is_legible(page, "review-divinare-line")
    press(page, "Try the better move")
    in_view(page.get_by_text("1 step tried"))


@pytest.mark.parametrize("case", ["holes/divinare-blanked-3", "holes/spyrium-gapped-1"])
def test_a_record_with_holes_says_what_was_not_weighed(server, visit, case):
    expect(reviewed(server, visit, case).get_by_text("not weighed").first).to_be_visible()


def test_a_running_game_is_reviewed_for_one_seat(server, visit):
    table = server.table("divinare", ["Ada", "Ben", "Cleo"])
    table.play(steps=20)
    page = open_workbench(server, visit, table.id)
    tab(page, "Review")
    press(page, "Review Ben")
    read_review(page, "review-running-game")
    accuracies = page.locator(".story tr td:nth-child(2)").all_inner_texts()
    assert [figure.isdigit() for figure in accuracies] == [False, True, False]
