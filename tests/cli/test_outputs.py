"""What -o replaces, and what it refuses to."""

import os
import shlex
from pathlib import Path

import pytest

import tablelog
from tests.games import first_lines, play_hosted, random_text, sample_text

SHEET = "table,player,score\n1,Ada,50\n1,Ben,40\n1,Cleo,30\n1,Dev,20\n"
STANDINGS = "standings --game spyrium --scheme 5321"
RULE = "'warn Ben' --by Kim --reason Slow"
BRANCH = "other --before r1.1 --do 'Ada: ?'"


@pytest.fixture
def run(cli, write, tmp_path, monkeypatch):
    """Runs a command line in a folder of a judge's files."""
    monkeypatch.chdir(tmp_path)
    write(sample_text("divinare", "clean"), "game.tlog")
    write(sample_text("spyrium", "clean"), "spyrium.tlog")
    write(random_text("divinare", seed=1), "cup/other.tlog")
    write(random_text("divinare", seed=2) + random_text("divinare", seed=3), "two.tlog")
    write(sample_text("spyrium").replace("game: spyrium", "gme: spyrum"), "typo.txt")
    write(SHEET, "cup/results.csv")
    write(SHEET.replace("50", "fifty"), "broken/results.csv")
    write("nothing,that,is,known\n", "broken/notes.csv")
    write('base = "published-1"\n', "box.toml")
    write('base = "published-1"\n', "box.txt")
    write("cut = 4\n", "cup/tournament.toml")
    write("game: spyrium\nedition: box.txt\nplayers: A, B\nresult A 5, B 3\n", "boxed.tlog")
    Path("link.html").symlink_to("game.tlog")
    os.link("cup/results.csv", "hard.csv")
    return lambda line, **given: cli(*shlex.split(line), **given)


INPUT, OTHER, RECORD = "an input of this command", "another or a longer game", "record of a game"
WHOLE, RESULTS, SETTINGS = "the whole record of this game", "sheet of results", "an edition"


@pytest.mark.parametrize(
    ("command", "output", "reason"),
    [
        (f"{STANDINGS} cup/results.csv", "cup/results.csv", INPUT),
        (f"{STANDINGS} cup", "cup/../cup/results.csv", INPUT),
        (f"{STANDINGS} cup", "hard.csv", INPUT),
        (f"{STANDINGS} game.tlog", "cup/results.csv", RESULTS),
        (f"{STANDINGS} game.tlog", "broken/results.csv", RESULTS),
        (f"{STANDINGS} game.tlog broken", "broken/notes.csv", INPUT),
        ("rows game.tlog", "game.tlog", INPUT),
        ("rows cup", "cup/other.tlog", INPUT),
        ("rows two.tlog#2", "two.tlog", INPUT),
        ("rows cup --results", "cup/results.csv", RESULTS),
        ("rows cup", "cup/tournament.toml", SETTINGS),
        ("export game.tlog --seat Ben", "game.tlog", INPUT),
        ("export game.tlog --anonymous", "game.tlog", INPUT),
        ("export two.tlog#1 --seat Ben", "two.tlog", INPUT),
        ("export game.tlog", "cup/other.tlog", OTHER),
        ("export game.tlog", "spyrium.tlog", OTHER),
        ("export game.tlog", "two.tlog", "2 games"),
        ("export game.tlog", "typo.txt", "a mistake in it"),
        ("export boxed.tlog", "box.txt", SETTINGS),
        ("selfplay spyrium --edition box.toml", "box.toml", INPUT),
        ("selfplay divinare", "game.tlog", RECORD),
        ("fmt game.tlog", "cup/other.tlog", OTHER),
        ("seal game.tlog", "cup/other.tlog", OTHER),
        ("claim game.tlog Why --by Ada", "cup/other.tlog", OTHER),
        (f"rule game.tlog {RULE}", "cup/other.tlog", OTHER),
        (f"branch game.tlog {BRANCH}", "cup/other.tlog", OTHER),
        ("review game.tlog --seat Ben --from r4.30 --runs 2 --cores 1", "cup/other.tlog", OTHER),
        ("view game.tlog", "link.html", INPUT),
        ("view game.tlog", "spyrium.tlog", RECORD),
        ("report game.tlog", "game.tlog", INPUT),
        ("report game.tlog", "box.toml", SETTINGS),
        ("edition init spyrium", "box.toml", SETTINGS),
        ("edition init spyrium", "game.tlog", RECORD),
    ],
)
def test_it_is_refused_short_of_force(run, command, output, reason):
    before = Path(output).read_bytes()
    refused = run(f"{command} -o {output}")
    assert refused.status == 2
    assert reason in refused.err
    assert refused.err.endswith("add --force\n")
    assert Path(output).read_bytes() == before
    leaves_a_game_out = command.endswith(" broken")
    assert run(f"{command} -o {output} --force").status == (2 if leaves_a_game_out else 0)
    assert Path(output).read_bytes() != before


