"""Partial looks at legal games, with a sum or total one step outside what the look allows.

The bounds are worked out here from the rules and the published figures, not by tablelog.
"""

from random import Random

import tablelog
from tablelog.domain.events.lines import Score
from tablelog.domain.notation.header_writer import write_header
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.viewers import EVERYTHING
from tests.games import random_record

_SYMBOL_DISCOUNT, _CASH_BONUS, _MOST_FOR_A_PATENT, _MOST_FOR_A_TOKEN = 3, 2, 7, 3
_PAYS_ITS_TOKEN = ("architect", "banker", "financier")


def found_beyond_bounds(game, seats, seed):
    """For each kind of sum that the game offers: whether the right player is convicted."""
    record, luck = random_record(game, seats, seed), Random(seed)
    header = "\n".join(write_header(record.header)) + "\n"
    if luck.random() < 0.5:
        header = "".join(line for line in header.splitlines(True) if "edition" not in line)
    cases = _divinare(record, luck) if game == "divinare" else _spyrium(record, luck)
    for kind, rule, name, lines in cases:
        findings = tablelog.audit(tablelog.loads(header + "\n".join(lines))).findings
        convicted = {(f.rule, f.player) for f in findings if not (f.doubtful or f.excuse)}
        yield kind, convicted == {(rule, name)}


def _states(record):
    """Each line, with the table before it and after it."""
    run = Run(record.setup)
    for entry in record.entries:
        before = run.copy()
        run.take(entry.event)
        yield entry.event, before, run.copy()


def _view(run):
    return run.rules.view.state(run.table, EVERYTHING)


def _totals(word, totals):
    return f"{word} " + ", ".join(f"{name} {total}" for name, total in totals.items())


def _divinare(record, luck):
    """A token scores its base once, twice or three times, and nothing below the minimum."""
    ends = [a for _, b, a in _states(record) if a.table.over and not b.table.over]
    number = luck.randrange(len(ends))
    names, end = record.setup.players, ends[number]
    name = luck.choice(names)
    before = ends[number - 1].scores_by_name() if number else dict.fromkeys(names, 0)
    lines = [f"round {number}", _totals("score", before)] if number else []
    lines += [f"round {number + 1}", *luck.choice(([], ["..."]))]
    least = most = before[name]
    for colour, board in _view(end)["boards"].items():
        space = board["tokens"][name]
        if luck.random() < 0.3:
            least, most = least - 3, most + 9
            continue
        tokens = ", ".join(f"{who} {at}" for who, at in board["tokens"].items() if at)
        lines.append(f"board {colour} {board['count']}" + (f": {tokens}" if tokens else ""))
        base = {0: 3, 1: 1}.get(abs(space - board["count"]), -1) if space else 0
        least, most = least + min(3 * base, 0), most + max(3 * base, 0)
    for wrong in (least - 1, most + 1):
        word = luck.choice(("score", "result")) if number + 1 == len(ends) else "score"
        stated = _totals(word, {**end.scores_by_name(), name: wrong})
        yield "a round's points", "record/score", name, [*lines, stated]


def _spyrium(record, luck):
    states = list(_states(record))
    for verb, kind in (("Activate", "a payment"), ("Cash", "a cash")):
        steps = [s for s in states if type(s[0]).__name__ == verb and s[0].slot is not None]
        if steps:
            name = record.setup.players[(state := luck.choice(steps))[0].seat]
            for lines in _wrong_sums(*state, luck):
                yield kind, "spyrium/payment", name, lines
    last = next(before for event, before, _ in reversed(states) if isinstance(event, Score))
    yield from _wrong_end_totals(last, luck)


def _owned(player):
    return [card["id"] for card in player["buildings"] + player["patents"]]


def _wrong_sums(step, before, after, luck):
    name = before.setup.players[step.seat]
    fields = before.rules.notation.parts(step).fields
    slot, gap, state = fields["slot"], fields["gap"], _view(before)
    card, player = state["market"][slot], state["players"][name]
    around = [own for own in state["gaps"] if slot in own]
    seen = [own for own in around if luck.random() < 0.75]
    owns_seen, afterwards = luck.random() < 0.7, luck.random() < 0.5
    look = _view(after if afterwards else before)
    workers = [f"{own} {' '.join(look['gaps'][own]) or 'none'}" for own in seen]
    declared = ["workers " + ", ".join([*workers, "..."])] if seen else []
    if owns_seen:
        declared.append(f"holds {name} owns {' '.join(_owned(look['players'][name])) or 'nothing'}")
    market = "market " + " ".join(card["id"] if own == slot else "?" for own in state["market"])
    crowd = sum(len(state["gaps"][own]) for own in seen) - (gap in seen)

    def may_have(patent):
        return not owns_seen or patent in _owned(player)

    if type(step).__name__ == "Cash":
        line = f"{name}: cash {slot} from {gap} got"
        least = crowd + (_CASH_BONUS if owns_seen and may_have("capitalization") else 0)
        most = crowd + (_CASH_BONUS if may_have("capitalization") else 0)
    else:
        line = f"{name}: activate {slot} from {gap} paid"
        least = card["price"] + (0 if may_have("lobbying") else crowd)
        most = card["price"] + crowd
        if card["symbols"]:
            least -= min(_SYMBOL_DISCOUNT, card["price"])
        if card["id"] in _PAYS_ITS_TOKEN:
            least, most = least + 1, most + _MOST_FOR_A_TOKEN
        if card["kind"] == "building":
            most = most + len(player["buildings"]) if owns_seen else None
    wrong = [least - 1] if least > 0 else []
    if most is not None and seen == around:
        wrong.append(most + 1)
    for amount in wrong:
        told = [f"{line} {amount}", *declared] if afterwards else [*declared, f"{line} {amount}"]
        yield [f"round {before.table.round}", "...", market, *told]


def _wrong_end_totals(end, luck):
    names = end.setup.players
    name = luck.choice(names)
    player, track = _view(end)["players"][name], end.table.players[names.index(name)].points
    least = track + sum(card["points"] for card in player["buildings"])
    most = least + _MOST_FOR_A_PATENT * len(player["patents"])
    declared = [
        f"holds {name} owns {' '.join(_owned(player)) or 'nothing'}",
        f"score {name} {track}",
    ]
    for wrong in (least - 1, most + 1):
        lines = [*declared, _totals("result", {**end.scores_by_name(), name: wrong})]
        luck.shuffle(lines)
        opening = ["round 6", *luck.choice(([], ["..."]))]
        yield "an end total", "record/score", name, [*opening, *lines]
