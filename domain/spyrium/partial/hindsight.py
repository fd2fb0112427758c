"""What was seen after a step shows what it met, where no hole can have changed that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tablelog.domain.events.lines import (
    Event,
    Hole,
    PlayerStep,
    Round,
    Skip,
    StepEvent,
    UnknownStep,
)
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    Action,
    Activate,
    Cash,
    Current,
    Holds,
    MarketSeen,
    Pass,
    PlaceWorker,
    UseEventCard,
    WorkersSeen,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE
from tablelog.domain.spyrium.components.grid import GAPS_OF_SLOT, SLOTS_OF_GAP
from tablelog.domain.spyrium.effects import take
from tablelog.domain.spyrium.inference import crowds
from tablelog.domain.spyrium.laying_out import with_unknown_token
from tablelog.domain.spyrium.leeway import Leeway
from tablelog.domain.spyrium.partial.owned_later import learn_cards, rule_out_patents
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import PHASE


def take_in_hindsight(
    table: Table, step: StepEvent, hindsight: Hindsight, strict: bool, effects: Effects
) -> Sequence[Fault]:
    if not (table.unknown.has_holes and isinstance(step, Action)):
        return take(table, step, strict, effects)
    below, owned_after = hindsight.below, None
    if below:
        this_round = [step, *_up_to_the_next_round(below)]
        _learn_event_card(table, this_round)
        if table.unknown.workers and WorkersSeen in map(type, this_round):
            _learn_workers(table, this_round)
        _learn_phase(table, step, this_round)
        step = _learn_market(table, step, this_round)
        if hindsight.after_a_hole:
            step = _learn_sum(table, step, this_round)
        rule_out_patents(table, table.players[step.seat], below)
        owned_after = learn_cards(table, step, below, unsaid=hindsight.after_a_hole)
    return take(table, step, strict, effects, Leeway(hindsight.after_a_hole, owned_after))


def _up_to_the_next_round(events: Sequence[Event]) -> Sequence[Event]:
    return events[: next((n for n, event in enumerate(events) if type(event) is Round), None)]


def _learn_event_card(table: Table, events: Sequence[Event]) -> None:
    """The event card stays all round. Its own line is still judged when it comes."""
    if table.unknown.skipped and table.current == UNKNOWN_CARD and table.unknown.current_unwritten:
        named = (each.event for each in events if isinstance(each, Current))
        table.current = with_unknown_token(table, next(named, UNKNOWN_CARD))


def _learn_workers(table: Table, events: Sequence[Event]) -> None:
    """Only its owner moves a worker, and nobody does who has passed."""
    card_may_place = table.event_card is None or table.event_card.power.kind == cards.PLACE
    still_open = set(table.unknown.workers)
    added: Counter[tuple[int, int]] = Counter()  # by gap and seat, in the lines so far
    unknown_steps: Counter[int] = Counter()  # by seat; each can have moved one worker
    passed: set[int] = set()
    for event in events:
        if not still_open:
            return
        if isinstance(event, Skip):
            still_open = {(gap, seat) for gap, seat in still_open if seat in passed}
        elif isinstance(event, Pass):
            passed.add(event.seat)
        elif isinstance(event, Cash | Activate):
            added[event.gap, event.seat] -= 1
        elif isinstance(event, PlaceWorker | UseEventCard) and event.gap is not None:
            added[event.gap, event.seat] += 1
        elif isinstance(event, UnknownStep) or (isinstance(event, UseEventCard) and card_may_place):
            unknown_steps[event.seat] += 1
        elif isinstance(event, WorkersSeen):
            seen = event.by_gap()
            for seat in {seat for _, seat in still_open if unknown_steps[seat]}:
                before = {gap: there.count(seat) - added[gap, seat] for gap, there in seen.items()}
                _narrow_crowds(table, seat, before, unknown_steps[seat])
            for gap, seat in sorted(pair for pair in still_open if pair[0] in seen):
                still_open.remove((gap, seat))
                least = seen[gap].count(seat) - added[gap, seat] - unknown_steps[seat]
                table.gaps[gap] += (seat,) * (least - table.gaps[gap].count(seat))
                if not unknown_steps[seat]:
                    workers = table.unknown.workers - {(gap, seat)}
                    table.unknown = table.unknown._replace(workers=workers)


def _narrow_crowds(table: Table, seat: int, by_gap: Mapping[int, int], unknown_steps: int) -> None:
    """`by_gap` has the seat's workers as they stand now if the unknown steps move none."""
    for slot, around in enumerate(GAPS_OF_SLOT):
        if all(gap in by_gap for gap in around):
            count = sum(by_gap[gap] for gap in around)
            crowds.narrow(table, slot, seat, count - unknown_steps, count + unknown_steps)


