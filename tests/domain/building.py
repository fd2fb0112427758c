"""Builders of small records, and the one way in which tests state the findings they expect."""

import copy
import json
import re
from typing import NamedTuple

from tablelog.domain.events.lines import Round
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.service.files.reading import parse_record

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve")


def lines(*parts):
    """In any part, `|` begins a new line."""
    return "".join(f"{line.strip()}\n" for part in parts if part for line in part.split("|"))


def header(game, seats, *more, edition="estimated-1"):
    named = f"edition: {edition}" if edition else ""
    return lines(f"game: {game}", named, f"players: {', '.join(NAMES[:seats])}", *more)


def _option_line(option):
    return f"option: {option}" if option else ""


def judge(text, branch="main"):
    return Judgement(parse_record(text), branch)


def state(text):
    run = judge(text).run
    return run.rules.view.state(run.table, EVERYTHING)


def legal_moves(text):
    run = judge(text).run
    return sorted(
        run.rules.notation.write_action(move) for move in run.rules.moves.legal(run.table, False)
    )


def edition_data(game, **changes):
    """A copy of the shipped edition, with values set by key; `__` stands for a dot."""
    data = copy.deepcopy(GAMES.editions.shipped(game, "estimated-1").data) | {"name": "custom"}
    for key, value in changes.items():
        *tables, last = key.split("__")
        table = data
        for name in tables:
            table = table.setdefault(name, {})
        table[last] = {"value": value, "source": "box"}
    return data


def custom_header(data, seats):
    embedded = f"meta {json.dumps({'edition': data})}"
    return header(data["game"], seats, embedded, edition=data["name"])


def random_rounds(opening, rng):
    """Plays a legal game, and gives each round's text with the run as it stood after it."""
    run = Run(parse_record(opening + "round 1").setup)
    while not run.finished:
        events = [Round(run.table.round + 1)]
        run.take(events[0])
        while not run.table.over:
            chance = run.rules.chance.draw(run.table, rng)
            events.append(chance or rng.choice(run.rules.moves.legal(run.table, True)))
            run.take(events[-1])
        yield lines(*(write_event(run.setup, event) for event in events)), run.copy()


def marked_findings(text):
    """What the comments expect: `# !turn` is a fault on that line, `# ~turn` a knock-on."""
    expected = []
    for number, line in enumerate(text.split("\n"), 1):
        speaker = re.match(r"(?:holds )?(Ada|Ben|Cleo|Dev|Eve)\b", line)
        for mark, rule, name in re.findall(r"([!~])([a-z-]+)(?:@(\w+))?", line.partition("#")[2]):
            if name == "nobody":
                player = None
            elif name:
                player = name
            else:
                player = speaker[1] if speaker else None
            expected.append((number, rule, player, mark == "~"))
    return expected


def judge_as_marked(text):
    """Judges a record, and insists on exactly the findings that its comments mark."""
    judgement = judge(text)
    found = [
        (f.line, f.rule.partition("/")[2], f.player, f.cause is not None)
        for f in judgement.findings
    ]
    assert found == marked_findings(text), (found, marked_findings(text), text)
    return judgement


class Boundary(NamedTuple):
    """A record that breaks a rule, its nearest legal twin, and what play goes on with."""

    rule: str
    name: str
    broken: str
    kept: str
    then: dict


def boundary(rule, name, text, then=None):
    """`[wrong/right]` in the text gives the two records. `then` is as for `pick`."""
    choice = re.compile(r"\[([^/\]]*)/([^\]]*)\]")
    broken, kept = (lines(choice.sub(side, text)) for side in (r"\1", r"\2"))
    return Boundary(rule, name, broken, re.sub("#.*", "", kept), then or {})


def _starred_if_used(card):
    return f"{card['id']}*" if card["used"] else card["id"]


