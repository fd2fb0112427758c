"""A header as the store keeps it: plain values, with the game and the edition by name."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.messages import Message
from tablelog.domain.notation.header_writer import self_contained
from tablelog.domain.notation.strict.header import read_header
from tablelog.domain.record.record import FIRST_EDITION, Header
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.setup import Setup


class StoredHeader(NamedTuple):
    game: str
    players: tuple[str, ...]
    options: dict[str, str]
    edition: str
    names_edition: bool  # if not, `edition` is the one that the record was read under
    own_edition: Json | None  # unless it is a shipped one
    fields: tuple[tuple[str, str], ...]
    title: tuple[str, ...]
    meta: Json | None
    comments: tuple[tuple[str, str], ...] = ()
    earlier: tuple[str, ...] = ()
    unchained_boards: bool = False  # `own_edition` was given to a record that came without it

    @classmethod
    def of(cls, header: Header) -> StoredHeader:
        setup, is_chained = header.setup, self_contained(header).embeds_edition
        unchained_boards = setup.edition.base is not None and not is_chained
        return cls(
            game=setup.rules.name,
            players=tuple(setup.players),
            options=setup.stated_options,
            edition=header.edition or setup.edition.name,
            names_edition=header.edition is not None,
            own_edition=setup.edition.data if is_chained or unchained_boards else None,
            fields=header.fields,
            title=header.title,
            meta=header.meta,
            comments=header.comments,
            earlier=header.earlier,
            unchained_boards=unchained_boards,
        )

    @classmethod
    def from_text(cls, text: str) -> StoredHeader:
        """The first release stored a header's text."""
        return cls.of(read_header(text, GAMES, unnamed=FIRST_EDITION).header)

    def header(self) -> Header:
        rules = GAMES[self.game]
        if self.own_edition is not None:
            edition = GAMES.editions.build(self.own_edition, self.edition)
        elif self.edition in rules.components.EDITIONS:
            edition = rules.shipped(self.edition)
        else:
            raise ValueError(Message("this release has no edition '{name}'", name=self.edition))
        header = Header(
            Setup(rules, edition, self.players, self.options),
            edition=self.edition if self.names_edition else None,
            embeds_edition=self.own_edition is not None and not self.unchained_boards,
            fields=self.fields,
            title=self.title,
            meta=self.meta,
            comments=self.comments,
            earlier=self.earlier,
        )
        # A stored game keeps its edition, whatever boards its later readers have.
        return header._replace(pinned=header.takes_default_boards)
