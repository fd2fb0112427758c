import orjson
import pytest

import tablelog
from tests.games import CASES

RECORDS = sorted(CASES.glob("*/*.tlog"))
STATUSES = {"legal": 0, "ruled": 0, "illegal": 1, "unfinished": 4, "unproven": 5}
WITH_A_VERDICT = [
    p for p in RECORDS if "verdict" in orjson.loads(p.with_suffix(".json").read_bytes())
]


def proven(findings):
    return [finding for finding in findings if not (finding["doubtful"] or finding["excuse"])]


def known_answer(path, findings):
    """As cases/README.md has it: `illegal` reads as `unproven` if nobody is accused."""
    answer = orjson.loads(path.with_suffix(".json").read_bytes())
    if answer.get("verdict") == "illegal" and findings and not proven(findings):
        answer["verdict"] = "unproven"
    return answer


@pytest.mark.parametrize("stored", [False, True], ids=["file", "store"])
@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_case_gives_its_known_answer(cli, path, stored):
    game = cli("import", path, "--json").json["id"] if stored else path
    ran = cli("audit", game, "--json")
    findings = ran.json["findings"]
    expected = known_answer(path, findings)
    found = {**ran.json, **(findings[0] if findings else {})}
    found["single"] = sum(finding["cause"] is None for finding in findings) == 1
    own = (f for f in proven(findings) if f["player"] and f["cause"] is None)
    found["convicts"] = [[f["rule"], f["player"]] for f in own]
    expected.pop("why", None)
    loaded, refs = tablelog.load(game), list(expected.get("moves", ()))
    found["moves"] = {ref: sorted(map(str, loaded.before(ref).moves())) for ref in refs}
    for ref in refs[::20]:
        found["moves"][ref] = sorted(cli("moves", game, "--before", ref, "--json").json["moves"])
    if expected.get("single") is False:
        del expected["single"]
    assert {key: found[key] for key in expected} == expected
    assert ran.status == STATUSES[found["verdict"]]


@pytest.mark.parametrize(
    "path", WITH_A_VERDICT[::6], ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_every_reading_command_works_on_a_case(cli, path, tmp_path):
    for command in (
        ["replay"],
        ["replay", "--seat", "p2", "--json"],
        ["show"],
        ["show", "--before", "start", "--seat", "p1"],
        ["moves"],
        ["find", "--player", "p1"],
        ["report", "-o", tmp_path / "report.html"],
    ):
        ran = cli(command[0], path, *command[1:])
        assert ran.status == 0, (command, ran.err)
    assert cli("diff", path, path, "--json").json["same"]
    ran = cli("audit", path, "--damage", "--repair", "--json")
    findings = ran.json["findings"]
    verdict = known_answer(path, findings)["verdict"]
    assert (ran.json["verdict"], ran.status) == (verdict, STATUSES[verdict])
    faults = [index for index, finding in enumerate(findings) if finding["cause"] is None]
    assert [damage["finding"] for damage in ran.json["damage"]] == faults
    is_settled = ran.json["rulings"] and verdict != "illegal"
    headline = "Settled" if is_settled else verdict.capitalize()
    assert f"<strong>{headline}</strong>" in (tmp_path / "report.html").read_text()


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
