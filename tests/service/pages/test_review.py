"""The page, with reviews that the tests write. test_real_reviews.py has the server's."""

import math
from types import SimpleNamespace

from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import pasted, uploaded
from tests.service.pages.held_jobs import HeldJobs
from tests.service.pages.phone import (
    has_large_targets,
    in_view,
    is_legible,
    open_workbench,
    press,
    slow_network,
    tab,
)

server, browser, visit = serving.server, browsers.browser, phone.visit

SUMMARY = "Ada led from round 2, and Ben's blunder in round 3 settled it."
MINUS = "\N{MINUS SIGN}"
MARKUP = "<img src=x> scores 20 in the rounds left, and Cleo takes it next."


def written_review(outline):
    """Its marks call the moves that were played better, so their lines are legal."""
    names, steps = outline["players"], outline["steps"]

    def win(at):
        weights = [1.1 + math.sin(at / 25 + 2 * seat) for seat in range(len(names))]
        return {name: weight / sum(weights) for name, weight in zip(names, weights, strict=True)}

    def mark(at, grade, lost):
        return {
            "step": steps[at]["ref"],
            "player": names[1],
            "grade": grade,
            "win_loss": lost,
            "loss": 2.5,
            "played_words": "Ben passes.",
            "better": steps[at]["text"],
            "better_words": steps[at]["words"],
            "why": [MARKUP],
            "repeats": [],
            "line": [step["text"] for step in steps[at + 1 : at + 4]],
            "drawing": "<p>The end of the line</p>",
        }

    figures = {"accuracy": 81.4, "luck": -0.12, "decisions": 0.3}
    figures |= {"blunders": 1, "mistakes": 1, "inaccuracies": 0}
    refs = ["start", *(step["ref"] for step in steps)]
    change = dict.fromkeys(names, 0) | {names[0]: 0.21, names[1]: -0.14}
    return {
        "summary": [SUMMARY],
        "chances": [{"step": ref, "win": win(at)} for at, ref in enumerate(refs)],
        "turning_points": [
            {"step": refs[40], "cause": "luck", "words": "The market is laid.", "change": change}
        ],
        "players": dict.fromkeys(names, figures),
        "marks": [mark(8, "blunder", 0.18), mark(14, "mistake", 0.11), mark(20, "minor", 0.004)],
        "weighed": 50,
        "skipped": {},
        "method": ["Bots play each move out."],
        "assumptions": [],
    }


def begun(server, visit, case="spyrium-published/legal-3p-0"):
    table = uploaded(server, case)
    outline = table.post("/position", outline=True).json()["outline"]
    page = open_workbench(server, visit, table.id, "&at=end")
    jobs = HeldJobs(page)
    tab(page, "Review")
    review = written_review(outline)
    return page, SimpleNamespace(
        table=table, steps=outline["steps"], jobs=jobs, job=jobs.next(), review=review
    )


def done(server, visit, *case):
    page, it = begun(server, visit, *case)
    it.job.send(result=it.review)
    in_view(page.get_by_text(SUMMARY))
    return page, it


def graph(page):
    return page.get_by_role("slider").filter(visible=True)


def test_the_graph_comes_first_and_stays_where_it_is(server, visit):
    page, it = begun(server, visit)
    assert it.job.body == {"line": "main"}
    it.job.send(chances=it.review["chances"])
    in_view(graph(page))
    place = graph(page).bounding_box()
    is_legible(page, "review-running")
    it.job.send(mark=it.review["marks"][0])
    expect(graph(page)).to_contain_text("??")
    it.job.send(result=it.review)
    in_view(page.get_by_text(SUMMARY))
    assert graph(page).bounding_box() == place
    is_legible(page, "review")
    first, last = (round(100 * it.review["chances"][end]["win"]["Ada"]) for end in (0, -1))
    decisions = f"{last - first + 12:+}".replace("-", MINUS)  # all that luck does not account for
    expect(page.locator(".story tbody").first).to_have_text(
        f"Ada81{MINUS}12%{decisions}%1 blunder, 1 mistake"
    )
    expect(page.locator("#panel .item")).to_contain_text(f"Luck: Ada +21%, Ben {MINUS}14%")
    worst = page.locator(".mark").filter(visible=True)
    expect(worst).to_contain_text("Blunder: Ben lost about 18% in winning chances")
    expect(worst).to_contain_text(MARKUP)
    has_large_targets(page)


