"""Audits games by name, one or thousands. One bad file never stops the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import NotFoundError, StoreError, TablelogError, UnreadableError
from tablelog.domain.events.refs import Ref
from tablelog.domain.record.record import Record
from tablelog.projections.judgement import Judgement
from tablelog.replays.audit.audit import Checks, audit_of, not_a_record, unreadable
from tablelog.service.sources import STDIN, Source, Sources, is_folder

if TYPE_CHECKING:
    from tablelog.domain.notation.chain import Receipt

_WORTH_WORKERS = 100  # games; below this, starting processes takes longer than the audits
_CHUNK = 20


class Request(NamedTuple):
    to: Ref | None = None
    receipt: Receipt | None = None
    signer: str | None = None
    edition: str | None = None
    damage: bool = False
    repair: bool = False
    seat: str | None = None
    reveal: bool = False


def audit_all(sources: Sources, names: Sequence[str], request: Request) -> Iterator[Json]:
    alone = len(names) == 1
    if len(names) < _WORTH_WORKERS or STDIN in names:
        yield from (audit_named(sources, name, request, alone=alone) for name in names)
        return
    import multiprocessing
    import signal

    from tablelog.replays.workers import all_cores

    sources.close()  # A connection must not be shared with the workers.
    with multiprocessing.Pool(all_cores(), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(
            partial(_in_worker, sources.address, sources.only_stored, request), names, _CHUNK
        )


_sources_of_worker = cache(Sources)


def _in_worker(address: str, only_stored: bool, request: Request, name: str) -> Json:
    return audit_named(_sources_of_worker(address, only_stored), name, request)


def audit_named(sources: Sources, name: str, request: Request, *, alone: bool = False) -> Json:
    """For a game that is audited `alone`, a request that does not fit it is a usage error."""
    checks = Checks(request.receipt, request.signer)
    if not sources.only_stored and is_folder(name):
        return not_a_record(name, "this folder holds no records")
    source = None
    try:
        if request.edition:
            from tablelog.service.other_edition import under_edition

            asked = name, request.edition, request.seat, request.reveal
            source, other, editions = under_edition(sources, *asked)
            return _audit(other, source.whole, request) | {"editions": editions}
        source = sources.open(name, request.seat, request.reveal)
        return _audit(source, source.whole, request)
    except UnreadableError as error:
        return unreadable(name, error, checks)
    except StoreError:
        raise
    except TablelogError as error:
        if alone and (source or request.edition or not isinstance(error, NotFoundError)):
            raise
        return not_a_record(name, str(error))


def _audit(source: Source, written: Record, request: Request) -> Json:
    judgement = Judgement(source.record, source.branch, request.to)
    checks = Checks(request.receipt, request.signer, source.stored_links)
    audit = audit_of(judgement, source.name, checks, whole=written, viewer=source.viewer)
    found = audit.as_json()
    if request.seat and (request.damage or request.repair):
        raise TablelogError("--damage and --repair use every hand, so they do not go with --seat")
    if request.damage:
        from tablelog.replays.audit.damage import damages

        found["damage"] = damages(source.judgement)
    if request.repair:
        from tablelog.replays.audit.repair import repairs

        found["repairs"] = repairs(source.judgement)
    return found
