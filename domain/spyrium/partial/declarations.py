"""What someone saw of the table, and rounds that the record takes on trust."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from tablelog.domain.events.lines import Sighting, TurnSeen
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Holds,
    Laid,
    MarketSeen,
    WorkersSeen,
)
from tablelog.domain.spyrium.checks.placing_and_passing import pass_fault
from tablelog.domain.spyrium.checks.round_opening import deck_faults, token_faults
from tablelog.domain.spyrium.components.cards import CHARACTER, POINTS, RESIDENCE, WORKERS
from tablelog.domain.spyrium.components.grid import SLOTS
from tablelog.domain.spyrium.effects import close_round, pass_turn
from tablelog.domain.spyrium.inference.from_actions import note_passed
from tablelog.domain.spyrium.inference.possible import most_owned_workers, next_to_act
from tablelog.domain.spyrium.laying_out import note_dealt
from tablelog.domain.spyrium.partial import holdings
from tablelog.domain.spyrium.scoring import TRUSTED
from tablelog.domain.spyrium.state.player import UNSTATED
from tablelog.domain.spyrium.state.table import Gain, Table
from tablelog.domain.spyrium.state.unknowns import (
    MAY_HAVE_PASSED,
    OWNS,
    PASSED,
    PHASE,
    SPENT,
    STOCK,
    TOKENS,
)


def compare(table: Table, seen: Sighting, effects: Effects) -> list[Fault]:
    if isinstance(seen, Holds):
        faults = holdings.compare(table, seen)
        if not table.over and table.players[table.turn].passed:
            pass_turn(table, table.turn, effects)
        return faults
    if table.over:
        return []  # The table is cleared, and nothing more rests on how it lay.
    if isinstance(seen, MarketSeen):
        return _compare_market(table, seen)
    if isinstance(seen, WorkersSeen):
        return _compare_workers(table, seen)
    assert isinstance(seen, TurnSeen)
    return _compare_turn(table, seen.seat)


def _compare_turn(table: Table, seat: int) -> list[Fault]:
    """While a choice is or may be due, the line may name its player or the next one."""
    possible, names = next_to_act(table), table.conditions.players
    choosing = seat == table.chooser or seat in table.unknown.may_choose
    if seat not in possible and not choosing:
        facts = {"named": names[seat], "due": [names[other] for other in possible]}
        return [Fault("record/position", "turn-seen", facts)]
    if table.unknown.turn:
        table.turn = seat
        table.unknown = table.unknown._replace(turn=False)
    elif not choosing:
        for other in possible[: possible.index(seat)]:
            note_passed(table, table.players[other])
        table.turn = seat
    table.players[seat].mark_known(PASSED, MAY_HAVE_PASSED)
    return []


def _may_have_become(table: Table, slot: int, seen: Laid | None) -> bool:
    was = table.market[slot]
    if UNKNOWN_CARD in (was, seen) or was is None:
        return was is not None or seen in (None, UNKNOWN_CARD)
    stays = table.figures.cards[was.card].kind == CHARACTER
    if seen is None or seen.card != was.card:
        return seen is None and slot in table.unknown.slots and not stays
    if not seen.tokens or UNKNOWN_TOKEN in (*was.tokens, *seen.tokens):
        return True
    fewer = stays and slot in table.unknown.slots and not Counter(seen.tokens) - Counter(was.tokens)
    return fewer or seen == was


def _compare_market(table: Table, seen: MarketSeen) -> list[Fault]:
    cards, slots = table.figures.cards, range(len(SLOTS))
    if wrong := [slot for slot in slots if not _may_have_become(table, slot, seen.cards[slot])]:
        facts = {
            "stated": [(slot, seen.cards[slot]) for slot in wrong],
            "replayed": [table.market[slot] for slot in wrong],
        }
        trace = (("market", table.round, *wrong),)
        return [Fault("record/position", "market-seen", facts, (), trace, trace)]
    told = {slot: laid for slot, laid in enumerate(seen.cards) if laid != UNKNOWN_CARD}
    new = [laid for slot, laid in told.items() if table.market[slot] == UNKNOWN_CARD]
    counted = [laid for laid in told.values() if laid and laid.tokens]
    faults = deck_faults(table, new) + token_faults(table, cards, counted, fresh=False)
    note_dealt(table, new)
    settled = set()
    for slot, laid in told.items():
        if laid is None or laid.tokens or not cards[laid.card].token:
            table.market[slot] = laid
            settled.add(slot)
        elif table.market[slot] == UNKNOWN_CARD:
            table.market[slot] = Laid(laid.card, (UNKNOWN_TOKEN,))
        if laid and cards[laid.card].kind != CHARACTER:
            settled.add(slot)
    table.unknown = table.unknown._replace(slots=table.unknown.slots - settled)
    return faults


def _compare_workers(table: Table, seen: WorkersSeen) -> list[Fault]:
    def fits(gap: int, there: Sequence[int]) -> bool:
        more = Counter(there) - Counter(table.gaps[gap])
        gone = Counter(table.gaps[gap]) - Counter(there)
        may_be_more = table.unknown.workers | table.unknown.left_behind
        return not gone and all((gap, seat) in may_be_more for seat in more)

    stated = seen.by_gap()
    if wrong := [gap for gap, there in stated.items() if not fits(gap, there)]:
        facts = {
            "stated": [(gap, stated[gap]) for gap in wrong],
            "replayed": [(gap, table.gaps[gap]) for gap in wrong],
        }
        trace = (("workers", table.round, *wrong),)
        return [Fault("record/position", "workers-seen", facts, (), trace, trace)]
    for gap, there in stated.items():
        table.gaps[gap] = there
    unknown, faults = table.unknown, []
    for seat in range(len(table.players)):
        left = [gap for gap in stated if seat in stated[gap] and (gap, seat) in unknown.left_behind]
        if left:
            faults.append(pass_fault(table, seat, left))
    table.unknown = unknown._replace(
        workers=frozenset((gap, seat) for gap, seat in unknown.workers if gap not in stated),
        left_behind=frozenset(
            (gap, seat) for gap, seat in unknown.left_behind if gap not in stated
        ),
    )
    return faults + _too_many_workers(table, stated)


def _too_many_workers(table: Table, stated: Collection[int]) -> list[Fault]:
    faults = []
    for player in table.players:
        placed = sum(there.count(player.seat) for there in table.gaps)
        if placed:
            player.mark_known(PASSED)
        most = most_owned_workers(table, player)
        if player.knows(WORKERS):
            most -= player.workers
        if stated and placed > max(most, 0):
            facts = {"placed": placed}
            debt = (("debt", player.seat, WORKERS),)
            faults.append(
                Fault("record/position", "workers-too-many", facts, follows=debt, seat=player.seat)
            )
    return faults[:1]


def forget(table: Table) -> None:
    table.note_hole()
    for player in table.players:
        if OWNS not in player.unknown.parts:
            player.unknown = player.unknown._replace(cards_presumed=True)
        elif not player.unknown.cards_presumed:
            player.forget(OWNS)
        player.forget(*STOCK, RESIDENCE, TOKENS)
        player.mark_unknown(OWNS)
        player.bonus = player.bonus or UNSTATED


def take_as_stated(
    table: Table, sightings: Sequence[Sighting], effects: Effects
) -> list[list[Fault]]:
    close_round(table, effects)
    forget(table)
    for player in table.players:
        player.mark_unknown(SPENT, PHASE, PASSED)
    faults = [compare(table, seen, effects) for seen in sightings]
    for player in table.players:
        player.ready()  # Nothing of a round that is over carries on.
        player.forget(POINTS)
    return faults


def trust_total(table: Table, seat: int, total: int) -> None:
    player, (first, second) = table.players[seat], table.figures.bonus_points
    player.points, player.second_bonus = total, total >= second
    player.mark_known(POINTS)
    table.reliance[seat] = table.reliance[seat].after_stating([POINTS])
    if player.bonus in (None, UNSTATED):
        player.bonus = UNSTATED if total >= first else None
    table.gains += (Gain(table.round, seat, TRUSTED, total),)
