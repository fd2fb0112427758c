"""Several games in one file."""

import pytest

FIRST = "Spiel: Spyrium\nSpieler: Ada, Ben\nTisch: 1\nErgebnis: Ada 3, Ben 4  # knapp\n"
SECOND = (
    "Round 2, table 2\ntable: 2\ngame: divinare\nplayers: Cleo, Dev, Eli\nround 1\n"
    "Cleo: red 3; Dev: red 3\nbranch b before r1.2\nDev: red 4\n"
)
THIRD = "The last\ngame: spyrium\nplayers: Fay, Gus\nresult Fay 1, Gus 2\n"
ALL = f"{FIRST}\n{SECOND}{THIRD}"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "all.txt"
    path.write_text(ALL, encoding="utf-8")
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_audit_takes_them_all_with_the_files_line_numbers(cli, file, encoding):
    file.write_text(ALL, encoding=encoding)
    audits = cli("audit", file, "--json").lines
    assert [audit["source"] for audit in audits] == [f"{file}#{n}" for n in (1, 2, 3)]
    assert [finding["line"] for finding in audits[1]["findings"]] == [11]


def test_one_unreadable_game_does_not_stop_the_others(cli, file):
    file.write_text(ALL.replace("red 4", "rde 4"), encoding="utf-8")
    audits = cli("audit", file, "--json").lines
    assert [audit["verdict"] for audit in audits] == ["unproven", "unreadable", "unproven"]
    assert audits[1]["errors"][0]["line"] == 13


def test_import_and_standings_take_them_all(cli, file):
    assert len(cli("import", file, "--json").lines) == 3
    assert "Gus" in cli("standings", file, "--scheme", "wins").out


def test_a_command_for_one_game_says_how_to_name_it(cli, file):
    assert f"{file}#1 to {file}#3" in cli("show", file).err
    assert "holds 3 games" in cli("show", f"{file}#4").err
    assert cli("audit", f"{file}#2@b", "--json").json["findings"] == []


def test_a_file_with_such_a_name_comes_first(cli, file):
    file.with_name("all.txt#2").write_text(THIRD)
    assert "Fay" in cli("fmt", f"{file}#2").out
    assert cli("audit", file, "--json").lines[1]["game"] == "divinare"


@pytest.mark.parametrize(
    "command",
    ["fmt --write", "seal --write", "fmt -o", "seal -o", "export -o", "claim x --by Dev --write"],
)
def test_writing_one_game_keeps_the_others(cli, file, command):
    name, *more = command.split()
    assert cli(name, f"{file}#2", *more, *[file] * (more[-1] == "-o")).status == 0
    text = file.read_text(encoding="utf-8")
    assert text.startswith(f"{FIRST}\nRound 2, table 2\nformat: 1\n")
    assert text.endswith(f"Dev: play red 4\n\n{THIRD}")
    assert cli("audit", f"{file}#2", "--json").json["verdict"] == "illegal"
