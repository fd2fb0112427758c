"""Every character, building, event and patent does what the rules' tables say."""

import pytest

from tablelog.domain.registry import GAMES
from tests.domain.building import judge_as_marked, pick, spyrium

PLACE = "Ada: place a1-b1"
TAKE = "Ada: activate a1 from a1-b1"
# Ada is past both bonuses, so that neither gets into the figures.
BEFORE = {"money": 22, "spyrium": 5, "points": 30, "available": 3, "workers": 3, "residence": 2}


def play(*body, **position):
    return judge_as_marked(spyrium(*body, **{"points": 30, "money": 20} | position))


def changes(*body, **position):
    """What the steps did to Ada. The round is still open, so no end scoring is in it."""
    after = pick(play(*body, **position), [f"Ada.{part}" for part in BEFORE]).values()
    return {
        part: n - BEFORE[part] for part, n in zip(BEFORE, after, strict=True) if n != BEFORE[part]
    }


def gave(money=0, spyrium=0, points=0, available=0, workers=0, residence=0):
    figures = zip(BEFORE, (money, spyrium, points, available, workers, residence), strict=True)
    return {part: n for part, n in figures if n}


# A card as laid, its deck, what follows the activation's gap, and what it all comes to.
ACTIVATIONS = [
    ("miner(3)", "A", "token 3", gave(spyrium=3)),
    ("geologist", "A", "", gave(money=-1, spyrium=2)),
    ("apprentice", "A", "", gave(spyrium=-1, points=3)),
    ("bureaucrat(2)", "B", "token 2", gave(money=-1, points=2)),
    ("adviser", "A", "", gave(money=-2, points=3)),
    ("architect(3)", "A", "token 3 | Ada: choose advance", gave(money=-5, residence=1)),
    ("engineer", "C", "", gave(money=-2, spyrium=-1, points=4)),
    ("banker(2)", "B", "token 2", gave(money=-3, points=4)),
    ("financier(3)", "C", "token 3", gave(money=-5, points=5)),
    ("mine-1(3)", "A", "", gave(money=-2, spyrium=3)),
    ("mine-2(2)", "A", "", gave(money=-3, spyrium=2)),
    ("mine-3(1)", "B", "", gave(money=-5, spyrium=1)),
    ("workshop-1", "A", "", gave(money=-3)),
    ("workshop-2", "B", "", gave(money=-5)),
    ("factory-1", "B", "", gave(money=-6)),
    ("factory-2", "C", "", gave(money=-8)),
    ("laboratory-1", "A", "", gave(money=-4)),
    ("laboratory-2", "B", "", gave(money=-6)),
    ("laboratory-3", "C", "", gave(money=-7)),
    ("university-1(3)", "A", "", gave(money=-4, points=3)),
    ("university-2(2)", "B", "", gave(money=-6, points=2)),
    ("neighbourhood", "A", "", gave(money=-3, workers=1, available=1)),
    ("residence-1", "A", "| Ada: choose score", gave(money=-3, points=2)),
    ("residence-2", "B", "| Ada: choose advance", gave(money=-5, residence=1)),
    ("luxury-home", "B", "", gave(money=-5)),
    ("mansion", "C", "", gave(money=-7)),
    ("palace", "C", "", gave(money=-9)),
    ("automation", "A", "", gave(money=-6)),
    ("capitalization", "A", "", gave(money=-6)),
    ("lobbying", "A", "", gave(money=-6)),
    ("crane", "A", "", gave(money=-6)),
    ("taylorism", "A", "", gave(money=-6)),
    ("engineering", "A", "", gave(money=-6)),
    ("commerce", "A", "", gave(money=-6)),
]
# A building's printed points, and its options as workers paid, spyrium and points.
BUILDINGS = {
    "mine-1": (1, [(1, 1, 0)]),
    "mine-2": (2, [(0, 1, 0), (1, 2, 0)]),
    "mine-3": (3, [(0, 1, 0), (1, 3, 0)]),
    "workshop-1": (2, [(1, -1, 3)]),
    "workshop-2": (3, [(1, -2, 5)]),
    "factory-1": (5, [(1, -2, 6), (2, -3, 10)]),
    "factory-2": (7, [(2, -3, 10), (2, -5, 15)]),
    "laboratory-1": (3, [(1, -1, 4)]),
    "laboratory-2": (4, [(1, -1, 5)]),
    "laboratory-3": (5, [(1, -2, 7)]),
    "university-1": (2, [(1, 0, 2)]),
    "university-2": (4, [(1, 0, 3), (2, 0, 6)]),
    "neighbourhood": (1, []),
    "residence-1": (3, []),
    "residence-2": (4, []),
    "luxury-home": (6, []),
    "mansion": (9, []),
    "palace": (12, []),
}
OF_LAST_DECK = ("factory-2", "laboratory-3", "mansion", "palace")
EVENTS = [
    ("sell", "option 1", gave(spyrium=-1, money=3)),
    ("sell", "option 2", gave(spyrium=-3, money=6)),
    ("fame", "option 1", gave(money=-3, points=3)),
    ("fame", "option 2", gave(money=-6, points=5)),
    ("recruit", "", gave(money=-3, workers=1, available=1)),
    ("windfall(2)", "option 1", gave(money=2)),
    ("windfall(3)", "option 2", gave(spyrium=3)),
    ("windfall(1)", "option 3", gave(points=1)),
    ("estate", "| Ada: choose advance", gave(spyrium=-1, residence=1)),
    ("latecomer", "at a1-b1", gave(available=-1)),
]


