"""The check `round`: against the rules, against the referee, and against its own kept lines."""

import random

import pytest

from tablelog.domain.divinare.actions import COLOURS
from tablelog.domain.divinare.quick_checks.round_points import ROUND
from tablelog.domain.errors import TablelogError
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.quick_checks import Interview
from tablelog.replays.audit.answers import answers
from tablelog.service.files.reading import parse_record
from tests.domain.building import (
    NAMES,
    custom_header,
    divinare,
    edition_data,
    judge,
    lines,
    random_rounds,
)

UNNAMED = divinare(edition=None)
# Red 4 on a ring is exact (+6), blue 5 is one off (+1), and yellow 4 on a dot is wrong (-3).
ADA = {
    "red-cards": "4",
    "blue-cards": "6",
    "green-cards": "6",
    "yellow-cards": "8",
    "red.0": "4 ring",
    "blue.0": "5 plain",
    "green.0": "centre",
    "yellow.0": "4 dot",
    "sheet.0": "4",
}


def ask(typed, opening=UNNAMED, players=NAMES[:1]):
    setup, interview = parse_record(opening + "round 1").setup, Interview(typed)
    return ROUND.ask(Conditions(setup.edition, players, setup.stated_options), interview), interview


def kept(reply, opening, seats, number=2):
    setup = parse_record(opening + "round 1").setup
    written = (write_event(setup, line) for line in reply.lines(seats))
    return opening + lines(f"round {number}", *written)


def test_the_points_are_itemised_by_the_marks_that_the_judge_sees():
    reply, interview = ask(ADA)
    assert [item.amount.exact for item in reply.sums[0].items] == [6, 1, 0, -3]
    assert reply.headline == "Right. The boards give Ada 4 for the round."
    assert len(interview.asked) == 9
    assert kept(reply, UNNAMED, [1]).endswith(
        lines(
            "board red 4: Ben 4 ring, ... | board blue 6: Ben 5 plain, ...",
            "board green 6: Ben centre, ... | board yellow 8: Ben 4 dot, ... | earned Ben 4",
        )
    )


@pytest.mark.parametrize(
    ("changes", "answer", "words"),
    [
        ({"sheet.0": "1"}, "wrong", "gives Ada 1 for the round, but the boards give 4."),
        ({"sheet.0": "totals", "before.0": "\u22122", "after.0": "2"}, "right", "Ada 4"),
        ({"red.0": "4 Kreis", "green.0": "Mitte", "yellow.0": "4Punkt"}, "right", "Ada 4"),
        ({"red-cards": "?"}, "right", "Ada 4"),
        ({"sheet.0": "?"}, "unknown", "the points that the sheet gives Ada"),
        ({"red.0": "4"}, "unknown", "whether a ring or a dot is under Ada's token on red"),
        ({"red.0": "4", "sheet.0": "5"}, "wrong", "the boards give 1, 4 or 7"),
        ({"red.0": ""}, "unknown", "where Ada's token is on the red board"),
        ({"red-cards": "", "blue-cards": ""}, "unknown", "how many cards lie at the red board"),
        ({"green.0": "7 plain"}, "unknown", "the lowest number printed on the green board"),
        ({"green.0": "7 plain", "green-lowest": "7"}, "right", "Ada 4"),
        ({"green.0": "7 plain", "green-lowest": "6"}, "wrong", "the boards give 5"),
        ({"green-cards": "5"}, "unknown", "23 cards in all. A round has 24."),
        ({"red-cards": "7", "green-cards": "3"}, "unknown", "than the 6 in the deck"),
    ],
)
def test_each_answer_says_why(changes, answer, words):
    reply, _ = ask(ADA | changes)
    assert reply.answer == answer
    assert words in reply.headline


def test_two_tokens_on_one_space_are_never_right():
    ben = {"red.1": "4 ring", "blue.1": "centre", "green.1": "centre", "yellow.1": "centre"}
    reply, _ = ask(ADA | ben | {"sheet.1": "6"}, players=NAMES[:2])
    assert [each.answer for each in reply.sums] == ["unknown", "unknown"]
    assert "A number holds one token." in reply.headline


