"""A game as one viewer may see it. Whatever is shown of a game is read from here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from tablelog.domain.errors import ConflictError, NotFoundError, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt, chained, links
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.domain.text.normalising import fold
from tablelog.projections.open_branches import with_open_branches
from tablelog.projections.seat_record import record_as_seen
from tablelog.projections.withheld_words import with_open_words
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.audit.integrity import Checks


@dataclass(frozen=True, eq=False, repr=False)
class SeenGame:
    name: str
    whole: Record  # with every hidden card: to be sealed or stored, never shown
    branch: str = MAIN
    seat: str | None = None
    reveal: bool = False
    is_official: bool = False  # reads claims and reasons while the seats still wait for them
    is_stored: bool = False
    is_masked: bool = False  # `whole` is already no more than the viewer may see
    stored_links: Sequence[str] = ()  # the chain, as the store kept it

    @cached_property
    def secret(self) -> bool:
        """Whether this is a running hosted game, whose cards the viewer is not shown."""
        return self.is_stored and not self.reveal and is_running(self.whole.entries)

    @cached_property
    def viewer(self) -> int:
        if self.seat is not None:
            return self.whole.setup.seat(self.seat)
        return PUBLIC if self.secret else EVERYTHING

    @property
    def version(self) -> int:
        """How many chained lines the game has."""
        return len(chained(self.whole.entries))

    def receipt(self, version: int | None = None) -> Receipt:
        """Of the whole game, or of its first so many chained lines."""
        length = self.version if version is None else version
        if length < len(self.stored_links):
            head = bytes.fromhex(self.stored_links[length])
        else:
            head = links(self.whole)[length]
        return Receipt.at(length, head)

    def seen_by(self, seat: str | None, reveal: bool = False) -> Self:
        if seat is not None:
            self.whole.setup.seat(seat)  # refuses a name that is no player's
        return replace(self, seat=seat, reveal=reveal)

    def for_officials(self) -> Self:
        """With the words that the seats still wait for, and no more cards. A seat's view stays."""
        return replace(self, is_official=True)

    def on(self, branch: str) -> Self:
        """The same game on one of its branches, or on `MAIN`."""
        # Another's branch is never offered in a "did you mean". Named, it is called private.
        if self.secret and fold(branch) in self.whole.branches:
            return replace(self, branch=self.whole.spelling_of(branch))
        return replace(self, branch=self._with_open_branches.spelling_of(branch))

    @cached_property
    def _with_open_branches(self) -> Record:
        return with_open_branches(self.whole, self.viewer)

    @cached_property
    def seen(self) -> Record:
        """The record with unknowns in place of whatever the viewer has not seen."""
        if self.is_masked:
            return self.whole
        reads_words = self.is_official and self.seat is None
        return record_as_seen(self.whole, self.viewer, by_an_official=reads_words)

    @cached_property
    def record(self) -> Record:
        """What may be worked on: no other seat's branch, no withheld words and, while a hosted
        game runs, only what the viewer has seen."""
        if self.secret or self.is_masked:
            return self.seen
        return with_open_words(self._with_open_branches, self.viewer)

    @cached_property
    def judgement(self) -> Judgement:
        return self._judged(self.record)

    @cached_property
    def seen_judgement(self) -> Judgement:
        return self.judgement if self.seen is self.record else self._judged(self.seen)

    def audit(self) -> Audit:
        checks = Checks(stored_links=self.stored_links)
        return audit_of(self.judgement, self.name, checks, whole=self.whole, viewer=self.viewer)

    def findings_since(self, earlier: SeenGame) -> list[Finding]:
        """Those that the lines added since have brought, at those lines or above them."""
        known = {located.key for located in earlier.judgement.faults}
        found = zip(self.judgement.faults, self.judgement.findings, strict=True)
        return [finding for located, finding in found if located.key not in known]

    def check_rulings(self) -> Judgement:
        """Raises `UnreadableError` for a ruling that cannot be carried out."""
        return self.judgement

    def check_readable(self) -> None:
        """Refuses a branch that the viewer may not read."""
        if self.branch == MAIN or fold(self.branch) in self._with_open_branches.branches:
            return
        maker = (self.whole.branch(self.branch).meta or {}).get("seat")
        if maker:
            private = Message("'{branch}' is private to {seat}", branch=self.branch, seat=maker)
            advice = Message("give --seat {seat} or --reveal", seat=maker)
            raise NotFoundError(private).on_the_command_line(advice)
        hidden = Message("'{branch}' may show hidden cards", branch=self.branch)
        raise NotFoundError(hidden).on_the_command_line(Message("give --reveal"))

    def with_unseen_branches(self, copy: Record) -> Record:
        """The viewer's copy of this game, with the branches put back that they may not read.

        So a copy that is stored neither changes nor deletes another seat's branch.
        """
        for key, branch in self.whole.branches.items():
            if key in self._with_open_branches.branches:
                continue
            if key in copy.branches:
                replace(self, branch=branch.name).check_readable()
            if branch.parent != MAIN and fold(branch.parent) not in copy.branches:
                raise ConflictError(
                    Message("'{name}' has a private branch, so it must stay", name=branch.parent)
                )
            copy = copy.with_branch(branch)
        return copy

    def _judged(self, record: Record) -> Judgement:
        self.check_readable()
        try:
            return Judgement(record, self.branch)
        except UnreadableError as error:
            raise UnreadableError(error.problems, self.name, self.whole) from None
