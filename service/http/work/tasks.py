"""What workers do. An answer comes back as bytes, so that the server only passes it on."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from tablelog.domain.data import Json
from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.languages import shown_json
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN
from tablelog.domain.record.seeds import is_hosted
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import summary_of
from tablelog.projections.withheld_words import for_strangers
from tablelog.replays.audit.integrity import Checks
from tablelog.replays.branches.carry import Carrying, Onward
from tablelog.replays.cursor import Cursor
from tablelog.replays.drawings.boards import draw_board
from tablelog.replays.pages.handout import handout_html
from tablelog.replays.pages.report import report_html
from tablelog.replays.pages.viewer import viewer_html
from tablelog.replays.reviews.review import StepRange, review
from tablelog.replays.reviews.story import Mark
from tablelog.replays.samples import sample
from tablelog.replays.search import find
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.whatif import what_if
from tablelog.replays.workbench.alternatives import alternatives, legal_moves, line_to_correct
from tablelog.replays.workbench.move_questions import next_question
from tablelog.replays.workbench.outline import outline
from tablelog.replays.workbench.recording import recording, stored_line
from tablelog.replays.workbench.ruling_options import ruling_options
from tablelog.replays.workbench.stage import stage, tried_stage
from tablelog.service.files.reading import read_file
from tablelog.service.http.work.worker import Tell
from tablelog.service.open_game import OpenGame
from tablelog.service.ruling_preview import RulingPreview

T = TypeVar("T")

_PROGRESS_LINES = 50  # at most, for one task


def silently(task: Callable[[], T], _: Tell) -> T:
    return task()


def on_copy(task: Callable[..., T], copy: bytes, *arguments: object) -> T:
    return task(pickle.loads(copy), *arguments)


def warm_up() -> None:
    """Loads each game's rules, and compiles the templates of its table."""
    for name in GAMES:
        cursor = Cursor(read_file(sample(name, "clean"), None), MAIN, EVERYTHING)
        cursor.to_ref(parse_ref("r1.1"))
        stage(cursor)


# Documents


def replay(game: OpenGame) -> bytes:
    return viewer_html(game.record, viewer=game.viewer, audit=game.audit()).encode()


def shared_replay(game: OpenGame) -> bytes:
    return viewer_html(for_strangers(game.record), audit=game.audit()).encode()


def report(game: OpenGame, commands: Sequence[str]) -> bytes:
    checks = Checks(stored_links=game.stored_links)
    return report_html(game.whole, commands, viewer=game.viewer, checks=checks).encode()


def handout(game: OpenGame) -> bytes:
    return handout_html(game.whole, Checks(stored_links=game.stored_links)).encode()


def audit(game: OpenGame) -> bytes:
    return shown_json(game.audit().as_json())


# The workbench


class Place(NamedTuple):
    """The position after a step of a line of play, and the moves that are tried there."""

    line: str
    at: str
    tried: Sequence[str]

    def cursor(self, game: OpenGame) -> Cursor:
        cursor = Cursor(game.record, self.line, game.viewer)
        if cursor.variation.name != self.line:
            raise NotFoundError(Message("This game has no branch '{name}'.", name=self.line))
        cursor.to_ref(parse_ref(self.at))
        return cursor


def position(
    game: OpenGame, place: Place, carrying: Carrying, tournaments: Tournaments | None
) -> bytes:
    """With `tournaments`, the answer also has the game's outline."""
    seen = {"version": game.version, "receipt": str(game.receipt())}
    cursor = place.cursor(game)
    found: Json = {"line": cursor.variation.name, "at": cursor.at, **seen}
    if tournaments is not None:
        found["outline"] = _outline(game, cursor, tournaments) | seen
    if not place.tried and carrying.onward is Onward.NOTHING:
        return shown_json(found | stage(cursor))
    return shown_json(found | tried_stage(cursor, place.tried, carrying))


def _outline(game: OpenGame, cursor: Cursor, tournaments: Tournaments) -> Json:
    is_hosted_here = game.is_stored and is_hosted(game.whole.entries)
    can_record = not is_hosted_here and game.seat is None and cursor.variation.name == MAIN
    listed = tournaments.as_moved(summary_of(game.whole, "", game.judgement))
    return outline(cursor, game.audit()) | {
        "about": {"tournament": listed.tournament, "stage": listed.stage, "table": listed.table},
        "hosted": is_hosted_here,
        "secret": game.secret,
        "recording": recording(cursor.judgement, game.history) if can_record else None,
        "file": None if game.is_stored else game.name,
    }


def line(game: OpenGame, number: int) -> bytes:
    return shown_json({**stored_line(game.judgement, number), "receipt": str(game.receipt())})


def question(game: OpenGame, said: Sequence[str], amount: int | None) -> bytes:
    cursor = Cursor(game.record, MAIN, game.viewer)
    cursor.to_end()
    asking = next_question(cursor, said, amount)
    return shown_json({"receipt": str(game.receipt()), "asking": asking})


def search(game: OpenGame, words: str) -> bytes:
    found = find(game.judgement, game.viewer, description=words)
    steps = [frame.ref for frame in found.frames]
    return shown_json({"steps": steps, "unused": found.unused_words})


# Rulings


def remedies(game: OpenGame, finding: int | None) -> bytes:
    return shown_json(ruling_options(game.audit(), game.whole, finding))


def other_moves(game: OpenGame, step: str) -> bytes:
    found = alternatives(game.seen_judgement, parse_ref(step), game.viewer)
    return shown_json({"alternatives": list(found)})


def moves_before(game: OpenGame, before: str) -> bytes:
    place = game.seen_judgement, parse_ref(before), game.viewer
    return shown_json({"moves": list(legal_moves(*place)), "filled": line_to_correct(*place)})


def preview(game: OpenGame, ruling: str, by: str, reason: str, claims: list[int] | None) -> bytes:
    return compare(*game.try_ruling(ruling, by, reason, claims))


def compare(before: OpenGame, after: OpenGame) -> bytes:
    return shown_json(RulingPreview(before, after).as_json())


# Bots


def odds(
    game: OpenGame, tell: Tell, *, place: Place, policy: str, runs: int, seed: int, luck: str
) -> None:
    cursor = place.cursor(game)
    _begin(tell)
    found = what_if(
        cursor.try_moves().position,
        place.tried,
        Lineup(game.whole.setup, policy),
        runs=runs,
        seed=seed,
        luck=luck,
        progress=partial(_with_progress, tell),
        so_far=lambda figures: tell({"so_far": figures.as_json()}),
    )
    tell({"result": found.as_json()})


def reviewed(game: OpenGame, tell: Tell, *, steps: StepRange, seed: int) -> None:
    _begin(tell)
    found = review(
        game.record,
        game.seat,
        viewer=game.viewer,
        branch=game.branch,
        source=game.name,
        seed=seed,
        steps=steps,
        progress=partial(_with_progress, tell),
        charted=lambda chances: tell({"chances": [step.as_json() for step in chances]}),
        found=lambda mark: tell({"mark": _with_drawing(mark)}),
    )
    tell({"result": found.as_json() | {"marks": list(map(_with_drawing, found.marks))}})


def _with_drawing(mark: Mark) -> Json:
    return mark.as_json() | {"drawing": str(draw_board(mark.board))}


def _begin(tell: Tell) -> None:
    tell({"progress": {"done": 0, "of": 1}})


def _with_progress(tell: Tell, results: Iterable[T], total: int) -> Iterator[T]:
    for done, result in enumerate(results, 1):
        if done % (total // _PROGRESS_LINES + 1) == 0:
            tell({"progress": {"done": done, "of": total}})
        yield result
