import pytest

from tablelog.domain.languages import language_codes, language_named, reading, shown
from tablelog.domain.referee.run import Run
from tablelog.replays.workbench.offers import offers
from tests.games import random_record


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_no_translation_makes_two_questions_or_answers_of_a_move_alike(game):
    """A page tells them apart by their words, so it would take one for the other."""
    for seed in range(4):
        record = random_record(game, seed=seed)
        run = Run(record.setup)
        for entry in record.entries:
            run.take(entry.event)
            moves = offers(run, run.rules.moves.legal(run.table, True))
            choices = {(each["question"], each["label"]) for move in moves for each in move["path"]}
            questions = {question for question, _ in choices}
            for code in language_codes():
                with reading(language_named(code)):
                    assert len(set(map(shown, questions))) == len(questions)
                    assert len({tuple(map(shown, choice)) for choice in choices}) == len(choices)
