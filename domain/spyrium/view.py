"""What a viewer may see. Only the order of the decks is hidden, and the table does not hold it."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import BONUS_CHOICES, UNKNOWN_CARD, UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.components.cards import Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.messages import what_it_does
from tablelog.domain.spyrium.state import OWNS, UNSTATED, USED, Player, Table

HIDES_HANDS = False
ABSENT = {"market.*": "empty", "current": "none", "future": "none", "players.*.bonus": "none"}


def state(table: Table, viewer: int, *rivals: Table) -> Json:
    """A table here holds every reading of its holes, so it has no rivals."""
    names, seat = table.conditions.players, table.to_move()
    phase = "deal" if seat is None else "play" if table.chooser is None else "choice"
    return {
        "round": table.round,
        "phase": "over" if table.over else phase,
        "start": names[table.start],
        "to_move": [names[mover] for mover in table.movers()],
        "choices": list(choices.due(table)),
        "current": _event(table, table.current),
        "future": _event(table, table.future),
        "market": {
            slot: laid and {**_card(table, laid.card), "tokens": _tokens(laid)}
            for slot, laid in zip(SLOTS, table.market, strict=True)
        },
        "unsure_slots": [SLOTS[slot] for slot in sorted(table.thinned) if table.market[slot]],
        "unsure_gaps": [GAPS[gap] for gap in sorted({gap for gap, _ in table.unsure})],
        "gaps": {
            gap: [names[seat] for seat in sorted(workers)]
            for gap, workers in zip(GAPS, table.gaps, strict=True)
        },
        "players": {names[player.seat]: _player(table, player) for player in table.players},
    }


def _event(table: Table, laid: Laid | None) -> Json | None:
    if laid is None:
        return None
    does = "" if laid == UNKNOWN_CARD else what_it_does(table.figures.events[laid.card])
    return {"id": laid.card, "does": does, "tokens": _tokens(laid)}


def _tokens(laid: Laid) -> list[int | str]:
    return ["?" if token == UNKNOWN_TOKEN else token for token in laid.tokens]


def remembered(table: Table) -> Json:
    return {
        "dealt": [*table.past_events, *(card for _, card in table.past_cards), *table.tokens_drawn],
        "residence_effects": table.residence_effects,
        "players": tuple((p.second_bonus, list(p.powers_used)) for p in table.players),
    }


def components(figures: Figures) -> Json:
    cards = (*figures.cards.values(), *figures.events.values())
    return {
        "cards": [{**_face(card), "copies": card.copies, "token": card.token} for card in cards],
        "residence": list(figures.residence),
    }


def _card(table: Table, name: str) -> Json:
    if name == UNKNOWN_CARD.card:
        return {
            "id": name,
            "kind": "unknown",
            "price": None,
            "points": None,
            "symbols": [],
            "does": "",
        }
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
    # What a hole may have used up is not known to be unused.
    unused = None if USED in player.unknown and not table.over else False
    buildings = [
        {
            **_card(table, name),
            "used": player.buildings[:place].count(name) < player.used.count(name) or unused,
        }
        for place, name in enumerate(player.buildings)
    ]
    patents = [
        {**_card(table, p.id), "used": not player.may_invoke(p.power.kind) or unused}
        for p in player.patents
    ]
    bonus = player.bonus if player.bonus in BONUS_CHOICES else None
    partly = OWNS in player.unknown and not player.presumed
    shown = {
        "money": player.money,
        "spyrium": player.spyrium,
        "workers": player.owned_workers,
        "available": player.workers,
        "residence": table.figures.residence[player.residence],
        "bonus": "?" if player.bonus == UNSTATED else bonus,
        "tokens": player.tokens,
        "buildings": buildings,
        "patents": patents,
        "owns_at_least": buildings + patents if partly else [],
        "phase": 2 if player.second_phase else 1,
        "passed": player.passed,
        "event_used": player.event_used or unused,
    }
    hidden = player.unknown | ({"buildings", "patents"} if OWNS in player.unknown else set())
    return {part: None if part in hidden else value for part, value in shown.items()}


def as_seen(
    conditions: Conditions[Figures], events: Sequence[Event], viewer: int
) -> Sequence[Event]:
    return events