def pick(judgement, paths):
    """Values from the last state, by paths such as `Ada.money`, `boards.red.count`, `scores`.

    Buildings are given as one text, with a star on each that is used.
    """
    view = judgement.run.rules.view.state(judgement.run.table, EVERYTHING)
    for name, player in view["players"].items():
        view[name] = {**player, "points": judgement.scores[name]}
        buildings, patents = (player.get(part) or () for part in ("buildings", "patents"))
        view[name]["buildings"] = " ".join(map(_starred_if_used, buildings))
        view[name]["patents"] = " ".join(card["id"] for card in patents)
    view["scores"] = list(judgement.scores.values())
    picked = {}
    for path in paths:
        picked[path] = view
        for key in path.split("."):
            picked[path] = picked[path][key]
    return picked


# Divinare

# Hands that the first exchange leaves as they were, since everyone gives the same cards.
DEALT = lines(*(f"{name}: dealt red blue green green yellow yellow" for name in NAMES[:4]))
GIVEN = lines(*(f"{name}: give green yellow yellow" for name in NAMES[:4]))

# Six cards of each colour. Each entry is one turn round the table, from the start player.
_TURNS = """red 1 red 2 red 3 red 6 | red 5 red 4 blue 2 blue 3 | blue 6 blue 7 blue 8 blue centre
| green 3 green 4 green 5 green 6 | green centre green 7 yellow 4 yellow 5
| yellow 6 yellow 7 yellow 11 yellow 12"""
# From the start player, every count being 6:
#   red 5 (+1), blue 6 (+3), green centre, yellow 6 (+3)                  7
#   red 4 (-1), blue 7 (+1), green 7 (+1), yellow 7 (+1)                  2
#   red 3 (-1), blue 8 (ring, -2), green 5 (+1), yellow 11 (ring, -2)    -4
#   red 6 (ring, +6), blue centre, green 6 (+3), yellow 12 (dot, -3)      6
ROUND_POINTS = (7, 2, -4, 6)


def plays(start=0):
    """The 24 plays of a legal round for four, with no hands written down."""
    moves = re.findall(r"[a-z]+ \w+", _TURNS)
    return [f"{NAMES[(start + index) % 4]}: play {move}" for index, move in enumerate(moves)]


def divinare(*body, seats=4, option="", edition="estimated-1"):
    return header("divinare", seats, _option_line(option), edition=edition) + lines(*body)


# Spyrium

_FILLERS = {
    "A": "geologist apprentice apprentice workshop-1 neighbourhood neighbourhood residence-1 "
    "residence-1 adviser automation",
    "B": "adviser engineer engineer workshop-2 factory-1 laboratory-2 residence-2 luxury-home "
    "luxury-home factory-1",
    "C": "engineer financier(1) financier(2) factory-2 factory-2 laboratory-3 mansion mansion "
    "palace",
}


def market(first, deck="A"):
    """A market for two with this card in a1."""
    others = _FILLERS[deck].split()
    same = [card for card in others if card.partition("(")[0] == first.partition("(")[0]]
    if same:
        others.remove(same[0])
    return f"market {first} {' '.join(others[:8])}"


def holds(name, money=10, spyrium=5, workers=3, residence=2, **more):
    parts = {"money": money, "spyrium": spyrium, "workers": workers, "residence": residence} | more
    return f"holds {name} " + ", ".join(f"{part} {value}" for part, value in parts.items())


def spyrium(*body, card="", deck="A", event="sell", points=0, option="", **held):
    """Ada and Ben from a stated position, in which Ben has passed or is about to.

    Unless the body has a line of Ben's, he passes at his first turn and Ada has the round to
    herself. Both hold £10, 5 spyrium and 3 workers, and then draw their income. `card` lies
    in a1; in deck A it is the geologist if none is named.
    """
    number = {"A": 3, "B": 5, "C": 6}[deck]
    steps = lines(*body).splitlines()
    if not any("Ben:" in step for step in steps):
        follow_ups = [step.startswith("Ada: choose") for step in steps[1:]] + [False]
        steps.insert(0 if deck == "C" else follow_ups.index(False) + 1, "Ben: pass")
    return header("spyrium", 2, _option_line(option)) + lines(
        f"round {number - 1} | score Ada {points}, Ben 0",
        holds("Ada", **held),
        holds("Ben"),
        f"round {number} | current {event}",
        market(card or _FILLERS[deck].split()[0], deck),
        *steps,
    )
