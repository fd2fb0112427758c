"""Every command takes a record with holes, and passes nothing unknown off as known."""

import io
import os
import re
from functools import cache
from random import Random

import pytest
from rich.console import Console

import tablelog
from tablelog.cli.render.boards import draw_board
from tablelog.cli.stepper.screen import Screen
from tablelog.cli.stepper.stepper import Stepper
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Round, StepEvent
from tablelog.domain.notation.header_writer import write_header
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.unsettled import UnsettledError
from tablelog.domain.spyrium.actions import Activate, UseEventCard
from tablelog.service.files.reading import parse_record
from tablelog.service.sources import Sources
from tests.games import TABLES, random_record
from tests.holes import true_of, with_holes

SEEDS = range(int(os.environ.get("TABLELOG_HOLE_SEEDS", "1")))
GAMES = [(game, seats, seed) for game, seats in TABLES for seed in SEEDS]
PURCHASE = """game: spyrium
players: Ada, Ben, Cleo
round 3
...
market ? mine-2 ? / ? ? ? / ? ? ?
workers a1-b1 Ada Ben, b1-c1 Cleo, b1-b2 none, ...
holds Ada owns workshop-1 residence-1
Ada: activate b1 from a1-b1 paid 7
"""
DIVINARE = "game: divinare\nplayers: Ada, Ben, Cleo\nround 1\n"
# -1 is also a score, so it is looked for only where a space or a token would stand.
RAW = re.compile(
    r"\bNone\b(?! was| has)|\b(on|to|from|token|red|blue|green|yellow) -1\b|(?<!\.at)\(-1\)|£-1\b"
)
UNSETTLED = "how the game stands here"

legal_record = cache(random_record)


def holed_text(game, seats, seed):
    texts = (with_holes(legal_record(game, seats, seed), seed * 100 + n) for n in range(100))
    return next(text for text in texts if "\n...\n" in text and ": ?\n" in text)


def cuts(game, seats, seed, count):
    """Records that stop before a decision, each with that decision and the true position."""
    record, luck = legal_record(game, seats, seed), Random(seed)
    events = [entry.event for entry in record.entries]
    indexes = [
        n for n, event in enumerate(events) if isinstance(event, StepEvent) and not event.CHANCE
    ]
    for index in luck.sample(indexes, count):
        run = Run(record.setup)
        for event in events[:index]:
            run.take(event)
        text = with_holes(record._replace(entries=record.entries[:index]), luck.random())
        yield text, events[index], run


def before_next(text, step):
    """The position before a step that is written below the text."""
    game = tablelog.loads(text + step + "\n")
    return game.before(str(game.opened.judgement.line_of_play.steps()[-1].ref))


def drawn(position, *, compact):
    console = Console(file=io.StringIO(), width=80)
    console.print(draw_board(position.board, 80, compact=compact))
    return console.file.getvalue()


@pytest.mark.parametrize(("game", "seats", "seed"), GAMES)
def test_every_command_runs(cli, write, tmp_path, game, seats, seed):
    def runs(*arguments, unless=None):
        """It succeeds, or else is refused with the words `unless`."""
        ran = cli(*arguments)
        assert ran.status == 0 or (unless and unless in ran.err), (arguments, ran.err)
        assert not RAW.search(ran.out + ran.err), (arguments, RAW.search(ran.out + ran.err))
        return ran

    text, page = holed_text(game, seats, seed), tmp_path / "page.html"
    path, other = write(text), write(holed_text(game, seats, seed + 1), "other.tlog")
    steps = list(tablelog.loads(text).steps())
    assert runs("replay", path).out.count("\n... ") == text.count("\n...\n")
    for seat in ([], ["--seat", "Ben"]):
        runs("replay", path, "--json", *seat)
        runs("find", path, "Ada", *seat)
        runs("diff", path, other, *seat)
        runs("show", path, *seat)
        runs("report", path, "-o", page, *seat)
        assert not RAW.search(page.read_text())
        for step in Random(seed).sample(steps, min(len(steps), 3)):
            at = "--before", step.ref, *seat
            runs("show", path, *at)
            if seat and game == "divinare":
                runs("show", path, *at, "--odds", unless=UNSETTLED)
            runs("moves", path, *at, "--json")
            # A Spyrium note may leave unsaid what a branch's move has to say.
            broken_rule = f"{game}/" if seat or game == "spyrium" else None
            runs("branch", path, "b", *at, "--do", step.text, "--carry", unless=broken_rule)
            runs("whatif", path, *at, "--do", step.text, "--runs", 1, unless=UNSETTLED)
    runs("view", path, "--seat", "Ben", "-o", page)
    assert not RAW.search(page.read_text())
    clean = runs("fmt", path).out
    runs("seal", path, "-o", tmp_path / "sealed.tlog")
    sealed = cli("audit", tmp_path / "sealed.tlog", "--json").json
    assert sealed["findings"] == []  # the holes were cut into a legal game
    assert sealed["verdict"] == cli("audit", path, "--json").json["verdict"]
    stored = runs("import", path, "--json").json["id"]
    assert "are the same" in runs("diff", stored, write(clean, "clean.tlog")).out
    assert runs("export", stored).out.count("\n...\n") == text.count("\n...\n")


