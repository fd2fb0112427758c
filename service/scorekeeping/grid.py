"""A tournament as rounds and tables, which shows what is missing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tablelog.domain.data import Json
from tablelog.domain.messages import Message, listed
from tablelog.domain.referee.official_result import places_by
from tablelog.domain.text.normalising import alphabetical, fold
from tablelog.domain.tournament.decisions import Bye, Decision
from tablelog.domain.tournament.labels import label_key, natural_order, table_title
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import BYE, Exclusion, split_by_counting
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Listed, Selection
from tablelog.replays.audit.sentences import placed, totals
from tablelog.service.scorebook.confirmations import whether_it_counts

_HIGHEST_FILLED_IN = 500  # A higher number is a table's name, and says nothing of those below it.


def grid_of(
    name: str,
    games: Sequence[Listed],
    candidates: Sequence[Candidate],
    known: Tournaments,
    files: Iterable[str],
) -> Json:
    """`games` are as the list shows them, and `candidates` as the standings take them."""
    tournament, wanted = known.named(name), Selection(name)
    own = [game for game in games if wanted.includes(game.summary)]
    grid = _Grid(tournament, own, set(files))
    for left_out in split_by_counting(candidates, known, wanted).left_out:
        key = left_out.title if left_out.source == BYE else left_out.source
        grid.excluded[key] = left_out.reason, left_out.detail
    everyone = _names(player for game in games for player in game.summary.players)
    former_names = _names(player for game in own for player in game.summary.players)
    others = everyone.keys() - grid.people.keys() - former_names.keys()
    return {
        "tournament": tournament.name,
        "game": Counter(game.summary.game for game in own).most_common(1)[0][0] if own else None,
        "players": list(grid.people.values()),
        "other_players": [everyone[key] for key in sorted(others, key=alphabetical)],
        "withdrawn": [person for person in grid.people.values() if tournament.status(person)],
        "bye_points": None if tournament.bye_points is None else str(tournament.bye_points),
        "rounds": grid.rounds(),
    }


class _Grid:
    def __init__(self, tournament: Tournament, games: Sequence[Listed], files: set[str]) -> None:
        self._tournament, self._games, self._files = tournament, games, files
        self._numbers: Mapping[Decision, int] = tournament.in_force()
        self.excluded: dict[str, Exclusion] = {}  # by a game's source, or a bye's title
        self.people = self._people_of(games, tournament.byes.values())

    def rounds(self) -> list[Json]:
        byes = list(self._tournament.byes.values())
        stages = _labels([*(game.summary.stage for game in self._games), *(b.stage for b in byes)])
        games_in: dict[str, list[Listed]] = {key: [] for key in stages}
        byes_in: dict[str, list[Bye]] = {key: [] for key in stages}
        for game in self._games:
            games_in[label_key(game.summary.stage)].append(game)
        for bye in byes:
            byes_in[label_key(bye.stage)].append(bye)
        rounds, expected = [], set[str]()
        for key, stage in stages.items():
            tables = {game.summary.table or "" for game in games_in[key] if not game.taken_back}
            is_numbered = key.isdecimal()  # A final does not have the tables of the heats.
            missing = expected if is_numbered else set()
            rounds.append(self._round(stage, games_in[key], byes_in[key], missing))
            if is_numbered and tables:
                expected = tables - {""}
        return rounds

    def _round(
        self, stage: str | None, games: Sequence[Listed], byes: Sequence[Bye], expected: set[str]
    ) -> Json:
        """`expected` are the tables of the round before."""
        with_a_result = [game for game in games if not _is_struck(game)]
        present = self._people_of(with_a_result, byes)
        absent = [
            name
            for key, name in self.people.items()
            if stage and key not in present and not self._tournament.status(name)
        ]
        labels = [game.summary.table for game in games]
        tables = _labels([*labels, *expected] if absent else labels, fill_in=bool(stage))
        cells: dict[str, list[Json]] = {key: [] for key in tables}
        for game in games:
            cells[label_key(game.summary.table)].append(self._cell(game))
        return {
            "stage": stage,
            "title": table_title(stage, None) or Message("no round"),
            "tables": [
                {
                    "table": table,
                    "title": table_title(None, table) or Message("no table"),
                    "games": cells[key],
                }
                for key, table in tables.items()
            ],
            "byes": list(map(self._bye, byes)),
            "without_result": absent,
        }

    def _cell(self, game: Listed) -> Json:
        summary, content = game.summary, game.content
        game_id = summary.id or ""
        decision = self._tournament.set_aside.get(game_id)
        return {
            "id": game_id,
            "file": game_id if game_id in self._files else None,
            "game": summary.game,
            "stage": summary.stage,
            "table": summary.table,
            "date": summary.date,
            "players": summary.players,
            "result": content.before_penalties if content else None,
            "places": content.places if content else None,
            "totals": _official_result(game, self._tournament),
            "has_penalty": _has_penalty(game),
            "finished": summary.finished,
            "hosted": summary.hosted,
            "open_claims": game.open_claims,
            "corrections": content.corrections if content else 0,
            "taken_back": self._numbers.get(decision) if decision else None,
            **self._counts(game_id),
        }

    def _bye(self, bye: Bye) -> Json:
        return {
            "name": self._tournament.person(bye.name),
            "date": bye.date or None,
            "number": self._numbers[bye],
            **self._counts(bye.title),
        }

    def _counts(self, key: str) -> Json:
        exclusion = self.excluded.get(key)
        return {"counts": exclusion is None, "why": whether_it_counts(exclusion)}

    def _people_of(self, games: Iterable[Listed], byes: Iterable[Bye]) -> dict[str, str]:
        names = [name for game in games if not game.taken_back for name in game.summary.players]
        return _names(map(self._tournament.person, [*names, *(bye.name for bye in byes)]))


def _is_struck(game: Listed) -> bool:
    return game.taken_back or (game.result is not None and not game.result.outcomes)


def _has_penalty(game: Listed) -> bool:
    if not (game.result and len(game.result.outcomes) == 1 and game.content):
        return False
    before = game.content.before_penalties
    return before is not None and before != list(game.result.outcomes[0].scores.values())


def _official_result(game: Listed, tournament: Tournament) -> Message:
    """Under the names that the standings have."""
    person = tournament.person
    if game.result is None or len(game.result.outcomes) != 1:
        return listed(map(person, game.summary.players), "commas")
    outcome = game.result.outcomes[0]
    scores = {person(name): total for name, total in outcome.scores.items()}
    if outcome.places != places_by(outcome.scores):  # by a tie-break, a forfeit, or places alone
        return placed(scores, {person(name): place for name, place in outcome.places.items()})
    return totals(scores)


def _names(names: Iterable[str]) -> dict[str, str]:
    """In the order of the alphabet, by their folded form."""
    by_key = {fold(name): name for name in names}
    return {key: by_key[key] for key in sorted(by_key, key=alphabetical)}


def _labels(labels: Iterable[str | None], *, fill_in: bool = True) -> dict[str, str | None]:
    """In their natural order, by their key. A number that is missing below another is added."""
    found = {label_key(label): label or None for label in labels}
    numbers = [int(key) for key in found if key.isascii() and key.isdecimal() and len(key) < 4]
    highest = max(numbers, default=0)
    if fill_in and highest <= _HIGHEST_FILLED_IN:
        for number in range(1, highest):
            found.setdefault(str(number), str(number))
    return dict(sorted(found.items(), key=lambda item: natural_order(item[1])))
