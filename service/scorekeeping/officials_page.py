"""What the officials' page shows of an upload and of a tournament."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tablelog.domain.data import Json
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import alphabetical, fold
from tablelog.domain.tournament.decisions import AboutGame, ReplaceGame
from tablelog.domain.tournament.labels import label_key, natural_order
from tablelog.domain.tournament.lookalikes import lookalikes
from tablelog.domain.tournament.points import points_as_typed, scale_as_typed
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut
from tablelog.projections.standings.names import by_table_and_players
from tablelog.projections.standings.table import Scoring
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection, Summary
from tablelog.service.application import GameStore
from tablelog.service.scorebook.importing import Imported
from tablelog.service.scorebook.register import Register
from tablelog.service.scorekeeping.deliveries import Delivery
from tablelog.service.scorekeeping.stored_standings import table_panel

_MOST_LOOKALIKES = 10


def upload_report(delivery: Delivery, imported: Imported, unsettled: Sequence[Message]) -> Json:
    names = [bye.name for tournament in delivery.tournaments for bye in tournament.byes.values()]
    byes = zip(names, imported.byes, strict=True)
    return {
        "games": [game._asdict() for game in imported.games],
        "byes": names,
        "bye_results": [{"name": name, **bye._asdict()} for name, bye in byes],
        "remarks": [*unsettled, *delivery.remarks, *imported.remarks],
    }


def names_to_check(
    delivery: Delivery, tournament: str | None, games: Sequence[Summary], known: Tournaments
) -> list[Message]:
    """The new names that look like known ones. `games` are those from before the upload."""
    stored: dict[str, set[str]] = defaultdict(set)
    for game in games:
        stored[fold(game.tournament or "")].update(
            map(known.named(game.tournament).person, game.players)
        )
    arriving: dict[str, set[str]] = defaultdict(set)
    for record in delivery.records:
        name = record.header.get("tournament") or tournament or ""
        arriving[fold(name)].update(map(known.named(name).person, record.setup.players))
    remarks = []
    for key, names in arriving.items():
        folded = set(map(fold, stored[key]))
        new = {name for name in names if fold(name) not in folded}
        for pair in lookalikes(new | stored[key]) if new else ():
            if new.intersection(pair) and fold(pair[0]) != fold(pair[1]):
                remarks.append(
                    Message("{pair:and} look alike, and count as two people.", pair=pair)
                )
    return remarks[:_MOST_LOOKALIKES]


def standings_panel(
    store: GameStore, games: Sequence[Candidate | LeftOut], stated: Scoring, wanted: Selection
) -> Json:
    """The table or why there is none, and in either case what the forms below it offer."""
    known = Register(store).tournaments
    panel = table_panel(games, known, stated, wanted)
    all_stages = Selection(wanted.tournament)
    as_written = [game.summary for game in games if isinstance(game, Candidate)]
    moved = map(known.as_moved, as_written)
    tournament = known.named(wanted.tournament)
    own = [game for game in moved if all_stages.includes(game) and not known.set_aside(game)]
    return {**panel, **_form_choices(tournament, own), "decided": _decided(tournament, as_written)}


def _form_choices(tournament: Tournament, games: Sequence[Summary]) -> Json:
    stages = {label_key(game.stage): game.stage for game in games if game.stage}
    names = [name for game in games for name in game.players]
    names += [bye.name for bye in tournament.byes.values()]
    return {
        "settings": {
            "scheme": tournament.scheme,
            "points": list(map(scale_as_typed, tournament.scales.values())),
            "bye": None
            if tournament.bye_points is None
            else points_as_typed(tournament.bye_points),
            "cut": tournament.cut,
        },
        "stages": sorted(stages.values(), key=natural_order),
        "players": sorted(set(map(tournament.person, names)), key=alphabetical),
    }


def _decided(tournament: Tournament, games: Sequence[Summary]) -> list[Json]:
    """With each game's table and players in the place of its id."""
    names = {game.id: by_table_and_players(game.title, game.players) for game in games}
    listed = []
    for number, decision in enumerate(tournament.decisions, 1):
        if isinstance(decision, AboutGame):
            decision = replace(decision, game=names.get(decision.game, decision.game))
        if isinstance(decision, ReplaceGame):
            correction = names.get(decision.correction, decision.correction)
            decision = replace(decision, correction=correction)
        in_force = number not in tournament.undone
        listed.append({"number": number, "sentence": decision.sentence, "in_force": in_force})
    return listed
