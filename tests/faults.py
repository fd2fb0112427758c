"""For each rule id, a line that breaks it, made from the rules and the table as anyone sees it.

Each maker gets the step that was really played and the state before it, and gives the line to
put in its place, or None if the rule cannot be broken there.
"""

import re

import tablelog
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.record import Entry
from tablelog.service.headers import new_header
from tablelog.service.new_games import hosted_game
from tests.games import NAMES, random_record


class Scene:
    def __init__(self, step, state):
        self.text, self.state, self.name = step.text, state, step.player
        self.verb = step.text.split()[1 if step.player else 0]
        self.rest = step.text.split()[2:]
        self.own = state["players"].get(step.player)
        self.acting = state["phase"] == "play" and step.player is not None
        self.others = [name for name in state["players"] if name != step.player]

    def says(self, words, when=True):
        return f"{self.name}: {words}" if when and self.acting else None

    def free_play(self, colour):
        board = self.state["boards"][colour]
        free = [s["number"] for s in board["spaces"] if s["number"] not in board["tokens"].values()]
        return f"play {colour} {free[0]}"

    def tokens(self):
        return self.state["boards"][self.rest[0]]["tokens"]

    def gaps(self, own):
        return [gap for gap, there in self.state["gaps"].items() if (self.name in there) == own]


def _first(lines):
    return next(filter(None, lines), None)


def _too_many_reds(s):
    reds = sum(player["hand"].count("red") for player in s.state["players"].values())
    return f"{s.name}: dealt{' red' * len(s.rest)}" if s.verb == "dealt" and reds else None


def _out_of_turn(s):
    hand = s.state["players"][s.others[0]]["hand"]
    return f"{s.others[0]}: {s.free_play(hand[0])}" if s.acting and hand else None


def _onto_another(s):
    taken = [s.tokens()[name] for name in s.others] if s.acting else []
    return _first(s.says(f"play {s.rest[0]} {space}", space) for space in taken)


def _used_up(s):
    owned = s.own["buildings"] if s.acting else []
    fresh = {building["id"] for building in owned if not building["used"]}
    return _first(s.says(f"use {b['id']}", b["id"] not in fresh) for b in owned)


def _in_an_empty_gap(s):
    market = s.state["market"]
    empty = (gap for gap in s.state["gaps"] if not any(market[slot] for slot in gap.split("-")))
    return _first(s.says(f"place {gap}") for gap in empty)


def _on(verb, make):
    return lambda s: make(s) if s.verb == verb else None


