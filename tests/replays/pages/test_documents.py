"""The handout and the report, as they are read and printed."""

import html
import re
import shlex

import pytest

from tablelog.replays.pages.handout import handout_html
from tablelog.replays.pages.report import report_html
from tablelog.service.files.reading import parse_record
from tests import browser as browsers
from tests.disputes import PURCHASE, ROUND, TOTAL
from tests.games import sample_text

browser = browsers.browser

RULED = {
    "purchase": PURCHASE + "ruling repay r3.1 by Kim: Seen at once\n",
    "total": TOTAL + "ruling correct result Dev 44 by Kim: Seen at once\n",
    "round": ROUND + "ruling correct r2.score by Kim: Seen at once\n",
    "right": PURCHASE.replace("paid 7", "paid 9") + "ruling rejected by Kim: Seen at once\n",
    "rewound": PURCHASE + "ruling rewind r3.1 by Kim: Seen at once\n",
    "spyrium": sample_text("spyrium") + "ruling adjust Ben -2 for r6.8 by Kim: Seen at once\n",
    "divinare": sample_text("divinare") + "ruling stands r3.40 by Kim: Seen at once\n",
}
SYNTAX = re.compile(r"\br\d\.\w|`|\w: (activate|play|place) |\b(repay|rewind|stands|adjust) [rp]\d")
RUNNING = (
    "game: divinare\nplayers: Ada, Ben, Cleo, Dev\nround 1\nAda: dealt {ada}\n"
    "Ben: dealt green green green green green green\nAda: give red red red\n"
    "claim by Ben: Ada holds SECRET\nruling stands r1.3 by Kim: She has SECRET\n"
)


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<main>")[2])).split())


def handout(text):
    return text_of(handout_html(parse_record(text, "game")))


@pytest.mark.parametrize("name", RULED)
def test_a_settled_dispute_is_told_in_words(name):
    record = parse_record(RULED[name], "game")
    short, full = text_of(handout_html(record)), text_of(report_html(record))
    assert re.match("Settled .*What happened.*Decision.*Seen at once.*Places.*Receipt", short)
    assert "Verdict Settled" in full
    assert not re.search("(?i)unproven|unfinished|slip|no rule was broken|no fault", short)
    assert not SYNTAX.search(short + full)


def test_a_dismissed_claim_gets_its_sum_or_says_that_it_could_not_be_told():
    assert "makes 9" in handout(RULED["right"])
    unsure = PURCHASE.replace(" on a new site", "") + "ruling rejected by Kim: No proof\n"
    assert "Cannot tell" in handout(unsure)


def test_an_open_claim_is_not_headed_as_settled():
    assert handout(PURCHASE).startswith("Not settled yet")


def test_the_handout_of_a_running_game_is_the_same_whatever_is_in_the_hands():
    pages = {handout(RUNNING.format(ada=f"{colour} " * 6)) for colour in ("yellow", "blue")}
    (page,) = pages
    assert not re.search("SECRET|yellow|blue|green|red,", page)


def crowded(letters):
    names = [letters[n % len(letters)] * 90 + str(n) for n in range(4)]
    text = sample_text("divinare")
    for old, new in zip(("Ada", "Ben", "Cleo", "Dev"), names, strict=True):
        text = text.replace(old, new)
    words = f"{letters} " * 900
    for name in names * 3:
        text += f"claim by {name}: {words}\nruling adjust {name} -1 by {name}: {words}\n"
    return text


def test_the_handout_prints_on_one_page(browser):
    long_reasons = [
        RULED["spyrium"].replace("Seen at once", "Seen at once, and so it was. " * times)
        for times in (20, 45, 70)
    ]
    with browser.new_context() as context:
        page = context.new_page()
        for text in (*RULED.values(), *long_reasons, crowded("WMOQ"), crowded("李王张刘")):
            page.set_content(handout_html(parse_record(text, "game")))
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def commands_in(page):
    return [shlex.split(html.unescape(line)) for line in re.findall("<pre>(.*)</pre>", page)]


def test_the_reports_commands_run_from_another_folder(cli, write, tmp_path, monkeypatch):
    path = write(f"id: final\n{RULED['total']}")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(path.parent)
    cli("import", path, "--store", "cup.sqlite")
    pages = [
        cli("report", *game, "-o", "-").out
        for game in ([path.name], ["final", "--store", "cup.sqlite"])
    ]
    assert commands_in(cli("report", path, "--seat", "Ada", "-o", "-").out) == []
    monkeypatch.chdir(tmp_path / "elsewhere")
    for page in pages:
        assert [cli(*command[1:]).status for command in commands_in(page)] == [5, 0]
    assert commands_in(cli("report", "-", "-o", "-", stdin=TOTAL.encode()).out) == []


def test_the_command_line_writes_the_handout(cli, write):
    path = write(RULED["purchase"])
    receipt = cli("seal", path, "--write", "--json").json["receipt"]
    assert f"Receipt {receipt} Sealed" in text_of(cli("report", path, "--handout", "-o", "-").out)
    cli("rule", path, "warn Ben", "--by", "Kim", "--reason", "Again", "--write")
    assert "needs sealing again" in cli("report", path, "--handout", "-o", "-").out
    assert cli("report", path, "--handout", "--reveal", "-o", "-").status == 2
