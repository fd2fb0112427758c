"""What the audit and the report say of a dispute, and whom they name."""

import html
import re
import time

import pytest

import tablelog
from tests.games import CASES, random_text, sample_text, without_hands

OPENING = "game: divinare\nedition: estimated-1\nplayers: Ada, Ben, Cleo, Dev\nround 1\n"
SPYRIUM = re.sub(r" (paid|got) \d+", "", sample_text("spyrium", "clean"))
BY = ("--by", "Kim", "--reason", "His best legal red", "--write")


@pytest.fixture
def report(cli, tmp_path):
    """The first box and the whole page, as text."""

    def read(path):
        assert cli("report", path, "-o", tmp_path / "report.html").status == 0
        page = (tmp_path / "report.html").read_text().partition("<main>")[2]
        parts = page.partition("</dl>")[0], page
        return [" ".join(html.unescape(re.sub("<[^>]*>", " ", p)).split()) for p in parts]

    return read


def test_a_ruled_fault_is_not_denied_for_want_of_hands(cli, write, report):
    path = write(without_hands(sample_text("divinare")) + "ruling signed by Kim: So\n")
    in_the_terminal, in_the_report = cli("audit", path).out.split("\n")[0], report(path)[0]
    for said in (in_the_terminal, in_the_report):
        assert "A fault was found and ruled on. Not all of the rest could be checked." in said
    assert "unproven" in in_the_terminal
    assert "Verdict Settled" in in_the_report


def test_an_open_claim_lists_the_sums_that_are_not_written(cli, write):
    claim = "claim by Ada: Ben paid too little\n"
    audit = cli("audit", write(SPYRIUM + claim), "--json").json
    (unknown,) = audit["unknowns"]
    assert (audit["verdict"], "paid N | got N" in unknown) == ("unproven", True)
    for text in (SPYRIUM, f"{SPYRIUM}{claim}ruling rejected by Kim: No\n"):
        assert cli("audit", write(text), "--json").json["verdict"] == "legal"


def test_a_player_whom_a_correction_cleared_is_accused_nowhere(cli, write, report, tmp_path):
    path = write(OPENING + "Ada: play red 1\nBen: play red 1\nCleo: play red 3\n")
    cli("rule", path, 'replace r1.2 with "Ben: play red 2"', *BY)
    (finding,) = cli("audit", path, "--json").json["findings"]
    assert (finding["player"], finding["ruling"], finding["excuse"]) == ("Ben", 1, "corrected")
    cli("view", path, "-o", page := tmp_path / "view.html")
    for said in (cli("audit", path, "--damage").out, *report(path), page.read_text()):
        assert not re.search(r"\), Ben|which is taken|could have changed", said)
    assert "The record was corrected." in report(path)[0]


def test_a_rewind_clears_nobody(cli, write):
    path = write(sample_text("divinare") + "ruling rewind r3.40 by Kim: So\n")
    assert "), Ben: divinare/space-taken" in cli("audit", path).out


@pytest.mark.parametrize("body", ["", "round 4\nscore Ada 91, Ben 92, Cleo 93, Dev 94\n"])
def test_a_total_that_is_only_declared_is_never_called_recomputed(cli, write, report, body):
    header = OPENING.removesuffix("round 1\n")
    path = write(f"{header}{body}result Ada 91, Ben 92, Cleo 93, Dev 94\n")
    assert "Recomputed  unknown" in cli("audit", path).out
    assert "Ada 91 (4th) unknown 91 (4th)" in report(path)[1]


def test_a_missing_line_accuses_nobody_and_is_repaired_with_a_hole(cli, write, report):
    path = write(OPENING + "Ada: play red 1\nCleo: play red 3\nDev: play red 4\n")
    for said in (cli("audit", path).out, cli("replay", path).out):
        assert "Ben has no step here" in said
        assert "), Cleo" not in said
    assert "Either a step by Ben was not written down, or" in report(path)[1]
    assert "(Cleo)" not in report(path)[1]
    (repair,) = cli("audit", path, "--repair", "--json").json["repairs"]
    assert ['insert "Ben: ?" before r1.2'] in [each["rulings"] for each in repair["proposals"]]


def test_another_starter_is_said_first(cli, write, report):
    text = without_hands(random_text("divinare"))
    path = write(text.replace("Ada, Ben, Cleo, Dev", "Dev, Ada, Ben, Cleo", 1))
    assert cli("audit", path, "--json").json["starter"] == "Ada"
    said, (box, page) = cli("audit", path, "--repair").out, report(path)
    assert "`players: Ada, Ben, Cleo, Dev`" in said.split("\n")[1]
    assert box.index("name Ada first among the players") < box.index("Verdict")
    assert not re.search(r"\(line \d+\), \w|out of turn", said + page)