_EVERY_GAME = {
    "record/round": lambda s: f"round {s.state['round'] + 2}" if s.acting else None,
    "record/score": lambda s: f"score {s.name} 999" if s.acting else None,
}
MAKERS = {
    "divinare": {
        "divinare/deal": _on("dealt", lambda s: s.text.rpartition(" ")[0]),
        "divinare/deck": _too_many_reds,
        "divinare/exchange": _on("play", lambda s: s.says(f"give {s.rest[0]}")),
        "divinare/give-count": _on("give", lambda s: f"{s.name}: give nothing"),
        "divinare/turn": _out_of_turn,
        "divinare/card-held": lambda s: _first(
            s.says(s.free_play(c), c not in s.own["hand"]) for c in s.state["boards"]
        ),
        "divinare/no-such-space": _on("play", lambda s: s.says(f"play {s.rest[0]} 13")),
        "divinare/must-move": _on(
            "play", lambda s: s.says(f"play {s.rest[0]} {s.tokens()[s.name] or 'centre'}")
        ),
        "divinare/space-taken": _onto_another,
        "record/position": _on(
            "play", lambda s: f"board red {s.state['boards']['red']['count'] + 1}"
        ),
        **_EVERY_GAME,
    },
    "spyrium": {
        "spyrium/setup": lambda s: "current sell" if s.acting else None,
        "spyrium/event-deck": _on("future", lambda s: f"future {s.state['current']['id']}"),
        "spyrium/deck": _on(
            "market",
            lambda s: re.sub(
                r" \S+", " palace" if s.state["round"] < 6 else " crane", s.text, count=1
            ),
        ),
        "spyrium/token-count": _on(
            "market", lambda s: re.sub(r"\(.*?\)", "", s.text, count=1) if "(" in s.text else None
        ),
        "spyrium/choice": lambda s: s.says("choose score"),
        "spyrium/turn": lambda s: f"{s.others[0]}: pass" if s.acting else None,
        "spyrium/phase": lambda s: s.says("place a1-b1", s.acting and s.own["phase"] == 2),
        "spyrium/event-used": lambda s: s.says("event", s.acting and s.own["event_used"]),
        "spyrium/empty-gap": _in_an_empty_gap,
        "spyrium/no-worker": lambda s: _first(
            s.says(f"cash {g[:2]} from {g}") for g in s.gaps(False)
        ),
        "spyrium/card": lambda s: _first(
            s.says(f"cash c3 from {g}", "c3" not in g) for g in s.gaps(True)
        ),
        "spyrium/building": lambda s: s.says("use palace"),
        "spyrium/building-used": _used_up,
        "spyrium/patent": _on(
            "activate", lambda s: None if s.own["patents"] else f"{s.text} lobbying"
        ),
        "spyrium/token": _on(
            "activate",
            lambda s: re.sub(r"token \d", "token 9", s.text) if "token" in s.text else None,
        ),
        "spyrium/option": _on("use", lambda s: s.says(f"use {s.rest[0]} option 9")),
        "spyrium/payment": _on("activate", lambda s: f"{s.text} paid 99"),
        "spyrium/funds": lambda s: s.says("place a1-b1", s.acting and not s.own["available"]),
        "spyrium/pass": lambda s: s.says("pass", s.gaps(True)),
        "record/position": _on("cash", lambda s: f"holds {s.name} money {s.own['money'] + 1}"),
        **_EVERY_GAME,
    },
}


def injected(game, seats, luck, leaving=()):
    """Of one random game, for each rule that can be broken in it: a text and the faulty line."""
    text = write_record(random_record(game, seats, luck.random()))
    lines, steps = text.split("\n"), list(tablelog.loads(text).steps())
    numbers = [n for n, line in enumerate(lines) if re.match(r"[A-Z]\w+: |curr|futu|mark", line)]
    scenes = [
        (number, Scene(step, before.position.view()))
        for number, step, before in zip(numbers[1:], steps[1:], steps, strict=False)
        if not step.ref.endswith(".1")
    ]
    for rule, make in MAKERS[game].items():
        if rule in leaving:
            continue
        luck.shuffle(scenes)
        if found := _first((line := make(scene)) and (number, line) for number, scene in scenes):
            number, line = found
            yield rule, "\n".join([*lines[:number], line, *lines[number + 1 :]]), number + 1
    if "record/place" not in leaving:
        totals = tablelog.audit(tablelog.loads(text)).official
        if min(totals.values()) < max(totals.values()):
            whole = text.rstrip("\n").split("\n")
            last_first = f"place {min(totals, key=totals.get)} 1"
            yield "record/place", "\n".join([*whole, last_first]), len(whole) + 1
    if "record/seed" not in leaving:
        yield "record/seed", *_with_another_draw(game, seats, luck)


def _with_another_draw(game, seats, luck):
    stored = hosted_game(new_header(game, NAMES[:seats]), str(luck.random()))
    while not stored.host.finished:
        run = stored.host.run
        stored.act(Entry(luck.choice(run.rules.moves.legal(run.table, True))))
    lines = write_record(stored.record).split("\n")
    number = luck.choice(
        [n for n, line in enumerate(lines) if re.match(r"market|\w+: dealt", line)]
    )
    start, cards = re.match(r"(market|\w+: dealt) (.*)", lines[number]).groups()
    cards = cards.replace(" / ", " ").split()
    other = [*cards[1:], cards[0]] if start == "market" else [*cards[1:], "?"]
    lines[number] = " ".join([start, *other])
    return "\n".join(lines), number + 1


def is_found(rule, text, line):
    """The first findings are at that line, and one of them names the rule."""
    findings = tablelog.audit(tablelog.loads(text)).findings
    return (
        bool(findings)
        and findings[0].line == line
        and any((f.rule, f.line) == (rule, line) for f in findings)
    )
