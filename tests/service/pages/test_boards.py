"""Setting the boards by tapping."""

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL, PLAYERS
from tests.service.pages import phone
from tests.service.pages.phone import double_tap, has_large_targets, in_view, is_legible, press

browser, visit = browsers.browser, phone.visit


@pytest.fixture
def server(tmp_path):
    """Not the shared one, whose other tests expect the estimate."""
    with serving.Server(tmp_path / "games.sqlite", *serving.UNLIMITED) as started:
        yield started


def space(page, name):
    return page.get_by_role("button", name=name, exact=True)


def red_board(server, tournament=""):
    (game,) = server.get("/v1/boards", tournament=tournament).json()["games"]
    return game["origin"], game["boards"][0]["spaces"], game["boards"][0]["marks"]


def test_the_boards_are_tapped_in_kept_and_dropped(server, visit):
    earlier = {"game": "divinare", "players": PLAYERS, "recorded": True, "tournament": "Box Cup"}
    assert server.post("/v1/games", **earlier).status_code == 201
    page = visit(f"{server.url}/#token={OFFICIAL}&section=boards")
    in_view(page.get_by_text("tablelog's estimate"))
    is_legible(page, "boards-estimate")
    press(page, "Set the boards")
    space(page, "6, dot").tap()
    page.get_by_label("Lowest number").select_option("0")
    page.get_by_label("Highest number").select_option("5")
    double_tap(space(page, "0, dot"))
    space(page, "4, dot").tap()
    space(page, "4, plain").tap()
    space(page, "5, ring").tap()
    page.reload()
    expect(space(page, "5, ring")).to_have_attribute("aria-pressed", "true")
    double_tap(space(page, "Next"))
    expect(page.get_by_role("heading", name="2 of 4")).to_be_visible()
    space(page, "2, dot").tap()
    press(page, "Next", "Next")
    space(page, "12, ring").tap()
    in_view(space(page, "Next"))
    has_large_targets(page)
    is_legible(page, "boards-yellow")
    press(page, "Next")
    in_view(page.get_by_text("“Green: tasseomancy” has no marked space"))
    is_legible(page, "boards-review")
    assert red_board(server)[0] == "shipped"
    press(page, "Keep")
    in_view(page.get_by_text("get your boards, unless"))
    tapped = [0, 1, 2, 3, 4, 5], {"0": "dot", "5": "ring"}
    assert red_board(server, "Box Cup") == ("own", *tapped)

    press(page, "Change the boards")
    space(page, "1, ring").tap()
    press(page, "Next", "Next", "Next", "Next")
    page.get_by_label("Keep them for").select_option("One tournament")
    press(page, "Keep")
    in_view(page.get_by_text("Name the tournament"))
    page.locator("#boards input[name=tournament]").fill("Box Cup")
    press(page, "Keep")
    in_view(page.get_by_text("set for that tournament"))
    page.get_by_text("The newest recorded games").click()
    expect(page.get_by_text("It is judged by the estimate.")).to_be_visible()
    has_large_targets(page)
    is_legible(page, "boards-tournament")
    assert red_board(server, "Box Cup")[2] == {"0": "dot", "1": "ring", "5": "ring"}
    assert red_board(server) == ("own", *tapped)
    later = server.post("/v1/games", **earlier).json()["id"]
    assert server.get(f"/v1/games/{later}/audit").json()["edition"] == "tournament-boards"

    page.get_by_text("Do without the tournament's boards").click()
    press(page, "Drop its boards")
    page.get_by_text("Go back to the estimate").click()
    press(page, "Drop my boards")
    in_view(page.get_by_text("tablelog's estimate"))
    assert red_board(server, "Box Cup")[0] == "shipped"
