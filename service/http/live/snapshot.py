"""A stored game at one version, and what each viewer may be told of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import is_
from typing import NamedTuple, Self

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event, PlayerStep, Round, StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.notation.chain import Receipt, chained
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import LineOfPlay
from tablelog.domain.record.numbering import line_of_play, played_on
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.projections.withheld_words import withholds_words, without_words
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.moves import as_moves


class Play(NamedTuple):
    """The steps and round lines by which a hosted game has gone on."""

    entries: tuple[Entry, ...]
    links: tuple[str, ...]


@dataclass(eq=False, repr=False)
class Snapshot:
    """Never changes, so any thread may read it."""

    game_id: str
    record: Record
    links: tuple[str, ...]
    run: Run
    finished: bool
    hosted: bool
    cuts: tuple[int, ...]
    stream_version: int
    token_hashes: dict[int, str]
    calls_heard: dict[int, int]

    def __post_init__(self) -> None:
        self.setup, self.version = self.record.setup, len(self.links) - 1
        self._line: LineOfPlay | None = None
        self._states: dict[int, Json] = {}  # by viewer

    @classmethod
    def of(cls, game_id: str, game: GameAggregate, earlier: Snapshot | None = None) -> Self:
        host = game.host
        snapshot = cls(
            game_id,
            game.record,
            tuple(game.links),
            host.run.copy(),
            host.finished,
            game.is_hosted,
            game.cuts,
            game.version,
            dict(game.token_hashes),
            dict(game.calls_heard),
        )
        if earlier and earlier._line and (play := snapshot.play_since(earlier)):
            snapshot._line = played_on(earlier._line, play.entries)
        return snapshot

    def play_since(self, earlier: Snapshot) -> Play | None:
        """None if anything else has happened to the record, or it was loaded anew."""
        old, new = earlier.record, self.record
        play = Play(new.entries[len(old.entries) :], self.links[len(earlier.links) :])
        goes_on = (
            earlier.hosted
            and not earlier.finished
            and old.header is new.header
            and len(old.entries) <= len(new.entries)
            and all(map(is_, old.entries, new.entries))
            and all(isinstance(entry.event, StepEvent | Round) for entry in play.entries)
        )
        return play if goes_on else None

    def after(self, play: Play) -> Self:
        """Reads as the later snapshot that gave `play`."""
        run = self.run.copy()
        for entry in play.entries:
            run.take(entry.event)
        record, links = self.record.extended(play.entries), self.links + play.links
        later = replace(self, record=record, links=links, run=run, finished=run.finished)
        later.rulings = self.rulings
        later._line = self._line and played_on(self._line, play.entries)
        return later

    @cached_property
    def rulings(self) -> int:
        return len(self.record.rulings)

    @cached_property
    def secret(self) -> bool:
        return self.hosted and is_running(self.record.entries)

    @cached_property
    def withholds_words(self) -> bool:
        # A game that is not hosted has no seats' tokens, so only officials are told of it.
        return self.hosted and withholds_words(self.record)

    def readable(self, event: Event, viewer: int) -> Event:
        """With only the words that the viewer may read by now."""
        if isinstance(event, StepEvent) or not self.withholds_words:
            return event
        return without_words(self.setup, event, viewer)

    @cached_property
    def _moves(self) -> dict[str, StepEvent]:
        if self.finished or not self.hosted:
            return {}
        legal = self.run.rules.moves.legal(self.run.table, True)
        return {write_event(self.setup, move): move for move in legal}

    @property
    def line(self) -> LineOfPlay:
        if self._line is None:
            self._line = line_of_play(self.record)
        return self._line

    @cached_property
    def audit(self) -> Audit:
        return audit_of(Judgement(self.record))

    @cached_property
    def official(self) -> Totals:
        """The totals with what rulings have added or taken off."""
        if self.rulings and self.audit.official:
            return self.audit.official
        return self._scores

    @cached_property
    def _scores(self) -> Totals:
        return self.run.scores_by_name()

    @cached_property
    def _chained(self) -> Sequence[Entry]:
        entries = self.record.entries
        return entries if len(entries) == self.version else chained(entries)

    def alike(self, viewer: int) -> int:
        """A viewer who sees the same but for the moves. Without hidden hands, one serves all."""
        return viewer if self.setup.rules.view.HIDES_HANDS else PUBLIC

    def alike_since(self, viewer: int, version: int) -> int:
        """The same for the lines past a version: all see alike a move that is made openly."""
        is_open = self.version == version + 1 and self._ends_in_an_open_move
        return PUBLIC if is_open else self.alike(viewer)

    @cached_property
    def _ends_in_an_open_move(self) -> bool:
        """Not the last of a round, whose scoring is drawn with each viewer's own cards."""
        last = self._chained[-1].event
        if not self.hosted or self.run.table.over or not isinstance(last, PlayerStep):
            return False
        return seen_at_the_time(self.setup, last, PUBLIC) == last

    def state(self, viewer: int) -> Json:
        viewer = self.alike(viewer)
        if viewer not in self._states:
            state = dict(self.run.rules.view.state(self.run.table, viewer))
            self._states[viewer] = {**state, "to_move": []} if self.finished else state
        return self._states[viewer]

    @cached_property
    def receipt(self) -> str:
        head = bytes.fromhex(self.links[-1])
        return str(Receipt.at(self.version, head))

    @cached_property
    def _result(self) -> Json | None:
        if not self.finished:
            return None
        return {key: getattr(self.audit, key) for key in ("official", "places", "outcomes")}

    def moves(self, viewer: int) -> dict[str, StepEvent]:
        """By their text. Another seat's moves would give its hand away."""
        return self._moves if viewer == EVERYTHING else self._moves_by_seat.get(viewer, {})

    @cached_property
    def _moves_by_seat(self) -> dict[int | None, dict[str, StepEvent]]:
        found: dict[int | None, dict[str, StepEvent]] = {}
        for text, move in self._moves.items():
            found.setdefault(move.seat, {})[text] = move
        return found

    def view(self, viewer: int) -> Json:
        moves = as_moves(self.setup, self.run.table, self.moves(viewer).values())
        details = [move.as_json() for move in moves]
        return self.brief_view(viewer) | {"state": self.state(viewer), "details": details}

    def brief_view(self, viewer: int) -> Json:
        """For a page, which gets the table drawn."""
        setup, state = self.setup, self.state(viewer)
        return {
            "id": self.game_id,
            "game": setup.rules.name,
            "seat": setup.players[viewer] if viewer >= 0 else None,
            "state": {"round": state["round"], "to_move": state["to_move"]},
            "scores": self._scores,
            "moves": list(self.moves(viewer)),
            "version": self.version,
            "finished": self.finished,
            "result": self._result,
            "receipt": self.receipt,
        }

    def lines(self, viewer: int, after: int) -> Iterator[Json]:
        """Each chained line past a version, with the cards that the viewer saw at the time."""
        # Notes and inserted lines move a line down among the moments, and nothing moves it up.
        refs = {id(moment.entry): moment.ref for moment in self.line.moments[after:]}
        for version, entry in enumerate(self._chained[after:], after + 1):
            seen = self.readable(seen_at_the_time(self.setup, entry.event, viewer), viewer)
            yield self._as_json(entry, version, refs[id(entry)], seen)

    def _as_json(self, entry: Entry, version: int, ref: Ref | None, event: Event) -> Json:
        setup, meta = self.setup, entry.meta or {}
        step = event if isinstance(event, StepEvent) else None
        return {
            "version": version,
            "step": str(ref) if step else None,
            "player": setup.name(step.seat) if step else None,
            "text": write_event(setup, event),
            "words": setup.rules.messages.narrate(setup, step) if step else None,
            "acted_by": entry.acted_by,
            "at": meta.get("at"),
        }
