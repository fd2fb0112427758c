"""Spyrium as bots, what-ifs and reviews need it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Step, UnknownStep
from tablelog.domain.rules.luck import Luck
from tablelog.domain.spyrium.actions import HOLDS_PARTS, UNKNOWN_CARD, UNKNOWN_TOKEN
from tablelog.domain.spyrium.bot.ratings import rate
from tablelog.domain.spyrium.components.cards import CHARACTER, KEEP_TOKENS, POINTS
from tablelog.domain.spyrium.state import (
    AVAILABLE,
    PASSED,
    PHASE,
    SPENT,
    TOKENS,
    TURN,
    UNSTATED,
    Table,
)
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.words import write_name

__all__ = [
    "COSTLY",
    "REVIEW_RUNS",
    "ROUNDS_APART",
    "WAVER",
    "decider",
    "facing",
    "odds",
    "rate",
    "worlds",
]

WAVER = 0.15
ROUNDS_APART = False
REVIEW_RUNS = 120
COSTLY = 1.0
_FORMS = {"owns": "owns CARD ...", "phase": "phase 1|2"}


def decider(table: Table) -> int | None:
    return table.to_move()


def facing(table: Table, step: Step) -> Table:
    if isinstance(step, UnknownStep):
        raise TablelogError("the record does not say which move was made")
    return table


def worlds(table: Table) -> Callable[[Luck], Table] | None:
    """No card on the table is hidden, and what a player holds cannot be drawn by chance."""
    if needs := list(_needs(table)):
        lines = listed(f"`{line}`" for line in needs)
        raise TablelogError(f"the record does not say how the game stands here; that needs {lines}")
    return _undisturbed(table) if table.hazy else None


def _undisturbed(table: Table) -> Callable[[Luck], Table]:
    """No line can say what a hole has used up, so it is taken to be nothing."""
    known = table.copy()
    known.may_choose = known.thinned = frozenset()
    for player in known.players:
        player.unknown = frozenset()
    return lambda _: known.copy()


def _needs(table: Table) -> Iterator[str]:
    for player in table.players:
        name = write_name(table.conditions.players[player.seat])
        unknown = player.unknown - ({AVAILABLE, PHASE} if table.over or player.passed else set())
        unknown -= {AVAILABLE} if SPENT not in unknown else set()
        unknown -= set() if player.with_power(KEEP_TOKENS) else {TOKENS}
        parts = [
            _FORMS.get(part, f"{part} N") for part in HOLDS_PARTS if part in unknown - {PASSED}
        ]
        parts += ["bonus worker|money"] * (player.bonus == UNSTATED and not player.second_bonus)
        yield from [f"score {name} N"] * (POINTS in unknown)
        yield from [f"holds {name} {', '.join(parts)}"] * bool(parts)
    vague = [c for c in (table.current, *table.market) if c and UNKNOWN_TOKEN in c.tokens]
    thinned = [laid for slot in table.thinned if (laid := table.market[slot])]
    takeable = [table.figures.cards.get(laid.card) for laid in thinned]
    if table.current in (UNKNOWN_CARD, *vague):
        yield "current EVENT"
    if any(laid in (UNKNOWN_CARD, *vague) for laid in table.market) or any(
        card and card.kind != CHARACTER for card in takeable
    ):
        yield "market CARD ..."
    yield from ["workers GAP NAME NAME, GAP NAME"] * bool(table.unsure)
    yield from ["turn NAME"] * (TURN in table.unknown)


def odds(table: Table) -> Json | None:
    return None
