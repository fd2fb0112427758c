"""What was seen after a step shows what it met, where no hole can have changed that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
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
from tablelog.domain.spyrium import crowds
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
    UseEvent,
    WorkersSeen,
)
from tablelog.domain.spyrium.chance import with_unknown_tokens
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE
from tablelog.domain.spyrium.components.grid import GAPS_OF_SLOT, SLOTS_OF_GAP
from tablelog.domain.spyrium.effects import take
from tablelog.domain.spyrium.partial.owned_later import learn_cards, rule_out_patents
from tablelog.domain.spyrium.plans.leeway import Leeway
from tablelog.domain.spyrium.state import CURRENT, PHASE, Table


def take_in_hindsight(
    table: Table, step: StepEvent, hindsight: Hindsight, strict: bool, effects: Effects
) -> Sequence[Fault]:
    if not (table.holed and isinstance(step, Action)):
        return take(table, step, strict, effects)
    below, owned_after = hindsight.below, None
    if below:
        this_round = [step, *_up_to_the_next_round(below)]
        _learn_event(table, this_round)
        if table.unsure and WorkersSeen in map(type, this_round):
            _learn_workers(table, this_round)
        _learn_phase(table, step, this_round)
        step = _learn_market(table, step, this_round)
        if hindsight.after_a_hole:
            step = _learn_sum(table, step, this_round)
        rule_out_patents(table, table.players[step.seat], below)
        owned_after = learn_cards(table, step, below, unsaid=hindsight.after_a_hole)
    return take(table, step, strict, effects, Leeway(hindsight.after_a_hole, owned_after))


def _up_to_the_next_round(lines: Sequence[Event]) -> Sequence[Event]:
    return lines[: next((n for n, line in enumerate(lines) if type(line) is Round), None)]


def _learn_event(table: Table, lines: Sequence[Event]) -> None:
    """The event stays all round. Its own line is still judged when it comes."""
    if table.skipped and table.current == UNKNOWN_CARD and CURRENT in table.unknown:
        named = (line.event for line in lines if isinstance(line, Current))
        table.current = with_unknown_tokens(table, table.figures.events, next(named, UNKNOWN_CARD))


def _learn_workers(table: Table, lines: Sequence[Event]) -> None:
    """Only its owner moves a worker, and nobody does who has passed."""
    event_may_place = table.event is None or table.event.power.kind == cards.PLACE
    open_places = set(table.unsure)
    added: Counter[tuple[int, int]] = Counter()  # by gap and seat, in the lines so far
    unknown_steps: Counter[int] = Counter()  # by seat; each can have moved one worker
    passed: set[int] = set()
    for line in lines:
        if not open_places:
            return
        if isinstance(line, Skip):
            open_places = {(gap, seat) for gap, seat in open_places if seat in passed}
        elif isinstance(line, Pass):
            passed.add(line.seat)
        elif isinstance(line, Cash | Activate):
            added[line.gap, line.seat] -= 1
        elif isinstance(line, PlaceWorker | UseEvent) and line.gap is not None:
            added[line.gap, line.seat] += 1
        elif isinstance(line, UnknownStep) or (isinstance(line, UseEvent) and event_may_place):
            unknown_steps[line.seat] += 1
        elif isinstance(line, WorkersSeen):
            seen = line.by_gap()
            for seat in {seat for _, seat in open_places if unknown_steps[seat]}:
                for slot, around in enumerate(GAPS_OF_SLOT):
                    if all(gap in seen for gap in around):
                        count = sum(seen[gap].count(seat) - added[gap, seat] for gap in around)
                        steps = unknown_steps[seat]
                        crowds.narrow(table, slot, seat, count - steps, count + steps)
            for gap, seat in sorted(place for place in open_places if place[0] in seen):
                open_places.remove((gap, seat))
                least = seen[gap].count(seat) - added[gap, seat] - unknown_steps[seat]
                table.gaps[gap] += (seat,) * (least - table.gaps[gap].count(seat))
                if not unknown_steps[seat]:
                    table.unsure -= {(gap, seat)}


def _learn_phase(table: Table, step: Action, lines: Sequence[Event]) -> None:
    player = table.players[step.seat]
    for line in lines if isinstance(step, PlaceWorker) and PHASE in player.unknown else ():
        own = isinstance(line, Action | UnknownStep) and line.seat == step.seat
        if isinstance(line, Skip) or (own and not isinstance(line, PlaceWorker)):
            return
        if isinstance(line, Holds) and line.seat == step.seat and line.phase:
            player.second_phase = line.phase == 2
            player.unknown -= {PHASE}
            return


def _learn_sum(table: Table, step: Action, lines: Sequence[Event]) -> Action:
    """The money before a step and after it tells what changed hands."""
    player = table.players[step.seat]
    if MONEY in player.unknown or not _moves_only_its_sum(table, step):
        return step
    for line in lines[1:]:
        if isinstance(line, Skip) or (isinstance(line, PlayerStep) and line.seat == step.seat):
            break
        if isinstance(line, Holds) and line.seat == step.seat and line.money is not None:
            gained = line.money - player.money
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


def _learn_market(table: Table, step: Action, lines: Sequence[Event]) -> Action:
    """A character that is seen later lay there all along, and so did the lack of a card if
    nobody can have taken one since."""
    gap = getattr(step, "gap", None)
    unknown = (
        [] if gap is None else [s for s in SLOTS_OF_GAP[gap] if table.market[s] == UNKNOWN_CARD]
    )
    taken: set[int] = set()
    for line in lines if unknown else ():
        if isinstance(line, Hole):
            taken.update(unknown)
        elif isinstance(line, Activate):
            taken.add(line.slot)
        elif isinstance(line, MarketSeen):
            for slot in unknown:
                laid = line.cards[slot]
                card = table.figures.cards.get(laid.card) if laid else None
                if laid is None and slot not in taken:
                    table.market[slot] = None
                elif isinstance(step, Activate) and step.slot == slot and not step.card:
                    is_character = card is not None and card.kind == cards.CHARACTER
                    step = replace(step, card=laid.card) if laid and is_character else step
    return step
