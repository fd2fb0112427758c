"""Hunts for the Divinare record whose unknown cards take longest to judge.

    python -m tests.benchmarks.unknown_cards [SECONDS] [SEED]

It plays legal rounds, hides some of their cards and miswrites others. It then climbs from the
slowest rounds by changing a card at a time, and times a whole game made of the slowest of all.
"""

import random
import sys
import time
from unittest.mock import patch

from tablelog.domain.divinare.hands import solver
from tablelog.domain.divinare.hands.equations import Equations
from tablelog.domain.referee.judgement import Judgement
from tablelog.service.files.reading import parse_record

NAMES = ("Ada", "Ben", "Cleo", "Dev")
DECK = {"red": 6, "blue": 8, "green": 10, "yellow": 12}
EXCHANGES = {4: {6: 3, 4: 2, 2: 1}, 3: {8: 4, 4: 2, 2: 1}}

# Seat (counted from the round's start player), verb, and cards.
Line = tuple[int, str, list[str]]


def legal_round(seats: int, rng: random.Random) -> list[Line]:
    deck = [colour for colour, count in DECK.items() for _ in range(count)]
    # Rounds that use up whole colours leave the solver the least room.
    weight = {colour: rng.choice((0.1, 1, 1)) for colour in DECK}
    deck.sort(key=lambda colour: rng.random() * weight[colour])
    dealt = rng.sample(deck[:24], 24)
    held = [dealt[seat::seats] for seat in range(seats)]
    lines = [(seat, "dealt", hand[:]) for seat, hand in enumerate(held)]
    for size in range(24 // seats, 0, -1):
        if given := EXCHANGES[seats].get(size):
            gifts = [[hand.pop() for _ in range(given)] for hand in held]
            for seat, gift in enumerate(gifts):
                lines.append((seat, "give", gift))
                held[seat - 1] += gift
        for seat, hand in enumerate(held):
            rng.shuffle(hand)
            lines.append((seat, "play", [hand.pop()]))
    return lines


def blurred(lines: list[Line], rng: random.Random, slips: int) -> list[Line]:
    hidden = {verb: rng.choice((0, 0.3, 0.6, 0.9, 1)) for verb in ("dealt", "give")}
    lines = [
        (seat, verb, ["?" if rng.random() < hidden.get(verb, 0) else card for card in cards])
        for seat, verb, cards in lines
    ]
    for _ in range(slips):
        lines = changed(lines, rng)
    return lines


def changed(lines: list[Line], rng: random.Random) -> list[Line]:
    place = rng.randrange(len(lines))
    seat, verb, cards = lines[place]
    cards = cards[:]
    cards[rng.randrange(len(cards))] = rng.choice([*DECK, *["?"] * 3 * (verb != "play")])
    return [*lines[:place], (seat, verb, cards), *lines[place + 1 :]]


def record_of(lines: list[Line], seats: int, rounds: int) -> str:
    """Each round moves on a seat, so that none is answered from the solver's cache."""
    text = ["game: divinare", f"players: {', '.join(NAMES[:seats])}"]
    for number in range(rounds):
        text.append(f"round {number + 1}")
        on_a_number: set[tuple[int, str]] = set()
        for seat, verb, cards in lines:
            line = f"{NAMES[(seat - number) % seats]}: {verb} {' '.join(cards)}"
            if verb == "play":
                on_a_number ^= {(seat, cards[0])}
                space = list(DECK).index(cards[0]) + 1 + seat
                line += f" {space if (seat, cards[0]) in on_a_number else 'centre'}"
            text.append(line)
    return "\n".join(text)


def seconds_for(lines: list[Line], seats: int, rounds: int = 1) -> float:
    record = parse_record(record_of(lines, seats, rounds))
    solver.possible.cache_clear()
    began = time.process_time()
    Judgement(record)
    return time.process_time() - began


def work_for(lines: list[Line], seats: int) -> int:
    """Nodes of the solver's search: unlike a time, the same on every run."""
    nodes, narrow = 0, Equations._narrow

    def counting(*arguments):
        nonlocal nodes
        nodes += 1
        return narrow(*arguments)

    with patch.object(Equations, "_narrow", counting):
        seconds_for(lines, seats)
    return nodes


def hunt(seats: int, slips: int, seconds: float, rng: random.Random) -> None:
    timed, began = [], time.process_time()
    while not timed or time.process_time() < began + seconds / 4:
        lines = blurred(legal_round(seats, rng), rng, slips)
        timed.append((work_for(lines, seats), lines))
    timed.sort()
    worst, lines = timed[-1]
    games = [seconds_for(lines, seats, rounds=seats)]
    while time.process_time() < began + seconds:
        other = changed(lines, rng)
        if (taken := work_for(other, seats)) >= worst:
            worst, lines = taken, other
    games.append(seconds_for(lines, seats, rounds=seats))
    print(
        f"{seats} players, {slips} slips: {len(timed)} rounds, "
        f"median {timed[len(timed) // 2][0]} nodes, most {timed[-1][0]}, climbed to {worst}; "
        f"whole game {games[0] * 1000:.0f} ms, climbed to {games[1] * 1000:.0f} ms",
        flush=True,
    )


if __name__ == "__main__":
    budget = float(sys.argv[1]) if sys.argv[1:] else 60
    luck = random.Random(sys.argv[2] if sys.argv[2:] else "1")
    for players in (4, 3):
        for miswritten in (0, 1, 4):
            hunt(players, miswritten, budget / 6, luck)
