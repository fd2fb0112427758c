import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import uploaded
from tests.service.pages.held_jobs import HeldJobs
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

NAMES = ["Ada", "Ben", "Cleo"]


def odds(runs, change, error, points=0.0):
    """The same figures for every player, so that it does not matter who is to move."""

    def side(win):
        return {name: {"win": win, "win_error": error, "mean_score": 70.25} for name in NAMES}

    shifts = {
        "win": {"change": change, "error": error, "beyond_noise": abs(change) > error},
        "mean_score": {"change": points, "error": 1, "beyond_noise": abs(points) > 1},
    }
    return {
        "runs": runs,
        "players": side(0.3 + change),
        "real": {"players": side(0.3)},
        "difference": dict.fromkeys(NAMES, shifts),
        "assumptions": ["Bots play every later move."],
    }


def trying(server, visit):
    table = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, table.id, "&at=r5.5")
    tab(page, "Try")
    pick_a_move(page)
    press(page, "Try it")
    expect(page.locator("#caption")).to_contain_text("What if")
    return page


def layout(page):
    parts = page.locator(".odds :is(th, td, button, select, summary)")
    return [part.bounding_box() for part in parts.all()]


def test_the_first_figure_is_shown_and_narrowed_and_nothing_moves(server, visit):
    page = trying(server, visit)
    jobs, answer = HeldJobs(page), page.locator(".answer")
    press(page, "Odds")
    job, waiting = jobs.next(), layout(page)
    assert job.body["policy"] == "greedy"
    job.send(so_far=odds(32, 0.1, 0.16))
    expect(answer).to_contain_text("wins 40% this way, and 30% after the real move")
    expect(answer).to_contain_text("still within noise")
    in_view(page.get_by_text("32 games so far"))
    assert layout(page) == waiting
    is_legible(page, "odds-first")
    job.send(result=odds(1000, -0.25, 0.03))
    expect(answer).to_contain_text("That is worse, by more than noise.")
    assert layout(page) == waiting
    expect(page.get_by_text("Bots play every later move.")).to_be_hidden()
    has_large_targets(page)
    is_legible(page, "odds-last")


@pytest.mark.parametrize(
    ("points", "said"), [(0.4, "neither is shown better"), (-2.5, "but it costs 2.5 points")]
)
def test_a_difference_within_noise_is_called_so(server, visit, points, said):
    page = trying(server, visit)
    jobs = HeldJobs(page)
    press(page, "Odds")
    jobs.next().send(result=odds(1000, 0.02, 0.03, points))
    expect(page.locator(".answer")).to_contain_text("within noise")
    expect(page.locator(".answer")).to_contain_text(said)


def test_asking_again_or_leaving_stops_the_request_and_its_answer_is_not_shown(server, visit):
    page = trying(server, visit)
    jobs = HeldJobs(page)
    press(page, "Odds")
    first = jobs.next()
    page.get_by_label("Played to the end by").select_option(label="Bots that look ahead")
    second = jobs.next()
    assert second.body["policy"] == "search"
    assert first.is_stopped()
    first.send(result=odds(1000, 0.1, 0.03))
    expect(page.locator(".answer")).not_to_contain_text("%")
    page.go_back()
    press(page, "Undo")
    expect(page.locator("#caption")).to_contain_text("In place of")
    assert second.is_stopped()
    second.send(result=odds(1000, 0.1, 0.03))
    expect(page.locator("#panel")).to_be_empty()
    expect(page.locator("#trouble")).to_be_hidden()


def test_odds_that_break_off_say_so_and_keep_what_was_tried(server, visit):
    page = trying(server, visit)
    jobs = HeldJobs(page)
    press(page, "Odds")
    jobs.next().break_off()
    expect(page.locator("#trouble")).to_contain_text("stopped before it was done")
    in_view(page.locator("#caption").get_by_text("What if"))


def test_bots_that_play_on_can_be_stopped(server, visit):
    page = trying(server, visit)
    press(page, "Play on…")
    is_legible(page, "play-on")
    page.route("**/position*", lambda route: None)
    with page.expect_event("requestfailed") as stopped:
        press(page, "By bots that look ahead", "Stop")
    assert stopped.value.post_data_json["policy"] == "search"
    in_view(page.get_by_text("1 step tried"))
    expect(page.locator("#trouble")).to_be_hidden()


def test_the_odds_of_a_position_need_no_move(server, visit):
    table = uploaded(server, "spyrium-published/legal-3p-0")
    page = open_workbench(server, visit, table.id, "&at=r6.9")
    tab(page, "Try")
    press(page, "Odds")
    in_view(page.get_by_text("1,000 games played"))
    expect(page.locator(".answer")).to_contain_text("of the games from here")
    is_legible(page, "odds-from-here")
