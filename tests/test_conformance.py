"""What must hold for every game, over seeded random games.

A new game joins with an entry in each of CANDIDATES and CONSERVED, and in `TABLES`.
"""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import tablelog
from tablelog.domain.divinare import actions as divinare
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import END, parse_ref
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.notation.writer import write_record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.spyrium import actions as spyrium
from tablelog.replays.audit.audit import audit_of
from tablelog.replays.cursor import Cursor
from tablelog.replays.reviews.review import StepRange, review
from tablelog.replays.reviews.story import Mark
from tablelog.service.application import GameStore
from tablelog.service.files.reading import parse_record
from tablelog.service.headers import new_header
from tablelog.service.new_games import hosted_game
from tests.games import HOSTILE, NAMES, TABLES, in_store, random_record, random_text
from tests.replays.simulation.games import with_better_lines

every_table = pytest.mark.parametrize(("game", "seats"), TABLES)


def divinare_candidates(table, seat):
    for colour, space in product(range(4), [None, *range(14)]):
        yield divinare.Play(seat, colour, space)
    for cards in product(range(5), repeat=4):
        if sum(cards) <= 5:
            yield divinare.Give(seat, (*cards, 0))


def spyrium_candidates(table, seat):
    """Far more than is legal, but in the canonical form: no word that changes nothing."""
    player, cards = table.players[seat], table.figures.cards
    names = [*sorted(set(player.buildings)), "palace"]
    yield spyrium.Pass(seat)
    yield from (spyrium.Choose(seat, word) for word in ("advance", "score", "worker", "money"))
    for gap in range(12):
        yield spyrium.PlaceWorker(seat, gap)
        yield from (spyrium.Cash(seat, gap, slot) for slot in (None, *range(9)))
    both = {name for name in player.used if player.unused(name) > 0}
    sites = [(None, False), *((name, False) for name in names), *((name, True) for name in both)]
    for gap, slot in product({0, *table.gaps_of(seat)}, range(9)):
        if not (laid := table.market[slot]):
            continue
        is_character = cards[laid.card].kind == "character"
        lobbying = {False, table.crowd(slot, seat, gap) > 0}
        for site, token, value, lobby in product(
            sites, (None, 1, 2, 3) if is_character else (None,), (None, 1, 2, 3), lobbying
        ):
            if value is None or value != (token if is_character else (*laid.tokens, 0)[0]):
                yield spyrium.Activate(seat, gap, slot, laid.card, *site, token, value, lobby)

    def options(card):
        return (None, 2) if len(card.options) <= 1 else (None, 1, 2, 3, 4)

    for name, again in product(names, (False, True)):
        yield from (spyrium.Use(seat, name, option, again) for option in options(cards[name]))
    event = table.figures.event_cards[table.current.card]
    values = [n for n in (None, 1, 2, 3) if n not in table.current.tokens]
    for gap, on in [*product(range(12), [None]), *product([None], [None, *names])]:
        rest = product(
            options(cards[on] if on else event), values, {False, not player.second_phase}
        )
        yield from (spyrium.UseEventCard(seat, gap, on, *words) for words in rest)


def divinare_is_conserved(steps):
    """Every card dealt is in a hand, on its way to one, or on a board."""
    dealt = Counter()
    for step in steps:
        state = step.position.view()
        if step.ref.endswith(".1"):
            dealt.clear()
        dealt.update(step.text.partition(": dealt ")[2].split())
        found = Counter({colour: board["count"] for colour, board in state["boards"].items()})
        for player in state["players"].values():
            found.update(player["hand"])
            found.update(player["gave"] if state["phase"] == "exchange" else None)
        assert +found == dealt, step.ref
        assert all(dealt[colour] <= board["deck"] for colour, board in state["boards"].items())


