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
    card_names,
)
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.viewers import EVERYTHING


def check(table: Table, step: StepEvent, strict: bool) -> Sequence[Fault]:
    if isinstance(step, Play):
        return check_play(table, step, strict)
    if isinstance(step, Give):
        return _check_give(table, step, strict)
    assert isinstance(step, Dealt)
    return _check_deal(table, step)


def _upset_hands(table: Table, *seats: int) -> tuple[Hashable, ...]:
    return tuple(("hand", table.round, seat) for seat in seats)


def _names(table: Table, seats: Iterable[int]) -> list[str]:
    return [table.conditions.players[seat] for seat in sorted(seats)]


def _check_deal(table: Table, step: Dealt) -> list[Fault]:
    if table.begun or step.seat not in table.undealt:
        late = ("late-deal", table.round)
        case, traces = ("deal-late", (late,)) if table.begun else ("deal-twice", ())
        return [Fault("divinare/deal", case, {}, leaves=traces, follows=traces)]
    faults = []
    count, due = sum(step.cards), table.seating.hand
    if count != due:
        long_deal = (("long-deal", table.round),) if count > due else ()
        faults.append(
            Fault(
                "divinare/deal",
                "deal-count",
                {"count": count, "due": due},
                rests_on=(f"{table.seating.key}.hand",),
                leaves=long_deal or _upset_hands(table, step.seat),
            )
        )
    return faults + _deck_faults(table, holding.dealt_overflow(table, step.cards))


def _deck_faults(table: Table, colours: frozenset[int]) -> list[Fault]:
    def fault(case: str, keys: Iterable[str], **facts: object) -> Fault:
        rests_on, follows = tuple(f"{key}.cards" for key in keys), (("long-deal", table.round),)
        return Fault("divinare/deck", case, facts, rests_on, (), follows, seen_by=EVERYTHING)

    if not colours:
        return []
    deck = table.figures.deck
    if len(colours) > 1 and colours == holding.ALL_COLOURS - table.overfull:
        return [fault("deck-whole", COLOURS, cards=sum(deck))]
    return [fault("deck", [COLOURS[c]], colour=COLOURS[c], cards=deck[c]) for c in sorted(colours)]


def _unwritten_gives(table: Table) -> tuple[str, ...]:
    """The edition's exchanges that may have decided where the unknown cards are."""
    if table.round not in table.veiled_rounds:
        return ()
    return table.exchange_keys() if table.played >= table.seats else (table.exchange_key(0),)


def _holding_faults(table: Table, step: Give | Play) -> list[Fault]:
    short_of = holding.overflow(table, step)
    if short_of is not None:
        faults, deck = _deck_faults(table, short_of), table.figures.deck
        if isinstance(step, Play) and table.counts[step.colour] >= deck[step.colour]:
            return faults  # the board alone shows it, whoever held what
        return [f._replace(rests_on=f.rests_on + _unwritten_gives(table)) for f in faults]
    hand, giving = table.hands[step.seat], isinstance(step, Give)
    case = "held-none" if not any(hand) else "held-impossible" if hand[UNKNOWN] else "held"
    facts = {
        "verb": "gives" if giving else "plays",
        "cards": card_names(holding.cards_in(step)),
        "hand": card_names(hand),
    }
    affected = (step.seat, table.right_of(step.seat)) if giving else (step.seat,)
    return [
        Fault(
            "divinare/card-held",
            case,
            facts,
            rests_on=_unwritten_gives(table),
            leaves=_upset_hands(table, *affected),
            follows=_upset_hands(table, step.seat) + unsettled(table),
            seen_by=step.seat,
        )
    ]


