"""The templates, stylesheets and scripts of the pages."""

from pathlib import Path
from typing import Any

from tablelog.domain.messages import capitalised
from tablelog.replays.audit.plain_words import ref_in_words, ref_label, without_refs
from tablelog.replays.audit.sentences import VERDICTS
from tablelog.replays.drawings.boards import draw_board
from tablelog.replays.drawings.templating import Templates
from tablelog.replays.pages.results import outcomes_shown
from tablelog.replays.reviews.review_words import GRADE_NAMES, cost_of

_templates = Templates(
    Path(__file__).parent,
    ref_in_words=ref_in_words,
    ref_label=ref_label,
    without_refs=without_refs,
    capitalised=capitalised,
    verdict_name=VERDICTS.get,
    grade_name=GRADE_NAMES.get,
    cost_of=cost_of,
    draw_board=draw_board,
    outcomes_shown=outcomes_shown,
)
render, asset = _templates.render, _templates.asset


def viewer_parts() -> Any:
    """The macros of `viewer-parts.html`, which the replay and the workbench share."""
    return _templates.macros("viewer-parts.html")
