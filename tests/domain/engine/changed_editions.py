"""Editions with figures drawn by chance, far beyond what a box is likely to have."""

from tablelog.domain.registry import GAMES

_STOCKS = ("money", "spyrium", "workers", "points")
_SYMBOLS = ("mine", "factory", "research", "harbour")
_COUNTS = ("spyrium", "money", "residence", "buildings", "workers", "tokens", "printed")


def changed_edition(game, luck):
    tables = {"spyrium": _spyrium, "divinare": _divinare}[game](luck)
    tables |= {
        "ties": "shared",
        "options": {
            name: luck.choice(list(ways)) for name, ways in GAMES[game].components.OPTIONS.items()
        },
    }
    data = {"game": game, "name": "changed", **_sourced(tables)}
    return GAMES.editions.build(data, "changed")


class _Value(dict):
    """A table that is one value of the edition."""


def _sourced(tables):
    return {
        key: _sourced(item) if type(item) is dict else {"value": _plain(item), "source": "box"}
        for key, item in tables.items()
    }


def _plain(value):
    return dict(value) if isinstance(value, _Value) else value


def _rising(luck, numbers, most):
    return sorted(luck.sample(numbers, luck.randint(1, min(most, len(numbers)))))


def _spyrium(luck):
    decks = luck.choices("ABC", k=luck.randint(1, 7))
    workers, first_bonus = luck.randint(1, 7), luck.randint(1, 10)
    return {
        "start": {"money": luck.randint(0, 60), "spyrium": luck.randint(0, 6), "workers": workers},
        "board": {
            "decks": decks,
            "residence": _rising(luck, range(10), 5),
            "most-workers": workers + luck.randint(0, 4),
            "site": luck.randint(0, 3),
            "discount": luck.randint(0, 6),
            "most-patent-points": luck.randint(0, 20),
            "tokens": _Value(values=_rising(luck, range(7), 4), each=luck.randint(1, 8)),
        },
        "bonus": {
            "points": [first_bonus, first_bonus + luck.randint(1, 12)],
            "money": luck.randint(0, 8),
        },
        "events": {f"e{n}": _event_card(luck) for n in range(len(decks) + luck.randint(0, 2))},
        **_market_cards(luck, decks),
    }


def _market_cards(luck, decks):
    most = luck.choice([2, 4, 12])  # With few different cards, players get several of one.
    buildings = {f"b{n}": _building(luck) for n in range(luck.randint(1, most))}
    buildings["b0"]["symbols"] = buildings["b0"]["symbols"] or ["mine"]
    symbols = sorted({symbol for card in buildings.values() for symbol in card["symbols"]})
    kinds = {
        "buildings": buildings,
        "patents": {f"p{n}": _patent(luck, symbols) for n in range(luck.randint(1, most))},
        "characters": {f"c{n}": _character(luck) for n in range(luck.randint(1, most))},
    }
    cards = [card for of_kind in kinds.values() for card in of_kind.values()]
    for card in cards:
        card |= {"price": luck.randint(0, 6), "copies": _Value(dict.fromkeys(decks, 0))}
    for deck in sorted(set(decks)):
        # Sometimes the markets take the very last card.
        for card in luck.choices(cards, k=9 * decks.count(deck) + luck.randint(0, 3)):
            card["copies"][deck] += 1
    return kinds


def _amounts(luck, token, share):
    named = ["workers", "token", "token"] if token else ["workers"]
    return {
        stock: luck.choice([0, 1, 1, 1, 2, 2, 3, 5, *named])
        for stock in _STOCKS
        if luck.random() < share
    }


def _gain(luck, token):
    residence = {"residence": luck.randint(1, 3)} if luck.random() < 0.25 else {}
    return _amounts(luck, token, 0.4) | residence


def _trade(luck, token):
    return {"pay": _amounts(luck, token, 0.3), "gain": _gain(luck, token)}


def _character(luck):
    token = luck.random() < 0.6
    return {"token": token, "effect": _Value(_trade(luck, token))}


def _building(luck):
    token = luck.random() < 0.3
    return {
        "token": token,
        "points": luck.randint(0, 9),
        "symbols": luck.sample(_SYMBOLS, luck.randint(0, 3)),
        "built": _Value(_gain(luck, token)),
        "use": [_trade(luck, False) for _ in range(luck.choice([0, 1, 1, 2, 3, 9]))],
    }


def _patent(luck, symbols):
    effects = [
        {"kind": "no-workers", "symbol": luck.choice(symbols)},
        {"kind": "cash-bonus", "money": luck.randint(0, 4)},
        {"kind": "no-crowd"},
        {"kind": "site-discount", "money": luck.randint(0, 4)},
        {"kind": "use-again"},
        {"kind": "worker-points", "symbol": luck.choice(symbols), "points": luck.randint(0, 3)},
        {"kind": "keep-tokens"},
    ]
    end = _Value(count=luck.choice(_COUNTS), per=luck.randint(1, 3), points=luck.randint(0, 3))
    if end["count"] in ("buildings", "printed") and luck.random() < 0.6:
        end["symbol"] = luck.choice(symbols)
    return {"effect": _Value(luck.choice(effects)), "uses": luck.randint(1, 3), "end": end}


def _event_card(luck):
    token = luck.random() < 0.5
    effects = [
        {"kind": "trade", "options": [_trade(luck, token) for _ in range(luck.randint(1, 3))]},
        {"kind": "use-again", "pay": _amounts(luck, token, 0.3)},
        {"kind": "place", "pay": _amounts(luck, token, 0.3)},
    ]
    return {"token": token, "effect": _Value(luck.choice(effects))}


def _divinare(luck):
    boards = {colour: _board(luck) for colour in ("red", "blue", "green", "yellow")}
    boards["yellow"]["cards"] += 5  # so that each of five seats can have a card
    deck = sum(board["cards"] for board in boards.values())
    return boards | {
        "players": {str(seats): _seating(luck, deck // seats) for seats in range(2, 6)}
    }


def _board(luck):
    # With fewer spaces than seats a game can get stuck, so that is rare.
    spaces = sorted(luck.sample(range(15), luck.randint(1 if luck.random() < 0.05 else 5, 10)))
    marks = {space: luck.choice(["ring", "dot", None, None]) for space in spaces}
    marked = {mark: [space for space in spaces if marks[space] == mark] for mark in ("ring", "dot")}
    return {"cards": luck.randint(0, 16), "spaces": spaces, "marks": _Value(marked)}


def _seating(luck, most_cards):
    hand = luck.randint(1, min(most_cards, 12))
    sizes = [size for size in range(1, hand + 1) if luck.random() < 0.4]
    seating = {"rounds": luck.randint(1, 5), "hand": hand}
    exchanges = {str(size): luck.randint(1, size) for size in sizes}
    return seating | {"exchanges": exchanges} if exchanges else seating
