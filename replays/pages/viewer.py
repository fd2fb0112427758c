"""The one-file replay. Python works out every position; the page's script only shows them."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256

from markupsafe import Markup

from tablelog.domain.languages import for_scripts
from tablelog.domain.messages import Message
from tablelog.domain.record.branch_edits import edited
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.tournament.labels import date_title, table_title
from tablelog.projections.open_branches import with_open_branches
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.drawings.boards import badges_of, board_css
from tablelog.replays.drawings.templating import inside_script
from tablelog.replays.pages.environment import asset, render
from tablelog.replays.pages.review_notes import with_notes_as_messages
from tablelog.replays.pages.viewer_chances import chances_data
from tablelog.replays.pages.viewer_data import ViewerData
from tablelog.replays.reviews import review_words
from tablelog.replays.reviews.better_lines import better_lines
from tablelog.replays.reviews.story import Review
from tablelog.replays.simulation.jobs import MapJobs

# They are joined into one module, each using the names of those before it.
_SCRIPTS = (
    "translation",
    "address",
    "clipboard",
    "graph",
    "viewer-tree",
    "viewer-chart",
    "viewer-chances",
    "viewer-panels",
    "viewer-controls",
)
# Those that the service's pages share import what the joined module has already.
_IMPORT = re.compile(r"^import .*;\n", re.MULTILINE)
_STYLES = ("notices.css", "graph.css", "viewer.css", "viewer-panels.css")


def viewer_html(
    record: Record,
    *,
    branch: str = MAIN,
    viewer: int = EVERYTHING,
    review: Review | None = None,
    audit: Audit | None = None,
    map_jobs: MapJobs = map,
) -> str:
    """The page opens on `branch`. Unless `viewer` is `EVERYTHING`, it holds that view alone.

    `audit` is the game's own, for a caller that has more to check it against than its seals.
    """
    audit = audit or audit_of(Judgement(record))
    setup = record.setup
    viewers = [viewer]
    if viewer == EVERYTHING:
        viewers += range(len(setup.players))
    if review:
        edits, review = better_lines(record, review)
        record = with_notes_as_messages(edited(record, *edits), review)
    record = with_open_branches(record, viewer)
    content = ViewerData(record, audit, viewers, review)
    data = content.as_json()
    data["opening"] = record.spelling_of(branch)
    data["chances"] = chances_data(record, viewers, review, map_jobs)
    style = Markup("").join((asset("page.css"), board_css(), *map(asset, _STYLES)))
    return render(
        "viewer.html",
        game=setup.rules.name.capitalize(),
        about=_about(record),
        seats=list(badges_of(setup.players).values()),
        viewer=viewer,
        viewers=viewers,
        review=review,
        words=review_words,
        has_chances=bool(data["chances"] or review),
        plain=content.without_scripts(),
        altered=audit.verdict == "altered",
        policy=f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_hash_source(style)}; script-src {_hash_source(script())}",
        style=style,
        script=script(),
        data=inside_script(data),
        catalogue=inside_script(for_scripts("replays/")),
    )


def _about(record: Record) -> list[str]:
    """Other keys stay out: an id, or whatever a host adds, may say more than a seat has seen."""
    header = record.header
    table = header.get("table")
    labels = (
        header.get("tournament"),
        table_title(header.get("stage"), None),
        table and Message("table {table}", table=table),
        date_title(header.get("date")),
    )
    return [*header.title, *filter(None, labels)]


def script(names: Sequence[str] = _SCRIPTS) -> Markup:
    return Markup("".join(_IMPORT.sub("", asset(f"{name}.js")) for name in names))


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
