import pytest

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import ConflictError
from tablelog.domain.events.refs import Ref
from tablelog.domain.notation.chain import links
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.record.record import MAIN, Branch
from tablelog.service.files.reading import parse_record

RECORD = parse_record("id: x\ngame: divinare\nplayers: Ada, Ben, Cleo\nround 1\nAda: play red 4\n")
WHAT_IF = Branch("other", MAIN, Ref(1, 1), (read_typed(RECORD.setup, "Ada: play red 3"),))


def topics(game):
    return [event.stored_topic for event in game.collect_events()]


@pytest.fixture
def game():
    made = GameAggregate.create(RECORD)
    assert topics(made) == ["record.game-created", "record.round-opened", "divinare.card-played"]
    return made


def test_a_command_gives_an_event_with_fields(game):
    game.act(read_typed(RECORD.setup, "Ben: play blue 2"))
    (played,) = game.collect_events()
    assert (played.event.seat, played.event.space, played.link) == (1, 2, game.links[-1])


def test_a_branch_is_saved_with_the_game_and_leaves_its_version(game):
    game.add_branch(WHAT_IF)
    assert (topics(game), game.version) == (["record.branch-forked", "divinare.card-played"], 3)
    with pytest.raises(ConflictError):
        game.add_branch(WHAT_IF)


def test_the_links_are_the_chain_of_the_record(game):
    game.add_branch(WHAT_IF)
    game.note(read_typed(RECORD.setup, "note Slow"), place=1)
    game.claim(read_typed(RECORD.setup, "claim by Ben: That was a 3"))
    game.add(read_typed(RECORD.setup, "ruling assign other by Kim: So it was"))
    assert game.links == [link.hex() for link in links(game.record)]
