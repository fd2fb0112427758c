import pytest
from playwright.sync_api import expect

from tablelog.replays.pages.report import report_html
from tablelog.replays.samples import sample
from tablelog.service.files.reading import read_file
from tests import browser as browsers
from tests.replays.pages import viewing
from tests.service.pages.phone import in_view, is_legible

browser, tab, view = browsers.browser, viewing.tab, viewing.view
PHONE = (390, 720)
pytestmark = pytest.mark.parametrize("game", ["divinare", "spyrium"])


def disputed(game):
    return sample(game, "disputed").read_text()


def test_a_link_to_a_fault_shows_it_and_the_end_shows_the_winner(view, game):
    page = view(disputed(game), size=PHONE)
    is_legible(page, f"viewer-{game}-start")
    page.keyboard.press("f")
    page.reload()
    in_view(page.locator("#now .notice").filter(has_text=f"{game}/").first)
    is_legible(page, f"viewer-{game}-fault")
    page.keyboard.press("End")
    in_view(page.get_by_role("heading", name="win").filter(visible=True).first)
    is_legible(page, f"viewer-{game}-end")
    page.click("#scores-tab")
    is_legible(page, f"viewer-{game}-scores")


def test_without_scripts_it_shows_the_result_the_findings_and_the_steps(browser, game):
    size = {"width": PHONE[0], "height": PHONE[1]}
    with browser.new_context(java_script_enabled=False, viewport=size) as context:
        page = context.new_page()
        page.set_content(viewing.page_of(disputed(game)))
        for text in ("win", f"{game}/", "r1.9"):
            expect(page.locator("#plain")).to_contain_text(text)
        in_view(page.locator("#plain").get_by_text("win").first)


def test_the_report_is_legible_on_a_phone_and_in_print(view, game):
    page = view(report_html(read_file(sample(game, "disputed"))), size=PHONE)
    is_legible(page, f"report-{game}")
    page.emulate_media(media="print")
    try:
        smallest = (
            "boards => Math.min(...boards.map(b => parseFloat(getComputedStyle(b).fontSize)))"
        )
        assert page.locator(".tl-board :is(p, b, span)").evaluate_all(smallest) >= 10
    finally:
        page.emulate_media(media="screen")
