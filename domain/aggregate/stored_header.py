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

    @classmethod
    def of(cls, header: Header) -> StoredHeader:
        setup = header.setup
        return cls(
            game=setup.rules.name,
            players=tuple(setup.players),
            options=setup.stated_options,
            edition=header.edition or setup.edition.name,
            names_edition=header.edition is not None,
            own_edition=setup.edition.data if self_contained(header).embeds_edition else None,
            fields=header.fields,
            title=header.title,
            meta=header.meta,
            comments=header.comments,
            earlier=header.earlier,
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
        return Header(
            Setup(rules, edition, self.players, self.options),
            edition=self.edition if self.names_edition else None,
            embeds_edition=self.own_edition is not None,
            fields=self.fields,
            title=self.title,
            meta=self.meta,
            comments=self.comments,
            earlier=self.earlier,
        )
