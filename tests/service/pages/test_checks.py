"""The quick checks, tapped on a phone."""

import re
import uuid

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.serving import bearer
from tests.service.pages import phone
from tests.service.pages.phone import (
    double_tap,
    has_large_targets,
    in_view,
    is_legible,
    open_officials_page,
    press,
    slow_network,
)

server, browser, visit = serving.server, browsers.browser, phone.visit


def begin(server, visit, title):
    page = open_officials_page(server, visit)
    link = page.get_by_role("link", name=title)
    in_view(link)
    is_legible(page, "first-screen")
    link.click()
    return page


def answer(page, question, label):
    expect(page.locator("#page h2")).to_contain_text(question)
    is_legible(page, f"check-{re.sub(r'[^A-Za-z]+', '-', question)}")
    has_large_targets(page)
    page.get_by_role("button", name=label, exact=True).click()


def type_number(page, question, number):
    expect(page.locator("#page h2")).to_contain_text(question)
    page.locator("#page input").fill(str(number))
    press(page, "Next")


def underpaid_mine(server, visit):
    """5 for the mine, 2 for the crowd and 2 for the site make 9. It takes seven taps."""
    page = begin(server, visit, "A purchase")
    answer(page, "Which card", "mine-2 (£5)")
    answer(page, "other workers", "2")
    answer(page, "Where was it built", "On a new site")
    answer(page, "How many buildings", "2")
    answer(page, "patent", "No patent counted")
    answer(page, "pay in all", "7")
    expect(page.locator(".verdict.bad")).to_have_text("Wrong: £9 is due, and they paid £7.")
    return page


def record_of(server, page):
    page.wait_for_url("**/workbench#*")
    game = re.search("game=([^&]+)", page.url)[1]
    url = f"{server.url}/v1/games/{game}/record"
    return game, server.client.get(url, headers=bearer(server.official)).text


def say_whose(page, who="Ada", claimant="Ben"):
    page.get_by_label("In which round").select_option("3")
    page.get_by_label("Whose sum").select_option(who)
    page.get_by_label("Who has called you").select_option(claimant)


def test_a_purchase_is_checked_kept_and_opened_at_its_ruling(server, visit):
    page = underpaid_mine(server, visit)
    is_legible(page, "check-wrong")
    page.reload()
    press(page, "Keep it and rule")
    page.get_by_label("Whose sum").wait_for()
    if (where := page.get_by_label("Where is it kept")).count():
        where.select_option(label="In a new record")
    page.get_by_label("All players").fill("Ada\nBen")
    say_whose(page)
    is_legible(page, "check-keep")
    with slow_network(page, "**/records"):
        double_tap(page.get_by_role("button", name="Keep it, and go"))
    _, record = record_of(server, page)
    assert record.count("Ada: purchase mine-2 crowd 2 on a new site buildings 2") == 1
    assert record.count("claim by Ben") == 1
    expect(page.locator("#panel")).to_contain_text("makes 9; Ada paid 7")
    is_legible(page, "check-ruling")


def test_a_check_of_a_table_that_has_a_result_joins_it(server, visit):
    labels = {"tournament": uuid.uuid4().hex[:8], "stage": "1", "table": "4"}
    result = {"game": "spyrium", "players": ["Ada", "Ben"], "recorded": True, "result": [61, 50]}
    url = f"{server.url}/v1/games"
    stored = server.client.post(url, json=result | labels, headers=bearer(server.official)).json()
    page = underpaid_mine(server, visit)
    press(page, "Keep it and rule")
    page.get_by_label("Where is it kept").select_option(stored["id"])
    page.get_by_label("Your name").fill("Kim")
    say_whose(page)
    press(page, "Keep it, and go")
    game, record = record_of(server, page)
    assert game == stored["id"]
    assert record.index("\nAda: purchase") < record.index("\nresult Ada 61, Ben 50")

    page = underpaid_mine(server, visit)
    press(page, "Keep it and rule")
    page.get_by_label("Whose sum").wait_for()
    page.go_back()
    page.get_by_text("Change an answer").click()
    press(page, "How many pounds")
    answer(page, "pay in all", "8")
    press(page, "Keep it and rule")
    page.get_by_label("Where is it kept").select_option(stored["id"])
    say_whose(page)
    press(page, "Keep it, and go", "It takes the place of the earlier one")
    _, record = record_of(server, page)
    assert re.findall(r"(?m)^Ada: purchase .* paid (.*)", record) == ["8"]

    page.get_by_text("Take out a check").click()
    press(page, "A check of round 3")
    page.get_by_label("Reason").fill("Another table")
    is_legible(page, "check-take-out")
    press(page, "Take it out")
    expect(page.locator("#panel")).to_contain_text("The check is taken out")
    expect(page.get_by_role("button", name="Dismiss the claim")).to_have_count(0)


