"""What someone saw on the table, in words."""

from __future__ import annotations

from tablelog.domain.events.lines import Sighting
from tablelog.domain.messages import Message, plural
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import Holds, Market, MarketSeen, WorkersSeen
from tablelog.domain.spyrium.components.cards import SPYRIUM, WORKERS
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS
from tablelog.domain.spyrium.components.names import CHOICES, card_name
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.messages.steps import narrate


def describe_sighting(conditions: Conditions[Figures], seen: Sighting) -> Message:
    if isinstance(seen, MarketSeen):
        return narrate(conditions, Market(seen.cards))
    if isinstance(seen, WorkersSeen):
        return _workers(conditions, seen)
    assert isinstance(seen, Holds)
    return Message(
        "{player} has {holdings:and}.",
        player=conditions.players[seen.seat],
        holdings=_goods(seen) + _progress(seen),
    )


def _workers(conditions: Conditions[Figures], seen: WorkersSeen) -> Message:
    gaps = []
    for gap, seats in seen.gaps:
        if seats:
            names = [conditions.players[seat] for seat in seats]
            gaps.append(Message("{players:and} in {gap}", players=names, gap=GAPS[gap]))
        else:
            gaps.append(Message("nobody in {gap}", gap=GAPS[gap]))
    if not gaps and seen.whole:
        return Message("No worker is in the market.")
    return Message("The market has {gaps:semicolons}.", gaps=gaps)


def _goods(holds: Holds) -> list[str]:
    goods: list[str] = []
    if holds.money is not None:
        goods.append(Message("£{money}", money=holds.money))
    if holds.spyrium is not None:
        goods.append(amount_text(SPYRIUM, holds.spyrium))
    if holds.workers is not None:
        goods.append(amount_text(WORKERS, holds.workers))
    if holds.available is not None:
        goods.append(
            plural("{count} available worker", "{count} available workers", count=holds.available)
        )
    if holds.tokens is not None:
        goods.append(plural("{count} token", "{count} tokens", count=holds.tokens))
    if holds.owns is not None:
        goods += [*map(card_name, holds.owns)] or [Message("no cards")]
    return goods


def _progress(holds: Holds) -> list[str]:
    progress: list[str] = []
    if holds.residence is not None:
        progress.append(Message("the residence marker on {space}", space=holds.residence))
    if holds.bonus is not None:
        progress.append(Message("the bonus “{bonus}”", bonus=CHOICES[holds.bonus]))
    if holds.phase is not None:
        progress.append(Message("reached phase {phase}", phase=holds.phase))
    if holds.passed:
        progress.append(Message("passed"))
    return progress
