"""The standings as people read them: the cells of a table, the lists below it, and a page."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from tablelog.domain.messages import Message, plural
from tablelog.domain.tournament.points import decimal
from tablelog.domain.tournament.tournament import DISQUALIFIED, WITHDRAWN
from tablelog.projections.standings.counting import LeftOut, Reason
from tablelog.projections.standings.cut import Side
from tablelog.projections.standings.ranking import SHARED, TIE_BREAKS, Row
from tablelog.projections.standings.table import Counted, Standings

_STATUSES = {WITHDRAWN: Message("withdrawn"), DISQUALIFIED: Message("disqualified")}
_REASONS = {
    Reason.UNREADABLE: Message("unreadable"),
    Reason.ALTERED: Message("altered"),
    Reason.DAMAGED: Message("damaged"),
    Reason.BRANCH: Message("branch"),
    Reason.DUPLICATE: Message("duplicate"),
    Reason.CONTRADICTED: Message("contradicted"),
    Reason.REPLACED: Message("replaced"),
    Reason.TAKEN_BACK: Message("taken back"),
    Reason.UNFINISHED: Message("unfinished"),
    Reason.VOID: Message("void"),
    Reason.NO_RESULT: Message("no result"),
}


class Section(NamedTuple):
    """A list below the table."""

    heading: Message
    lines: list[Message]
    needs_attention: bool = True


def cells_of(table: Standings) -> tuple[list[Message], list[list[str]]]:
    """The headings and the rows."""
    headings = [Message("Rank"), Message("Player"), Message("Points"), Message("Games")]
    headings += [tie_break.heading for tie_break in TIE_BREAKS[table.scheme]]
    headings.append(Message("Notes"))
    tie_notes = {tie_break.name: tie_break.note for tie_break in TIE_BREAKS[table.scheme]}
    tie_notes[SHARED] = Message("shared rank")
    last = _last_above_the_cut(table)
    rows = []
    for row in table.rows:
        notes = _flags_of(table, row)
        if row.decided_by:
            notes.insert(0, tie_notes[row.decided_by])
        cells = [_rank_of(table, row), row.player, decimal(row.points), str(len(row.games))]
        cells += map(decimal, row.tie_breaks.values())
        cells.append(Message("{notes:semicolons}", notes=notes))
        rows.append(cells)
        if row.player == last:
            cut = ["----", Message("the cut: {count} go on", count=table.cut.size)]
            rows.append(cut + [""] * (len(headings) - len(cut)))
    return headings, rows


def _rank_of(table: Standings, row: Row) -> str:
    return "-" if table.tournament.status(row.player) == DISQUALIFIED else str(row.rank)


def _flags_of(table: Standings, row: Row) -> list[Message]:
    flags = []
    if status := table.tournament.status(row.player):
        flags.append(_STATUSES[status])
    if table.cut.sides.get(row.player) is Side.TIED:
        flags.append(Message("tied at the cut"))
    if row.provisional:
        flags.append(Message("provisional"))
    return flags


def _last_above_the_cut(table: Standings) -> str | None:
    """The line is drawn below this player: after all who are in, or tied for it."""
    for player, side in reversed(table.cut.sides.items()):
        if side is not Side.OUT:
            return player
    return None


def ties_section(table: Standings) -> Section:
    """Two players share one explanation, which is listed once."""
    return Section(Message("Ties"), list(dict.fromkeys(table.ties.values())), needs_attention=False)


def sections_of(table: Standings) -> list[Section]:
    """The warnings, what was not counted, and what was. Empty ones are left out."""
    counted = [_counted_line(game) for game in table.counted]
    sections = [
        Section(Message("Warnings"), table.warnings),
        Section(Message("Not counted"), _left_out_lines(table.left_out)),
        Section(Message("Counted"), counted, needs_attention=False),
    ]
    return [section for section in sections if section.lines]


def _left_out_lines(left_out: list[LeftOut]) -> list[Message]:
    """Games of other tournaments and stages are only counted."""
    lines = []
    elsewhere: Counter[Message] = Counter()
    for game in left_out:
        if game.reason is Reason.ELSEWHERE:
            elsewhere[game.detail] += 1
        else:
            name, reason = _name_of(game), _REASONS[game.reason]
            lines.append(
                Message("{game}: {reason}; {detail}", game=name, reason=reason, detail=game.detail)
            )
    for detail, count in sorted(elsewhere.items()):
        lines.append(
            plural("{count} game: {detail}", "{count} games: {detail}", count=count, detail=detail)
        )
    return lines


def _counted_line(game: Counted) -> Message:
    disputes = []
    if game.open_faults:
        disputes.append(plural("{count} open fault", "{count} open faults", count=game.open_faults))
    if game.open_claims:
        disputes.append(plural("{count} open claim", "{count} open claims", count=game.open_claims))
    if not disputes:
        return Message("{game}: {verdict}", game=_name_of(game), verdict=game.verdict)
    return Message(
        "{game}: {verdict}; provisional, with {disputes:and}",
        game=_name_of(game),
        verdict=game.verdict,
        disputes=disputes,
    )


def _name_of(game: Counted | LeftOut) -> str:
    if not game.title:
        return game.source
    return Message("{title} [{source}]", title=game.title, source=game.source)


def standings_html(table: Standings, *, whole_page: bool = True) -> str:
    from tablelog.replays.pages.environment import asset, render

    rows = [
        (row, _rank_of(table, row), decimal(row.points), _flags_of(table, row))
        for row in table.rows
    ]
    return render(
        "standings.html" if whole_page else "standings-table.html",
        table=table,
        rows=rows,
        last=_last_above_the_cut(table),
        sections=sections_of(table),
        style=asset("page.css") + asset("standings.css"),
    )
