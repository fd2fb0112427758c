import hashlib
import hmac
import re
import subprocess
import sys

import pytest

from tests.games import play_hosted

PLAYERS = ("--players", "Ada,Ben,Cleo,Dev")
BY = ("--by", "Kim", "--reason", "As discussed")
SECRET_CARD = re.compile(r"(dealt|give|holds) (red|blue|green|yellow)")


def new(cli, *options, game="divinare"):
    return cli("new", game, *PLAYERS, *options, "--json").json["id"]


def hands(cli, game_id, *options):
    players = cli("show", game_id, *options, "--json").json["state"]["players"]
    return {name: player["hand"] for name, player in players.items()}


def first_move(cli, game_id, seat):
    return cli("moves", game_id, "--seat", seat, "--json").json["moves"][0]


@pytest.fixture
def finished(cli):
    game_id = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--json").json["id"]
    play_hosted(cli, game_id)
    return game_id


def test_a_running_game_shows_only_the_public_table(cli, tmp_path):
    game_id = new(cli)
    play_hosted(cli, game_id, 6)
    assert all(set(hand) == {"?"} for hand in hands(cli, game_id).values())
    assert ["?" in hand for hand in hands(cli, game_id, "--seat", "Ben").values()] == [1, 0, 1, 1]
    assert not any("?" in hand for hand in hands(cli, game_id, "--reveal").values())
    for command in (
        *(["replay"], ["export"], ["fmt"], ["audit"], ["find"], ["diff", game_id]),
        ["rule", "rewind r1.1", "--preview"],
        ["branch", "b{}", "--before", "r1.9", "--do", "Ada: play red 1", "--carry"],
    ):
        for form in ([], ["--json"]):
            ran = cli(command[0], game_id, *(word.format(len(form)) for word in command[1:]), *form)
            assert ran.status in (0, 4), ran
            assert not SECRET_CARD.search(ran.out + ran.err), command
            assert "salt" not in ran.out
    assert cli("moves", game_id, "--json").json["certain"] is False
    assert cli("moves", game_id, "--seat", "Cleo", "--json").json["certain"] is True
    assert cli("seal", game_id, "-o", tmp_path / "sealed.tlog").status == 2


def test_an_illegal_move_is_refused_with_its_rule_and_shows_no_hand(cli):
    game_id = new(cli, "--seed", "1")
    before = cli("export", game_id, "--reveal").out
    lacking = min(("red", "blue", "green"), key=hands(cli, game_id, "--reveal")["Ada"].count)
    for line, rule in (
        ("Ada: play red 1", "divinare/exchange"),
        ("Ada: give nothing", "divinare/give-count"),
        (f"Ada: give {lacking} {lacking} {lacking}", "divinare/card-held"),
        ("Ada: dealt red", "record/seed"),
        ("score Ada 9", "record/score"),
    ):
        ran = cli("act", game_id, line, "--json")
        assert (ran.status, ran.json["error"]["rule"], ran.json["error"]["nearest"]) == (
            1,
            rule,
            [],
        )
        assert not re.search("red|blue|green|yellow", ran.json["error"]["message"])
    assert cli("act", game_id, "Ada: give ? ? ?").status == 2
    assert cli("act", game_id, "Ada: play red 1", "--as-played").status == 2
    assert cli("export", game_id, "--reveal").out == before


def test_cards_arrive_only_when_all_have_given_in_whatever_order(cli):
    game_id = new(cli)
    for seat in ("Cleo", "Ada", "Dev"):
        assert cli("act", game_id, first_move(cli, game_id, seat)).status == 0
    assert [len(hand) for hand in hands(cli, game_id).values()] == [3, 6, 3, 3]
    assert cli("act", game_id, first_move(cli, game_id, "Ben")).status == 0
    assert [len(hand) for hand in hands(cli, game_id).values()] == [6, 6, 6, 6]


def test_of_processes_that_race_for_a_turn_one_wins_and_all_gives_do(cli):
    def race(lines):
        command = [sys.executable, "-m", "tablelog", "act", game_id]
        running = [subprocess.Popen([*command, line], stderr=subprocess.DEVNULL) for line in lines]
        return sorted(process.wait() for process in running)

    game_id = new(cli)
    assert race([first_move(cli, game_id, f"p{seat}") for seat in (1, 2, 3, 4)]) == [0, 0, 0, 0]
    assert race(cli("moves", game_id, "--reveal", "--json").json["moves"][:4]) == [0, 1, 1, 1]
    assert cli("audit", game_id, "--reveal", "--json").json["findings"] == []


def test_the_revealed_seed_gives_the_deal_by_the_documented_method(cli, finished):
    text = cli("export", finished).out
    seed = bytes.fromhex(re.search(r'"seed":"(\w{64})"', text)[1])
    assert f'"commitment":"{hashlib.sha256(seed).hexdigest()}"' in text.partition("dealt")[0]
    pool = ["red"] * 6 + ["blue"] * 8 + ["green"] * 10 + ["yellow"] * 12
    draws = (hmac.digest(seed, f"draw r1.1 {n}".encode(), "sha256") for n in range(1, 9))
    hand = [pool.pop(int.from_bytes(draw) % len(pool)) for draw in draws]
    assert sorted(re.search("Ada: dealt (.*)", text)[1].split()) == sorted(hand)
    assert text.count('"salt"') == text.count(": dealt ") + text.count(": give ")
    audit = cli("audit", finished, "--json").json
    assert (audit["verdict"], audit["warnings"]) == ("legal", [])

    def rules(edited):
        audited = cli("audit", "-", "--json", stdin=edited.encode()).json
        return {finding["rule"] for finding in audited["findings"]}

    assert rules(text) == set()
    assert rules(text.replace(seed.hex(), "00" * 32)) == {"record/seed"}
    other_deal = re.sub("Ada: dealt .*", "Ada: dealt" + " yellow" * 8, text, count=1)
    assert "record/seed" in rules(other_deal)
    assert hands_after_first_deal(cli, other_deal) == ["yellow"] * 8


