import random

import pytest

import tablelog


def any_move(view, moves):
    return random.choice(moves)


def texts(games):
    return [game.text() for game in games]


def test_each_player_keeps_their_policy_and_takes_each_seat():
    games = tablelog.selfplay("divinare", 4, policy=["greedy", "random", any_move], seed=1)
    assert [game.players for game in games] == [
        ("Ada", "Ben", "Cleo"),
        ("Ben", "Cleo", "Ada"),
        ("Cleo", "Ada", "Ben"),
        ("Ada", "Ben", "Cleo"),
    ]
    for game in games:
        assert game.policies == {"Ada": "greedy", "Ben": "random", "Cleo": "any_move"}
        assert tablelog.audit(game).verdict == "legal"
    assert len(set(texts(games))) == 4


def test_a_policy_plays_for_its_own_player_in_every_seat():
    asked = set()

    def spy(view, moves):
        asked.update(move.player for move in moves)
        return moves[0]

    tablelog.selfplay("divinare", 3, players=3, policy={"p2": spy}, seed=1)
    assert asked == {"Ben"}


def test_a_short_list_repeats_and_namesakes_are_told_apart():
    policies = [lambda view, moves: moves[0], lambda view, moves: moves[-1]]
    (game,) = tablelog.selfplay("divinare", players=4, policy=policies, seed=1)
    assert list(game.policies.values()) == ["<lambda>", "<lambda> 2"] * 2


def test_the_policies_outlast_a_file_and_the_store(tmp_path):
    names = ["O'Neil, A=b", "李; x"]
    games = tablelog.selfplay("spyrium", 2, players=names, policy=["random", "greedy"], seed=1)
    games[1].save(tmp_path / "second.tlog")
    with tablelog.Store() as store:
        copies = [tablelog.load(tmp_path / "second.tlog"), *map(store.load, store.save(*games))]
    assert [copy.policies for copy in copies] == [{names[0]: "random", names[1]: "greedy"}] * 3


def test_the_games_are_the_same_on_any_cores_and_leave_the_random_module_alone():
    settings = {"policy": {"Ada": any_move}, "seed": 2}
    before = random.getstate()
    alone = tablelog.selfplay("divinare", 5, cores=1, **settings)
    assert random.getstate() == before
    assert texts(alone) == texts(tablelog.selfplay("divinare", 5, cores=2, **settings))


@pytest.mark.parametrize("rotate", [False, True])
def test_the_command_makes_the_same_games(cli, write, rotate):
    edition = write('base = "published-1"\nbuildings.palace.price = 8\n', "cheap.toml")
    settings = {"players": 2, "seed": 3, "edition": edition, "policy": {"Ben": "random"}}
    games = tablelog.selfplay("spyrium", 2, rotate=rotate, **settings)
    flags = ["--players", 2, "--seed", 3, "--edition", edition, "--policy", "Ben=random"]
    if rotate:
        flags.append("--rotate")
    ran = cli("selfplay", "spyrium", "--games", 2, "--json", *flags)
    assert [line["record"] for line in ran.lines] == texts(games)
    assert games[1].players[0] == ("Ben" if rotate else "Ada")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"games": 0}, "games must be"),
        ({"players": "Ada,Ben"}, "a count or a list"),
        ({"players": 9}, "not 9"),
        ({"players": 4, "policy": ["random"] * 3}, "3 policies"),
        ({"policy": "gredy"}, "greedy"),
        ({"policy": {"Zoe": "random"}}, "unknown player"),
    ],
)
def test_wrong_settings_are_refused(settings, said):
    with pytest.raises(tablelog.TablelogError, match=said):
        tablelog.selfplay("spyrium", **settings)
