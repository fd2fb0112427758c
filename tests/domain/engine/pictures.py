"""An engine's state as plain values, so that two states can be compared.

Every number and flag of a class is read, so one that a copy or the bridge forgets shows.
"""

_NAMES = {}  # by class


def _numbers(thing):
    if type(thing) not in _NAMES:
        public = [name for name in dir(thing) if not name.startswith("_")]
        _NAMES[type(thing)] = [name for name in public if isinstance(getattr(thing, name), int)]
    return {name: getattr(thing, name) for name in _NAMES[type(thing)]}


def _holdings(held):
    entries = zip(held.cards, held.copies, held.used, strict=True)
    return held.total, [next(entries) for _ in range(held.count)]


def _spyrium(state):
    market, supply = state.market, state.supply
    picture = _numbers(state) | _numbers(supply)
    for player in state.players:
        own = _numbers(player) | {
            "placed": list(player.placed),
            "buildings": _holdings(player.buildings),
            "patents": _holdings(player.patents),
        }
        del own["money_cashed"]  # The referee does not count it.
        picture[f"seat {player.seat}"] = own
    return picture | {
        "market": list(market.cards),
        "tokens": [
            [market.token(slot, index) for index in range(count)]
            for slot, count in enumerate(market.token_counts)
        ],
        "workers around": list(state.workers_around),
        "cards left": list(supply.cards_left),
        "event cards left": list(supply.event_cards_left),
        "tokens drawn": list(supply.tokens_drawn),
    }


def _divinare(state):
    picture = {"round": state.round, "over": state.over, "totals": list(state.totals)}
    if state.round:
        picture |= {name: list(getattr(state, name)) for name in ("tokens", "crowds")}
        picture["counts"] = state.counts
    if state.over:  # The rest is set afresh when a round opens.
        return picture
    picture |= {name: list(getattr(state, name)) for name in ("plays", "hands", "gifts")}
    return picture | _numbers(state) | {"remembered": list(state.memory.away)}


PICTURES = {"spyrium": _spyrium, "divinare": _divinare}