def spyrium_is_conserved(steps):
    """The effects account for every pound, crystal, worker and point."""
    stocks = {}
    for step in steps:
        state = step.position.view()
        for name in state["players"]:
            stocks.setdefault(name, Counter(money=8, spyrium=2, workers=3, owned=3))
        for effect in step.effects:
            if effect["kind"] == "change":
                stocks[effect["player"]][effect["resource"]] += effect["amount"]
            elif effect["kind"] == "recruited":
                stocks[effect["player"]]["owned"] += effect["gained"]
        for name, player in state["players"].items():
            held = [player[part] for part in ("money", "spyrium", "available", "workers")]
            assert held == [stocks[name][part] for part in ("money", "spyrium", "workers", "owned")]
            placed = sum(gap.count(name) for gap in state["gaps"].values())
            assert min(held) >= 0
            assert placed + player["available"] <= player["workers"] <= 7
            assert step.position.finished or step.position.scores[name] == stocks[name]["points"]


CANDIDATES = {"divinare": divinare_candidates, "spyrium": spyrium_candidates}
CONSERVED = {"divinare": divinare_is_conserved, "spyrium": spyrium_is_conserved}


def test_every_game_has_joined():
    assert set(GAMES) == set(CANDIDATES) == set(CONSERVED) == {game for game, _ in TABLES}


@every_table
@pytest.mark.parametrize("seed", range(2))
def test_moves_lists_exactly_what_check_passes(game, seats, seed):
    record, luck = random_record(game, seats, seed), Random(seed)
    run = Run(record.setup, strict=True)
    for entry in record.entries:
        step = entry.event
        if isinstance(step, StepEvent) and not step.CHANCE and luck.random() < 0.3:
            moves, before = (
                run.rules.moves.legal(run.table, True),
                run.rules.view.state(run.table, EVERYTHING),
            )
            movers = {luck.randrange(seats), *(move.seat for move in moves)}
            tried = (other for seat in movers for other in CANDIDATES[game](run.table, seat))
            passed = [
                other for other in tried if not run.rules.legality.check(run.table, other, True)
            ]
            assert Counter(moves) == Counter(passed)
            assert run.rules.view.state(run.table, EVERYTHING) == before
            for move in moves:
                assert read_typed(run.setup, write_event(run.setup, move)).event == move
        assert not run.take(step)


@every_table
@pytest.mark.parametrize("seed", range(3))
def test_nothing_comes_from_nowhere(game, seats, seed):
    steps = list(tablelog.loads(random_text(game, seats, seed)).steps())
    CONSERVED[game](steps)
    end, points = steps[-1].position, Counter()
    for item in end.score_sheet():
        points[item["player"]] += item["points"]
    assert end.scores == {name: points[name] for name in NAMES[:seats]}


@every_table
@pytest.mark.parametrize("names", [NAMES, HOSTILE, ("pass", "2", "round 1", "a, b: #c", "meta")])
def test_writing_and_reading_round_trips_through_a_file_and_the_store(cli, game, seats, names):
    record = random_record(game, seats, 5, names)
    text = write_record(record)
    again = parse_record(text)
    assert [entry.event for entry in again.entries] == [entry.event for entry in record.entries]
    assert write_record(again) == text
    game_id = cli("import", "-", "--json", stdin=text.encode()).json["id"]
    assert cli("export", game_id).out.replace(f"id: {game_id}\n", "") == text
    assert list(cli("audit", game_id, "--json").json["scores"]) == list(names[:seats])


@every_table
def test_self_played_games_end_and_audit_as_legal(game, seats):
    verdicts = {Judgement(random_record(game, seats, seed)).verdict for seed in range(25)}
    assert verdicts == {"legal"}


