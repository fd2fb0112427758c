"""A table with the rules that play it on."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import NOBODY, OnlyWorld, Worlds
from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.chance import lay_out
from tablelog.domain.spyrium.engine.figures import Figures
from tablelog.domain.spyrium.engine.legal import add_legal_moves
from tablelog.domain.spyrium.engine.opening import Opening
from tablelog.domain.spyrium.engine.play import play_move
from tablelog.domain.spyrium.engine.rounds import open_round
from tablelog.domain.spyrium.engine.scoring import end_points
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.terms import Terms


@final
class SpyriumState(Table):
    def __init__(self, figures: Figures) -> None:
        super().__init__(figures)
        self._terms = Terms()

    def copy(self) -> SpyriumState:
        other = SpyriumState(self.figures)
        other.copy_from(self)
        return other

    def deal(self, dice: Dice) -> None:
        if self.is_finished():
            return
        if self.over:
            open_round(self)
        if not self.laid_out:
            lay_out(self, dice)

    def decider(self) -> i64:
        if self.over or not self.laid_out or self.current == NO_CARD:
            return NOBODY
        return self.turn if self.chooser == NOBODY else self.chooser

    def list_moves(self, seat: i64, moves: Moves) -> None:
        moves.clear()
        if seat != NOBODY and seat == self.decider():
            add_legal_moves(self, self.players[seat], moves)

    def play(self, move: i64) -> None:
        play_move(self, move, self._terms)

    def score(self, seat: i64) -> i64:
        player = self.players[seat]
        return player.points + end_points(player) if self.is_finished() else player.points

    def worlds_of(self, seat: i64) -> Worlds:
        seen = self.copy()
        seen.script = vec[Opening]()
        return OnlyWorld(seen)
