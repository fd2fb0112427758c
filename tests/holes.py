"""Makes records with holes out of legal games, and declarations that are true of them."""

import re
from random import Random

import tablelog
from tablelog.domain.events.lines import Result, Round, Score, StepEvent
from tablelog.domain.notation.header_writer import write_header
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.service.files.reading import parse_record
from tests.faults import injected, is_found
from tests.games import NAMES, random_record

# No line declares a hand, a pending choice or what has been used; the rest concern chance lines.
_NOT_DECLARABLE = {
    *("divinare/card-held", "divinare/deal", "divinare/deck", "divinare/exchange"),
    *("spyrium/building-used", "spyrium/event-used", "spyrium/choice", "spyrium/setup"),
    *("spyrium/deck", "spyrium/event-deck", "spyrium/token-count", "record/seed"),
    "record/place",
}


def true_of(run, luck=None):
    """Declarations of the position: all of it, or with `luck` some parts of it."""

    def some(items):
        return [item for item in items if luck is None or luck.random() < 0.6]

    state, table = run.rules.view.state(run.table, EVERYTHING), run.table
    totals = some(zip(run.setup.players, run.rules.scoring.totals(table, False), strict=True))
    said = ["score " + ", ".join(f"{name} {n}" for name, n in totals)] * bool(totals)
    said += some([f"turn {NAMES[table.turn]}"] * (not table.over))
    said += _boards(state, some) if "boards" in state else _city(state, table, some, luck)
    if luck:
        luck.shuffle(said)
    return said


def _boards(state, some):
    for colour, board in some(state["boards"].items()):
        tokens = ", ".join(f"{name} {at}" for name, at in board["tokens"].items() if at)
        yield f"board {colour} {board['count']}{': ' * bool(tokens)}{tokens}"


def _city(state, table, some, luck):
    for name, player in some(state["players"].items()):
        owns = " ".join(card["id"] for card in player["buildings"] + player["patents"])
        numbers = ("money", "spyrium", "workers", "available", "residence", "tokens", "phase")
        parts = [f"{part} {player[part]}" for part in numbers] + ["passed"] * player["passed"]
        parts += [f"bonus {player['bonus'] or 'none'}", f"owns {owns or 'nothing'}"]
        if parts := some(parts):
            yield f"holds {name} {', '.join(parts)}"
    if table.market_laid and not table.over:
        gaps = some(state["gaps"].items())
        named = [f"{gap} {' '.join(there) or 'none'}" for gap, there in gaps]
        yield "workers " + ", ".join(named + ["..."] * (len(gaps) < 12))
        cards = [str(laid or "-") if some([1]) else "?" for laid in table.market]
        cards = [card if some([1]) else card.partition("(")[0] for card in cards]
        yield "market " + " ".join(cards)


def _blanked(text, luck):
    name, colon, action = text.partition(": ")
    if colon and action.startswith("play") and luck.random() < 0.4:
        return f"{text.rpartition(' ')[0]} ?"
    if colon:
        return f"{name}: ?"
    if text.startswith("market"):
        return re.sub(r"(?<= )[a-z]\S*", lambda card: luck.choice((card[0], "?")), text)
    return f"{text.partition(' ')[0]} ?"


_UNSAID = (
    *(r" replacing \S+( unused)?", r"(?<=\d) lobbying$", r" as \d", r" token \d"),
    *(r" option \d", r" taylorism$", r" switch", r"(?<=cash) [abc]\d(?= )"),
)


def sum_of(run, step):
    """What changes hands in a Spyrium step, as the end of its line; else nothing."""
    effects = []
    run.copy().take(step, None, effects)
    words = {"payment": "paid", "takings": "got"}
    return "".join(f" {words[e.kind]} {e.facts['amount']}" for e in effects if e.kind in words)


def as_noted(run, step, luck):
    """The step as someone might note it: parts left unsaid, or denied, and perhaps the sum."""
    if luck.random() < 0.3:
        text = write_event(run.setup, run.rules.moves.spelt_out(run.table, step))
    else:
        text = write_event(run.setup, step)
        for part in _UNSAID if ": " in text else ():
            text = re.sub(part, "", text) if luck.random() < 0.5 else text
    return text + sum_of(run, step) if luck.random() < 0.6 else text