@pytest.mark.parametrize(("game", "seats", "seed"), GAMES)
def test_positions_are_drawn_and_stepped_through(write, game, seats, seed):
    stepper = Stepper(Sources().open(str(write(holed_text(game, seats, seed)))), None, False)
    frames = stepper.cursor.frames
    for at in Random(seed).sample(range(len(frames)), min(len(frames), 8)):
        stepper.cursor.go(at + 1)
        position = stepper.cursor.position
        shown = [drawn(position, compact=True), drawn(position, compact=False)]
        shown += [position._repr_html_(), *Screen(stepper, 80, 24, altered=False).lines()]
        assert not RAW.search("\n".join(shown))
        assert shown[0].count("\n") <= 20
        for move in position.moves()[:3]:
            move.as_json()
            position.play(move).draw(1)


@pytest.mark.parametrize(("game", "seats", "seed"), GAMES)
def test_the_true_move_is_among_the_moves(game, seats, seed):
    for text, step, run in cuts(game, seats, seed, 15):
        position = before_next(text, write_event(run.setup, step))
        state, wanted = position.view(), run.rules.moves.portable(step)
        # What is done with an unknown card or event is listed once, without its details.
        if isinstance(step, Activate) and [*state["market"].values()][step.slot]["id"] == "?":
            wanted = Activate(step.seat, step.gap, step.slot)
        if isinstance(step, UseEventCard) and state["current"]["id"] == "?":
            wanted = UseEventCard(step.seat)
        assert write_event(run.setup, wanted) in map(str, position.moves()), text


def true_lines(asked, run):
    """Fills in the forms that a refusal names, and says no more than they ask for."""
    truth = [*true_of(run), f"current {getattr(run.table, 'current', '')}"]
    for form in asked:
        words = 2 if form.startswith(("holds", "board")) else 1
        line = next(line for line in truth if line.split()[:words] == form.split()[:words])
        if form.startswith("holds"):
            parts = line.split(maxsplit=2)[2].split(", ")
            kept = (part for part in parts if f" {part.split()[0]} " in form)
            line = f"holds {form.split()[1]} {', '.join(kept)}"
        yield line


@pytest.mark.parametrize(("game", "seats", "seed"), GAMES)
def test_a_what_if_runs_once_its_advice_is_followed(cli, write, game, seats, seed):
    for text, step, run in cuts(game, seats, seed, 5):
        line = write_event(run.setup, step)
        try:
            tablelog.simulate(before_next(text, line), runs=1)
        except UnsettledError as error:
            if error.opening or (game == "spyrium" and not run.table.begun):
                continue
            advised = list(true_lines(error.lines, run))
            tablelog.simulate(before_next(text + "\n".join([*advised, ""]), line), runs=1)
            ref = list(tablelog.loads(f"{text}{line}\n").steps())[-1].ref
            given = [word for each in (*advised, line) for word in ("--do", each)]
            ran = cli("whatif", write(f"{text}{line}\n"), "--before", ref, *given, "--runs", 1)
            assert ran.status == 0, (text, advised, ran.err)
            assert game == "divinare" or "redrawn" not in ran.out


@pytest.mark.parametrize(("seats", "seed"), [(seats, s) for seats in (3, 4) for s in SEEDS])
def test_a_seat_sees_no_more_for_the_holes(seats, seed):
    record = legal_record("divinare", seats, seed)
    setup, view, luck = record.setup, record.setup.rules.view, Random(seed)
    events = [entry.event for entry in record.entries]
    for _ in range(200):
        whole, viewer = events[: luck.randrange(2, len(events))], luck.randrange(seats)
        lines = [write_event(setup, event) for event in whole]
        steps = [n for n, event in enumerate(whole) if isinstance(event, StepEvent)]
        for n in (n for n in steps if luck.random() < 0.4):
            lines[n] = luck.choice(("...", f"{setup.players[whole[n].seat]}: ?"))
        holed = parse_record("\n".join([*write_header(record.header), *lines, ""])).entries
        seen = view.as_seen(setup, [entry.event for entry in holed], viewer)
        for true, known, now in zip(whole, view.as_seen(setup, whole, viewer), seen, strict=True):
            assert now != true or known == true or isinstance(true, Round)


