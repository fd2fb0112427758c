"""Whatever is tapped is 44 px each way, on a screen that is 390 px wide."""

import pytest

from tests import browser as browsers
from tests.service.http import serving
from tests.service.pages import phone
from tests.service.pages.benches import pasted, uploaded
from tests.service.pages.phone import has_large_targets, open_workbench, seat_link, tab

server, browser, visit = serving.server, browsers.browser, phone.visit

# The widest and the tallest stretch in which a tap reaches each part, whatever is drawn.
_HIT_AREAS = """(parts) => parts.map((part) => {
  part.scrollIntoView({ block: "center" });
  const box = part.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const hits = (x, y) => document.elementFromPoint(x, y)?.closest("[data-spot]") === part;
  const offsets = Array.from({ length: 101 }, (_, index) => index - 50);
  const across = offsets.filter((offset) => hits(x + offset, y)).length;
  const down = offsets.filter((offset) => hits(x, y + offset)).length;
  return [part.dataset.spot, Math.min(across, down)];
})"""


def narrower_than(pixels, parts):
    parts.first.wait_for()
    return [(spot, size) for spot, size in parts.evaluate_all(_HIT_AREAS) if size < pixels]


def unfolded_has_large_targets(page):
    page.wait_for_function("() => !document.querySelector('[aria-busy]')")
    page.locator("details").evaluate_all("(all) => all.forEach((each) => { each.open = true; })")
    has_large_targets(page)


@pytest.mark.parametrize("game", ["divinare/space-taken-0", "spyrium-published/legal-3p-0", None])
def test_every_tab_of_the_workbench_and_every_ruling_form(server, visit, game):
    running = "game: spyrium\nplayers: Ada, Ben\nround 1\n"
    table = uploaded(server, game) if game else pasted(server, running)
    page = open_workbench(server, visit, table.id)
    for name in [*page.locator("#tabs button").all_inner_texts(), "Rule"]:
        tab(page, name)
        page.locator("#tabs [aria-current=true]", has_text=name).wait_for()
        unfolded_has_large_targets(page)
    items = unfolded_remedies(page)
    for index in range(0 if game else items.count()):
        unfolded_remedies(page).nth(index).click()
        page.locator("#panel form").wait_for()
        unfolded_has_large_targets(page)
        tab(page, "Rule")


def unfolded_remedies(page):
    page.locator(".rule-tab .item").first.wait_for(state="attached")
    unfolded_has_large_targets(page)
    return page.locator(".rule-tab .item")


def test_the_forms_of_recording(server, visit):
    table = pasted(server, "game: spyrium\nplayers: Ada, Ben\nround 6\n...\n")
    page = open_workbench(server, visit, table.id, "&mode=set")
    for part in (".tl-slot", ".tl-gap", ".tl-event", ".tl-plate"):
        page.locator(f"#board {part}").first.click()
        page.locator("#panel h2").wait_for()
        unfolded_has_large_targets(page)
        page.go_back()


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_the_live_table(server, visit, game):
    page = visit(seat_link(server.table(game, ["Ada", "Ben", "Cleo"]), "Ada"))
    page.locator("#moves .choices").wait_for()
    has_large_targets(page)
    assert narrower_than(44, page.locator("#own .tl-card, .tl-gap, .tl-slot")) == []


def test_divinares_spaces(server, visit):
    page = open_workbench(server, visit, uploaded(server, "divinare/space-taken-0").id)
    page.get_by_role("button", name="Rule on it").wait_for()  # It is drawn again at its fault.
    assert narrower_than(44, page.locator(".tl-centre, .tl-track:not(.tl-yellow) .tl-space")) == []
    # Nine spaces on a board that has half the screen's width.
    assert narrower_than(38, page.locator(".tl-yellow .tl-space")) == []