def test_the_graph_has_signs_only_for_the_worst_of_many_marks(server, visit):
    page, it = begun(server, visit)
    blunder, mistake, _ = it.review["marks"]
    it.job.send(chances=it.review["chances"])
    for step in it.steps[20:40]:
        it.job.send(mark=mistake | {"step": step["ref"]})
    it.job.send(mark=blunder)
    expect(graph(page)).to_contain_text("??")
    expect(graph(page).locator(".pin")).to_have_count(12)


def test_a_tap_or_key_goes_to_the_step_while_the_review_goes_on(server, visit):
    page, it = begun(server, visit)
    it.job.send(chances=it.review["chances"])
    graph(page).tap()
    expect(page.locator("#board")).to_be_visible()
    at = int(graph(page).get_attribute("aria-valuenow"))
    assert 0.4 < at / len(it.steps) < 0.6
    expect(page.locator("#caption")).to_contain_text(it.steps[at - 1]["words"])
    with slow_network(page, "**/position*"):
        for key in ["Home", *["ArrowRight"] * 9]:
            page.keyboard.press(key)
    expect(page.locator("#caption")).to_contain_text(f"{it.steps[8]['ref']} ")
    assert not it.job.is_stopped()
    it.job.send(result=it.review)
    expect(page.locator("#notices")).to_contain_text("Blunder")
    is_legible(page, "review-step")
    press(page, "Next step")
    expect(graph(page)).to_have_attribute("aria-valuenow", "10")
    expect(page.locator("#notices")).not_to_contain_text("Blunder")
    page.evaluate("stage.scrollTop = 50")
    press(page, "Next step")
    expect(graph(page)).to_have_attribute("aria-valuenow", "11")
    assert page.evaluate("stage.scrollTop") > 0


def test_a_wide_screen_keeps_the_review_beside_the_board(server, visit):
    page, it = done(server, visit)
    page.set_viewport_size({"width": 1280, "height": 800})
    graph(page).press("Home")
    expect(page.locator("#caption")).to_contain_text("Before the first step")
    page.keyboard.press("PageDown")
    expect(page.locator("#caption")).to_contain_text(f"{it.steps[8]['ref']} ")
    in_view(page.get_by_text(SUMMARY))


def test_it_outlasts_the_other_tabs_as_it_was_left(server, visit):
    page, it = done(server, visit)
    page.locator("summary", has_text="1 mistake").click()
    page.locator(".mistake").get_by_role("button", name="See the move").click()
    expect(page.locator("#notices")).to_contain_text("Mistake")
    page.go_back()
    in_view(page.locator("#panel .mistake").get_by_role("button", name="See the move"))
    for name in ("Table", "Game", "Record", "Try", "Review"):
        tab(page, name)
        page.locator("#tabs [aria-current=true]", has_text=name).wait_for()
    in_view(page.locator("#panel .mistake").get_by_role("button", name="See the move"))
    assert it.jobs.asked() == 1


def test_another_seat_takes_its_place_and_a_late_line_does_not_land(server, visit):
    page, it = begun(server, visit)
    page.get_by_label("Review of").select_option("Ben")
    second = it.jobs.next()
    assert second.body["seat"] == "Ben"
    assert it.job.is_stopped()
    it.job.send(result=it.review)
    expect(page.get_by_text(SUMMARY)).to_have_count(0)
    press(page, "Stop")
    assert second.is_stopped()
    press(page, "Review again")
    it.jobs.next().send(error={"code": "usage", "detail": "It cannot be done."})
    in_view(page.get_by_role("alert").filter(has_text="It cannot be done."))


