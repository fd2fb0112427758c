"""`board` and `turn` lines, and rounds known only from their boards or their scores."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from tablelog.domain.divinare import printed
from tablelog.domain.divinare.actions import COLOURS, NOT_KNOWN, UNKNOWN_SPACE, BoardSeen
from tablelog.domain.divinare.messages import card_count
from tablelog.domain.divinare.partial import holes
from tablelog.domain.divinare.partial.printed_faults import take_printed
from tablelog.domain.divinare.scoring import close_round, rescore
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import Sighting, TurnSeen
from tablelog.domain.messages import Message
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault


def compare(table: Table, seen: Sighting, effects: Effects) -> list[Fault]:
    if isinstance(seen, TurnSeen):
        return _compare_turn(table, seen.seat)
    assert isinstance(seen, BoardSeen)
    _recall_off_board_tokens(table, seen)
    if faults := _contradiction(table, seen):
        return faults
    if table.board_is_known(seen.colour):
        if seen.shows_components:
            faults = take_printed(table, seen)
            if table.over:
                rescore(table, None)
        return faults
    if faults := _impossible_count(table, seen):
        return faults
    faults = _lay_out(table, seen)
    if table.over:
        rescore(table, effects)
    else:
        holes.catch_up(table, effects)
    return faults


def _recall_off_board_tokens(table: Table, seen: BoardSeen) -> None:
    """A token that only the estimate has sent to the centre stands where its space is shown."""
    spaces = dict(seen.tokens)
    for seat, _ in seen.marks:
        token = seen.colour, seat
        is_new = spaces[seat] not in table.figures.boards[seen.colour].spaces
        if token in table.traces.off_board and is_new and _can_stand(table, seen, seat):
            table.tokens[seen.colour][seat] = UNKNOWN_SPACE
            table.traces.off_board -= {token}


def _can_stand(table: Table, seen: BoardSeen, seat: int) -> bool:
    """Whoever gives the mark under a token has seen its space, and that outweighs an estimate."""
    space = dict(seen.tokens)[seat]
    if table.has_space(seen.colour, space):
        return True
    is_estimate = printed.is_estimate(table.conditions, printed.spaces_key(seen.colour))
    return is_estimate and seat in dict(seen.marks) and space >= printed.LOWEST_NUMBER


def _compare_turn(table: Table, seat: int) -> list[Fault]:
    names = table.conditions.players
    if table.unknown.turn:
        table.turn, table.unknown.turn = seat, False
    if table.over or seat == table.turn:
        return []
    return [
        Fault("record/position", "turn-seen", {"named": names[seat], "due": [names[table.turn]]})
    ]


def _board_in_words(
    table: Table, count: int, extra: int, tokens: Sequence[tuple[int, int]]
) -> Message:
    if count == NOT_KNOWN:
        cards = Message("an unknown number of cards")
    elif not extra:
        cards = card_count(count)
    elif table.unknown.after_skip:
        cards = Message("at least {cards}", cards=card_count(count))
    else:
        cards = Message("{least} to {most} cards", least=count, most=count + extra)
    if not tokens:
        return Message("{cards}, with no token on a number", cards=cards)
    placed = [
        Message("{player} on {space}", player=table.conditions.players[seat], space=space)
        for seat, space in tokens
    ]
    return Message("{cards}, with {tokens:and}", cards=cards, tokens=placed)


def _contradiction(table: Table, seen: BoardSeen) -> list[Fault]:
    """Where the stated board differs from what the steps are known to give."""
    count, extra = table.counts[seen.colour], table.unknown.extra_cards[seen.colour]
    spaces = table.tokens[seen.colour]
    tokens = [(seat, n) for seat, n in enumerate(spaces) if n is not None and n >= 0]
    stated = {(seat, space) for seat, space in seen.tokens if spaces[seat] != UNKNOWN_SPACE}
    differing = frozenset(token for token in tokens if seen.shows(token[0])) ^ stated
    count_fits = seen.count == NOT_KNOWN or count <= seen.count <= count + extra
    if count_fits and not differing:
        return []
    same_again = ("board", table.round, seen.colour, seen.count - count, differing)
    follows: list[Hashable] = [same_again]
    seats = {seat for seat, _ in differing}
    if count_fits and all((seen.colour, seat) in table.traces.off_board for seat in seats):
        follows += [("off-board", table.round, seen.colour, seat) for seat in seats]
    facts = {
        "colour": COLOURS[seen.colour],
        "stated": _board_in_words(table, seen.count, 0, seen.tokens),
        "replayed": _board_in_words(table, count, extra, tokens),
    }
    return [Fault("record/position", "board", facts, leaves=(same_again,), follows=tuple(follows))]


def _too_many_tokens(seen: BoardSeen) -> list[Fault]:
    moved = len(seen.tokens)
    if seen.count == NOT_KNOWN or moved <= seen.count:
        return []
    facts = {"colour": COLOURS[seen.colour], "count": seen.count, "tokens": moved}
    return [Fault("record/position", "board-tokens", facts, firm=True)]


def _impossible_count(table: Table, seen: BoardSeen) -> list[Fault]:
    """A count that the deck or the other boards do not allow."""
    if seen.count == NOT_KNOWN:
        return []
    if seen.count > table.figures.deck[seen.colour]:
        return [_deck_fault(table, seen.colour)]
    least = sum(table.counts) - table.counts[seen.colour] + seen.count
    most = least + sum(table.unknown.extra_cards) - table.unknown.extra_cards[seen.colour]
    limit = table.seating.plays if table.unknown.after_skip else table.played
    if least <= limit and most >= table.played:
        return []
    played = limit if least > limit else table.played
    sums = {"colour": COLOURS[seen.colour], "count": seen.count, "played": played}
    return [Fault("divinare/deck", "board-sum", sums, (f"{table.seating.key}.hand",))]


def _deck_fault(table: Table, colour: int) -> Fault:
    facts = {"colour": COLOURS[colour], "in_deck": table.figures.deck[colour]}
    return Fault("divinare/deck", "deck", facts, rests_on=(f"{COLOURS[colour]}.cards",))


def take_as_stated(
    table: Table, sightings: Sequence[Sighting], effects: Effects
) -> list[list[Fault]]:
    table.unknown.extra_cards = (table.seating.plays,) * len(COLOURS)
    table.tokens = [[UNKNOWN_SPACE] * table.seats for _ in COLOURS]
    taken: list[BoardSeen] = []
    faults: list[list[Fault]] = []
    for seen in sightings:
        if not isinstance(seen, BoardSeen) or seen in taken:
            faults.append([])
        elif any(seen.colour == other.colour for other in taken) and (
            contradiction := _contradiction(table, seen)
        ):
            faults.append(contradiction)
        else:
            faults.append(_count_faults(table, seen) + _lay_out(table, seen))
            taken.append(seen)
    if len({seen.colour for seen in taken}) == len(COLOURS):
        close_round(table, effects)
    else:
        table.over, table.cards.to_give = True, 0
        table.unknown.partly_seen_rounds += (table.boards_now(),)
        forget(table)
    return faults


def _lay_out(table: Table, seen: BoardSeen) -> list[Fault]:
    """Fills in what is not known. The line contradicts nothing that is."""
    faults = _too_many_tokens(seen)
    if seen.count != NOT_KNOWN:
        table.counts[seen.colour] = seen.count
        extra_cards = list(table.unknown.extra_cards)
        extra_cards[seen.colour] = 0
        table.unknown.extra_cards = tuple(extra_cards)
    colour, tokens = COLOURS[seen.colour], table.tokens[seen.colour]
    spaces, names = table.figures.boards[seen.colour].spaces, table.conditions.players
    # Where the steps put two tokens on one space, the fault is the step's and was found there.
    new = [seat for seat, space in enumerate(tokens) if space == UNKNOWN_SPACE and seen.shows(seat)]
    for seat in new:
        tokens[seat] = None
    for seat, space in seen.tokens:
        if seat not in new:
            continue
        facts = {"colour": colour, "space": space, "owner": names[seat], "spaces": spaces}
        if not _can_stand(table, seen, seat):
            rests_on = (f"{colour}.spaces",)
            faults.append(Fault("divinare/no-such-space", "seen-no-space", facts, rests_on))
            table.traces.off_board |= {(seen.colour, seat)}
            continue
        if space in tokens:
            facts["there"] = names[tokens.index(space)]
            faults.append(Fault("divinare/space-taken", "seen-space-taken", facts))
        tokens[seat] = space
    return sorted(faults + take_printed(table, seen), key=lambda fault: fault.rule)


def _count_faults(table: Table, seen: BoardSeen) -> list[Fault]:
    """The sum is at fault on the first line after which the other boards cannot make it up."""
    deck, due, extra_cards = table.figures.deck, table.seating.plays, table.unknown.extra_cards
    if seen.count == NOT_KNOWN or not extra_cards[seen.colour]:
        return []
    if seen.count > deck[seen.colour]:
        return [_deck_fault(table, seen.colour)]

    def can_add_up(counts: dict[int, int]) -> bool:
        total = sum(counts.values())
        return total <= due <= total + sum(n for c, n in enumerate(deck) if c not in counts)

    above = {colour: n for colour, n in enumerate(table.counts) if not extra_cards[colour]}
    counts = {**above, seen.colour: seen.count}
    already_found = not can_add_up(above) or any(n > deck[c] for c, n in above.items())
    if already_found or can_add_up(counts):
        return []
    facts = {"count": sum(counts.values()), "due": due}
    case = "board-total" if len(counts) == len(COLOURS) else "board-total-so-far"
    return [Fault("divinare/deck", case, facts, (f"{table.seating.key}.hand",))]


def forget(table: Table) -> None:
    table.scores.totals = [None] * table.seats


def trust_total(table: Table, seat: int, total: int) -> None:
    table.scores.totals[seat] = total
    table.scores.trusted += ((table.round, seat, total),)
