"""The standings of any games: a table for each tournament, unless they are to be added up."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.messages import Message, plural
from tablelog.domain.text.normalising import fold
from tablelog.projections.standings import notices
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import Counting, LeftOut, Reason, split_by_counting
from tablelog.projections.standings.left_out import NotCounted
from tablelog.projections.standings.names import is_stored
from tablelog.projections.standings.table import Scoring, Standings, TournamentResults, table_of
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection

# A tournament gets no table for the sake of such games, which are no results of its own.
_NO_PART_OF_A_TABLE = (Reason.DUPLICATE, Reason.REPLACED, Reason.TAKEN_BACK, Reason.ELSEWHERE)


class Omission(NamedTuple):
    """Games that ought to count, and do not."""

    headline: Message
    games: list[NotCounted]


class Tables(NamedTuple):
    tables: list[Standings]  # at least one
    unplaced: list[NotCounted]  # of no known tournament. A single table has them as its own.

    @property
    def omissions(self) -> list[Omission]:
        """To be said before all else."""
        found = []
        if unplaced := _errors(self.unplaced):
            headline = plural(
                "Any of these tables may be incomplete: {count} game is left out.",
                "Any of these tables may be incomplete: {count} games are left out.",
                count=len(unplaced),
            )
            found.append(Omission(headline, unplaced))
        for table in self.tables:
            if errors := _errors(table.left_out):
                name = notices.tournament_name(table.tournament) if len(self.tables) > 1 else None
                found.append(Omission(notices.left_out_headline(len(errors), name), errors))
        return found

    def as_json(self, made_at: str) -> Json:
        if len(self.tables) == 1:
            return {**self.tables[0].as_json(), "made_at": made_at}
        return {
            "tables": [table.as_json() for table in self.tables],
            "not_counted": [each.as_json() for each in self.unplaced],
            "made_at": made_at,
        }


def rank(
    games: Sequence[Candidate | LeftOut], known: Tournaments, stated: Scoring, wanted: Selection
) -> Tables:
    """Wherever the games were read from. A single table that cannot be ranked is an error."""
    found = tables_of(games, known, stated, wanted)
    trouble = found.tables[0].trouble
    if trouble and len(found.tables) == 1 and not found.omissions:  # an error would hide those
        raise trouble
    return found


def tables_of(
    games: Sequence[Candidate | LeftOut], known: Tournaments, stated: Scoring, wanted: Selection
) -> Tables:
    """A table that cannot be ranked has its `trouble`, and no rows."""
    candidates = [game for game in games if isinstance(game, Candidate)]
    counting = split_by_counting(candidates, known, wanted)
    stored_ids = {game.source for game in candidates if is_stored(game)}
    all_left_out = [*counting.left_out, *(game for game in games if isinstance(game, LeftOut))]
    left_out = [
        NotCounted.of(game, stored_ids)
        for game in sorted(all_left_out, key=lambda game: game.source)
        if _may_be_of(wanted.tournament, game)
    ]
    if stated.add_up:
        results = _results_by_tournament(counting, [], known, wanted)
        found = Tables([table_of(list(results.values()), left_out, [], stated, wanted)], [])
    else:
        results = _results_by_tournament(counting, left_out, known, wanted)
        found = _a_table_each(results, left_out, stated, wanted)
    if wanted.tournament is not None and not (counting.games or counting.byes or left_out):
        found.tables[0].alerts.extend(notices.other_tournaments(all_left_out))
    return found


def _may_be_of(tournament: str | None, game: LeftOut) -> bool:
    if tournament is None or game.tournament is None:
        return True
    return fold(game.tournament) == fold(tournament)


def _results_by_tournament(
    counting: Counting, left_out: Sequence[NotCounted], known: Tournaments, wanted: Selection
) -> dict[str, TournamentResults]:
    """By folded name, in the order of the tables: games that name no tournament come last."""
    found: dict[str, TournamentResults] = {}

    def results_of(name: str | None) -> TournamentResults:
        key = fold(name or "")
        if key not in found:
            found[key] = TournamentResults(known.named(name), [], [])
        return found[key]

    for game in counting.games:
        results_of(game.summary.tournament).games.append(game)
    for name, bye in counting.byes:
        results_of(name).byes.append(bye)
    placed = [each.game for each in left_out if each.game.tournament is not None]
    for other in placed:
        if other.reason not in _NO_PART_OF_A_TABLE:
            results_of(other.tournament)
    if not found:  # An empty table still says why nothing counts.
        for empty in [other.tournament for other in placed] or [wanted.tournament]:
            results_of(empty)
    return {key: found[key] for key in sorted(found, key=lambda key: (not key, key))}


def _a_table_each(
    results: dict[str, TournamentResults],
    left_out: Sequence[NotCounted],
    stated: Scoring,
    wanted: Selection,
) -> Tables:
    own: dict[str, list[NotCounted]] = {key: [] for key in results}
    unplaced = []
    for each in left_out:
        if each.game.tournament is not None:
            own.get(fold(each.game.tournament), []).append(each)
        elif len(own) == 1:
            own[next(iter(own))].append(each)
        else:
            unplaced.append(each)
    of_any_table = _errors(unplaced)
    tables = []
    for key, result in results.items():
        table = table_of([result], own[key], of_any_table, stated, wanted)
        if not key and len(results) > 1:
            title = Message("{title}, of the games that name no tournament", title=table.title)
            table = table._replace(title=title)
        tables.append(table)
    return Tables(tables, unplaced)


def _errors(left_out: Iterable[NotCounted]) -> list[NotCounted]:
    return [each for each in left_out if each.is_error]
