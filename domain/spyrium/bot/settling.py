"""What bots need to be told of a table with unknowns, and what they take for granted."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tablelog.domain.rules.bot import UnsettledError
from tablelog.domain.rules.luck import Luck
from tablelog.domain.spyrium.actions import HOLDS_PARTS, UNKNOWN_CARD, UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.components.cards import CHARACTER, KEEP_TOKENS, POINTS
from tablelog.domain.spyrium.state import (
    AVAILABLE,
    OWNS,
    PASSED,
    PHASE,
    SPENT,
    TOKENS,
    TURN,
    UNSTATED,
    USED,
    Player,
    Table,
)
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.words import write_name

_FORMS = {OWNS: "owns CARD ...", PHASE: "phase 1|2"}
_MARKET, _CURRENT = "market CARD(TOKENS) ...", "current EVENT"


def worlds(table: Table) -> Callable[[Luck], Table] | None:
    """No card on the table is hidden, and what a player holds cannot be drawn by chance."""
    known = settled(table)
    return (lambda _: known.copy()) if table.hazy else None


def settled(table: Table) -> Table:
    """No line can say what a hole has used up, so it is taken to be nothing."""
    _check_known(table)
    known = table.copy()
    for slot, laid in _characters_in_reach(table).items():
        known.market[slot] = Laid(laid.card) if _vague(laid) else laid
    known.may_choose = known.thinned = frozenset()
    for player in known.players:
        player.unknown = frozenset()
    return known


def granted(table: Table) -> list[str]:
    def who(part: str) -> list[str]:
        return [table.conditions.players[p.seat] for p in table.players if part in p.unknown]

    if table.over:
        return []
    said = []
    if who(USED):
        said.append(
            f"Whatever {listed(who(USED))} may have used up in the round's holes, a building, a "
            "patent or the event, is taken to be unused."
        )
    if who(PASSED):
        said.append(
            f"No line says that {listed(who(PASSED), 'or')} has passed, so they are taken to be "
            "still in the round. `holds NAME passed` would say otherwise."
        )
    if table.may_choose:
        said.append("No choice is taken to be pending.")
    reached = _characters_in_reach(table).values()
    if any(laid.tokens for laid in reached):
        said.append("A character is taken to have the tokens last written for it, or else none.")
    return said


def _vague(laid: Laid | None) -> bool:
    return laid is not None and (laid == UNKNOWN_CARD or UNKNOWN_TOKEN in laid.tokens)


def _characters_in_reach(table: Table) -> dict[int, Laid]:
    """Their tokens may be gone, and no line can say that all are."""
    cards = table.figures.cards
    return {
        slot: laid
        for slot in table.thinned
        if (laid := table.market[slot]) and laid != UNKNOWN_CARD
        if cards[laid.card].kind == CHARACTER
    }


def _check_known(table: Table) -> None:
    names, opening = list(map(write_name, table.conditions.players)), list[str]()
    totals = [f"{names[p.seat]} N" for p in table.players if POINTS in p.unknown]
    lines = [f"score {', '.join(totals)}"] * bool(totals)
    for player in table.players:
        if parts := ", ".join(_unknown_parts(table, player)):
            lines.append(f"holds {names[player.seat]} {parts}")
    if _vague(table.current):
        (lines if table.skipped else opening).append(_CURRENT)
    granted = _characters_in_reach(table)
    others = [(slot, laid) for slot, laid in enumerate(table.market) if slot not in granted]
    if any(_vague(laid) or (laid and slot in table.thinned) for slot, laid in others):
        (lines if table.skipped or table.thinned else opening).append(_MARKET)
    lines += ["workers GAP NAME NAME, GAP NAME"] * bool(table.unsure)
    lines += ["turn NAME"] * (TURN in table.unknown)
    if lines or opening:
        raise UnsettledError(lines, opening)


def _unknown_parts(table: Table, player: Player) -> Iterator[str]:
    unknown = player.unknown - {PASSED}
    unknown -= {AVAILABLE, PHASE} if table.over or player.passed else set()
    unknown -= set() if SPENT in unknown else {AVAILABLE}
    may_keep = player.with_power(KEEP_TOKENS) or (OWNS in unknown and not player.presumed)
    unknown -= set() if may_keep else {TOKENS}
    yield from (_FORMS.get(part, f"{part} N") for part in HOLDS_PARTS if part in unknown)
    if player.bonus == UNSTATED and not player.second_bonus:
        yield "bonus worker|money|none"
