import io
import sys

import pytest

from tablelog.cli.render.boards import draw_board
from tablelog.cli.render.output import say_drawing, say_table
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.timeline import frames
from tests.replays.pages.games import record_of, short_spyrium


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


@pytest.mark.parametrize("compact", [False, True])
def test_a_board_needs_no_lines_or_arrows_that_the_encoding_lacks(monkeypatch, compact):
    board = list(frames(Judgement(record_of(short_spyrium()))))[5].board
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    say_drawing(draw_board(board, 80, compact=compact))
    assert b"--+" in sys.stdout.buffer.getvalue()
