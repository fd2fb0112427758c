"""What someone saw of the table, and rounds that the record takes on trust."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from tablelog.domain.events.lines import Sighting, TurnSeen
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import chance
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Holds,
    Laid,
    MarketSeen,
    WorkersSeen,
)
from tablelog.domain.spyrium.components.cards import CHARACTER, POINTS, RESIDENCE, WORKERS
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.effects import close_round, pass_turn
from tablelog.domain.spyrium.legality import pass_fault
from tablelog.domain.spyrium.messages import card_label
from tablelog.domain.spyrium.partial import holdings
from tablelog.domain.spyrium.plans.inference import note_passed
from tablelog.domain.spyrium.scoring import TRUSTED
from tablelog.domain.spyrium.state import (
    MAY_HAVE_PASSED,
    OWNS,
    PASSED,
    PHASE,
    SPENT,
    STOCK,
    TOKENS,
    TURN,
    UNSTATED,
    Gain,
    Table,
)
from tablelog.domain.text.phrases import listed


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
    in_line, names = table.in_line(), table.conditions.players
    choosing = seat == table.chooser or seat in table.may_choose
    if seat not in in_line and not choosing:
        facts = {"named": names[seat], "due": [names[other] for other in in_line]}
        return [Fault("record/position", "turn-seen", facts)]
    if TURN in table.unknown:
        table.turn = seat
        table.unknown -= {TURN}
    elif not choosing:
        for other in in_line[: in_line.index(seat)]:
            note_passed(table, table.players[other])
        table.turn = seat
    table.players[seat].unknown -= {PASSED, MAY_HAVE_PASSED}
    return []


def _may_have_become(table: Table, slot: int, seen: Laid | None) -> bool:
    was = table.market[slot]
    if UNKNOWN_CARD in (was, seen) or was is None:
        return was is not None or seen in (None, UNKNOWN_CARD)
    stays = table.figures.cards[was.card].kind == CHARACTER
    if seen is None or seen.card != was.card:
        return seen is None and slot in table.thinned and not stays
    if not seen.tokens or UNKNOWN_TOKEN in (*was.tokens, *seen.tokens):
        return True
    fewer = stays and slot in table.thinned and not Counter(seen.tokens) - Counter(was.tokens)
    return fewer or seen == was


def _compare_market(table: Table, seen: MarketSeen) -> list[Fault]:
    def label(laid: Laid | None) -> str:
        return card_label(table.conditions, laid, brief=True) if laid else "nothing"

    cards, slots = table.figures.cards, range(len(SLOTS))
    if wrong := [slot for slot in slots if not _may_have_become(table, slot, seen.cards[slot])]:
        facts = {
            "stated": [f"{label(seen.cards[slot])} in {SLOTS[slot]}" for slot in wrong],
            "replayed": [label(table.market[slot]) for slot in wrong],
        }
        trace = (("market", table.round, *wrong),)
        return [Fault("record/position", "market-seen", facts, (), trace, trace)]
    told = {slot: laid for slot, laid in enumerate(seen.cards) if laid != UNKNOWN_CARD}
    new = [laid for slot, laid in told.items() if table.market[slot] == UNKNOWN_CARD]
    counted = [laid for laid in told.values() if laid and laid.tokens]
    faults = chance.deck_faults(table, new) + chance.token_faults(
        table, cards, counted, fresh=False
    )
    chance.note_dealt(table, new)
    for slot, laid in told.items():
        if laid is None or laid.tokens or not cards[laid.card].token:
            table.market[slot] = laid
            table.thinned -= {slot}
        elif table.market[slot] == UNKNOWN_CARD:
            table.market[slot] = Laid(laid.card, (UNKNOWN_TOKEN,))
        if laid and cards[laid.card].kind != CHARACTER:
            table.thinned -= {slot}
    return faults


def _compare_workers(table: Table, seen: WorkersSeen) -> list[Fault]:
    def who(seats: Sequence[int]) -> str:
        return listed(table.conditions.players[s] for s in sorted(seats)) if seats else "nobody"

    def fits(gap: int, there: Sequence[int]) -> bool:
        more = Counter(there) - Counter(table.gaps[gap])
        gone = Counter(table.gaps[gap]) - Counter(there)
        return not gone and all((gap, seat) in table.unsure | table.left_behind for seat in more)

    stated = seen.by_gap()
    if wrong := [gap for gap, there in stated.items() if not fits(gap, there)]:
        facts = {
            "stated": [f"{who(stated[gap])} in {GAPS[gap]}" for gap in wrong],
            "replayed": [f"{who(table.gaps[gap])} in {GAPS[gap]}" for gap in wrong],
        }
        trace = (("workers", table.round, *wrong),)
        return [Fault("record/position", "workers-seen", facts, (), trace, trace)]
    for gap, there in stated.items():
        table.gaps[gap] = there
    table.unsure = frozenset(pair for pair in table.unsure if pair[0] not in stated)
    faults = []
    for player in table.players:
        left = [
            g for g in stated if (g, player.seat) in table.left_behind and player.seat in stated[g]
        ]
        if left:
            faults.append(pass_fault(table, player.seat, left))
    table.left_behind = frozenset(pair for pair in table.left_behind if pair[0] not in stated)
    return faults + _too_many_workers(table, stated)


def _too_many_workers(table: Table, stated: Collection[int]) -> list[Fault]:
    faults = []
    for player in table.players:
        placed = sum(there.count(player.seat) for there in table.gaps)
        player.unknown -= {PASSED} if placed else set()
        most = table.figures.most_workers if WORKERS in player.unknown else player.owned_workers
        if placed > max(most - player.workers * player.knows(WORKERS), 0) and stated:
            sums = {"placed": placed}
            debt = (("debt", player.seat, WORKERS),)
            faults.append(
                Fault("record/position", "workers-too-many", sums, follows=debt, seat=player.seat)
            )
    return faults[:1]


def forget(table: Table) -> None:
    table.holed = True
    for player in table.players:
        player.presumed |= OWNS not in player.unknown
        player.lose_track_of([] if player.presumed else [OWNS])
        player.lose_track_of([*STOCK, RESIDENCE, TOKENS])
        player.unknown |= {OWNS}
        player.bonus = player.bonus or UNSTATED


def take_as_stated(
    table: Table, sightings: Sequence[Sighting], effects: Effects
) -> list[list[Fault]]:
    close_round(table, effects)
    forget(table)
    for player in table.players:
        player.unknown |= {SPENT, PHASE, PASSED}
    faults = [compare(table, seen, effects) for seen in sightings]
    for player in table.players:
        player.ready()  # Nothing of a round that is over carries on.
    return faults


def trust_total(table: Table, seat: int, total: int) -> None:
    player, (first, second) = table.players[seat], table.figures.bonus_points
    player.points, player.second_bonus = total, total >= second
    player.unknown -= {POINTS}
    player.track_shaped -= {POINTS}
    if player.bonus in (None, UNSTATED):
        player.bonus = UNSTATED if total >= first else None
    table.gains += (Gain(table.round, seat, TRUSTED, total),)
