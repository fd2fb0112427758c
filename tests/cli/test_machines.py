"""Commands among other processes, and on less usual file systems."""

import errno
import os
import stat
import subprocess
import sys

import pytest

from tests.cli.test_standings import PLAYED

TABLELOG = [sys.executable, "-m", "tablelog"]


def test_commands_that_race_on_one_file_all_keep_their_lines(write):
    game = write(PLAYED)
    claims = [[*TABLELOG, "claim", game, f"Claim {n}", "--by", "Ada", "--write"] for n in range(6)]
    racing = [subprocess.Popen(claim, stdout=subprocess.DEVNULL) for claim in claims]
    assert [process.wait() for process in racing] == [0] * 6
    assert game.read_text().count("claim by") == 6


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_output_to_standard_output_adds_to_a_log(write, tmp_path, output):
    game, log = write(PLAYED), write("Earlier\n", "log")
    with log.open("a") as end:
        command = [*TABLELOG, "fmt", game, "-o", output]
        ran = subprocess.run(command, stdout=end, stderr=subprocess.PIPE, cwd=tmp_path, check=True)
    assert ran.stderr == b""
    assert log.read_text().startswith("Earlier\nformat: 1\n")
    assert not (tmp_path / "-").exists()


@pytest.mark.parametrize("command", ["export --all", "demo", "selfplay divinare --games 2"])
def test_several_files_are_refused_standard_output(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    ran = cli(*command.split(), "-o", "-")
    assert ran.status == 2
    assert "name a folder" in ran.err
    assert not (tmp_path / "-").exists()


def test_a_file_is_not_called_unchanged_when_only_its_folder_cannot_be_synced(
    cli, write, monkeypatch
):
    def sync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EIO, "Input/output error")

    game = write(PLAYED)
    monkeypatch.setattr(os, "fsync", sync)
    ran = cli("claim", game, "No", "--by", "Ada", "--write")
    assert ("claim by" in game.read_text(), "unchanged" in ran.err) == (True, False)


def test_a_key_is_made_where_there_are_no_hard_links(cli, write, monkeypatch):
    monkeypatch.delattr(os, "link")
    game = write(PLAYED)
    assert cli("seal", game, "--write").status == 0
    assert 'meta {"seal":' in game.read_text()


def test_a_whatif_gives_the_same_on_any_number_of_cores(cli, write):
    asked = ("whatif", write(PLAYED), "--before", "r4.9", "--runs", 20, "--seed", 1, "--json")
    alone = cli(*asked, "--cores", 1).json
    assert alone["runs"] == 20
    assert cli(*asked, "--cores", 2).json == alone


def test_a_closed_pipe_ends_every_worker():
    command = [*TABLELOG, "selfplay", "divinare", "--games", "100000", "--cores", "2", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        # Standard error closes only when every process that inherited it has ended.
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_an_early_ctrl_c_prints_no_traceback():
    interrupted = (
        "import sys, tablelog.__main__ as entry\n"
        "class Stop:\n"
        "    def find_spec(*_): raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Stop)\n"
        "entry.main()"
    )
    ran = subprocess.run([sys.executable, "-c", interrupted], capture_output=True, text=True)
    assert (ran.returncode, "Traceback" in ran.stderr) == (130, False)


def test_a_void_game_has_no_moves(cli):
    game = cli("new", "spyrium", "--players", "Ada,Ben", "--json").json["id"]
    cli("rule", game, "void", "--by", "Kim", "--reason", "Fire alarm")
    assert cli("moves", game, "--json").json["moves"] == []


def test_a_private_branch_is_called_so_and_is_open_to_its_seat(cli):
    game = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--json").json["id"]
    move = cli("moves", game, "--seat", "Ada", "--json").json["moves"][0]
    cli("branch", game, "idea", "--before", "end", "--do", move, "--seat", "Ada")
    assert "unknown" not in cli("replay", f"{game}@idea").err
    assert "private to Ada" in cli("replay", f"{game}@idea").err
    assert cli("replay", f"{game}@idea", "--seat", "Ada", "--json").lines[-1]["text"] == move