def test_a_seat_keeps_the_cards_that_it_received(cli, write):
    text = DIVINARE + "...\nBen: give red red\nCleo: give blue blue\n"
    assert "Ben: give ? ?" in cli("export", write(text), "--seat", "Ada").out
    seen = cli("export", write(text + "...\nAda: play red 3\n"), "--seat", "Ada").out
    assert "Ben: give red red" in seen and "Cleo: give ? ?" in seen


def test_one_purchase_is_drawn_with_its_unknowns(cli, write):
    path = write(PURCHASE)
    shown = cli("show", path, "--before", "r3.1").out
    assert "Cleo, Ada or Ben is next" in shown and "b1 mine-2" in shown and "not known" in shown
    skip, step = cli("replay", path, "--json").lines
    assert (skip["text"], skip["step"], step["step"]) == ("...", None, "r3.1")
    assert skip["state"] == cli("show", path, "--before", "r3.1", "--json").json["state"]
    assert "...     Any steps" in cli("replay", path, "--from", "r3").out


def test_boards_that_a_round_on_trust_leaves_out_are_unknown():
    state = tablelog.loads(DIVINARE + "board red 3: Ada 3\n").after("end").view()
    assert state["boards"]["blue"]["count"] is None
    assert state["boards"]["blue"]["tokens"]["Ada"] == "?"


@pytest.mark.parametrize("hole", ["...", "Ben: ?", "Ben: play red ?"])
def test_carrying_stops_at_a_hole(hole):
    game = tablelog.loads(f"{DIVINARE}Ada: play red 3\n{hole}\nCleo: play blue 2\n")
    carried = game.branch("b", before="r1.1", do="Ada: play red 4", carry=True).carried
    assert (carried.steps, carried.stopped.text, carried.stopped.rule) == (0, hole, None)


def test_an_event_may_place_a_worker_beside_unknown_cards():
    text = "game: spyrium\nplayers: Ada, Ben\nround 2\ncurrent latecomer\n...\n"
    assert "Ben: event at c1-c2" in map(str, before_next(text, "Ben: ?").moves())


def test_a_stored_branch_takes_holes_and_declarations(cli, write):
    stored = cli("import", write(PURCHASE), "--json").json["id"]
    lines = "...", "market ? ? mine-1 / ? ? ? / ? ? ?", "turn Ben", "Ben: ?"
    given = [word for line in lines for word in ("--do", line)]
    assert cli("branch", stored, "b", "--before", "r3.1", *given).status == 0
    assert cli("show", f"{stored}@b", "--json").json["state"]["market"]["c1"]["id"] == "mine-1"


def test_a_step_after_a_skip_stays_in_its_round(cli):
    stored = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--recorded", "--json").json["id"]
    for line in ("Ada: play red 3", "..."):
        assert cli("act", stored, line).status == 0
    assert "Cleo: play red 2" in cli("moves", stored).out
    refused = cli("act", stored, "Cleo: play red 99", "--json")
    assert (refused.status, refused.json["error"]["rule"]) == (1, "divinare/no-such-space")
    assert cli("act", stored, "Cleo: play red 2", "--json").json["step"] == "r1.2"


def test_a_declaration_after_a_skip_is_stored(cli):
    stored = cli("new", "spyrium", "--players", "Ada,Ben", "--recorded", "--json").json["id"]
    for line in ("...", "market ? mine-1 ? / ? ? ? / ? ? ?", "Ben: place a1-b1"):
        assert cli("act", stored, line).status == 0
    assert cli("show", stored, "--json").json["state"]["market"]["b1"]["id"] == "mine-1"


def test_an_unknown_event_can_be_told_after_a_skip():
    text = "game: spyrium\nplayers: Ada, Ben\nround 1\ncurrent ?\n...\ncurrent sell\n"
    assert tablelog.loads(text).after("end").view()["current"]["id"] == "sell"


@pytest.mark.parametrize(("game", "seed"), [(g, s) for g in ("divinare", "spyrium") for s in SEEDS])
def test_a_review_says_why_it_skips(cli, write, game, seed):
    ran = cli("review", write(holed_text(game, 3, seed)), "--seat", "Ben", "--runs", 1, "--json")
    assert ran.status == 0 and ran.json["skipped"], ran.err
    assert not RAW.search(ran.out)


def test_a_what_if_names_all_that_it_lacks():
    with pytest.raises(TablelogError, match=r"`score Ada N, Ben N, Cleo N`.* and `turn NAME`"):
        tablelog.simulate(tablelog.loads(PURCHASE).before("r3.1"))
