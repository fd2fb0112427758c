"""Short records for the tests of the viewer and the stepper, cut from the known cases."""

from pathlib import Path

from tablelog.domain.text.words import write_name
from tablelog.service.files.reading import parse_record

CASES = Path(__file__).parents[2] / "cases"


def case(name):
    return (CASES / f"{name}.tlog").read_text(encoding="utf-8")


def record_of(text):
    return parse_record(text, "<test>")


def renamed(text, **names):
    for old, new in names.items():
        text = text.replace(old, write_name(new))
    return text


# Ben's r1.10 is a fault that is rewound; Dev's r1.13 is one that nobody ruled on.
DIVINARE = """\
game: divinare
edition: estimated-1
players: Ada, Ben, Cleo, Dev
tournament: Winter Open

round 1
Ada: dealt red red blue green yellow yellow
Ben: dealt red blue blue green green yellow
Cleo: dealt red blue green green yellow yellow
Dev: dealt blue green green yellow yellow yellow
Ada: give red blue green
Ben: give red blue green
Cleo: give green green yellow
Dev: give yellow yellow yellow
Ada: play red 4
note Ada thought for a long time
Ben: play green 2
claim by Ada: there is no such space
ruling rewind r1.10 by Kim: nothing was learned
Ben: play green 7
Cleo: play yellow 8
Dev: play green 7
Ada: play blue 5

branch safer before r1.11
note A quieter try
Ben: play blue 4
Cleo: play red 3

branch deeper before safer@r1.12
Cleo: play blue 6
"""

TRUSTED = """\
game: divinare
players: Ada, Ben, Cleo
round 1
score Ada 1, Ben 2, Cleo 3
round 2
score Ada 4, Ben 5, Cleo 6
round 3
score Ada 27, Ben 8, Cleo 9
result Ada 27, Ben 8, Cleo 9
"""


def short_spyrium():
    """Two rounds for three players, and a branch at the first action."""
    text = case("spyrium/legal-3p-0")
    return text[: text.index("round 3")] + "branch idle before r1.4\nAda: pass\nBen: pass\n"
