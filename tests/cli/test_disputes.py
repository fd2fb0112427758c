import re

import pytest

from tests.games import HOSTILE, random_text, sample_text

BY = ("--by", "Kim", "--reason", "Seen #3: too late")


@pytest.fixture(params=["file", "store"])
def disputed(request, cli, write):
    """The game's name, and the option that keeps a change to it."""
    path = write(sample_text("divinare").replace("round 2\n", "round 2  # after lunch\n"))
    if request.param == "file":
        return path, "--write"
    return (cli("import", path, "--json").json["id"],)


def rule(cli, disputed, decision, *options):
    return cli("rule", disputed[0], decision, *BY, *disputed[1:], *options)


def test_a_ruling_is_appended_with_its_author_time_and_reason(cli, disputed):
    assert rule(cli, disputed, "adjust Ben -6 for r3.40", "--claim", 1).status == 0
    audit = cli("audit", disputed[0], "--json").json
    (ruling,) = audit["rulings"]
    assert (ruling["by"], ruling["reason"]) == ("Kim", "Seen #3: too late")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", ruling["at"])
    assert (audit["verdict"], audit["winners"], audit["claims"][0]["open"]) == (
        "ruled",
        ["Dev"],
        False,
    )
    assert [audit[result]["Ben"] for result in ("declared", "scores", "official")] == [22, 22, 16]
    exported = cli("export", disputed[0]).out
    assert "r3.40 Ben: play red 6\n" in exported
    assert "# after lunch" in exported


def test_every_output_agrees_on_the_official_result(cli, disputed, tmp_path):
    rule(cli, disputed, "adjust Ben -6 for r3.40")
    official, page = "1st Dev 19, 2nd Ben 16, 3rd Ada 15, 4th Cleo 13", tmp_path / "report.html"
    cli("report", disputed[0], "-o", page)
    exported = cli("export", disputed[0]).out.encode()
    assert official in page.read_text()
    assert official in cli("replay", disputed[0]).out
    assert official in cli("audit", "-", stdin=exported).out
    table = cli("standings", disputed[0], "--scheme", "5321", "--json").lines
    assert [row["player"] for row in table if "rank" in row] == ["Dev", "Ben", "Ada", "Cleo"]


def test_a_preview_shows_both_results_and_what_was_learned_and_keeps_nothing(cli, disputed):
    before = cli("export", disputed[0]).out
    preview = rule(cli, disputed, "rewind r3.40", "--preview", "--json").json
    assert (preview["without"]["winners"], preview["with"]["verdict"]) == (["Ben"], "unfinished")
    # Round 4's deal, and its three exchanges.
    assert [len(items) for items in preview["learned"]["seats"].values()] == [4, 4, 4, 4]
    assert preview["learned"]["seats"]["Ada"][0]["words"].startswith("Ada is dealt")
    assert cli("export", disputed[0]).out == before


def test_replay_shows_the_official_line_with_one_note_and_the_audit_what_was_withdrawn(
    cli, disputed
):
    rule(cli, disputed, "rewind r3.40")
    assert cli("replay", disputed[0], "--json").lines[-1]["step"] == "r3.39"
    assert cli("replay", disputed[0]).out.count("Ruling 1 takes out") == 1
    assert "withdrawn by ruling 1" in cli("show", disputed[0], "--after", "r3.40").err
    assert cli("show", disputed[0], "--after", "r4").status == 2
    assert "withdrawn: r3.40 Ben: play red 6" in cli("audit", disputed[0]).out


@pytest.mark.parametrize(
    ("decision", "reason"),
    [
        ("stands r3.41", "round 3 has 40 steps"),
        ("rewind r9.1", "rounds 1 to 4"),
        ("overturn 1", "no ruling 1"),
        ("assign nowhere", "unknown branch"),
        ("assign short", "not played to the end"),
        ("assign 40% main, 50% short", "add up to 90%"),
        ("adjust Bem +1", "did you mean 'Ben'"),
        ("viod", "did you mean 'void'"),
        ("void by Eve: forged", "only the ruling's kind"),
    ],
)
def test_a_ruling_that_cannot_be_carried_out_is_refused(cli, disputed, decision, reason):
    cli("branch", *disputed, "short", "--before", "r3.40", "--do", "Ben: play red 1")
    before = cli("export", disputed[0]).out
    ran = rule(cli, disputed, decision)
    assert ran.status == 2
    assert reason in ran.err
    assert cli("export", disputed[0]).out == before


