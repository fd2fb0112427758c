"""A ruling that opens the hands says so first, and overturning it deals afresh."""

import re

import pytest

from tests.games import play_hosted
from tests.service.http import serving

server = serving.server
BY = ("--by", "Kim", "--reason", "So")
THREE = ["Ada", "Ben", "Cleo"]


def new(cli, game="divinare"):
    return cli("new", game, "--players", ",".join(THREE), "--json").json["id"]


def hands(cli, game):
    players = cli("show", game, "--reveal", "--json").json["state"]["players"]
    return [player["hand"] for player in players.values()]


@pytest.mark.parametrize("final", ["void", "close"])
def test_overturning_deals_the_open_round_afresh_and_keeps_the_earlier_ones(cli, final):
    game = new(cli)
    while cli("show", game, "--json").json["state"]["round"] == 1:
        play_hosted(cli, game, 1)
    opened, scores = hands(cli, game), cli("show", game, "--json").json["scores"]
    play_hosted(cli, game, 5)
    cli("claim", game, "Still open", "--by", "Ada")
    for ruling in (f"{final} answers none", "overturn 1 answers none"):
        assert cli("rule", game, ruling, *BY).status == 0
    fresh, audit = hands(cli, game), cli("audit", game, "--seat", "Ben", "--json").json
    assert (list(map(len, fresh)), fresh != opened, audit["scores"]) == ([8] * 3, True, scores)
    assert [(r["decision"], r["by"], r["reason"]) for r in audit["rulings"][2:]] == [
        ("rewind r2.1", "Kim", "the hands had been seen, so the round is dealt afresh")
    ]
    assert audit["claims"][0]["open"]
    assert len(re.findall(r"dealt \?", cli("export", game).out)) == 9
    for name in THREE:
        cli("rule", game, f"bot {name}", *BY)
    again = cli("audit", "-", "--json", stdin=cli("export", game).out.encode()).json
    assert (again["verdict"], again["findings"]) == ("legal", [])


def test_a_game_without_hands_goes_on_where_it_stood(cli):
    play_hosted(cli, game := new(cli, "spyrium"), 3)
    before = cli("show", game, "--json").json
    for ruling in ("void", "overturn 1"):
        cli("rule", game, ruling, *BY)
    assert cli("show", game, "--json").json == before


def test_overturning_after_the_last_move_deals_nothing(cli):
    game = new(cli)
    for ruling in (*(f"bot {name}" for name in THREE), "void", "overturn 4"):
        cli("rule", game, ruling, *BY)
    audit = cli("audit", game, "--json").json
    assert (audit["verdict"], len(audit["rulings"])) == ("legal", 5)


def test_a_preview_opens_no_hand_itself(server):
    table = server.table()
    table.rule("rewind r1.2")
    told = table.post("/rulings/preview", ruling="void", by="Kim", reason="So").json()
    assert (told["withdrawn"], told["restored"]) == ([], [])


def test_every_preview_over_http_says_what_becomes_of_the_hands(server):
    table = server.table(players=THREE)

    def preview(ruling):
        told = table.post("/rulings/preview", ruling=ruling, by="Kim", reason="So").json()
        return told["opens_the_hands"], told["hands"] and told["hands"].split(",")[0]

    opens = (True, "This ends the game")
    assert (preview("warn Ben"), preview("close")) == ((False, None), opens)
    table.rule("void")
    assert preview("overturn 1") == (False, "The players could see every hand")
    for ruling in ("overturn 1", "bot Ada", "bot Ben"):
        table.rule(ruling)
    assert preview("bot Cleo") == opens
    table.rule("bot Cleo")
    table.rule("overturn 6")
    last = re.findall(r"(?m)^round (\d)", table.get("/record").text)[-1]
    assert preview(f"rewind r{last}.9")[1].endswith("when the game ended")
    assert preview(f"rewind r{last}.1") == (False, None)


def test_every_preview_on_the_command_line_says_so_too(cli):
    game = new(cli)
    assert cli("claim", game, "Three reds", "--by", "Ada", "--json").json["text"] == "Three reds"
    warning = cli("rule", game, "warn Ben", "--preview").out
    assert ("Three reds" in warning, "hand" in warning) == (True, False)
    assert "opens every hand" in cli("rule", game, "void", "--preview").out
    assert cli("rule", game, "void", *BY, "--json").json["opens_the_hands"]
    told = cli("rule", game, "overturn 1", *BY).out
    assert (told.startswith("Ruling 2: overturn 1"), "dealt afresh" in told) == (True, True)
