"""Ways to a game in the workbench."""

import re
import uuid
from pathlib import Path

from tests.service.http.serving import Table, bearer
from tests.service.pages.phone import (
    open_officials_page,
    press,
    tab,
)

CASES = Path(__file__).parents[2] / "cases"


def uploaded(server, case):
    """Under an id with a slash, and as a game of its own."""
    id = f"cup/{uuid.uuid4().hex}"
    lines = (CASES / f"{case}.tlog").read_text().splitlines()
    text = "\n".join([f"id: {id}", *(line for line in lines if not line.startswith("id:"))])
    answer = server.client.post(
        f"{server.url}/v1/uploads", content=text, headers=bearer(server.official)
    )
    assert answer.is_success, answer.text
    return Table(server, id.replace("/", "%2F"), {})


def begin(server, visit, way, game, players):
    page = open_officials_page(server, visit)
    tab(page, "New")
    press(page, way)
    page.locator("#new select").select_option(game)
    page.get_by_label("Players, clockwise").fill("\n".join(players))
    page.locator("#new form button").click()
    page.locator("#tabs button").first.wait_for()
    return page, Table(server, re.search("game=([^&]+)", page.url)[1], {})


def choose_remedy(page, remedy):
    """On the Rule tab, whether it fits the finding or is folded."""
    page.locator(".rule-tab .fitting").wait_for(state="attached")
    page.locator(".rule-tab summary").filter(has_text=re.compile("Other rulings|Make a")).click()
    press(page, remedy)


def rule(page, remedy):
    with page.expect_response(re.compile("/remedies")):  # It may be drawn a second time.
        tab(page, "Rule")
    choose_remedy(page, remedy)
    sign(page)


def sign(page):
    """Up to the preview's last button. A remedy that has nothing to ask skips its form."""
    onward = page.get_by_role("button", name="See what it changes")
    onward.or_(page.get_by_label("Your name")).wait_for()
    if onward.count():
        onward.click()
    page.get_by_label("Your name").fill("Judge")
    page.get_by_label("Reason").fill("So it was")


def pasted(server, text):
    id = uuid.uuid4().hex
    answer = server.client.post(
        f"{server.url}/v1/uploads", content=f"id: {id}\n{text}", headers=bearer(server.official)
    )
    assert answer.is_success, answer.text
    return Table(server, id, {})
