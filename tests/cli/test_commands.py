import re
import subprocess
import sys

import pytest

from tablelog.cli.main import tablelog as commands
from tablelog.domain.referee import judgement
from tablelog.service import workers
from tests.games import first_lines, random_text, sample_text, without_hands

HEADER = "game: divinare\nplayers: Ada, Ben, Cleo, Dev\n"
PROGRAM = [sys.executable, "-m", "tablelog"]


def test_the_demo_runs_in_an_empty_folder_and_leaves_it_empty(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = cli("demo")
    assert ran.status == 0
    assert re.findall("Won by: (.*)", ran.out) == ["Ben", "Dev", "Ben", "Ada"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_the_clean_sample_is_legal_and_says_that_it_is_generated(cli, write, game):
    ran = cli("audit", write(sample_text(game, "clean")), "--json")
    assert (ran.status, ran.json["verdict"], ran.json["findings"]) == (0, "legal", [])
    assert sample_text(game, "clean").startswith("A generated game")


@pytest.mark.parametrize("name", commands.list_commands(None))
def test_help_has_an_example(cli, name):
    assert re.search(rf"Examples?:\n +.*tablelog {name}", cli(name, "--help").out)


def test_several_games_exit_with_the_highest_verdict_and_one_bad_file_stops_none(cli, write):
    folder = write(random_text("divinare"), "all/a.tlog").parent
    write(without_hands(random_text("divinare")), "all/b.tlog")
    assert cli("audit", folder).status == 5
    write(first_lines(random_text("spyrium"), 30), "all/c/d.txt")
    assert cli("audit", folder).status == 4
    write(sample_text("spyrium"), "all/e.tlog")
    write("not = 'a record'", "all/box.toml")
    assert cli("audit", folder).status == 1
    write(b"\x89PNG\0\0", "all/0.tlog")
    ran = cli("audit", folder, folder / "gone.tlog", "--json")
    assert ran.status == 2
    verdicts = "unreadable legal unproven illegal unfinished unreadable"
    assert [audit["verdict"] for audit in ran.lines] == verdicts.split()


def test_a_large_batch_keeps_its_order_across_workers(cli, write, monkeypatch):
    monkeypatch.setattr(workers, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTH_WORKERS_SECONDS", 0)
    paths = [
        write(f"{HEADER}result Ada {n}, Ben 0, Cleo 0, Dev 0", f"{n}.tlog") for n in range(120)
    ]
    ran = cli("audit", *paths, "--json")
    assert re.findall(r'"official":{"Ada":(\d+)', ran.out) == [str(n) for n in range(120)]


@pytest.mark.parametrize("text", ["", HEADER, None])
def test_nothing_at_all_is_unreadable(cli, write, tmp_path, text):
    ran = cli("audit", tmp_path if text is None else write(text), "--json")
    assert (ran.status, set(ran.json)) == (2, {"source", "verdict", "errors"})


def test_bad_input_gets_its_file_line_column_and_nearest_word(cli, write):
    path = write(HEADER + "round 1\nAda: play rde 4\nBem: play red 3\n")
    assert cli("show", path).err == (
        f"Error: {path}:4:11: unknown colour 'rde'; did you mean 'red'?\n"
        f"{path}:5:1: unknown player 'Bem'; did you mean 'Ben'?\n"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["audti"], "did you mean 'audit'"),
        (["show"], "Missing argument"),
        (["show", "-", "--before", "soon"], "not a reference"),
        (["show", "-", "--after", "r2.99"], "round 2 has 40 steps"),
        (["show", "-", "--seat", "Bem"], "did you mean 'Ben'"),
        (["show", "-@safer"], "unknown branch 'safer'"),
        (["find", "-", "--card", "purple"], "edition init"),
        (["rules", "divinare", "trun"], "did you mean 'turn'"),
        (["new", "divinare", "--players", "Ada,Ben"], "special rule"),
        (["new", "divinare", "--players", "Ada,ada,Ben"], "both called"),
        (["fmt", "-", "-o", "no/such/folder/a.tlog"], "there is no folder"),
    ],
)
def test_a_usage_error_exits_2_with_a_json_error(cli, arguments, message):
    ran = cli(*arguments, "--json", stdin=random_text("divinare").encode())
    assert ran.status == 2
    assert message in ran.json["error"]["message"]


def test_a_ruling_on_no_play_at_all_proves_nothing(cli, write):
    ran = cli("audit", write(HEADER + "ruling void by Kim: Nobody came\n"), "--json")
    assert (ran.status, ran.json["verdict"], ran.json["winners"]) == (5, "unproven", [])


def test_a_bug_exits_70_and_does_not_look_like_a_verdict(cli, write, monkeypatch):
    monkeypatch.setattr(judgement, "clean_run", lambda *_: 1 / 0)
    ran = cli("audit", write(random_text("divinare")), "--json")
    assert (ran.status, ran.json["error"]["code"]) == (70, "bug")


def test_audit_can_stop_at_a_step(cli, write):
    path = write(sample_text("divinare"))
    assert cli("audit", path, "--to", "r3.39").status == 4
    after_two = cli("audit", path, "--to", "r2", "--json").json["scores"]
    assert after_two == {"Ada": 7, "Ben": 12, "Cleo": 4, "Dev": 13}
    assert cli("audit", path, "--to", "r3.40").status == 1


def test_replay_gives_one_line_a_step_with_each_finding_at_its_step(cli, write):
    path = write(sample_text("divinare"))
    steps = cli("replay", path, "--json").lines
    assert [step["step"] for step in steps] == [
        f"r{r}.{n}" for r in (1, 2, 3, 4) for n in range(1, 41)
    ]
    assert [step["step"] for step in steps if step["findings"]] == ["r3.40"]
    assert cli("replay", path, "--from", "r2", "--to", "2.3", "--json").lines == steps[40:43]
    assert cli("show", path, "--after", "r2.3", "--json").json["state"] == steps[42]["state"]
    assert (
        cli("replay", path, "--seat", "Ben", "--json").lines[0]["text"] == "Ada: dealt ? ? ? ? ? ?"
    )


def test_a_record_without_steps_says_what_it_does_not_know(cli, write):
    path = write(HEADER + "round 3\nAda: play red 1\n")
    assert cli("show", path, "--json").json["scores"]["Ada"] is None
    assert "Ada unknown" in cli("show", path).out
    bare = write(HEADER + "round 1\nscore Ada 1, Ben 2, Cleo 3, Dev 4\n")
    assert "no steps for round 1" in cli("replay", bare, "--from", "r1").out


def test_show_reads_without_colour_and_traces_each_point(cli, write):
    shown = cli("show", write(sample_text("divinare")), "--after", "r3").out
    assert "\x1b" not in shown
    assert "Ben on red 6, count 6: exact, +3, with the ring +6." in shown


def test_find_answers_an_underpayment_in_one_line(cli, write):
    text = """game: spyrium\nedition: estimated-1\nplayers: Ada, Ben\nround 3\nscore Ada 0, Ben 0
holds Ada money 9, spyrium 0, workers 3, residence 2, owns mine-1
holds Ben money 9, spyrium 0, workers 3, residence 2\nround 4\ncurrent sell
market mine-3(1) adviser banker(1) / engineer engineer workshop-2 / factory-1 factory-1 residence-2
Ada: place a1-b1\nBen: place a1-b1\nAda: place a1-a2\nBen: place c2-c3
Ada: activate a1 from a1-b1 replacing mine-1 paid 3\n"""
    found = cli("find", write(text), "--card", "mine").out
    assert (
        "price 5, less 3 for the shared symbol, plus 2 for the crowd, makes 4; Ada paid 3" in found
    )
    described = cli("find", write(text), "round 4, when she bought the mine", "--json")
    assert described.json["step"] == "r4.7"
    assert [s["step"] for s in cli("find", write(text), "Ben placed", "--json").lines] == [
        "r4.4",
        "r4.6",
    ]
    assert cli("find", write(text), "palace", "--json").lines == []


def test_fmt_keeps_comments_and_adds_no_edition(cli, write):
    path = write("Players: Ada; Ben; Cleo\r\nGAME: Divinare\r\nRound 1\r\np1: PLAY grün 4 # hm\r\n")
    assert cli("fmt", path, "--write").status == 0
    canonical = (
        "format: 1\ngame: divinare\nplayers: Ada, Ben, Cleo\n\nround 1\nAda: play green 4  # hm\n"
    )
    assert path.read_bytes() == canonical.encode()


def test_rules_gives_a_text_and_a_source(cli):
    rule = cli("rules", "spyrium", "payment", "--json").json
    assert rule["rule"] == "spyrium/payment"
    assert rule["text"] and rule["source"]
    assert len(cli("rules", "divinare", "--json").lines) == 9 + 5


def test_control_characters_never_reach_the_terminal_raw(cli, write):
    evil = "Ada\x1b[2J\x9b\x07"
    text = f"game: divinare\nplayers: {evil}, Ben, Cleo\ntable: {evil}\nround 1\np1: play red 9\n"
    path = write(f"{text}note {evil}\nclaim by p1: {evil}\n", f"{evil}.tlog")
    runs = [[name, path] for name in ("audit", "replay", "show", "moves", "find", "import")]
    for arguments in (
        *runs,
        ["list"],
        ["show", path, "--seat", evil * 2],
        ["standings", "--scheme", "wins"],
    ):
        for form in ([], ["--json"]):
            ran = cli(*arguments, *form)
            assert ran.out or ran.err
            assert not re.search("[\x1b\x9b\x07]", ran.out + ran.err), arguments


def test_a_closed_pipe_gives_no_traceback(write):
    command = [*PROGRAM, "replay", write(sample_text("spyrium")), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_logs_go_to_standard_error_only_when_asked_and_an_audit_imports_nothing_slow(write):
    path = write(random_text("divinare"))
    ran = subprocess.run([*PROGRAM, "-v", "audit", path], capture_output=True, text=True)
    assert "game opened" in ran.stderr
    timed = [sys.executable, "-X", "importtime", *PROGRAM[1:], "audit", path]
    imports = subprocess.run(timed, capture_output=True, text=True).stderr
    assert not re.search("structlog|eventsourcing|rich|jinja2|cryptography|loky|spyrium", imports)


def test_a_short_whatif_does_not_import_the_pool(write):
    asked = ["whatif", write(random_text("divinare")), "--before", "r4.30", "--runs", "2"]
    timed = [sys.executable, "-X", "importtime", *PROGRAM[1:], *asked]
    ran = subprocess.run(timed, capture_output=True, text=True)
    assert "2 runs" in ran.stdout
    assert "loky" not in ran.stderr


@pytest.mark.parametrize("steps", [(), ("--do", "round 1"), ("--do", "Ada plays red 1")])
def test_a_what_if_says_why_a_result_of_two_cannot_be_played(cli, write, steps):
    record = write("game: divinare\nplayers: Ada, Ben\nresult Ada 3, Ben 4\n")
    ran = cli("whatif", record, "--before", "start", *steps)
    assert ran.status == 2
    assert "is for 3 or 4 players" in ran.err
