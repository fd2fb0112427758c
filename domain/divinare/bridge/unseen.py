"""What a table leaves unknown of the cards, and what one viewer does not see of them."""

from __future__ import annotations

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import COLOURS, NO_CARDS, UNKNOWN, face_down
from tablelog.domain.divinare.bridge.figures import figures_of
from tablelog.domain.divinare.bridge.packing import history_of, pile_of
from tablelog.domain.divinare.engine.history import History
from tablelog.domain.divinare.engine.tracker import Tracker
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.rules.unsettled import UnsettledError
from tablelog.domain.rules.viewers import PUBLIC

_MOST_LAYOUTS = 300_000


def check_boards_known(table: Table) -> None:
    if table.over:
        return
    lines = [
        f"board {name} N: NAME SPACE, NAME SPACE"
        for colour, name in enumerate(COLOURS)
        if not table.board_is_known(colour)
    ]
    if lines:
        raise UnsettledError(lines)


def has_unknowns(table: Table) -> bool:
    piles = [*table.cards.hands]
    if table.cards.to_give:
        piles += [list(gift) for gift in table.cards.gifts if gift]
    return not table.over and any(pile[UNKNOWN] for pile in piles)


def granted(table: Table) -> list[Message]:
    if table.over or not table.unknown.has_holes:
        return []
    assumed = [
        Message(
            "The hands are redrawn after the round's holes; cards named above a `...` are not used."
        )
    ]
    if table.cards.to_give:
        assumed.append(
            Message(
                "In the exchange that is due, only the gives written down are taken to be made."
            )
        )
    return assumed


def tracked(table: Table, history: History, deck: int) -> Tracker:
    """With every layout that fits the round so far."""
    tracker = _tracker(table, history, deck)
    if tracker.is_overwhelmed:
        raise TablelogError(
            Message(
                "the cards of round {round} can lie in too many ways to weigh; "
                "write down more of the gives, or look from one seat",
                round=table.round,
            )
        )
    if not tracker.has_fit():
        raise TablelogError(
            Message(
                "no deal fits the cards of round {round} as they are written; "
                "the audit shows the fault, and a ruling can correct it",
                round=table.round,
            )
        )
    return tracker


def _tracker(table: Table, history: History, deck: int) -> Tracker:
    shown = pile_of(table.counts) if table.unknown.has_holes else 0
    return Tracker(history, table.seats, deck, shown, _MOST_LAYOUTS)


def known_to(table: Table, viewer: int) -> Table:
    seen = table.copy()
    cards = seen.cards
    giver = None if viewer == PUBLIC else table.left_of(viewer)
    cards.history = _seen_movements(table, viewer, giver)
    _hide_faults(seen, viewer)
    deals = [hand for kind, _, hand in cards.history if kind == movements.DEAL]
    cards.dealt = tuple(map(sum, zip(NO_CARDS, *deals, strict=True)))
    for seat in range(table.seats):
        if seat == viewer:
            continue
        cards.hands[seat] = list(face_down(sum(cards.hands[seat])))
        if (gift := cards.gifts[seat]) and (cards.to_give or seat != giver):
            cards.gifts[seat] = face_down(sum(gift))
    return seen


def _seen_movements(table: Table, viewer: int, giver: int | None) -> list[movements.Movement]:
    history = table.cards.history
    arrivals = [index for index, (kind, _, _) in enumerate(history) if kind == movements.ARRIVE]
    arrived = max(arrivals, default=0)
    seen = []
    for index, (kind, seat, cards) in enumerate(history):
        is_received = kind == movements.GIVE and seat == giver and index < arrived
        is_seen = seat == viewer or kind == movements.PLAY or is_received
        seen.append((kind, seat, cards if is_seen else face_down(sum(cards))))
    return seen


def _hide_faults(seen: Table, viewer: int) -> None:
    """That another player did not hold a card shows only if no deal would have let them."""
    history = seen.cards.history
    hidden = [each for each in history if each[0] != movements.REPLACE or each[1] == viewer]
    if len(hidden) == len(history) or seen.over:
        return
    seen.cards.history = hidden
    if not _tracker(seen, history_of(seen, figures_of(seen)), pile_of(seen.figures.deck)).has_fit():
        seen.cards.history = history
