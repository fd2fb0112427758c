"""Which rules a step breaks. Nothing here changes the table."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from tablelog.domain.divinare.actions import (
    COLOURS,
    UNKNOWN,
    UNKNOWN_SPACE,
    Dealt,
    Give,
    Play,
    Space,
    card_names,
)
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.viewers import EVERYTHING


def check(table: Table, step: StepEvent, strict: bool) -> Sequence[Fault]:
    if isinstance(step, Play):
        return _check_play(table, step, strict)
    if isinstance(step, Give):
        return _check_give(table, step, strict)
    assert isinstance(step, Dealt)
    return _check_deal(table, step)


def unsettled(table: Table) -> tuple[Hashable, ...]:
    if table.traces.turn_upset_at:
        return (("turn", table.round, table.traces.turn_upset_at),)
    return ()


def _check_deal(table: Table, step: Dealt) -> list[Fault]:
    if table.cards.begun:
        late = (("late-deal", table.round),)
        return [Fault("divinare/deal", "deal-late", {}, leaves=late, follows=late)]
    if step.seat not in table.cards.undealt:
        return [Fault("divinare/deal", "deal-twice", {})]
    faults = []
    count, due = sum(step.cards), table.seating.hand
    if count != due:
        faults.append(
            Fault(
                "divinare/deal",
                "deal-count",
                {"count": count, "due": due},
                rests_on=(f"{table.seating.key}.hand",),
                leaves=_long_deal(table) if count > due else _upset_hands(table, step.seat),
            )
        )
    if short_of := holding.dealt_overflow(table, step.cards):
        faults += _deck_faults(table, short_of)
    return faults


def _check_give(table: Table, step: Give, strict: bool) -> list[Fault]:
    cards = table.cards
    if table.unknown.after_skip:
        return []
    if strict and cards.undealt:
        return [_undealt_fault(table)]
    if not cards.to_give or cards.gifts[step.seat] is not None:
        return [_stray_give_fault(table, step)]
    if cards.undealt:
        table = table.copy()
        holding.fill_in_deals(table)
    faults = []
    if sum(step.cards) != cards.to_give:
        faults.append(_give_count_fault(table, step))
    if not holding.surely_holds(table.cards.hands[step.seat], step.cards):
        faults = sorted(faults + _holding_faults(table, step), key=_deck_first)
    return faults


def _check_play(table: Table, step: Play, strict: bool) -> list[Fault]:
    seat, colour, space = step.seat, step.colour, step.space
    cards, after_skip = table.cards, table.unknown.after_skip
    if (cards.undealt or cards.to_give) and not after_skip:
        if strict:
            return [_early_play_fault(table)]
        table = table.copy()
        holding.fill_in_deals(table)
        holding.fill_in_gives(table, None)
        cards = table.cards

    faults = []
    if seat != table.turn and not table.unknown.turn:
        faults.append(_turn_fault(table))
    if colour == UNKNOWN:
        return faults

    if after_skip:
        faults = _deck_faults(table, holding.board_overflow(table, colour)) + faults
    elif not cards.hands[seat][colour]:
        faults = sorted(faults + _holding_faults(table, step), key=_deck_first)

    tokens = table.tokens[colour]
    if space is None:
        if tokens[seat] is None:
            faults.append(_token_fault(table, step))
    elif space != UNKNOWN_SPACE:
        is_free = space not in tokens and table.has_space(colour, space)
        if not is_free:
            faults.append(_token_fault(table, step))
    return faults


def _undealt_fault(table: Table) -> Fault:
    return Fault("divinare/exchange", "undealt", {"waiting": _names(table, table.cards.undealt)})


def _early_play_fault(table: Table) -> Fault:
    if table.cards.undealt:
        return _undealt_fault(table)
    return Fault("divinare/exchange", "play-early", {"waiting": _names(table, table.to_move())})


def _stray_give_fault(table: Table, step: Give) -> Fault:
    exchanges = table.seating.exchanges
    if table.played in exchanges:
        return Fault("divinare/exchange", "give-twice", {}, follows=unsettled(table))
    same_moment = ("stray-give", table.round, table.played)
    due = table.conditions.players[table.turn]
    return Fault(
        "divinare/exchange",
        "give-closed",
        {"played": table.played, "opens": sorted(exchanges), "due": due},
        rests_on=table.exchange_keys(),
        # If the cards did change hands, the neighbour goes on to use cards that seem not held.
        leaves=(same_moment, *_upset_hands(table, table.right_of(step.seat))),
        follows=(same_moment, *unsettled(table)),
    )


def _give_count_fault(table: Table, step: Give) -> Fault:
    count = sum(step.cards)
    gives_whole_hand = count == sum(table.cards.hands[step.seat])
    return Fault(
        "divinare/give-count",
        "give-count",
        {"count": count, "due": table.cards.to_give},
        rests_on=(table.exchange_key(table.played),),
        leaves=_upset_hands(table, step.seat, table.right_of(step.seat)),
        follows=_upset_hands(table, step.seat) if gives_whole_hand else (),
    )


def _turn_fault(table: Table) -> Fault:
    upset = (("turn", table.round, table.traces.turn_upset_at or table.played + 1),)
    due = table.conditions.players[table.turn]
    return Fault("divinare/turn", "turn", {"due": due}, leaves=upset, follows=upset)


def _deck_faults(table: Table, short_of: frozenset[int]) -> list[Fault]:
    """One for each colour that the deck is short of, or one for the deck as a whole."""

    def fault(case: str, colours: Iterable[str], **facts: object) -> Fault:
        return Fault(
            "divinare/deck",
            case,
            facts,
            rests_on=tuple(f"{colour}.cards" for colour in colours),
            follows=_long_deal(table),
            seen_by=EVERYTHING,
        )

    deck = table.figures.deck
    if len(short_of) > 1 and short_of == holding.ALL_COLOURS - table.traces.overfull:
        return [fault("deck-whole", COLOURS, in_deck=sum(deck))]
    return [
        fault("deck", [COLOURS[colour]], colour=COLOURS[colour], in_deck=deck[colour])
        for colour in sorted(short_of)
    ]


def _holding_faults(table: Table, step: Give | Play) -> list[Fault]:
    short_of = holding.overflow(table, step)
    if short_of is None:
        return [_card_held_fault(table, step)]
    faults = _deck_faults(table, short_of)
    if isinstance(step, Play) and table.counts[step.colour] >= table.figures.deck[step.colour]:
        return faults  # the board alone shows it, whoever held what
    return [fault._replace(rests_on=fault.rests_on + _unwritten_gives(table)) for fault in faults]


def _card_held_fault(table: Table, step: Give | Play) -> Fault:
    hand = table.cards.hands[step.seat]
    if not any(hand):
        reason = "empty-hand"
    elif hand[UNKNOWN]:
        reason = "cannot-hold"
    else:
        reason = "not-held"
    if isinstance(step, Give):
        case, affected = f"give-{reason}", [step.seat, table.right_of(step.seat)]
    else:
        case, affected = f"play-{reason}", [step.seat]
    return Fault(
        "divinare/card-held",
        case,
        {"cards": card_names(holding.cards_in(step)), "hand": card_names(hand)},
        rests_on=_unwritten_gives(table),
        leaves=_upset_hands(table, *affected),
        follows=_upset_hands(table, step.seat) + unsettled(table),
        seen_by=step.seat,
    )


def _token_fault(table: Table, step: Play) -> Fault:
    tokens, spaces = table.tokens[step.colour], table.figures.boards[step.colour].spaces
    colour = COLOURS[step.colour]
    free: list[Space] = [space for space in spaces if space not in tokens]
    if tokens[step.seat] is not None:
        free.append(None)
    facts = {"colour": colour, "space": step.space, "free": free}
    off_board = (("off-board", table.round, step.colour, step.seat),)
    if step.space is not None and step.space not in spaces:
        rests_on = (f"{colour}.spaces",)
        return Fault("divinare/no-such-space", "no-space", facts, rests_on, leaves=off_board)
    if step.space == tokens[step.seat]:
        if (step.colour, step.seat) in table.traces.off_board:
            return Fault("divinare/must-move", "must-move", facts, follows=off_board)
        return Fault("divinare/must-move", "must-move", facts, follows=unsettled(table))
    there = _names(table, (seat for seat, space in enumerate(tokens) if space == step.space))
    return Fault("divinare/space-taken", "space-taken", {**facts, "there": there})


def _unwritten_gives(table: Table) -> tuple[str, ...]:
    """The edition's exchanges that may have decided where the unknown cards are."""
    if table.round not in table.unknown.rounds_with_unknown_cards:
        return ()
    return table.exchange_keys() if table.played >= table.seats else (table.exchange_key(0),)


def _long_deal(table: Table) -> tuple[Hashable, ...]:
    return (("long-deal", table.round),)


def _upset_hands(table: Table, *seats: int) -> tuple[Hashable, ...]:
    return tuple(("hand", table.round, seat) for seat in seats)


def _names(table: Table, seats: Iterable[int]) -> list[str]:
    return [table.conditions.players[seat] for seat in sorted(seats)]


def _deck_first(fault: Fault) -> bool:
    return fault.rule != "divinare/deck"
