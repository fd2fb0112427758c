"""The replay's graph of winning chances."""

from functools import cache

import pytest
from playwright.sync_api import expect

from tablelog.domain.rules.viewers import PUBLIC
from tablelog.replays.pages.viewer import viewer_html
from tablelog.replays.reviews import quick_graph
from tablelog.replays.reviews.review import review
from tests import browser as browsers
from tests.replays.pages import viewing
from tests.replays.pages.games import DIVINARE, TRUSTED, case, record_of, renamed, short_spyrium
from tests.replays.pages.test_view_command import data_in
from tests.replays.pages.viewing import address, after
from tests.replays.simulation.games import TWO_REDS, duel
from tests.service.pages.phone import in_view, is_legible

browser, tab, view = browsers.browser, viewing.tab, viewing.view
BLUNDER = duel(TWO_REDS, "Ada: play red 3 | Ben: play red 6")
GRAPH = "#chances-graph > svg"


@cache
def reviewed(text):
    record = record_of(text)
    return viewer_html(record, review=review(record, runs=20))


def graphs_in(text, **settings):
    return data_in(viewer_html(record_of(text), **settings))["chances"]


def test_a_file_holds_one_graph_for_each_kind_of_knowledge():
    assert graphs_in(short_spyrium())["views"] == [0, 0, 0, 0]
    every = graphs_in(DIVINARE)
    assert every["views"] == [0, 1, 2, 3, 4]
    assert graphs_in(DIVINARE, viewer=1)["graphs"] == [every["graphs"][2]]
    (public,) = graphs_in(DIVINARE, viewer=PUBLIC)["graphs"]
    assert "by the public table" in public["means"]


@pytest.mark.parametrize("is_compiled", [True, False])
def test_with_either_engine_it_ends_with_the_winner(monkeypatch, is_compiled):
    monkeypatch.setattr(quick_graph, "is_compiled", lambda: is_compiled)
    (graph,) = graphs_in(BLUNDER.replace("red 6", "red 2"), viewer=1)["graphs"]
    assert graph["win"]["r1.4"] == [0, 100]
    assert ("not compiled" in graph["means"]) != is_compiled


def test_a_record_that_cannot_be_played_out_has_none(view):
    page = view(TRUSTED)
    assert after(page, "c") == "#start" and page.locator("#chances-tab").count() == 0


def test_it_goes_only_as_far_as_the_reader_has_come(view):
    page = view(short_spyrium(), "#r1.9")
    page.click("#chances-tab")
    curve = page.locator(f"{GRAPH} .curve").first
    assert curve.get_attribute("d").count("L") <= 9
    page.click("#reveal-chances")
    assert curve.get_attribute("d").count("L") > 30
    assert address(page) == "#r1.9"


def test_a_tap_or_a_key_goes_to_that_step_of_the_game(view):
    page = view(DIVINARE, "#safer@r1.12", size=(390, 720))
    page.keyboard.press("c")
    in_view(page.locator(GRAPH))
    assert "no graph of its own" in page.inner_text("#chances-mean")
    page.tap(GRAPH, position={"x": 2, "y": 100})
    assert address(page) == "#start"
    page.focus(GRAPH)
    assert after(page, "ArrowRight", "ArrowRight") == "#r1.2"
    assert after(page, "End") == "#r1.14"


def test_a_review_opens_on_its_story_and_leads_to_the_better_line(view):
    page = view(reviewed(BLUNDER))
    assert "won" in page.inner_text("#detail")
    expect(page.locator("#review")).to_contain_text("Accuracy")
    assert page.inner_text("#findings-tab").strip() == "Findings"  # The game is legal.
    page.locator(f"{GRAPH} .pin text", has_text="??").last.click()
    assert address(page) == "#r1.4"
    assert "Blunder by Ben" in page.inner_text("#detail")
    assert "8.0 points against" in page.inner_text("#detail")
    page.click("#detail [data-line]")
    assert "Ben plays red and moves to 2." in page.inner_text("#caption")


def test_a_seat_s_view_shows_nothing_of_a_review_that_knows_more(view):
    page = view(reviewed(BLUNDER), "#r1.4&seat=p1")
    assert "by what Ada knew" in page.inner_text("#chances")
    assert page.locator("#review").is_hidden()
    assert "Blunder" not in page.inner_text("body")


def test_five_players_are_legible_on_a_phone_and_names_stay_text(view):
    text = case("spyrium/legal-5p-0")
    text = renamed(text[: text.index("round 3")], Ada="<i>Ada</i>")
    page = view(text, "#end", size=(390, 720))
    page.click("#chances-tab")
    in_view(page.locator("#chances-graph"))
    assert set(page.locator(f"{GRAPH} .letter").all_text_contents()) == set("BCDEI")
    assert page.locator("#chances-graph bdi").first.inner_text() == "<i>Ada</i>"
    is_legible(page, "viewer-chances")
