"""The functions of the Python API that take or give a whole game."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from tablelog.domain.events.lines import Round
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.record.seeds import hides_cards
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.normalising import decode
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.audit.integrity import Checks
from tablelog.replays.diff import Difference, compare
from tablelog.service.files.reading import parse_record
from tablelog.service.headers import named_edition, new_header, option_lines
from tablelog.service.open_game import OpenGame
from tablelog.service.other_edition import opened_under
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.scripting.game import Game
from tablelog.service.scripting.store_event import StoreEvent
from tablelog.service.sources import Sources

_TEXT = "<text>"  # the name of a game that lies nowhere
_Address = str | os.PathLike[str]


def load(source: _Address, *, edition: _Address | None = None) -> Game:
    """Read a file, or a game of the default store; `"final.tlog@safer"` is one of its branches.

    With an `edition`, a shipped one or a file, the whole game is judged and scored by that one.
    Raises `UnreadableError`, which lists every line that is not well formed.
    """
    with Sources() as sources:
        if not edition:
            return Game.of(sources.open(os.fspath(source)))
        _, other = opened_under(sources, os.fspath(source), os.fspath(edition))
        # The store's chain covers the game's own edition.
        return Game.of(replace(other, stored_links=()))


def loads(text: str | bytes, *, edition: _Address | None = None) -> Game:
    """Read a record from its text."""
    instead = partial(named_edition, name=os.fspath(edition)) if edition else None
    record = parse_record(text if isinstance(text, str) else decode(text, _TEXT), instead=instead)
    with Sources() as sources:
        return Game(OpenGame.in_memory(_TEXT, sources.with_boards(record)))


def new(
    game: str,
    players: Sequence[str],
    *,
    seed: int | None = None,
    edition: _Address | None = None,
    options: Mapping[str, str] | None = None,
) -> Game:
    """A game whose first round is dealt. `after("end")` is its position."""
    readings = option_lines(options)
    header = new_header(game, players, edition=os.fspath(edition or ""), options=readings)
    return Game(OpenGame.in_memory(_TEXT, Record(header, (Entry(Round(1)),)))).draw(seed)


def audit(game: Game, *, receipt: str | None = None, signer: str | None = None) -> Audit:
    """Check a game, and hold it against a receipt or an expected signer if one is given."""
    parsed = None if receipt is None else Receipt.parse(receipt)
    checks = Checks(parsed, signer, game.opened.stored_links)
    return audit_of(game.opened.judgement, game.opened.name, checks)


def diff(first: Game, second: Game) -> Difference:
    """Where two lines of play part, and what differs at their ends."""
    return compare(first.opened.judgement, second.opened.judgement)


class Store:
    """A SQLite file or a `postgresql://` URL; by default the one that the commands use."""

    def __init__(self, address: _Address | None = None) -> None:
        self._sources = Sources(None if address is None else os.fspath(address), only_stored=True)

    def ids(self) -> list[str]:
        """Of every stored game, oldest first."""
        return self._sources.stored_ids()

    def load(self, game_id: str, *, seat: str | None = None, reveal: bool = False) -> Game:
        """With a seat, only what it has seen. A running hosted game hides its cards unless
        `reveal` is set."""
        return Game.of(self._sources.open(game_id, seat, reveal))

    def save(self, *games: Game, replace_branches: bool = False) -> list[str]:
        """Store the games with all their branches, all or none, and give their ids.

        With `replace_branches`, a stored game's branches become exactly these, but for those
        that are private to someone else.
        """
        # brings the event library
        from tablelog.service.scorebook.arrivals import ImportOptions
        from tablelog.service.scorebook.importing import import_results

        records = [self._for_the_store(game.opened) for game in games]
        options = ImportOptions(own_branches=replace_branches)
        imported = import_results(self._sources.scorebook, records, options=options)
        return [game.id for game in imported.games]

    def _for_the_store(self, copy: OpenGame) -> Record:
        store, record = self._sources.store, copy.whole
        game_id = record.header.get("id")
        stored = store.find(game_id) if game_id else None
        if stored is None:
            return record
        reveal = copy.viewer == EVERYTHING and hides_cards(record.entries)
        game = OpenGame.loaded(copy.name, StoreRepository(store, stored.game_id), stored)
        return game.seen_by(copy.seat, copy.reveal or reveal).with_unseen_branches(record)

    def events(self, after: int = 0, *, reveal: bool = False) -> Iterator[StoreEvent]:
        """The games' own lines, in the order in which they were stored, past a `position`."""
        if self._sources.store_exists:
            from tablelog.service.scripting.following import lines_after  # brings the event library

            yield from lines_after(self._sources.store, after, reveal)

    def rename_branch(
        self, game_id: str, name: str, to: str, *, seat: str | None = None, reveal: bool = False
    ) -> None:
        """In a running hosted game, a private branch takes its `seat`, or `reveal`."""
        self._sources.open(game_id, seat, reveal).rename_branch(name, to)

    def delete_branch(
        self, game_id: str, name: str, *, seat: str | None = None, reveal: bool = False
    ) -> None:
        """In a running hosted game, a private branch takes its `seat`, or `reveal`."""
        self._sources.open(game_id, seat, reveal).delete_branch(name)

    def close(self) -> None:
        self._sources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
