"""What the officials' page shows of an upload and of a tournament."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.labels import label_key, table_title
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut
from tablelog.projections.standings.table import Scoring
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection, Summary
from tablelog.replays.audit.sentences import totals
from tablelog.service.application import GameStore
from tablelog.service.scorekeeping.deliveries import Delivery
from tablelog.service.scorekeeping.importing import Imported
from tablelog.service.scorekeeping.stored_standings import table_panel
from tablelog.service.scorekeeping.tournaments import Register


def upload_report(delivery: Delivery, imported: Sequence[Imported]) -> Json:
    games = [
        {**each._asdict(), "title": _title(record), "totals": _totals(record)}
        for each, record in zip(imported, delivery.records, strict=True)
    ]
    return {"games": games, "byes": delivery.players_with_byes, "remarks": delivery.remarks}


def _title(record: Record) -> Message:
    header = record.header
    parts = [
        record.setup.rules.name.title(),
        header.get("tournament"),
        table_title(header.get("stage"), header.get("table")),
    ]
    return Message("{parts:commas}", parts=[part for part in parts if part])


def _totals(record: Record) -> str:
    judgement = Judgement(record)
    result = totals(judgement.official or judgement.scores)
    if record.is_result_alone:
        return result
    return Message("{totals}; {verdict}", totals=result, verdict=judgement.verdict)


def standings_panel(
    store: GameStore, games: Sequence[Candidate | LeftOut], stated: Scoring, wanted: Selection
) -> Json:
    """The table or why there is none, and in either case what the forms below it offer."""
    known = Register(store).tournaments
    panel = table_panel(games, known, stated, wanted)
    all_stages = Selection(wanted.tournament)
    moved = (known.as_moved(game.summary) for game in games if isinstance(game, Candidate))
    own_games = [game for game in moved if all_stages.includes(game)]
    return panel | _form_choices(known.named(wanted.tournament), own_games, known)


def _form_choices(tournament: Tournament, games: Sequence[Summary], known: Tournaments) -> Json:
    stages = {label_key(game.stage): game.stage for game in games if game.stage}
    players = {tournament.person(name) for game in games for name in game.players}
    return {
        "settings": {
            "scheme": tournament.scheme,
            "points": [",".join(map(str, scale)) for scale in tournament.scales.values()],
            "bye": None if tournament.bye_points is None else str(tournament.bye_points),
            "cut": tournament.cut,
        },
        "stages": list(stages.values()),
        "players": sorted(players, key=fold),
        "games": [
            [game.id, Message("{title}: {players:commas}", title=game.title, players=game.players)]
            for game in games
            if not known.replacement(game)
        ],
        "decided": [decision.sentence for decision in tournament.decisions],
    }
