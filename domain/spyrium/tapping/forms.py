"""Every line of Spyrium as blanks to fill in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tablelog.domain.rules.tapping import Blank, Form, Options, plainly, seat_options, who
from tablelog.domain.spyrium.actions import BONUS_CHOICES, NEW_SITE, RESIDENCE_CHOICES
from tablelog.domain.spyrium.components.cards import CHARACTER, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.messages import card_label
from tablelog.domain.spyrium.state import Table

_LOBBYING = [("lobbying", "yes"), ("without lobbying", "no")]


def forms(table: Table) -> list[Form]:
    seats = range(len(table.players))
    return [
        *_moves(table),
        *_events(table),
        _market(table),
        _workers(table),
        *(_holdings(table, seat) for seat in seats),
    ]


def _labelled(table: Table, cards: Iterable[Card]) -> Options:
    return [(card.id, card_label(table.conditions, card.id)) for card in cards]


def _word(word: str, label: str) -> Blank:
    return Blank(label, [(word, "yes")])


def _moves(table: Table) -> Iterator[Form]:
    figures, seat = table.figures, next(iter(table.movers()), None)
    owned = {name for player in table.players for name in player.buildings}
    cards = sorted(figures.cards.values(), key=lambda card: (card.id not in owned, card.id))
    buildings = _labelled(table, (card for card in cards if card.kind == "building"))
    laid = (f"{name} {c.card}" if c else name for name, c in zip(SLOTS, table.market, strict=True))
    slot = Blank("Card", list(zip(SLOTS, laid, strict=True)), empty=None)
    worker = Blank("Worker from", plainly(GAPS), "from {}", None)
    values, option = plainly(figures.token_values), Blank("Which of its uses", None, "option {}")
    as_value = Blank("Token counted as", values, "as {}")
    blanks = {
        ("Place a worker", "place"): [Blank("Gap", plainly(GAPS), empty=None)],
        ("Take money", "cash"): [slot._replace(empty=""), worker, Blank("Took £", None, "got {}")],
        ("Take a card", "activate"): [
            *(slot, worker, Blank("Paid £", None, "paid {}")),
            Blank("In place of", buildings, "replacing {}"),
            _word(NEW_SITE, "On a new site"),
            *(Blank("Token", values, "token {}"), as_value, Blank("By lobbying", _LOBBYING)),
        ],
        ("Use a building", "use"): [
            *(Blank("Building", buildings, empty=None), option),
            _word("taylorism", "Again, by taylorism"),
        ],
        ("Use the event", "event"): [
            *(Blank("In the gap", plainly(GAPS), "at {}"), Blank("On", buildings, "on {}")),
            *(option, as_value, _word("switch", "And end Phase I")),
        ],
        ("Choose", "choose"): [
            Blank("What", plainly(RESIDENCE_CHOICES + BONUS_CHOICES), empty=None)
        ],
        ("Pass", "pass"): [],
    }
    for (title, verb), own in blanks.items():
        yield Form(title, "move", [who(table.conditions.players, verb, seat), *own])


def _tokens(table: Table, cards: Iterable[Card], spot: str) -> Blank:
    values, takers = plainly(table.figures.token_values), [c.id for c in cards if c.token]
    return Blank("Its tokens", values, "({})", "(?)", ",", spot, only_after=takers)


def _events(table: Table) -> Iterator[Form]:
    events, opening = table.figures.events.values(), not (table.over or table.begun)
    lines = (("current", "This round's event", table.announced), ("future", "The next event", None))
    for word, title, known in lines:
        start, token = (known.card, ",".join(map(str, known.tokens))) if known else ("", "")
        event = Blank("Event", _labelled(table, events), empty="?", spot=word, start=start)
        tokens = _tokens(table, events, word)._replace(start=token.replace("-1", ""))
        due = opening and not table.market_laid and getattr(table, word) is None
        yield Form(title, "chance", [event, tokens], f"{word} ", due=due and not table.skipped)


def _market(table: Table) -> Form:
    every = table.figures.cards.values()
    deck = table.figures.decks[max(table.round, 1) - 1]
    cards = sorted(every, key=lambda card: (not card.copies.get(deck), card.id))
    options = [*_labelled(table, cards), ("-", "no card")]
    blanks = (
        blank
        for slot in SLOTS
        for blank in (Blank(slot, options, empty="?", spot=slot), _tokens(table, cards, slot))
    )
    due = not (table.over or table.begun or table.market_laid or table.skipped)
    return Form("The market", "chance", list(blanks), "market ", due=due)


def _workers(table: Table) -> Form:
    there = [*seat_options(table.conditions.players), ("none", "nobody")]
    gaps = (Blank(f"Workers in {gap}", there, f"{gap} {{}}", many=" ", spot=gap) for gap in GAPS)
    others = Blank("The other gaps", [(" ", "are empty")], empty="...")
    return Form("Workers in the market", "seen", [*gaps, others], "workers ", ", ")


def _holdings(table: Table, seat: int) -> Form:
    figures, spot = table.figures, f"p{seat + 1}"
    cards = sorted((c for c in figures.cards.values() if c.kind != CHARACTER), key=lambda c: c.id)
    blanks = [
        Blank("Money £", None, "money {}"),
        Blank("Spyrium", None, "spyrium {}"),
        Blank("Workers in all", None, "workers {}"),
        Blank("Workers at home", None, "available {}"),
        Blank("Residence", plainly(figures.residence), "residence {}"),
        Blank("First bonus", plainly([*BONUS_CHOICES, "none"]), "bonus {}"),
        Blank("Tokens kept", None, "tokens {}"),
        Blank("Phase", [("1", "I"), ("2", "II")], "phase {}"),
        _word("passed", "Has passed"),
    ]
    owns = Blank("Owns", [("nothing", "nothing"), *_labelled(table, cards)], "owns {}", many=" ")
    title = f"What {table.conditions.players[seat]} holds"
    return Form(
        title, "seen", [b._replace(spot=spot) for b in (*blanks, owns)], f"holds {spot} ", ", "
    )
