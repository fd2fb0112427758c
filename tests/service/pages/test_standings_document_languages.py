"""The standings as a document, in German and in the pseudo-language."""

import pytest
from playwright.sync_api import expect

from tests import browser as browsers
from tests import pseudo
from tests.cli.test_standings_languages import CUP, HEATS, NOTATION, SCORING
from tests.service.pages import phone
from tests.service.pages.languages import bypasses_nothing
from tests.service.pages.phone import is_legible

browser, visit = browsers.browser, phone.visit


@pytest.fixture
def document(cli, write, visit, tmp_path, monkeypatch):
    """With ties, a cut, a bye, and more games left out than are named at once."""
    monkeypatch.chdir(tmp_path)
    files = [write(HEATS, "heats.csv"), *(write("?", f"{n}.tlog") for n in range(5))]

    def opened(code):
        names = [file.name for file in files]
        cli("standings", *names, *CUP, *SCORING, "-o", "table.html", "--lang", code)
        page = visit((tmp_path / "table.html").as_uri())
        page.locator("details").evaluate_all("(all) => all.forEach((each) => { each.open = 1; })")
        return page

    return opened


def test_it_is_german_and_fits_a_phone(document):
    page = document("de")
    expect(page.locator("thead")).to_have_text("#SpielerPunktePartien")
    expect(page.locator("tbody tr").first).to_contain_text("8,33")
    expect(page.locator(".cut b")).to_have_text("Qualifikation: 2 kommen weiter")
    is_legible(page, "standings-document-de")


def test_it_bypasses_nothing(document):
    bypasses_nothing(document(pseudo.CODE), *NOTATION)