def test_a_branch_with_a_fault_of_its_own_cannot_be_assigned(cli, write):
    text = sample_text("divinare")
    rest = text[text.rindex("Ben: play red 6", 0, text.index("round 4")) : text.index("claim")]
    ran = cli("rule", write(f"{text}branch same before r3.40\n{rest}"), "assign same", *BY)
    assert "has a fault of its own at r3.40" in ran.err


def test_a_late_start_says_what_it_would_need_and_a_line_without_totals_is_not_assigned(cli, write):
    text = sample_text("divinare")
    path = write(text[: text.index("round 1")] + text[text.index("round 3") :])
    assert "begin with round 2 and its score line" in cli("audit", path).out
    cli("branch", path, "b", "--before", "r3.40", "--do", "Ben: play red 1", "--carry", "--write")
    assert "totals of that line are unknown" in cli("rule", path, "assign b", *BY).err


def test_signed_upholds_the_result_above_it_and_no_later_one(cli, write):
    text = (
        sample_text("divinare")
        + "ruling signed by Kim: Agreed\nresult Ada 99, Ben 0, Cleo 0, Dev 0\n"
    )
    audit = cli("audit", write(text), "--json").json
    assert (audit["winners"], audit["verdict"]) == (["Ben"], "illegal")


def test_a_file_changes_only_when_told_to(cli, write):
    path = write(sample_text("divinare"))
    for ran in (
        cli("rule", path, "void", *BY),
        cli("claim", path, "No", "--by", "Ada"),
        cli("seal", path),
    ):
        assert "Nothing was saved" in ran.err
    assert cli("report", path, "-o", path).status == 2
    assert path.read_text() == sample_text("divinare")


def test_the_report_has_its_parts_in_order(cli, write, tmp_path):
    path, page = write(sample_text("spyrium")), tmp_path / "report.html"
    for decision in ("void", "overturn 1", "adjust Ben -2 for r6.8 answers 1"):
        cli("rule", path, decision, *BY, "--write")
    cli("report", path, "-o", page)
    text = page.read_text()
    parts = (
        *("Settled", "Changed from the signed result: Ben drops", "Sample Open"),
        *("Receipt", "did not pay enough", "makes 17; Ben paid 15", "Source:"),
        "Before step 8 of round 6",
        *("has learned since", "each remedy", "overturned by ruling 2", "Recomputed"),
        "tablelog audit",
    )
    assert re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


def test_a_players_copy_names_anothers_fault_but_not_the_hand(cli, write, tmp_path):
    deals = "".join(
        f"{name}: dealt {cards}\n"
        for name, cards in (("Ada", "yellow " * 6), ("Ben", "green " * 6))
    )
    path = write(
        f"game: divinare\nplayers: Ada, Ben, Cleo, Dev\nround 1\n{deals}Ada: give red red red\n"
    )
    cli("report", path, "-o", whole := tmp_path / "whole.html")
    cli("report", path, "--seat", "Cleo", "-o", copy := tmp_path / "copy.html")
    assert "holds yellow" in whole.read_text()
    assert "divinare/card-held" in copy.read_text()
    assert not re.search("holds yellow|red, red|red red", copy.read_text())


def test_names_and_reasons_stay_text_in_the_report(cli, write, tmp_path):
    path, page = write(random_text("divinare", 4, 0, HOSTILE)), tmp_path / "report.html"
    cli("claim", path, "</style><script>alert(1)</script>", "--by", "<b>", "--write")
    cli("report", path, "-o", page)
    assert "&lt;script&gt;" in page.read_text()
    assert not re.search("<script|<b>(,| and)", page.read_text())
