"""The engine's state for a referee's table that has no unknowns. Faults are taken as played."""

from __future__ import annotations

from tablelog.domain.engine.state import NOBODY
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.spyrium.actions import UNKNOWN_CARD, UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.bridge.figures import Resolved, resolved
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.engine import player as engine
from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.market import MOST_TOKENS
from tablelog.domain.spyrium.engine.move import HIGHEST_TOKEN
from tablelog.domain.spyrium.engine.opening import UNKNOWN
from tablelog.domain.spyrium.engine.state import SpyriumState
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table

_BONUSES = {None: engine.BONUS_TO_COME, "worker": engine.TOOK_WORKER, "money": engine.TOOK_MONEY}


def state_of(table: Table) -> SpyriumState:
    numbers = resolved(table.conditions)
    state = SpyriumState(numbers.figures)
    state.round, state.over, state.turn = table.round, table.over, table.turn
    state.chooser = NOBODY if table.chooser is None else table.chooser
    state.residence_effects = table.residence_effects
    state.laid_out = table.begun or table.market_laid
    for player in table.players:
        _set_player(state.players[player.seat], player, numbers)
    for gap, seats in enumerate(table.gaps):
        for seat in seats:
            state.add_workers(state.players[seat], gap, 1)
    _set_market(state, table, numbers)
    _set_event_cards(state, table, numbers)
    _set_supply(state, table, numbers)
    return state


def _set_player(target: engine.Player, player: Player, numbers: Resolved) -> None:
    target.money, target.spyrium, target.points = player.money, player.spyrium, player.points
    target.owned_workers, target.workers = player.owned_workers, player.workers
    target.residence, target.tokens = player.residence, player.tokens
    target.bonus = _BONUSES.get(player.bonus, engine.BONUS_LAPSED)
    target.second_bonus = player.second_bonus
    target.second_phase, target.passed = player.second_phase, player.passed
    target.event_card_used = player.event_card_used
    for name in player.buildings:
        target.buildings.add(numbers.cards[name])
    for name in set(player.used):
        for _ in range(min(player.used.count(name), player.buildings.count(name))):
            target.buildings.mark_used(numbers.cards[name])
    for patent in player.patents:
        target.add_patent(numbers.figures.cards[numbers.cards[patent.id]])
    target.lobbying_left -= player.powers_used.count(cards.NO_CROWD)
    target.taylorism_left -= player.powers_used.count(cards.USE_AGAIN)
    target.commerce_left -= player.powers_used.count(cards.KEEP_TOKENS)


def _set_market(state: SpyriumState, table: Table, numbers: Resolved) -> None:
    for slot, laid in enumerate(table.market):
        if laid:
            state.market.lay(slot, numbers.cards[laid.card])
            for token in _tokens_in_play(laid, table.figures.cards[laid.card]):
                state.market.add_token(slot, token)


def _set_event_cards(state: SpyriumState, table: Table, numbers: Resolved) -> None:
    def numbered(laid: Laid | None) -> tuple[int, int]:
        if laid is None or laid == UNKNOWN_CARD:
            return NO_CARD, 0
        tokens = _tokens_in_play(laid, table.figures.event_cards[laid.card]) or (0,)
        return numbers.event_cards[laid.card], UNKNOWN if tokens[0] == UNKNOWN_TOKEN else tokens[0]

    state.current, state.current_token = numbered(table.current)
    state.future, state.future_token = numbered(table.future)
    state.announced, state.announced_token = numbered(table.dealt.announced)
    state.future_laid = table.future is not None


def _tokens_in_play(laid: Laid, card: cards.Card) -> tuple[int, ...]:
    """Of those that a faulty line has laid, the referee lets only these be taken."""
    if not card.token:
        return ()
    tokens = laid.tokens if card.kind == cards.CHARACTER else laid.tokens[:1]
    if len(tokens) > MOST_TOKENS or max(tokens, default=0) > HIGHEST_TOKEN:
        raise TablelogError(
            Message(
                "bots cannot play on from here, since no game has the tokens that are written for "
                "{card}. The audit shows the fault, and a ruling can correct it",
                card=card_name(laid.card),
            )
        )
    return tokens


def _set_supply(state: SpyriumState, table: Table, numbers: Resolved) -> None:
    supply, decks = state.supply, table.figures.decks
    piles = {deck: numbers.figures.pile_of(decks.index(deck) + 1) for deck in set(decks)}
    for deck, name in table.dealt.cards:
        supply.take_card(piles[deck], numbers.cards[name])
    for token in table.dealt.tokens:
        supply.take_token(token)
    for name in table.dealt.event_cards:
        if name in numbers.event_cards:
            supply.event_cards_left[numbers.event_cards[name]] = 0
    if state.current != NO_CARD:  # The referee notes one that no line gives when the round ends.
        supply.event_cards_left[state.current] = 0
