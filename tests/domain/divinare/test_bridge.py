"""Positions carried to the engine: unknown cards, scripts, faults, and what a seat may see."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tablelog.domain.divinare import bots, bridge, effects, legality
from tablelog.domain.divinare.actions import Dealt
from tablelog.domain.divinare.engine.inference import LikelyWorlds
from tablelog.domain.engine.bots import RandomBot
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.playouts import NoLegalMoveError, Playouts
from tablelog.domain.errors import TablelogError
from tablelog.domain.rules.viewers import PUBLIC
from tests.domain.building import NAMES, divinare, header, judge, lines, random_rounds

DEALS = (
    "round 1 | Ada: dealt red red blue green yellow yellow",
    "Ben: dealt red blue green green yellow yellow",
)


def table_of(text):
    return judge(text).run.table


def twins(steps):
    """Two tables that Ada cannot tell apart. In the second, Cleo plays a card that she lacks."""
    found = []
    for cleo, dev in (
        ("green red red blue", "blue blue blue blue"),
        ("yellow green green yellow", "yellow yellow yellow yellow"),
    ):
        text = lines(
            *DEALS,
            f"Cleo: dealt blue yellow {cleo} | Dev: dealt green red {dev}",
            f"Cleo: give {cleo.partition(' ')[2]} | Dev: give {dev.partition(' ')[2]}",
            "Ben: give green yellow yellow | Ada: give red red blue",
            "Ada: play yellow 9 | Ben: play red 3 | Cleo: play green 6 | Dev: play red 4",
        )
        found.append(table_of(divinare(*text.splitlines()[: steps + 1])))
    return found


def drawn(worlds, table, count=20):
    dice = Dice(1)
    filled = [bridge.filled_in(table, worlds.draw(dice)) for _ in range(count)]
    return [(each.cards.hands, each.cards.gifts, each.cards.history) for each in filled]


@pytest.mark.parametrize("viewer", [0, PUBLIC])
@pytest.mark.parametrize("steps", range(13))
def test_a_viewer_draws_the_same_worlds_whatever_is_hidden(steps, viewer):
    one, other = (bridge.known_to(table, viewer) for table in twins(steps))
    assert drawn(bridge.worlds(one, {}), one) == drawn(bridge.worlds(other, {}), other)


@pytest.mark.parametrize("steps", range(4, 12))
def test_the_engine_knows_of_a_seat_what_the_bridge_does(steps):
    table = twins(steps)[0]
    known = bridge.known_to(table, 0)
    state = bridge.worlds(table, {}).draw(Dice())
    assert drawn(state.worlds_of(0), known) == drawn(bridge.worlds(known, {}), known)


@pytest.mark.parametrize("policy", [bots.greedy, bots.planner, bots.search])
@pytest.mark.parametrize("steps", [6, 8, 12])
def test_a_bot_chooses_alike_whatever_is_hidden(policy, steps):
    scripts = ({}, {2: [Dealt(0, (6, 0, 0, 0, 0))]})
    seen = []
    for table, script in zip(twins(steps), scripts, strict=True):
        state, dice = bridge.worlds(table, script).draw(Dice()), Dice(5)
        seen.append((policy(table.conditions).choose(state, 0, dice), dice.number()))
    assert seen[0] == seen[1]


def test_a_drawn_round_is_one_that_the_referee_accepts():
    table = bridge.known_to(twins(12)[0], 1)
    for hands, _, history in drawn(bridge.worlds(table, {}), table):
        held = [Counter() for _ in hands]
        gifts = {}
        for kind, seat, cards in history:
            pile = Counter(cards) if kind == "play" else Counter(dict(enumerate(cards)))
            assert not pile[4]
            if kind == "deal":
                held[seat] = pile
            elif kind == "arrive":
                held = [hand + gifts[(seat + 1) % 4] for seat, hand in enumerate(held)]
            else:
                assert pile <= held[seat]
                held[seat], gifts[seat] = held[seat] - pile, pile
        assert held == [Counter(dict(enumerate(hand))) for hand in hands]


def test_a_script_is_dealt_again_and_its_unknown_cards_leave_room_for_it():
    table = table_of(divinare("round 1 | Ada: dealt ? ? ? ? ? ?"))
    script = {1: [Dealt(1, (0, 1, 0, 0, 5)), Dealt(2, (6, 0, 0, 0, 0))]}
    worlds, dice = bridge.worlds(table, script), Dice()
    for _ in range(20):
        state = worlds.draw(dice)
        state.deal(dice)
        filled, steps = bridge.filled_in(table, state), bridge.dealt(table, state)
        assert steps[0].cards[1] and steps[1] == script[1][1]
        for step in steps:
            assert not legality.check(filled, step, True)
            effects.apply(filled, step, None)
        assert [sum(hand[:4]) for hand in filled.cards.hands] == [6] * 4


def test_a_script_ends_at_the_first_deal_that_does_not_fit():
    table = table_of(divinare("round 1"))
    yellows = Dealt(2, (0, 0, 0, 6, 0))
    script = {1: [Dealt(0, (6, 0, 0, 0, 0)), Dealt(1, (1, 5, 0, 0, 0)), yellows]}
    state = bridge.worlds(table, script).draw(Dice())
    state.deal(Dice())
    ada, ben, cleo, _ = bridge.dealt(table, state)
    assert (ada, ben.cards[0]) == (script[1][0], 0)
    assert cleo != yellows


def test_a_mark_that_someone_saw_counts_in_playouts():
    text, _ = next(random_rounds(header("divinare", 4, edition=""), Random(1)))
    above = text.splitlines()[:-1]
    table = table_of(header("divinare", 4, *above, edition=""))
    for colour, tokens in enumerate(table.tokens):
        names = table.conditions.players
        placed = ", ".join(f"{names[seat]} {n} dot" for seat, n in enumerate(tokens) if n)
        name = ("red", "blue", "green", "yellow")[colour]
        above.append(f"board {name} {table.counts[colour]}: {placed}")
    table = table_of(header("divinare", 4, *above, edition=""))
    playouts = Playouts(bridge.worlds(table, {}), [RandomBot()] * 4, 0)
    state = playouts.start(0)
    move = playouts.choice(state)
    effects.apply(table, bridge.step_of(state, move), None)
    state.play(move)
    assert [state.score(seat) for seat in range(4)] == table.scores.totals


def spoilt(text, luck):
    """With a few lines left out, repeated, changed or made unknown."""
    rows = text.splitlines()[: luck.randrange(2, 42)]
    for index in luck.sample(range(1, len(rows)), min(luck.randrange(1, 4), len(rows) - 1)):
        name, verb, *words = [*rows[index].split(), "", ""]
        cards = " ".join(luck.choices(["red", "red", "yellow", "?"], k=luck.randrange(1, 9)))
        other = f"red {luck.randrange(1, 9)}" if verb == "play" else cards
        rows[index] = luck.choice(
            [
                "",
                f"{rows[index]}\n{rows[index]}",
                f"{name} {verb} {other}" if verb else "",
                f"Ben: {verb} {' '.join(words)}" if verb else "",
            ]
        )
    return "\n".join(rows)


@pytest.mark.parametrize("hole", ["...", "Cleo: ?"])
def test_after_a_hole_the_worlds_have_the_counts_that_the_boards_show(hole):
    table = table_of(
        divinare(
            *DEALS,
            f"Ada: play yellow 9 | Ben: play red 3 | {hole}",
            "board red 1: Ben 3 | board blue 1: Cleo 5 | board green 0 | board yellow 1: Ada 9",
        )
    )
    worlds, dice = bridge.worlds(table, {}), Dice()
    for _ in range(20):
        state = worlds.draw(dice)
        filled = bridge.filled_in(table, state)
        assert [sum(hand[:4]) for hand in filled.cards.hands] == [5, 5, 5, 6]
        assert sorted(cards for kind, _, cards in filled.cards.history if kind == "play") == [
            (0,),
            (1,),
            (3,),
        ]
    assert bridge.step_of(state, bots.search(table.conditions).choose(state, 3, dice)).seat == 3


def test_more_cards_than_a_pile_can_count_are_refused():
    deals = [f"{name}: dealt" + " yellow" * 40 for name in NAMES[:4]]
    gives = [f"{name}: give red red red" for name in NAMES[:4]]
    with pytest.raises(TablelogError, match="far more cards"):
        bridge.worlds(table_of(divinare("round 1", *deals, *gives)), {})


@pytest.mark.parametrize("seed", range(60))
def test_a_position_after_faults_is_played_on_as_the_referee_has_it_or_refused(seed):
    luck = Random(seed)
    opening = header("divinare", luck.choice([3, 4]))
    text, _ = next(random_rounds(opening, luck))
    table = table_of(opening + spoilt(text, luck))
    for known in (table, bridge.known_to(table, 0)):
        with suppress(TablelogError, NoLegalMoveError):
            lineup = [bots.greedy(table.conditions)] * table.seats
            playouts = Playouts(bridge.worlds(known, {}), lineup, seed)
            state = playouts.start(0)
            refereed = bridge.filled_in(known, state)
            playouts.deal(state)
            for step in bridge.dealt(known, state):
                effects.apply(refereed, step, None)
            LikelyWorlds(state, 1, bots.rater(table.conditions), 3, seed)
            while not state.over and not known.over:
                move = playouts.choice(state)
                step = bridge.step_of(state, move)
                assert not legality.check(refereed, step, True)
                effects.apply(refereed, step, None)
                state.play(move)
            assert [state.score(seat) for seat in range(table.seats)] == refereed.scores.totals
