"""Gathers the games and the tournaments of a table of standings, from files or the store."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from tablelog.domain.errors import DamagedError, NotFoundError, TablelogError, UnreadableError
from tablelog.domain.notation.chain import links
from tablelog.domain.record.record import MAIN
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import ALTERED, LeftOut, Reason
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import content_of, result_of, summary_of
from tablelog.replays.audit.audit import Checks, audit_of, unreadable
from tablelog.service.files.reading import names_of_games
from tablelog.service.open_game import OpenGame
from tablelog.service.other_edition import opened_under
from tablelog.service.scorekeeping.deliveries import TOURNAMENT_FILE, delivery_in, is_no_record
from tablelog.service.sheets.results import Defaults
from tablelog.service.sources import Sources, is_folder


class Gathering:
    def __init__(self, sources: Sources, editions: Mapping[str, str], defaults: Defaults) -> None:
        """`editions` names, by game, the edition to judge it under in place of its own."""
        self._sources, self._editions, self._defaults = sources, editions, defaults
        self.games: list[Candidate | LeftOut] = []
        self.remarks: list[str] = []
        self.has_stored = False
        self._stated: list[Tournament] = []

    def take(self, name: str, *, named: bool) -> None:
        """A spreadsheet that is `named` must be readable. One in a folder is only left out."""
        if self._sources.only_stored or not is_no_record(name):
            names = [name] if self._sources.only_stored else names_of_games(name)
            self.games += map(self._named, names)
            return
        try:
            delivery = delivery_in(name, self._defaults)
        except TablelogError as error:
            if named or name.endswith(TOURNAMENT_FILE):
                raise
            reason = str(error).splitlines()[0].removeprefix(f"{name}: ")
            self.games.append(LeftOut(name, Reason.UNREADABLE, reason))
            return
        self.games += (candidate(OpenGame.in_memory(*game)) for game in delivery.games)
        self._stated += delivery.tournaments
        self.remarks += (f"{name}: {remark}" for remark in delivery.remarks)

    def tournaments(self, stored: Iterable[Tournament] = ()) -> Tournaments:
        """Where there is one tournament and a file for it, whatever names none is its own."""
        named = {g.summary.tournament for g in self.games if isinstance(g, Candidate)}
        names = {fold(name): name for name in (*named, *(t.name for t in self._stated)) if name}
        only = next(iter(names.values())) if len(names) == 1 else None
        has_file = any(not tournament.byes for tournament in self._stated)
        found: dict[str, Tournament] = {}
        for tournament in (*stored, *self._stated):
            name = tournament.name or (only if has_file else None) or ""
            for decision in tournament.decisions:
                found.setdefault(fold(name), Tournament(name)).take(decision)
        return Tournaments(found.values(), only if has_file else None)

    def _named(self, name: str) -> Candidate | LeftOut:
        if is_folder(name) and not self._sources.only_stored:
            return LeftOut(name, Reason.UNREADABLE, "this folder holds no records")
        try:
            own, source = opened_under(self._sources, name, self._editions)
            self.has_stored |= own.is_stored
            if source.branch != MAIN:
                return LeftOut(name, Reason.BRANCH, "a what-if counts only if a ruling assigns it")
            return candidate(source, own)
        except UnreadableError as error:
            if unreadable(name, error).verdict == "altered":
                return LeftOut(name, *ALTERED)
            line, _, message = error.problems[0]
            return LeftOut(name, Reason.UNREADABLE, f"line {line}: {message}")
        except NotFoundError as error:
            return LeftOut(name, Reason.UNREADABLE, str(error))
        except DamagedError as error:
            return LeftOut(name, Reason.DAMAGED, str(error))


def candidate(source: OpenGame, own: OpenGame | None = None) -> Candidate:
    """`own` is the game under its own edition, if `source` has it under another."""
    record, judgement = (own or source).whole, source.judgement
    checks = Checks(stored_links=source.stored_links)
    audit = audit_of(judgement, source.name, checks, whole=record, viewer=source.viewer)
    result = result_of(judgement, sum(claim["open"] for claim in audit.claims))
    return Candidate(
        source.name,
        summary_of(record, audit.verdict, judgement),
        result if audit.finished else None,
        links(record._replace(header=record.header.with_id(None))),
        content_of(judgement),
        record.header.edition if record.header.edition != source.whole.header.edition else None,
    )
