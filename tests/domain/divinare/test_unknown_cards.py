"""The solver for unknown cards, against a brute force that tries every filling."""

from functools import cache
from itertools import combinations, combinations_with_replacement

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.registry import GAMES
from tablelog.service.files.reading import parse_record
from tests.domain.building import NAMES, edition_data, header, lines

DECK = {"red": 1, "blue": 2, "green": 3, "yellow": 4}
CARDS = [colour for colour, count in DECK.items() for _ in range(count)]
# By players: the hand, and the cards given at each hand size.
SEATINGS = {2: (4, {4: 2, 2: 1}), 3: (3, {3: 2, 2: 1})}


@cache
def tiny_edition(_name):
    values = {f"{colour}__cards": count for colour, count in DECK.items()}
    values |= {f"{colour}__spaces": list(range(1, 13)) for colour in DECK}
    for seats, (hand, exchanges) in SEATINGS.items():
        values |= {f"players__{seats}__rounds": 1, f"players__{seats}__hand": hand}
        values |= {f"players__{seats}__exchanges__{size}": n for size, n in exchanges.items()}
    data = edition_data("divinare", **values)
    del data["players"]["4"], data["players"]["3"]["exchanges"]["8"]
    del data["players"]["3"]["exchanges"]["4"]
    return GAMES.editions.build(data, "tiny")


def less(hand, cards):
    """The hand without the cards, or None if it lacks one."""
    left = list(hand)
    for card in cards:
        if card not in left:
            return None
        left.remove(card)
    return tuple(left)


def after(world, seat, verb, cards, deck):
    """Every world that a line can lead to. A world is the hands, and the gifts on their way."""
    hands, gifts = world
    known = [card for card in cards if card != "?"]
    if verb == "dealt":
        for rest in combinations_with_replacement(DECK, len(cards) - len(known)):
            hand = tuple(sorted([*known, *rest]))
            if deck is None or less(deck, sum(hands, hand)) is not None:
                yield (*hands, hand), gifts
        return
    if (kept := less(hands[seat], known)) is None:
        return
    for rest in set(combinations(kept, len(cards) - len(known))):
        new = [*hands[:seat], less(kept, rest), *hands[seat + 1 :]]
        sent = (*gifts, tuple(sorted([*known, *rest]))) if verb == "give" else ()
        if len(sent) == len(hands):
            new = [tuple(sorted(hand + sent[(s + 1) % len(hands)])) for s, hand in enumerate(new)]
            sent = ()
        yield tuple(new), sent


def first_impossible(steps, deck):
    worlds = {((), ())}
    for place, step in enumerate(steps):
        worlds = {new for world in worlds for new in after(world, *step, deck)}
        if not worlds:
            return place
    return None


@st.composite
def rounds(draw):
    """A legal round with some cards hidden, and up to two miswritten."""
    seats, rng = draw(st.sampled_from(list(SEATINGS))), draw(st.randoms(use_true_random=True))
    size, exchanges = SEATINGS[seats]
    deck = rng.sample(CARDS, len(CARDS))
    hands = [[deck.pop() for _ in range(size)] for _ in range(seats)]
    steps = [(seat, "dealt", hand[:]) for seat, hand in enumerate(hands)]
    for held in range(size, 0, -1):
        gifts = [[hand.pop() for _ in range(exchanges.get(held, 0))] for hand in hands]
        steps += [(seat, "give", gift) for seat, gift in enumerate(gifts) if gift]
        for seat, hand in enumerate(hands):
            hand += gifts[(seat + 1) % seats]
            rng.shuffle(hand)
            steps.append((seat, "play", [hand.pop()]))
    for _, _, cards in rng.sample(steps, draw(st.integers(0, 2))):
        cards[0] = rng.choice(list(DECK))
    hidden = {verb: draw(st.sampled_from([0.3, 0.6, 0, 1])) for verb in ("dealt", "give")}
    for _, verb, cards in steps:
        cards[:] = ["?" if rng.random() < hidden.get(verb, 0) else card for card in cards]
    return seats, steps, draw(st.booleans())


@given(rounds())
@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=[*HealthCheck])
def test_a_round_is_illegal_from_the_first_line_that_leaves_no_filling(example):
    seats, steps, leave_out_blanks = example
    written = {
        place: f"{NAMES[seat]}: {verb} {' '.join(cards)}"
        + (f" {sum(step[1] == 'play' for step in steps[: place + 1])}" if verb == "play" else "")
        for place, (seat, verb, cards) in enumerate(steps)
        if not (leave_out_blanks and set(cards) == {"?"})
    }
    opening = header("divinare", seats, "round 1", edition="tiny")
    judgement = Judgement(parse_record(opening + lines(*written.values()), "", tiny_edition))
    place = first_impossible(steps, CARDS)
    if place is None:
        unknown = any("?" in cards for _, _, cards in steps)
        assert judgement.verdict == ("unproven" if unknown else "legal")
    else:
        deck_to_blame = first_impossible(steps[: place + 1], None) is None
        first = judgement.findings[0]
        assert judgement.verdict == "illegal"
        assert first.step == f"r1.{list(written).index(place) + 1}"
        assert first.rule == ("divinare/deck" if deck_to_blame else "divinare/card-held")
