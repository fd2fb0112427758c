"""`holds` lines: checked against what is known of a player, and trusted for the rest."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium.actions import BONUS_CHOICES, HOLDS_PARTS, Holds
from tablelog.domain.spyrium.checks.placing_and_passing import pass_fault
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, SPYRIUM, WORKERS
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.inference.from_actions import note_passed
from tablelog.domain.spyrium.inference.possible import possible_money
from tablelog.domain.spyrium.scoring import stock_rests_on
from tablelog.domain.spyrium.state.player import UNSTATED, Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import (
    AVAILABLE,
    MAY_HAVE_PASSED,
    OWNS,
    PASSED,
    PHASE,
    SPENT,
    TOKENS,
    PossibleCards,
)

Value = int | str | tuple[str, ...]
_BONUS = "bonus"
# A line with these, after rounds with no steps, also means that the cards owned are unchanged.
_WHOLE_STOCK = (MONEY, SPYRIUM, WORKERS, RESIDENCE)
_RESOURCE_BEHIND = {_BONUS: POINTS, AVAILABLE: WORKERS}


def compare(table: Table, seen: Holds) -> list[Fault]:
    player = table.players[seen.seat]
    stated = {part: n for part in HOLDS_PARTS if (n := getattr(seen, part)) is not None}
    if seen.owns:
        stated[OWNS] = tuple(sorted(seen.owns))
    replayed = _replayed(table, player)
    owns = None if player.unknown.cards_presumed else seen.owns
    if owns is not None and not ownership.can_own_exactly(table, player, owns):
        replayed[OWNS] = _owned(player)  # at least these, whatever else the holes have brought
    amounts = possible_money(player)
    if seen.money is not None and amounts and seen.money not in amounts:
        replayed.setdefault(MONEY, Bounds.of(amounts).in_words(seen.money))
    faults = []
    if seen.passed and (gaps := table.gaps_of(seen.seat)):
        if MAY_HAVE_PASSED in player.unknown.parts:
            faults.append(pass_fault(table, seen.seat, gaps))
            replayed.pop(PASSED, None)
        else:
            replayed[PASSED] = player.passed
    wrong = [part for part in stated if replayed.get(part, stated[part]) != stated[part]]
    if wrong:
        faults.append(_contradiction(table, seen.seat, wrong, stated, replayed))
    if unknown := stated.keys() - replayed.keys():
        impossible = _impossible(table, seen)
        _adopt(table, player, seen, unknown)
        if impossible and not faults:
            parts, key = impossible
            facts, keys = {"parts": parts}, (key,)
            faults.append(Fault("record/position", "holds-impossible", facts, keys, seat=seen.seat))
    return faults


def _owned(player: Player) -> tuple[str, ...]:
    return tuple(sorted((*player.buildings, *(patent.id for patent in player.patents))))


def _replayed(table: Table, player: Player) -> dict[str, Value]:
    """The parts of a `holds` line that the steps settle."""
    parts: dict[str, Value] = {
        MONEY: player.money,
        SPYRIUM: player.spyrium,
        WORKERS: player.owned_workers,
        AVAILABLE: player.workers,
        RESIDENCE: table.figures.residence[player.residence],
        TOKENS: player.tokens,
        PHASE: 2 if player.second_phase else 1,
        PASSED: player.passed,
        OWNS: _owned(player),
    }
    if player.bonus != UNSTATED:
        parts[_BONUS] = player.bonus if player.bonus in BONUS_CHOICES else "none"
    return {part: value for part, value in parts.items() if part not in player.unknown.parts}


def _contradiction(
    table: Table, seat: int, wrong: list[str], stated: dict[str, Value], replayed: dict[str, Value]
) -> Fault:
    def difference(part: str) -> object:
        said, found = stated[part], replayed[part]
        if isinstance(said, tuple) and isinstance(found, tuple):
            return frozenset(said) ^ frozenset(found)
        return said - found if isinstance(said, int) and isinstance(found, int) else said

    same_again = (("holds", seat, *((part, difference(part)) for part in wrong)),)
    facts = {
        "stated": [(part, stated[part]) for part in wrong],
        "replayed": [(part, replayed[part]) for part in wrong],
    }
    # An estimate excuses the line only if it could excuse every part of it.
    each = [stock_rests_on(table, seat, [_RESOURCE_BEHIND.get(part, part)]) for part in wrong]
    excused = OWNS not in wrong and all(map(table.conditions.edition.assumed, each))
    keys = tuple(key for of_part in each for key in of_part) if excused else ()
    return Fault("record/position", "holds", facts, keys, same_again, same_again, seat=seat)


def _adopt(table: Table, player: Player, seen: Holds, parts: set[str]) -> None:
    track, learned = table.figures.residence, set(parts)
    if seen.money is not None and MONEY in parts:
        player.money = seen.money
    if seen.spyrium is not None and SPYRIUM in parts:
        player.spyrium = seen.spyrium
    if seen.tokens is not None and TOKENS in parts:
        player.tokens = seen.tokens
    if _BONUS in parts:
        player.bonus = seen.bonus if seen.bonus in BONUS_CHOICES else None
    if RESIDENCE in parts and seen.residence in track:
        player.residence = track.index(seen.residence)
        if player.residence > 0:
            table.reliance[seen.seat] = table.reliance[seen.seat].after_residence_effect()
    else:
        learned.discard(RESIDENCE)
    if seen.owns is not None and OWNS in parts:
        _adopt_cards(table, player, seen.owns)
    # Nobody plays on from the last round, and an end total is not to rest on what is unsaid.
    is_whole = (
        not (player.unknown.parts - learned) & set(_WHOLE_STOCK) and table.round < table.last_round
    )
    if player.unknown.cards_presumed and (OWNS in parts or is_whole):
        learned |= {OWNS, TOKENS}
        player.unknown = player.unknown._replace(cards_presumed=False)
    elif (
        OWNS in parts
        and TOKENS in player.unknown.parts
        and not player.with_power(cards.KEEP_TOKENS)
    ):
        learned.add(TOKENS)
    known = learned | _adopt_workers(player, seen, parts)
    player.mark_known(*known)
    table.reliance[seen.seat] = table.reliance[seen.seat].after_stating(learned)
    if PHASE in parts:
        player.second_phase = seen.phase == 2
        if seen.phase == 1:
            player.mark_known(PASSED)
    if PASSED in parts:
        note_passed(table, player, unseen=True)


def _adopt_workers(player: Player, seen: Holds, parts: set[str]) -> set[str]:
    """Of those owned, available and spent, any two tell the third."""
    known = ({WORKERS, AVAILABLE, SPENT} - player.unknown.parts) | (parts & {WORKERS, AVAILABLE})
    spent = player.owned_workers - player.workers
    if seen.workers is not None and WORKERS in parts:
        player.owned_workers = seen.workers
        if SPENT in known:
            player.workers = seen.workers - spent
    if seen.available is not None and AVAILABLE in parts:
        player.workers = seen.available
        if WORKERS not in known and SPENT in known:
            player.owned_workers = seen.available + spent
    return {WORKERS, AVAILABLE, SPENT} if len(known) > 1 else set()


def _impossible(table: Table, seen: Holds) -> tuple[list[tuple[str, Value]], str] | None:
    """The parts that no game can have reached, and the key of the value that says so."""
    figures = table.figures
    if seen.residence is not None and seen.residence not in figures.residence:
        return [(RESIDENCE, seen.residence)], "board.residence"
    if seen.workers is not None and not figures.workers <= seen.workers <= figures.most_workers:
        return [(WORKERS, seen.workers)], "board.most-workers"
    if (seen.available or 0) > (figures.most_workers if seen.workers is None else seen.workers):
        return [(AVAILABLE, seen.available or 0)], ""
    if seen.passed and seen.phase == 1:
        return [(PHASE, 1), (PASSED, True)], ""
    for part in (MONEY, SPYRIUM, AVAILABLE, TOKENS):
        if (getattr(seen, part) or 0) < 0:
            return [(part, getattr(seen, part))], ""
    others = [p for p in table.players if p.seat != seen.seat and not p.unknown.cards_presumed]
    owned = [*(seen.owns or ()), *(name for p in others for name in _owned(p))]
    for card in map(figures.cards.__getitem__, seen.owns or ()):
        if card.kind == cards.CHARACTER:
            return [(OWNS, (card.id,))], ""
        if owned.count(card.id) > ownership.copies_dealt(table, card):
            return [(OWNS, (card.id,))], card.key("copies")
    return None


def _adopt_cards(table: Table, player: Player, names: Sequence[str]) -> None:
    owned = [table.figures.cards[name] for name in names]
    player.buildings = tuple(card.id for card in owned if card.kind == cards.BUILDING)
    player.patents = tuple(card for card in owned if card.kind == cards.PATENT)
    player.unknown = player.unknown._replace(cards=PossibleCards())
    sure = [p for p in table.players if p is player or not p.unknown.cards_presumed]
    # Whatever someone owns has been in a market, so it cannot come again.
    for card in owned:
        if len(card.copies) == 1:
            seen = (next(iter(card.copies)), card.id)
            in_play = sum(ownership.copies_owned(p, card) for p in sure)
            unseen = in_play - table.dealt.cards.count(seen)
            table.dealt = table.dealt.plus(cards=(seen,) * unseen)
