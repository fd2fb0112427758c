"""Valid UTF-8 is UTF-8, wherever it comes in."""

import pytest

import tablelog

NAMES = ["Ñuño", "Cleo★", "€va", "Åsa", "Łukasz", "李明"]


def result_of(name):
    return f"game: spyrium\nplayers: {name}, Ben\nresult {name} 5, Ben 3\n"


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_read_alike_from_a_file_a_pipe_python_and_a_sheet(cli, write, name):
    data, official = result_of(name).encode(), {name: 5, "Ben": 3}
    assert cli("audit", write(data), "--json").json["official"] == official
    assert cli("audit", "-", "--json", stdin=data).json["official"] == official
    assert tablelog.audit(tablelog.loads(data)).official == official
    sheet = write(f"table,player,score\n1,{name},5\n1,Ben,3\n", "results.csv")
    game = cli("import", sheet, "--game", "spyrium", "--json").json["id"]
    assert cli("audit", game, "--json").json["official"] == official


@pytest.mark.parametrize("name", NAMES)
def test_an_honest_seal_holds(cli, write, name):
    cli("seal", path := write(result_of(name).encode("utf-16")), "--write")
    audit = cli("audit", path, "--json").json
    assert (audit["chain"]["problems"], audit["winners"]) == ([], [name])


def test_the_direction_marks_of_a_chat_are_no_part_of_a_name(cli, write):
    pasted = result_of("Ada").replace("result Ada", "\u200eresult \u2068Ada\u2069")
    assert cli("audit", write(pasted), "--json").json["official"] == {"Ada": 5, "Ben": 3}


@pytest.mark.parametrize("name", ["Ñuño", "€va", "Jörg"])
def test_what_is_not_utf_8_is_windows_1252(cli, write, name):
    assert cli("audit", write(result_of(name).encode("cp1252")), "--json").json["winners"] == [name]


def test_an_edition_and_a_tournament_keep_their_names(cli, write):
    box = write('base = "published-1"\nname = "Ñuño★"\n', "box.toml")
    assert cli("edition", "show", box, "--json").json["name"] == "Ñuño★"
    cli("import", write('name = "Ñuño★"\ncut = 4\n', "tournament.toml"))
    assert cli("tournament", "Ñuño★", "--json").json["decisions"][0]["size"] == 4


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"", "is empty"), (b"\xef\xbb\xbf", "is empty"), (b"game: \x81\x8d", "save it as UTF-8")],
)
def test_what_is_no_text_is_refused_with_one_message(cli, write, caplog, data, said):
    assert said in cli("audit", write(data), "--json").json["errors"][0]["message"]
    assert caplog.messages == []
