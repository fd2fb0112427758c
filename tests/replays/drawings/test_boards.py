"""The drawings that pages share, and those for the terminal."""

import re
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest
from rich.console import Console

from tablelog.cli.render import boards as terminal
from tablelog.domain.messages import Message
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.timeline import frames
from tablelog.replays.drawings import boards, templating
from tablelog.replays.drawings.boards import draw_board, notebook_html
from tablelog.replays.drawings.initials import initials
from tablelog.replays.pages.environment import viewer_parts
from tablelog.replays.pages.fragments import Fragments
from tablelog.replays.position import Position
from tests.replays.pages.games import DIVINARE, TRUSTED, case, record_of, renamed, short_spyrium


def positions(text, viewer=EVERYTHING):
    return [Position.after(frame) for frame in frames(Judgement(record_of(text)), viewer)]


def drawn(position, before=None):
    return draw_board(position.board, before.board if before else None)


def in_terminal(position, **settings):
    console = Console(width=80, color_system=None)
    with console.capture() as captured:
        console.print(terminal.draw_board(position.board, 80, **settings))
    return captured.get()


class Nesting(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attributes):
        assert tag != "script" and not {"style", "id"} & dict(attributes).keys()
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


@pytest.mark.parametrize("text", [DIVINARE, short_spyrium()], ids=["divinare", "spyrium"])
def test_a_drawing_is_well_nested_and_static_and_marks_only_changes(text):
    *_, before, position = positions(renamed(text, Ada="<i>"))[:12]
    parser = Nesting()
    parser.feed(drawn(position, before))
    assert parser.open == []
    assert "tl-changed" in drawn(position, before) and "tl-changed" not in drawn(position)


@pytest.mark.parametrize("text", [DIVINARE, short_spyrium()], ids=["divinare", "spyrium"])
def test_a_drawing_of_reused_parts_is_the_one_drawn_afresh(text, monkeypatch):
    views = [positions(text, viewer) for viewer in (0, 1, EVERYTHING)]
    steps = sorted(Random(1).sample(range(1, len(views[0])), 12))
    pairs = [(view[step], view[step - 1]) for step in steps for view in views]
    reused = [drawn(*pair) for pair in pairs]
    monkeypatch.setattr(templating, "_Reused", lambda macro, most=0: macro)
    monkeypatch.setattr(boards, "_templates", templating.Templates(Path(boards.__file__).parent))
    assert reused == [drawn(*pair) for pair in pairs]


def test_a_notebook_gets_the_drawing_with_its_style_and_only_the_seats_cards():
    position = positions(DIVINARE, viewer=1)[3]
    html = position._repr_html_()
    assert html == notebook_html(position.board) and html.startswith("<style>")
    assert html.count("unseen card") == 18


def test_boards_that_the_record_does_not_give_are_not_drawn_as_empty():
    position = positions(TRUSTED)[0]
    assert "does not show the boards" in drawn(position)
    assert "does not show the boards" in in_terminal(position)


def test_a_control_character_in_a_message_is_spelt_out():
    words = Message("{player} passes.", player="A\x1bda")
    assert r"A\x1bda passes." in viewer_parts().caption("r1.1", None, words)


def test_every_player_has_a_letter_of_their_own():
    assert "".join(initials(["Ada", "Anna", "Nina", "李", "émile"]).values()) == "ABNCE"


def test_fragments_give_back_what_they_were_given_and_keep_a_line_once():
    fragments = Fragments()
    pieces = ["<p>\n<article>a\nb</article>", "<p>\n<article>a\nc</article>", ""]
    numbers = [fragments.add(piece) for piece in pieces]

    def html(number):
        entry = fragments.table[number]
        return entry if isinstance(entry, str) else "\n".join(map(html, entry))

    assert [html(number) for number in numbers] == pieces
    assert fragments.table.count("<article>a") == 1


def test_a_whole_five_player_position_fits_twenty_lines():
    text = renamed(case("spyrium/legal-5p-0"), Ada="李" * 40, Ben="W" * 100)
    for position in positions(text)[3::12]:
        shown = in_terminal(position, compact=True)
        assert shown.count("\n") <= 20
        state = position.state(EVERYTHING)
        owned = [card for p in state["players"].values() for card in p["buildings"] + p["patents"]]
        assert all(
            card["id"] in shown for card in [*owned, *filter(None, state["market"].values())]
        )


def test_the_cards_of_a_row_are_equally_high():
    shown = in_terminal(positions(case("spyrium/legal-5p-0"))[199])
    assert [line.count("┘") for line in shown.split("\n") if "┘" in line] == [3, 3, 3]
    assert not re.search(r"\b1 pts", shown)
