import csv

import tablelog
from tests.games import NAMES, random_text


def test_a_step_has_what_its_player_holds_after_it():
    game = tablelog.loads(random_text("spyrium", 2))
    for row, step in zip(tablelog.step_rows([game]), game.steps(), strict=True):
        if step.player is None:
            assert row["money"] is row["buildings"] is row["policy"] is None
            continue
        shown = step.position.view()["players"][step.player]
        assert (row["money"], row["spyrium"]) == (shown["money"], shown["spyrium"])
        assert row["buildings"].split() == sorted(card["id"] for card in shown["buildings"])


def test_a_result_alone_shows_no_holdings():
    game = tablelog.loads("game: spyrium\nplayers: Ada, Ben\nresult Ada 70, Ben 60\n")
    rows = tablelog.result_rows([game])
    assert [(row["score"], row["money"], row["workers"]) for row in rows] == [
        (70, None, None),
        (60, None, None),
    ]


def test_rows_show_no_hand_that_the_viewer_may_not_see(cli):
    hosted = cli("new", "divinare", "--players", ",".join(NAMES[:4]), "--json").json["id"]
    with tablelog.Store() as store:
        public, bens = store.load(hosted), store.load(hosted, seat="Ben")
    for rows in (tablelog.step_rows, tablelog.result_rows):
        assert {row["hand"] for row in rows([public])} == {"? ? ? ? ? ?"}
        assert [row["player"] for row in rows([bens]) if "?" not in row["hand"]] == ["Ben"]


def test_the_command_writes_the_policy_as_text_and_a_branch_has_none(cli, tmp_path):
    def first(view, moves):
        return moves[0]

    first.__name__ = "=SUM(A1)"
    (game,) = tablelog.selfplay("spyrium", policy=[first, "random"], seed=1)
    game.save(tmp_path / "game.tlog")
    rows = list(csv.DictReader(cli("rows", tmp_path / "game.tlog", "--results").out.splitlines()))
    assert [row["policy"] for row in rows] == ["'=SUM(A1)", "random"]
    assert [int(row["money"]) for row in rows] == [r["money"] for r in tablelog.result_rows([game])]
    branch = game.branch("other", before="r1.5", do=game.before("r1.5").moves()[-1])
    assert {row["policy"] for row in tablelog.step_rows([branch])} == {None}


def test_the_runs_of_a_simulation_add_up_to_its_figures():
    start = tablelog.loads(random_text("divinare")).before("r4")
    outcome = tablelog.simulate(start, runs=10, seed=1)
    rows = outcome.rows()
    assert [row["run"] for row in rows] == list(range(1, 11))
    assert sum(row["score_Ben"] for row in rows) / 10 == outcome.players["Ben"].mean_score
    assert all(round(sum(row[f"win_{name}"] for name in NAMES[:4]), 9) == 1 for row in rows)
