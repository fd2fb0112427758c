"""The standings: the ranks of the games that count, with all that a scorekeeper must know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.text.phrases import counted, listed
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.labels import label_key, table_title
from tablelog.domain.tournament.lookalikes import lookalikes
from tablelog.domain.tournament.points import Scales
from tablelog.domain.tournament.tournament import DISQUALIFIED, Tournament
from tablelog.projections.standings import ranking
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut, Reason, doubts, sifted
from tablelog.projections.standings.cut import Side, Stake, Stakes, sides
from tablelog.projections.standings.ranking import Earned, Row
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection

_ANYONE = ""
_NO_LOSS = (Reason.ELSEWHERE, Reason.DUPLICATE, Reason.REPLACED, Reason.VOID, Reason.BRANCH)


class Scoring(NamedTuple):
    """What is stated for one table of standings, over what its tournament has decided."""

    scheme: str | None = None
    scales: Scales = MappingProxyType({})
    bye: Fraction | None = None
    cut: int | None = None


class Counted(NamedTuple):
    source: str
    players: Sequence[str]
    verdict: str
    open_faults: int
    open_claims: int
    title: str


class Standings:
    def __init__(
        self,
        games: Sequence[Candidate | LeftOut],
        tournaments: Tournaments,
        stated: Scoring,
        wanted: Selection,
    ) -> None:
        self._tournaments, self._stated, self.selection = tournaments, stated, wanted
        self._games, left_out = sifted(
            (g for g in games if isinstance(g, Candidate)), tournaments, wanted
        )
        self.left_out = sorted(left_out + [game for game in games if isinstance(game, LeftOut)])
        self.tournaments = self._tournaments_counted()
        # The cut and the withdrawals of one tournament say nothing of a sum of several.
        self.own = self.tournaments[0] if len(self.tournaments) == 1 else Tournament("")
        self.scheme = self._scheme()
        self.cut = self.own.cut if stated.cut is None else stated.cut
        self.counted = [
            Counted(g.source, g.summary.players, g.summary.verdict, *g.result[1:], g.summary.title)
            for g in self._games
            if g.result
        ]
        earned = [*(each for game in self._games for each in self._earned(game)), *self._byes()]
        self.rows = ranking.ranked(
            earned, self.scheme, lambda n: self.own.status(n) == DISQUALIFIED
        )
        self.sides, self.stakes = self._cut()
        pairs = lookalikes(row.player for row in self.rows)
        self.lookalikes = [
            pair for pair in pairs if not any(each.are_distinct(*pair) for each in self.tournaments)
        ]
        self.why = {
            below.player: said
            for above, below in pairwise(self.rows)
            if self.own.status(below.player) != DISQUALIFIED
            if (said := ranking.why_tied(above, below, self.scheme))
        }
        for above, below in pairwise(self.rows):
            if below.player in self.why:
                self.why.setdefault(above.player, self.why[below.player])
        self._missed: dict[str, list[LeftOut]] = {}
        for game in (game for game in self.left_out if game.reason is not Reason.ELSEWHERE):
            for name in [fold(self.own.person(name)) for name in game.players] or [_ANYONE]:
                self._missed.setdefault(name, []).append(game)

    def _tournaments_counted(self) -> list[Tournament]:
        names = [game.summary.tournament or "" for game in self._games]
        if self.selection.tournament is not None:
            names.append(self.selection.tournament)
        names = names or [tournament.name for tournament in self._tournaments]
        spellings = {fold(name): name for name in reversed(names)}
        return [self._tournaments.named(spellings[key]) for key in sorted(spellings)]

    def _scheme(self) -> str:
        decided = {tournament.scheme for tournament in self.tournaments}
        if scheme := self._stated.scheme or (decided.pop() if len(decided) == 1 else None):
            return scheme
        reason = "no scheme is chosen for these games; there are 5321 and wins"
        raise TablelogError(reason).on_the_command_line("add --scheme")

    def _scales(self, game: Candidate) -> Scales:
        return {**self._tournaments.named(game.summary.tournament).scales, **self._stated.scales}

    def _earned(self, game: Candidate) -> list[Earned]:
        assert game.result
        person = self._tournaments.named(game.summary.tournament).person
        label = table_title(game.summary.stage, game.summary.table) or game.summary.title
        own = ranking.earned(game.source, game.result, self.scheme, self._scales(game), label)
        return [each._replace(name=person(each.name)) for each in own]

    def _byes(self) -> Iterator[Earned]:
        stage = self.selection.stage
        for tournament in self.tournaments:
            points = tournament.bye_points if self._stated.bye is None else self._stated.bye
            own = {
                (fold(tournament.person(b.name)), key): b for (_, key), b in tournament.byes.items()
            }
            for (_, key), bye in own.items():
                if stage is not None and key != label_key(stage):
                    continue
                if points is None:
                    reason = f"{bye.name} has a bye, and the points for a bye are not stated"
                    raise TablelogError(reason).on_the_command_line("add --bye POINTS")
                where = table_title(bye.stage, None)
                yield Earned("bye", tournament.person(bye.name), points, (), False, where, "a bye")

    def _cut(self) -> tuple[dict[str, Side], list[Stake]]:
        rows = [row for row in self.rows if not self.own.status(row.player)]
        if not self.cut:
            return {}, []
        found = sides([ranking.key_of(row, self.scheme) for row in rows], self.cut)
        disputed = {
            g.source: ranking.scale_for("", len(g.summary.players), self.scheme, self._scales(g))
            for g in self._games
            if g.result and (g.result.open_faults or g.result.open_claims)
        }
        stakes = list(Stakes(rows, self.scheme, self.cut, disputed))
        return {row.player: side for row, side in zip(rows, found, strict=True)}, stakes

    @property
    def title(self) -> str:
        number = len(self.tournaments)
        what = f"{number} tournaments added up" if number > 1 else self.own.name
        where = ", ".join(filter(None, (what, table_title(self.selection.stage, None))))
        return f"Standings{': ' * bool(where)}{where} (scheme {self.scheme})"

    @property
    def alerts(self) -> list[str]:
        """What must be read before the table."""
        said = []
        if len(self.tournaments) > 1:
            names = listed(each.name or "games that name none" for each in self.tournaments[:9])
            said.append(f"This adds up several tournaments: {names}. Pick one for its own table.")
        clashes = [game.title for game in self.left_out if game.reason is Reason.CONTRADICTED]
        if clashes:
            where = "; ".join(list(dict.fromkeys(clashes))[:9])
            said.append(f"Records of one game contradict each other, so neither counts: {where}.")
        if missing := sum(game.reason not in _NO_LOSS for game in self.left_out) - len(clashes):
            said.append(f"{counted(missing, 'game')} could not be counted yet; see below.")
        if self.lookalikes:
            pairs = "; ".join(" and ".join(pair) for pair in self.lookalikes[:3])
            more = f"; {len(self.lookalikes) - 3} more below" * (len(self.lookalikes) > 3)
            said.append(f"These names look alike, and are counted as two people: {pairs}{more}.")
        return said + list(self._about_the_cut())

    def _about_the_cut(self) -> Iterator[str]:
        if tied := [name for name, side in self.sides.items() if side is Side.TIED]:
            left = self.cut - sum(side is Side.IN for side in self.sides.values())
            yield f"There is a tie across the cut: {listed(tied)} for {counted(left, 'place')}."
        for stake in self.stakes:
            if stake.players:
                verb = "can change" if stake.exact else "may also change"
                cause = f"The dispute at {stake.title}" if stake.source else "The disputes together"
                yield f"{cause} {verb} who is in, for {listed(stake.players)}."
        if self.stakes and not any(stake.players for stake in self.stakes):
            yield "No open claim or fault can change who is in, whatever the finishing order."

    @property
    def warnings(self) -> list[str]:
        alike = "{} and {} look alike, and are counted as two people until an official decides."
        overruled = (
            "{0.source} names the edition {0.overruled}, but is counted under the one given."
        )
        return [
            *(alike.format(*pair) for pair in self.lookalikes),
            *doubts(self._games, self._tournaments),
            *(overruled.format(game) for game in self._games if game.overruled),
        ]

    def missed_by(self, player: str) -> list[LeftOut]:
        """A record that could not be read may be anyone's."""
        return sorted([*self._missed.get(_ANYONE, ()), *self._missed.get(fold(player), ())])

    def row_as_json(self, row: Row) -> Json:
        stakes = [stake.source for stake in self.stakes if row.player in stake.players]
        missed = [{"source": g.source, "reason": g.reason} for g in self.missed_by(row.player)]
        return {
            **row.as_json(),
            "not_counted": missed,
            "status": self.own.status(row.player),
            "cut": self.sides.get(row.player),
            "cut_open": bool(stakes),
            "why": self.why.get(row.player),
        }

    def as_json(self) -> Json:
        return {
            "scheme": self.scheme,
            **self.selection._asdict(),
            "title": self.title,
            "alerts": self.alerts,
            "cut": self.cut or None,
            "stakes": [stake._asdict() for stake in self.stakes],
            "standings": list(map(self.row_as_json, self.rows)),
            "counted": [game._asdict() for game in self.counted],
            "not_counted": [game._asdict() for game in self.left_out],
            "lookalikes": self.lookalikes,
            "warnings": self.warnings,
        }
