"""Records that are fit to publish. Free text may hold anyone's name, so all of it is removed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from tablelog.domain.data import Json
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.events.lines import Claim, Note
from tablelog.domain.events.own_phrases import AN_OFFICIAL, REMOVED
from tablelog.domain.events.rulings import Amended, Assign, Ruling
from tablelog.domain.record.record import MAIN, Branch, Entry, Header, Record
from tablelog.domain.record.seeds import PLAYED_ELSEWHERE, SECRET_KEYS
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.replays.branches.intentions import BY_A_BOT

_KEPT_META = ("commitment", "picked", "luck", PLAYED_ELSEWHERE, *SECRET_KEYS)
# Stages, tables and dates that can hold no name.
_PLAIN_LABEL = re.compile(
    r"[0-9 .:/-]*|[a-z]|(heats?|vorrunde|(semi|quarter|halb|viertel)?-?finale?s?) ?[0-9]*"
)


class Pseudonyms:
    """Gives each person, tournament, stage and table one pseudonym across all its records."""

    def __init__(self, person: Callable[[str | None, str], str] = lambda _, name: name) -> None:
        """`person` says who is meant by a name in a tournament."""
        self._person = person
        self._given: dict[str, dict[str, str]] = {}

    def _pseudonym(self, kind: str, name: str) -> str:
        known = self._given.setdefault(kind, {})
        return known.setdefault(fold(name), f"{kind} {len(known) + 1}")

    def record(self, record: Record) -> Record:
        tournament = record.header.get("tournament")
        people = [self._person(tournament, name) for name in record.setup.players]
        players = [self._pseudonym("Player", person) for person in people]
        renamer = _Renamer(record, players)
        branches = map(renamer.branch, record.branches.values())
        return Record(
            self._header(record.header, players),
            renamer.entries(record.entries),
            {branch.name: branch for branch in branches},
        )

    def _header(self, header: Header, players: list[str]) -> Header:
        setup, fields = header.setup, []
        for key in ("tournament", "stage", "table", "date"):
            if value := header.get(key):
                if key == "tournament" or not _PLAIN_LABEL.fullmatch(label_key(value)):
                    value = self._pseudonym(key.title(), value)
                fields.append((key, value))
        if header.get("generated"):
            fields.append(("generated", "by bots"))
        edition, name = setup.edition, header.edition
        is_own_edition = name is not None and name not in setup.rules.components.EDITIONS
        if is_own_edition:
            edition, name = _without_names(edition), "own"
        anonymous = Setup(setup.rules, edition, players, setup.stated_options)
        # Without its id and its seals, it would be judged by its reader's boards.
        pinned = name is None and not header.takes_default_boards
        return Header(anonymous, name, is_own_edition, tuple(fields), pinned=pinned)


class _Renamer:
    """Takes the names and the free text out of one record's lines and branches."""

    def __init__(self, record: Record, players: list[str]) -> None:
        self._setup, self._players = record.setup, players
        self._branch_names = {MAIN: MAIN}
        for number, key in enumerate(record.branches, 1):
            self._branch_names[key] = f"branch-{number}"

    def branch(self, branch: Branch) -> Branch:
        return branch._replace(
            name=self._branch_names[fold(branch.name)],
            parent=self._branch_names[fold(branch.parent)],
            entries=self.entries(branch.entries),
            meta=self._meta(branch.meta),
            comment="",
        )

    def entries(self, entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(self._entry(entry) for entry in entries if not isinstance(entry.event, Note))

    def _entry(self, entry: Entry) -> Entry:
        event = entry.event
        if isinstance(event, Assign):
            shares = tuple(
                share._replace(branch=self._branch_names[fold(share.branch)])
                for share in event.shares
            )
            event = replace(event, shares=shares)
        if isinstance(event, Amended):
            event = replace(event, was=REMOVED)
        if isinstance(event, Ruling):
            event = replace(event, by=AN_OFFICIAL, reason=REMOVED)
        elif isinstance(event, Claim):
            event = Claim(self._person(event.by), REMOVED)
        return Entry(event, meta=self._meta(entry.meta))

    def _meta(self, meta: Json | None) -> Json | None:
        if not meta:
            return None
        kept = {key: value for key, value in meta.items() if key in _KEPT_META}
        for key in ("by", "seat"):
            if key in meta:
                is_no_person = meta[key] in (None, BY_A_BOT["by"])
                kept[key] = meta[key] if is_no_person else self._person(str(meta[key]))
        return kept or None

    def _person(self, name: str) -> str:
        seat = self._setup.find_seat(name)
        return str(AN_OFFICIAL) if seat is None else self._players[seat]


def _without_names(edition: AnyEdition) -> AnyEdition:
    data = {key: value for key, value in edition.data.items() if key != "credit"}
    return GAMES.editions.build({**data, "name": "own"}, "own")