def _learn_phase(table: Table, step: Action, events: Sequence[Event]) -> None:
    player = table.players[step.seat]
    if not isinstance(step, PlaceWorker) or PHASE not in player.unknown.parts:
        return
    for event in events:
        own = isinstance(event, Action | UnknownStep) and event.seat == step.seat
        if isinstance(event, Skip) or (own and not isinstance(event, PlaceWorker)):
            return
        if isinstance(event, Holds) and event.seat == step.seat and event.phase:
            player.second_phase = event.phase == 2
            player.mark_known(PHASE)
            return


def _learn_sum(table: Table, step: Action, events: Sequence[Event]) -> Action:
    """The money before a step and after it tells what changed hands."""
    player = table.players[step.seat]
    if MONEY in player.unknown.parts or not _moves_only_its_sum(table, step):
        return step
    for event in events[1:]:
        if isinstance(event, Skip) or (isinstance(event, PlayerStep) and event.seat == step.seat):
            break
        if isinstance(event, Holds) and event.seat == step.seat and event.money is not None:
            gained = event.money - player.money
            if isinstance(step, Cash) and step.got is None and gained >= 0:
                return replace(step, got=gained)
            if isinstance(step, Activate) and step.paid is None and gained <= 0:
                return replace(step, paid=-gained)
            break
    return step


def _moves_only_its_sum(table: Table, step: Action) -> bool:
    """Points can bring the second bonus, which may be money and has no step of its own."""
    if not isinstance(step, Activate):
        return isinstance(step, Cash)
    laid, player = table.market[step.slot], table.players[step.seat]
    card = table.figures.cards.get(laid.card if laid and laid != UNKNOWN_CARD else step.card or "")
    if card is None:
        return False
    gains = dict(card.once.gain).keys()
    may_bring_a_bonus = gains & {POINTS, RESIDENCE} and not player.second_bonus
    return MONEY not in gains and not (may_bring_a_bonus and player.bonus != "money")


def _learn_market(table: Table, step: Action, events: Sequence[Event]) -> Action:
    """A character that is seen later lay there all along, and so did the lack of a card if
    nobody can have taken one since."""
    if not isinstance(step, PlaceWorker | Cash | Activate | UseEventCard) or step.gap is None:
        return step
    unknown = [slot for slot in SLOTS_OF_GAP[step.gap] if table.market[slot] == UNKNOWN_CARD]
    if not unknown:
        return step
    taken: set[int] = set()
    for event in events:
        if isinstance(event, Hole):
            taken.update(unknown)
        elif isinstance(event, Activate):
            taken.add(event.slot)
        elif isinstance(event, MarketSeen):
            for slot in unknown:
                laid = event.cards[slot]
                card = table.figures.cards.get(laid.card) if laid else None
                if laid is None and slot not in taken:
                    table.market[slot] = None
                elif isinstance(step, Activate) and step.slot == slot and not step.card:
                    is_character = card is not None and card.kind == cards.CHARACTER
                    step = replace(step, card=laid.card) if laid and is_character else step
    return step
