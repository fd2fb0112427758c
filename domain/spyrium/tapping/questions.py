"""The questions that lead to what a player did at a real table, legal or not."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import TypeVar

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.messages import Message
from tablelog.domain.rules.move_interview import Answer, MoveInterview, dont_know
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import (
    COMMERCE,
    LOBBYING,
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Activate,
    Cash,
    Choose,
    Laid,
    Pass,
    PlaceWorker,
    Use,
    UseEventCard,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import BUILDING, CHARACTER, Card
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.messages.card_texts import card_label, trade_text
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import PHASE, USED
from tablelog.domain.spyrium.tapping.forms import cards_by_looks, cards_left
from tablelog.domain.spyrium.tapping.paths import PLAIN_CHOICES, choice_label, slot_label
from tablelog.domain.spyrium.trades import known_token, with_patents, with_token
from tablelog.domain.spyrium.view import card_picture

_ALL_GAPS = range(len(GAPS))
_IN_WHICH_GAP = Message("In which gap?")
_WHICH_WORKER = Message("With the worker from which gap?")

WithToken = TypeVar("WithToken", Activate, UseEventCard)


def ask_move(table: Table, seat: int, interview: MoveInterview) -> PlayerStep:
    return _Questions(table, seat, interview).move()


class _Questions:
    def __init__(self, table: Table, seat: int, interview: MoveInterview) -> None:
        self.table, self.seat, self.player = table, seat, table.players[seat]
        self.interview, self.ask = interview, interview.ask

    def move(self) -> PlayerStep:
        table, seat = self.table, self.seat
        due = [Choose(seat, word) for word in choices.due(table) if seat == table.chooser]
        kinds: list[Answer[Callable[[], PlayerStep]]] = [
            Answer(f"due:{step.choice}", choice_label(table, step), partial(replace, step))
            for step in due
        ]
        actions: list[tuple[str, Message, Callable[[], PlayerStep]]] = [
            ("did:place", Message("Place a worker"), self._placement),
            ("did:cash", Message("Take money"), self._cash),
            ("did:activate", Message("Take a card"), self._activation),
            ("did:use", Message("Use a building"), self._use),
            ("current", Message("Use the event"), self._event),
            ("did:pass", Message("Pass"), partial(Pass, seat)),
        ]
        kinds += [Answer(*action, folded=bool(due)) for action in actions]
        may_choose = seat in table.unknown.may_choose
        kinds.append(Answer("did:choose", Message("Make a choice"), self._choice, not may_choose))
        name = table.conditions.players[seat]
        return self.ask(Message("What did {player} do?", player=name), kinds)()

    def _placement(self) -> PlaceWorker:
        return PlaceWorker(self.seat, self.ask(_IN_WHICH_GAP, _gaps(_ALL_GAPS)))

    def _choice(self) -> Choose:
        answers = [Answer(f"choice:{word}", label, word) for word, label in PLAIN_CHOICES.items()]
        return Choose(self.seat, self.ask(Message("Which?"), answers))

    def _slots(self) -> list[Answer[int]]:
        return [
            Answer(name, slot_label(self.table, slot), slot, folded=laid is None)
            for slot, (name, laid) in enumerate(zip(SLOTS, self.table.market, strict=True))
        ]

    def _cash(self) -> Cash:
        answers: list[Answer[int | None]] = [
            *self._slots(),
            Answer("slot:none", Message("No card"), None),
            *self.interview.if_it_can_be_unsaid("slot", None),
        ]
        slot = self.ask(Message("Beside which card?"), answers)
        near = _ALL_GAPS if slot is None else GAPS_OF_SLOT[slot]
        return Cash(self.seat, self.ask(_WHICH_WORKER, _gaps(near)), slot)

    def _activation(self) -> Activate:
        slot = self.ask(Message("Which card?"), self._slots())
        step = Activate(self.seat, self.ask(_WHICH_WORKER, _gaps(GAPS_OF_SLOT[slot])), slot)
        laid = self.table.market[slot]
        if laid == UNKNOWN_CARD:
            laid = self._unknown_card()
        if laid is None:
            return step
        card = self.table.figures.cards[laid.card]
        step = replace(step, card=card.id)
        if card.kind == BUILDING and ownership.site_counts(self.table, self.player)[-1]:
            step = self._with_site(step)
        if card.token:
            step = self._with_commerce(replace(step, token=self._token(card, laid)))
        return self._with_lobbying(step)

    def _unknown_card(self) -> Laid | None:
        left = cards_left(self.table)
        answers: list[Answer[Laid | None]] = [dont_know("card", None)]
        for card in cards_by_looks(self.table):
            laid, face = Laid(card.id, (UNKNOWN_TOKEN,)), dict(card_picture(card))
            folded = card.id not in left
            answers.append(
                Answer(f"card:{card.id}", card_name(card.id), laid, folded, picture=face)
            )
        return self.ask(Message("Which card lay there?"), answers)

    def _buildings(self) -> list[Answer[str]]:
        """The player's own come first, and those that they cannot own are folded."""
        table, own = self.table, self.player.buildings
        possible = {*own, *(card.id for card in ownership.possible_buildings(table, self.player))}
        every = [card.id for card in table.figures.cards.values() if card.kind == BUILDING]
        return [
            Answer(
                f"p{self.seat + 1} {name}",
                card_label(table.conditions, name, brief=True),
                name,
                folded=name not in possible,
            )
            for name in sorted(every, key=lambda name: (name not in own, name))
        ]

    def _with_site(self, step: Activate) -> Activate:
        answers = [
            Answer("site:new", Message("On a new site"), replace(step, new_site=True)),
            *self.interview.if_it_can_be_unsaid("site", step),
        ]
        for building in self._buildings():
            old = building.value
            over, label = (
                replace(step, replacing=old),
                Message("In place of {old}", old=card_name(old)),
            )
            is_one_of_many = self.interview.below_a_hole and old not in self.player.buildings
            answers.append(Answer(f"over:{old}", label, over, building.folded or is_one_of_many))
            if old in self.player.used and self.player.unused(old) > 0:
                label = Message("In place of the unused {old}", old=card_name(old))
                answers.append(Answer(f"unused:{old}", label, replace(over, unused=True)))
        return self.ask(Message("Where was it built?"), answers)

    def _token(self, card: Card, laid: Laid) -> int | None:
        """As the line names it. Only a token that lies on the card can be taken from it."""
        values = sorted(set(laid.tokens))
        if UNKNOWN_TOKEN in values:
            values = list(self.table.figures.token_values)
        elif card.kind != CHARACTER or not values:
            return None
        elif len(values) == 1:
            return values[0]
        answers: list[Answer[int | None]] = [
            Answer(f"token:{value}", Message("Token {value}", value=value), value)
            for value in values
        ]
        if card.kind != CHARACTER or self.interview.below_a_hole:
            answers.append(dont_know("token", None))
        return self.ask(Message("Which token?"), answers)

    def _may_own(self, power: str) -> bool:
        """Used up or not: a player can invoke a patent too often."""
        patents = (*self.player.patents, *ownership.possible_patents(self.table, self.player))
        return any(patent.power.kind == power for patent in patents)

    def _with_commerce(self, step: WithToken) -> WithToken:
        if not self._may_own(cards.KEEP_TOKENS):
            return step
        answers = [Answer("as:shown", Message("What it shows"), replace(step, without=(COMMERCE,)))]
        for value in self.table.figures.token_values:
            label = Message("As a {value}, by commerce", value=value)
            answers.append(Answer(f"as:{value}", label, replace(step, counted_as=value)))
        answers += self.interview.if_it_can_be_unsaid("as", step)
        return self.ask(Message("What did the token count as?"), answers)

    def _with_lobbying(self, step: Activate) -> Activate:
        table = self.table
        may_be_crowded = table.crowd(step.slot, self.seat, step.gap) or table.unknown.workers
        if not (may_be_crowded and self._may_own(cards.NO_CROWD)):
            return step
        denied = replace(step, without=(LOBBYING, *step.without))
        answers = [
            Answer("lobbying:no", Message("Without lobbying"), denied),
            Answer("lobbying:yes", Message("By lobbying"), replace(step, lobbying=True)),
            *self.interview.if_it_can_be_unsaid("lobbying", step),
        ]
        return self.ask(Message("Was lobbying used?"), answers)

    def _building_and_option(self) -> tuple[str, int | None]:
        name = self.ask(Message("Which building?"), self._buildings())
        return name, self._option(self.table.figures.cards[name])

    def _option(self, card: Card, token: int | None = None) -> int | None:
        if len(card.options) < 2:
            return None
        trades = [with_patents(self.player, card, trade) for trade in card.options]
        answers: list[Answer[int | None]] = [
            Answer(f"option:{number}", trade_text(with_token(trade, token)), number)
            for number, trade in enumerate(trades, 1)
        ]
        answers += self.interview.if_it_can_be_unsaid("option", None)
        return self.ask(Message("For what?"), answers)

    def _use(self) -> Use:
        step = Use(self.seat, *self._building_and_option())
        may_be_used = self.player.copies_used(step.building) or USED in self.player.unknown.parts
        if not (may_be_used and self._may_own(cards.USE_AGAIN)):
            return step
        answers = [
            Answer("again:no", Message("Without taylorism"), step),
            Answer("again:yes", Message("Again, by taylorism"), replace(step, taylorism=True)),
            *self.interview.if_it_can_be_unsaid("again", step),
        ]
        return self.ask(Message("Was taylorism used?"), answers)

    def _event(self) -> UseEventCard:
        step, card = UseEventCard(self.seat), self.table.event_card
        if card is None or card.power.kind == cards.PLACE:
            gaps: list[Answer[int | None]] = [*_gaps(_ALL_GAPS)]
            if card is None:
                gaps.insert(0, Answer("gap:none", Message("No worker was placed"), None))
            gaps += self.interview.if_it_can_be_unsaid("gap", None)
            step = replace(step, gap=self.ask(Message("Where did it place a worker?"), gaps))
        elif card.power.kind == cards.USE_AGAIN:
            building, option = self._building_and_option()
            step = replace(step, building=building, option=option)
        else:
            step = replace(step, option=self._option(card, known_token(self.table.current)))
        if card and card.token:
            step = self._with_commerce(step)
        if self.player.second_phase and PHASE not in self.player.unknown.parts:
            return step
        answers = [
            Answer("switch:no", Message("Stay in this phase"), step),
            Answer("switch:yes", Message("End Phase I"), replace(step, switch=True)),
            *self.interview.if_it_can_be_unsaid("switch", step),
        ]
        return self.ask(Message("And then?"), answers)


def _gaps(likely: Collection[int]) -> list[Answer[int]]:
    return [Answer(name, name, gap, folded=gap not in likely) for gap, name in enumerate(GAPS)]
