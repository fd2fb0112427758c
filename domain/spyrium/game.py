"""Spyrium as the `Game` protocol asks for it."""

from tablelog.domain.game import Analysis
from tablelog.domain.spyrium.apply import apply, close_round, open_round
from tablelog.domain.spyrium.assumptions import assumptions
from tablelog.domain.spyrium.chance import draw, misfits
from tablelog.domain.spyrium.check import check, take, unsettled
from tablelog.domain.spyrium.figures import compare_with_box, read_figures, refuse_seats
from tablelog.domain.spyrium.moves import cards_meant, certain, moves, portable
from tablelog.domain.spyrium.notation import KEYWORDS, VERBS, read_line, write_line
from tablelog.domain.spyrium.rulebook import OPTIONS, RULES
from tablelog.domain.spyrium.scoring import rests_on, score_sheet, totals
from tablelog.domain.spyrium.sightings import (
    compare,
    forget,
    omits_lines,
    take_as_stated,
    trust_total,
    unknowns,
)
from tablelog.domain.spyrium.table import Table, last_round, start
from tablelog.domain.spyrium.view import as_seen, components, view
from tablelog.domain.spyrium.words import FAULTS, card_label, describe, narrate

NAME = "spyrium"
EDITIONS = ("published-1", "estimated-1")


def analysis() -> Analysis[Table]:
    from tablelog.domain.spyrium import analysis

    return analysis
