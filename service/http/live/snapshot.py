"""A stored game at one version, and what each viewer may be told of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event, StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.notation.chain import Receipt, chained
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import LineOfPlay
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import Entry
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.rules.viewers import PUBLIC, sees
from tablelog.projections.withheld_words import withholds_words, without_words
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.moves import as_moves


class Snapshot:
    """Never changes, so any thread may read it."""

    def __init__(self, game_id: str, game: GameAggregate) -> None:
        self.game_id, self.record, self.setup = game_id, game.record, game.header.setup
        self.links, self.stream_version = tuple(game.links), game.version
        self.run, self.finished = game.host.run.copy(), game.host.finished
        self.version, self.cuts = game.chain_length, game.cuts
        self.token_hashes = dict(game.token_hashes)
        self.hosted = game.is_hosted

    @cached_property
    def secret(self) -> bool:
        return self.hosted and is_running(self.record.entries)

    @cached_property
    def withholds_words(self) -> bool:
        # A game that is not hosted has no seats' tokens, so only officials are told of it.
        return self.hosted and withholds_words(self.record)

    def readable(self, event: Event, viewer: int) -> Event:
        """With only the words that the viewer may read by now."""
        return without_words(self.setup, event, viewer) if self.withholds_words else event

    @cached_property
    def _moves(self) -> Sequence[StepEvent]:
        if self.finished or not self.hosted:
            return ()
        return self.run.rules.moves.legal(self.run.table, True)

    @cached_property
    def line(self) -> LineOfPlay:
        return line_of_play(self.record)

    @cached_property
    def _refs(self) -> dict[int, Ref | None]:
        return {id(m.entry): m.ref for m in self.line.moments}

    @cached_property
    def audit(self) -> Audit:
        return audit_of(Judgement(self.record))

    @cached_property
    def official(self) -> Totals:
        """The totals with what rulings have added or taken off."""
        if self.record.rulings and self.audit.official:
            return self.audit.official
        return self.run.scores_by_name()

    @cached_property
    def _chained(self) -> list[Entry]:
        return chained(self.record.entries)

    @cached_property
    def _open_state(self) -> Json | None:
        """The host salts each secret line. Without any, one view serves the whole table."""
        hides = not self.hosted or any("salt" in (entry.meta or ()) for entry in self._chained)
        return None if hides else dict(self.run.rules.view.state(self.run.table, PUBLIC))

    def state(self, viewer: int) -> Json:
        state = self._open_state or dict(self.run.rules.view.state(self.run.table, viewer))
        return {**state, "to_move": []} if self.finished else state

    @cached_property
    def _receipt(self) -> str:
        head = bytes.fromhex(self.links[-1])
        return str(Receipt.at(self.version, head))

    @cached_property
    def _result(self) -> Json | None:
        if not self.finished:
            return None
        return {key: getattr(self.audit, key) for key in ("official", "places", "outcomes")}

    def moves(self, viewer: int) -> list[StepEvent]:
        """Another seat's moves would give its hand away."""
        return [move for move in self._moves if sees(viewer, move.seat)]

    def view(self, viewer: int) -> Json:
        setup, run = self.setup, self.run
        moves = as_moves(setup, run.table, self.moves(viewer))
        return {
            "id": self.game_id,
            "game": setup.rules.name,
            "seat": setup.players[viewer] if viewer >= 0 else None,
            "state": self.state(viewer),
            "scores": run.scores_by_name(),
            "moves": [move.text for move in moves],
            "details": [move.as_json() for move in moves],
            "version": self.version,
            "finished": self.finished,
            "result": self._result,
            "receipt": self._receipt,
        }

    def lines(self, viewer: int, after: int) -> Iterator[Json]:
        """Each chained line past a version, with the cards that the viewer saw at the time."""
        for version, entry in enumerate(self._chained[after:], after + 1):
            seen = seen_at_the_time(self.setup, entry.event, viewer)
            yield self._line(entry, version, self.readable(seen, viewer))

    def _line(self, entry: Entry, version: int, event: Event) -> Json:
        setup, meta = self.setup, entry.meta or {}
        step = event if isinstance(event, StepEvent) else None
        return {
            "version": version,
            "step": str(self._refs[id(entry)]) if step else None,
            "player": setup.name(step.seat) if step else None,
            "text": write_event(setup, event),
            "words": setup.rules.messages.narrate(setup, step) if step else None,
            "acted_by": meta.get("by"),
            "at": meta.get("at"),
        }