@pytest.mark.parametrize(
    ("first", "second", "output"),
    [
        (f"{STANDINGS} cup/results.csv", f"{STANDINGS} cup", "cup/table.csv"),
        (f"{STANDINGS} cup/results.csv", f"{STANDINGS} cup", "cup/table.xlsx"),
        (f"{STANDINGS} cup/results.csv", f"{STANDINGS} game.tlog", "table.json"),
        (f"{STANDINGS} cup/results.csv", f"{STANDINGS} game.tlog", "table.html"),
        ("rows game.tlog --results", "rows spyrium.tlog", "rows.csv"),
        ("rows game.tlog", "rows spyrium.tlog --results", "rows.txt"),
        ("view game.tlog", "report spyrium.tlog", "page.html"),
        ("report game.tlog", "view spyrium.tlog", "page.html"),
        ("selfplay divinare --seed 1", "selfplay spyrium --seed 2", "out.tlog"),
        ("export game.tlog --seat Ben", "export game.tlog --seat Ada", "out.tlog"),
        ("export game.tlog --seat Ben", "export game.tlog", "out.tlog"),
        ("export game.tlog --anonymous", "export spyrium.tlog --anonymous", "out.tlog"),
        ("export game.tlog --anonymous", "export game.tlog", "out.tlog"),
        ("seal game.tlog", f"rule game.tlog {RULE}", "out.tlog"),
        (f"branch game.tlog {BRANCH}", "claim game.tlog Why --by Ada", "out.tlog"),
        ("fmt game.tlog", "claim game.tlog Why --by Ada", "game.tlog"),
        ("fmt two.tlog#2", "claim two.tlog#1 Why --by Ada", "two.tlog"),
    ],
)
def test_earlier_output_and_the_same_game_are_replaced(run, first, second, output):
    assert run(f"{first} -o {output}").status == 0
    before = Path(output).read_bytes()
    ran = run(f"{second} -o {output}")
    assert ran.status == 0, ran.err
    assert "Not counted: cup/table" not in ran.err
    assert Path(output).read_bytes() != before


def test_a_record_is_written_again_with_a_slip_mended_but_not_cut_short(run, write):
    text = sample_text("spyrium", "clean")
    write(text.replace("Ada: pass\n", "", 1), "out.tlog")
    assert run("fmt spyrium.tlog -o out.tlog").status == 0
    write(first_lines(text, 40), "start.tlog")
    assert OTHER in run("fmt start.tlog -o out.tlog").err
    assert Path("out.tlog").read_text() == text


def test_two_results_of_the_same_players_are_two_games(run, write):
    for name, result in (("one", "A 5, B 3"), ("two", "A 2, B 9")):
        write(f"game: spyrium\nplayers: A, B\nresult {result}\n", name)
    assert OTHER in run("fmt one -o two").err


