"""The games that a table leaves out: what they are called, and who lacks them."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold
from tablelog.projections.standings.counting import BYE, LeftOut, Reason
from tablelog.projections.standings.names import by_table_and_players, source_id

# A table that leaves out such a game is incomplete. The other reasons are in order.
_ERRORS = (Reason.UNREADABLE, Reason.DAMAGED, Reason.ALTERED, Reason.CONTRADICTED)
# Every row lacks a game of unknown players. To list all would take rows times games.
_UNKNOWN_IN_A_ROW = 20
_REASONS = {
    Reason.UNREADABLE: Message("unreadable"),
    Reason.ALTERED: Message("altered"),
    Reason.DAMAGED: Message("damaged"),
    Reason.BRANCH: Message("branch"),
    Reason.ELSEWHERE: Message("elsewhere"),
    Reason.DUPLICATE: Message("duplicate"),
    Reason.CONTRADICTED: Message("contradicted"),
    Reason.REPLACED: Message("replaced"),
    Reason.TAKEN_BACK: Message("taken back"),
    Reason.UNFINISHED: Message("unfinished"),
    Reason.VOID: Message("void"),
    Reason.NO_RESULT: Message("no result"),
}


class NotCounted(NamedTuple):
    game: LeftOut
    is_stored: bool

    @classmethod
    def of(cls, game: LeftOut, stored_ids: Container[str]) -> NotCounted:
        return cls(game, game.source in stored_ids or game.reason is Reason.DAMAGED)

    @property
    def is_error(self) -> bool:
        return self.game.reason in _ERRORS

    @property
    def name(self) -> str:
        if self.is_stored:
            return by_table_and_players(self.game.title, self.game.players)
        if self.game.source == BYE:
            return self.game.title or BYE
        return self.game.source

    @property
    def reason(self) -> Message:
        return _REASONS[self.game.reason]

    def line(self, *, with_ids: bool = False) -> Message:
        game, name = self.game, self.name
        if game.source != BYE and (with_ids or not self.is_stored):
            name = titled(game.title, game.source)
        return Message(
            "{game}: {reason}; {detail}", game=name, reason=self.reason, detail=game.detail
        )

    def as_json(self) -> Json:
        return {**self.game._asdict(), "source": source_id(self.game.source)}


def titled(title: Message, source: str) -> str:
    if not title:
        return source
    return Message("{title} [{source}]", title=title, source=source)


class MissedGames:
    """By player. A record that could not be read may be anyone's."""

    def __init__(
        self,
        own: Iterable[NotCounted],
        of_any_table: Sequence[NotCounted],
        person: Callable[[str], str],
    ) -> None:
        self._by_player: dict[str, list[NotCounted]] = {}
        unknown = []
        for each in own:
            if each.game.reason is Reason.ELSEWHERE:
                continue
            if not each.game.players:
                unknown.append(each)
            for player in {fold(person(name)) for name in each.game.players}:
                self._by_player.setdefault(player, []).append(each)
        self._anyones = [*unknown, *of_any_table[:_UNKNOWN_IN_A_ROW]][:_UNKNOWN_IN_A_ROW]
        self.unlisted = len(unknown) + len(of_any_table) - len(self._anyones)

    def of(self, player: str) -> list[NotCounted]:
        """Without the `unlisted` ones."""
        missed = [*self._anyones, *self._by_player.get(fold(player), ())]
        return sorted(missed, key=lambda each: each.game.source)
