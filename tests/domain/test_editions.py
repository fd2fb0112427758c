"""Shipped editions never change, mistakes in others are named, and an estimate convicts nobody."""

import hashlib
import json
import random
from collections import Counter

import pytest

from tablelog.domain.errors import EditionError, UnreadableError
from tablelog.domain.registry import GAMES
from tablelog.service.files.reading import parse_record
from tests.domain.building import (
    NAMES,
    custom_header,
    divinare,
    edition_data,
    header,
    judge,
    lines,
    market,
    pick,
    plays,
    random_rounds,
    spyrium,
)

# Stored games are judged by these. To correct a figure, ship a new edition.
PINNED = {
    ("divinare", "estimated-1"): "62f0df33a2c9930829c63c75d31e8d34",
    ("spyrium", "estimated-1"): "37a93b8ecf71d5385ca7ddf61c145ba9",
    ("spyrium", "published-1"): "ff2ee523afb5e40d676a08244e5d29fc",
}
DECKS = {
    "A": "automation capitalization lobbying crane taylorism engineering commerce miner:2 "
    "geologist apprentice:2 bureaucrat adviser architect mine-1:2 mine-2:2 workshop-1:2 "
    "laboratory-1 university-1:2 neighbourhood:3 residence-1:3",
    "B": "bureaucrat adviser architect engineer:2 banker mine-3:2 workshop-2:2 factory-1:2 "
    "laboratory-2:2 university-2:2 residence-2:2 luxury-home:2",
    "C": "engineer financier:2 factory-2:2 laboratory-3 mansion:2 palace",
}


@pytest.mark.parametrize(
    ("game", "name"), [(g, n) for g in GAMES for n in GAMES.named(g).components.EDITIONS]
)
def test_a_shipped_edition_never_changes(game, name):
    content = json.dumps(GAMES.editions.shipped(game, name).data, sort_keys=True)
    assert hashlib.sha256(content.encode()).hexdigest()[:32] == PINNED[game, name]


@pytest.mark.parametrize(
    ("colour", "cards", "lowest", "ring", "dot"),
    [
        ("red", 6, 1, [2, 6], [1]),
        ("blue", 8, 2, [3, 8], [2]),
        ("green", 10, 3, [4, 9], [3, 10]),
        ("yellow", 12, 4, [5, 11], [4, 12]),
    ],
)
def test_divinares_boards_are_those_of_the_rules(colour, cards, lowest, ring, dot):
    values = GAMES.editions.shipped("divinare").values
    assert values[f"{colour}.cards"] == (cards, "sheet")
    assert values[f"{colour}.spaces"] == (list(range(lowest, cards + 1)), "assumed")
    assert values[f"{colour}.marks"] == ({"ring": ring, "dot": dot}, "assumed")


@pytest.mark.parametrize(("deck", "size"), [("A", 30), ("B", 20), ("C", 9)])
def test_spyriums_decks_are_those_of_the_rules(deck, size):
    parts = (card.partition(":") for card in DECKS[deck].split())
    expected = {name: int(copies or 1) for name, _, copies in parts}
    cards = GAMES.editions.shipped("spyrium", "estimated-1").figures.cards.values()
    assert {card.id: card.copies[deck] for card in cards if deck in card.copies} == expected
    assert sum(expected.values()) == size


def test_spyriums_kinds_and_symbols_are_those_of_the_rules():
    symbols = {"mine": {"mine"}, "workshop": {"factory"}, "factory": {"factory"}}
    symbols |= {"laboratory": {"factory", "research"}, "university": {"research"}}
    kinds = Counter()
    for card in GAMES.editions.shipped("spyrium", "estimated-1").figures.cards.values():
        assert card.symbols == symbols.get(card.id.partition("-")[0], set())
        kinds[card.kind] += sum(card.copies.values())
    assert kinds == {"patent": 7, "character": 17, "building": 35}


def test_no_price_point_or_number_of_copies_claims_a_source():
    values = GAMES.editions.shipped("spyrium", "estimated-1").values
    keys = [k for k in values if k.endswith(("price", "copies", "points")) and k.count(".") == 2]
    assert {values[key].source for key in keys} == {"assumed"}


@pytest.mark.parametrize(
    ("game", "changes", "key", "reason"),
    [
        ("spyrium", {"buildings__palace__price": -1}, "buildings.palace.price", "from 0 to"),
        ("spyrium", {"buildings__palace__copies": {}}, "board.decks", "deck C is too small"),
        ("spyrium", {"buildings__palace__built": {"mony": 1}}, "buildings.palace.built", "'money'"),
        ("spyrium", {"characters__miner__token": False}, "characters.miner.token", "must be true"),
        ("divinare", {"yellow__cards": 0, "red__cards": 5}, "players.4.hand", "too small"),
        ("divinare", {"red__marks": {"dot": [7]}}, "red.marks", "no space 7"),
    ],
)
def test_a_bad_value_is_refused_with_its_key_and_the_reason(game, changes, key, reason):
    with pytest.raises(EditionError) as refusal:
        GAMES.editions.build(edition_data(game, **changes), "box.toml")
    assert reason in dict(refusal.value.mistakes)[key]


def test_a_misspelt_key_is_refused_with_the_right_one():
    with pytest.raises(EditionError) as refusal:
        GAMES.editions.parse(
            GAMES.editions.text("spyrium").replace("\nprice =", "\nprize =", 1), "box.toml"
        )
    assert str(refusal.value).splitlines() == [
        "box.toml: patents.automation.price: this value is missing",
        "box.toml: patents.automation.prize: unknown key; did you mean 'patents.automation.price'?",
    ]


