"""Holds every game to its cases, in which each rule is just broken and just kept."""

from importlib import import_module

import pytest

from tablelog.domain.registry import GAMES
from tests.domain.building import judge, judge_as_marked, pick

CASES = {game: import_module(f"tests.domain.{game}.test_rules").CASES for game in GAMES}
each_case = pytest.mark.parametrize(
    "case",
    [case for cases in CASES.values() for case in cases],
    ids=lambda case: f"{case.rule}: {case.name}",
)


def _verdict(case, judgement):
    """Where one missing line would clear every finding, nothing is proven."""
    if all(finding.doubtful for finding in judgement.findings):
        return "unfinished"
    return "unproven" if all(finding.excuse for finding in judgement.findings) else "illegal"


@each_case
def test_a_broken_rule_is_found_at_its_line_and_play_goes_on(case):
    judgement = judge_as_marked(case.broken)
    assert judgement.findings[0].rule == case.rule
    assert judgement.verdict == _verdict(case, judgement)
    assert pick(judgement, case.then) == case.then


@each_case
def test_a_rule_that_is_just_kept_gives_no_finding(case):
    assert judge(case.kept).findings == []


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_is_both_broken_and_kept(game):
    tested_apart = {"record/seed", "record/place"}  # They are the same in every game.
    assert {case.rule for case in CASES[game]} == set(GAMES[game].rulebook) - tested_apart
