"""Which claims a ruling answers."""

import pytest

from tests.games import sample_text

BY = ("--by", "Kim", "--reason", "So")
ONE = sample_text("divinare")
TWO = ONE + "claim by Ada: Ben was late\n"


def answered(cli, game):
    return [claim["answered_by"] for claim in cli("audit", game, "--json").json["claims"]]


@pytest.mark.parametrize(
    ("text", "rulings", "expected"),
    [
        (ONE, ["rejected"], [[1]]),
        (ONE, ["adjust Ben -1"], [[1]]),
        (ONE, ["warn Ben"], [[]]),
        (ONE, ["rejected answers none"], [[]]),
        (TWO, ["rejected"], [[], []]),
        (TWO, ["signed"], [[], []]),
        (TWO, ["rewind r3.40 answers 2"], [[], [1]]),
        (TWO, ["warn Ben for r3.40 ANSWERS 2, 1"], [[1], [1]]),
        (TWO, ["rejected answers 2", "stands r3.40"], [[2], [1]]),
        (TWO, ["rejected answers 1 2", "overturn 1"], [[], []]),
    ],
    ids=range(10),
)
def test_a_written_ruling_answers_those_it_names_or_the_only_one(
    cli, write, text, rulings, expected
):
    path = write(text + "".join(f"ruling {ruling} by Kim: So\n" for ruling in rulings))
    assert answered(cli, path) == expected
    assert answered(cli, write(cli("fmt", path).out, "again.tlog")) == expected
    assert answered(cli, cli("import", path, "--json").json["id"]) == expected


@pytest.mark.parametrize(
    ("text", "arguments", "written", "left"),
    [
        (ONE, ["stands r3.40"], "stands r3.40 answers 1", []),
        (ONE, ["adjust Ada -1"], "adjust Ada -1 answers none", [1]),
        (ONE, ["forfeit Ada", "--claim", 1], "forfeit Ada answers 1", []),
        (TWO, ["void"], "void answers none", [1, 2]),
        (TWO, ["rewind r3.40", "--claim", 2], "rewind r3.40 answers 2", [1]),
        (TWO, ["rejected", "--claim", 2, "--claim", 1], "rejected answers 1 2", []),
        (sample_text("divinare", "clean"), ["void"], "void", []),
    ],
    ids=range(7),
)
def test_rule_writes_the_claims_and_says_which_stay_open(
    cli, write, text, arguments, written, left
):
    path = write(text)
    assert cli("rule", path, *arguments, "--preview", "--json").json["open_claims"] == left
    said = cli("rule", path, *arguments, *BY, "--write").out
    assert f"ruling {written} by Kim: So\n" in path.read_text()
    assert [n for n in (1, 2) if f"Claim {n} stays open" in said] == left


@pytest.mark.parametrize(
    ("ending", "error"),
    [
        ("ruling rejected answers 2 by Kim: So\nclaim by Ada: Later\n", "no claim 2 above"),
        ("ruling rejected answers 0 by Kim: So\n", "no claim 0"),
        ("ruling rejected answers by Kim: So\n", "answers none"),
    ],
)
def test_a_ruling_cannot_answer_a_claim_that_is_not_above_it(cli, write, ending, error):
    ran = cli("audit", write(ONE + ending))
    assert (ran.status, error in ran.out) == (2, True)
