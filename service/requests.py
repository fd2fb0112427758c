"""A command that comes over a network: it may be late, or come twice, and must act at most once."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from tablelog.domain.aggregate.game import Addition, Answer, GameAggregate, Refused
from tablelog.domain.errors import ConflictError, IllegalMoveError, TablelogError
from tablelog.domain.events.lines import Claim, Event, StepEvent
from tablelog.domain.events.own_phrases import AN_OFFICIAL
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt, chained
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import is_hosted
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.normalising import tidy

KEPT_REFUSALS = 500  # for one seat in one game


class UnknownTokenError(TablelogError):
    code = "unauthorised"

    def __init__(self) -> None:
        super().__init__(
            Message(
                "This token is not valid here. It is for another game or route, or has been "
                "replaced."
            )
        )


class ForbiddenError(TablelogError):
    """A seat asks for what is not its own."""

    code = "forbidden"


class StaleError(TablelogError):
    """The game is not as the sender last saw it."""

    code = "stale"


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


class Request(NamedTuple):
    seat: int | None = None  # of the sender; None for an official
    token: str = ""
    key: str | None = None  # a repeat has the same
    version: int | None = None  # of the game, as the sender last saw it
    receipt: Receipt | None = None  # of the same; it also tells if a line has been edited since

    def acted_by(self, event: Event, by: str | None, record: Record) -> str | None:
        """Who makes this move in its player's place. Refuses what the sender may not send."""
        if self.seat is None:
            if isinstance(event, StepEvent) and is_hosted(record.entries):
                return tidy(by or "") or AN_OFFICIAL
            return by
        if not isinstance(event, StepEvent) or event.seat != self.seat:
            raise ForbiddenError(Message("A seat's token makes that seat's own moves only."))
        if by is not None:
            raise ForbiddenError(Message("Only an official acts for someone else."))
        return None

    def answer(
        self, game: GameAggregate, text: str, event: Event | None, command: Callable[[], Addition]
    ) -> Answer:
        """Run the command and keep its answer with the game, or give the first answer to this key.

        `text` is what was sent, and `event` is that where it is one line.
        """
        if self.seat is not None and game.token_hashes.get(self.seat) != digest(self.token):
            raise UnknownTokenError
        if self.key is None:
            self._check_version(game, event)
            return command()
        key_hash, text_hash = digest(self.key), digest(text)
        earlier = game.answered.get(self.seat, {})
        if key_hash in earlier:
            if earlier[key_hash].line_hash != text_hash:
                raise ConflictError(
                    Message("Nothing was done: this Idempotency-Key was used for another line.")
                )
            return game.answer_again(earlier[key_hash], event)
        self._check_version(game, event)
        answer: Answer
        try:
            answer = command()
        except IllegalMoveError as error:
            # Kept too: a late copy of the request must not act once the move has become legal.
            if sum(isinstance(each.answer, Refused) for each in earlier.values()) >= KEPT_REFUSALS:
                raise
            answer = Refused(error.message, error.rule, tuple(error.nearest))
        game.answer(self.seat, key_hash, text_hash, answer)
        return answer

    def _check_version(self, game: GameAggregate, event: Event | None) -> None:
        if self.receipt and not _begins_with(game, self.receipt):
            raise StaleError(Message("The record was edited meanwhile, so nothing was done."))
        if self.version is None or self.version == game.chain_length:
            return
        if self.version > game.chain_length:
            raise StaleError(Message("The game is at an earlier point than this page; reload it."))
        since = [entry.event for entry in chained(game.entries)[self.version :]]
        if not isinstance(event, StepEvent) or _bears_on(game.header.setup, since, event):
            raise StaleError(Message("The game has moved on meanwhile, so nothing was done."))


def _begins_with(game: GameAggregate, receipt: Receipt) -> bool:
    if receipt.length > game.chain_length:
        return False
    return Receipt.at(receipt.length, bytes.fromhex(game.links[receipt.length])) == receipt


def _bears_on(setup: Setup, since: list[Event], move: StepEvent) -> bool:
    """Claims, and others' secret choices of the same moment, change nothing that a mover saw."""
    others = [event for event in since if not isinstance(event, Claim)]
    if not others:
        return False
    choosers = [_secret_chooser(setup, event) for event in (*others, move)]
    return None in choosers or len(set(choosers)) < len(choosers)


def _secret_chooser(setup: Setup, event: Event) -> int | None:
    if not isinstance(event, StepEvent) or event.CHANCE:
        return None
    return event.seat if seen_at_the_time(setup, event, PUBLIC) != event else None
