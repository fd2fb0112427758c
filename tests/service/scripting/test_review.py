import pytest

import tablelog
from tests.games import NAMES, play_hosted, random_text


def test_it_is_the_commands_review(cli, write):
    path = write(random_text("divinare"))
    found = tablelog.review(tablelog.load(path), "Ben", first="r4.14", runs=10)
    ran = cli("review", path, "--seat", "Ben", "--from", "r4.14", "--runs", 10, "--json")
    assert found.weighed
    assert found.as_json().items() <= ran.json.items()


def test_a_running_game_is_reviewed_only_as_far_as_it_was_loaded(cli):
    hosted = cli("new", "divinare", "--players", ",".join(NAMES[:4]), "--json").json["id"]
    play_hosted(cli, hosted, 8)
    with tablelog.Store() as store:
        public, bens = store.load(hosted), store.load(hosted, seat="Ben")
    assert tablelog.review(public, runs=5).steps == ()
    own = {step.ref for step in bens.steps() if step.player == "Ben" and "dealt" not in step.text}
    assert set(tablelog.review(bens, runs=5).steps) == own
    for game in (public, bens):
        with pytest.raises(tablelog.TablelogError, match="without the cards of Ada"):
            tablelog.review(game, "Ada")
