"""Rates a move by what it loses of the player's plan, and by how little it can wait."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.engine.bots import Rater
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import State
from tablelog.domain.spyrium.engine.cards import (
    BUILDING,
    CHARACTER,
    NO_CARD,
    PLACE,
    TRADE,
)
from tablelog.domain.spyrium.engine.crowds import GAPS_AROUND
from tablelog.domain.spyrium.engine.estate import MONEY_BONUS, WORKER_BONUS, Estate
from tablelog.domain.spyrium.engine.grid import FIRST_SLOT, GAPS, NO_GAP, NO_SLOT, SECOND_SLOT
from tablelog.domain.spyrium.engine.legal import (
    add_activations,
    add_choices,
    add_event_card_uses,
    add_takings_back,
    add_uses,
)
from tablelog.domain.spyrium.engine.move import (
    ADVANCE,
    CASH,
    LOBBYING,
    OVER_UNUSED,
    SCORE,
    SWITCH,
    TAKE_WORKER,
    TAYLORISM,
    USE,
    activate,
    building_of,
    cash,
    gap_of,
    has_flag,
    kind_of,
    option_of,
    pass_round,
    place_worker,
    slot_of,
    value_of,
    with_building,
)
from tablelog.domain.spyrium.engine.placing import Placing
from tablelog.domain.spyrium.engine.plan import Errand, Plan, with_best_token
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.prices import cash_due, price_due
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.tactics import Tactics
from tablelog.domain.spyrium.engine.terms import Terms
from tablelog.domain.spyrium.engine.trades import can_pay
from tablelog.domain.spyrium.engine.valuation import Valuation
from tablelog.domain.spyrium.engine.works import Catalogue

_CLEAR_GAIN: Final = 3.0  # of a placement, from which a bot leaves Phase I only to take a card
_NEEDLESS: Final = 0.4  # against spending a power, or leaving Phase I, for nothing
_WORST_LOSS: Final = 15.0  # that is counted, where a move spends what the plan needs

# A bot counts a loss so many times, so that it wavers only where a person might.
_LIKELY_LOSS: Final = 3.0  # in the market
_SURE_LOSS: Final = 10.0  # at home


@final
class SpyriumRater(Rater):
    """Each list is by the rounds left after the one that is open, or has just ended."""

    def __init__(
        self,
        catalogue: Catalogue,
        valuations: list[Valuation],
        tactics: list[Tactics],
        uncertainties: list[float],
    ) -> None:
        self._plans = vec[Plan](
            [Plan(catalogue, valuations[left], tactics[left]) for left in range(len(valuations))]
        )
        self._uncertainties = vec[float](uncertainties)
        self._plan = self._plans[0]
        self._placing = Placing()
        self._terms = Terms()
        self._every = False

    def expected_score(self, state: State, seat: i64) -> float:
        assert isinstance(state, Table)
        if state.is_finished():
            return float(state.score(seat))
        plan = self._plans[self._rounds_left(state)]
        plan.trial.read_between_rounds(state, seat)
        return plan.valuation.between_rounds(plan.trial)

    def uncertainty(self, state: State) -> float:
        return self._uncertainties[self._rounds_left(state)]

    def rate(self, state: State, seat: i64, moves: Moves, every: bool) -> None:
        assert isinstance(state, Table)
        moves.clear()
        if seat != state.decider():
            return
        player = state.players[seat]
        plan = self._plans[self._rounds_left(state)]
        self._plan = plan
        self._every = every
        if state.chooser == seat:
            self._add_choices(state, player, moves)
            return
        is_placing = player.workers > 0 and not player.second_phase
        if player.in_market == 0 and not is_placing and _can_only_pass(state, player, moves):
            moves.add_rated(pass_round(seat), 0.0)
            return
        plan.begin(state, player)
        plan.make(state, player)
        gain = self._add_placements(state, player, moves) if is_placing else 0.0
        if not player.event_card_used:
            self._add_event_card_uses(state, player, moves, gain)
        first = moves.count
        if every:
            add_takings_back(state, player, moves)
            self._rate_takings_back(state, player, moves, first)
            self._add_uses_and_passing(state, player, moves)
        elif gain > _CLEAR_GAIN:
            self._add_planned_activations(state, player, moves)
        else:
            self._add_cashing(
                state, player, moves, self._add_planned_activations(state, player, moves)
            )
            self._add_uses_and_passing(state, player, moves)
        if gain > 0.0:
            forgone = plan.tactics.staying + plan.tactics.forgone * gain * float(player.workers - 1)
            for index in range(first, moves.count):
                moves.ratings[index] -= forgone

    def _rounds_left(self, state: State) -> i64:
        return max(min(state.last_round - state.round, len(self._plans) - 1), i64(0))

    def _change(self) -> float:
        """From the plan's worth to that of its trial."""
        plan = self._plan
        change = plan.valuation.of(plan.trial, plan.debt) - plan.worth
        return change if change > -_WORST_LOSS else -_WORST_LOSS

    def _counted(self, change: float, times_if_a_loss: float) -> float:
        return change if self._every or change >= 0.0 else change * times_if_a_loss

    def _add_choices(self, table: Table, player: Player, moves: Moves) -> None:
        plan = self._plan
        add_choices(table, player, moves)
        for index in range(moves.count):
            plan.begin(table, player)
            _choose(plan.now, option_of(moves.moves[index]))
            plan.make(table, player)
            moves.ratings[index] = plan.worth
        best = max(moves.ratings[0], moves.ratings[1])
        for index in range(moves.count):
            moves.ratings[index] = self._counted(moves.ratings[index] - best, _LIKELY_LOSS)

    def _add_placements(self, table: Table, player: Player, moves: Moves) -> float:
        """Gives the best one's gain, if it has one."""
        placing = self._placing
        placing.weigh(table, player, self._plan)
        for gap in range(GAPS):
            if table.market.touches_card(gap):
                gain = placing.gains[gap]
                gain = gain if gain > -_WORST_LOSS else -_WORST_LOSS
                moves.add_rated(place_worker(player.seat, gap), self._counted(gain, _LIKELY_LOSS))
        return max(placing.best, 0.0)

    def _add_event_card_uses(
        self, table: Table, player: Player, moves: Moves, placement: float
    ) -> None:
        """`placement` is the gain that stays open while the player stays in Phase I."""
        plan, power = self._plan, table.event_card().power
        errand = plan.errand_at(NO_GAP)
        if not self._every:
            if placement > 0.0:
                # Only a new worker cannot wait, and a plan does not see it in the market.
                if not _recruits(table, 0):
                    return
            elif errand is not None and not errand.is_settled:
                return
            if power == PLACE and not player.second_phase:
                return
        first = moves.count
        add_event_card_uses(table, player, moves)
        if power == PLACE and player.second_phase and moves.count > first:
            self._placing.weigh(table, player, plan)
        kept = first
        for index in range(first, moves.count):
            move = moves.moves[index]
            if has_flag(move, SWITCH) and not self._every:
                continue
            if power == PLACE:
                gain = max(self._placing.gains[gap_of(move)], -_WORST_LOSS)
                rating = self._counted(gain, _LIKELY_LOSS)
                if not player.second_phase:
                    rating -= _NEEDLESS
            else:
                rating = self._rate_event_card_use(table, player, move, errand, placement)
            if has_flag(move, SWITCH):
                rating -= _NEEDLESS
            moves.moves[kept] = move
            moves.ratings[kept] = rating
            kept += 1
        moves.count = kept

    def _rate_event_card_use(
        self, table: Table, player: Player, move: i64, errand: Errand | None, placement: float
    ) -> float:
        plan = self._plan
        tactics, card = plan.tactics, table.event_card()
        if card.power == TRADE:
            plan.leave_out(table, errand, NO_SLOT)
            plan.carry_out(table, plan.trial, move, 0.0)
        else:
            self._try_use(table, move)
        change = self._change()
        if placement <= 0.0 or has_flag(move, SWITCH):
            return self._counted(change, _SURE_LOSS) + tactics.event
        if _recruits(table, option_of(move)):
            return change + placement + tactics.recruit_while_placing
        return change + placement - _NEEDLESS

    def _add_uses_and_passing(self, table: Table, player: Player, moves: Moves) -> None:
        first, tactics = moves.count, self._plan.tactics
        add_uses(player, moves)
        for index in range(first, moves.count):
            self._try_use(table, moves.moves[index])
            timing = tactics.using_workers if self._terms.workers_paid > 0 else tactics.using
            moves.ratings[index] = self._counted(self._change(), _SURE_LOSS) + timing
        if player.in_market == 0:
            trial = self._plan.trial
            trial.copy_from(self._plan.now)
            trial.end_the_round()
            moves.add_rated(pass_round(player.seat), self._counted(self._change(), _SURE_LOSS))

    def _try_use(self, table: Table, move: i64) -> None:
        terms, trial = self._terms, self._plan.trial
        terms.work_out(table, move)
        trial.copy_from(self._plan.after)
        if kind_of(move) == USE and not has_flag(move, TAYLORISM):
            trial.idle = trial.idle.minus(table.figures.cards[building_of(move)])
        else:
            trial.second_uses -= 1
        trial.money += float(terms.money_gained - terms.money_paid)
        trial.spyrium += terms.spyrium_gained - terms.spyrium_paid
        trial.workers -= terms.workers_paid
        trial.score(terms.points_gained - terms.points_paid)
        if terms.workers_gained > 0:
            trial.recruit(terms.workers_gained)
        trial.take_residence_effects(terms.residence_effects, self._plan.valuation.advances_below)

    def _add_planned_activations(self, table: Table, player: Player, moves: Moves) -> float:
        """Gives the most that a card gains which cannot be had as planned yet."""
        plan = self._plan
        waiting = 0.0
        for index in range(plan.count):
            errand = plan.errands[index]
            if errand.gap == NO_GAP or not errand.is_settled:
                continue
            move = _as_it_is_now(table, player, errand.move)
            if _is_open(table, player, move):
                toll = 0.0 if has_flag(move, LOBBYING) else float(table.crowd(slot_of(move)))
                expected = 0.0 if has_flag(errand.move, LOBBYING) else errand.toll
                change = plan.gain_of_money(expected - toll)
                moves.add_rated(move, change + self._haste(table, player, move, errand.gain))
            else:
                waiting = max(waiting, errand.gain)
                first = moves.count
                _add_activations_at(table, player, errand.gap, moves)
                self._rate_takings_back(table, player, moves, first)
        return waiting

    def _add_cashing(self, table: Table, player: Player, moves: Moves, waiting: float) -> None:
        plan = self._plan
        for index in range(plan.count):
            errand = plan.errands[index]
            if errand.gap == NO_GAP:
                continue
            move = cash(player.seat, errand.gap, _most_crowded(table, errand.gap))
            pounds = float(cash_due(player, table.crowd(slot_of(move))))
            rating = self._haste_to_cash(table, move)
            if not errand.is_settled:
                rating += plan.gain_of_money(pounds - errand.cash)
                rating += plan.tactics.cash_to_pay * waiting
            elif waiting > 0.0:
                rating = self._rate_taking_back(table, player, move)
            else:
                change = plan.gain_of_money(pounds - errand.cash) - errand.gain
                rating += self._counted(change, _LIKELY_LOSS)
            moves.add_rated(move, rating)

    def _rate_takings_back(self, table: Table, player: Player, moves: Moves, first: i64) -> None:
        for index in range(first, moves.count):
            moves.ratings[index] = self._rate_taking_back(table, player, moves.moves[index])

    def _rate_taking_back(self, table: Table, player: Player, move: i64) -> float:
        plan = self._plan
        trial, slot = plan.trial, slot_of(move)
        errand = plan.errand_at(gap_of(move))
        if kind_of(move) == CASH:
            plan.leave_out(table, errand, NO_SLOT)
            trial.money += float(cash_due(player, table.crowd(slot)))
            return self._counted(self._change(), _LIKELY_LOSS) + self._haste_to_cash(table, move)
        plan.leave_out(table, errand, slot)
        if _builds_over_idle(table, player, move):
            trial.idle = trial.idle.minus(table.figures.cards[building_of(move)])
        plan.carry_out(table, trial, move, float(table.crowd(slot)))
        change = self._change()
        if trial.lobbying_left < 0:
            change -= _NEEDLESS
        gain = change
        if errand is not None and errand.is_settled:
            gain += errand.gain
        haste = self._haste(table, player, move, max(gain, 0.0))
        return self._counted(change, _LIKELY_LOSS) + haste

    def _haste(self, table: Table, player: Player, move: i64, gain: float) -> float:
        """Of an activation that gains so much."""
        plan, slot = self._plan, slot_of(move)
        tactics, card = plan.tactics, table.card_in(slot)
        haste = tactics.activating
        if card.kind == BUILDING:
            haste += tactics.building_early
        if not has_flag(move, LOBBYING):
            haste += tactics.toll_now * plan.crowds.rivals[slot]
        if card.kind == CHARACTER and not card.has_token:
            return haste
        threat = plan.crowds.threat(table, player, slot)
        if card.kind == CHARACTER:
            tokens = float(table.market.token_counts[slot])
            return haste + tactics.token_urgency * gain * threat / (threat + tokens)
        return haste + (tactics.card_urgency * gain + tactics.denial) * threat / (threat + 1.0)

    def _haste_to_cash(self, table: Table, move: i64) -> float:
        plan, slot, gap = self._plan, slot_of(move), gap_of(move)
        tactics = plan.tactics
        if slot == NO_SLOT:
            return tactics.cashing
        cleared = plan.taken[FIRST_SLOT[gap]] + plan.taken[SECOND_SLOT[gap]]
        return (
            tactics.cashing
            + tactics.cash_now * plan.crowds.rivals[slot]
            + tactics.cash_later * plan.crowds.coming * GAPS_AROUND[slot]
            + tactics.cash_to_clear * float(cleared)
        )