def with_holes(record, seed):
    """The game with steps blanked, cut and noted loosely, and true declarations anywhere. A
    finished game may break off before its result."""
    luck, run = Random(seed), Run(record.setup)
    blank, cut, declare = (luck.choice((0, 0.02, 0.1, 0.4)) for _ in range(3))
    lines, cutting, holed, ever_holed = write_header(record.header), 0, False, False
    events = [entry.event for entry in record.entries]
    breaks_off = luck.random() < 0.2 and isinstance(events[-1], Result)
    if breaks_off:
        stop = luck.choice([n for n, event in enumerate(events) if isinstance(event, StepEvent)])
        events = events[: stop + 1]
    for event in events:
        text = write_event(record.setup, event)
        if ever_holed and isinstance(event, StepEvent):
            text = as_noted(run, event, luck)
        run.take(event)
        if isinstance(event, Round):
            cutting, holed = 0, False
        if isinstance(event, StepEvent):
            cutting = cutting - 1 if cutting else (luck.random() < cut) * luck.choice((1, 3, 9, 60))
            if cutting:
                text = "..."
            elif luck.random() < blank:
                text = _blanked(text, luck)
            holed |= text == "..." or text.endswith(": ?")
            ever_holed |= holed
        if type(event) is not Score or luck.random() < 0.7:
            lines += [text] * (text != "..." or lines[-1] != text)
        if isinstance(event, StepEvent) and luck.random() < declare:
            lines += [line for line in true_of(run, luck) if holed or line[:6] != "market"]
    if breaks_off and not run.finished:
        if lines[-1].startswith(("score", "holds", "board", "turn", "workers", "market")):
            lines.append("...")  # Without it, what was declared last would be the end position.
        totals = Run(record.setup).play(line_of_play(record).moments).scores_by_name()
        lines.append("result " + ", ".join(f"{name} {n}" for name, n in totals.items()))
    return "\n".join(lines) + "\n"


def from_a_look(record, place, faulty_line):
    """One step alone: the position before the entry at `place` is declared, and all else cut."""
    run = Run(record.setup)
    for entry in record.entries[:place]:
        run.take(entry.event)
    lines = [*write_header(record.header), f"round {run.table.round}", "..."]
    lines += [f"current {run.table.current}"] if hasattr(run.table, "current") else []
    step = read_typed(record.setup, faulty_line).event
    if isinstance(step, StepEvent):
        faulty_line = write_event(record.setup, run.rules.moves.spelt_out(run.table, step))
    return "\n".join([*lines, *true_of(run), faulty_line]) + "\n"


def without_one_line(record, seed):
    """The game with one player's decision forgotten, and that player."""
    steps = (e for e in record.entries if isinstance(e.event, StepEvent) and not e.event.CHANCE)
    forgotten = Random(seed).choice([e for e in steps if type(e.event).__name__ != "Give"])
    kept = tuple(entry for entry in record.entries if entry is not forgotten)
    return record._replace(entries=kept), record.setup.players[forgotten.event.seat]


def _findings(text):
    return tablelog.audit(tablelog.loads(text)).findings


def accuses_nobody(game, seats, seed):
    return not _findings(with_holes(random_record(game, seats, seed), seed * 7 + seats))


def found_from_a_look(game, seats, luck):
    """For each rule whose inputs can be declared: whether its fault is found from those alone."""
    for rule, text, number in injected(game, seats, luck, leaving=_NOT_DECLARABLE):
        *above, faulty = text.split("\n")[:number]
        record = parse_record("\n".join(above))
        alone = from_a_look(record, len(record.entries), faulty)
        yield rule, is_found(rule, alone, alone.count("\n"))


def one_fault_for_a_missing_line(record, seed):
    """No finding at all counts too: some steps leave no trace."""
    findings = _findings(write_record(without_one_line(record, seed)[0]))
    return sum(finding.cause is None for finding in findings) <= 1
