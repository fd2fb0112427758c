"""Gathers the games and the tournaments of a table of standings, from files or the store."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import (
    DamagedError,
    NotFoundError,
    SheetError,
    TablelogError,
    UnreadableError,
)
from tablelog.domain.messages import Message, plural
from tablelog.domain.notation.chain import links
from tablelog.domain.notation.earlier_versions import earlier_versions
from tablelog.domain.record.implied_edition import under_boards
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import ALTERED, LeftOut, Reason
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import content_of, result_of, summary_of
from tablelog.replays.audit.audit import audit_of, unreadable
from tablelog.replays.audit.integrity import Checks
from tablelog.service.default_editions import edition_at
from tablelog.service.files.several_games import names_of_games
from tablelog.service.open_game import OpenGame
from tablelog.service.other_edition import opened_under
from tablelog.service.scorekeeping.deliveries import (
    TOURNAMENT_FILE,
    FileError,
    delivery_in,
    files_named,
    is_sheet_or_tournament,
)
from tablelog.service.sheets.kinds import is_table_of_standings
from tablelog.service.sheets.results import Defaults
from tablelog.service.sources import Sources, is_folder


def files_to_rank(given: Iterable[str]) -> list[str]:
    """An earlier table of standings may lie in one of the folders, and is no input."""
    names = []
    for name in given:
        for file in files_named([name]):
            is_sheet_in_folder = file != name and is_sheet_or_tournament(file)
            if not (is_sheet_in_folder and is_table_of_standings(Path(file))):
                names.append(file)
    return names


class Gathering:
    def __init__(self, sources: Sources, editions: Mapping[str, str], defaults: Defaults) -> None:
        """`editions` names, by game, the edition to judge it under in place of its own."""
        self._sources, self._editions, self._defaults = sources, editions, defaults
        self.games: list[Candidate | LeftOut] = []
        self.remarks: list[Message] = []
        self._has_stored = False
        self._from_files: list[Tournament] = []
        self._have_their_own_file: set[str] = set()  # tournaments, by folded name
        self._unsettled: dict[int, AnyEdition] = {}  # the defaults that files got, by their index

    def whole_store(self) -> list[str]:
        """The names of all stored games. From here on, no file can stand in for one."""
        self._has_stored = True
        self._sources.only_stored = True
        return self._sources.stored_ids()

    def take(self, name: str, *, named: bool) -> None:
        """A spreadsheet that is `named` must be readable. One in a folder is only left out."""
        if self._sources.only_stored or not is_sheet_or_tournament(name):
            names = [name] if self._sources.only_stored else names_of_games(name)
            for each in names:
                self.games.append(self._game_named(each))
            return
        try:
            delivery = delivery_in(name, self._defaults)
        except TablelogError as error:
            if named or name.endswith(TOURNAMENT_FILE):
                raise
            self.games.append(LeftOut(name, Reason.UNREADABLE, _first_mistake(error)))
            return
        self.games += (candidate(OpenGame.in_memory(*game)) for game in delivery.games)
        self._from_files += delivery.tournaments
        if name.endswith(TOURNAMENT_FILE):
            self._have_their_own_file.update(fold(each.name) for each in delivery.tournaments)
        for remark in delivery.remarks:
            self.remarks.append(Message("{file}: {remark}", file=name, remark=remark))

    def settle_boards(self) -> None:
        """Once all is taken, since a tournament's own file may come after its records."""
        known = self.tournaments() if self._have_their_own_file and self._unsettled else None
        on_set_boards = 0
        for index, edition in self._unsettled.items():
            game, in_force = self.games[index], edition
            assert isinstance(game, Candidate)
            if known:
                name = known.as_moved(game.summary, game.source).tournament
                in_force = edition_at(known.named(name), edition.game)
            if in_force.data != edition.data:
                opened = self._sources.open(game.source)
                judged = opened.with_record(under_boards(opened.whole, in_force))
                self.games[index] = candidate(judged)
            if in_force.base:
                on_set_boards += 1
        if on_set_boards:
            self.remarks.append(
                plural(
                    "{count} record names no edition, so it is judged by the boards that are set "
                    "for its tournament, or else by yours.",
                    "{count} records name no edition, so they are judged by the boards that are "
                    "set for their tournament, or else by yours.",
                    count=on_set_boards,
                )
            )

    def tournaments(self) -> Tournaments:
        """The store's decisions, and then those of the files."""
        default = self._default_tournament()
        found: dict[str, Tournament] = {}
        for tournament in (*self._stored_tournaments(), *self._from_files):
            name = tournament.name or default or ""
            found.setdefault(fold(name), Tournament(name)).take_over(tournament)
        return Tournaments(found.values(), default)

    def _stored_tournaments(self) -> Iterable[Tournament]:
        """All, if the store gave a game. Else those that the games name and no file describes:
        `open` keeps its decisions about files there."""
        named = {
            fold(game.summary.tournament)
            for game in self.games
            if isinstance(game, Candidate) and game.summary.tournament
        }
        named -= self._have_their_own_file
        if not self._has_stored and not (named and self._sources.has_a_store):
            return ()
        from tablelog.service.scorebook.register import Register  # slow: the event library

        stored = Register(self._sources.store).tournaments
        return [each for each in stored if self._has_stored or fold(each.name) in named]

    def _default_tournament(self) -> str | None:
        """Where there is one tournament and a file for it, whatever names none belongs to it."""
        if not self._have_their_own_file:
            return None
        names = [game.summary.tournament for game in self.games if isinstance(game, Candidate)]
        names += [tournament.name for tournament in self._from_files]
        spellings = {fold(name): name for name in names if name}
        return next(iter(spellings.values())) if len(spellings) == 1 else None

    def _game_named(self, name: str) -> Candidate | LeftOut:
        if is_folder(name) and not self._sources.only_stored:
            return LeftOut(name, Reason.UNREADABLE, Message("this folder holds no records"))
        try:
            own, source = opened_under(self._sources, name, self._editions)
            self._has_stored |= own.is_stored
            if source.branch != MAIN:
                detail = Message("a what-if counts only if a ruling assigns it")
                return LeftOut(name, Reason.BRANCH, detail)
            if source.whole.header.takes_default_boards and not source.whole.is_result_alone:
                self._unsettled[len(self.games)] = source.whole.setup.edition
            return candidate(source, own)
        except UnreadableError as error:
            if unreadable(name, error).verdict == "altered":
                return LeftOut(name, *ALTERED)
            return LeftOut(name, Reason.UNREADABLE, _first_mistake(error))
        except NotFoundError as error:
            return LeftOut(name, Reason.UNREADABLE, _first_mistake(error))
        except DamagedError as error:
            return LeftOut(name, Reason.DAMAGED, _first_mistake(error))