def _can_only_pass(table: Table, player: Player, empty: Moves) -> bool:
    """Of a player who has no worker to place or take back. The list is left empty."""
    add_uses(player, empty)
    add_event_card_uses(table, player, empty)
    count = empty.count
    empty.clear()
    return count == 0


def _recruits(table: Table, option: i64) -> bool:
    card = table.event_card()
    return card.power == TRADE and card.options[option].gain.workers != 0


def _choose(estate: Estate, choice: i64) -> None:
    if choice == ADVANCE:
        estate.residence += 1
    elif choice == SCORE:
        estate.score(estate.figures.residence[estate.residence])
    elif choice == TAKE_WORKER:
        estate.bonuses = MONEY_BONUS
        estate.recruit(1)
    else:
        estate.bonuses = WORKER_BONUS
        estate.money += float(estate.figures.bonus_money)


def _as_it_is_now(table: Table, player: Player, planned: i64) -> i64:
    """A planned activation, if it is the first to be made."""
    slot = slot_of(planned)
    card = table.card_in(slot)
    move = with_building(activate(player.seat, gap_of(planned), slot), building_of(planned))
    if has_flag(planned, LOBBYING) and player.lobbying_left > 0 and table.crowd(slot) > 0:
        move |= LOBBYING
    return with_best_token(table, player, card, move, 0) if card.has_token else move


