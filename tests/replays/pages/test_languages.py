"""The audit, the handout, the report and the replay in German and in the pseudo-language."""

import re

import pytest

from tablelog.domain.languages import language_named, reading
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.replays.pages.handout import handout_html
from tablelog.replays.pages.report import report_html
from tablelog.replays.pages.viewer import viewer_html
from tablelog.replays.reviews.review import review
from tests import browser as browsers
from tests import pseudo
from tests.disputes import DOUBTFUL_ROUND, OUT_OF_TURN, PURCHASE
from tests.games import sample_text
from tests.replays.pages import viewing
from tests.replays.pages.games import DIVINARE, TRUSTED, record_of
from tests.replays.pages.test_chances import BLUNDER
from tests.replays.pages.test_documents import RULED, RUNNING, crowded, text_of
from tests.service.pages.languages import bypasses_nothing
from tests.service.pages.phone import is_legible

browser, tab, view = browsers.browser, viewing.tab, viewing.view
PHONE = (390, 720)
MUCH_RULED = sample_text("divinare").replace("\ntable:", "\ndate: 2027-01-12\ntable:")
MUCH_RULED += """\
ruling forfeit Cleo by Kim: Seen at once
ruling overturn 1 by Kim: Seen at once
ruling adjust Ben -5 for r3.40 by Kim: Seen at once
meta {"at": "2027-01-12T12:00:00Z"}
"""
DISPUTES = {
    **{name: RULED[name] for name in ("total", "round", "right", "rewound", "spyrium")},
    "much": MUCH_RULED,
    "turn": OUT_OF_TURN,
    "doubtful": DOUBTFUL_ROUND,
    "running": RUNNING.format(ada="blue " * 6),
}


def made(document, text, code="de", **options):
    with reading(language_named(code)):
        return document(record_of(text), **options)


def own_words(text):
    """What the record's author typed, and the names of editions and branches."""
    free = r"^(?:note |(?:claim|ruling) .*?: |(?:tournament|generated): |(?=A generated))(.+)"
    names = "Kim", "published-1", "estimated-1", "safer", "deeper"
    return [*re.findall(free, text, re.MULTILINE), *names]


def in_german(document, text, **options):
    return text_of(made(document, text, **options))


@pytest.mark.parametrize("name", DISPUTES)
def test_the_handout_and_the_report_bypass_nothing(view, name):
    for document in (handout_html, report_html):
        page = view(made(document, DISPUTES[name], pseudo.CODE))
        page.evaluate("document.querySelector('.receipt')?.remove()")
        bypasses_nothing(page, *own_words(DISPUTES[name]))


def test_the_handout_tells_the_table_in_german():
    text = in_german(handout_html, MUCH_RULED)
    assert text.startswith("Geklärt Drucken Divinare · Sample Open · Tisch 2 · 12.01.2027")
    assert "Dev hat reklamiert: „In round 3 Ben put his token on a number that was taken“" in text
    assert "Ben bekommt 5 Punkte abgezogen." in text
    assert re.search(r"Entschieden von Kim am 1\d\.01\.2027, \d\d:\d\d", text)
    assert "Ben fällt vom 1. auf den 2. Platz; Dev steigt vom 2. auf den 1. Platz." in text
    one = PURCHASE + "ruling adjust Ben -1 by Kim: Seen at once\n"
    assert "Ben bekommt 1 Punkt abgezogen." in in_german(handout_html, one)


def test_withheld_words_are_explained_in_german():
    text = in_german(report_html, DISPUTES["running"], viewer=PUBLIC)
    assert "SECRET" not in text
    assert "withheld" not in text
    assert "öffentliche Fassung" in text


def test_the_german_handout_prints_on_one_page(browser):
    reasons = [
        RULED["spyrium"].replace("Seen at once", "Die Schiedsrichterentscheidung steht. " * times)
        for times in (12, 30, 55)
    ]
    with browser.new_context() as context:
        page = context.new_page()
        for text in (RULED["round"], MUCH_RULED, *reasons, crowded("WMOQ")):
            page.set_content(made(handout_html, text))
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("document", [handout_html, report_html])
def test_the_german_documents_are_legible_on_a_phone(view, document):
    page = view(made(document, RULED["spyrium"]), size=PHONE)
    is_legible(page, f"de-{document.__name__}")


def each_panel(page):
    for keys in ((), ("f",), ("End",), ("b",)):
        viewing.after(page, *keys)
        yield "".join(keys)
    viewing.after(page, "Escape", "End")
    for name in page.locator("[role=tab]").evaluate_all("tabs => tabs.map(tab => tab.id)"):
        page.click(f"#{name}")
        yield name
    page.click("#copy")
    yield "copy"
    page.keyboard.press("?")
    yield "keys"


@pytest.mark.parametrize("text", [DIVINARE, TRUSTED], ids=["ruled", "trusted"])
def test_the_replay_bypasses_nothing(view, text):
    page = view(made(viewer_html, text, pseudo.CODE))
    for _ in each_panel(page):
        bypasses_nothing(page, *own_words(text), "start", "end")


def test_a_review_in_the_replay_bypasses_nothing_and_is_legible_in_german(view):
    found = review(record_of(BLUNDER), runs=20)
    page = view(made(viewer_html, BLUNDER, pseudo.CODE, review=found))
    for _ in each_panel(page):
        bypasses_nothing(page, *own_words(BLUNDER), "start", "better-")
    page = view(made(viewer_html, BLUNDER, review=found), size=PHONE)
    is_legible(page, "de-viewer-review")


def test_the_german_replay_is_legible_on_a_phone(view):
    text = RULED["divinare"].replace("result Ada 15", "result Ada 16")
    page = view(made(viewer_html, text + "ruling adjust Ben -5 by Kim: Again\n"), size=PHONE)
    for name in each_panel(page):
        is_legible(page, f"de-viewer-{name}")
    assert "Dev gewinnt" in page.inner_text("#ending")
    assert "100\u00a0%" in page.text_content("#chances-graph")


def test_the_replays_header_has_room_for_the_switch_of_languages(view):
    page = view(made(viewer_html, DIVINARE), size=(320, 720))
    switch = "<label id=language>DE</label>"
    page.locator("header").evaluate(
        "(at, html) => at.insertAdjacentHTML('beforeend', html)", switch
    )
    title, added = (page.locator(part).bounding_box() for part in ("header h1", "#language"))
    assert added["y"] < title["y"] + title["height"]
    is_legible(page, "de-viewer-switch")


def test_an_audits_json_keeps_its_ids(cli, write):
    path = write(PURCHASE)
    cli("seal", path, "--write")
    cli("rule", path, "warn Ben", "--by", "Kim", "--reason", "Again", "--write")
    english, german = (cli("audit", path, "--json", *own).json for own in ((), ("--lang", "de")))
    assert german["chain"]["added_later"] == english["chain"]["added_later"]
    assert german["verdict"] == english["verdict"]
    assert german["findings"][0]["rule"] == "spyrium/payment"
    assert "9\u00a0£" in german["findings"][0]["message"]
    assert "Später hinzugefügt: Entscheidung 1." in cli("audit", path, "--lang", "de").out


def test_a_step_is_found_by_german_words(cli, write):
    words = ["Ben", "kauft", "den", "Palast", "in", "Runde", "6"]
    found = cli("find", write(sample_text("spyrium")), *words, "--json", "--lang", "de")
    assert re.findall(r'"step":"(r[\d.]+)"', found.out)[:1] == ["r6.8"]