def test_an_unwritten_underpayment_is_proposed_before_a_misread_table_and_once(cli, write):
    game = tablelog.loads(SPYRIUM)
    steps = [step for step in game.steps() if step.ref.startswith("r1.")]
    paid = {s.ref: e["amount"] for s in steps for e in s.effects if e["kind"] == "payment"}
    bought = next(step for step in steps if paid.get(step.ref, 0) > 1)
    lines = SPYRIUM[: SPYRIUM.index("round 1")] + "round 1\n"
    for step in steps:
        lines += step.text + "\n"
        if steps.index(step) >= steps.index(bought):
            money = step.position.view()["players"][bought.player]["money"]
            lines += f"holds {bought.player} money {money + 2}\n"
    (repair,) = cli("audit", write(lines), "--repair", "--json").json["repairs"]
    meant = f'replace {bought.ref} with "{bought.text} paid {paid[bought.ref] - 2}"'
    assert repair["proposals"][0]["rulings"] == [meant]
    assert cli("audit", write(lines), "--repair").out.count("ruling: ") <= 2


@pytest.mark.parametrize("case", ["divinare-blanked-0", "divinare-gapped-0", "spyrium-gapped-0"])
def test_a_doubled_line_is_found_among_holes(cli, write, case):
    lines = (CASES / "holes" / f"{case}.tlog").read_text().splitlines(keepends=True)
    at = max(n for n, line in enumerate(lines) if re.match(r"\w+: (play \w+ \d|pass)", line))
    path = write("".join([*lines[: at + 1], *lines[at:]]))
    best = cli("audit", path, "--repair", "--json").json["repairs"][0]["proposals"][0]
    assert (best["slip"], best["findings_left"]) == ("doubled", 0)


def test_the_first_box_tells_a_player_what_was_decided(cli, write, report, monkeypatch):
    path = write(sample_text("divinare"))
    cli(
        "branch",
        path,
        "legal",
        "--before",
        "r3.40",
        "--do",
        "Ben: play red 3",
        "--carry",
        "--write",
    )
    ruling = 'ruling assign legal by Kim: His best red\nmeta {"at":"2026-12-12T23:30:00Z"}\n'
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "CET-1")
        time.tzset()
        box, page = report(write(path.read_text() + ruling))
    time.tzset()
    assert "step 40 of round 3, Ben plays red and moves to 3" in box
    assert "Reason: \u201cHis best red\u201d Kim, 13 Dec 2026, 00:30 CET" in box
    assert "Ben drops from 1st to 2nd; Dev rises from 2nd to 1st;" in box
    assert not re.search(r"assign|legal|r3\.40|could have", box)
    assert "23:30" not in page


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_a_wrong_total_gets_a_reckoning_that_adds_up(write, report, game):
    text = sample_text(game, "clean")
    total = int(re.search(r"result Ada (\d+)", text)[1])
    page = report(write(text.replace(f"result Ada {total}", f"result Ada {total + 3}")))[1]
    found = re.search(rf"Reckoning Ada had (-?\d+) in round \d\.(.*) That makes {total}\.", page)
    assert int(found[1]) + sum(map(int, re.findall(r"([+-]\d+)\.", found[2]))) == total


def test_each_signer_of_a_record_is_told_of_their_own_seal(cli, write, tmp_path):
    path = write(sample_text("divinare"))

    def seal(key):
        return cli("seal", path, "--key", tmp_path / key, "--write", "--json").json

    first, second = seal("a")["signer"], seal("b")["signer"]
    assert (seal("a")["signer"], seal("a")["other_signers"]) == (first, [second])
    cli("rule", path, "void", *BY)
    seal("b")
    assert f"sealed by {second}, which is another key" in cli("audit", path, "--signer", first).out


def test_the_demo_keeps_the_branch_that_it_saved_and_replaces_no_file(cli, tmp_path):
    cli("demo", "divinare", "-o", tmp_path)
    kept = tmp_path / "divinare-disputed.tlog"
    assert tablelog.load(kept).branches == ["legal"]
    kept.write_text("mine")
    assert "left unchanged" in cli("demo", "divinare", "-o", tmp_path).out
    assert kept.read_text() == "mine"