def _check_give(table: Table, step: Give, strict: bool) -> list[Fault]:
    if table.lost:
        return []
    if strict and table.undealt:
        return [Fault("divinare/exchange", "undealt", {"waiting": _names(table, table.undealt)})]
    if not table.to_give or table.gifts[step.seat] is not None:
        return [_stray_give(table, step)]
    if table.undealt:
        table = table.copy()
        holding.fill_in_deals(table)
    faults, count = [], sum(step.cards)
    if count == table.to_give and holding.surely_holds(table.hands[step.seat], step.cards):
        return []
    if count != table.to_give:
        faults.append(
            Fault(
                "divinare/give-count",
                "give-count",
                {"count": count, "due": table.to_give},
                rests_on=(table.exchange_key(table.played),),
                leaves=_upset_hands(table, step.seat, table.right_of(step.seat)),
                follows=_upset_hands(table, step.seat)
                if count == sum(table.hands[step.seat])
                else (),
            )
        )
    return sorted(faults + _holding_faults(table, step), key=_deck_first)


def _stray_give(table: Table, step: Give) -> Fault:
    exchanges = table.seating.exchanges
    if table.played in exchanges:
        return Fault("divinare/exchange", "give-twice", {}, follows=unsettled(table))
    same_moment = ("stray-give", table.round, table.played)
    return Fault(
        "divinare/exchange",
        "give-closed",
        {"played": table.played, "opens": sorted(exchanges), "due": _names(table, [table.turn])[0]},
        rests_on=table.exchange_keys(),
        # If the cards did change hands, the neighbour goes on to use cards that seem not held.
        leaves=(same_moment, *_upset_hands(table, table.right_of(step.seat))),
        follows=(same_moment, *unsettled(table)),
    )


def _deck_first(fault: Fault) -> bool:
    return fault.rule != "divinare/deck"


def check_play(table: Table, step: Play, strict: bool) -> list[Fault]:
    faults = []
    seat, colour, space = step.seat, step.colour, step.space
    if (table.undealt or table.to_give) and not table.lost:
        if strict:
            case = "undealt" if table.undealt else "play-early"
            waiting = _names(table, table.undealt or table.to_move())
            return [Fault("divinare/exchange", case, {"waiting": waiting})]
        table = table.copy()
        holding.fill_in_deals(table)
        holding.fill_in_gives(table, None)
    if seat != table.turn and table.turn_known:
        upset = (("turn", table.round, table.upset_at or table.played + 1),)
        due = table.conditions.players[table.turn]
        faults.append(Fault("divinare/turn", "turn", {"due": due}, (), upset, upset))
    if colour == UNKNOWN:
        return faults
    if table.lost:
        full = table.counts[colour] >= table.figures.deck[colour]
        faults[:0] = _deck_faults(table, frozenset([colour] * full) - table.overfull)
    elif not table.hands[seat][colour]:
        faults = sorted(faults + _holding_faults(table, step), key=_deck_first)
    tokens = table.tokens[colour]
    if space != UNKNOWN_SPACE and (
        space == tokens[seat]
        or (
            space is not None
            and (space in tokens or space not in table.figures.boards[colour].spaces)
        )
    ):
        faults.append(_token_fault(table, step))
    return faults


def _token_fault(table: Table, step: Play) -> Fault:
    tokens, spaces = table.tokens[step.colour], table.figures.boards[step.colour].spaces
    colour = COLOURS[step.colour]
    free: list[int | str] = [space for space in spaces if space not in tokens]
    facts = {
        "colour": colour,
        "space": "the centre" if step.space is None else step.space,
        "free": free if tokens[step.seat] is None else [*free, "the centre"],
    }
    strayed = (("strayed", table.round, step.colour, step.seat),)
    if step.space is not None and step.space not in spaces:
        return Fault("divinare/no-such-space", "no-space", facts, (f"{colour}.spaces",), strayed)
    if step.space == tokens[step.seat]:
        if (step.colour, step.seat) in table.strayed:
            return Fault("divinare/must-move", "must-move", facts, follows=strayed)
        return Fault("divinare/must-move", "must-move", facts, follows=unsettled(table))
    there = _names(table, (seat for seat, space in enumerate(tokens) if space == step.space))
    return Fault("divinare/space-taken", "space-taken", {**facts, "there": there})


def unsettled(table: Table) -> tuple[Hashable, ...]:
    return (("turn", table.round, table.upset_at),) if table.upset_at else ()
