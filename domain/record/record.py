"""A record: one game as written down, with its header, lines and branches."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.editions.boards import fingerprint
from tablelog.domain.errors import NotFoundError, Problem
from tablelog.domain.events.lines import Claim, Event, Note, Places, Result
from tablelog.domain.events.own_phrases import known_name
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Amended, Assign, Rewriting, Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.ids import is_from_a_store, looks_derived
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.spellings import header_key

FORMAT = 1
MAIN = "main"
# The edition of a record that names none, in stores and seals that do not say which.
FIRST_EDITION = "estimated-1"
READ_AS = "read-as"  # the header's meta key for that edition, where nothing else would tell it
EARLIER = "earlier-version"  # the header's meta key for a text that a correction keeps
# The meta keys of an `amended` ruling: for the game as it was, and for a sealed new record.
RECEIPT_KEYS = RECEIPT, SEALED_RECEIPT = "receipt", "sealed-receipt"
# Header keys in their canonical spelling. Reading only these loads no table of spellings.
PLAIN_KEYS = ("id", "tournament", "stage", "table", "date", "generated")


def sealed_under(seal: object) -> str:
    return str(seal.get("edition", FIRST_EDITION)) if isinstance(seal, dict) else FIRST_EDITION


class Entry(NamedTuple):
    """One line below the header, with the `meta` written under it."""

    event: Event
    line: int | None = None
    meta: Json | None = None
    comment: str = ""
    label: Ref | None = None

    @property
    def acted_by(self) -> str | None:
        """Who made this move, if its player did not."""
        by = (self.meta or {}).get("by")
        return known_name(str(by)) if by else None


class Header(NamedTuple):
    setup: Setup
    edition: str | None = None  # as the `edition` line names it
    embeds_edition: bool = False  # with no `edition` line: the boards that it was begun with
    fields: tuple[tuple[str, str], ...] = ()  # `id` and the other keys, in their order
    title: tuple[str, ...] = ()
    comments: tuple[tuple[str, str], ...] = ()  # each with the key of the line below it
    seals: tuple[Json, ...] = ()
    meta: Json | None = None
    pinned: bool = False  # a meta line says which shipped edition holds, or gives the boards
    earlier: tuple[str, ...] = ()  # the texts from before corrections; like seals, not chained

    @property
    def implied_edition(self) -> str | None:
        """What a seal calls the edition, where the chain does not cover it."""
        if self.edition or self.embeds_edition:
            return None
        edition = self.setup.edition
        return fingerprint(edition) if edition.base else edition.name

    @property
    def takes_default_boards(self) -> bool:
        """Whether nothing settles its edition: no line, no seal, and no store that it came from."""
        if self.edition or self.embeds_edition or self.pinned or self.seals:
            return False
        return self.setup.rules.has_settable_boards and not is_from_a_store(self.get("id") or "")

    @property
    def is_kept(self) -> bool:
        """Whether a seal or a store may hold the record's chain, which no respelling may change."""
        return bool(self.seals or self.get("id"))

    @property
    def is_chained(self) -> bool:
        """Whether a seal or a store surely holds the chain."""
        return bool(self.seals) or looks_derived(self.get("id") or "")

    def get(self, key: str) -> str | None:
        """The first release kept a key such as `Tisch` as written, and seals cover it so."""
        value = next((value for name, value in self.fields if name == key), None)
        if value is not None or key == "id":
            return value
        others = (field for field in self.fields if field[0] not in PLAIN_KEYS)
        return next((value for name, value in others if header_key(name) == key), None)

    def with_id(self, game_id: str | None) -> Header:
        others = tuple(field for field in self.fields if field[0] != "id")
        if game_id is None:
            return self._replace(fields=others)
        if self.get("id") == game_id:
            return self
        return self._replace(fields=(("id", game_id), *others))


class Branch(NamedTuple):
    name: str
    parent: str  # a branch's name, or MAIN
    fork: Ref
    entries: tuple[Entry, ...] = ()
    line: int | None = None
    meta: Json | None = None
    comment: str = ""


class Record(NamedTuple):
    header: Header
    entries: tuple[Entry, ...]
    branches: Mapping[str, Branch] = {}  # by folded name; a parent comes before its children
    warnings: tuple[Problem, ...] = ()

    @property
    def setup(self) -> Setup:
        return self.header.setup

    @property
    def rulings(self) -> list[Ruling]:
        """In order: ruling 1 is the first."""
        return [entry.event for entry in self.entries if isinstance(entry.event, Ruling)]

    @property
    def corrections(self) -> int:
        return sum(isinstance(entry.event, Amended) for entry in self.entries)

    @property
    def is_result_alone(self) -> bool:
        """No line, and no correction, says anything of the play."""
        events = (entry.event for entry in self.entries)
        lines = (event.line if isinstance(event, Rewriting) else event for event in events)
        said = (Result, Places, Note, Claim, Ruling)
        return not self.branches and all(isinstance(line, said) for line in lines)

    def assigned(self) -> list[Branch]:
        """The branches whose result a ruling assigns, and those that lead to them."""
        branches = []
        for ruling in self.rulings:
            if isinstance(ruling, Assign):
                for share in ruling.shares:
                    branches += self.ancestry(share.branch)
        return branches

    def branch(self, name: str) -> Branch:
        if fold(name) not in self.branches:
            names = [MAIN, *(branch.name for branch in self.branches.values())]
            problem = Message("unknown branch '{branch}'", branch=name[:80])
            raise NotFoundError(unknown_word(problem, name, names))
        return self.branches[fold(name)]

    def ancestry(self, name: str) -> list[Branch]:
        """The branches that lead from the game itself down to this one."""
        path = []
        while fold(name) != MAIN:
            path.append(self.branch(name))
            name = path[-1].parent
        return path[::-1]

    def spelling_of(self, branch: str) -> str:
        """The name of a branch as the record has it, or MAIN."""
        return MAIN if fold(branch) == MAIN else self.branch(branch).name

    def with_branch(self, branch: Branch) -> Record:
        return self._replace(branches={**self.branches, fold(branch.name): branch})

    def extended(self, entries: Iterable[Entry], name: str = MAIN) -> Record:
        if fold(name) == MAIN:
            return self._replace(entries=(*self.entries, *entries))
        branch = self.branch(name)
        return self.with_branch(branch._replace(entries=(*branch.entries, *entries)))
