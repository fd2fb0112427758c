from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablelog.domain.registry import GAMES
from tests.faults import injected, is_found
from tests.games import CASES
from tests.hostile import check_edition, check_record

RECORDS = [path.read_text(encoding="utf-8") for path in sorted(CASES.parent.glob("**/*.tlog"))]
ODD_WORDS = ("", "0", "-1", "999", "?", '"', "#", "{}", "[]", "true", "\0", "r1.1", "result", "é")


@st.composite
def edited(draw, texts):
    text = draw(st.sampled_from(texts))
    for separator in draw(st.lists(st.sampled_from("\n "), min_size=1, max_size=3)):
        parts = text.split(separator)
        at = draw(st.integers(0, len(parts) - 1))
        other = draw(st.sampled_from(texts)).split(separator)
        new = st.sampled_from(other) | st.sampled_from(ODD_WORDS) | st.text(max_size=4)
        parts[at : at + draw(st.integers(0, 2))] = draw(st.lists(new, max_size=1))
        text = separator.join(parts)
    return text.encode()


@settings(max_examples=150)
@given(edited(RECORDS) | st.binary(max_size=60))
def test_any_record_gives_a_result_or_a_located_error(data):
    check_record(data)


@settings(max_examples=60)
@given(edited([GAMES.editions.text(game) for game in GAMES]))
def test_any_edition_can_be_played_or_is_refused_by_key(data):
    check_edition(data)


@pytest.mark.parametrize("game", GAMES)
def test_a_fault_against_each_rule_is_found_at_its_line(game):
    faults = [fault for seed in range(4) for fault in injected(game, 4, Random(seed))]
    assert {rule for rule, _, _ in faults} == set(GAMES[game].rulebook)
    assert [(rule, line) for rule, text, line in faults if not is_found(rule, text, line)] == []
