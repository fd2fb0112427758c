"""Is a final total right?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Score
from tablelog.domain.messages import Message, joined, template
from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.quick_checks import (
    Flag,
    Interview,
    Item,
    Question,
    QuickCheck,
    Reply,
    Sum,
    number_question,
)
from tablelog.domain.spyrium.actions import Holds
from tablelog.domain.spyrium.components.cards import (
    BUILDING,
    MONEY,
    PATENT,
    RESIDENCE,
    SPYRIUM,
    WORKERS,
    Card,
)
from tablelog.domain.spyrium.components.figures import SEATS, Figures
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.messages.card_texts import card_label
from tablelog.domain.spyrium.price.purchase_sums import of_kind
from tablelog.domain.spyrium.quick_checks.card_options import by_price, card_option, card_speller
from tablelog.domain.spyrium.scoring import count_of_buildings, least_count, points_for_count
from tablelog.domain.spyrium.state.unknowns import TOKENS

# By what a patent counts: the question, and the fact when it is missing.
_COUNTS = {
    MONEY: (template("How many pounds has {player} left?"), template("{player}'s money")),
    SPYRIUM: (template("How much spyrium has {player} left?"), template("{player}'s spyrium")),
    WORKERS: (template("How many workers does {player} own?"), template("{player}'s workers")),
    RESIDENCE: (
        template("Which number is {player} on, on the residence track?"),
        template("{player}'s residence"),
    ),
    TOKENS: (
        template("How many number tokens has {player} kept?"),
        template("the number tokens that {player} has kept"),
    ),
}
_USUAL_COUNTS = range(15)


class _Seen(NamedTuple):
    """Of one player at the end. None is not known."""

    seat: int
    track: int | None
    buildings: list[Card] | None
    patents: list[Card] | None
    counts: dict[str, int | None]  # of what those patents count
    signed: int | None


def ask(conditions: Conditions[Figures], judge: Interview) -> Reply:
    taken: Counter[str] = Counter()
    players = []
    for seat in range(len(conditions.players)):
        seen = _ask_about(conditions, judge, seat, taken)
        taken.update(card.id for card in (*(seen.buildings or ()), *(seen.patents or ())))
        players.append(seen)
    sums = [_sum(conditions, seen, taken) for seen in players]

    def lines(seats: Sequence[int]) -> list[Event]:
        return _lines(conditions, players, seats)

    return Reply(_headline(conditions, players, sums), sums, lines)


def _ask_about(
    conditions: Conditions[Figures], judge: Interview, seat: int, taken: Counter[str]
) -> _Seen:
    figures, player = conditions.figures, conditions.players[seat]

    def cards_of(name: str, kind: str, text: Message) -> list[Card] | None:
        every = of_kind(figures, kind)
        if kind == BUILDING:
            options = by_price(conditions, every)
        else:
            options = [card_option(conditions, card) for card in every]
        left = [option._replace(most=option.most - taken[option.value]) for option in options]
        respell = card_speller(figures, every)
        named = judge.several(Question(name, text, left, seat, several=True, respell=respell))
        return None if named is None else [figures.cards[card] for card in named]

    text = Message(
        "How many points had {player} on the track, before buildings and patents were added?",
        player=player,
    )
    track = judge.number(number_question("track", text, (), seat))
    buildings = cards_of(
        "buildings", BUILDING, Message("Which buildings has {player}?", player=player)
    )
    patents = cards_of("patents", PATENT, Message("Which patents has {player}?", player=player))
    counts = {}
    for counted in dict.fromkeys(patent.ending.counts for patent in patents or ()):
        if counted in _COUNTS:
            counts[counted] = judge.number(_how_many(figures, counted, seat, player))
    text = Message("Which total was signed for {player}?", player=player)
    signed = judge.number(number_question("signed", text, (), seat))
    return _Seen(seat, track, buildings, patents, counts, signed)


def _how_many(figures: Figures, counted: str, seat: int, player: str) -> Question:
    text = Message(_COUNTS[counted][0], player=player)
    if counted == RESIDENCE:
        # The track's middle spaces may be estimates, so any number between its ends is taken.
        numbers = range(figures.residence[0], figures.residence[-1] + 1)
        return number_question(counted, text, figures.residence, seat, numbers)
    if counted == WORKERS:
        numbers = range(figures.workers, figures.most_workers + 1)
        return number_question(counted, text, numbers, seat, numbers)
    return number_question(counted, text, _USUAL_COUNTS, seat)


def _sum(conditions: Conditions[Figures], seen: _Seen, taken: Counter[str]) -> Sum:
    figures = conditions.figures
    track = Bounds(0) if seen.track is None else Bounds.of([seen.track])
    items = [Item("track", Message("On the track"), track)]

    def still_free(kind: str) -> list[Card]:
        every = of_kind(figures, kind)
        return [card for card in every for _ in range(sum(card.copies.values()) - taken[card.id])]

    if seen.buildings is None:
        most = sum(card.points for card in still_free(BUILDING))
        items.append(Item("buildings", Message("Buildings"), Bounds(0, most)))
    for card in seen.buildings or ():
        label = card_label(conditions, card.id, brief=True)
        items.append(Item(card.id, label, Bounds.of([card.points])))
    if seen.patents is None:
        most = len(still_free(PATENT)) * figures.most_patent_points
        items.append(Item("patents", Message("Patents"), Bounds(0, most)))
    items += [_patent_item(figures, seen, patent) for patent in seen.patents or ()]

    least = sum(item.amount.least or 0 for item in items)
    most = sum(item.amount.most or 0 for item in items)
    return Sum(seen.seat, items, Bounds(least, None if seen.track is None else most), seen.signed)


def _patent_item(figures: Figures, seen: _Seen, patent: Card) -> Item:
    counted = patent.ending.counts
    if counted in _COUNTS or seen.buildings is None:
        count = seen.counts.get(counted)
    else:
        count = count_of_buildings(patent, seen.buildings)
    if count is None:
        least = points_for_count(figures, patent, least_count(figures, patent))
        label = Message("{patent}, not counted", patent=card_name(patent.id))
        return Item(patent.id, label, Bounds(least, figures.most_patent_points))
    points = points_for_count(figures, patent, count)
    label = Message(_COUNTED_LABELS[counted], patent=card_name(patent.id), count=count)
    if points < count // patent.ending.per * patent.ending.points:
        label = Message("{counted}, at most {most}", counted=label, most=points)
    return Item(patent.id, label, Bounds.of([points]))


_COUNTED_LABELS = {
    MONEY: template("{patent}, for £{count}"),
    SPYRIUM: template("{patent}, for {count} spyrium"),
    WORKERS: template("{patent}, for {count} workers"),
    RESIDENCE: template("{patent}, for residence {count}"),
    TOKENS: template("{patent}, for tokens kept: {count}"),
    "buildings": template("{patent}, for buildings: {count}"),
    "printed": template("{patent}, for points printed on its buildings: {count}"),
}


def _headline(
    conditions: Conditions[Figures], players: Sequence[_Seen], sums: Sequence[Sum]
) -> Message:
    wrong = [
        Message(
            "{player} has {total}, not the {signed} that was signed",
            player=conditions.name(each.seat),
            total=each.total.in_words(each.stated),
            signed=each.stated,
        )
        for each in sums
        if each.stated is not None and each.answer == "wrong"
    ]
    verdicts = [Message("Wrong: {totals:semicolons}.", totals=wrong)] if wrong else []
    for seen, each in zip(players, sums, strict=True):
        if each.answer == "unknown":
            name = conditions.players[seen.seat]
            facts = {"fact": _missing(name, seen), "player": name}
            if wrong:
                text = Message("The total of {player} cannot be told without {fact}.", **facts)
            else:
                text = Message("Cannot tell without {fact}.", **facts)
            return joined([*verdicts, text])
    if wrong:
        return verdicts[0]
    if len(sums) == 1:
        return Message("Right: the total is {total}.", total=sums[0].stated)
    return Message("Right: each signed total is correct.")


def _missing(player: str, seen: _Seen) -> Message:
    if seen.track is None:
        return Message("{player}'s points on the track", player=player)
    if seen.buildings is None:
        return Message("{player}'s buildings", player=player)
    if seen.patents is None:
        return Message("{player}'s patents", player=player)
    for counted, count in seen.counts.items():
        if count is None:
            return Message(_COUNTS[counted][1], player=player)
    return Message("the total that was signed for {player}", player=player)


def _lines(
    conditions: Conditions[Figures], players: Sequence[_Seen], seats: Sequence[int]
) -> list[Event]:
    track = [(seats[seen.seat], seen.track) for seen in players if seen.track is not None]
    lines: list[Event] = [Score(tuple(sorted(track)))] if track else []
    for seen in players:
        if seen.buildings is not None and seen.patents is not None:
            owns = tuple(card.id for card in (*seen.buildings, *seen.patents))
            counts: dict[str, Any] = seen.counts
            lines.append(Holds(seats[seen.seat], owns=owns, **counts))
        elif seen.buildings or seen.patents:
            raise TablelogError(
                Message(
                    "A record lists a player's buildings and patents together. To keep this "
                    "check, give both for {player}, or neither.",
                    player=conditions.players[seen.seat],
                )
            )
    return lines


FINAL: QuickCheck[Figures] = QuickCheck(
    name="final",
    title=Message("A final total"),
    about=Message("Do the track, the buildings and the patents add up to what was signed?"),
    flags=(
        Flag("track", "POINTS", "On the track, before buildings and patents.", True),
        Flag("buildings", "CARDS|none", "As 'palace, mine £5, workshop-1'.", True),
        Flag("patents", "CARDS|none", "As 'crane, lobbying'.", True),
        Flag(MONEY, "POUNDS", "What is left, if a patent counts it.", True),
        Flag(SPYRIUM, "N", "What is left, if a patent counts it.", True),
        Flag(WORKERS, "N", "All that are owned, if a patent counts them.", True),
        Flag(RESIDENCE, "N", "The number on that track, if a patent counts it.", True),
        Flag(TOKENS, "N", "The number tokens kept, if a patent counts them.", True),
        Flag("signed", "POINTS", "The total on the sheet.", True),
    ),
    ask=ask,
    stated_label=Message("Signed"),
    most_players=SEATS[-1],
    left_of=lambda old, new, _: None if old.seat == new.seat else old,
    moment="end of the game",
)