@pytest.mark.parametrize(("game", "seats"), [("divinare", 3), ("divinare", 4), ("spyrium", 2)])
def test_the_state_rebuilt_from_the_store_is_the_live_one_at_every_step(tmp_path, game, seats):
    store, luck = GameStore(str(tmp_path / "games.sqlite")), Random(1)
    stored = hosted_game(new_header(game, NAMES[:seats]), "a seed")
    store.create(stored)
    record, live, taken = stored.record, Run(stored.record.setup, strict=True), 0
    while True:
        for entry in record.entries[taken:]:
            assert not live.take(entry.event)
        taken, game_id = len(record.entries), record.header.get("id")
        rebuilt = Judgement(store.load(game_id).record)
        assert live.rules.view.state(rebuilt.run.table, EVERYTHING) == live.rules.view.state(
            live.table, EVERYTHING
        )
        assert rebuilt.run.scores() == live.scores()
        if live.finished:
            break
        move = write_event(live.setup, luck.choice(live.rules.moves.legal(live.table, True)))
        record = in_store(store, game_id).act(move)[0].whole
    store.close()
    assert rebuilt.verdict == "legal"


def with_other_unseen_cards(record, seat, luck):
    """Two others trade a card that one keeps and the other is dealt, where that stays legal."""
    setup, entries = record.setup, list(record.entries)

    def seen(lines):
        steps = [entry.event for entry in lines if isinstance(entry.event, StepEvent)]
        return setup.rules.view.as_seen(setup, steps, seat)

    hidden = [
        n
        for n, e in enumerate(entries)
        if isinstance(e.event, StepEvent) and seen([e]) != [e.event]
    ]
    for _ in range(400 if hidden else 0):
        trial = list(entries)
        for place in luck.sample(hidden, luck.choice((1, 2))):
            cards = list(trial[place].event.cards)
            cards[luck.choice([face for face, count in enumerate(cards) if count])] -= 1
            cards[luck.randrange(4)] += 1
            trial[place] = trial[place]._replace(
                event=replace(trial[place].event, cards=tuple(cards))
            )
        changed = record._replace(entries=tuple(trial))
        if seen(trial) == seen(entries) and not Judgement(changed).findings:
            entries = trial
    return record._replace(entries=tuple(entries)), bool(hidden)


@pytest.mark.parametrize(("game", "seats"), TABLES[:3])
@pytest.mark.parametrize("length", [7, 14, 24])
def test_a_seats_output_does_not_change_when_cards_that_it_never_saw_do(
    cli, write, tmp_path, game, seats, length
):
    record = random_record(game, seats, length)
    record = record._replace(entries=record.entries[:length])
    other, has_secrets = with_other_unseen_cards(record, 0, Random(length))
    assert (other.entries != record.entries) == has_secrets
    illegal = {"divinare": ["Ben: play red 1", "Ben: give red red red"], "spyrium": ["Ben: pass"]}
    outputs = []
    for each in (record, other):
        path, page = write(write_record(each)), tmp_path / "page.html"
        commands = [[c, path] for c in ("replay", "show", "moves", "audit", "export", "find")]
        commands += [["find", path, "--card", "red"], ["diff", path, path]]
        commands += [
            ["branch", path, "b", "--before", "end", "--do", move] for move in illegal[game]
        ]
        outputs.append([cli(*c, "--seat", "Ada", *j) for c in commands for j in ([], ["--json"])])
        for command in ("report", "view"):
            assert cli(command, path, "--seat", "Ada", "-o", page).status == 0
            outputs[-1].append(page.read_bytes())
    assert outputs[0] == outputs[1]
    assert {ran.status for ran in outputs[0][:6]} == {0}


