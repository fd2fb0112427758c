"""A truthful recorder answers for a move that was made up, legal or not, in a generated game."""

from dataclasses import replace
from random import Random

import pytest

import tablelog
from tablelog.domain.divinare.actions import COLOURS, Give, Play, card_names, cards_of
from tablelog.domain.events.lines import UnknownStep
from tablelog.domain.record.record import MAIN
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.spyrium import actions
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS
from tablelog.replays.cursor import Cursor
from tablelog.replays.position import position_at_the_end
from tablelog.replays.workbench.move_questions import MoveQuestions, next_question
from tablelog.replays.workbench.stage import stage
from tablelog.service.files.reading import parse_record
from tests.games import TABLES, first_lines, random_record, random_text, without_hands
from tests.holes import with_holes

POOR_ADA = (
    "game: spyrium\nplayers: Ada, Ben\nround 6\n...\nmarket palace - - / - - - / - - -\n"
    "workers a1-b1 Ada Ben\nholds Ada money 11, owns mine-1\nturn Ada\n"
)


def at_the_end(text):
    cursor = Cursor(parse_record(text), MAIN, EVERYTHING)
    cursor.to_end()
    return cursor


def positions(game, seats, luck, count=4):
    """Whole records, those without hands, and those with holes, each cut off anywhere."""
    whole = random_text(game, seats)
    holed = [with_holes(random_record(game, seats), seed) for seed in range(3)]
    for text in (whole, without_hands(whole), *holed):
        for _ in range(count):
            cut = first_lines(text, luck.randrange(8, text.count("\n")))
            position = position_at_the_end(at_the_end(cut).judgement)
            if position.run.takes_steps:
                yield cut, position


def divinare_move(table, seat, luck):
    """The step, and the answers that are true of it."""
    if luck.random() < 0.2:
        step = Give(seat, cards_of(luck.choices(range(5), k=luck.randrange(5))))
        cards = card_names(step.cards)
        named = [f"card {number}:{card}" for number, card in enumerate(cards, 1)]
        return step, ["did:give", f"count:{len(cards)}", *named]
    colour = luck.randrange(4)
    space = luck.choice([None, *table.figures.boards[colour].spaces])
    return Play(seat, colour, space), [
        "did:play",
        COLOURS[colour],
        f"{COLOURS[colour]} {space or 'centre'}",
    ]


def spyrium_move(table, seat, luck):
    player, figures = table.players[seat], table.figures
    patents = [patent.id for patent in player.patents]
    slot = luck.randrange(len(SLOTS))
    gap = luck.choice([*GAPS_OF_SLOT[slot], *table.gaps_of(seat)])
    kind = luck.choice(["place", "cash", "pass", "use", "event", *["activate"] * 4])
    said = [f"did:{kind}", SLOTS[slot], GAPS[gap]]

    def counted_as(card):
        value = luck.choice([None, 1, 2, 3]) if card.token and "commerce" in patents else None
        said.append(f"as:{value or 'shown'}")
        return value

    def option(card):
        number = luck.randint(1, len(card.options)) if len(card.options) > 1 else None
        said.append(f"option:{number}")
        return number

    building = luck.choice([*player.buildings, "mine-2"])
    said.append(f"p{seat + 1} {building}")
    if kind == "place":
        return actions.PlaceWorker(seat, gap), said
    if kind == "cash":
        return actions.Cash(seat, gap, slot), said
    if kind == "use":
        again = "taylorism" in patents and building in player.used and luck.random() < 0.5
        step = actions.Use(seat, building, option(figures.cards[building]), again)
        return step, [*said, "again:yes" if again else "again:no"]
    if kind == "event" and (card := table.event_card):
        switch = not player.second_phase and luck.random() < 0.5
        step = actions.UseEventCard(seat, counted_as=counted_as(card), switch=switch)
        if card.power.kind == "place":
            step = replace(step, gap=gap)
        elif card.power.kind == "use-again":
            step = replace(step, building=building, option=option(figures.cards[building]))
        else:
            step = replace(step, option=option(card))
        return step, [*said, "current", "switch:yes" if switch else "switch:no"]
    if kind != "activate":
        return actions.Pass(seat), ["did:pass"]

    step, laid = actions.Activate(seat, gap, slot), table.market[slot]
    if laid is None:
        return step, said
    if laid.card == "?":
        laid = actions.Laid(luck.choice(sorted(figures.cards)), (actions.UNKNOWN_TOKEN,))
    card = figures.cards[laid.card]
    old = luck.choice([None, *player.buildings]) if card.kind == "building" else None
    token = luck.choice(laid.tokens) if card.kind == "character" and laid.tokens else None
    if token == actions.UNKNOWN_TOKEN:
        token = luck.randint(1, 3) if card.token else None
    lobbying = "lobbying" in patents and table.crowd(slot, seat, gap) > 0 and luck.random() < 0.5
    step = replace(step, card=card.id, replacing=old, token=token, lobbying=lobbying)
    said += [f"card:{card.id}", f"over:{old}" if old else "site:new", f"token:{token or '?'}"]
    said.append("lobbying:yes" if lobbying else "lobbying:no")
    return replace(step, counted_as=counted_as(card)), said


