import html
import re
import shlex

from tests.cli.test_open import opened
from tests.disputes import PURCHASE
from tests.service.http import serving

server = serving.server


def statuses_of_its_commands(cli, report):
    lines = re.findall("<pre>(.*)</pre>", report.text)
    return [cli(*shlex.split(html.unescape(line))[1:]).status for line in lines]


def test_an_opened_file_is_sealed_once_with_the_organisers_key(cli, write, tmp_path, monkeypatch):
    path = write(PURCHASE + "ruling repay r3.1 by Kim: Seen at once\n")
    with opened(path.name, cwd=path.parent) as (client, (game,)):
        first, again = (client.post(f"{game}/seal").json() for _ in range(2))
        assert first["receipt"] in client.get(f"{game}/handout").text
        report = client.get(f"{game}/report")
    assert first == again
    assert path.read_text().count('"seal"') == 1
    assert cli("seal", path, "--json").json["signer"] == first["signer"]
    checks = "--receipt", first["receipt"], "--signer", first["signer"]
    assert cli("audit", path, *checks, "--json").json["chain"]["problems"] == []
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert statuses_of_its_commands(cli, report) == [4, 0]


def test_a_running_hosted_game_is_sealed_and_handed_out_by_officials_only(
    server, cli, tmp_path, monkeypatch
):
    table = server.table()
    table.post("/claims", text="SECRET", by="Ada")
    table.post("/rulings", ruling="rejected", by="Kim", reason="SECRET")
    refused = [table.get(route, "Ada") for route in ("/handout", "/remedies")]
    refused += [table.post("/seal", "Ada"), table.get("/legal-moves", "Ada", before="end")]
    assert {answer.status_code for answer in refused} == {403}
    receipt = table.post("/seal").json()["receipt"]
    page = table.get("/handout", reveal=True).text.partition("<main>")[2]
    assert receipt in page
    assert "Sealed with the key" in page
    assert not re.search(r"SECRET|\b(red|blue|green|yellow)\b", page)
    table.play(steps=1)
    assert "needs sealing again" in table.get("/handout").text
    monkeypatch.chdir(tmp_path)
    for query in ({}, {"reveal": True}):
        assert statuses_of_its_commands(cli, table.get("/report", **query)) == [4, 0]
