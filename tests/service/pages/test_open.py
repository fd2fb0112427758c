"""The pages under `tablelog open`, which keeps each confirmed change at once."""

import resource
import subprocess
import sys
from contextlib import contextmanager

import orjson
import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests.service.pages import phone
from tests.service.pages.phone import in_view, is_legible, pick_a_move, press, tab

browser, visit = browsers.browser, phone.visit
PLAYED = "game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n...\nAda: play red 4\n"


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "final.tlog"
    path.write_text(PLAYED)
    return path


@contextmanager
def opened(record):
    """The server's process, and the link that it gives to the browser."""
    command = [sys.executable, "-m", "tablelog", "open", record.name, "--no-browser", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=record.parent, **pipes) as process:
        try:
            yield process, orjson.loads(process.stdout.readline())["link"]
        finally:
            process.kill()


@contextmanager
def full_disk(process):
    limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)


def choose_a_move(page):
    tab(page, "Record")
    pick_a_move(page)


def is_cleos_turn(page):
    expect(page.locator("#turn")).to_have_text("To move: Cleo")


def download_the_record(page):
    tab(page, "Game")
    with page.expect_download() as started:
        press(page, "Download the record")
    return started.value


def test_a_tap_goes_into_the_file_at_once_and_can_be_undone_after_a_restart(record, visit):
    with opened(record) as (_, link):
        page = visit(link)
        in_view(page.get_by_text("Each change that you confirm is kept in final.tlog."))
        choose_a_move(page)
        assert record.read_text() == PLAYED
        press(page, "Add")
        is_cleos_turn(page)
        is_legible(page, "open-file")
        assert "Ben: play" in record.read_text()
        assert download_the_record(page).suggested_filename == "final.tlog"
    with opened(record) as (_, link):
        page = visit(link)
        tab(page, "Record")
        press(page, "Undo")
        in_view(page.get_by_text("Taken out: Ben"))
        assert record.read_text().endswith("Ada: play red 4\n")


def test_a_new_game_is_kept_in_the_store_and_can_be_downloaded(record, visit):
    with opened(record) as (_, link):
        page = visit(link)
        page.get_by_role("link", name="Games").click()
        expect(page.locator("#list .game")).to_contain_text(["final.tlog"])
        is_legible(page, "open-list")
        tab(page, "New")
        page.get_by_label("Players, clockwise").fill("Xi\nYan\nZoe")
        press(page, "Start recording")
        in_view(page.get_by_text("Each change that you confirm is kept in your store."))
        assert "players: Xi, Yan, Zoe" in download_the_record(page).path().read_text()
        page.get_by_role("link", name="Games").click()
        expect(page.locator("#list .game")).to_have_count(2)
        expect(page.locator("#list .game").filter(has_text="Xi")).not_to_contain_text(".tlog")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
def test_a_change_that_cannot_be_written_is_said_to_be_not_kept_and_stays_entered(record, visit):
    with opened(record) as (server, link):
        page = visit(link)
        choose_a_move(page)
        with full_disk(server):
            press(page, "Add")
            in_view(page.get_by_text("This change was not kept."))
            is_legible(page, "open-not-kept")
            assert record.read_text() == PLAYED
        press(page, "Add")
        is_cleos_turn(page)
        assert record.read_text().count("Ben: play") == 1

        tab(page, "Rule")
        press(page, "File a claim")
        page.get_by_label("Who claims it").fill("Ben")
        page.get_by_label("What is claimed").fill("That was a 3")
        with full_disk(server):
            press(page, "File the claim")
            in_view(page.get_by_text("This change was not kept."))
        press(page, "File the claim")
        in_view(page.get_by_text("Claim 1, by Ben: That was a 3"))
        assert record.read_text().count("That was a 3") == 1
