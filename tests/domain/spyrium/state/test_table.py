"""A copy of a table shares nothing that play can change."""

from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.spyrium.actions import Activate
from tests.domain.building import header, judge, market


def test_taking_a_card_on_a_copy_leaves_the_slot_unsure_on_the_original():
    lines = ("round 1 | current sell", market("crane"), "... | Ben: place c2-c3")
    run = judge(header("spyrium", 2, *lines)).run
    before = run.rules.view.state(run.table, EVERYTHING)
    assert "a1" in before["unsure_slots"]
    run.rules.effects.apply(run.table.copy(), Activate(seat=0, gap=0, slot=0), None)
    assert run.rules.view.state(run.table, EVERYTHING) == before
