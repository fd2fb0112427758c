import re
import signal

import pytest

from tablelog.cli.stepper.question import Question
from tablelog.cli.stepper.stepper import Stepper
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.replays.reviews import quick_graph
from tablelog.service.files.reading import read_file
from tablelog.service.sources import Sources
from tests.cli.terminal import Terminal
from tests.replays.pages.games import CASES, DIVINARE, renamed
from tests.replays.simulation.games import TWO_REDS, duel

RIGHT, LEFT, HOME, END = "\x1b[C", "\x1b[D", "\x1b[H", "\x1b[F"
COLOUR = re.compile(rb"\x1b\[(?:[0-9]+;)*(?:3[0-8]|4[0-8]|9[0-7])[;m]")


@pytest.fixture
def terminal(tmp_path):
    started = []

    def start(*arguments, **variables):
        started.append(Terminal(*arguments, folder=tmp_path, **variables))
        started[-1].shows("q quit")
        return started[-1]

    yield start
    for each in started:
        each.process.close(force=True)


def stepper_at(path, ref, seat=None):
    stepper = Stepper(Sources().open(str(path), seat), None, False)
    stepper.cursor.to_ref(parse_ref(ref))
    return stepper


def test_every_way_of_moving(terminal, write):
    screen = terminal(write(DIVINARE))
    assert screen.press(RIGHT * 3 + LEFT, " r1.2 ", "Ben is dealt red")
    assert screen.press("g1.9\r", "Ada plays red and moves to 4.")
    assert screen.press("f", " r1.13 ", "divinare/space-taken")
    assert screen.press("i", "The rule: A numbered space holds one token.")
    assert screen.press("qf", "there is no later finding")
    assert screen.press("gr1.10\r", "steps withdrawn by ruling 1", "no-such-space")
    assert screen.press("bsafer\r", " r1.11 ", "branch safer")
    assert screen.press("b\r", "branch deeper", "Cleo plays blue")
    assert screen.press("u\x1b", " r1.9 ", "| the game")
    assert screen.press("gr4.1\r", "there is no r4.1")
    assert screen.press(HOME + RIGHT + "sben\r", "as Ben", "Ada is dealt 6 unseen cards")
    assert screen.press("?", "go to a reference")
    screen.process.send("qq")
    assert screen.ends() == 0
    assert COLOUR.search(screen.written)


def test_the_graph_follows_the_keys_and_the_mouse(terminal, write):
    screen = terminal(write(DIVINARE))
    assert screen.press("c", "with the hands", "┴r1")
    assert screen.press(RIGHT * 2, " r1.2 ", "Ben is dealt")
    # Each step has three columns. The bands begin in the third, and the mouse counts from 1.
    assert screen.press("\x1b[<0;30;3M\x1b[<0;30;3m", " r1.9 ", "Ada plays red")
    assert screen.press("csben\rc", "by what Ben")
    assert screen.press("cgr1.10\rc", "withdrawn steps have no winning chances")
    screen.process.send("q")
    assert screen.ends() == 0
    assert screen.written.rfind(b"\x1b[?1000l") > screen.written.rfind(b"\x1b[?1000h")


def test_t_goes_to_the_move_that_lost_the_game(write, monkeypatch):
    monkeypatch.setattr(quick_graph, "is_compiled", lambda: True)
    stepper = stepper_at(write(duel(TWO_REDS, "Ada: play red 3 | Ben: play red 6")), "r1.3")
    stepper.chances.to_turning_point(1)
    assert stepper.cursor.frame.ref == "r1.4"
    with pytest.raises(TablelogError, match="no later turning point"):
        stepper.chances.to_turning_point(1)


def test_a_record_changed_since_its_seal_says_so(terminal, cli, write, tmp_path):
    path = write(DIVINARE)
    assert cli("seal", path, "--key", tmp_path / "key", "--write").status == 0
    assert "ALTERED" not in terminal(path).text
    path.write_text(path.read_text("utf-8").replace("Cleo", "Clio"), "utf-8")
    assert terminal(path).shows("ALTERED RECORD")


