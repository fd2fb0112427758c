"""One table of standings: the ranks of the games that count, and what a scorekeeper must know."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, plural
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.decisions import Bye
from tablelog.domain.tournament.labels import date_title, table_title
from tablelog.domain.tournament.lookalikes import lookalikes
from tablelog.domain.tournament.points import Scales, read_points, read_scales, scheme_in_words
from tablelog.domain.tournament.tournament import DISQUALIFIED, WITHDRAWN, Tournament
from tablelog.projections.standings import notices, ranking
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import BYE
from tablelog.projections.standings.cut import Qualification, Side, qualification
from tablelog.projections.standings.left_out import MissedGames, NotCounted
from tablelog.projections.standings.names import is_stored, source_id
from tablelog.projections.standings.ranking import Earned, Row
from tablelog.projections.standings.ties import Ties, explained_ties
from tablelog.projections.summaries import Selection

_STATUSES = {WITHDRAWN: Message("withdrawn"), DISQUALIFIED: Message("disqualified")}
_NO_CUT = Qualification(0, {}, [])
_NO_TIES = Ties([], {}, None)


class Scoring(NamedTuple):
    """What is stated for these standings. It overrides what a tournament has decided."""

    scheme: str | None = None
    scales: Scales = MappingProxyType({})
    bye: Fraction | None = None
    cut: int | None = None
    add_up: bool = False  # one table for all tournaments

    @classmethod
    def read(
        cls,
        scheme: str | None,
        points: Iterable[str],
        bye: str | None,
        cut: int | None,
        *,
        add_up: bool = False,
    ) -> Scoring:
        """From what a user has typed."""
        scales = read_scales(scheme, points)
        return cls(scheme, scales, None if bye is None else read_points(bye), cut, add_up)


class TournamentResults(NamedTuple):
    """What one tournament brings to a table."""

    tournament: Tournament
    games: list[Candidate]
    byes: list[Bye]


class Counted(NamedTuple):
    source: str
    players: Sequence[str]
    verdict: str
    open_faults: int
    open_claims: int
    title: Message
    stored: bool

    def as_json(self) -> Json:
        return {**self._asdict(), "source": source_id(self.source)}


class Standings(NamedTuple):
    title: Message
    scheme: str | None  # None if none is chosen, and then there are no rows
    selection: Selection
    tournament: Tournament  # one with no name and no decisions, if the table adds up several
    trouble: TablelogError | None  # why it cannot be ranked
    rows: list[Row]
    ties: Ties
    cut: Qualification
    counted: list[Counted]
    left_out: list[NotCounted]
    missed: MissedGames
    lookalikes: list[tuple[str, str]]
    incomplete: Message | None  # to be read before all else
    alerts: list[Message]  # to be read before the table
    warnings: list[Message]

    @property
    def tournament_name(self) -> str | None:
        return self.tournament.name or None

    def flags_of(self, row: Row) -> list[Message]:
        flags = []
        if status := self.tournament.status(row.player):
            flags.append(_STATUSES[status])
        if self.cut.sides.get(row.player) is Side.TIED:
            flags.append(Message("tied at the cut"))
        if row.provisional:
            flags.append(Message("provisional"))
        return flags

    def rows_as_json(self) -> Iterator[Json]:
        undecided = {player for stake in self.cut.stakes for player in stake.players}
        for row in self.rows:
            tie = self.ties.by_player.get(row.player)
            yield {
                **row.as_json(),
                "not_counted": [
                    {"source": source_id(each.game.source), "reason": each.game.reason}
                    for each in self.missed.of(row.player)
                ],
                "not_counted_more": self.missed.unlisted,
                "status": self.tournament.status(row.player),
                "cut": self.cut.sides.get(row.player),
                "cut_open": row.player in undecided,
                "why": tie.in_full if tie else None,
                "tournament": self.tournament_name,
            }

    def as_json(self) -> Json:
        return {
            "scheme": self.scheme,
            "tournament": self.tournament_name or self.selection.tournament,
            "stage": self.selection.stage,
            "title": self.title,
            "complete": not (self.incomplete or self.trouble),
            "trouble": self.trouble.message if self.trouble else None,
            "alerts": [self.incomplete, *self.alerts] if self.incomplete else self.alerts,
            "cut": self.cut.size or None,
            "tie_at_the_cut": self.ties.at_the_cut,
            "stakes": [stake.as_json() for stake in self.cut.stakes],
            "standings": list(self.rows_as_json()),
            "counted": [game.as_json() for game in self.counted],
            "not_counted": [each.as_json() for each in self.left_out],
            "lookalikes": self.lookalikes,
            "warnings": self.warnings,
        }


def table_of(
    results: Sequence[TournamentResults],
    left_out: list[NotCounted],
    unplaced: Sequence[NotCounted],
    stated: Scoring,
    wanted: Selection,
) -> Standings:
    """Several tournaments are added up. `unplaced` are errors that may belong to any table."""
    tournaments = [each.tournament for each in results]
    # The cut and the withdrawals of one tournament say nothing of a sum of several.
    tournament = tournaments[0] if len(tournaments) == 1 else Tournament("")
    scheme = stated.scheme or _common_scheme(tournaments)
    rows: list[Row] = []
    cut, ties, trouble = _NO_CUT, _NO_TIES, None
    try:
        if scheme:
            rows, cut = _ranked(results, tournament, scheme, stated)
            ties = explained_ties(rows, scheme, cut)
        elif any(each.games or each.byes for each in results):
            raise _no_scheme(tournaments)
    except TablelogError as error:
        trouble = error
    alike = _undecided_lookalikes(rows, tournaments)
    warnings = list(notices.lookalike_warnings(alike))
    for each in results:
        warnings += notices.game_warnings(each.games, each.tournament)
    return Standings(
        title=_title(tournaments, wanted.stage, scheme),
        scheme=scheme,
        selection=wanted,
        tournament=tournament,
        trouble=trouble,
        rows=rows,
        ties=ties,
        cut=cut,
        counted=[] if trouble else [_counted(game) for each in results for game in each.games],
        left_out=left_out,
        missed=MissedGames(left_out, unplaced, tournament.person),
        lookalikes=alike,
        incomplete=notices.incomplete(left_out, unplaced),
        alerts=list(notices.alerts(tournaments, left_out, alike, cut)),
        warnings=warnings,
    )


def _common_scheme(tournaments: Sequence[Tournament]) -> str | None:
    schemes = {tournament.scheme for tournament in tournaments}
    return schemes.pop() if len(schemes) == 1 else None


def _no_scheme(tournaments: Sequence[Tournament]) -> TablelogError:
    if any(tournament.scheme for tournament in tournaments):
        problem = Message("these tournaments have no scheme in common")
    else:
        problem = Message("no scheme is chosen for these games")
    return TablelogError(problem).on_the_command_line(Message("add --scheme 5321 or --scheme wins"))


def _ranked(
    results: Sequence[TournamentResults], tournament: Tournament, scheme: str, stated: Scoring
) -> tuple[list[Row], Qualification]:
    earned: list[Earned] = []
    disputed: dict[str, ranking.Scale] = {}  # the points at each table with an open fault or claim
    for own, games, byes in results:
        scales = {**own.scales, **stated.scales}
        for game in games:
            assert game.result
            title = game.summary.title
            shares = ranking.earned(game.source, game.result, scheme, scales, title)
            earned += [share._replace(name=own.person(share.name)) for share in shares]
            if game.result.is_disputed:
                disputed[game.source] = ranking.scale_for(title, len(shares), scheme, scales)
        earned += [_earned_by_bye(bye, own, stated) for bye in byes]
    earned.sort(key=lambda each: (each.is_bye, each.source))  # in a sum too, not by tournament
    rows = ranking.ranked(earned, scheme, lambda name: tournament.status(name) == DISQUALIFIED)
    size = tournament.cut if stated.cut is None else stated.cut
    if not size:
        return rows, _NO_CUT
    still_in = [row for row in rows if not tournament.status(row.player)]
    return rows, qualification(still_in, scheme, size, disputed)


def _earned_by_bye(bye: Bye, tournament: Tournament, stated: Scoring) -> Earned:
    points = tournament.bye_points if stated.bye is None else stated.bye
    if points is None:
        problem = Message(
            "{name} has a bye, and the points for a bye are not stated", name=bye.name
        )
        raise TablelogError(problem).on_the_command_line(Message("add --bye POINTS"))
    place = Message("a bye")
    if bye.date and not bye.stage:
        place = Message("a bye on {date}", date=date_title(bye.date))
    return Earned(
        source=BYE,
        name=tournament.person(bye.name),
        points=points,
        places=(),
        provisional=False,
        label=table_title(bye.stage, None),
        place=place,
    )


def _undecided_lookalikes(
    rows: Sequence[Row], tournaments: Sequence[Tournament]
) -> list[tuple[str, str]]:
    distinct = {pair for tournament in tournaments for pair in tournament.distinct}
    pairs = lookalikes(row.player for row in rows)
    return [pair for pair in pairs if frozenset(map(fold, pair)) not in distinct]


def _counted(game: Candidate) -> Counted:
    summary, result = game.summary, game.result
    assert result
    return Counted(
        game.source,
        summary.players,
        summary.verdict,
        result.open_faults,
        result.open_claims,
        summary.title,
        is_stored(game),
    )


def _title(tournaments: Sequence[Tournament], stage: str | None, scheme: str | None) -> Message:
    scope: list[str] = []
    if len(tournaments) > 1:
        scope.append(
            plural(
                "{count} tournament added up",
                "{count} tournaments added up",
                count=len(tournaments),
            )
        )
    elif tournaments[0].name:
        scope.append(tournaments[0].name)
    if stage:
        scope.append(table_title(stage, None))
    title = Message("Standings: {scope:commas}", scope=scope) if scope else Message("Standings")
    if scheme is None:
        return title
    return Message("{title} (scheme {scheme})", title=title, scheme=scheme_in_words(scheme))