def hands_after_first_deal(cli, text):
    shown = cli("show", "-", "--after", "r1.1", "--json", stdin=text.encode()).json
    return shown["state"]["players"]["Ada"]["hand"]


def test_a_picked_seed_deals_the_same_again_and_is_flagged(cli):
    first, second = new(cli, "--seed", "7"), new(cli, "--seed", "7")
    assert hands(cli, first, "--reveal") == hands(cli, second, "--reveal")
    assert "picked by hand" in cli("audit", first).out


def test_a_game_goes_on_after_a_rewind_with_fresh_draws_and_numbers(cli):
    game_id = new(cli, "--seed", "7", game="spyrium")
    market = cli("show", game_id, "--json").json["state"]["market"]
    play_hosted(cli, game_id, 2)
    assert cli("rule", game_id, "rewind r1.3", *BY).status == 0
    shown = cli("show", game_id, "--json").json
    assert shown["step"] == "r1.6"
    assert shown["state"]["market"] != market
    play_hosted(cli, game_id)
    assert cli("audit", game_id, "--json").json["verdict"] == "legal"


def test_a_finished_game_that_is_rewound_gets_a_new_secret_seed(cli, finished):
    cli("rule", finished, "rewind r3.1", *BY)
    assert all(set(hand) == {"?"} for hand in hands(cli, finished).values())
    play_hosted(cli, finished)
    assert len(set(re.findall(r'"seed":"(\w+)"', cli("export", finished).out))) == 2
    assert cli("audit", finished, "--json").json["verdict"] == "legal"


def test_a_final_ruling_ends_the_game_and_reveals_the_seed(cli):
    game_id = new(cli)
    move = first_move(cli, game_id, "Ada")
    cli("rule", game_id, "void", *BY)
    assert cli("act", game_id, move).status == 1
    audit = cli("audit", game_id, "--json").json
    assert (audit["verdict"], audit["finished"], audit["winners"]) == ("legal", True, [])


def test_no_branch_of_a_running_game_shows_the_real_next_deal(cli):
    game_id = new(cli)
    play_hosted(cli, game_id, 35)
    last = cli("moves", game_id, "--reveal", "--json").json["moves"][0]
    assert cli("branch", game_id, "b", "--before", "end", "--do", last, "--reveal").status == 0
    state = cli("show", f"{game_id}@b", "--reveal", "--json").json["state"]
    assert (state["round"], state["phase"]) == (1, "over")


def test_neither_a_branch_nor_its_assignment_tells_what_a_player_holds(cli):
    game_id = new(cli)
    play_hosted(cli, game_id, 4)
    cli("branch", game_id, "open", "--before", "end", "--do", "Ada: play red 1")
    cli(
        "branch",
        game_id,
        "own",
        "--before",
        "end",
        "--do",
        first_move(cli, game_id, "Ada"),
        "--reveal",
    )
    assert re.findall(r"branch (\w+)", cli("export", game_id).out) == ["open"]
    assert cli("show", f"{game_id}@own").status == 2
    assert cli("show", f"{game_id}@own", "--reveal").status == 0
    assert cli("act", f"{game_id}@open", "Ben: play red 2", "--seat", "Ben").status == 2
    assert "add --reveal" in cli("rule", game_id, "assign open", "--preview").err


def test_a_preview_gives_the_verdict_that_the_ruling_will(cli):
    game_id = new(cli)
    assert cli("rule", game_id, "close", "--preview", "--json").json["with"]["verdict"] == "legal"
    assert cli("audit", game_id).status == 4


def test_a_move_made_for_a_player_names_who_made_it(cli):
    game_id = new(cli)
    cli("act", game_id, first_move(cli, game_id, "Ada"), "--by", "Kim")
    assert cli("replay", game_id, "--json").lines[-1]["acted_by"] == "Kim"


def test_a_recorded_game_takes_typed_chance_and_keeps_a_fault_only_when_told(cli):
    game_id = new(cli, "--recorded")
    assert "Ada: play red 4" in cli("moves", game_id, "--json").json["moves"]
    for line in (
        "round 1",
        "Ada: dealt ? ? ? ? ? ?",
        "Ada: play red 4",
        "note Slow",
        "score Ada 0",
    ):
        assert cli("act", game_id, line).status == 0
    refused = cli("act", game_id, "Ben: play red 4")
    assert refused.status == 1
    assert "--as-played" in refused.err
    kept = cli("act", game_id, "Ben: play red 4", "--as-played")
    assert (kept.status, kept.out) == (0, "r1.3 Ben: play red 4\n")
    assert "divinare/space-taken" in kept.err
    assert cli("audit", game_id, "--json").json["findings"][0]["step"] == "r1.3"
