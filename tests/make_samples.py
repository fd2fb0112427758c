"""Writes the shipped sample games anew. Run: python -m tests.make_samples

`planner` and `greedy` play them. It takes the first seed whose game fits the manual's examples.
"""

from itertools import count
from random import Random

import tablelog
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.writer import write_record
from tablelog.domain.rules.policies import built_in
from tablelog.replays.samples import sample
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header

POLICIES = {"Ada": "planner", "Ben": "greedy", "Cleo": "planner", "Dev": "greedy"}
CLEAN = "A generated game with no fault", "played by bots"
DISPUTED = (
    "A generated game in which one fault changes the winner",
    "played by bots, with one fault put in afterwards",
)
SHORT_BY = 2  # pounds


def games(name, table, kind):
    title, generated = kind
    header = new_header(name, list(POLICIES))
    about = ("tournament", "Sample Open"), ("table", str(table)), ("generated", generated)
    header = header._replace(fields=about)
    for seed in count():
        record = bot_game(header, Lineup(header.setup, POLICIES), f"sample {table} {seed}")
        yield tablelog.loads(f"{title}\n{write_record(record)}")


def is_close(game, most):
    first, second, *_ = sorted(game.after("end").scores.values(), reverse=True)
    return 0 < first - second <= most


def with_fault(game, ref, line, claim):
    """The game with that line at the step, and bots playing on to the end of its round."""
    position = game.before(ref)
    lines = game.text().splitlines()
    number = int(ref.partition(".")[2])
    lines = [*lines[: lines.index(f"round {position.run.table.round}") + number], line]
    run, luck = position.run.copy(), Random(0)
    run.take(position.read(line, "<fault>"))
    while not run.table.over:
        seat = run.rules.bridge.decider(run.table)
        step = built_in(run.setup, POLICIES[run.setup.players[seat]])(run.table, seat, luck)
        run.take(step)
        lines.append(write_event(run.setup, step))
    for later in (step for step in game.steps() if step.ref[:2] > ref[:2]):
        if later.ref.endswith(".1"):
            lines += [totals("score", lines), "", f"round {later.ref[1]}"]
        lines.append(later.text)
    lines += [totals("score", lines), totals("result", lines), claim]
    return tablelog.loads("\n".join(lines) + "\n")


def totals(word, lines):
    run = tablelog.loads("\n".join(lines)).after("end").run
    scores = zip(POLICIES, run.rules.scoring.totals(run.table, word == "result"), strict=True)
    return f"{word} " + ", ".join(f"{name} {total}" for name, total in scores)


def costs_the_win(game, ref, rightful):
    """Whether Ben wins by the one fault, and `rightful` after any legal move in its place."""
    audit = tablelog.audit(game)
    if [finding.step for finding in audit.findings] != [ref] or audit.winners != ["Ben"]:
        return False
    tries = [game.branch("legal", before=ref, do=m, carry=True) for m in game.before(ref).moves()]
    winners = [tablelog.diff(game, line).winners[1] for line in tries if not line.carried.stopped]
    return bool(winners) and all(names == [rightful] for names in winners)


def divinare_clean():
    for game in games("divinare", 1, CLEAN):
        tried = "Ben: play green 5"
        real = next(step.text for step in game.steps() if step.ref == "r4.21")
        if is_close(game, 3) and real != tried and tried in map(str, game.before("r4.21").moves()):
            return game
    return None


def divinare_disputed():
    claim = "claim by Dev: In round 3 Ben put his token on a number that was taken"
    for game in games("divinare", 2, DISPUTED):
        position = game.before("r3.40")
        colour = position.moves()[0].fields["colour"]
        board = game.after("r3.40").view()["boards"][colour]
        others = [space for name, space in board["tokens"].items() if name != "Ben"]
        if board["count"] in others and is_close(game, 4):
            disputed = with_fault(game, "r3.40", f"Ben: play {colour} {board['count']}", claim)
            if costs_the_win(disputed, "r3.40", "Dev"):
                return disputed
    return None


def spyrium_clean():
    return next(game for game in games("spyrium", 3, CLEAN) if is_close(game, 4))


def spyrium_disputed():
    claim = "claim by Ada: Ben did not pay enough for his last building"
    for game in games("spyrium", 4, DISPUTED):
        if "palace" not in game.text().partition("round 6")[2] or not is_close(game, 8):
            continue
        for step in game.steps():
            if step.ref.startswith("r6.") and step.player == "Ben":
                for line in palaces_out_of_reach(game.before(step.ref)):
                    disputed = with_fault(game, step.ref, line, claim)
                    later = disputed.text().partition(line)[2]
                    if "Ben: activate" not in later and costs_the_win(disputed, step.ref, "Ada"):
                        return disputed
    return None


def palaces_out_of_reach(position):
    """Lines in which Ben pays all that he has for the palace, and that is too little."""
    richer = tablelog.Position(position.run.copy())
    ben = richer.run.table.players[1]
    has = ben.money
    ben.money += SHORT_BY
    for move in richer.moves():
        if move.fields.get("card") == "palace" and move.cost.get("money") == ben.money:
            yield f"{move} paid {has}"


if __name__ == "__main__":
    for make in (divinare_clean, divinare_disputed, spyrium_clean, spyrium_disputed):
        sample(*make.__name__.split("_")).write_text(make().text(), encoding="utf-8")
        print(make.__name__, flush=True)