def _first_mistake(error: TablelogError) -> Message:
    """Without the name of the file, which is listed beside it."""
    if isinstance(error, UnreadableError):
        problem = error.problems[0]
        return Message("line {line}: {problem}", line=problem.line, problem=problem.message)
    if isinstance(error, SheetError):
        location, reason = error.mistakes[0]
        return Message("{location}: {reason}", location=location, reason=reason)
    return error.reason if isinstance(error, FileError) else error.message


def _chain_of(record: Record) -> list[bytes]:
    return links(record._replace(header=record.header.with_id(None)))


def candidate(source: OpenGame, own: OpenGame | None = None) -> Candidate:
    """`own` is the game under its own edition, if `source` has it under another."""
    record, judgement = (own or source).whole, source.judgement
    checks = Checks(stored_links=source.stored_links)
    audit = audit_of(judgement, source.name, checks, whole=record, viewer=source.viewer)
    result = result_of(judgement, sum(claim["open"] for claim in audit.claims))
    earlier = filter(None, earlier_versions(record))
    return Candidate(
        source.name,
        summary_of(record, audit.verdict, judgement),
        result if audit.finished else None,
        _chain_of(record),
        content_of(judgement),
        record.header.edition if record.header.edition != source.whole.header.edition else None,
        frozenset(link for each in earlier for link in _chain_of(each.record)[1:]),
    )
