"""The standings as people read them: the cells of a table, the lists below it, and a page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.messages import Message, in_context, listed, plural
from tablelog.domain.tournament.points import decimal
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.by_tournament import Tables
from tablelog.projections.standings.counting import Reason
from tablelog.projections.standings.left_out import NotCounted, titled
from tablelog.projections.standings.names import by_table_and_players
from tablelog.projections.standings.ranking import SHARED, TIE_BREAKS, Row
from tablelog.projections.standings.table import Counted, Standings
from tablelog.replays.audit.sentences import VERDICTS
from tablelog.replays.pages.made import made_on, now

# Where several tables follow the list of games that are left out, above each that may lack one.
SEE_THE_TOP = Message("This table may be incomplete: see the games that are named at the top.")


class Section(NamedTuple):
    """A list below the table."""

    heading: Message
    lines: list[Message]
    needs_attention: bool = True
    is_folded: bool = True  # on a page

    @property
    def headed_lines(self) -> list[Message]:
        """For where there is no room for a heading of its own."""
        return [
            Message("{heading}: {line}", heading=self.heading, line=line) for line in self.lines
        ]


def cells_of(table: Standings) -> tuple[list[Message], list[list[str]]]:
    """The headings and the rows."""
    assert table.scheme
    headings = [Message("Rank"), Message("Player"), Message("Points"), Message("Games")]
    headings += [tie_break.heading for tie_break in TIE_BREAKS[table.scheme]]
    headings.append(Message(in_context("on a rank", "Notes")))
    tie_notes = {tie_break.name: tie_break.note for tie_break in TIE_BREAKS[table.scheme]}
    tie_notes[SHARED] = Message("shared rank")
    last = table.cut.last_above_the_line
    rows = []
    for row in table.rows:
        notes = table.flags_of(row)
        if row.decided_by:
            notes.insert(0, tie_notes[row.decided_by])
        cells = [_rank_of(row), row.player, decimal(row.points), str(len(row.games))]
        cells += ["-" if row.has_only_byes else decimal(each) for each in row.tie_breaks.values()]
        cells.append(listed(notes, "semicolons"))
        rows.append(cells)
        if row.player == last:
            cut = [
                "----",
                plural("the cut: {count} goes on", "the cut: {count} go on", count=table.cut.size),
            ]
            blanks = [""] * (len(headings) - len(cut) - 1)
            rows.append([*cut, *blanks, table.ties.at_the_cut or ""])
    return headings, rows


def _rank_of(row: Row) -> str:
    return "-" if row.rank is None else str(row.rank)


def why_not_ranked(problem: str) -> Message:
    return Message("There are no standings yet: {reason}.", reason=problem)


def ties_section(table: Standings) -> Section:
    lines = [tie.in_full for tie in table.ties.every]
    return Section(Message("Ties"), lines, needs_attention=False)


def sections_of(table: Standings, *, with_ids: bool = False) -> list[Section]:
    """The warnings, what was not counted, and what was. Empty ones are left out."""
    has_errors = any(each.is_error for each in table.left_out)
    heading = Message("Also not counted") if has_errors else Message("Not counted")
    counted = [_counted_line(game, table.tournament, with_ids) for game in table.counted]
    sections = [
        Section(Message("Warnings"), table.warnings, is_folded=len(table.warnings) >= 10),
        Section(heading, _left_out_lines(table.left_out, with_ids)),
        Section(Message("Counted"), counted, needs_attention=False),
    ]
    return [section for section in sections if section.lines]


def unplaced_section(found: Tables, *, with_ids: bool = False) -> Section:
    return Section(Message("In no table"), _left_out_lines(found.unplaced, with_ids))


def _left_out_lines(left_out: Sequence[NotCounted], with_ids: bool) -> list[Message]:
    """Without the errors, which stand at the top. Games of other stages are only counted."""
    lines = []
    elsewhere: Counter[Message] = Counter()
    for each in left_out:
        if each.game.reason is Reason.ELSEWHERE:
            elsewhere[each.game.detail] += 1
        elif not each.is_error:
            lines.append(each.line(with_ids=with_ids))
    for detail, count in sorted(elsewhere.items()):
        lines.append(
            plural("{count} game: {detail}", "{count} games: {detail}", count=count, detail=detail)
        )
    return lines


def _counted_line(game: Counted, tournament: Tournament, with_ids: bool) -> Message:
    name = titled(game.title, game.source)
    if game.stored and not with_ids:
        name = by_table_and_players(game.title, list(map(tournament.person, game.players)))
    disputes = []
    if game.open_faults:
        disputes.append(plural("{count} open fault", "{count} open faults", count=game.open_faults))
    if game.open_claims:
        disputes.append(plural("{count} open claim", "{count} open claims", count=game.open_claims))
    if not disputes:
        return Message("{game}: {verdict}", game=name, verdict=VERDICTS[game.verdict])
    return Message(
        "{game}: {verdict}; provisional, with {disputes:and}",
        game=name,
        verdict=VERDICTS[game.verdict],
        disputes=disputes,
    )


class _TableOnPage(NamedTuple):
    table: Standings
    trouble: Message | None
    rows: list[tuple[Row, str, str, list[Message]]]  # each with its rank, points and flags
    last_above_the_cut: str | None
    sections: list[Section]


def _on_page(table: Standings) -> _TableOnPage:
    return _TableOnPage(
        table,
        why_not_ranked(table.trouble.message) if table.trouble else None,
        [(row, _rank_of(row), decimal(row.points), table.flags_of(row)) for row in table.rows],
        table.cut.last_above_the_line,
        [*sections_of(table), ties_section(table)],
    )


def standings_html(found: Tables, *, whole_page: bool = True) -> str:
    from tablelog.replays.pages.environment import asset, render

    return render(
        "standings.html" if whole_page else "standings-table.html",
        title=found.tables[0].title if len(found.tables) == 1 else Message("Standings"),
        made=made_on(now()),
        omissions=found.omissions,
        see_the_top=SEE_THE_TOP,
        tables=list(map(_on_page, found.tables)),
        unplaced=unplaced_section(found),
        style=asset("page.css") + asset("standings.css"),
    )