def test_no_lesser_copy_replaces_the_whole_record(run):
    whole = Path("game.tlog").read_bytes()
    game = run("import game.tlog --json").json["id"]
    run("export game.tlog --seat Ben -o ben.tlog")
    for command in (f"export {game} --seat Ben", "export - --seat Ben", "fmt ben.tlog"):
        assert WHOLE in run(f"{command} -o game.tlog", stdin=whole).err
    assert RECORD in run(f"export {game} --anonymous -o game.tlog").err
    with tablelog.Store() as store, pytest.raises(tablelog.TablelogError, match=WHOLE):
        store.load(game, seat="Ben").save("game.tlog")
    assert Path("game.tlog").read_bytes() == whole


def test_a_script_replaces_another_game_only_by_force(run):
    game = tablelog.load("spyrium.tlog")
    with pytest.raises(tablelog.TablelogError, match=OTHER):
        game.save("game.tlog")
    game.save("game.tlog", force=True)
    assert tablelog.load("game.tlog").name == "spyrium"


def test_a_running_game_is_exported_again_but_not_over_its_hidden_cards(run, cli):
    game = run("new divinare --players Ada,Ben,Cleo,Dev --json").json["id"]
    for _ in range(4):
        for flags in ("-o public.tlog", "--seat Ben -o ben.tlog", "--reveal -o whole.tlog"):
            assert run(f"export {game} {flags}").status == 0
        play_hosted(cli, game, 13)
    assert WHOLE in run(f"export {game} -o whole.tlog").err


def test_a_refused_output_leaves_the_stored_game_unchanged(run):
    game = run("import game.tlog --json").json["id"]
    refused = run(f"claim {game} Why --by Ada -o spyrium.tlog")
    assert (refused.status, OTHER in refused.err) == (2, True)
    assert run(f"audit {game} --json").json["claims"] == []


@pytest.mark.parametrize("output", ["s.db", "s.db-wal", "link.csv", "key.pem"])
def test_not_even_force_replaces_a_store_or_a_key(run, output):
    game = run("import game.tlog --store s.db --json").json["id"]
    run(f"seal {game} --store s.db --key key.pem")
    Path("link.csv").symlink_to("s.db")
    assert "a database or a key" in run(f"rows --all --store s.db -o {output} --force").err
    assert run(f"audit {game} --store s.db --json").json["verdict"] == "legal"


def test_the_whole_store_is_exported_again_around_what_is_in_the_way(run, write):
    first, second = (row["id"] for row in run("import game.tlog spyrium.tlog --json").lines)
    run("tournament Cup --cut 8")
    for flags in ("-o out", "-o public --anonymous") * 2:
        assert run(f"export --all {flags}").status == 0
    run("tournament Cup --cut 2")
    assert run("export --all -o out").status == 0
    in_the_way = {f"out/{first}.tlog": random_text("spyrium"), "out/cup.tournament.toml": "cut = 5"}
    for name, text in in_the_way.items():
        write(text, name)
    Path(f"out/{second}.tlog").unlink()
    ran = run("export --all -o out")
    assert (ran.status, ran.err.count("was not replaced")) == (2, 2)
    assert {name: Path(name).read_text() for name in in_the_way} == in_the_way
    assert tablelog.load(f"out/{second}.tlog").name == "spyrium"


def test_selfplay_writes_nothing_if_one_of_its_files_has_been_worked_on(run):
    selfplay = "selfplay divinare --games 2 --cores 1 -o many"
    run(f"{selfplay} --seed 1")
    run("claim many/divinare-0002.tlog Why --by Ada --write")
    assert RECORD in run(f"{selfplay} --seed 2").err
    assert "seed 1;" in Path("many/divinare-0001.tlog").read_text()


def test_demo_takes_no_file_for_its_folder(run):
    assert "cannot make the folder game.tlog" in run("demo -o game.tlog").err
