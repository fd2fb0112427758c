"""The real cards: their figures, what they convict of, and how they are named."""

import pytest

import tablelog
from tablelog.domain.registry import GAMES
from tests.domain.building import header, holds, judge, lines
from tests.games import CASES

# Copies in decks A, B and C; price; points.
BUILDINGS = """mine-1 200 2 0 | mine-2 300 5 0 | mine-3 020 7 0 | workshop-1 300 2 2
| workshop-2 200 4 3 | factory-1 020 6 4 | factory-2 011 8 5 | laboratory-1 100 5 1
| laboratory-2 010 6 2 | laboratory-3 011 7 2 | university-1 100 2 0 | university-2 010 5 0
| neighbourhood 300 5 3 | neighbourhood-2 020 6 4 | residence-1 210 3 2 | residence-2 020 5 4
| luxury-home 001 6 6 | mansion 001 8 9 | palace 001 10 12 | miner 210 0 0 | geologist 011 0 0
| apprentice 200 0 0 | bureaucrat 110 0 0 | adviser 001 0 0 | architect 210 0 0
| engineer 011 0 0 | banker 010 0 0 | financier 001 0 0 | taylorism 010 6 0 | crane 100 6 0"""


@pytest.mark.parametrize("row", BUILDINGS.split("|"), ids=lambda row: row.split()[0])
def test_a_card_has_the_published_figures(row):
    name, copies, price, points = row.split()
    card = GAMES.editions.shipped("spyrium").figures.cards[name]
    assert "".join(str(card.copies.get(deck, 0)) for deck in "ABC") == copies
    assert (card.price, card.points) == (int(price), int(points))


@pytest.mark.parametrize("path", sorted(CASES.glob("spyrium*/*.tlog")), ids=str)
def test_without_its_edition_line_a_game_is_read_under_the_real_cards(path):
    above, edition, below = path.read_text("utf-8").partition("edition: ")
    edition, below = below.split("\n", 1)
    named, bare = (tablelog.audit(g) for g in (tablelog.load(path), tablelog.loads(above + below)))
    assert bare.edition == "published-1"
    if edition == "published-1":
        assert (bare.verdict, bare.scores) == (named.verdict, named.scores)


def round_three(*steps, **held):
    """With no edition line. Ada starts, and Ben passes after her first step."""
    return header("spyrium", 2, edition=None) + lines(
        "round 2 | score Ada 0, Ben 0",
        holds("Ada", **held),
        holds("Ben"),
        "round 3 | current estate",
        "market laboratory-1 mine-2 mine-2 / mine-1 residence-1 crane / lobbying commerce mine-1",
        *steps,
    )


@pytest.mark.parametrize(("paid", "doubtful"), [(5, True), (4, False), (1, False)])
def test_the_universitys_symbol_excuses_only_the_sum_that_another_would_give(paid, doubtful):
    purchase = f"Ada: activate a1 from a1-b1 replacing university-1 paid {paid}"
    text = round_three("Ada: place a1-b1 | Ben: pass", purchase, owns="university-1")
    assert [(f.rule, f.doubtful) for f in judge(text).findings] == [("spyrium/payment", doubtful)]


@pytest.mark.parametrize(
    ("seen", "doubtful"),
    [
        ("residence 4", True),
        ("spyrium 9", False),
        ("money 30", False),
        ("residence 4, spyrium 9", False),
    ],
)
def test_the_residence_track_excuses_only_what_its_middle_spaces_have_touched(seen, doubtful):
    text = round_three("Ada: event | Ada: choose advance", f"holds Ada {seen}")
    assert [finding.doubtful for finding in judge(text).findings] == [doubtful]


def test_a_card_is_named_with_what_is_printed_on_it(cli, write):
    path = write(round_three("Ada: place a1-b1 | Ben: pass | Ada: activate b1 from a1-b1 paid 4"))
    label = "mine-2 (£5; 1 spyrium, or 1 worker → 2 spyrium)"
    assert f"For {label}: price 5; Ada paid 4." in cli("audit", path).out
    assert label in cli("replay", path).out
    assert label in cli("moves", path, "--before", "r3.5").err
