from tablelog.cli.render.output import say_table


def test_wide_characters_line_up(capsys):
    say_table(("Player", "Points"), [("李小龙", "3"), ("Zoe\u0308", "12"), ("", "")])
    assert capsys.readouterr().out == "Player  Points\n李小龙  3\nZoe\u0308     12\n\n"


def test_a_cell_is_neither_markup_nor_control_characters(capsys):
    say_table(("[b]",), [("[red]:smile:[/]",), ("a\x1b[2J\tb\nc",)])
    assert capsys.readouterr().out == "[b]\n[red]:smile:[/]\na\\x1b[2J\\tb\\nc\n"


def test_nothing_is_cut_to_the_terminals_width(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    game_id, words = "f" * 64, "a b " * 100 + "c"
    say_table(("Id", "Note"), [(game_id, words)])
    assert capsys.readouterr().out.splitlines()[1] == f"{game_id}  {words}"


def test_a_table_without_rows_is_its_headings(capsys):
    say_table(("Key", "Value"), [])
    assert capsys.readouterr().out == "Key  Value\n"
