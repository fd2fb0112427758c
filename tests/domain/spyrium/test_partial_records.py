"""Leaving things out of a legal game's record must never convict anyone or change a total."""

import random

import pytest

from tablelog.domain.rules.viewers import EVERYTHING
from tests.domain.building import NAMES, header, holds, judge, lines, random_rounds


def declarations(run, rng):
    """True `score` and `holds` lines for the end of a round."""
    points = zip(run.setup.players, run.rules.scoring.totals(run.table, False), strict=True)
    stated = ["score " + ", ".join(f"{name} {total}" for name, total in points)]
    for name, player in run.rules.view.state(run.table, EVERYTHING)["players"].items():
        parts = {p: player[p] for p in ("money", "spyrium", "workers", "residence", "tokens")}
        if rng.random() < 0.5:
            parts["bonus"] = player["bonus"] or "none"
        owned = " ".join(card["id"] for card in player["buildings"] + player["patents"])
        stated.append(holds(name, **parts, owns=owned or "nothing"))
    return stated


@pytest.mark.parametrize("seed", range(12))
def test_a_legal_game_with_rounds_and_declarations_left_out_has_no_finding(seed):
    rng = random.Random(seed)
    opening = header("spyrium", 2 + seed % 4)
    rounds = list(random_rounds(opening, rng))
    true_totals = rounds[-1][1].scores()
    for _ in range(6):
        text, kept = opening, rng.choice([0.3, 0.7, 1])
        for steps, run in rounds[rng.randrange(6) :]:
            text += steps if rng.random() < 0.6 else f"round {run.table.round}\n"
            stated = [line for line in declarations(run, rng) if rng.random() < kept]
            text += lines(*rng.sample(stated, len(stated)))
        totals = zip(NAMES, true_totals, strict=False)
        text += "result " + ", ".join(f"{name} {total}" for name, total in totals)
        judgement = judge(text)
        assert judgement.findings == [], text
        assert list(judgement.official.values()) == true_totals, text
        assert all(n in (None, judgement.official[name]) for name, n in judgement.scores.items())
