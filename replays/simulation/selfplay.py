"""Games played by bots."""

from __future__ import annotations

from dataclasses import asdict, dataclass

from tablelog.domain.data import Json
from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.events.lines import Result, Score
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.record import Entry, Header, Record
from tablelog.domain.referee.official_result import Totals, places_by
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.policies import engine_seed
from tablelog.replays.simulation.playout import Playout
from tablelog.replays.simulation.policies import Lineup


@dataclass(frozen=True)
class GeneratedGame:
    game: str
    policy: str
    seed: int
    number: int
    scores: Totals
    winners: list[str]
    record: str  # its text

    def as_json(self) -> Json:
        return {"game": self.game, "generated": True, **asdict(self), "file": None}


def bot_game(header: Header, lineup: Lineup, seed: str) -> Record:
    run = Run(header.setup, strict=True)
    header.setup.check_playable()
    playouts = Playouts(run.rules.bridge.worlds(run.table, {}), lineup.bots, engine_seed(seed))
    playout = Playout(run, playouts, 0, lineup)
    run = playout.run

    def totals(final: bool) -> tuple[tuple[int, int], ...]:
        by_seat = run.rules.scoring.totals(run.table, final)
        return tuple((seat, total or 0) for seat, total in enumerate(by_seat))

    while not run.finished:
        playout.play_round()
        playout.events.append(Score(totals(final=False)))
    events = [*playout.events, Result(totals(final=True))]
    return Record(header, tuple(map(Entry, events)))


def generated_game(header: Header, lineup: Lineup, seed: int, number: int) -> GeneratedGame:
    """One of a series. Its header says that bots played it."""
    made = f"by tablelog selfplay; policy {lineup.name}; seed {seed}; game {number}"
    header = header._replace(fields=(*header.fields, ("generated", made)))
    record = bot_game(header, lineup, f"{seed} game {number}")
    result = record.entries[-1].event
    assert isinstance(result, Result)
    scores: Totals = {header.setup.players[seat]: total for seat, total in result.totals}
    winners = [name for name, place in places_by(scores).items() if place == 1]
    game, text = header.setup.rules.name, write_record(record)
    return GeneratedGame(game, lineup.name, seed, number, scores, winners, text)