def test_a_double_tap_answers_one_question_and_back_takes_it_back(server, visit):
    page = begin(server, visit, "A purchase")
    answer(page, "Which card", "palace (£10, 12 points)")
    question = page.locator("#page h2")
    expect(question).to_contain_text("other workers")
    two = page.get_by_role("button", name="2", exact=True)
    double_tap(two, between=lambda: expect(question).to_contain_text("Where was it built"))
    expect(question).to_contain_text("Where was it built")
    assert "site=" not in page.url
    page.go_back()
    expect(question).to_contain_text("other workers")


def test_what_is_not_known_is_not_green_and_can_be_answered_later(server, visit):
    page = begin(server, visit, "A purchase")
    answer(page, "Which card", "No card: they cashed the worker for money")
    answer(page, "other workers", "1")
    answer(page, "patent", "Don't know")
    answer(page, "did they take", "3")
    expect(page.locator(".verdict")).to_contain_text("Cannot tell. It turns on whether a patent")
    expect(page.locator(".verdict.good")).to_have_count(0)
    press(page, "Did a patent count", "They own capitalization")
    answer(page, "did they take", "3")
    expect(page.locator(".verdict.good")).to_have_text("Right: £3 is due.")


def test_two_final_totals_are_checked_and_the_places_change(server, visit):
    page = begin(server, visit, "A final total")
    answer(page, "How many players", "All 2")
    type_number(page, "Player 1 on the track", 40)
    press(page, "workshop-1", "workshop-1", "luxury-home")
    page.reload()
    answer(page, "Which buildings has Player 1", "Done: 3 cards")
    press(page, "crane")
    answer(page, "Which patents has Player 1", "Done: 1 card")
    type_number(page, "signed for Player 1", 53)  # 40, 2 + 2 + 6 printed, 3 buildings
    type_number(page, "Player 2 on the track", 45)
    answer(page, "Which buildings has Player 2", "None")
    expect(page.locator("#page h2")).to_contain_text("Which patents")
    expect(page.get_by_role("button", name="crane")).to_have_count(0)
    press(page, "automation", "Done")
    answer(page, "How much spyrium", "9")  # at most 7 points
    type_number(page, "signed for Player 2", 54)
    expect(page.locator(".verdict.bad")).to_contain_text("Player 2 has 52, not the 54")
    expect(page.locator("#page")).to_contain_text("Player 1 is 1st, not 2nd")
    is_legible(page, "check-final")


def test_one_players_round_is_checked_with_the_marks_that_are_seen(server, visit):
    page = begin(server, visit, "A round's points")
    answer(page, "How many players", "Just one")
    # 3 three times over for the dot, 1 twice over for the ring, -1, and nothing in the centre.
    boards = [
        ("red", 4, "4 dot"),
        ("blue", 5, "6 ring"),
        ("green", 7, "10 plain"),
        ("yellow", 8, "centre"),
    ]
    for colour, cards, token in boards:
        answer(page, f"cards lie at the {colour}", str(cards))
        answer(page, f"token on the {colour}", token)
        if colour in ("blue", "green"):  # The token does not show that these boards score.
            answer(page, "lowest number printed", "2")
    answer(page, "the sheet give", "12")
    expect(page.locator(".verdict.bad")).to_contain_text("but the boards give 10")
    is_legible(page, "check-round")


@pytest.mark.parametrize("way", ["entered", "corrected"])
def test_the_result_of_a_table_that_was_ruled_on_and_sealed_counts(server, visit, way):
    tournament, headers = uuid.uuid4().hex[:8], bearer(server.official)

    def post(path, **body):
        answer = server.client.post(f"{server.url}/v1/{path}", json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json()

    answers = {"card": "miner", "crowd": "2", "patent": "none", "paid": "1"}
    labels = {"tournament": tournament, "stage": "1", "table": "4", "players": ["Ada", "Ben"]}
    game = post("checks/purchase/records", answers=answers, who=["Ada"], round=3, **labels)["id"]
    post(f"games/{game}/rulings", ruling="adjust Ada -2 for r3.1", by="Kim", reason="Seen")
    receipt = post(f"games/{game}/seal")["receipt"]
    if way == "corrected":
        post(f"games/{game}/corrections", result=[51, 50], by="Kim", reason="It has ended")
    else:
        address = f"token={server.official}&section=results&tournament={tournament}&game={game}"
        page = visit(f"{server.url}/#{address}")
        for field, total in zip(range(2), ("51", "50"), strict=True):
            page.get_by_label(re.compile("^Total")).filter(visible=True).nth(field).fill(total)
        press(page, "Keep the result")
        expect(page.locator("#results")).to_contain_text("It counts")
    audit = server.get(f"/v1/games/{game}/audit", server.official).json()
    assert (audit["verdict"], audit["official"]) == ("unproven", {"Ada": 49, "Ben": 50})
    assert post(f"games/{game}/seal")["receipt"] != receipt
