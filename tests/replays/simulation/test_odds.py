"""Divinare's odds and redrawn cards, against arithmetic and against plain sampling."""

from collections import Counter
from math import comb
from random import Random

import pytest

from tablelog.cli.render.odds import odds_of
from tablelog.domain.engine.dice import Dice
from tablelog.domain.errors import TablelogError
from tablelog.replays.simulation.knowledge import seen_by
from tests.domain.building import custom_header, divinare, edition_data, lines, plays
from tests.replays.simulation.games import before, generated, twins

COLOURS = ("red", "blue", "green", "yellow")


def odds(text, ref="end", seat=0):
    boards = odds_of(before(text, ref), seat)["boards"]
    return {colour: {e["count"]: e["chance"] for e in board} for colour, board in boards.items()}


def worlds(text, ref, count):
    run = seen_by(before(text, ref), 0).run
    bridge, dice = run.rules.bridge, Dice(1)
    found = bridge.worlds(run.table, {})
    tables = [bridge.filled_in(run.table, found.draw(dice)) for _ in range(count)]
    return [run.rules.view.state(table, -2) for table in tables]


def test_after_the_deal_the_odds_are_those_of_18_cards_from_30():
    expected = {2 + n: comb(4, n) * comb(26, 18 - n) / comb(30, 18) for n in range(5)}
    assert odds(twins()[0], "r1.5")["red"] == pytest.approx(expected)


def test_a_gift_counts_only_once_it_has_arrived():
    text = twins()[0]
    assert odds(text, "r1.8") == odds(text, "r1.5")
    assert min(odds(text, "r1.9")["yellow"]) == 4  # two dealt, and two received


def test_the_odds_do_not_change_with_unseen_cards():
    one, other = twins()
    assert odds(one) == odds(other)
    assert odds(one, seat=2) != odds(other, seat=2)


def test_a_finished_round_is_certain():
    assert odds(divinare("round 1", *plays())) == {colour: {6: 1} for colour in COLOURS}


def test_there_are_no_odds_in_spyrium_or_for_a_round_taken_on_trust():
    for text in (generated("spyrium", 2), divinare("round 1 | score Ada 3")):
        with pytest.raises(TablelogError, match="no odds"):
            odds(text)


# Three players with three cards from a deck of twelve. Ada gives a red, which Cleo may have
# played, passed on or kept.
_SMALL = edition_data(
    "divinare",
    **{f"{colour}__cards": 3 for colour in COLOURS},
    players__2__rounds=1,
    players__2__hand=3,
    players__2__exchanges__3=1,
    players__2__exchanges__2=1,
)
_SMALL["players"] = {"3": _SMALL["players"]["2"]}
_SEEN = custom_header(_SMALL, 3) + lines(
    "round 1 | Ada: dealt red blue green | Ben: dealt ? ? ? | Cleo: dealt ? ? ?",
    "Ada: give red | Ben: give yellow | Cleo: give ?",
    "Ada: play blue 2 | Ben: play yellow 4 | Cleo: play red 2",
    "Ada: give green | Ben: give red | Cleo: give ?",
)


@pytest.fixture(scope="module")
def plain_samples():
    """Deal, let the others pick blindly, and keep the deals in which Ada sees the same."""
    luck, kept = Random(1), []
    rest = ["red", "blue", "green"] * 2 + ["yellow"] * 3

    def take(hand):
        return hand.pop(luck.randrange(len(hand)))

    while len(kept) < 2000:
        dealt = luck.sample(rest, 6)
        ben, cleo = dealt[:3], dealt[3:]
        if take(ben) != "yellow":
            continue
        ben.append(take(cleo))
        cleo.append("red")
        if (take(ben), take(cleo), take(ben)) == ("yellow", "red", "red"):
            ben.append(take(cleo))
            kept.append((Counter([*dealt, "red", "blue", "green"]), ben, [*cleo, "green"]))
    return kept


def test_the_odds_agree_with_plain_sampling(plain_samples):
    for colour, board in odds(_SEEN).items():
        counts = Counter(dealt[colour] for dealt, _, _ in plain_samples)
        sampled = {count: n / len(plain_samples) for count, n in counts.items()}
        assert board == pytest.approx(sampled, abs=0.035)


def test_redrawn_hands_agree_with_plain_sampling(plain_samples):
    drawn = worlds(_SEEN, "end", len(plain_samples))
    for position, name in ((1, "Ben"), (2, "Cleo")):
        plain = Counter(card for sample in plain_samples for card in sample[position])
        ours = Counter(card for world in drawn for card in world["players"][name]["hand"])
        assert dict(ours) == pytest.approx(dict(plain), abs=0.06 * len(drawn))


def test_the_neighbour_always_holds_what_the_seat_gave():
    for world in worlds(twins()[0], "r1.9", 50):
        hands = {name: Counter(player["hand"]) for name, player in world["players"].items()}
        assert hands["Dev"] >= Counter(red=2, blue=1)
        assert hands["Ada"] == Counter(green=2, yellow=4)
        assert sum(hands.values(), Counter()) <= Counter(red=6, blue=8, green=10, yellow=12)
        assert [hand.total() for hand in hands.values()] == [6] * 4
