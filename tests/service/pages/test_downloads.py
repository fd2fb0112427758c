"""Downloads on a hall's plain HTTP. Playwright's own handling would hide that one is held back."""

import json
import os

import pytest

from tests.browser import QUIET, browser, find_chromium  # noqa: F401
from tests.service.http.serving import OFFICIAL, PLAYERS, server  # noqa: F401


@pytest.mark.skipif("TABLELOG_FIREFOX" in os.environ, reason="Only Chromium holds them back.")
def test_chromium_saves_each_download_without_asking(browser, server, tmp_path):  # noqa: F811
    result = {"game": "divinare", "players": PLAYERS, "recorded": True, "result": [4, 3, 2, 1]}
    game = server.post("/v1/games", **result, tournament="Cup").json()["id"]
    server.post("/v1/tournaments", name="Cup", decisions=[{"kind": "scheme", "scheme": "wins"}])
    profile, saved = tmp_path / "profile", tmp_path / "saved"
    (profile / "Default").mkdir(parents=True)
    saved.mkdir()
    settings = {"download": {"default_directory": str(saved)}}
    (profile / "Default" / "Preferences").write_text(json.dumps(settings))
    in_the_hall = ("--host-resolver-rules=MAP hall.test 127.0.0.1", "--no-proxy-server")
    hall = server.url.replace("127.0.0.1", "hall.test")

    with browser.browser_type.launch_persistent_context(
        profile, executable_path=find_chromium(), args=[*QUIET, *in_the_hall]
    ) as context:
        page = context.pages[0]
        context.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})

        def download(label, name):
            page.get_by_role("button", name=label).click()
            for _ in range(100):
                if (saved / name).exists():
                    return (saved / name).read_bytes()
                page.wait_for_timeout(100)
            pytest.fail(f"{name} was held back: {list(saved.iterdir())}")

        page.goto(f"{hall}/#token={OFFICIAL}&section=standings")
        assert page.evaluate("isSecureContext") is False
        page.get_by_text("Download or print").click()
        assert download("Excel workbook", "standings.xlsx").startswith(b"PK")
        assert b"1,Ada,1" in download("CSV", "standings.csv")
        assert b"Ada" in download("Web page", "standings.html")
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Open as a page").click()
        assert "Ada" in opened.value.locator("tbody tr").first.inner_text()
        assert OFFICIAL not in opened.value.url
        page.goto(f"{hall}/workbench#game={game}")
        page.locator("nav").get_by_role("button", name="Game", exact=True).click()
        assert b"result Ada 4" in download("Download the record", f"{game}.tlog")
