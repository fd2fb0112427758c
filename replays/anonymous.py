"""Records that are fit to publish. Free text may hold anyone's name, so it goes whole."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from tablelog.domain.data import Json
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.events.lines import Claim, Note
from tablelog.domain.events.rulings import Assign, Ruling
from tablelog.domain.record.record import MAIN, Entry, Header, Record
from tablelog.domain.record.seeds import SECRET_KEYS
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.replays.branches.intentions import BY_A_BOT

_REMOVED, _OFFICIAL = "(removed)", "an official"
_KEPT_META = ("commitment", "picked", "luck", *SECRET_KEYS)
_PLAIN_PLACE = re.compile(
    r"[0-9 .:/-]*|[a-z]|(heats?|vorrunde|(semi|quarter|halb|viertel)?-?finale?s?) ?[0-9]*"
)


class Pseudonyms:
    """One person has the same in all the records that it is given, and so has one place."""

    def __init__(self, person: Callable[[str | None, str], str] = lambda _, name: name) -> None:
        """`person` says who is meant by a name in a tournament."""
        self._person = person
        self._given: dict[str, dict[str, str]] = {}

    def _for(self, kind: str, name: str) -> str:
        known = self._given.setdefault(kind, {})
        return known.setdefault(fold(name), f"{kind} {len(known) + 1}")

    def record(self, record: Record) -> Record:
        header, setup = record.header, record.setup
        players = [
            self._for("Player", self._person(header.get("tournament"), n)) for n in setup.players
        ]
        lines = {MAIN: MAIN} | {key: f"branch-{n}" for n, key in enumerate(record.branches, 1)}

        def called(name: object) -> str:
            seat = setup.find_seat(str(name))
            return _OFFICIAL if seat is None else players[seat]

        def meta(own: Json | None) -> Json | None:
            kept = {key: value for key, value in (own or {}).items() if key in _KEPT_META}
            for key in (own or {}).keys() & {"by", "seat"}:
                value = (own or {})[key]
                kept[key] = value if value in (None, BY_A_BOT["by"]) else called(value)
            return kept or None

        def entries(own: Iterable[Entry]) -> tuple[Entry, ...]:
            return tuple(entry(each) for each in own if not isinstance(each.event, Note))

        def entry(own: Entry) -> Entry:
            event = own.event
            if isinstance(event, Assign):
                shares = tuple(s._replace(branch=lines[fold(s.branch)]) for s in event.shares)
                event = replace(event, shares=shares)
            if isinstance(event, Ruling):
                event = replace(event, by=_OFFICIAL, reason=_REMOVED)
            elif isinstance(event, Claim):
                event = Claim(called(event.by), _REMOVED)
            return Entry(event, meta=meta(own.meta))

        branches = {
            lines[key]: own._replace(
                name=lines[key],
                parent=lines[fold(own.parent)],
                entries=entries(own.entries),
                meta=meta(own.meta),
                comment="",
            )
            for key, own in record.branches.items()
        }
        return Record(self._header(header, players), entries(record.entries), branches)

    def _header(self, header: Header, players: list[str]) -> Header:
        setup, fields = header.setup, []
        for key in ("tournament", "stage", "table", "date"):
            if value := header.get(key):
                plain = key != "tournament" and _PLAIN_PLACE.fullmatch(label_key(value))
                fields.append((key, value if plain else self._for(key.capitalize(), value)))
        fields += [("generated", "by bots")] * bool(header.get("generated"))
        own = header.edition not in (None, *setup.rules.components.EDITIONS)
        edition = _without_names(setup.edition) if own else setup.edition
        named = "own" if own else header.edition
        return Header(
            Setup(setup.rules, edition, players, setup.stated_options), named, own, tuple(fields)
        )


def _without_names(edition: AnyEdition) -> AnyEdition:
    data = {key: value for key, value in edition.data.items() if key != "credit"}
    return GAMES.editions.build({**data, "name": "own"}, "own")
