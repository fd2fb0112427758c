"""The forms for a new line, at positions of generated games."""

from random import Random

import pytest

import tablelog
from tablelog.domain.events.lines import PlayerStep, Round
from tablelog.domain.notation.writer import write_record
from tablelog.domain.referee.run import Run
from tablelog.replays.position import position_at_the_end
from tablelog.replays.workbench.line_forms import new_forms
from tests.games import TABLES, random_record
from tests.holes import true_of
from tests.replays.workbench.test_move_questions import at_the_end, positions


def forms_after(text):
    return new_forms(position_at_the_end(at_the_end(text).judgement))


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_nothing_is_chosen_in_a_new_form(game, seats):
    for _, position in positions(game, seats, Random(1), 1):
        blanks = [blank for form in new_forms(position)["forms"] for blank in form["blanks"]]
        assert not any(blank["start"] for blank in blanks)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_what_is_seen_later_in_the_round_brings_one_skip_and_no_finding(game, seats):
    record, luck = random_record(game, seats), Random(seats)
    events = [entry.event for entry in record.entries]
    steps = [index for index, event in enumerate(events) if isinstance(event, PlayerStep)]
    for seen_at in luck.sample(steps, 4):
        opening = max(n for n in range(seen_at) if isinstance(events[n], Round))
        written = luck.randint(opening + 1, seen_at)
        run = Run(record.setup)
        for event in events[:seen_at]:
            run.take(event)
        text = write_record(record._replace(entries=record.entries[:written]))
        for line in true_of(run):
            if forms_after(text)["unwritten_play"] == "possible":
                text += "...\n"
            text += f"{line}\n"
        assert text.count("\n...\n") == 1
        assert not tablelog.audit(tablelog.loads(text)).findings, text


@pytest.mark.parametrize("seats", [2, 5])
def test_the_cards_on_offer_hold_the_market_that_came_and_shrink_with_the_deck(seats):
    record, sizes = random_record("spyrium", seats), []
    for index, entry in enumerate(record.entries):
        if type(entry.event).__name__ == "Market":
            text = write_record(record._replace(entries=record.entries[:index]))
            (market,) = [form for form in forms_after(text)["forms"] if form["due"]]
            left, came = market["pile"]["left"], [laid.card for laid in entry.event.cards]
            assert all(left[card] >= came.count(card) for card in came)
            sizes.append(sum(left.values()))
    assert sizes == [30, 21, 12, 20, 11, 9]  # Decks A, B and C have 30, 20 and 9 cards.