def test_what_the_box_has_told_is_not_asked():
    data = edition_data("divinare", green__spaces=[5, 6, 7], green__marks={"dot": [7]})
    box = custom_header(data, 4)
    reply, interview = ask(ADA | {"green.0": "7"}, box)
    (green,) = (question for question in interview.asked if question.name == "green")
    assert [option.value for option in green.options] == ["centre", "5 plain", "6 plain", "7 dot"]
    assert (reply.sums[0].total.exact, len(interview.asked)) == (4 + 3, 9)
    with pytest.raises(TablelogError, match="no answer"):
        ask(ADA | {"green.0": "7 ring"}, box)


def other_boards(luck):
    changes = {}
    for colour, cards in zip(COLOURS, (6, 8, 10, 12), strict=True):
        spaces = list(range(luck.randint(1, cards - 3), cards + 1))
        marked = luck.sample(spaces, 3)
        changes[f"{colour}__spaces"] = spaces
        changes[f"{colour}__marks"] = {"ring": sorted(marked[:2]), "dot": marked[2:]}
    return edition_data("divinare", **changes)


def true_answers(table, seats):
    typed = {}
    for colour, name in enumerate(COLOURS):
        board, tokens = table.figures.boards[colour], table.tokens[colour]
        typed[f"{name}-cards"] = str(table.counts[colour])
        typed[f"{name}-lowest"] = str(board.spaces[0])
        if table.conditions.options["minimum"] == "lowest-token":
            typed[f"{name}-lowest"] = str(min(filter(None, tokens), default=1))
        for nth, seat in enumerate(seats):
            space = tokens[seat]
            token = f"{space} {board.marks.get(space, 'plain')}" if space else "centre"
            typed[f"{name}.{nth}"] = token
    return typed


def withheld(typed, luck):
    share, left = luck.choice((0.05, 0.15, 0.5)), {}
    for key, value in typed.items():
        if luck.random() > share:
            left[key] = value
        elif luck.random() < 0.5 and " " in value:
            left[key] = value.split()[0]
    return left


def generated_rounds(seed):
    """Rounds played on boards that the check knows, or knows only by their wrong estimates."""
    luck = random.Random(seed)
    size, data = luck.choice((3, 4)), other_boards(luck)
    options = lines(
        f"option: bonus = {luck.choice(('tokens', 'points'))}",
        f"option: minimum = {luck.choice(('lowest-space', 'lowest-token'))}",
    )
    box, before = custom_header(data, size) + options, [0] * size
    for _, run in random_rounds(box, luck):
        points = [now - then for now, then in zip(run.scores(), before, strict=True)]
        before = run.scores()
        for opening in (box, divinare(options, seats=size, edition=None)):
            seats = luck.sample(range(size), luck.randint(1, size))
            yield luck, opening, seats, true_answers(run.table, seats), points


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_the_referee_whatever_is_withheld(seed):
    for luck, opening, seats, typed, points in generated_rounds(seed):
        players, due = [NAMES[seat] for seat in seats], [points[seat] for seat in seats]
        reply, _ = ask(typed, opening, players)
        assert [each.total.exact for each in reply.sums] == due
        reply, _ = ask(withheld(typed, luck), opening, players)
        for each, right in zip(reply.sums, due, strict=True):
            assert each.total.allows(right), reply


@pytest.mark.parametrize("seed", range(25))
def test_the_kept_lines_give_the_answer_of_the_check(seed):
    for luck, opening, seats, typed, points in generated_rounds(seed):
        for nth, seat in enumerate(seats):
            typed[f"sheet.{nth}"] = str(points[seat] + luck.choice((0, 0, 0, 1, -2, 9, 40)))
        given = luck.choice((typed, withheld(typed, luck)))
        reply, _ = ask(given, opening, [NAMES[seat] for seat in seats])
        text = kept(reply, opening, seats, luck.randint(1, 3))
        judgement = judge(text)
        assert all(f.is_proven and not f.assumed for f in judgement.findings), text
        audit = {answer.player: answer.answer for answer in answers(judgement)}
        audit |= {finding.player: "wrong" for finding in judgement.findings}
        totals = {total.declared.seat: total.declared for total in judgement.examination.totals}
        # Only the record knows that a table of three has no fourth token, which could be lower.
        knows_more = "minimum ?" in text and "lowest-token" in text and "Dev" not in opening
        for seat, each in zip(seats, reply.sums, strict=True):
            if each.stated is None or (knows_more and each.answer == "unknown"):
                continue
            if each.total.exact is not None:
                assert totals[seat].computed == each.total.exact, text
            if not judgement.findings or each.answer == "wrong":
                assert audit.get(NAMES[seat]) == each.answer, text
            assert totals[seat].wrong == (each.answer == "wrong"), text
