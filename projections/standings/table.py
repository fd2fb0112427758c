"""The standings: the ranks of the games that count, with all that a scorekeeper must know."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.labels import label_key, table_title
from tablelog.domain.tournament.lookalikes import lookalikes
from tablelog.domain.tournament.points import Scales, read_points, read_scales
from tablelog.domain.tournament.tournament import DISQUALIFIED, Tournament
from tablelog.projections.standings import notices, ranking
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut, Reason, split_by_counting
from tablelog.projections.standings.cut import Qualification, qualification
from tablelog.projections.standings.ranking import Earned, Row
from tablelog.projections.standings.ties import explained_ties
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection

_ANYONE = ""  # stands for the players of a record that cannot be read


class Scoring(NamedTuple):
    """What is stated for one table of standings. It overrides what the tournament has decided."""

    scheme: str | None = None
    scales: Scales = MappingProxyType({})
    bye: Fraction | None = None
    cut: int | None = None

    @classmethod
    def read(
        cls, scheme: str | None, points: Iterable[str], bye: str | None, cut: int | None
    ) -> Scoring:
        """From what a user has typed."""
        scales = read_scales(scheme, points)
        return cls(scheme, scales, None if bye is None else read_points(bye), cut)


class Counted(NamedTuple):
    source: str
    players: Sequence[str]
    verdict: str
    open_faults: int
    open_claims: int
    title: Message


class Standings(NamedTuple):
    title: Message
    scheme: str
    selection: Selection
    tournament: Tournament  # one with no decisions, if the table adds up several
    rows: list[Row]
    ties: dict[str, Message]  # by player
    cut: Qualification
    counted: list[Counted]
    left_out: list[LeftOut]
    left_out_by_player: dict[str, list[LeftOut]]  # by folded name
    lookalikes: list[tuple[str, str]]
    alerts: list[Message]  # to be read before the table
    warnings: list[Message]

    @property
    def is_all_unreadable(self) -> bool:
        reasons = {game.reason for game in self.left_out}
        return not self.counted and reasons == {Reason.UNREADABLE}

    def missed_by(self, player: str) -> list[LeftOut]:
        """A record that could not be read may be anyone's."""
        missed = self.left_out_by_player
        return sorted([*missed.get(_ANYONE, ()), *missed.get(fold(player), ())])

    def rows_as_json(self) -> Iterator[Json]:
        undecided = {player for stake in self.cut.stakes for player in stake.players}
        for row in self.rows:
            missed = self.missed_by(row.player)
            yield {
                **row.as_json(),
                "not_counted": [{"source": game.source, "reason": game.reason} for game in missed],
                "status": self.tournament.status(row.player),
                "cut": self.cut.sides.get(row.player),
                "cut_open": row.player in undecided,
                "why": self.ties.get(row.player),
            }

    def as_json(self) -> Json:
        return {
            "scheme": self.scheme,
            **self.selection._asdict(),
            "title": self.title,
            "alerts": self.alerts,
            "cut": self.cut.size or None,
            "stakes": [stake._asdict() for stake in self.cut.stakes],
            "standings": list(self.rows_as_json()),
            "counted": [game._asdict() for game in self.counted],
            "not_counted": [game._asdict() for game in self.left_out],
            "lookalikes": self.lookalikes,
            "warnings": self.warnings,
        }


def rank(
    games: Sequence[Candidate | LeftOut], known: Tournaments, stated: Scoring, wanted: Selection
) -> Standings:
    """The standings of these games, wherever they were read from."""
    candidates = [game for game in games if isinstance(game, Candidate)]
    counted, _, left_out = split_by_counting(candidates, known, wanted)
    left_out = sorted(left_out + [game for game in games if isinstance(game, LeftOut)])
    tournaments = _tournaments_of(counted, known, wanted)
    # The cut and the withdrawals of one tournament say nothing of a sum of several.
    tournament = tournaments[0] if len(tournaments) == 1 else Tournament("")
    scheme = stated.scheme or _common_scheme(tournaments)

    def is_disqualified(player: str) -> bool:
        return tournament.status(player) == DISQUALIFIED

    earned = []
    for game in counted:
        earned += _earned_in(game, known, scheme, stated)
    for each in tournaments:
        earned += _byes(each, stated, wanted.stage)
    rows = ranking.ranked(earned, scheme, is_disqualified)

    cut = Qualification(0, {}, [])
    size = tournament.cut if stated.cut is None else stated.cut
    if size:
        still_in = [row for row in rows if not tournament.status(row.player)]
        cut = qualification(still_in, scheme, size, _disputed(counted, known, scheme, stated))
    alike = _undecided_lookalikes(rows, tournaments)
    return Standings(
        title=_title(tournaments, wanted.stage, scheme),
        scheme=scheme,
        selection=wanted,
        tournament=tournament,
        rows=rows,
        ties=explained_ties(rows, scheme, is_disqualified),
        cut=cut,
        counted=list(map(_counted, counted)),
        left_out=left_out,
        left_out_by_player=_by_player(left_out, tournament),
        lookalikes=alike,
        alerts=list(notices.alerts(tournaments, left_out, alike, cut)),
        warnings=list(notices.warnings(counted, known, alike)),
    )


