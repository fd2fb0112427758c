"""A known value is a range of one, so the ranges and the complete record's shortcut agree."""

from dataclasses import replace

import pytest

from tablelog.domain.referee.run import Run
from tablelog.domain.spyrium.actions import Activate, Cash
from tablelog.domain.spyrium.leeway import AS_WRITTEN
from tablelog.domain.spyrium.legality import plan_of
from tests.games import random_record


def outcome(table, step):
    plan = plan_of(table, step, AS_WRITTEN)
    return plan.terms, plan.pay, plan.gain, plan.faults, plan.replaced, set(plan.relied_on)


@pytest.mark.parametrize("seed", range(4))
def test_the_ranges_of_a_known_table_give_the_sum_of_a_complete_record(seed):
    record = random_record("spyrium", 2 + seed, seed)
    run, compared = Run(record.setup), 0
    for entry in record.entries:
        by_ranges = run.table.copy()
        by_ranges.note_hole()
        for move in run.rules.moves.legal(run.table, True):
            if isinstance(move, Activate | Cash):
                stated = replace(move, **{run.rules.moves.sum_word(move): 3})
                for step in (move, stated):
                    assert outcome(by_ranges, step) == outcome(run.table, step)
                compared += 1
        run.take(entry.event)
    assert compared > 50