def test_no_card_or_event_is_left_out_of_these_tables():
    figures = GAMES.editions.shipped("spyrium", "estimated-1").figures
    assert {row[0].partition("(")[0] for row in ACTIVATIONS} == set(figures.cards)
    assert {row[0].partition("(")[0] for row in EVENTS} | {"overtime"} == set(figures.event_cards)
    assert set(BUILDINGS) == {c.id for c in figures.cards.values() if c.kind == "building"}


@pytest.mark.parametrize(("card", "deck", "rest", "expected"), ACTIVATIONS)
def test_activating_a_card_costs_its_price_and_gives_its_effect(card, deck, rest, expected):
    placed = gave(**expected | {"available": expected.get("available", 0) - 1})
    assert changes(PLACE, f"{TAKE} {rest}", card=card, deck=deck) == placed


def owning(building):
    """The steps and position by which Ada has a building in the last round."""
    if building in OF_LAST_DECK:
        return [PLACE, TAKE], {"card": building, "deck": "C"}
    return [], {"card": "palace", "deck": "C", "owns": building}


@pytest.mark.parametrize("building", BUILDINGS)
def test_a_building_gives_each_of_its_options_and_its_points_at_the_end(building):
    printed, options = BUILDINGS[building]
    steps, position = owning(building)
    before = changes(*steps, **position)
    for number, (workers, gained, points) in enumerate(options, 1):
        expected = gave(
            before.get("money", 0), gained, points, before.get("available", 0) - workers
        )
        assert changes(*steps, f"Ada: use {building} option {number}", **position) == expected
    beyond = (
        f"Ada: use {building} option {len(options) + 1} # !{'option' if options else 'building'}"
    )
    assert play(*steps, beyond, "Ada: pass", **position).scores["Ada"] == 30 + printed


@pytest.mark.parametrize(("event", "rest", "expected"), EVENTS)
def test_an_event_gives_each_of_its_options(event, rest, expected):
    assert changes(f"Ada: event {rest}", event=event) == expected


def test_overtime_costs_a_pound_and_the_option_and_patents_apply():
    steps = "Ada: use mine-2 option 1 | Ada: event on mine-2 option 2"
    assert changes(steps, event="overtime", owns="mine-2") == gave(-1, 3, available=-1)
    assert changes(steps, event="overtime", owns="mine-2 automation") == gave(-1, 3)


def test_a_latecomer_is_placed_in_the_second_phase():
    played = play("Ada: use mine-1 | Ada: event at b2-b3", event="latecomer", owns="mine-1")
    assert pick(played, ["gaps.b2-b3"]) == {"gaps.b2-b3": ["Ada"]}


def test_an_events_token_stays_for_everyone():
    played = play("Ada: event option 3 | Ben: event option 3", event="windfall(3)")
    assert played.scores == {"Ada": 33, "Ben": 3}