def test_two_players_are_refused_with_the_reason_unless_an_edition_adds_them():
    with pytest.raises(UnreadableError, match="special rule that no source gave"):
        parse_record(divinare("round 1", seats=2))
    data = edition_data("divinare", players__2__rounds=2, players__2__hand=12)
    assert judge(custom_header(data, 2) + "round 1\nAda: play red 1").findings == []


def other_box():
    """Every card costs £1 more, and a patron gives £4."""
    cards = GAMES.editions.shipped("spyrium", "estimated-1").figures.cards.values()
    return edition_data(
        "spyrium",
        **{f"{card.kind}s__{card.id}__price": card.price + 1 for card in cards},
        characters__patron__copies={"C": 1, "A": 3},
        characters__patron__price=1,
        characters__patron__effect={"gain": {"money": 4}},
    )


def test_a_new_card_needs_no_code():
    steps = "Ada: place a1-b1 | Ben: place a1-b1 | Ada: activate a1 patron from a1-b1 paid 2"
    steps += " | Ben: activate b1 geologist from a1-b1 paid 2"
    text = custom_header(other_box(), 2) + lines("round 1 | current sell", market("patron"), steps)
    assert judge(text).findings == []
    assert pick(judge(text), ["Ada.money"]) == {"Ada.money": 10 - 1 - 1 + 4}


@pytest.mark.parametrize("seats", [2, 5])
def test_a_game_played_under_another_edition_is_legal_under_it_alone(seats):
    opening = custom_header(other_box(), seats)
    written, runs = zip(*random_rounds(opening, random.Random(seats)), strict=True)
    judgement = judge(opening + "".join(written))
    assert (judgement.verdict, list(judgement.scores.values())) == ("legal", runs[-1].scores())
    with pytest.raises(UnreadableError, match=r"unknown card 'patron'.*edition init"):
        parse_record(header("spyrium", seats) + "".join(written))


def unnamed(text):
    return text.replace("edition: estimated-1\n", 'meta {"read-as": "estimated-1"}\n')


PLAYS_OF_THREE = [f"{NAMES[n % 3]}:{line.partition(':')[2]}" for n, line in enumerate(plays())]
LAST_ROUND = {"deck": "C", "card": "palace"}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (
            spyrium(
                "Ada: place a1-b1 | Ada: activate a1 from a1-b1 paid 8 | Ada: pass", **LAST_ROUND
            ),
            "buildings.palace.price",
        ),
        (
            divinare(
                "round 4 | board red 6: Ada 7 | board blue 6 | board green 6 | board yellow 6"
            ),
            "red.spaces",
        ),
    ],
    ids=["spyrium", "divinare"],
)
def test_an_estimate_convicts_only_a_record_that_names_its_edition(text, key):
    assert judge(text).verdict == "illegal"
    judgement = judge(unnamed(text))
    assert judgement.verdict == "unproven"
    assert [(key in f.assumed, f.doubtful) for f in judgement.findings] == [(True, True)]
    ruling = f"ruling stands {judgement.findings[0].ref} by Kim: seen"
    assert [f.doubtful for f in judge(unnamed(text) + ruling).findings] == [True]


@pytest.mark.parametrize(
    "text",
    [
        divinare(
            "round 1 | board red 6: Ada 7 | board blue 6 | board green 6 | board yellow 6",
            "score Ada 1",
        ),
        divinare(
            "round 1 | Ada: dealt green green green green green green green green",
            "Ben: dealt yellow yellow yellow yellow yellow yellow yellow yellow",
            "Cleo: dealt blue blue blue blue blue blue blue blue",
            "Ada: give green green green green | Ben: give yellow yellow yellow yellow",
            "Cleo: give blue blue blue blue | Ada: play green 3 | Ben: play blue 2",
            "Cleo: play blue 3 | Ben: give blue | Ada: play blue 4",
            seats=3,
        ),
        spyrium("Ada: event option 3 | score Ada 7", event="fame"),
        spyrium("Ada: use neighbourhood | score Ada 2", owns="neighbourhood"),
        spyrium("Ada: use mine-1 option 2 | holds Ada spyrium 8", owns="mine-1"),
        spyrium("Ada: event at a1-b1 | Ada: cash a1 from a1-b1"),
    ],
    ids=["space", "exchange", "event", "use", "option", "placing"],
)
def test_what_follows_from_a_doubtful_finding_convicts_nobody_either(text):
    assert [finding.doubtful for finding in judge(unnamed(text)).findings] == [True, True]


def test_where_only_an_assumed_exchange_keeps_a_card_away_the_deck_convicts_nobody():
    reds = "Ben: dealt red red red red red red blue blue | Ben: give red red red red"
    turns = "Ada: play red 1 | Ben: play red 2 | Cleo: play green 3 | Ada: play red 3"
    text = divinare("round 1", reds, turns, "Ben: play red 4 | Cleo: play red 5", seats=3)
    findings = judge(unnamed(text)).findings
    assert [(f.rule, f.doubtful) for f in findings] == [("divinare/deck", True)]


@pytest.mark.parametrize(
    "text",
    [
        divinare("round 1 | Ben: play red 1 | Ada: play red 2"),
        divinare("round 1", *PLAYS_OF_THREE[:6], "Ada: play red centre", seats=3),
        divinare("round 1 | Ada: dealt" + " blue" * 8, "Ada: give red ? ? ?", seats=3),
        spyrium("Ada: place a1-b1 | Ada: cash a1 from a1-b1 got 1"),
    ],
    ids=["turn", "seventh red", "first give", "cash"],
)
def test_a_fault_that_no_figure_could_excuse_convicts_without_an_edition_line(text):
    assert judge(unnamed(text)).verdict == "illegal"
