"""Carries a table over into another edition, whose figures hold from there on."""

from __future__ import annotations

from collections.abc import Iterator

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import UNKNOWN_TOKEN
from tablelog.domain.spyrium.components.cards import Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table


def table_under(table: Table, conditions: Conditions[Figures]) -> Table:
    """Raises if the table cannot lie so in that edition."""
    figures = conditions.figures
    if obstacle := next(_obstacles(table, figures), None):
        raise TablelogError(obstacle)
    changed = table.copy()
    changed.conditions, changed.figures = conditions, figures
    changed.dealt = table.dealt._replace(
        event_cards=tuple(name for name in table.dealt.event_cards if name in figures.event_cards),
        cards=tuple((deck, name) for deck, name in table.dealt.cards if name in figures.cards),
    )
    for player in changed.players:
        player.patents = tuple(figures.cards[patent.id] for patent in player.patents)
    return changed


def _obstacles(table: Table, figures: Figures) -> Iterator[Message]:
    if figures.decks[: table.round] != table.figures.decks[: table.round]:
        yield Message("its rounds up to round {round} have other decks", round=table.round)
    for card, other in _cards_in_play(table, figures):
        if other is None or other.kind != card.kind:
            yield Message("{card} is in play, and it has no such card", card=card_name(card.id))
        elif other.token != card.token:
            yield Message(
                "{card} is in play, and has tokens in only one of the editions",
                card=card_name(card.id),
            )
    if not _bag_could_give(table.dealt.tokens, figures) and _bag(figures) != _bag(table.figures):
        yield Message("its bag cannot have given the tokens that were drawn")
    for player in table.players:
        yield from _obstacles_of_player(table, player, figures)


def _cards_in_play(table: Table, figures: Figures) -> Iterator[tuple[Card, Card | None]]:
    """Each known one, with the card of the same id in the other edition."""
    own = table.figures
    names = [laid.card for laid in table.market if laid]
    for player in table.players:
        names += [*player.buildings, *(patent.id for patent in player.patents)]
    for name in names:
        if name in own.cards:
            yield own.cards[name], figures.cards.get(name)
    announced = None if table.over else table.dealt.announced
    for laid in (table.current, table.future, announced):
        if laid and laid.card in own.event_cards:
            yield own.event_cards[laid.card], figures.event_cards.get(laid.card)


def _bag(figures: Figures) -> list[int]:
    return list(figures.token_values) * figures.tokens_each


def _bag_could_give(drawn: tuple[int, ...], figures: Figures) -> bool:
    """An empty bag is filled again."""
    tokens = _bag(figures) * (len(drawn) // len(_bag(figures)) + 1)
    return all(drawn.count(n) <= tokens.count(n) for n in set(drawn) - {UNKNOWN_TOKEN})


def _obstacles_of_player(table: Table, player: Player, figures: Figures) -> Iterator[Message]:
    name = table.conditions.players[player.seat]
    if player.residence >= len(figures.residence):
        yield Message("{player} stands beyond the end of its residence track", player=name)
    if player.owned_workers > figures.most_workers:
        yield Message("{player} has more workers than it allows", player=name)
    for own, other in zip(table.figures.bonus_points, figures.bonus_points, strict=True):
        if min(own, other) <= player.points < max(own, other):
            yield Message(
                "{player} has {points} points, and it moves a bonus from {own} points to {other}",
                player=name,
                points=player.points,
                own=own,
                other=other,
            )
