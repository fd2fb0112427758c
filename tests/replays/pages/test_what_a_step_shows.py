"""On a phone: a step's sums, its offers, and where its marks stand."""

import re

import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.pages.environment import asset, viewer_parts
from tablelog.replays.pages.report import report_html
from tablelog.replays.pages.viewer import script, viewer_html
from tablelog.replays.samples import sample
from tablelog.service.files.reading import read_file
from tests import browser as browsers
from tests.replays.pages import viewing
from tests.replays.pages.games import DIVINARE, record_of
from tests.replays.simulation.games import TWO_REDS, duel
from tests.service.pages.phone import in_view

browser, tab, view = browsers.browser, viewing.tab, viewing.view
PHONE = (390, 720)
SPYRIUM = sample("spyrium", "disputed").read_text()
ONE_ROUND = DIVINARE[: DIVINARE.index("Ada: play red 4")]


def is_on_top(part):
    """In view, and not under the controls."""
    in_view(part)
    assert part.evaluate(
        """part => {
          const { x, y, width, height } = part.getBoundingClientRect();
          return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2


@pytest.mark.parametrize(
    ("text", "step", "said"),
    [
        (SPYRIUM, "r4.24", "price 0, plus 1 for the crowd, makes 1"),
        (SPYRIUM, "r6.8", "price 10; Ben paid 8"),
        (SPYRIUM, "end", "End scoring"),
        (sample("divinare", "disputed").read_text(), "r1.40", "Ada on red 4, count 5: one off"),
        (DIVINARE, "r1.9", "Ada thought for a long time"),
    ],
    ids=["purchase", "fault", "end", "round", "note"],
)
def test_a_steps_sums_are_in_view_with_its_caption(view, text, step, said):
    page = view(text, f"#{step}", PHONE)
    is_on_top(page.locator("#caption"))
    is_on_top(page.locator("#controls").get_by_text(said))
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(page.locator("#detail")).to_contain_text(said)
    expect(page.locator("#with-caption")).to_be_hidden()


def test_a_faults_own_step_offers_the_branch_that_takes_its_place(view):
    text = ONE_ROUND + "Ada: play green 7\nBen: play green 7\n\n"
    page = view(text + "branch legal before r1.10\nBen: play blue 4\n", "#r1.10", PHONE)
    is_on_top(page.locator("#now .finding"))
    offer = page.get_by_role("button", name="Instead of this step: legal")
    is_on_top(offer)
    offer.tap()
    assert viewing.address(page) == "#legal@r1.10"


@pytest.mark.parametrize("width", [320, 390, 411, 1280])
def test_marks_on_the_first_and_last_step_stand_at_the_ends_of_the_timeline(view, width):
    text = SPYRIUM.replace("\nround 1\n", "\nround 1\nclaim by Ben: a bad start\n")
    page = view(text, size=(width, 720))
    track, marks = page.locator("#scrub").bounding_box(), page.locator("#marks button")
    expect(marks).to_have_text(["?", "!", "?"])
    assert middle(marks.first) - track["x"] < 20
    assert track["x"] + track["width"] - middle(marks.last) < 20
    assert len({mark.bounding_box()["y"] for mark in marks.all()}) == 1


def test_more_marks_than_a_row_holds_stay_by_their_steps(view):
    text = re.sub(r"(?m)^\w+: pass$", r"\g<0>\nclaim by Ben: too soon", SPYRIUM)
    page = view(text, size=PHONE)
    assert page.locator("#marks button").count() > 2 * 390 // 28 - 5
    for label, is_left in (("r1.", True), ("r6.", False)):
        for mark in page.locator(f'#marks [data-ref^="{label}"]').all():
            assert (middle(mark) < 195) == is_left


def test_signs_on_the_first_and_last_step_stand_at_the_ends_of_the_graph(browser):
    with browser.new_context(viewport={"width": PHONE[0], "height": PHONE[1]}) as context:
        page = context.new_page()
        page.set_content(
            f"<html lang=en><style>{asset('graph.css')}</style><div id=host></div>"
            '<script type=application/json id=catalogue>{"templates": {}}</script>'
        )
        draw = """stepGraph(host, () => {})({
          kind: "chances",
          players: [{ name: "Ada", letter: "A" }],
          steps: Array(200).fill({ ref: "", round: 1, values: [0.5] }),
          signs: [199, 0].map((at) => ({ at, seat: 0, text: "?", label: "" })),
        })"""
        page.add_script_tag(content=script(["translation", "graph"]) + Markup(draw), type="module")
        signs = page.locator(".pin rect")
        expect(signs).to_have_count(2)
        axis = page.locator(".grid").first.bounding_box()
        assert middle(signs.first) == pytest.approx(axis["x"], abs=3)
        assert middle(signs.last) == pytest.approx(axis["x"] + axis["width"], abs=3)


def test_a_seats_report_counts_the_cards_that_it_has_not_seen():
    html = report_html(read_file(sample("divinare", "disputed")), viewer=0)
    assert "Ben receives 3 unseen cards from Cleo." in html
    assert "?, ?" not in html


@pytest.mark.parametrize(
    ("give", "said"),
    [
        ("green ? ?", "Dev receives green and 2 unseen cards from Ada."),
        ("green green ?", "Ada gives green, green and 1 unseen card, but holds"),
    ],
)
def test_cards_that_the_record_does_not_name_are_counted(give, said):
    html = viewer_html(
        record_of(ONE_ROUND.replace("Ada: give red blue green", f"Ada: give {give}"))
    )
    assert said in html


def test_a_ruling_is_told_in_words_and_says_whose_claim_it_dismisses():
    disputes = "claim by Ada: one\nclaim by Ben: two\nruling rejected answers 2 by Kim: no\n"
    html = viewer_html(record_of(ONE_ROUND + disputes))
    assert "Ben&#39;s claim is dismissed." in html
    assert "Ada&#39;s claim" not in html
    assert "rejected answers" not in html


def test_an_overturned_penalty_is_named():
    rulings = "ruling warn Ada by Kim: slow\nruling overturn 1 by Uma: no\n"
    html = viewer_html(record_of(ONE_ROUND + rulings))
    assert "Ruling 1 is overturned, so this no longer holds: Ada is warned." in html


@pytest.mark.parametrize(
    ("rulings", "winner"),
    [
        ("", "Ada"),
        ("ruling adjust Ada -4 by Kim: late\n", "Ben"),
        ("ruling forfeit Ada by Kim: late\n", "Ben"),
        ("ruling adjust Ada -4 by Kim: late\nruling overturn 1 by Uma: no\n", "Ada"),
    ],
)
def test_who_would_win_in_a_branch_follows_the_games_penalties(rulings, winner):
    # With two reds, Ada's space 3 scores 1, and Ben's 7 loses 2 just as his 6 does.
    game = duel(TWO_REDS, "Ada: play red 3 | Ben: play red 6")
    record = record_of(f"{game}{rulings}branch other before r1.4\nBen: play red 7\n")
    assert f"{winner} would win" in viewer_parts().result(Judgement(record, "other"), 0)
