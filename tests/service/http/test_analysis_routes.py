import orjson
import pytest

from tests.service.http import serving
from tests.service.http.serving import PLAYERS

server = serving.server


def lines_of(answer):
    """Each as its key and its value, without those of progress."""
    assert answer.status_code == 200, answer.text
    lines = [orjson.loads(line).popitem() for line in answer.text.splitlines()]
    return [(key, value) for key, value in lines if key != "progress"]


@pytest.fixture(scope="module")
def running(server):
    table = server.table()
    table.play(steps=6)
    return table


def test_odds_narrow_to_the_result(running):
    *early, (last, result) = lines_of(running.post("/whatif", at="r1.10", runs=100))
    assert (last, result["runs"], {key for key, _ in early}) == ("result", 100, {"so_far"})
    runs = [figures["runs"] for _, figures in early]
    assert runs == sorted(set(runs)) and runs[-1] < 100
    assert all(figures.keys() == result.keys() for _, figures in early)


def test_the_runs_of_a_what_if_fit_its_policy(server):
    table = server.table(players=PLAYERS[:3])
    table.play()
    for policy, usual in (("greedy", 1000), ("search", 20)):
        assert lines_of(table.post("/whatif", policy=policy))[-1][1]["runs"] == usual
    refused = table.post("/whatif", policy="search", runs=101)
    assert (refused.status_code, "at most 100 games" in refused.text) == (400, True)


def test_a_review_gives_its_graph_then_its_marks_with_their_boards(server):
    table = server.table("spyrium", PLAYERS[:2])
    table.play(steps=8)  # Always the first move in the alphabet, which is no way to play.
    *told, (last, result) = lines_of(table.post("/review"))
    graphs, marks = ([value for key, value in told if key == kind] for kind in ("chances", "mark"))
    assert [value for _, value in told] == [*graphs, *marks] and marks and last == "result"
    assert (result["seat"], result["chances"]) == (None, graphs[-1])
    for mark in (*result["marks"], *marks):
        assert mark["drawing"].lstrip().startswith("<") and "Ada" in mark["drawing"]


def test_a_running_games_review_weighs_only_the_decisions_whose_hands_are_in_view(running):
    def steps(query="", **body):
        asked = running.post(f"/review{query}", **{"from": "r1.5", "to": "r1.8"}, **body)
        return lines_of(asked)[-1][1]["steps"]

    assert (len(steps()), len(steps(seat="Ben")), len(steps("?reveal=true"))) == (0, 1, 4)


def test_the_publics_review_does_not_depend_on_the_deal(server):
    def reviewed(table):
        table.play(steps=2)
        return lines_of(table.post("/review"))

    assert reviewed(server.table()) == reviewed(server.table())
