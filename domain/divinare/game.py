"""Divinare as the `Game` protocol asks for it."""

from tablelog.domain.divinare.apply import apply
from tablelog.domain.divinare.assumptions import assumptions
from tablelog.domain.divinare.check import check, take
from tablelog.domain.divinare.figures import compare_with_box, read_figures, refuse_seats
from tablelog.domain.divinare.moves import cards_meant, certain, draw, misfits, moves, portable
from tablelog.domain.divinare.notation import KEYWORDS, VERBS, read_line, write_line
from tablelog.domain.divinare.rulebook import OPTIONS, RULES
from tablelog.domain.divinare.scoring import close_round, rests_on, score_sheet, totals
from tablelog.domain.divinare.sightings import (
    compare,
    forget,
    omits_lines,
    take_as_stated,
    trust_total,
    unknowns,
)
from tablelog.domain.divinare.table import Table, last_round, open_round, start, unsettled
from tablelog.domain.divinare.view import as_seen, components, view
from tablelog.domain.divinare.words import FAULTS, card_label, describe, narrate
from tablelog.domain.game import Analysis

NAME = "divinare"
EDITIONS = ("estimated-1",)


def analysis() -> Analysis[Table]:
    from tablelog.domain.divinare import analysis

    return analysis
