"""What `view` writes, read as a file."""

import re
import webbrowser

import orjson
import pytest

from tablelog.domain.rules.viewers import PUBLIC
from tablelog.replays.pages.viewer import viewer_html
from tests.replays.pages.games import CASES, DIVINARE, case, record_of


def data_in(page):
    return orjson.loads(re.search('id="data">(.*?)</script>', page)[1])


@pytest.fixture
def viewed(cli, tmp_path):
    def view(*arguments):
        ran = cli("view", *arguments, "-o", tmp_path / "page.html", "--json")
        assert ran.json == {"saved": str(tmp_path / "page.html"), "opened": False}
        return (tmp_path / "page.html").read_text(encoding="utf-8")

    return view


def test_five_player_spyrium_is_under_a_megabyte_and_allows_no_network(viewed):
    page = viewed(CASES / "spyrium/legal-5p-0.tlog")
    assert len(page.encode()) < 1_000_000
    assert "default-src &#39;none&#39;" in page
    assert "http" not in page.replace("http-equiv", "").replace("http://www.w3.org/2000/svg", "")


def test_what_a_seat_never_saw_changes_no_byte(viewed, write):
    other = (
        DIVINARE.replace("Dev: dealt blue green green", "Dev: dealt red green green")
        .replace("Ada: give red blue green", "Ada: give red green yellow")
        .replace("round 1\n", "id: other\n# Dev has a red card\nround 1  # shuffled twice\n")
    )
    first, second = write(DIVINARE, "first.tlog"), write(other, "second.tlog")
    assert viewed(first, "--seat", "Ben") == viewed(second, "--seat", "Ben")
    assert viewed(first, "--seat", "Dev") != viewed(second, "--seat", "Dev")


def test_a_fault_in_hidden_cards_changes_no_byte():
    cheating = DIVINARE.replace("Ada: give red blue green", "Ada: give blue blue green")
    honest, dishonest = (viewer_html(record_of(text), viewer=1) for text in (DIVINARE, cheating))
    assert honest == dishonest


def test_a_running_hosted_game_shows_only_the_public_table(cli, viewed):
    game = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--json").json["id"]
    dealt = r"(\w+) is dealt (?:red|blue|green|yellow)"
    assert re.findall(dealt, viewed(game)) == []
    assert set(re.findall(dealt, viewed(game, "--seat", "Ben"))) == {"Ben"}
    assert set(re.findall(dealt, viewed(game, "--reveal"))) == {"Ada", "Ben", "Cleo"}


def test_each_branch_holds_only_its_own_steps(viewed, write):
    data = data_in(viewed(f"{write(DIVINARE)}@Safer"))
    own = {line["name"]: len(line["seats"][0]["steps"]) for line in data["lines"]}
    assert own == {"main": 14, "withdrawn:1": 1, "safer": 2, "deeper": 1}
    assert data["opening"] == "safer"


def test_an_altered_record_says_so(cli, viewed, write, tmp_path):
    sealed = tmp_path / "sealed.tlog"
    cli("seal", write(DIVINARE), "-o", sealed)
    assert "is altered" not in viewed(sealed)
    sealed.write_text(sealed.read_text().replace("play blue 5", "play blue 6"))
    assert "This record is altered" in viewed(sealed, "--seat", "Ada")
    assert "This record is altered" in viewer_html(record_of(sealed.read_text()))


@pytest.mark.parametrize("name", ["disputes/unknown-boards-only-0", "divinare/round-0"])
def test_odd_records_are_drawn_to_their_end(name):
    data = data_in(viewer_html(record_of(case(name)), viewer=PUBLIC))
    assert "result" in data["steps"][-1]["refs"]


def test_a_review_is_stated_with_its_assumptions(viewed, write):
    page = viewed(write(DIVINARE[: DIVINARE.index("Ada: play")]), "--seat", "Ben", "--review")
    assert "How 1 decision was weighed" in page
    assert "an unmarked move need not be the best" in page


def test_open_needs_no_file_name(cli, write, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    ran = cli("view", write(DIVINARE), "--open", "--json")
    assert ran.json["opened"] and opened == [f"file://{ran.json['saved']}"]


def test_usage_errors_write_nothing(cli, write, tmp_path):
    game = write(DIVINARE)
    assert "-o FILE" in cli("view", game).err
    refused = cli("view", game, "-o", game)
    assert refused.status == 2 and "an input of this command" in refused.err
    assert game.read_text() == DIVINARE and not (tmp_path / "page.html").exists()
