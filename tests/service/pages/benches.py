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


def rule(page, remedy):
    tab(page, "Rule")
    press(page, remedy)
    sign(page)


def sign(page):
    page.get_by_label("Your name").fill("Judge")
    page.get_by_label("Reason").fill("So it was")
    press(page, "See what it changes")
    page.get_by_role("heading", name="What this ruling would do").wait_for()


def pasted(server, text):
    id = uuid.uuid4().hex
    answer = server.client.post(
        f"{server.url}/v1/uploads", content=f"id: {id}\n{text}", headers=bearer(server.official)
    )
    assert answer.is_success, answer.text
    return Table(server, id, {})
