"""Steps and results as flat rows, for pandas and for CSV."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablelog.domain.data import Json
from tablelog.domain.events.lines import PlayerStep, StepEvent, UnknownStep
from tablelog.domain.record.record import MAIN
from tablelog.domain.rules.telling import Parts
from tablelog.projections.board import Board, board_of
from tablelog.projections.timeline import frames
from tablelog.replays.audit.audit import audit_of
from tablelog.replays.audit.integrity import Checks
from tablelog.service.scripting.game import Game

_OF_THE_GAME = ("tournament", "stage", "table", "date")


def _about(game: Game) -> Json:
    header = game.opened.whole.header
    named = {"source": game.opened.name, "id": header.get("id"), "game": game.name}
    return {**named, **{key: header.get(key) for key in _OF_THE_GAME}, "line": game.line}


def _policies(game: Game) -> dict[str, str]:
    """A branch has moves that no policy made."""
    return game.policies if game.line == MAIN else {}


def _holdings(game: Game, board: Board, player: str | None) -> Json:
    """With no player, the same columns are empty."""
    held = game.opened.whole.setup.rules.view.holdings(board.state, player or game.players[0])
    return held if player else dict.fromkeys(held)


def step_rows(games: Iterable[Game]) -> Iterator[Json]:
    """One for each step, with what its player holds after it.

    A move's fields follow the columns that every row of its game has.
    """
    for game in games:
        about, rules = _about(game), game.opened.whole.setup.rules
        policies = _policies(game)
        for frame in frames(game.opened.judgement, game.opened.viewer):
            step = frame.moment.event
            if not isinstance(step, StepEvent):
                continue
            verb, fields = Parts("", {})
            if isinstance(step, PlayerStep) and type(step) is not UnknownStep:
                verb, fields = rules.notation.parts(step)
            yield {
                **about,
                "step": frame.step,
                "round": frame.run.table.round,
                "player": frame.player,
                "policy": policies.get(frame.player or ""),
                "verb": verb,
                "text": frame.text,
                "acted_by": frame.acted_by,
                "score": frame.board.scores.get(frame.player or ""),
                **_holdings(game, frame.board, frame.player),
                "faults": " ".join(finding.rule for finding in frame.findings),
                **{k: " ".join(own) if isinstance(own, list) else own for k, own in fields.items()},
            }


def result_rows(games: Iterable[Game]) -> Iterator[Json]:
    """One for each player of each game, and after a weighted ruling for each outcome."""
    for game in games:
        judged, about = game.opened.judgement, _about(game)
        verdict = audit_of(judged, checks=Checks(stored_links=game.opened.stored_links)).verdict
        policies, end = _policies(game), board_of(judged.run, game.opened.viewer)
        for outcome in [*judged.outcomes] or (None,):
            for seat, name in enumerate(game.players, 1):
                yield {
                    **about,
                    "player": name,
                    "policy": policies.get(name),
                    "seat": seat,
                    "players": len(game.players),
                    "score": outcome and outcome.scores[name],
                    "place": outcome and outcome.places.get(name),
                    "weight": outcome.percent / 100 if outcome else 0,
                    "signed": (judged.declared or {}).get(name),
                    "verdict": verdict,
                    **_holdings(game, end, name if judged.run.table.round else None),
                }
