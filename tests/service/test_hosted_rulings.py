"""Rulings at a hosted table: those that are refused, and a bot for a player who has left."""

import pytest

from tests.games import play_hosted

BY = ("--by", "Kim", "--reason", "So")


def new(cli, game="divinare"):
    return cli("new", game, "--players", "Ada,Ben,Cleo", "--json").json["id"]


def actors(cli, game_id, player):
    frames = cli("replay", game_id, "--json").lines
    return [f["acted_by"] for f in frames if f["player"] == player and "dealt" not in f["text"]]


@pytest.mark.parametrize("options", [[], ["--seat", "Ben"], ["--reveal"]])
def test_a_running_game_has_nothing_that_is_not_written_down(cli, options):
    play_hosted(cli, game_id := new(cli), 5)
    assert cli("audit", game_id, *options, "--json").json["unknowns"] == []


def test_a_claim_does_not_doubt_the_sums_of_the_host(cli):
    play_hosted(cli, game_id := new(cli, "spyrium"), 12)
    cli("claim", game_id, "Too little", "--by", "Ada")
    cli("rule", game_id, "close answers none", *BY)
    assert cli("audit", game_id, "--json").json["verdict"] == "legal"


@pytest.mark.parametrize("line", ["...", "Ada: ?", "Ada: play red ?", "Ada: give ? ? ? ?"])
def test_a_hole_is_refused(cli, line):
    play_hosted(cli, game_id := new(cli), 3)
    for ran in (
        cli("act", game_id, line),
        cli("rule", game_id, f'insert "{line}" before r1.6', *BY),
    ):
        assert (ran.status, "nothing can be left out" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("ruling", "instead"),
    [
        ("strike r1.1", "rewind r1.1"),
        ("strike r1.4", "rewind r1.4"),
        ("strike r1.7", "rewind r1.7"),
        ("strike r1.7 for r1.8", "rewind r1.7"),
        ("strike r1.round", "rewind r1.1"),
        ('insert "Cleo: play red 1" before r1.7', "rewind r1.7"),
        (
            'replace r1.1 with "Ada: dealt red red blue blue green green green yellow"',
            "rewind r1.1",
        ),
    ],
)
def test_a_correction_cannot_make_faults_of_accepted_moves(cli, ruling, instead):
    play_hosted(cli, game_id := new(cli), 6)
    before = cli("export", game_id, "--reveal").out
    ran = cli("rule", game_id, ruling, *BY)
    assert (ran.status, f"`{instead}`" in ran.err) == (2, True)
    assert cli("export", game_id, "--reveal").out == before
    assert cli("rule", game_id, instead, *BY).status == 0


@pytest.mark.parametrize("final", ["void", "close"])
def test_a_final_ruling_is_not_revived_above_later_play(cli, final):
    game_id = new(cli)
    for ruling in (final, "overturn 1"):
        cli("rule", game_id, ruling, *BY)
    play_hosted(cli, game_id, 2)
    assert f"anew: rule `{final}`" in cli("rule", game_id, "overturn 2", *BY).err
    assert cli("rule", game_id, final, *BY, "--json").json["with"]["finished"]
    assert cli("audit", game_id, "--json").json["findings"] == []


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_bots_play_a_game_out_for_those_who_left(cli, game):
    game_id = new(cli, game)
    assert "`bot Ben`" in cli("rule", game_id, "forfeit Ben", *BY).out
    assert cli("rule", game_id, "bot Ben", *BY, "--json").json["advice"] == []
    assert "already plays" in cli("rule", game_id, "bot Ben", *BY).err
    play_hosted(cli, game_id, 4)
    for name in ("Ada", "Cleo"):
        cli("rule", game_id, f"bot {name}", *BY)
    audit = cli("audit", "-", "--json", stdin=cli("export", game_id).out.encode()).json
    assert (audit["verdict"], audit["places"]["Ben"]) == ("legal", 3)
    assert set(actors(cli, game_id, "Ben")) == {"a bot"}


def test_overturning_gives_the_seat_back(cli):
    game_id = new(cli)
    for ruling in ("bot Ben", "overturn 1"):
        cli("rule", game_id, ruling, *BY)
    play_hosted(cli, game_id, 5)
    assert actors(cli, game_id, "Ben") == ["a bot", None]


def test_no_bot_sits_at_a_real_table(cli, write):
    path = write("game: divinare\nplayers: Ada, Ben, Cleo\nround 1\nAda: play red 1\n")
    assert "only in a hosted game" in cli("rule", path, "bot Ben", *BY).err
