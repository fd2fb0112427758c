from pathlib import Path

import pytest

from tablelog.domain.events.refs import parse_ref
from tablelog.replays.workbench.alternatives import alternatives, legal_moves
from tablelog.replays.workbench.ruling_options import ruling_options
from tablelog.service.files.reading import parse_record
from tablelog.service.open_game import OpenGame
from tests.disputes import PURCHASE, ROUND, TOTAL
from tests.games import sample_text

CASES = Path(__file__).parents[2] / "cases"
WITH_A_FAULT = [
    path
    for folder in ("answers", "divinare", "spyrium-published")
    for path in sorted((CASES / folder).glob("*.tlog"))
    if not path.stem.endswith(("-1", "-2")) and not path.stem.startswith("legal")
]
NOTHING_TO_FILL_IN = {"rejected", "signed", "void", "close"}
ON_A_LINE = {"stands", "rewind", "strike"}


def opened(text):
    return OpenGame.in_memory("game", parse_record(text, "game"))


def options(text, finding=0):
    game = opened(text)
    return ruling_options(game.audit(), game.whole, finding)


@pytest.mark.parametrize(
    ("text", "fitting", "target", "seat"),
    [
        (PURCHASE, ["repay", "rewind", "stands"], "r3.1", 1),
        # With nothing left, Ben cannot pay the £2.
        (PURCHASE + "holds Ben money 0\n", ["rewind", "stands", "deduct"], "r3.1", 1),
        (TOTAL, ["correct", "signed", "replace"], "result", 1),
        (ROUND, ["correct", "replace"], "r2.score", 0),
        (sample_text("spyrium"), ["deduct", "assign", "stands"], "r6.8", 1),
        (sample_text("divinare"), ["deduct", "assign", "stands"], "r3.40", 1),
    ],
    ids=["purchase", "penniless", "total", "round", "spyrium over", "divinare over"],
)
def test_a_finding_offers_what_fits_it(text, fitting, target, seat):
    offered = options(text)
    assert offered["fitting"] == fitting
    assert (offered["finding"]["target"], offered["finding"]["seat"]) == (target, seat)


def test_whoever_paid_too_much_in_a_finished_game_is_not_offered_a_penalty():
    text = PURCHASE.replace("paid 7", "paid 11") + "result Ada 50, Ben 49, Cleo 40\n"
    assert options(text)["fitting"][0] == "award"


def test_a_claim_without_a_finding_can_be_dismissed_and_names_no_player():
    offered = options(PURCHASE.replace("paid 7", "paid 9"), None)
    assert (offered["finding"], offered["fitting"]) == (None, ["rejected"])
    assert not {"stands", "repay", "bot", "overturn", "signed"} & set(offered["possible"])
    assert "makes 9" in offered["answers"][0]["message"]


@pytest.mark.parametrize("path", WITH_A_FAULT, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_two_or_three_remedies_are_offered_and_none_is_refused(path):
    game = opened(path.read_text("utf-8"))
    waiting = [n for n, finding in enumerate(game.audit().findings) if not finding.ruling]
    for index in waiting[:1]:
        offered = ruling_options(game.audit(), game.whole, index)
        readings = offered["finding"]["readings"]
        assert len(readings[0]["kinds"] if readings else offered["fitting"]) in (2, 3)
        target, seat = offered["finding"]["target"], offered["finding"]["seat"]
        (line,) = (line for line in offered["lines"] if line["ref"] == target)
        for kind in offered["fitting"]:
            if kind in ON_A_LINE:
                game.preview(f"{kind} {target}", "Kim", "So")
            elif kind in ("deduct", "award"):
                game.preview(f"adjust p{seat + 1} -1 for {target}", "Kim", "So")
            elif kind == "repay":
                game.preview(f"repay {target} due {line['due']['least']}", "Kim", "So")
            elif kind == "correct" and not any(each["needs_recount"] for each in line["totals"]):
                game.preview(f"correct {target}", "Kim", "So")
        for kind in NOTHING_TO_FILL_IN & set(offered["possible"]):
            game.preview(kind, "Kim", "So")


@pytest.mark.parametrize("listed", [alternatives, legal_moves])
def test_the_same_purchase_at_the_right_price_comes_first(listed):
    game = opened(sample_text("spyrium"))
    first = next(listed(game.judgement, parse_ref("r6.8"), game.viewer))
    assert first["words"].startswith("Ben activates palace")


@pytest.mark.parametrize("listed", [alternatives, legal_moves])
def test_the_same_colour_comes_first_and_the_nearest_space(listed):
    game = opened(sample_text("divinare"))  # Ben played red 6, and 1, 3 and the centre were free.
    moves = [move["text"] for move in listed(game.judgement, parse_ref("r3.40"), game.viewer)]
    assert moves[:3] == ["Ben: play red 3", "Ben: play red 1", "Ben: play red centre"]
