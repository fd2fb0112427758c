"""A game that one viewer has open, with every command that changes a game.

The command line, HTTP and Python only translate to these. A command runs on the game as its
repository then has it, is kept before it returns, and gives the game as it then is.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from tablelog.domain.aggregate.edit_history import EditHistory
from tablelog.domain.aggregate.entries import claim_entry, ruling_entry, timestamp, typed_entry
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.events.lines import Claim, Event, StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import links
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.branch_edits import Delete, Edit, Extend, Fork, edited, lines_in
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.normalising import fold, tidy
from tablelog.projections.seat_record import record_as_seen
from tablelog.service.repositories.in_memory import MemoryRepository
from tablelog.service.repositories.repository import Repository
from tablelog.service.seen_game import SeenGame

# Most commands only read, and start sooner without what these modules import.
if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    from tablelog.domain.aggregate.game import Addition, GameAggregate
    from tablelog.replays.branches.carry import Carried, Carrying
    from tablelog.replays.quick_checks.keeping import Keeping
    from tablelog.service.requests import Request
    from tablelog.service.ruling_preview import RulingPreview

T = TypeVar("T")
# Judges a branch's lines and gives the edits. It holds only what the viewer has seen, keeps
# nothing, and can be called in another process.
BranchPlan = Callable[[], tuple[list[Edit], "Carried | None"]]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OpenGame(SeenGame):
    repository: Repository
    path: Path | None = None  # of the file that it was read from
    number: int | None = None  # among that file's several games
    last_added: Event | None = None  # by the command that gave this game
    history: EditHistory = EditHistory()  # noqa: RUF009 - a tuple

    @classmethod
    def in_memory(cls, name: str, record: Record) -> Self:
        return cls(name, record, repository=MemoryRepository(record))

    @classmethod
    def loaded(cls, name: str, repository: Repository, game: GameAggregate | None = None) -> Self:
        """`game` is the repository's, for whoever has it already."""
        game = game or repository.load()
        opened = cls(name, game.record, repository=repository, is_stored=repository.is_store)
        return opened._showing(game)

    def with_record(self, whole: Record) -> Self:
        """Another reading of the game, for the same viewer. Changes to it are not kept."""
        return replace(self, whole=whole, repository=MemoryRepository(whole))

    def masked(self) -> Self:
        """Without the cards of a running game that its viewer may not see."""
        return replace(self.with_record(self.seen), is_masked=True) if self.secret else self

    def detached(self) -> Self:
        """A copy that can be pickled, and reads as this one does. Changes to it are not kept."""
        return replace(self, repository=MemoryRepository(self.whole, self.stored_links))

    def _showing(self, game: GameAggregate) -> Self:
        stored_links = tuple(game.links) if self.repository.is_store else self.stored_links
        whole = game.record._replace(warnings=self.whole.warnings)
        return replace(
            self, whole=whole, stored_links=stored_links, last_added=None, history=game.history
        )

    def _update(
        self, command: Callable[[Self, GameAggregate], T], *, is_move: bool = False
    ) -> tuple[Self, T]:
        """Run a command and keep it. It gets the viewer's current view, and the aggregate."""

        def transaction(game: GameAggregate) -> tuple[Self, T]:
            result = command(self._showing(game), game)
            return self._showing(game), result

        return self.repository.update(transaction, is_move=is_move)

    # The game's own lines

    def act(
        self,
        text: str,
        *,
        by: str | None = None,
        as_played: bool = False,
        request: Request | None = None,
    ) -> tuple[Self, Addition]:
        """Add one line to the game or its branch. `by` makes the move in its player's place.

        Raises `IllegalMoveError`, unless a real table's line is kept `as_played`.
        """
        self.check_readable()
        entry = typed_entry(self.whole, text, self.branch)
        if request:
            by = request.acted_by(entry.event, by, self.whole)
        if by:
            entry = entry._replace(meta={"by": tidy(by)})
        if self.branch != MAIN and not isinstance(entry.event, Claim | Ruling):
            return self._act_in_branch(entry, as_played)
        return self._add(entry, request, as_played)

    def act_as_played(
        self, texts: Sequence[str], request: Request | None = None
    ) -> tuple[Self, Addition]:
        """Add what happened at a real table, legal or not: all of the lines, or none.

        They get no time, since they are written down after they were played.
        """
        return self._answer(
            request, "\n".join(texts), None, lambda _, game: game.act_as_played(texts)
        )

    def replace_line(
        self, number: int, texts: Sequence[str], request: Request | None = None
    ) -> tuple[Self, Addition]:
        """Mend a slip of the recorder's, which is no ruling. With no texts, the line is deleted.

        `number` is the version that the line made.
        """
        said = "\n".join([f"replace {number}", *texts])
        return self._answer(request, said, None, lambda _, game: game.replace_line(number, texts))

    def insert_lines(
        self, number: int, texts: Sequence[str], request: Request | None = None
    ) -> tuple[Self, Addition]:
        """Put forgotten lines in above the line with this number."""
        said = "\n".join([f"insert {number}", *texts])
        return self._answer(request, said, None, lambda _, game: game.insert_lines(number, texts))

    def undo(self, request: Request | None = None) -> tuple[Self, Addition]:
        """Take back the last `act_as_played`, `replace_line` or `insert_lines`."""
        return self._answer(request, "undo", None, lambda _, game: game.undo())

    def redo(self, request: Request | None = None) -> tuple[Self, Addition]:
        return self._answer(request, "redo", None, lambda _, game: game.redo())

    def claim(self, text: str, by: str, request: Request | None = None) -> tuple[Self, Addition]:
        return self._add(claim_entry(self.whole, text, by), request)

    def call(self, words: str, about: str | None, request: Request) -> tuple[Self, Addition]:
        """A claim by the seat that sends it, which may do so only so often."""
        from tablelog.service.calls import call_entry, check_call

        assert request.seat is not None
        player = self.whole.setup.players[request.seat]
        entry = call_entry(self.whole, request.seat, words, about)

        def command(now: Self, game: GameAggregate) -> Addition:
            check_call(game.record, player, entry)
            return game.claim(self._stamped(entry))

        return self._answer(request, f"call {about} {words}", entry.event, command)

    def keep_check(self, keeping: Keeping, by: str = "") -> tuple[Self, str]:
        """Add a quick check and its claim, unless they are there. Gives the line to rule on."""
        from tablelog.service.kept_checks import add_check

        return self.on(MAIN)._update(lambda _, game: add_check(game, keeping, by))

    def take_out_check(self, number: int, by: str, reason: str) -> Self:
        from tablelog.service.kept_checks import take_out_check

        return self.on(MAIN)._update(lambda _, game: take_out_check(game, number, by, reason))[0]

    def rule(
        self,
        decision: str,
        by: str,
        reason: str,
        claims: Collection[int] | None = None,
        request: Request | None = None,
    ) -> tuple[Self, Addition]:
        """`claims` are the numbers of those that it answers."""
        return self._add(ruling_entry(self.whole, decision, by, reason, claims), request)

    def preview(
        self, decision: str, by: str, reason: str, claims: Collection[int] | None = None
    ) -> RulingPreview:
        """What `rule` would do, if the game were then sealed again. Nothing is kept."""
        from tablelog.service.ruling_preview import RulingPreview

        return RulingPreview(*self.try_ruling(decision, by, reason, claims))

    def try_ruling(
        self, decision: str, by: str, reason: str, claims: Collection[int] | None = None
    ) -> tuple[Self, Self]:
        """The game as it now is, and with the ruling but no seals. Nothing is kept."""
        game = self.repository.load()
        before = self.on(MAIN)._showing(game)
        entry = ruling_entry(before.whole, decision, by, reason, claims)
        game.rule(self._stamped(entry), before.viewer)
        after = before._showing(game)
        unsealed = after.whole._replace(header=after.whole.header._replace(seals=()))
        return before, after.with_record(unsealed)

    def seal(self, key: Ed25519PrivateKey) -> Self:
        """Sign the game as it now is. An altered one is refused."""
        from tablelog.replays.audit.integrity import sealed

        def command(now: Self, game: GameAggregate) -> None:
            now.on(MAIN).check_rulings()
            for seal in sealed(game.record, key, now.stored_links).header.seals:
                if seal not in game.header.seals:
                    game.seal(seal)

        return self._update(command)[0]

    def last_added_text(self) -> str:
        """The canonical line, without the cards that the viewer may not see."""
        assert self.last_added
        setup = self.whole.setup
        return write_event(setup, seen_at_the_time(setup, self.last_added, self.viewer))

    def _add(
        self, entry: Entry, request: Request | None, as_played: bool = False
    ) -> tuple[Self, Addition]:
        def command(now: Self, game: GameAggregate) -> Addition:
            stamped = self._stamped(entry)
            viewer = now.viewer  # A ruling may have reopened the game meanwhile.
            if isinstance(entry.event, Claim):
                return game.claim(stamped)
            if isinstance(entry.event, Ruling):
                return game.rule(stamped, viewer)
            return game.act(stamped, viewer, as_played=as_played)

        text = write_event(self.whole.setup, entry.event)
        return self._answer(request, text, entry.event, command)

    def _answer(
        self,
        request: Request | None,
        text: str,
        event: Event | None,
        command: Callable[[Self, GameAggregate], Addition],
    ) -> tuple[Self, Addition]:
        from tablelog.domain.aggregate.game import Refused
        from tablelog.service.requests import Request

        sent = request or Request()
        after, answer = self._update(
            lambda now, game: sent.answer(game, text, event, lambda: command(now, game)),
            is_move=isinstance(event, StepEvent),
        )
        if isinstance(answer, Refused):
            raise answer.as_error()
        return replace(after, last_added=event), answer

    def _stamped(self, entry: Entry) -> Entry:
        """With the time. A script's moves get none, so that its games can be made again."""
        is_dispute = isinstance(entry.event, Claim | Ruling)
        if self.repository.kept_in or self.path or is_dispute:
            return entry._replace(meta={"at": timestamp(), **(entry.meta or {})})
        return entry

    # Its branches. A move in one is judged by what the viewer has seen, since a refusal by the
    # hidden cards would tell whether a guess is right.

    def make_branch(
        self,
        name: str,
        before: Ref,
        lines: Sequence[str],
        carrying: Carrying,
        *,
        replacing: bool = False,
    ) -> tuple[Self, Carried | None]:
        """A what-if in the place of one step and all after it. Gives the game on that branch."""
        edits, carried = self.plan_branch(name, before, lines, carrying, replacing=replacing)()
        return self.edit_branches(*edits).on(name), carried

    def plan_branch(
        self, name: str, before: Ref, lines: Sequence[str], carrying: Carrying, *, replacing: bool
    ) -> BranchPlan:
        self.check_readable()
        edits: list[Edit] = []
        if fold(name) in self.whole.branches and replacing:
            self.on(name).check_readable()
            edits.append(Delete(name))
        return partial(
            _fork, self.seen, edits, self.branch, self.viewer, name, before, lines, carrying
        )

    def extend_branch(
        self, lines: Sequence[str], carrying: Carrying
    ) -> tuple[Self, Carried | None]:
        """Play the branch that the game is on further."""
        edits, carried = self.plan_extension(lines, carrying)()
        return self.edit_branches(*edits).on(self.branch), carried

    def plan_extension(self, lines: Sequence[str], carrying: Carrying) -> BranchPlan:
        self._check_extensible(self.branch)
        return partial(_extension, self.seen, self.branch, lines, carrying, self.viewer)

    def rename_branch(self, name: str, to: str) -> Self:
        from tablelog.replays.branches.branch import renaming

        return self.edit_branches(renaming(name, to))

    def delete_branch(self, name: str) -> Self:
        return self.edit_branches(Delete(name))

    def edit_branches(self, *edits: Edit) -> Self:
        """Every change to a branch goes through here. Gives the game on its own line."""
        known = links(self.whole)

        def command(now: Self, game: GameAggregate) -> None:
            if links(now.whole)[: len(known)] != known:
                raise ConflictError(
                    Message("{game} has changed meanwhile, so nothing was written", game=self.name)
                )
            for edit in edits:
                if isinstance(edit, Extend):
                    now._check_extensible(edit.name)
                elif not isinstance(edit, Fork):
                    now.on(edit.name).check_readable()
                game.edit_branches(edit)
                now = now._showing(game)

        return self.on(MAIN)._update(command)[0]

    def _act_in_branch(self, entry: Entry, as_played: bool) -> tuple[Self, Addition]:
        from tablelog.domain.aggregate.game import Addition
        from tablelog.domain.aggregate.what_may_be_added import with_line

        self._check_extensible(self.branch)
        known = self.record.branch(self.branch)
        judged = with_line(self.record, entry, self.branch, self.viewer, as_played=as_played)
        added = judged.record.branch(self.branch).entries[len(known.entries) :]
        after = self.edit_branches(Extend(self.branch, added, lines_in(known))).on(self.branch)
        ref = judged.line_of_play.moments[-1].ref if added else None
        addition = Addition(ref and str(ref), after.version, judged.finished)
        return replace(after, last_added=entry.event), addition

    def _check_extensible(self, name: str) -> None:
        """What is played with hidden cards in view must not be added where all can read it."""
        self.on(name).check_readable()
        is_private = any("seat" in (branch.meta or {}) for branch in self.whole.ancestry(name))
        if fold(name) != MAIN and not is_private and self._shows_hidden_cards():
            raise TablelogError(
                Message("everyone can read '{name}'; make a branch of your own from it", name=name)
            )

    def _shows_hidden_cards(self) -> bool:
        if self.viewer == PUBLIC or not is_running(self.whole.entries):
            return False
        if self.on(MAIN).seen_judgement.finished:  # A seat's copy never has the revealed seed.
            return False
        return _steps(self.seen) != _steps(record_as_seen(self.whole, PUBLIC))


def _fork(
    seen: Record,
    edits: list[Edit],
    parent: str,
    viewer: int,
    name: str,
    before: Ref,
    lines: Sequence[str],
    carrying: Carrying,
) -> tuple[list[Edit], Carried | None]:
    from tablelog.replays.branches.branch import make_branch

    branch, carried = make_branch(
        edited(seen, *edits), name, before, lines, parent=parent, carrying=carrying, viewer=viewer
    )
    return [*edits, Fork(branch)], carried


def _extension(
    seen: Record, name: str, lines: Sequence[str], carrying: Carrying, viewer: int
) -> tuple[list[Edit], Carried | None]:
    from tablelog.replays.branches.branch import extension

    edit, carried = extension(seen, name, lines, carrying, viewer)
    return [edit], carried


def _steps(record: Record) -> list[Event]:
    return [entry.event for entry in record.entries if isinstance(entry.event, StepEvent)]
