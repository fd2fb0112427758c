"""What a viewer may see. Only the order of the decks is hidden, and the table does not hold it."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Step
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import BONUS_CHOICES, Laid
from tablelog.domain.spyrium.components.cards import Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.messages import what_it_does
from tablelog.domain.spyrium.state import Player, Table


def state(table: Table, viewer: int) -> Json:
    names, seat = table.conditions.players, table.to_move()
    phase = "deal" if seat is None else "play" if table.chooser is None else "choice"
    return {
        "round": table.round,
        "phase": "over" if table.over else phase,
        "start": names[table.start],
        "to_move": [] if seat is None else [names[seat]],
        "choices": list(choices.due(table)),
        "current": _event(table, table.current),
        "future": _event(table, table.future),
        "market": {
            slot: laid and {**_card(table, laid.card), "tokens": list(laid.tokens)}
            for slot, laid in zip(SLOTS, table.market, strict=True)
        },
        "gaps": {
            gap: [names[seat] for seat in sorted(workers)]
            for gap, workers in zip(GAPS, table.gaps, strict=True)
        },
        "players": {names[player.seat]: _player(table, player) for player in table.players},
    }


def _event(table: Table, laid: Laid | None) -> Json | None:
    if laid is None:
        return None
    does = what_it_does(table.figures.events[laid.card])
    return {"id": laid.card, "does": does, "tokens": list(laid.tokens)}


def components(figures: Figures) -> Json:
    cards = (*figures.cards.values(), *figures.events.values())
    return {
        "cards": [{**_face(card), "copies": card.copies, "token": card.token} for card in cards],
        "residence": list(figures.residence),
    }


def _card(table: Table, name: str) -> Json:
    return _face(table.figures.cards[name])


def _face(card: Card) -> Json:
    return {
        "id": card.id,
        "kind": card.kind,
        "price": card.price,
        "points": card.points,
        "symbols": sorted(card.symbols),
        "does": what_it_does(card),
    }


def _player(table: Table, player: Player) -> Json:
    stock = {
        "money": player.money,
        "spyrium": player.spyrium,
        "workers": player.owned_workers,
        "available": player.workers,
    }
    district = {
        "residence": table.figures.residence[player.residence],
        "bonus": player.bonus if player.bonus in BONUS_CHOICES else None,
        "tokens": player.tokens,
        "buildings": [
            {**_card(table, b), "used": player.buildings[:place].count(b) < player.used.count(b)}
            for place, b in enumerate(player.buildings)
        ],
        "patents": [
            {**_card(table, p.id), "used": not player.may_invoke(p.power.kind)}
            for p in player.patents
        ],
    }
    return {
        **(stock if player.stock_known else dict.fromkeys(stock)),
        **(district if player.district_known else dict.fromkeys(district)),
        "phase": 2 if player.second_phase else 1,
        "passed": player.passed,
        "event_used": player.event_used,
    }


def as_seen(conditions: Conditions[Figures], steps: Sequence[Step], viewer: int) -> Sequence[Step]:
    return steps