def tapped(questions, true_keys, name):
    """The line, and whether each answer that was given was marked as illegal."""
    said, marks = [], []
    asking = questions.as_json(said)
    assert asking["line"] is None, "nothing is chosen before the first tap"
    if asking["names_the_player"] and name not in asking["question"]["text"]:
        said.append("who:other")
    while question := (asking := questions.as_json(said))["question"]:
        (answer,) = [answer for answer in question["answers"] if answer["key"] in true_keys]
        said.append(answer["key"])
        marks.append(answer["illegal"])
    return asking["line"], marks


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_the_line_is_what_happened_and_is_marked_if_the_audit_finds_fault(game, seats):
    luck, verdicts = Random(seats), set()
    made_up = {"divinare": divinare_move, "spyrium": spyrium_move}[game]
    for text, position in positions(game, seats, luck):
        run, questions = position.run, MoveQuestions(position)
        for attempt in range(4):
            seat = run.table.turn if attempt % 2 else luck.randrange(seats)
            step, true_keys = made_up(run.table, seat, luck)
            line, marks = tapped(questions, [f"who:{seat}", *true_keys], run.setup.players[seat])
            assert run.rules.moves.portable(position.read(line["text"], "")) == step, text[-300:]
            assert marks[-1] == bool(line["faults"])
            assert marks == sorted(marks), "no legal move lies behind a marked answer"
        findings = tablelog.audit(tablelog.loads(text + line["text"])).findings
        is_found = any(finding.line == text.count("\n") + 1 for finding in findings)
        assert marks[-1] == is_found, (text[-300:], line)
        verdicts.add(is_found)
    assert verdicts == {True, False}


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_an_unknown_step_is_credited_only_to_the_player_who_is_named(game, seats):
    for _, position in positions(game, seats, Random(0), 2):
        questions = MoveQuestions(position)
        assert questions.as_json(["step:?"])["line"] is None
        assert questions.as_json(["step:?", "who:?"])["line"]["text"] == "..."
        for seat in range(seats):
            line = questions.as_json(["step:?", f"who:{seat}"])["line"]
            assert position.read(line["text"], "") == UnknownStep(seat)


def test_a_purchase_that_is_too_dear_is_offered_and_marked():
    said = ["who:0", "did:activate", "a1", "a1-b1"]
    answers = next_question(at_the_end(POOR_ADA), said)["question"]["answers"]
    marks = {answer["label"]: answer["illegal"] for answer in answers}
    assert marks["On a new site"]
    assert not marks["In place of mine-1"]


def test_the_moves_to_try_are_legal_ones_only():
    moves = [move["text"] for move in stage(at_the_end(POOR_ADA))["moves"]]
    assert any("replacing mine-1" in move for move in moves)
    assert not any("new site" in move for move in moves)


@pytest.mark.parametrize(
    ("lines", "is_certain"),
    [
        ("", False),  # Anybody may give cards.
        ("Ada: play red 3\n", True),
        ("Ada: play red 3\n...\n", False),
        ("Ada: play red 3\nDev: play red 4\n", False),  # Did Ben go on, or Ada?
    ],
)
def test_it_is_asked_who_moved_unless_the_turn_is_certain(lines, is_certain):
    text = f"game: divinare\nplayers: Ada, Ben, Cleo, Dev\nround 1\n{lines}"
    question = next_question(at_the_end(text), [])["question"]["text"]
    assert question == ("What did Ben play?" if is_certain else "Who moved?")


THREE_GIFTS = "".join(f"{name}: give ? ? ?\n" for name in ("Ben", "Cleo", "Dev"))


@pytest.mark.parametrize(
    ("lines", "asks_for_the_gift"),
    [
        ("", False),  # This recorder may write only the cards that are played.
        ("Ada: dealt red red red blue blue green\n", True),
        (THREE_GIFTS, True),
        (THREE_GIFTS + "...\nround 2\n", True),
        (THREE_GIFTS + "Ada: give ? ? ?\n", False),
        ("Ada: give ? ? ?\n", False),
        (THREE_GIFTS + "...\n", False),
    ],
)
def test_a_gift_that_is_due_is_asked_for_first_if_gifts_are_written(lines, asks_for_the_gift):
    cursor = at_the_end(f"game: divinare\nplayers: Ada, Ben, Cleo, Dev\nround 1\n{lines}")
    question = next_question(cursor, ["who:0"])["question"]
    if not asks_for_the_gift:
        assert question["text"] == "What did Ada play?"
        return
    assert question["text"] == "How many cards did Ada give?"
    labels = [answer["label"] for answer in question["answers"] if not answer["folded"]]
    assert labels == ["3 cards", "Played a card instead"]
    played = next_question(cursor, ["who:0", "did:play", "red", "red 4"])
    assert played["line"]["text"] == "Ada: play red 4"


@pytest.mark.parametrize(("did", "right"), [("activate", 3), ("cash", 1)])
def test_a_wrong_sum_is_a_fault_before_the_line_is_added(did, right):
    cursor = at_the_end(
        "game: spyrium\nplayers: Ada, Ben\nround 1\ncurrent sell\n"
        "market mine-1 ? ? / ? ? ? / ? ? ?\nAda: place a1-b1\nBen: place a1-b1\n"
    )
    said = [f"did:{did}", "a1", "a1-b1", "site:new"]
    amounts = (None, right, right + 1, 0)
    faults = [next_question(cursor, said, amount)["line"]["faults"] for amount in amounts]
    assert list(map(len, faults)) == [0, 0, 1, 1]
