"""Divinare's sentences can be translated whole, colours included."""

from gettext import NullTranslations

import pytest

from tablelog.domain.divinare import messages
from tablelog.domain.divinare.actions import COLOURS, Play
from tablelog.domain.messages import Language
from tests.domain.building import DEALT, GIVEN, divinare, judge

RED = COLOURS.index("red")


class Capitals(NullTranslations):
    """Translates only the words that stand in sentences as facts."""

    def gettext(self, message):
        return message.upper() if message in COLOURS else message


@pytest.fixture
def run():
    return judge(divinare("round 1", DEALT, GIVEN)).run


def test_a_step_names_its_colour_in_the_readers_language(run):
    told = messages.narrate(run.setup, Play(0, RED, None))
    assert told == "Ada plays red and moves to the centre."
    assert told.translated(Language("xx", Capitals())) == "Ada plays RED and moves to the centre."


def test_a_fault_names_its_colour_in_the_readers_language(run):
    (fault,) = run.rules.legality.check(run.table, Play(0, RED, None), False)
    assert messages.explain(run.setup, fault, "Ada").translated(Language("xx", Capitals())) == (
        "Ada plays RED and leaves the token where it was, at the centre. The token must move. "
        "It could have gone to 1, 2, 3, 4, 5 or 6."
    )


def test_a_word_that_is_no_card_is_its_own_label(run):
    assert messages.card_label(run.setup, "centre") == "centre"
