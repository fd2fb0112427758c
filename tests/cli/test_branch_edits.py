import pytest

import tablelog
from tests.cli.test_standings import CASES

SPYRIUM = (CASES / "spyrium-published" / "legal-3p-0.tlog").read_text()


@pytest.fixture(params=["file", "store"])
def kept(request, cli, write):
    """A game's name, and a way to run `branch` on it so that the change is kept."""
    name, saving = write(SPYRIUM), ["--write"]
    if request.param == "store":
        name, saving = cli("import", name, "--json").json["id"], []

    def branch(*arguments, on=""):
        return cli("branch", f"{name}{on}", *arguments, *saving, "--json")

    branch("early", "--before", "r5.15", "--do", "Ada: cash b2 from b1-b2")
    return name, branch


def test_a_branch_is_extended_replaced_renamed_and_deleted(kept):
    name, branch = kept
    assert branch("early", "--extend", "--fill", "greedy").json["finished"]
    assert branch("early", "--before", "r5.15", "--do", "Ada: cash b1 from b1-b2").status == 2
    branch("early", "--before", "r5.15", "--do", "Ada: cash b1 from b1-b2", "--replace")
    assert [*tablelog.load(f"{name}@early").steps()][-1].text.startswith("Ada: cash b1")
    branch("child", "--before", "r5.15", "--do", "Ada: cash b2 from b1-b2", on="@early")
    branch("early", "--rename", "late")
    assert tablelog.load(name).branches == ["late", "child"]
    assert "child" in branch("late", "--delete").json["error"]["message"]
    for own in ("child", "late"):
        branch(own, "--delete")
    assert tablelog.load(name).text() == tablelog.loads(tablelog.load(name).text()).text()
    assert tablelog.load(name).branches == []


@pytest.mark.parametrize(
    "edit",
    [
        ["--delete"],
        ["--rename", "other"],
        ["--replace", "--before", "r5.15", "--do", "Ada: cash b1 from b1-b2"],
    ],
)
def test_one_that_a_ruling_assigns_cannot_change(kept, cli, edit):
    name, branch = kept
    branch("early", "--extend", "--fill", "greedy")
    saving = ["--write"] * (not isinstance(name, str))
    assert cli("rule", name, "assign early", "--by", "Kim", "--reason", "So", *saving).status == 0
    assert "assigns" in branch("early", *edit).json["error"]["message"]


def test_python_edits_branches_of_a_game_and_of_a_store(tmp_path):
    game = tablelog.loads(SPYRIUM).branch("a", before="r5.15", do="Ada: cash b2 from b1-b2")
    assert game.extend(adapt=True, fill="greedy").after("end").finished
    assert game.rename_branch("a", "b").line == "b"
    assert (game.delete_branch("a").branches, game.branches) == ([], ["a"])
    with tablelog.Store(tmp_path / "games.sqlite") as store:
        (id,) = store.save(game)
        store.rename_branch(id, "a", "b")
        assert store.load(id).branches == ["b"]
        store.save(game, replace_branches=True)
        assert store.load(id).branches == ["a"]
        store.delete_branch(id, "a")
        assert store.load(id).branches == []


def test_entering_phase_two_early_is_carried_to_the_end_with_bots_marked():
    game = tablelog.loads(SPYRIUM)
    placed = {(s.ref[:2], s.player): s.ref for s in game.steps() if ": place " in s.text}
    for ref in list(placed.values())[::3]:
        move = next(m for m in game.before(ref).moves() if m.verb in ("cash", "use", "pass"))
        line = game.branch("early", before=ref, do=move, fill="greedy")
        assert line.after("end").finished
        assert tablelog.audit(tablelog.loads(line.text()).on("early")).verdict == "legal"
        assert [step.acted_by for step in line.steps()].count("a bot") == line.carried.by_bots


def test_each_do_line_of_one_player_takes_the_place_of_their_next_step():
    game = tablelog.loads(SPYRIUM)
    first, second = [step for step in game.steps() if step.player == "Ada"][:2]
    line = game.branch("same", before=first.ref, do=[first.text, second.text], carry=True)
    assert line.after("end").scores == game.after("end").scores
