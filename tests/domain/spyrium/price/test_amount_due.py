"""The rulebook's sums, term by term."""

import pytest

from tablelog.domain.spyrium.price.amount_due import cash_terms, known_price_terms
from tests.domain.building import header, judge


def table_with(*owned, option=""):
    """In `published-1`, with these cards in front of Ada."""
    table = judge(header("spyrium", 2, option, "round 1", edition="published-1")).run.table
    cards = [table.figures.cards[name] for name in owned]
    table.players[0].buildings = tuple(card.id for card in cards if card.kind == "building")
    table.players[0].patents = tuple(card for card in cards if card.kind == "patent")
    return table


def price(table, card, crowd, replaced=None, lobbying=False):
    card = table.figures.cards[card]
    return known_price_terms(table, table.players[0], card, crowd, replaced, lobbying)


def test_a_building_costs_its_printed_price_the_crowd_and_a_new_site():
    table = table_with("mine-1", "workshop-1")
    assert price(table, "mine-2", 3) == [("price", 5), ("crowd", 3), ("new site", 2)]


def test_the_crane_takes_no_more_off_than_the_site_costs():
    table = table_with("mine-1", "workshop-1", "crane")
    assert price(table, "mine-2", 0) == [("price", 5), ("new site", 2), ("crane", -2)]


def test_lobbying_takes_the_crowd_off():
    terms = price(table_with("lobbying"), "crane", 2, lobbying=True)
    assert terms == [("price", 6), ("crowd", 2), ("lobbying", -2)]


@pytest.mark.parametrize(
    ("option", "terms"),
    [
        ("", [("price", 2), ("shared symbol", -2), ("crowd", 2)]),
        ("option: discount = price-and-crowd", [("price", 2), ("crowd", 2), ("shared symbol", -3)]),
    ],
)
def test_a_shared_symbol_comes_off_the_price_and_by_option_off_the_crowd(option, terms):
    assert price(table_with("mine-2", option=option), "mine-1", 2, "mine-2") == terms


def test_a_cash_brings_the_crowd_and_the_bonus_of_capitalization():
    patents = table_with("crane", "capitalization").players[0].patents
    assert cash_terms(1, patents) == [("crowd", 1), ("capitalization", 2)]