@pytest.mark.parametrize(
    ("owns", "card", "steps", "expected"),
    [
        ("automation mine-3", "adviser", "Ada: use mine-3 option 2", gave(spyrium=3)),
        ("automation university-1", "adviser", "Ada: use university-1", gave(0, 0, 2, -1)),
        ("capitalization", "adviser", f"{PLACE} | Ada: cash a1 from a1-b1", gave(2, 0, 0, -1)),
        ("lobbying", "adviser", f"{PLACE} | {PLACE} | {TAKE} lobbying", gave(-2, 0, 3, -2)),
        ("lobbying", "adviser", f"{PLACE} | {PLACE} | {TAKE}", gave(-3, 0, 3, -2)),
        ("crane mine-1 mine-2", "factory-1", f"{PLACE} | {TAKE}", gave(-6, 0, 0, -1)),
        ("crane mine-1 mine-1 mine-2 mine-2", "factory-1", f"{PLACE} | {TAKE}", gave(-7, 0, 0, -1)),
        (
            "taylorism workshop-1",
            "adviser",
            "Ada: use workshop-1 | Ada: use workshop-1 taylorism",
            gave(0, -2, 6, -2),
        ),
        ("engineering factory-1", "adviser", "Ada: use factory-1 option 2", gave(0, -3, 12, -2)),
        ("engineering laboratory-1", "adviser", "Ada: use laboratory-1", gave(0, -1, 5, -1)),
        ("engineering university-1", "adviser", "Ada: use university-1", gave(0, 0, 2, -1)),
        ("commerce", "banker(3)", f"{PLACE} | {TAKE} token 3 as 1", gave(-2, 0, 4, -1)),
        ("commerce", "mine-3(1)", f"{PLACE} | {TAKE} as 3", gave(-5, 3, 0, -1)),
    ],
)
def test_a_patent_changes_the_actions_that_it_names_and_no_others(owns, card, steps, expected):
    assert changes(steps, owns=owns, card=card, deck="B") == expected


def test_commerce_keeps_the_tokens_of_cards_but_not_of_events():
    steps = f"{PLACE} | Ada: event option 1 as 2 | {TAKE}"
    played = play(steps, card="mine-1(1)", event="windfall(1)", owns="commerce", tokens=2)
    assert pick(played, ["Ada.tokens"]) == {"Ada.tokens": 3}


def test_capitalization_works_from_the_next_action_and_beside_no_card_too():
    steps = [PLACE, "Ada: place a1-a2 | Ada: place a1-a2 | Ada: activate a1 from a1-b1"]
    steps += ["Ada: activate a2 from a1-a2 | Ada: cash from a1-a2 got 2"]
    # Price 6 and a crowd of 2; then workshop-1 at 3 and a crowd of 1; then £2 for nothing.
    text = spyrium(*steps, card="capitalization", money=20)
    text = text.replace("apprentice apprentice workshop-1", "apprentice workshop-1 apprentice")
    assert pick(judge_as_marked(text), ["Ada.money"]) == {"Ada.money": 22 - 8 - 4 + 2}


@pytest.mark.parametrize(
    ("held", "points"),
    [
        ({"owns": "automation", "spyrium": 4}, 4),
        ({"owns": "automation", "spyrium": 8}, 7),
        ({"owns": "capitalization", "money": 7}, 4),  # £9 with the income
        ({"owns": "capitalization", "money": 14}, 7),
        ({"owns": "lobbying", "residence": 5}, 5),
        ({"owns": "crane mine-1 mine-1 neighbourhood"}, 3 + 3),
        ({"owns": "taylorism", "workers": 6}, 6),
        ({"owns": "engineering workshop-1 laboratory-1 university-1"}, 7 + 5),
        ({"owns": "engineering factory-1 laboratory-2"}, 9 + 7),
        ({"owns": "commerce", "tokens": 3}, 3),
        ({"owns": "automation taylorism", "spyrium": 9, "workers": 7}, 7 + 7),
    ],
    ids=str,
)
def test_a_patent_scores_up_to_seven_at_the_end(held, points):
    assert play("Ada: pass", card="palace", deck="C", **held).scores["Ada"] == 30 + points


def test_a_debt_costs_no_patent_points():
    steps = f"{PLACE} | {TAKE} # !funds | Ada: pass"
    played = play(steps, card="palace", deck="C", owns="capitalization", money=0)
    assert played.scores["Ada"] == 30 + 12
