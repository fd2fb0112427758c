"""The edition's figures and the game's options and seats, which no move changes."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import CHARACTER, Card


@final
class Figures:
    def __init__(
        self,
        *,
        seats: i64,
        starter: i64,
        cards: list[Card],
        event_cards: list[Card],
        decks: list[int],
        copies: list[int],
        residence: list[int],
        most_workers: i64,
        site: i64,
        discount: i64,
        discount_off_crowd: bool,
        most_patent_points: i64,
        token_values: list[int],
        tokens_each: i64,
        first_bonus_points: i64,
        second_bonus_points: i64,
        bonus_money: i64,
    ) -> None:
        self.seats = seats
        self.starter = starter  # the seat that starts round 1
        self.rounds: i64 = len(decks)
        self.cards = vec[Card](cards)
        self.event_cards = vec[Card](event_cards)
        self.decks = vec[i64](decks)  # by round, from 0: the number of its deck
        self.copies = vec[i64](copies)  # at `pile_of(round) + card`: how many its deck has
        self.residence = vec[i64](residence)  # by space of the track: its value
        self.most_workers = most_workers
        self.site = site
        self.discount = discount
        self.discount_off_crowd = discount_off_crowd
        self.most_patent_points = most_patent_points
        self.token_values = vec[i64](token_values)
        self.tokens_each = tokens_each
        self.first_bonus_points = first_bonus_points
        self.second_bonus_points = second_bonus_points
        self.bonus_money = bonus_money

    def pile_of(self, round_number: i64) -> i64:
        """Where the round's deck starts in `copies`, and in `Supply.cards_left`."""
        return self.decks[round_number - 1] * len(self.cards)

    def starter_of(self, round_number: i64) -> i64:
        return (self.starter + round_number - 1) % self.seats

    def tokens_due(self, card: Card) -> i64:
        if not card.has_token:
            return 0
        if card.kind == CHARACTER:
            return self.seats - 1
        return 1
