"""Real double taps, by touch and by mouse."""

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import choose_remedy, pasted, sign, uploaded
from tests.service.pages.phone import (
    double_tap,
    hurried,
    middle_of,
    open_officials_page,
    open_workbench,
    pick_a_move,
    seat_link,
    slow_network,
    tab,
    tap_at,
)

server, browser, visit = serving.server, browsers.browser, phone.visit
pytestmark = pytest.mark.parametrize("by", ["touch", "mouse"])

# Questions whose answers have the same labels in the same places. Each takes until `arrive()`.
_QUESTIONS = """async () => {
  const { button, fill, row } = await import("/assets/dom.js");
  window.answers = [];
  const answer = async (label) => {
    answers.push(label);
    if (window.isSlow) await new Promise((done) => { window.arrive = done; });
    ask();
  };
  const ask = () =>
    fill(document.body, row([..."012345"].map((label) => button(label, () => answer(label)))));
  ask();
}"""


@pytest.fixture
def questions(server, visit):
    page = open_officials_page(server, visit)
    tab(page, "New")
    page.evaluate(_QUESTIONS)
    return page


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_double_tap_answers_one_question_and_a_later_tap_the_next(questions, by):
    double_tap(named(questions, "1"), by)
    assert questions.evaluate("answers") == ["1"]
    questions.evaluate("sessionStorage.hurried = 'yes'")
    questions.wait_for_timeout(600)
    tap_at(questions, middle_of(named(questions, "1")), by)
    assert questions.evaluate("answers") == ["1", "1"]


def test_a_second_tap_that_slips_is_ignored_and_one_elsewhere_is_not(questions, by):
    x, y = middle_of(named(questions, "1"))
    with hurried(questions):
        tap_at(questions, middle_of(named(questions, "5")), by)
        questions.evaluate("answers = []")
        for point in ((x, y), (x + 30, y + 5), middle_of(named(questions, "4"))):
            tap_at(questions, point, by)
    assert questions.evaluate("answers") == ["1", "4"]


def test_taps_before_and_just_after_a_slow_answer_are_ignored(questions, by):
    questions.evaluate("window.isSlow = true")
    point = middle_of(named(questions, "1"))
    for _ in range(3):  # a second apart, by the page's clock
        tap_at(questions, point, by)
        questions.wait_for_timeout(50)
    questions.evaluate(
        "{ const now = performance.now; performance.now = () => now() + 60_000; } null"
    )
    with hurried(questions):
        questions.evaluate("arrive()")
        tap_at(questions, point, by)
    assert questions.evaluate("answers") == ["1"]


def test_quick_taps_step_through_a_game(server, visit, by):
    table = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, table.id, "&at=r5.5")
    caption = page.locator("#caption")
    onward = named(page, "Next step")
    double_tap(onward, by, between=lambda: expect(caption).to_contain_text("r5.6"))
    expect(caption).to_contain_text("r5.7")
    with slow_network(page, "**/position*"):
        double_tap(onward, by)
    expect(caption).to_contain_text("r5.9")


def test_two_quick_taps_on_its_button_give_two_cards_of_a_colour(server, visit, by):
    page = visit(seat_link(server.table(), "Ada"))
    page.locator("#moves .choices").wait_for()
    hand = page.locator("#own .tl-hand [data-spot]").evaluate_all(
        "(cards) => cards.map((card) => card.dataset.spot)"
    )
    colour = max(hand, key=hand.count)
    double_tap(page.locator(f"#moves .choices [data-word={colour}]"), by)
    expect(page.locator(".picked-choice")).to_have_text([f"{colour} ✕"] * 2)


def test_a_board_that_comes_out_from_under_a_panel_takes_no_second_tap(server, visit, by):
    table = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, table.id, "&at=r5.5")
    tab(page, "Try")
    gap = page.locator("#board .tl-gap.possible").nth(3)
    x, y = middle_of(gap)
    page.evaluate(
        """async ([x, y]) => {
          const { backButton, showPanel } = await import("/assets/workbench/controls.js");
          const back = backButton();
          Object.assign(back.style, { position: "fixed", left: `${x - 22}px`, top: `${y - 22}px` });
          showPanel("A panel", back);
        }""",
        [x, y],
    )
    double_tap(named(page, "Back"), by)
    expect(gap).to_be_visible()
    assert page.locator("#board .picked").count() == 0
    tap_at(page, (x, y), by)
    expect(page.locator("#board .tl-gap.picked")).to_have_count(1)


def move_under(target, point):
    """Where a button lies depends on the text above it, so put it where the finger is."""
    target.evaluate(
        """(button, [x, y]) => Object.assign(button.style,
          { position: "fixed", zIndex: 9, left: `${x - 22}px`, top: `${y - 22}px` })""",
        point,
    )


def test_a_double_tap_does_not_confirm_a_ruling_unread(server, visit, by):
    table = uploaded(server, "divinare/space-taken-0")
    page = open_workbench(server, visit, table.id)
    tab(page, "Rule")
    choose_remedy(page, "Go back")
    sign(page)
    page.go_back()
    onward, confirm = named(page, "See what it changes"), named(page, "Confirm the ruling")
    point = middle_of(onward)
    double_tap(onward, by, between=lambda: move_under(confirm, point))
    expect(confirm).to_be_enabled()
    assert table.get("/audit").json()["rulings"] == []
    tap_at(page, point, by)
    expect(page.locator("#panel")).to_contain_text("Ruled:")


def test_a_double_tap_records_one_move_and_begins_no_other(server, visit, by):
    table = pasted(
        server, "game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n...\nAda: play red 4\n"
    )
    page = open_workbench(server, visit, table.id, "&mode=record")
    pick_a_move(page)
    add = named(page, "Add")
    point = middle_of(add)

    def next_question():
        expect(page.locator("#caption")).to_contain_text("Ben")
        move_under(page.locator("#moves .choices button").first, point)

    double_tap(add, by, between=next_question)
    assert page.locator("#moves :is([disabled], .picked-choice)").count() == 0
    pick_a_move(page)
    with slow_network(page, "**/lines"):
        double_tap(add, by)
    expect(page.locator("#caption")).to_contain_text("Cleo")
    assert table.get("/record").text.count(": play ") == 3


def test_the_second_tap_is_ignored_on_the_page_that_the_first_has_opened(server, visit, by):
    table = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, table.id)
    page.add_init_script("performance.now = () => 0")
    link = page.get_by_role("link", name="Games")
    point, new = middle_of(link), page.locator("#sections").get_by_role("button", name="New")
    double_tap(link, by, between=lambda: move_under(new, point))
    expect(new).to_have_attribute("aria-current", "false")


def test_two_quick_taps_record_two_cards_of_a_colour(server, visit, by):
    hands = "".join(
        f"{name}: dealt red red blue blue green green yellow yellow\n"
        for name in ("Ada", "Ben", "Cleo")
    )
    table = pasted(server, f"game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n{hands}")
    page = open_workbench(server, visit, table.id, "&mode=record")
    for name in ("Ada", "4 cards"):
        named(page, name).click()
    moves = page.locator("#moves")
    expect(moves).to_contain_text("Card 1 of 4")
    double_tap(named(page, "red"), by, between=lambda: expect(moves).to_contain_text("Card 2 of"))
    expect(moves).to_contain_text("Card 3 of 4")
