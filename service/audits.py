"""Audits games by name, one or thousands. One bad file never stops the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import (
    DamagedError,
    NotFoundError,
    Problem,
    StoreError,
    TablelogError,
    UnreadableError,
)
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.audit.audit import Audit, Unreadable, audit_of, unreadable
from tablelog.replays.audit.integrity import Checks
from tablelog.service.open_game import OpenGame
from tablelog.service.sources import STDIN, Sources, is_folder
from tablelog.service.workers import Workers

# What --damage, --repair and --edition need is imported on use: it would slow every plain audit.
if TYPE_CHECKING:
    from tablelog.replays.audit.damage import Damage
    from tablelog.replays.audit.repair import Proposal

# Workers do not inherit these, such as the /dev/fd/63 of a shell's `<(...)`.
_OWN_PIPES = ("/dev/stdin", "/dev/fd/", "/proc/self/")


class AuditRequest(NamedTuple):
    to: Ref | None = None
    receipt: Receipt | None = None
    signer: str | None = None
    edition: str | None = None
    damage: bool = False
    repair: bool = False
    seat: str | None = None
    reveal: bool = False


class Audited(NamedTuple):
    """A game's audit, and what else was asked for. Damage and repairs are by finding."""

    audit: Audit | Unreadable
    damage: dict[int, Damage] | None = None
    repairs: dict[int, list[Proposal]] | None = None
    editions: Json | None = None
    damaged: bool = False  # the store could not read it, which says nothing about the game

    def as_json(self) -> Json:
        found = self.audit.as_json()
        if self.damage is not None:
            found["damage"] = [{"finding": n, **d.as_json()} for n, d in self.damage.items()]
        if self.repairs is not None:
            found["repairs"] = [
                {"finding": n, "proposals": [proposal.as_json() for proposal in proposals]}
                for n, proposals in self.repairs.items()
            ]
        if self.editions:
            found["editions"] = self.editions
        return found


def audit_all(sources: Sources, names: Sequence[str], request: AuditRequest) -> Iterator[Audited]:
    has_pipes = any(name == STDIN or name.startswith(_OWN_PIPES) for name in names)
    audit_one = partial(_audit_named, sources, request=request, alone=len(names) == 1)
    with Workers(cores=1 if has_pipes else None) as workers:
        yield from workers.map(audit_one, names)


def _audit_named(
    sources: Sources, name: str, request: AuditRequest, *, alone: bool = False
) -> Audited:
    """For a game that is audited `alone`, a request that does not fit it is a usage error."""
    if not sources.only_stored and is_folder(name):
        return Audited(Unreadable(name, [Problem(1, 1, Message("this folder holds no records"))]))
    source = None
    try:
        if request.edition:
            from tablelog.service.other_edition import under_edition

            asked = name, request.edition, request.seat, request.reveal
            source, other, editions = under_edition(sources, *asked)
            return _audit(other, source.whole, request)._replace(editions=editions)
        source = sources.open(name, request.seat, request.reveal)
        return _audit(source, source.whole, request)
    except UnreadableError as error:
        return Audited(unreadable(name, error, Checks(request.receipt, request.signer)))
    except StoreError as error:
        if alone or not isinstance(error, DamagedError):
            raise
        return Audited(Unreadable(name, [Problem(1, 1, error.message)]), damaged=True)
    except TablelogError as error:
        if alone and (source or request.edition or not isinstance(error, NotFoundError)):
            raise
        return Audited(Unreadable(name, [Problem(1, 1, error.message)]))


def _audit(source: OpenGame, written: Record, request: AuditRequest) -> Audited:
    judgement = Judgement(source.record, source.branch, request.to)
    checks = Checks(request.receipt, request.signer, source.stored_links)
    audit = audit_of(judgement, source.name, checks, whole=written, viewer=source.viewer)
    found = Audited(audit)
    if request.seat and (request.damage or request.repair):
        raise TablelogError(
            Message("--damage and --repair use every hand, so they do not go with --seat")
        )
    if request.damage:
        from tablelog.replays.audit.damage import damages

        found = found._replace(damage=damages(source.judgement))
    if request.repair:
        from tablelog.replays.audit.repair import repairs

        found = found._replace(repairs=repairs(source.judgement))
    return found