@every_table
@pytest.mark.parametrize("seed", range(3))
def test_the_fused_paths_judge_and_apply_as_the_plain_ones_do(game, seats, seed):
    """`take` against `check` and `apply`, on legal steps and on steps from elsewhere."""
    record, luck = random_record(game, seats, seed), Random(seed)
    assert audit_of(Judgement(record)) == audit_of(Judgement(record, to=END))
    steps = [entry.event for entry in record.entries if isinstance(entry.event, StepEvent)]
    run, rules = Run(record.setup), record.setup.rules
    for event in (entry.event for entry in record.entries):
        for step in (event, luck.choice(steps)) if isinstance(event, StepEvent) else ():
            fused, plain, effects = run.table.copy(), run.table.copy(), ([], [])
            faults = list(rules.legality.check(plain, step, False))
            rules.effects.apply(plain, step, effects[0])
            assert list(rules.effects.take(fused, step, False, effects[1])) == faults
            assert effects[0] == effects[1]
            assert rules.view.state(fused, EVERYTHING) == rules.view.state(plain, EVERYTHING)
        run.take(event)


def saved_for(cli, game, seat, keep):
    """Saves all that tablelog can write into a record for one seat."""
    whole = parse_record(cli("export", game).out)
    viewer, name = whole.setup.seat(seat), ("--seat", seat)
    own = next(
        str(m.ref)
        for m in Judgement(whole).line_of_play.steps()
        if m.event.seat == viewer and not m.event.CHANCE
    )
    move = cli("moves", game, "--before", own, *name, "--json").json["moves"]
    move = next(line for line in move if line.startswith(seat))
    lines = ("--do", move, "--do", f"note I could {move}")
    assert cli("branch", game, "mine", "--before", own, *lines, *name, *keep).status == 0
    cursor = Cursor(whole, "main", viewer)
    cursor.go(next(n for n, frame in enumerate(cursor.frames) if frame.step == own))
    cursor.try_moves().play(move)
    mark = Mark(
        own, seat, move, move, "", "", "minor", 0, 0, 1.0, 0.1, (), (), None, "", branch="better"
    )
    found = review(whole, seat, steps=StepRange(parse_ref(own), parse_ref(own)), runs=1)
    reviewed = with_better_lines(whole, replace(found, marks=(mark,)))
    # The first release marked no review as its seat's.
    old = reviewed.branch("better")._replace(name="old", meta={"luck": "same"})
    record = parse_record(cli("export", game).out)
    for branch in (cursor.draft.as_branch("draft"), reviewed.branch("better"), old):
        record = record.with_branch(branch)
    return write_record(record)


@pytest.mark.parametrize(("game", "seats"), TABLES[:3])
@pytest.mark.parametrize("ending", ["", "ruling close by Kim: Time\n"])
@pytest.mark.parametrize("stored", [False, True])
def test_nothing_that_is_saved_for_one_seat_reaches_another(
    cli, write, tmp_path, monkeypatch, game, seats, ending, stored
):
    record = random_record(game, seats, 14)
    record = record._replace(header=record.header.with_id("g"), entries=record.entries[:14])
    other, _ = with_other_unseen_cards(record, 0, Random(14))
    outputs, page = [], tmp_path / "page.html"
    for number, each in enumerate((record, other)):
        monkeypatch.setenv("TABLELOG_STORE", str(tmp_path / f"{number}.sqlite"))
        name, keep = write(write_record(each) + ending), ["--write"]
        if stored:
            name, keep = cli("import", name, "--json").json["id"], []
        if number:
            path = write(saved_for(cli, name, "Ben", keep))
            assert not stored or cli("import", path).status == 0
            assert cli("export", name, "--seat", "Ben").out.count("\nbranch ") == 4
        commands = [
            ["export", name],
            ["replay", name],
            ["show", name],
            ["moves", name],
            ["audit", name],
        ]
        commands += [["replay", f"{name}@{b}"] for b in ("mine", "mien", "better", "old", "draft")]
        outputs.append([cli(*command, "--seat", "Ada") for command in commands])
        for command in ("view", "report"):
            assert cli(command, name, "--seat", "Ada", "-o", page).status == 0
            # The report's commands name the store, which is another one each time.
            outputs[-1].append(page.read_bytes().replace(b"1.sqlite", b"0.sqlite"))
    assert outputs[0] == outputs[1]
