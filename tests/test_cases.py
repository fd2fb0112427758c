import orjson
import pytest

import tablelog
from tests.games import CASES

RECORDS = sorted(CASES.glob("*/*.tlog"))


@pytest.mark.parametrize("stored", [False, True], ids=["file", "store"])
@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_case_gives_its_known_answer(cli, path, stored):
    expected = orjson.loads(path.with_suffix(".json").read_bytes())
    game = cli("import", path, "--json").json["id"] if stored else path
    ran = cli("audit", game, "--json")
    findings = ran.json["findings"]
    found = {**ran.json, **(findings[0] if findings else {})}
    found["single"] = sum(finding["cause"] is None for finding in findings) == 1
    proven = [f for f in findings if not (f["doubtful"] or f["excuse"])]
    own = (f for f in proven if f["player"] and f["cause"] is None)
    found["convicts"] = [[f["rule"], f["player"]] for f in own]
    if expected.get("verdict") == "illegal" and findings and not proven:
        expected["verdict"] = "unproven"
    expected.pop("why", None)
    loaded, refs = tablelog.load(game), list(expected.get("moves", ()))
    found["moves"] = {ref: sorted(map(str, loaded.before(ref).moves())) for ref in refs}
    for ref in refs[::20]:
        found["moves"][ref] = sorted(cli("moves", game, "--before", ref, "--json").json["moves"])
    if expected.get("single") is False:
        del expected["single"]
    assert {key: found[key] for key in expected} == expected
    statuses = {"legal": 0, "ruled": 0, "illegal": 1, "unfinished": 4, "unproven": 5}
    assert ran.status == statuses[found["verdict"]]


@pytest.mark.parametrize("path", RECORDS[::6], ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_reading_command_works_on_a_case(cli, path, tmp_path):
    for command in (
        ["replay"],
        ["replay", "--seat", "p2", "--json"],
        ["show"],
        ["show", "--before", "start", "--seat", "p1"],
        ["moves"],
        ["find", "--player", "p1"],
        ["diff", path],
        ["report", "-o", tmp_path / "report.html"],
    ):
        ran = cli(command[0], path, *command[1:])
        assert ran.status == 0, (command, ran.err)
    assert cli("audit", path, "--damage", "--repair").status in (0, 1, 4, 5)


@pytest.mark.parametrize(("money", "rules"), [(5, ["spyrium/funds"]), (6, [])])
def test_a_price_and_a_crowd_that_are_known_must_be_affordable(cli, write, money, rules):
    """mine-2 costs £5, and Ben's worker £1. What the new site costs is not known."""
    sheet = (
        "game: spyrium\nplayers: Ada, Ben\nround 1\n...\nmarket mine-2 ? ? / ? ? ? / ? ? ?\n"
        f"workers a1-a2 Ada Ben, ...\nholds Ada money {money}\n"
        "Ada: activate a1 from a1-a2 on a new site without lobbying\n"
    )
    findings = cli("audit", write(sheet), "--json").json["findings"]
    assert [finding["rule"] for finding in findings] == rules