def test_five_player_spyrium_fits_and_needs_no_colour(terminal):
    screen = terminal(CASES / "spyrium/legal-5p-0.tlog", "--from", "r5.21", NO_COLOR="1")
    assert screen.shows("a1 workshop-2", "c3 luxury-home", "Eli", "engineering", "Ada places")
    assert screen.press("]", " r6.1 ")
    assert screen.press("[[", " r4.1 ")
    assert screen.press(END, "Result: Ada 16, Ben 37, Cleo 23, Dev 40, Eli 43.")
    screen.process.send("\x03")
    assert screen.ends() == 130
    assert not COLOUR.search(screen.written)


def test_tried_moves_change_no_file_until_they_are_saved(terminal, write, tmp_path):
    game, taken = write(DIVINARE), write("precious", "taken.tlog")
    screen = terminal(game, "--from", "r1.9")
    assert screen.press("mBen: play red 4\r", "divinare/")
    assert screen.press("mgreen 5\rmred 3\r", "2 moves tried", "Cleo plays red and moves to 3.")
    assert screen.press(LEFT, "1 move tried")
    assert screen.press("q", "Drop 1 unsaved move?")
    assert screen.press("\rwsafer\r", "already a branch called 'safer'")
    assert screen.press("wmine\rtaken.tlog\r", "Replace taken.tlog?")
    assert screen.press("\rwmine\rnew.tlog\r", "Saved branch mine in new.tlog.")
    assert screen.press("m\rwmore\r", "Saved branch more in new.tlog.")
    screen.process.send("q")
    assert screen.ends() == 0
    saved = (tmp_path / "new.tlog").read_text()
    assert "branch mine before r1.11" in saved and "branch more before mine@r1.12" in saved
    assert "Ben: play green 5" in saved
    assert (game.read_text(), taken.read_text()) == (DIVINARE, "precious")


def test_write_keeps_branches_and_control_characters_are_spelt_out(terminal, write):
    text = renamed(DIVINARE, Ada="A\x1b[5mda").replace("a long time", "\x1b]0;owned\x07")
    game = write(text)
    screen = terminal(game, "--from", "r1.9", "--write")
    assert screen.shows(r"A\x1b[5mda plays red", r"\x1b]0;owned\x07")
    assert screen.press("m\rwone\rm\rwtwo\r", "Saved branch two")
    screen.process.kill(signal.SIGTERM)
    assert screen.ends() == 130
    assert b"\x1b]0;owned" not in screen.written and b"\x1b[5m" not in screen.written
    assert {"one", "two"} <= read_file(game).branches.keys()


def test_a_running_hosted_game_keeps_its_cards(terminal, cli):
    game = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--json").json["id"]
    screen = terminal(game)
    assert screen.press(END + "s", "still running", "the public table")
    assert screen.press("m", "105 of 105. With unknown cards, these are only possible.")
    assert screen.press("\rwguess\r", "Saved branch guess in the store.")
    assert "branch guess" in cli("export", game).out
    assert not re.search(rb"dealt (red|blue|green|yellow)", screen.written)


def test_with_no_terminal_it_says_so(cli, write):
    ran = cli("replay", "-i", write(DIVINARE))
    assert ran.status == 2 and "needs a terminal" in ran.err


def test_a_seat_is_offered_only_its_own_moves(write):
    stepper = stepper_at(write(DIVINARE), "r1.4", "Ben")
    stepper.ask_move()
    assert {move.split(":")[0] for move in stepper.question.choices} == {"Ben"}
    with pytest.raises(TablelogError, match="cards that this view does not show"):
        stepper.question.answer("Ada: give red red blue")


def test_where_chance_is_due_the_games_own_luck_is_offered():
    stepper = stepper_at(CASES / "spyrium/legal-2p-0.tlog", "r2.1")
    stepper.cursor.back()
    stepper.ask_move()
    (offered,) = stepper.question.choices
    stepper.question.answer(offered)
    branch = stepper.cursor.draft.as_branch("again")
    assert offered.startswith("as in the game: current")
    assert (str(branch.fork), branch.meta) == ("r2.1", {"luck": "same"})


def test_no_branch_begins_after_the_last_withdrawn_step(write):
    with pytest.raises(TablelogError, match="takes the place of a step"):
        stepper_at(write(DIVINARE), "r1.10").ask_move()


def test_a_typed_number_does_not_match_a_longer_one():
    question = Question("Try:", print, ["Ada: play yellow 10"], typed="yellow 1")
    assert question.matches() == [] and question.chosen() == "yellow 1"
