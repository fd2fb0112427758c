"""Divinare, by Brett J. Gilbert."""

from tablelog.domain.divinare import (
    actions,
    bots,
    bridge,
    chance,
    changed_edition,
    effects,
    legality,
    messages,
    moves,
    notation,
    partial,
    quick_checks,
    reasons,
    rulebook,
    scoring,
    tapping,
    view,
)
from tablelog.domain.divinare.components import assumptions, figures
from tablelog.domain.divinare.state import Table
from tablelog.domain.rules.game import Rules

RULES: Rules[figures.Figures, Table] = Rules(
    name="divinare",
    events=actions.EVENTS,
    own_rules=rulebook.RULES,
    start=Table,
    table_under=changed_edition.table_under,
    assumptions=assumptions.assumptions,
    components=figures,
    legality=legality,
    effects=effects,
    moves=moves,
    chance=chance,
    scoring=scoring,
    partial=partial,
    notation=notation,
    messages=messages,
    view=view,
    tapping=tapping,
    quick_checks=quick_checks.CHECKS,
    bridge=bridge,
    bots=bots,
    reasons=reasons,
)
