"""`whatif`, `review`, `selfplay` and `show --odds`, as they are typed."""

import os
import sys
import time

import pexpect
import pytest

from tests.domain.building import divinare, plays
from tests.replays.simulation.games import TWO_REDS, duel, generated, twins

BLUNDER = duel(TWO_REDS, "Ada: play red 3 | Ben: play red 6")
QUICK = ("--runs", 20, "--seed", 1, "--cores", 1)


@pytest.fixture
def whatif(cli, write):
    def invoke(text, ref, *more):
        return cli("whatif", write(text), "--before", ref, *QUICK, *more)

    return invoke


def test_whatif_sets_the_move_beside_the_one_really_made(whatif):
    found = whatif(BLUNDER, "r1.4", "--do", "Ben: play red 2", "--json").json
    assert (found["runs"], found["policy"], found["luck"]) == (20, "greedy", "same")
    assert found["players"]["Ben"] == {"win": 1, "win_error": 0, "mean_score": 6, "score_error": 0}
    assert found["real"]["moves"] == ["Ben: play red 6"]
    assert found["real"]["players"]["Ben"]["mean_score"] == -2
    assert found["difference"]["Ben"]["mean_score"] == {
        "change": 8,
        "error": 0,
        "beyond_noise": True,
    }


def test_whatif_says_in_words_what_differs_and_what_it_assumes(whatif):
    out = whatif(BLUNDER, "r1.4", "--do", "Ben: play red 2", "--seat", "Ben").out
    assert "chance of winning is more than noise for Ada and Ben" in out
    for words in ("Bots (greedy)", "the recorded ones", "cards given away included", "estimates"):
        assert words in out


@pytest.mark.parametrize("luck", ["same", "new"])
def test_both_lines_run_on_the_same_random_numbers(whatif, luck):
    arguments = ("--do", "Ada: play yellow 12", "--luck", luck, "--seat", "Ada", "--json")
    found = whatif(twins()[0], "r1.9", *arguments).json
    assert found["players"] == found["real"]["players"]
    assert found["players"]["Ada"]["score_error"] > 0
    assert not any(
        c["beyond_noise"] for both in found["difference"].values() for c in both.values()
    )


@pytest.mark.parametrize(
    ("ref", "given", "real"),
    [
        ("r1.5", ["Ada: give red blue green"], ["Ada: give red red blue"]),
        (
            "r1.9",
            ["Ada: play yellow 12", "Ben: play red 2", "Cleo: play green 5"],
            ["Ada: play yellow 12", "Ben: play red 3"],
        ),
    ],
)
def test_the_real_line_runs_to_the_move_that_is_changed(whatif, ref, given, real):
    found = whatif(twins()[0], ref, "--do", *given, "--json").json
    assert (found["moves"], found["real"]["moves"]) == (given, real)


def test_an_illegal_real_move_is_played_out_as_it_was_made(whatif):
    text = duel(TWO_REDS, "Ada: play red 2 | Ben: play red 2")
    found = whatif(text, "r1.4", "--do", "Ben: play red 1", "--json").json
    assert found["difference"]["Ben"]["mean_score"]["change"] == 3 - 6
    assert any("breaks a rule" in sentence for sentence in found["assumptions"])


def test_it_warns_when_it_is_not_known_that_the_card_was_held(whatif):
    out = whatif(divinare("round 1", *plays()), "r1.5", "--do", "Ada: play green 5").out
    assert "may come from the cards and not from the choice" in out


def test_an_illegal_move_is_refused_with_its_rule_and_the_nearest_legal_ones(whatif):
    ran = whatif(BLUNDER, "r1.4", "--do", "Ben: play red 3", "--json")
    assert (ran.status, ran.json["error"]["rule"]) == (1, "divinare/space-taken")
    assert set(ran.json["error"]["nearest"]) < {f"Ben: play red {n}" for n in (1, 2, 4, 5, 6)}


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        (("--runs", 0), "'--runs': 0 is not in the range"),
        (("--policy", "clever"), "unknown policy 'clever'"),
        (("--luck", "x"), "'x' is not one of 'same', 'new'"),
        (("--do", "Ben: hop"), "'hop'"),
        (("--seat", "Z"), "unknown player 'Z'"),
    ],
)
def test_bad_input_is_a_usage_error(whatif, bad, said):
    ran = whatif(BLUNDER, "r1.4", *bad)
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


