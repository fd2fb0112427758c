"""What `review` tells, as it is typed."""

import shlex

import pytest

from tests.replays.pages.games import DIVINARE, TRUSTED, renamed, short_spyrium
from tests.replays.simulation.games import TWO_REDS, duel

BLUNDER = duel(TWO_REDS, "Ada: play red 3 | Ben: play red 6")
QUICK = ("--runs", 20, "--cores", 1)


def test_the_story_comes_first_and_the_method_once(cli, write):
    path = write(BLUNDER)
    out = cli("review", path, *QUICK).out
    found = cli("review", path, *QUICK, "--json").json
    parts = [
        "Winning chances from",
        "Accuracy",
        "at r1.4: Ben: play red 6",
        "Check with whole games:",
    ]
    places = [out.index(part) for part in [found["summary"][0], *parts, found["method"][0]]]
    assert found["seat"] is None and places == sorted(places) and places[0] == 0
    assert out.count(found["method"][0]) == 1
    assert "8.0 points against" in out and "Better was `Ben: play red 2`." in out
    assert "red 2 (token on 2)" in out and "Ben's total is 6" in out


def test_the_check_can_be_run_as_it_is_printed(cli, write):
    out = cli("review", write(BLUNDER, "a game.tlog"), "--seat", "Ben", *QUICK).out
    (check,) = (line for line in out.splitlines() if "Check with whole games:" in line)
    assert cli(*shlex.split(check.partition(": tablelog ")[2]), "--runs", 20).status == 0


def test_all_draws_the_better_line_s_board(cli, write):
    path = write(BLUNDER)
    assert "centre (" not in cli("review", path, *QUICK).out
    assert "(n) ring" in cli("review", path, *QUICK, "--all").out


def test_spyrium_is_told_for_a_part_of_the_game(cli, write):
    out = cli("review", write(short_spyrium()), "--from", "r2.8", "--to", "r2.9", *QUICK).out
    assert "Winning chances from r2.7 to r2.9" in out


@pytest.mark.parametrize("text", [TRUSTED, "game: spyrium\nplayers: Ada, Ben\nround 1\n"])
def test_a_record_with_no_steps_has_no_graph(cli, write, text):
    ran = cli("review", write(text), *QUICK)
    assert ran.status == 0 and "There is no graph" in ran.out


def test_a_fault_is_not_weighed_and_names_stay_text(cli, write):
    ran = cli("review", write(renamed(DIVINARE, Ada="[red]\x1b[5m")), *QUICK, "--all")
    assert "Not weighed, because" in ran.out and "r1.13" in ran.out
    assert r"[red]\x1b[5m" in ran.out and "\x1b" not in ran.out


def test_a_running_game_is_reviewed_only_for_a_seat(cli, tmp_path):
    game = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--json").json["id"]
    for command in (["review", game], ["view", game, "--review", "-o", tmp_path / "page.html"]):
        refused = cli(*command)
        assert refused.status == 2 and "only a player's own review" in refused.err
    assert cli("review", game, "--seat", "Ben", *QUICK).status == 0


def test_the_record_alone_goes_to_standard_output(cli, write):
    ran = cli("review", write(BLUNDER), *QUICK, "--all", "-o", "-")
    assert "Winning chances" in ran.err
    assert cli("audit", "-", "--json", stdin=ran.out.encode()).json["findings"] == []
