"""Makes one slip of the pen in a record's text, knowing nothing of how slips are repaired."""

import re

import tablelog
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.audit.repair import RepairSearch
from tablelog.service.files.reading import parse_record

KINDS = ("number", "colour or slot", "name", "swapped", "missing", "doubled")
_COLOURS = ("red", "blue", "green", "yellow")
_SLOTS = [column + row for column in "abc" for row in "123"]
_GAPS = [
    f"{a}-{b}"
    for a in _SLOTS
    for b in _SLOTS
    if a < b and abs(ord(a[0]) - ord(b[0])) + abs(int(a[1]) - int(b[1])) == 1
]
_PLACES = {
    "number": r"(?<![\w-])-?\d+(?![\w-])",
    "colour or slot": r"\b(?:red|blue|green|yellow|[abc][123](?:-[abc][123])?)\b",
    "name": r"^\w+(?=: )",
}


def with_slip(text, kind, luck):
    header, _, body = text.partition("\n\n")
    lines = [line for line in body.split("\n") if line]
    at = luck.randrange(len(lines) - 1)
    if kind == "swapped":
        lines[at : at + 2] = lines[at + 1], lines[at]
    elif kind == "missing":
        del lines[at]
    elif kind == "doubled":
        lines.insert(at, lines[at])
    else:
        places = [(n, m) for n, line in enumerate(lines) for m in re.finditer(_PLACES[kind], line)]
        at, found = luck.choice(places)
        names = re.search("players: (.*)", header)[1].split(", ")
        family = next((f for f in (_COLOURS, _SLOTS, _GAPS, names) if found[0] in f), None)
        family = family or [str(int(found[0]) + off) for off in (-3, -2, -1, 1, 2, 3)]
        wrong = luck.choice([word for word in family if word != found[0]])
        lines[at] = lines[at][: found.start()] + wrong + lines[at][found.end() :]
    return header + "\n\n" + "\n".join(lines) + "\n"


def rank_of_truth(text, slipped):
    """Where the true correction stands among the proposals for the first fault: from 1, 0 if it
    is not among them, and None if the audit does not detect the slip."""
    try:
        judgement = Judgement(parse_record(slipped))
    except tablelog.UnreadableError:
        return None
    if all(finding.doubtful for finding in judgement.findings):
        return None
    truth = [entry.event for entry in parse_record(text).entries]
    for rank, proposal in enumerate(RepairSearch(judgement).proposals(0), 1):
        rulings = "".join(f"ruling {ruling} by Kim: a slip\n" for ruling in proposal.rulings)
        line = Judgement(parse_record(slipped + rulings)).line_of_play
        if [moment.event for moment in line.live() if moment.ref] == truth:
            return rank
    return 0
