"""Every line of Spyrium as blanks to fill in."""

from __future__ import annotations

from collections.abc import Iterable

from tablelog.domain.messages import Message
from tablelog.domain.rules.tapping import Blank, Form, Options, plainly, seat_options, who
from tablelog.domain.spyrium.actions import (
    BONUS_CHOICES,
    NEW_SITE,
    RESIDENCE_CHOICES,
    UNKNOWN_TOKEN,
    Laid,
)
from tablelog.domain.spyrium.components.cards import BUILDING, CHARACTER, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.inference.possible import movers
from tablelog.domain.spyrium.messages.card_texts import card_label
from tablelog.domain.spyrium.state.table import Table

_YES, _NO = Message("yes"), Message("no")


def forms(table: Table) -> list[Form]:
    return [
        *_moves(table),
        _event_card(
            table, "current", Message("This round's event"), table.current, table.dealt.announced
        ),
        _event_card(table, "future", Message("The next event"), table.future, None),
        _market(table),
        _workers(table),
        *(_holdings(table, player.seat) for player in table.players),
    ]


def _labelled(table: Table, cards: Iterable[Card]) -> Options:
    return [(card.id, card_label(table.conditions, card.id)) for card in cards]


def _word(word: str, label: Message) -> Blank:
    return Blank(label, [(word, _YES)])


def _moves(table: Table) -> list[Form]:
    seat = next(iter(movers(table)), None)

    def form(title: Message, verb: str, *blanks: Blank) -> Form:
        return Form(title, "move", [who(table.conditions.players, verb, seat), *blanks])

    gaps, buildings, values = plainly(GAPS), _buildings(table), plainly(table.figures.token_values)
    slot = Blank(Message("Card"), _slots(table), empty=None)
    worker = Blank(Message("Worker from"), gaps, "from {}", None)
    option = Blank(Message("Which of its uses"), None, "option {}")
    counted_as = Blank(Message("Token counted as"), values, "as {}")
    return [
        form(Message("Place a worker"), "place", Blank(Message("Gap"), gaps, empty=None)),
        form(
            Message("Take money"),
            "cash",
            slot._replace(empty=""),
            worker,
            Blank(Message("Took £"), None, "got {}"),
        ),
        form(
            Message("Take a card"),
            "activate",
            slot,
            worker,
            Blank(Message("Paid £"), None, "paid {}"),
            Blank(Message("In place of"), buildings, "replacing {}"),
            _word(NEW_SITE, Message("On a new site")),
            Blank(Message("Token"), values, "token {}"),
            counted_as,
            Blank(Message("By lobbying"), [("lobbying", _YES), ("without lobbying", _NO)]),
        ),
        form(
            Message("Use a building"),
            "use",
            Blank(Message("Building"), buildings, empty=None),
            option,
            _word("taylorism", Message("Again, by taylorism")),
        ),
        form(
            Message("Use the event"),
            "event",
            Blank(Message("In the gap"), gaps, "at {}"),
            Blank(Message("On"), buildings, "on {}"),
            option,
            counted_as,
            _word("switch", Message("And end Phase I")),
        ),
        form(
            Message("Choose"),
            "choose",
            Blank(Message("What"), plainly(RESIDENCE_CHOICES + BONUS_CHOICES), empty=None),
        ),
        form(Message("Pass"), "pass"),
    ]


def _buildings(table: Table) -> Options:
    """Those that someone owns come first."""
    owned = {name for player in table.players for name in player.buildings}
    buildings = [card for card in table.figures.cards.values() if card.kind == BUILDING]
    return _labelled(table, sorted(buildings, key=lambda card: (card.id not in owned, card.id)))


def _slots(table: Table) -> Options:
    slots = zip(SLOTS, table.market, strict=True)
    return [(slot, f"{slot} {laid.card}" if laid else slot) for slot, laid in slots]


def _tokens(table: Table, cards: Iterable[Card], spot: str) -> Blank:
    values, takers = plainly(table.figures.token_values), [c.id for c in cards if c.token]
    return Blank(Message("Its tokens"), values, "({})", "(?)", ",", spot, only_after=takers)


def _awaits_opening_lines(table: Table) -> bool:
    return not (table.over or table.begun or table.market_laid or table.unknown.skipped)


def _event_card(
    table: Table, keyword: str, title: Message, shown: Laid | None, expected: Laid | None
) -> Form:
    every = table.figures.event_cards.values()
    card = Blank(Message("Event"), _labelled(table, every), empty="?", spot=keyword)
    tokens = _tokens(table, every, keyword)
    if expected:
        known = [str(token) for token in expected.tokens if token != UNKNOWN_TOKEN]
        card, tokens = card._replace(start=expected.card), tokens._replace(start=",".join(known))
    due = shown is None and _awaits_opening_lines(table)
    return Form(title, "chance", [card, tokens], f"{keyword} ", due=due)


def _market(table: Table) -> Form:
    deck = table.figures.decks[max(table.round, 1) - 1]
    every = sorted(table.figures.cards.values(), key=lambda c: (not c.copies.get(deck), c.id))
    options = [*_labelled(table, every), ("-", Message("no card"))]
    blanks = []
    for slot in SLOTS:
        blanks.append(Blank(Message("{slot}", slot=slot), options, empty="?", spot=slot))
        blanks.append(_tokens(table, every, slot))
    return Form(
        Message("The market"), "chance", blanks, "market ", due=_awaits_opening_lines(table)
    )


def _workers(table: Table) -> Form:
    owners = [*seat_options(table.conditions.players), ("none", Message("nobody"))]
    blanks = [
        Blank(Message("Workers in {gap}", gap=gap), owners, f"{gap} {{}}", many=" ", spot=gap)
        for gap in GAPS
    ]
    blanks.append(Blank(Message("The other gaps"), [(" ", Message("are empty"))], empty="..."))
    return Form(Message("Workers in the market"), "seen", blanks, "workers ", ", ")


def _holdings(table: Table, seat: int) -> Form:
    figures, spot = table.figures, f"p{seat + 1}"
    ownable = sorted((c for c in figures.cards.values() if c.kind != CHARACTER), key=lambda c: c.id)
    owned = [("nothing", Message("nothing")), *_labelled(table, ownable)]
    blanks = [
        Blank(Message("Money £"), None, "money {}"),
        Blank(Message("Spyrium"), None, "spyrium {}"),
        Blank(Message("Workers in all"), None, "workers {}"),
        Blank(Message("Workers at home"), None, "available {}"),
        Blank(Message("Residence"), plainly(figures.residence), "residence {}"),
        Blank(Message("First bonus"), plainly([*BONUS_CHOICES, "none"]), "bonus {}"),
        Blank(Message("Tokens kept"), None, "tokens {}"),
        Blank(Message("Phase"), [("1", "I"), ("2", "II")], "phase {}"),
        _word("passed", Message("Has passed")),
        Blank(Message("Owns"), owned, "owns {}", many=" "),
    ]
    title = Message("What {player} holds", player=table.conditions.players[seat])
    return Form(title, "seen", [b._replace(spot=spot) for b in blanks], f"holds {spot} ", ", ")
