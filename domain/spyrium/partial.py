"""`holds` lines, and rounds that the record takes on trust."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tablelog.domain.events.lines import Sighting
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium.actions import BONUS_CHOICES, HOLDS_PARTS, Holds
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.effects import close_round
from tablelog.domain.spyrium.scoring import TRUSTED, stock_rests_on
from tablelog.domain.spyrium.state import UNSTATED, Gain, Player, Table

_NEEDED = HOLDS_PARTS[:4]


def _replayed(table: Table, player: Player) -> dict[str, Any]:
    """The parts of a `holds` line that the steps settle."""
    parts: dict[str, Any] = {}
    if player.stock_known:
        parts |= {"money": player.money, "spyrium": player.spyrium, "workers": player.owned_workers}
    if player.district_known:
        parts["residence"] = table.figures.residence[player.residence]
        parts["tokens"] = player.tokens
        parts["owns"] = tuple(sorted((*player.buildings, *(p.id for p in player.patents))))
        if player.bonus != UNSTATED:
            parts["bonus"] = player.bonus if player.bonus in BONUS_CHOICES else "none"
    return parts


def _text(part: str, value: Any) -> str:
    return f"{part} {' '.join(value) or 'nothing' if part == 'owns' else value}"


def compare(table: Table, seen: Sighting) -> list[Fault]:
    assert isinstance(seen, Holds)
    player = table.players[seen.seat]
    stated = {part: n for part in HOLDS_PARTS if (n := getattr(seen, part)) is not None}
    if seen.owns:
        stated["owns"] = tuple(sorted(seen.owns))
    replayed = _replayed(table, player)
    wrong = [part for part in stated if replayed.get(part, stated[part]) != stated[part]]
    if not wrong:
        return _adopt(table, player, seen) if stated.keys() - replayed.keys() else []

    def difference(part: str) -> object:
        said, found = stated[part], replayed[part]
        if part == "owns":
            return frozenset(said) ^ frozenset(found)
        return said - found if isinstance(said, int) else said

    same_again = (("holds", seen.seat, *((part, difference(part)) for part in wrong)),)
    facts = {
        "stated": [_text(part, stated[part]) for part in wrong],
        "replayed": [_text(part, replayed[part]) for part in wrong],
    }
    # An estimate excuses the line only if it could excuse every part of it.
    each = [stock_rests_on(table, seen.seat, [cards.POINTS if p == "bonus" else p]) for p in wrong]
    excused = "owns" not in wrong and all(map(table.conditions.edition.assumed, each))
    keys = tuple(key for of_part in each for key in of_part) if excused else ()
    return [Fault("record/position", "holds", facts, keys, same_again, same_again, seat=seen.seat)]


def _impossible(table: Table, seen: Holds) -> tuple[str, str] | None:
    """A part that no game can have reached, with the key of the value that says so."""
    figures = table.figures
    if seen.residence is not None and seen.residence not in figures.residence:
        return f"residence {seen.residence}", "board.residence"
    if seen.workers is not None and not figures.workers <= seen.workers <= figures.most_workers:
        return f"workers {seen.workers}", "board.most-workers"
    for part in ("money", "spyrium", "tokens"):
        if (getattr(seen, part) or 0) < 0:
            return _text(part, getattr(seen, part)), ""
    others = [p for p in table.players if p.seat != seen.seat and p.district_known]
    owned = [*(seen.owns or ()), *(name for p in others for name in _replayed(table, p)["owns"])]
    for card in map(figures.cards.__getitem__, seen.owns or ()):
        if card.kind == cards.CHARACTER:
            return f"owns {card.id}", ""
        dealt = sum(n for deck, n in card.copies.items() if deck in figures.decks[: table.round])
        if owned.count(card.id) > dealt:
            return f"owns {card.id}", card.key("copies")
    return None


def _adopt(table: Table, player: Player, seen: Holds) -> list[Fault]:
    figures, impossible = table.figures, _impossible(table, seen)
    if seen.bonus is not None and (player.bonus == UNSTATED or not player.district_known):
        player.bonus = seen.bonus if seen.bonus in BONUS_CHOICES else None
    if seen.tokens is not None:
        player.tokens = seen.tokens
    if seen.owns is not None:
        _adopt_cards(table, player, seen.owns)
        player.owns_untold = False
    # Leaving `owns` out means unchanged, which tells nothing if it was not known before.
    if seen.residence in figures.residence and not player.owns_untold:
        player.residence = figures.residence.index(seen.residence)
        player.moved_house |= player.residence > 0
        if seen.money is not None and seen.spyrium is not None and seen.workers is not None:
            player.money, player.spyrium = seen.money, seen.spyrium
            player.workers += seen.workers - player.owned_workers
            player.owned_workers = seen.workers
            player.stock_known = player.district_known = True
            player.track_shaped &= {cards.POINTS}
            player.discounted_by = frozenset()
    if impossible is None:
        return []
    part, key = impossible
    return [Fault("record/position", "holds-impossible", {"part": part}, (key,), seat=seen.seat)]


def _adopt_cards(table: Table, player: Player, names: Sequence[str]) -> None:
    owned = [table.figures.cards[name] for name in names]
    player.buildings = tuple(card.id for card in owned if card.kind == cards.BUILDING)
    player.patents = tuple(card for card in owned if card.kind == cards.PATENT)
    # Whatever someone owns has been in a market, so it cannot come again.
    for card in owned:
        if len(card.copies) == 1:
            seen = (next(iter(card.copies)), card.id)
            in_play = sum(p.buildings.count(card.id) + p.patents.count(card) for p in table.players)
            table.past_cards += (seen,) * (in_play - table.past_cards.count(seen))


def forget(table: Table) -> None:
    for player in table.players:
        player.stock_known = player.district_known = player.points_known = False
        player.bonus = player.bonus or UNSTATED


def take_as_stated(
    table: Table, sightings: Sequence[Sighting], effects: Effects
) -> list[list[Fault]]:
    close_round(table, effects)
    forget(table)
    return [compare(table, seen) for seen in sightings]


def trust_total(table: Table, seat: int, total: int) -> None:
    player, (first, second) = table.players[seat], table.figures.bonus_points
    player.points, player.points_known, player.second_bonus = total, True, total >= second
    player.track_shaped -= {cards.POINTS}
    if player.bonus in (None, UNSTATED):
        player.bonus = UNSTATED if total >= first else None
    table.gains += (Gain(table.round, seat, TRUSTED, total),)


def omits_lines(table: Table) -> bool:
    return False


def unknowns(table: Table) -> list[str]:
    names = table.conditions.players
    return list(table.doubts) + [
        f"{names[p.seat]}'s payments and buildings could not be checked. That needs a line "
        f"`holds {names[p.seat]} {', '.join(f'{part} N' for part in _NEEDED)}, owns ...` "
        "before their steps."
        for p in table.players
        if p.acted_unseen
    ]
