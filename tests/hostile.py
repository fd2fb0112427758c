"""What must hold for any input at all: a result, or an error that names its place."""

import contextlib
from random import Random

import orjson

import tablelog
from tablelog.domain.errors import EditionError, TablelogError, UnreadableError
from tablelog.domain.events.refs import END
from tablelog.domain.notation.writer import portable_text
from tablelog.domain.record.record import Header
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import decode
from tablelog.replays.audit.audit import audit_of, unreadable
from tests.games import random_game


def check_record(data):
    try:
        game = tablelog.loads(data)
        audit = tablelog.audit(game)
    except UnreadableError as error:
        assert error.problems
        assert all(problem.line >= 1 and problem.column >= 1 for problem in error.problems)
        orjson.dumps(unreadable("-", error).as_json())
        return
    orjson.dumps(audit.as_json())
    assert audit == audit_of(Judgement(game.opened.whole, to=END))
    text = game.text()
    again = tablelog.loads(text)
    assert again.text() == text
    assert (tablelog.audit(again).verdict, tablelog.audit(again).scores) == (
        audit.verdict,
        audit.scores,
    )
    for step in game.steps("p1"):
        orjson.dumps(step.effects)
    for line in game.branches[:2]:
        tablelog.audit(game.on(line))
    orjson.dumps(game.after("end").view())
    game.after("end").moves()


def check_edition(data):
    """An edition that is accepted can be played to the end."""
    try:
        edition = GAMES.editions.parse(decode(data, "box.toml"), "box.toml")
    except (EditionError, UnreadableError) as error:
        assert str(error).startswith("box.toml")
        return
    setup = None
    with contextlib.suppress(TablelogError):
        setup = Setup(GAMES[edition.game], edition, ("Ada", "Ben", "Cleo"), {})
    if setup and not setup.unplayable:
        text = portable_text(random_game(Header(setup, "box.toml"), Random(0)))
        assert tablelog.audit(tablelog.loads(text)).verdict == "legal"