def _tournaments_of(
    games: Sequence[Candidate], known: Tournaments, wanted: Selection
) -> list[Tournament]:
    names = [game.summary.tournament or "" for game in games]
    if wanted.tournament is not None:
        names.append(wanted.tournament)
    if not names:
        names = [tournament.name for tournament in known if tournament.decisions]
    first_spellings = {fold(name): name for name in reversed(names)}
    return [known.named(first_spellings[key]) for key in sorted(first_spellings)]


def _common_scheme(tournaments: Sequence[Tournament]) -> str:
    schemes = {tournament.scheme for tournament in tournaments}
    if len(schemes) == 1 and (scheme := schemes.pop()):
        return scheme
    problem = Message("no scheme is chosen for these games; there are 5321 and wins")
    raise TablelogError(problem).on_the_command_line("add --scheme")


def _earned_in(game: Candidate, known: Tournaments, scheme: str, stated: Scoring) -> list[Earned]:
    assert game.result
    tournament = known.named(game.summary.tournament)
    scales = {**tournament.scales, **stated.scales}
    earned = ranking.earned(game.source, game.result, scheme, scales, game.summary.title)
    return [each._replace(name=tournament.person(each.name)) for each in earned]


def _byes(tournament: Tournament, stated: Scoring, wanted_stage: str | None) -> Iterator[Earned]:
    points = tournament.bye_points if stated.bye is None else stated.bye
    # Two names that were merged have one bye in a stage.
    byes = {
        (fold(tournament.person(bye.name)), label_key(bye.stage)): bye
        for bye in tournament.byes.values()
    }
    for bye in byes.values():
        if wanted_stage is not None and label_key(bye.stage) != label_key(wanted_stage):
            continue
        if points is None:
            problem = Message(
                "{name} has a bye, and the points for a bye are not stated", name=bye.name
            )
            raise TablelogError(problem).on_the_command_line("add --bye POINTS")
        yield Earned(
            source="bye",
            name=tournament.person(bye.name),
            points=points,
            places=(),
            provisional=False,
            label=table_title(bye.stage, None),
            place=Message("a bye"),
        )


def _disputed(
    games: Sequence[Candidate], known: Tournaments, scheme: str, stated: Scoring
) -> dict[str, ranking.Scale]:
    """The points at each table with an open fault or claim, by its source."""
    found = {}
    for game in games:
        if game.result and game.result.is_disputed:
            summary = game.summary
            scales = {**known.named(summary.tournament).scales, **stated.scales}
            size = len(summary.players)
            found[game.source] = ranking.scale_for(summary.title, size, scheme, scales)
    return found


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
    )


def _by_player(left_out: Sequence[LeftOut], tournament: Tournament) -> dict[str, list[LeftOut]]:
    found: dict[str, list[LeftOut]] = {}
    for game in left_out:
        if game.reason is not Reason.ELSEWHERE:
            players = [fold(tournament.person(name)) for name in game.players]
            for player in players or [_ANYONE]:
                found.setdefault(player, []).append(game)
    return found


def _title(tournaments: Sequence[Tournament], stage: str | None, scheme: str) -> Message:
    scope: list[str] = []
    if len(tournaments) > 1:
        scope.append(Message("{count} tournaments added up", count=len(tournaments)))
    elif tournaments and tournaments[0].name:
        scope.append(tournaments[0].name)
    if stage:
        scope.append(table_title(stage, None))
    if not scope:
        return Message("Standings (scheme {scheme})", scheme=scheme)
    return Message("Standings: {scope:commas} (scheme {scheme})", scope=scope, scheme=scheme)
