"""The game aggregate. Its commands refuse what must not happen, and only events change it.

A game in a file or in memory is changed through it too, so all refuse the same.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, Self
from uuid import UUID, uuid5

from eventsourcing.domain import Aggregate, CanMutateAggregate

from tablelog.domain.aggregate.branch import BranchAggregate
from tablelog.domain.aggregate.edit_history import EditHistory, How, Splice, fingerprint_of
from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.host import Host
from tablelog.domain.aggregate.kept_refusals import worded_again
from tablelog.domain.aggregate.stored_header import StoredHeader
from tablelog.domain.aggregate.stream import Stream, StreamEvent
from tablelog.domain.aggregate.what_may_be_added import (
    with_dispute,
    with_line,
    with_lines_as_played,
    with_ruling,
)
from tablelog.domain.aggregate.what_may_be_edited import (
    fixed_part,
    insertion,
    next_redo,
    next_undo,
    replacement,
    why_locked,
    with_splice,
)
from tablelog.domain.corrections.corrected import amended, corrected
from tablelog.domain.corrections.seating import Person
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, IllegalMoveError, TablelogError
from tablelog.domain.events.lines import Event as LineEvent
from tablelog.domain.events.lines import Note, Round, StepEvent
from tablelog.domain.events.own_phrases import AN_OFFICIAL, NO_REASON
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import chained, links, next_link
from tablelog.domain.record.branch_edits import Delete, Edit, Extend, Fork, Rename, edited
from tablelog.domain.record.ids import looks_derived
from tablelog.domain.record.record import MAIN, Branch, Entry, Header, Record
from tablelog.domain.record.seeds import is_hosted, is_running
from tablelog.domain.referee.holes import check_known
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.normalising import fold, tidy

_NAMESPACE = UUID("6d0f7c1e-5b0a-4f43-9c57-7461626c656c")
OFFICIALS_STREAM = UUID("0ff1c1a1-5b0a-4f43-9c57-7461626c656c")  # the log of their tokens
LINK_KEY_STREAM = UUID("11c0cce1-5b0a-4f43-9c57-7461626c656c")  # of the key to read-only links
NO_TOKEN = ""  # in place of a hash: the token is revoked, and none has taken its place
_AS_IT_IS = "{text}"  # Not marked, since it has nothing to translate.


class Addition(NamedTuple):
    """A line that a command has added, and where that leaves the game."""

    step: str | None  # its reference, if it has one
    version: int  # how many chained lines the game then has, with what the host has dealt
    finished: bool


class Refused(NamedTuple):
    message: str
    rule: str
    nearest: tuple[str, ...]

    def as_error(self) -> IllegalMoveError:
        message = self.message
        if not isinstance(message, Message):  # A store's English, which could not be worded again.
            message = Message(_AS_IT_IS, text=message)
        return IllegalMoveError(message, self.rule, self.nearest)


Answer = Addition | Refused


class GameAggregate(Stream):
    TOPIC = "record.game"

    class Event(StreamEvent):
        pass

    class Created(Event, Aggregate.Created):
        TOPIC = "record.game-created"
        originator_topic: Literal["record.game"]
        header: Header
        link: str

        @staticmethod
        def upcast_v1_v2(state: Json) -> None:
            state["header"] = StoredHeader.from_text(state["header"])._asdict()
            state["originator_topic"] = GameAggregate.TOPIC
            StreamEvent.upcast_v1_v2(state)

    class Sealed(Event):
        TOPIC = "record.game-sealed"
        seal: Json

        @staticmethod
        def upcast_v1_v2(state: Json) -> None:
            seal = state.copy()
            state.clear()
            state["seal"] = seal
            StreamEvent.upcast_v1_v2(state)

        def apply(self, game: GameAggregate) -> None:
            game.header = game.header._replace(seals=(*game.header.seals, self.seal))

    class HeaderCommented(Event):
        TOPIC = "record.header-commented"
        comments: tuple[tuple[str, str], ...]  # all of them

        def apply(self, game: GameAggregate) -> None:
            game.header = game.header._replace(comments=self.comments)

    class Corrected(Event):
        """The game begins anew under this header. Its lines follow, as after `Created`."""

        TOPIC = "record.game-corrected"
        header: Header  # with only those earlier versions that the game does not have yet
        link: str

        def apply(self, game: GameAggregate) -> None:
            game.header = self.header._replace(earlier=game.header.earlier + self.header.earlier)
            game.entries, game.links, game._host = [], [self.link], None
            game.history = EditHistory()

    class Tapped(Event):
        """The recorder does one thing that can be undone. The events that do it follow."""

        TOPIC = "record.recorder-tapped"
        how: How
        place: int  # as in a `Splice`
        removed: int
        added: int
        continues: bool  # False if the history so far no longer fits the lines
        fingerprint: str  # of the lines afterwards

        def apply(self, game: GameAggregate) -> None:
            removed = tuple(game.entries[self.place : self.place + self.removed])
            way_back = Splice(self.place, self.added, removed)
            history = game.history if self.continues else EditHistory()
            game.history = history.after(self.how, way_back, self.fingerprint)

    class LinesTakenBack(Event):
        """All below the first so many chained lines is gone. What stays of it is added anew."""

        TOPIC = "record.lines-taken-back"
        kept: int
        link: str  # the last that stays, or the header's as it now is

        def apply(self, game: GameAggregate) -> None:
            game.before_edits = (*game.before_edits, tuple(game.entries))
            del game.entries[_end_of_chained(game.entries, self.kept) :]
            game.links[self.kept :] = [self.link]
            game.cuts, game._host = (*game.cuts, self.kept), None

    class BranchesEdited(Event):
        """So that a change to the branches conflicts with a ruling or an edit that it bears on."""

        TOPIC = "record.branches-edited"

    # The host's events are no part of the record, and are never exported.

    class SeedChosen(Event):
        TOPIC = "host.seed-chosen"
        seed: bytes

        def apply(self, game: GameAggregate) -> None:
            game.seeds.append(self.seed)

    class Restored(Event):
        """Retires the game's seeds: the players may have seen them, or what they deal next."""

        TOPIC = "host.game-restored"

        def apply(self, game: GameAggregate) -> None:
            game.retired_seeds = list(game.seeds)

    class TokenIssued(Event):
        TOPIC = "host.token-issued"
        hash: str
        seat: int | None = None  # None for the officials', which have a log of their own

        def apply(self, game: GameAggregate) -> None:
            if self.seat is not None:
                game.token_hashes[self.seat] = self.hash

    class CallHeard(Event):
        """An official is on their way to the table. It is no ruling."""

        TOPIC = "host.call-heard"
        claim: int  # its number
        rulings: int  # how many the game had by then

        def apply(self, game: GameAggregate) -> None:
            game.calls_heard[self.claim] = self.rulings

    class RequestAnswered(Event):
        TOPIC = "host.request-answered"
        seat: int | None  # of the sender; None for an official
        key_hash: str
        line_hash: str
        answer: Answer

        @staticmethod
        def upcast_v1_v2(state: Json) -> None:
            seat, key_hash, line_hash = state.pop("seat"), state.pop("key"), state.pop("line")
            if "refused" in state:
                answer = dict(zip(("message", "rule", "nearest"), state["refused"], strict=True))
            else:
                answer = state.copy()
            state.clear()
            state.update(seat=seat, key_hash=key_hash, line_hash=line_hash, answer=answer)
            StreamEvent.upcast_v1_v2(state)

        def apply(self, game: GameAggregate) -> None:
            game.answered.setdefault(self.seat, {})[self.key_hash] = self
            if isinstance(self.answer, Refused):
                game.refused_at[self.seat, self.key_hash] = game.chain_length

    def __init__(self, id: UUID, header: Header, link: str) -> None:
        super().__init__()
        self.header = header
        self.links.append(link)
        self.branches: dict[str, BranchAggregate] = {}  # by folded name
        self._streams: list[BranchAggregate] = []  # those of deleted branches too
        self.can_host = True  # Only a store keeps the seeds that a host needs.
        self._host: tuple[tuple[int, ...], Host] | None = None  # with what it was made from
        self.seeds: list[bytes] = []
        self.retired_seeds: list[bytes] = []
        self.token_hashes: dict[int, str] = {}  # by seat
        self.calls_heard: dict[int, int] = {}  # `CallHeard.rulings`, by claim
        self.answered: dict[int | None, dict[str, GameAggregate.RequestAnswered]] = {}
        self.refused_at: dict[tuple[int | None, str], int] = {}  # `chain_length`, by seat and key
        self.history = EditHistory()
        self.cuts: tuple[int, ...] = ()  # for each time that lines were taken back, how many stayed
        self.before_edits: tuple[
            tuple[Entry, ...], ...
        ] = ()  # the lines just before each such time

    @staticmethod
    def create_id(game_id: str) -> UUID:
        return uuid5(_NAMESPACE, game_id)

    @classmethod
    def create(cls, record: Record) -> Self:
        """A new game with all that the record holds. Its header must have an id."""
        game = cls(
            id=cls.create_id(record.header.get("id") or ""),
            header=record.header._replace(seals=()),
            link=links(record)[0].hex(),
        )
        game._add_all_of(record)
        return game

    def _add_all_of(self, record: Record) -> None:
        for branch in record.branches.values():  # first, since a ruling may assign one
            self.add_branch(branch)
        for entry in record.entries:
            self.add(entry)
        for seal in record.header.seals:
            self.seal(seal)

    @classmethod
    def holding(cls, record: Record) -> Self:
        """The game of a file or a script. Its lines need no events, since no store takes them."""
        game = cls.create(Record(record.header, ()))
        game.can_host = False
        game.entries, game.links = list(record.entries), [link.hex() for link in links(record)]
        for branch in record.branches.values():
            game.add_branch(branch._replace(entries=()))
            game.stream(branch.name).entries = list(branch.entries)
        return game

    def remember(self, earlier: GameAggregate) -> None:
        """Take over from the same game what a record has no room for."""
        self.answered = {sender: dict(answers) for sender, answers in earlier.answered.items()}
        self.history, self.cuts = earlier.history, earlier.cuts

    @property
    def game_id(self) -> str:
        """The id that people use. `id` is the stream's."""
        return self.header.get("id") or ""

    @property
    def record(self) -> Record:
        branches = {key: stored.branch for key, stored in self.branches.items()}
        return Record(self.header, tuple(self.entries), branches)

    @property
    def chain_length(self) -> int:
        """The version of the game as its users count: `version` counts the stream's events."""
        return len(self.links) - 1

    @property
    def is_hosted(self) -> bool:
        return self.can_host and is_hosted(self.entries)

    @property
    def host(self) -> Host:
        """It is made anew only after a change that it has not made itself."""
        if self._host is None or self._host[0] != self._sizes():
            self._host = self._sizes(), Host(self.record, self.seeds, self.retired_seeds)
        return self._host[1]

    def _sizes(self) -> tuple[int, ...]:
        return len(self.entries), len(self.seeds), len(self.retired_seeds)

    def begin_hosting(self, picked_seed: str | None = None) -> None:
        """Open the first round of a game that has no lines yet, and deal."""
        with self._hosting() as host:
            host.begin(picked_seed)

    def act(self, entry: Entry, viewer: int = EVERYTHING, *, as_played: bool = False) -> Addition:
        """Add a step, a round line, a declaration or a note.

        Raises `IllegalMoveError`, which shows no more than `viewer` may see.
        """
        if self.is_hosted:
            if as_played:
                raise TablelogError(Message("A hosted game accepts only legal moves."))
            check_known(self.header.setup, entry.event)
            if isinstance(entry.event, StepEvent | Round):
                with self._hosting() as host:
                    step = host.play(entry, viewer)
                return Addition(str(step), self.chain_length, host.finished)
        return self._take(with_line(self.record, entry, MAIN, viewer, as_played=as_played))

    def act_as_played(self, texts: Iterable[str]) -> Addition:
        """Add the lines of a real table, legal or not: all of them, or none."""
        if self.is_hosted:
            raise ConflictError(
                Message("A hosted game takes its moves one by one, and only legal ones.")
            )
        after = Judgement(with_lines_as_played(self.record, texts))
        if not why_locked(after.record):
            known = len(self.entries)
            self._note_tap("new", Splice(known, 0, after.record.entries[known:]), after.record)
        return self._take(after)

    def replace_line(self, number: int, texts: Sequence[str]) -> Addition:
        """With no texts, this deletes it. `number` is the line's place in the chain."""
        return self._edit("new", replacement(self._editable(), number, texts))

    def insert_lines(self, number: int, texts: Sequence[str]) -> Addition:
        """Above the line with this number."""
        return self._edit("new", insertion(self._editable(), number, texts))

    def undo(self) -> Addition:
        if splice := next_undo(self._editable(), self.history):
            return self._edit("undo", splice)
        raise ConflictError(fixed_part(self.record).why or Message("There is nothing to undo."))

    def redo(self) -> Addition:
        if splice := next_redo(self._editable(), self.history):
            return self._edit("redo", splice)
        raise ConflictError(Message("There is nothing to redo."))

    def _editable(self) -> Record:
        if reason := why_locked(self.record):
            raise ConflictError(reason)
        if not self._is_intact():  # An edit links the lines anew, which would hide that.
            raise ConflictError(
                Message("This game was altered in the store. Restore it from a backup.")
            )
        return self.record

    def _is_intact(self) -> bool:
        return links(self.record)[-1].hex() == self.links[-1]

    def _edit(self, how: How, splice: Splice) -> Addition:
        after = Judgement(with_splice(self.record, splice))
        # A form that is saved as it was leaves nothing to undo.
        if how != "new" or fingerprint_of(after.record) != fingerprint_of(self.record):
            self._note_tap(how, splice, after.record)
            self._rewrite(after.record, splice.place)
        return Addition(None, self.chain_length, after.finished)

    def _note_tap(self, how: How, splice: Splice, after: Record) -> None:
        self.trigger_event(
            self.Tapped,
            how=how,
            place=splice.place,
            removed=splice.removed,
            added=len(splice.added),
            continues=self.history.fits(self.record),
            fingerprint=fingerprint_of(after),
        )

    def _rewrite(self, record: Record, place: int) -> None:
        """Take the lines of a record that differs from this game's from an index on."""
        chain = [link.hex() for link in links(record)]
        # A derived id is chained unless the game has the lines that it was derived from.
        is_relinked = chain[0] != self.links[0]
        if is_relinked or place < len(self.entries):
            kept = 0 if is_relinked else len(chained(self.entries[:place]))
            self.trigger_event(self.LinesTakenBack, kept=kept, link=chain[kept])
        for entry in record.entries[len(self.entries) :]:
            link = None if isinstance(entry.event, Note) else chain[len(self.links)]
            self.append(entry, link=link)

    def claim(self, entry: Entry) -> Addition:
        return self._take(with_dispute(self.record, entry))

    def rule(self, entry: Entry, viewer: int = EVERYTHING) -> Addition:
        ruled = with_ruling(self.record, entry, viewer)
        if not self.is_hosted:
            return self._take(ruled)
        with self._hosting() as host:
            host.go_on_after(ruled.record.rulings[-1], ruled)
        return Addition(None, self.chain_length, host.finished)

    def correct(self, new: Record, by: str, reason: str, person: Person = str) -> bool:
        """Make this game what `new` says, with its id, claims and rulings. False if it is already.

        `person` tells who is meant by a name. After a `ConflictError` the game is as it was.
        """
        old = self.record
        if not self._is_intact():
            raise ConflictError(Message("An altered game cannot be corrected."))
        by, reason = tidy(by) or AN_OFFICIAL, tidy(reason) or NO_REASON
        record = corrected(old, new, by, reason, timestamp(), person)
        if record is None:
            return False
        if is_running(record.entries):
            host = Host(record, self.seeds, self.retired_seeds)
            host.end()
            record = host.record
        self.restate(record)
        return True

    def amend(self, new: Record, by: str, reason: str) -> None:
        """Take this game's own record, with lines put in above others or changed."""
        if not self._is_intact():
            raise ConflictError(Message("An altered game cannot be corrected."))
        self.restate(amended(self.record, new, tidy(by), tidy(reason), timestamp()))

    def restate(self, record: Record) -> None:
        """Take a corrected record of this game in the place of all that it holds."""
        earlier = tuple(text for text in record.header.earlier if text not in self.header.earlier)
        header = record.header._replace(seals=(), earlier=earlier)
        # Even those that stay are written anew, so that every branch is read under this header.
        for stored in self.branches.values():
            stored.delete()
        self.branches = {}
        self.trigger_event(self.Corrected, header=header, link=links(record)[0].hex())
        self._add_all_of(record)
        if not is_hosted(record.entries):
            for seat in list(self.token_hashes):
                self.issue_token(seat, NO_TOKEN)

    def _take(self, after: Judgement) -> Addition:
        """Add the lines that a judged record has beyond this game's."""
        added = after.record.entries[len(self.entries) :]
        for entry in added:
            self.add(entry)
        ref = after.line_of_play.moments[-1].ref if added else None
        return Addition(ref and str(ref), self.chain_length, after.finished)

    @contextmanager
    def _hosting(self) -> Iterator[Host]:
        """Afterwards, the game has the lines and the seeds that the host has added."""
        host = self.host
        known_seeds = len(host.new_seeds)
        try:
            yield host
        except IllegalMoveError:
            raise  # The host is as it was, and can be kept.
        except BaseException:
            self._host = None
            raise
        for entry in host.record.entries[len(self.entries) :]:
            self.add(entry)
        for seed in host.new_seeds[known_seeds:]:
            self.choose_seed(seed)
        self._host = self._sizes(), host

    def add(self, entry: Entry, branch: str = MAIN) -> None:
        """Keep a line as it is written. This does not judge, since a record may hold faults."""
        if isinstance(entry.event, Note) or fold(branch) != MAIN:
            self.stream(branch).append(entry)
            return
        if self.cuts and looks_derived(self.game_id) and self._is_intact():
            # This line may be the one that its id was derived from, which changes every link.
            self._rewrite(self.record.extended([entry]), len(self.entries))
            return
        # The link of a ruling covers the branches that it assigns.
        covered = self.record if isinstance(entry.event, Ruling) else Record(self.header, ())
        self.append(entry, link=next_link(covered, bytes.fromhex(self.links[-1]), entry).hex())

    def note(self, entry: Entry, branch: str = MAIN, place: int | None = None) -> None:
        """Notes and `#` lines are outside the chain, so they alone may go in above stored lines."""
        self.stream(branch).append(entry, place=place)

    def comment_header(self, comments: tuple[tuple[str, str], ...]) -> None:
        if comments != self.header.comments:
            self.trigger_event(self.HeaderCommented, comments=comments)

    def add_branch(self, branch: Branch) -> None:
        if fold(branch.name) in self.branches:
            raise ConflictError(
                Message("there is already a branch called '{name}'", name=branch.name)
            )
        self.attach(BranchAggregate.fork(self.id, len(self._streams) + 1, branch))
        for entry in branch.entries:
            self.add(entry, branch.name)

    def edit_branches(self, *edits: Edit) -> None:
        for edit in edits:
            after = edited(self.record, edit)
            match edit:
                case Fork(branch):
                    self.add_branch(branch)
                case Extend(name, entries):
                    for entry in entries:
                        self.add(entry, name)
                case Rename():
                    pairs = zip(self.branches.values(), after.branches.values(), strict=True)
                    for stored, branch in pairs:
                        stored.rename(branch.name, branch.parent)
                    self.branches = dict(zip(after.branches, self.branches.values(), strict=True))
                case Delete(name):
                    self.branches.pop(fold(name)).delete()
        can_be_edited = not why_locked(self.record)
        if can_be_edited or any(isinstance(edit, Rename | Delete) for edit in edits):
            self.trigger_event(self.BranchesEdited)

    def seal(self, seal: Json) -> None:
        self.trigger_event(self.Sealed, seal=seal)

    def choose_seed(self, seed: bytes) -> None:
        self.trigger_event(self.SeedChosen, seed=seed)

    def mark_restored(self) -> None:
        self.trigger_event(self.Restored)

    def issue_token(self, seat: int, token_hash: str) -> None:
        """It takes the place of the seat's earlier one."""
        self.trigger_event(self.TokenIssued, seat=seat, hash=token_hash)

    def hear_call(self, claim: int) -> None:
        if self.calls_heard.get(claim) != (rulings := len(self.record.rulings)):
            self.trigger_event(self.CallHeard, claim=claim, rulings=rulings)

    def answer(self, seat: int | None, key_hash: str, line_hash: str, answer: Answer) -> None:
        """Keep what a request was told, for when it comes again with the same key."""
        self.trigger_event(
            self.RequestAnswered, seat=seat, key_hash=key_hash, line_hash=line_hash, answer=answer
        )

    def answer_again(self, first: RequestAnswered, event: LineEvent | None) -> Answer:
        """For a request that has come again. `event` is what it sent, if that is one line."""
        answer = first.answer
        if isinstance(answer, Addition) or isinstance(answer.message, Message) or event is None:
            return answer
        length = min(self.refused_at[first.seat, first.key_hash], self.chain_length)
        then = self.record._replace(
            entries=tuple(self.entries[: _end_of_chained(self.entries, length)])
        )
        message = worded_again(answer.message, then, event, first.seat)
        return answer._replace(message=message) if message else answer

    def attach(self, stored: BranchAggregate) -> None:
        self._streams.append(stored)
        if not stored.deleted:
            self.branches[fold(stored.branch.name)] = stored

    def collect_events(self) -> Sequence[CanMutateAggregate[UUID]]:
        """With those of its branches, so that one save is one transaction."""
        of_branches = (e for branch in self._streams for e in branch.collect_events())
        return [*super().collect_events(), *of_branches]

    def stream(self, branch: str) -> Stream:
        return self if fold(branch) == MAIN else self.branches[fold(branch)]


def _end_of_chained(entries: Sequence[Entry], count: int) -> int:
    """The index just below the first so many chained lines."""
    ends = [index + 1 for index, entry in enumerate(entries) if not isinstance(entry.event, Note)]
    return ends[count - 1] if count else 0
