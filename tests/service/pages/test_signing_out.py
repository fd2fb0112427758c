"""What only this browser has is never erased unawares, nor left for whoever comes next."""

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.phone import in_view, is_legible, press, tab

server, browser, visit = serving.server, browsers.browser, phone.visit
_STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state])"
_BLOCKS_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })"""


class Official:
    """At a page of their own, where they answer each question with `agrees`."""

    def __init__(self, page, server):
        self.page, self.asked, self.agrees = page, [], False
        page.on("dialog", self._answer)
        page.goto(f"{server.url}/#token={serving.OFFICIAL}")

    def _answer(self, dialog):
        self.asked.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()

    def types(self, players):
        tab(self.page, "New")
        self.page.get_by_label("Players, clockwise").fill(players)

    def makes_a_table(self):
        self.types("Zoë\nYan\nXi")
        with self.page.expect_response("**/links"):
            press(self.page, "Create the table")
        return self.page.get_by_label("The link of Zoë").last.input_value()

    def is_refused(self):
        """As after the officials' token was replaced."""
        refusal = {"code": "unauthorised", "detail": "This token is not known."}
        self.page.route("**/v1/games*", lambda route: route.fulfill(status=401, json=refusal))
        tab(self.page, "Games")
        in_view(self.page.get_by_text("You were signed out"))
        self.page.unroute("**/v1/games*")


def sign_in(page):
    page.get_by_label("The officials' token").fill(serving.OFFICIAL)
    press(page, "Sign in")
    expect(page.locator("#signed-in")).to_be_visible()


def shows_again(page, link):
    game = link.rpartition("/")[2].partition("#")[0]
    page.evaluate("hash => { location.hash = hash; }", f"section=links&game={game}")
    expect(page.get_by_label("The link of Zoë")).to_have_value(link)


@pytest.fixture
def official(server, visit):
    return Official(visit("about:blank").context.new_page(), server)


def test_with_nothing_to_lose_nothing_is_asked(official):
    official.types("Zoë")
    official.types("")
    press(official.page, "Sign out")
    expect(official.page.get_by_label("The officials' token")).to_be_visible()
    assert official.asked == []


def test_signing_out_names_what_it_erases_and_can_be_declined(official, visit):
    page = official.page
    official.makes_a_table()
    link = official.makes_a_table()
    official.types("Wilhelmina")
    press(page, "Sign out")
    (question,) = official.asked
    assert "the seat links of 2 tables and 1 unsent draft" in question
    assert "players already have keep working" in question
    page.reload()
    shows_again(page, link)

    official.agrees = True
    press(page, "Sign out")
    expect(page.get_by_label("The officials' token")).to_be_visible()
    stored = page.evaluate(_STORED)
    assert link[-40:] not in stored and "Wilhelmina" not in stored
    expect(visit(link).locator("h1")).to_contain_text("Zoë")


def test_after_a_refused_token_only_a_sign_in_brings_links_and_drafts_back(official):
    page, link = official.page, official.makes_a_table()
    official.types("Wilhelmina")
    official.is_refused()
    in_view(page.get_by_text("keep the seat links of 1 table and 1 unsent draft"))
    is_legible(page, "officials-refused")
    readable = page.evaluate(_STORED) + page.content()
    assert link[-40:] not in readable and "Wilhelmina" not in readable
    sign_in(page)
    tab(page, "New")
    expect(page.get_by_label("Players, clockwise")).to_have_value("Wilhelmina")
    page.reload()
    shows_again(page, link)
    assert official.asked == []


def test_a_sign_in_in_another_tab_brings_them_back_too(official, server, visit):
    link = official.makes_a_table()
    official.is_refused()
    other = visit(server.url)
    sign_in(other)
    expect(official.page.locator("#signed-in")).to_be_visible()
    shows_again(other, link)


def test_the_officials_page_works_with_storage_blocked(server, browser):
    with browser.new_context() as context:
        context.add_init_script(_BLOCKS_STORAGE)
        context.add_init_script("{ let now = 0; performance.now = () => (now += 1000); }")
        official = Official(context.new_page(), server)
        link = official.makes_a_table()
        official.is_refused()
        sign_in(official.page)
        shows_again(official.page, link)
