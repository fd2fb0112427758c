from cProfile import Profile
from pstats import Stats
from random import Random

import pytest

from tablelog.replays.pages.report import report_html
from tablelog.service.files.reading import parse_record
from tests.games import random_text, sample_text, without_hands
from tests.slips import KINDS, rank_of_truth, with_slip

OPENING = "game: divinare\nedition: estimated-1\nplayers: Ada, Ben, Cleo, Dev\nround 1\n"


def audit(cli, text, option):
    return cli("audit", "-", option, "--json", stdin=text.encode()).json


@pytest.mark.parametrize(
    ("lines", "rulings"),
    [
        (
            "Ada: play red 1\nCleo: play red 3\nBen: play red 2\nDev: play red 4\n",
            ['replace r1.2 with "Ben: play red 2"', 'replace r1.3 with "Cleo: play red 3"'],
        ),
        ("Ada: play red 1\nAda: play red 1\nBen: play red 2\n", ["strike r1.2"]),
        (
            "Ada: play red 1\nDev: play red 2\nCleo: play red 3\n",
            ['replace r1.2 with "Ben: play red 2"'],
        ),
        (
            "Ada: play red 1\nBen: play red 1\nboard red 2: Ada 1, Ben 4\n",
            ['replace r1.2 with "Ben: play red 4"'],
        ),
        (
            "Ada: play red 1\nCleo: play red 3\nboard red 3: Ada 1, Ben 5, Cleo 3\n",
            ['insert "Ben: play red 5" before r1.2'],
        ),
    ],
)
def test_the_best_proposal_undoes_the_slip(cli, lines, rulings):
    best = audit(cli, OPENING + lines, "--repair")["repairs"][0]["proposals"][0]
    assert (best["rulings"], best["findings_left"]) == (rulings, 0)


@pytest.mark.parametrize(
    "text",
    [random_text("divinare"), without_hands(random_text("divinare")), random_text("spyrium", 3)],
    ids=["divinare", "without hands", "spyrium"],
)
def test_the_truth_is_mostly_among_the_first_three(text):
    slipped = [with_slip(text, kind, Random(seed)) for kind in KINDS for seed in range(2)]
    ranks = [rank for other in slipped if (rank := rank_of_truth(text, other)) is not None]
    assert len(ranks) > 8
    assert sum(1 <= rank <= 3 for rank in ranks) / len(ranks) >= 0.8


def test_nothing_is_applied(cli, write):
    path = write(sample_text("divinare"))
    assert cli("audit", path, "--repair").status == 1
    assert path.read_text() == sample_text("divinare")


def test_damage_gives_the_range_of_the_legal_lines(cli):
    # Ben had 22 with +6 on red. Red 1 bears a dot (-3), red 3 is wrong (-1), the centre is 0.
    (damage,) = audit(cli, sample_text("divinare"), "--damage")["damage"]
    assert (damage["tried"], damage["carried"], damage["changes_places"]) == (3, 3, True)
    assert damage["range"]["Ben"]["scores"] == [22 - 6 - 3, 22 - 6]
    assert damage["range"]["Dev"] == {"scores": [19, 19], "places": [1, 1]}


def test_damage_claims_nothing_of_lines_that_did_not_carry(cli):
    harmless = sample_text("spyrium").replace("claim by", "ruling adjust Ben +50 by")
    (damage,) = audit(cli, harmless, "--damage")["damage"]
    assert 0 < damage["carried"] < damage["tried"]
    assert damage["changes_places"] is None


@pytest.mark.parametrize(("total", "changes"), [(16, False), (30, True)])
def test_a_wrong_signed_total_is_weighed_against_the_recomputed_places(cli, total, changes):
    text = sample_text("divinare").replace("result Ada 15", f"result Ada {total}")
    assert audit(cli, text, "--damage")["damage"][-1]["changes_places"] is changes


def calls_for_a_report(game, unknown_steps):
    names = ["Ada", "Ben", "Cleo", "Dev"]
    steps = "".join(f"{names[number % 4]}: ?\n" for number in range(unknown_steps))
    header = f"game: {game}\nplayers: {', '.join(names)}\n"
    record = parse_record(f"{header}round 1\n...\n{steps}score Ada -999\n")
    profile = Profile()
    assert "record/score" in profile.runcall(report_html, record)
    return Stats(profile).total_calls


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_a_report_on_ten_times_the_unknown_steps_costs_at_most_ten_times_as_much(game):
    calls_for_a_report(game, 1)  # Loading the templates is not counted.
    assert calls_for_a_report(game, 100) <= 10 * calls_for_a_report(game, 10)