def test_it_is_dropped_when_the_game_changes(server, visit):
    page, it = begun(server, visit)
    it.job.send(chances=it.review["chances"])
    graph(page).tap()
    expect(page.locator("#board")).to_be_visible()
    assert it.table.post("/claims", text="Unrelated", by="Ben").is_success
    press(page, "Next step")
    expect(graph(page)).to_have_count(0)
    assert it.job.is_stopped()


def test_the_better_line_is_stepped_through_and_kept(server, visit):
    page, it = done(server, visit)
    press(page, "See the better line")
    expect(page.locator("#caption")).to_have_text(f"1 of 4: {it.steps[8]['words']}")
    in_view(page.locator("#notices").get_by_text(MARKUP))
    is_legible(page, "review-line")
    has_large_targets(page)
    with slow_network(page, "**/position*"):
        press(page, "Next step", "Next step")
    expect(page.locator("#caption")).to_have_text(f"3 of 4: {it.steps[10]['words']}")
    page.go_back()
    press(page, "See the better line", "Keep…")
    page.get_by_label("Its name").fill("better")
    press(page, "Keep the branch")
    expect(page.locator("#notices")).to_contain_text("Kept as better.")
    kept = it.table.post("/position", line="better").json()
    assert kept["words"] == it.steps[11]["words"]
    expect(graph(page)).to_have_count(0)  # It was of the game, and this is another line.
    tab(page, "Review")
    assert it.jobs.next().body == {"line": "better"}


def shown_by_its_end(server, visit):
    """With a better line open that the game refuses."""
    page, it = begun(server, visit)
    it.review["marks"][0]["line"].reverse()
    it.job.send(result=it.review)
    press(page, "See the better line")
    expect(page.locator("#board")).to_have_text("The end of the line")
    return page, it


def test_a_line_that_the_game_refuses_is_shown_by_its_end(server, visit):
    page, _ = shown_by_its_end(server, visit)
    press(page, "Try the better move")
    in_view(page.get_by_text("1 step tried"))


def test_the_try_tab_replaces_the_marked_move_of_a_line_that_is_shown_by_its_end(server, visit):
    page, it = shown_by_its_end(server, visit)
    tab(page, "Try")
    in_view(page.get_by_text(f"In place of {it.steps[8]['ref']}"))


def test_a_tried_move_outlasts_a_look_at_the_other_tabs(server, visit):
    page, it = done(server, visit)
    press(page, "See the better line")
    expect(page.locator("#caption")).to_contain_text("1 of 4")
    for other in ("Table", "Game", "Review"):
        tab(page, "Try")
        in_view(page.get_by_text("1 step tried"))
        tab(page, other)
        page.locator("#tabs [aria-current=true]", has_text=other).wait_for()
        assert f"at={it.steps[8]['ref']}" in page.evaluate("decodeURIComponent(location.hash)")


def test_a_reload_keeps_whose_review_it_is(server, visit):
    page, it = begun(server, visit)
    page.get_by_label("Review of").select_option("Ben")
    it.jobs.next()
    page.reload()
    expect(page.get_by_label("Review of")).to_have_value("Ben")


def test_a_running_game_is_reviewed_only_for_the_seat_whose_view_is_shown(server, visit):
    table = server.table("divinare", ["Ada", "Ben", "Cleo"])
    table.play(steps=8)
    page = open_workbench(server, visit, table.id)
    jobs = HeldJobs(page)
    tab(page, "Review")
    in_view(page.get_by_text("turn the screen away"))
    assert jobs.asked() == 0
    press(page, "Review Ben")
    job = jobs.next()
    assert job.body["seat"] == "Ben"
    expect(page.get_by_label("Review of").locator("option")).to_have_text(["Ben"])
    press(page, "Back to the public table")
    in_view(page.get_by_text("turn the screen away"))
    assert job.is_stopped()


def test_a_game_with_no_steps_has_nothing_to_review(server, visit):
    table = pasted(server, "game: spyrium\nplayers: Ada, Ben\nround 1\n")
    page = open_workbench(server, visit, table.id)
    tab(page, "Review")
    in_view(page.get_by_text("nothing to review"))
