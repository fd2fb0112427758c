"""What bots need to be told of a table with unknowns, and what they take for granted."""

from __future__ import annotations

from collections.abc import Iterator

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent, UnknownStep
from tablelog.domain.messages import Message
from tablelog.domain.rules.unsettled import UnsettledError
from tablelog.domain.spyrium.actions import (
    HOLDS_PARTS,
    UNKNOWN_CARD,
    Choose,
    Laid,
    is_partly_unknown,
)
from tablelog.domain.spyrium.components.cards import CHARACTER, KEEP_TOKENS, POINTS
from tablelog.domain.spyrium.inference.from_actions import note_actor
from tablelog.domain.spyrium.inference.possible import has_unknowns, next_to_act
from tablelog.domain.spyrium.scoring import totals
from tablelog.domain.spyrium.state.player import UNSTATED, Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import (
    AVAILABLE,
    OWNS,
    PASSED,
    PHASE,
    SPENT,
    TOKENS,
    USED,
)
from tablelog.domain.text.words import write_name

_FORMS = {OWNS: "owns CARD ...", PHASE: "phase 1|2"}
_MARKET, _CURRENT = "market CARD(TOKENS) ...", "current EVENT"


def facing(table: Table, step: StepEvent) -> Table:
    if isinstance(step, UnknownStep):
        raise TablelogError(Message("the record does not say which move was made"))
    if not has_unknowns(table) or step.seat is None:
        return table
    if isinstance(step, Choose) and table.chooser is None:
        raise TablelogError(Message("the record does not show what brought this choice up"))
    if table.chooser is None and step.seat in next_to_act(table):
        table = table.copy()
        note_actor(table, table.players[step.seat])
        table.turn = step.seat
    return settled(table)


def settled(table: Table) -> Table:
    """No line can say what a hole has used up, so it is taken to be nothing.

    A table with no holes is given back itself.
    """
    if not table.unknown.has_holes and not _lacks_current(table):
        return table
    if not (table.over and table.round >= table.last_round and None not in totals(table, True)):
        _check_known(table)
    known = table.copy()
    for slot, laid in _characters_in_reach(table).items():
        known.market[slot] = Laid(laid.card) if is_partly_unknown(laid) else laid
    known.unknown = known.unknown._replace(may_choose=frozenset(), slots=frozenset())
    for player in known.players:
        player.mark_known(*player.unknown.parts)
    return known


def granted(table: Table) -> list[Message]:
    def who(part: str) -> list[str]:
        return [table.conditions.players[p.seat] for p in table.players if part in p.unknown.parts]

    if table.over:
        return []
    said = []
    if names := who(USED):
        said.append(
            Message(
                "Whatever {names:and} may have used up in the round's holes, a building, a patent "
                "or the event, is taken to be unused.",
                names=names,
            )
        )
    if names := who(PASSED):
        said.append(
            Message(
                "No line says that {names:or} has passed, so they are taken to be still in the "
                "round. `holds NAME passed` would say otherwise.",
                names=names,
            )
        )
    if table.unknown.may_choose:
        said.append(Message("No choice is taken to be pending."))
    if any(laid.tokens for laid in _characters_in_reach(table).values()):
        said.append(
            Message("A character is taken to have the tokens last written for it, or else none.")
        )
    return said


def _characters_in_reach(table: Table) -> dict[int, Laid]:
    """Their tokens may be gone, and no line can say that all are."""
    found = {}
    for slot in table.unknown.slots:
        laid = table.market[slot]
        if laid and laid != UNKNOWN_CARD and table.figures.cards[laid.card].kind == CHARACTER:
            found[slot] = laid
    return found


def _lacks_current(table: Table) -> bool:
    """Once the market is laid, no event card can be dealt any more."""
    return not table.over and table.market_laid and table.current is None


def _check_known(table: Table) -> None:
    names, opening = list(map(write_name, table.conditions.players)), list[str]()
    unknown_totals = [f"{names[p.seat]} N" for p in table.players if POINTS in p.unknown.parts]
    lines = [f"score {', '.join(unknown_totals)}"] if unknown_totals else []
    for player in table.players:
        if parts := ", ".join(_unknown_parts(table, player)):
            lines.append(f"holds {names[player.seat]} {parts}")
    if is_partly_unknown(table.current) or _lacks_current(table):
        (lines if table.unknown.skipped else opening).append(_CURRENT)
    granted = _characters_in_reach(table)
    others = [(slot, laid) for slot, laid in enumerate(table.market) if slot not in granted]
    if any(
        is_partly_unknown(laid) or (laid and slot in table.unknown.slots) for slot, laid in others
    ):
        (lines if table.unknown.skipped or table.unknown.slots else opening).append(_MARKET)
    if table.unknown.workers:
        lines.append("workers GAP NAME NAME, GAP NAME")
    if table.unknown.turn:
        lines.append("turn NAME")
    if lines or opening:
        raise UnsettledError(lines, opening)


def _unknown_parts(table: Table, player: Player) -> Iterator[str]:
    unknown = player.unknown.parts - {PASSED}
    if table.over or player.passed:
        unknown -= {AVAILABLE, PHASE}
    if SPENT not in unknown:
        unknown -= {AVAILABLE}
    may_own_more = OWNS in unknown and not player.unknown.cards_presumed
    if not may_own_more and not player.with_power(KEEP_TOKENS):
        unknown -= {TOKENS}
    yield from (_FORMS.get(part, f"{part} N") for part in HOLDS_PARTS if part in unknown)
    if player.bonus == UNSTATED and not player.second_bonus:
        yield "bonus worker|money|none"