@pytest.mark.parametrize(
    ("ref", "line"),
    [
        ("r1.9", "Ada: play green 5"),
        ("r1.11", "Cleo: play blue 5"),
        ("r1.7", "Cleo: give red red blue"),
    ],
)
def test_a_seats_output_does_not_change_with_cards_it_never_saw(whatif, ref, line):
    one, other = (whatif(text, ref, "--do", line, "--seat", "Ada") for text in twins())
    assert one == other
    assert one.status == 0


def test_a_running_game_gives_away_neither_its_hands_nor_its_seed(cli):
    outputs = []
    for seed in ("one", "two"):
        game = cli("new", "divinare", "--players", "A,B,C,D", "--seed", seed).out.strip()
        outputs.append(cli("whatif", game, "--before", "end", *QUICK))
        refused = cli("review", game, "--seat", "A", "--write")
        assert (refused.status, "after the game" in refused.err) == (2, True)
    assert outputs[0] == outputs[1]
    assert "public table does not show" in outputs[0].out


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_it_shows_progress_and_ctrl_c_stops_every_worker(write):
    arguments = ["whatif", str(write(generated("divinare"))), "--before", "r1", "--cores", "2"]
    command = ["-m", "tablelog", *arguments, "--runs", "1000000"]
    with pexpect.spawn(sys.executable, command, env=os.environ | {"TERM": "xterm"}) as terminal:
        terminal.expect("Playing out")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
        assert b"Traceback" not in terminal.before
        assert terminal.wait() == 130
    # loky's two resource trackers end just after the command, and the system then collects them.
    with pytest.raises(ProcessLookupError):
        for _ in range(200):
            os.killpg(terminal.pid, 0)
            time.sleep(0.05)


def test_review_changes_a_file_only_when_told_to(cli, write):
    path = write(BLUNDER)
    out = cli("review", path, "--seat", "ben", *QUICK).out
    assert "8.0 points against" in out and "Better was `Ben: play red 2`." in out
    assert path.read_text() == BLUNDER
    (mark,) = cli("review", path, "--seat", "Ben", *QUICK, "--write", "--json").json["marks"]
    assert cli("audit", f"{path}@{mark['branch']}", "--json").json["scores"]["Ben"] == 6


def test_review_changes_a_stored_game_only_when_told_to(cli, write):
    game = cli("import", write(BLUNDER), "--json").json["id"]
    cli("review", game, "--seat", "Ben", *QUICK)
    assert "branch" not in cli("export", game).out
    cli("review", game, "--seat", "Ben", *QUICK, "--write")
    assert "branch better-r1.4 before r1.4" in cli("export", game).out


def test_show_gives_the_odds_and_their_assumption(cli, write):
    # Ben's card is one of the 35 that Ada has not seen, and five of those are red.
    out = cli("show", write(BLUNDER), "--before", "r1.3", "--seat", "Ada", "--odds").out
    assert [line.split()[1] for line in out.splitlines() if line.startswith("    2")] == ["14.3%"]
    assert "if the others' choices say nothing" in out


def test_selfplay_writes_a_legal_game_that_says_it_is_generated(cli):
    arguments = ("divinare", "--players", "X,Y,Z", "--option", "bonus=points", "--seed", 4)
    out = cli("selfplay", *arguments).out
    assert out == cli("selfplay", *arguments).out
    assert "generated: by tablelog selfplay" in out
    assert "option: bonus = points" in out
    audited = cli("audit", "-", "--json", stdin=out.encode())
    assert (audited.json["verdict"], audited.err) == ("legal", "")


def test_selfplay_fills_a_folder_with_different_games_on_any_number_of_cores(cli, tmp_path):
    arguments = ("spyrium", "--players", 2, "--games", 3, "--seed", 1, "--policy", "ben=random")
    written = cli("selfplay", *arguments, "-o", tmp_path / "games", "--json", "--cores", 2).lines
    audited = cli("audit", tmp_path / "games", "--json").lines
    assert [game["scores"] for game in written] == [game["scores"] for game in audited]
    assert {game["policy"] for game in written} == {"Ada=greedy, Ben=random"}
    texts = [game["record"] for game in cli("selfplay", *arguments, "--json", "--cores", 1).lines]
    assert texts == [path.read_text() for path in sorted((tmp_path / "games").iterdir())]
    assert len({text.partition("round 1")[2] for text in texts}) == 3


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        (("--players", 2), "3 or 4 players"),
        (("--players", 0), "players"),
        (("--players", "A,A,B"), "both called"),
        (("--games", 2), "a file holds one game"),
        (("--option", "x"), "option"),
    ],
)
def test_selfplay_refuses_what_it_cannot_do(cli, bad, said):
    ran = cli("selfplay", "divinare", *bad)
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err