def _is_open(table: Table, player: Player, move: i64) -> bool:
    """Whether an activation can be paid for, and wastes no building's use."""
    card = table.card_in(slot_of(move))
    crowd = 0 if has_flag(move, LOBBYING) else table.crowd(slot_of(move))
    price = price_due(player, card, crowd, building_of(move))
    if not can_pay(player, card.once.pay, value_of(move), price, 0):
        return False
    return not _builds_over_idle(table, player, move)


def _builds_over_idle(table: Table, player: Player, move: i64) -> bool:
    old = building_of(move)
    if old == NO_CARD or len(table.figures.cards[old].options) == 0:
        return False
    return has_flag(move, OVER_UNUSED) or player.buildings.used[player.buildings.index_of(old)] == 0


def _add_activations_at(table: Table, player: Player, gap: i64, moves: Moves) -> None:
    if table.market.cards[FIRST_SLOT[gap]] != NO_CARD:
        add_activations(table, player, gap, FIRST_SLOT[gap], moves)
    if table.market.cards[SECOND_SLOT[gap]] != NO_CARD:
        add_activations(table, player, gap, SECOND_SLOT[gap], moves)


def _most_crowded(table: Table, gap: i64) -> i64:
    """Of the slots beside a gap that hold a card; NO_SLOT if neither does."""
    first, second, cards = FIRST_SLOT[gap], SECOND_SLOT[gap], table.market.cards
    if cards[first] == NO_CARD:
        return NO_SLOT if cards[second] == NO_CARD else second
    if cards[second] != NO_CARD and table.workers_around[second] > table.workers_around[first]:
        return second
    return first
