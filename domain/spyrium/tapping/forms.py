"""Every line of Spyrium as blanks to fill in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.messages import Message, in_context
from tablelog.domain.rules.move_interview import DONT_KNOW
from tablelog.domain.rules.tapping import (
    NOTHING,
    Blank,
    Form,
    Options,
    Pile,
    plainly,
    seat_key,
    seat_options,
    who,
)
from tablelog.domain.spyrium.actions import (
    BONUS_CHOICES,
    CASH,
    COMMERCE,
    LOBBYING,
    NEW_SITE,
    RESIDENCE_CHOICES,
    SOME_BUILDING,
    Activate,
    Cash,
    Choose,
    Pass,
    PlaceWorker,
    Purchase,
    Use,
    UseEventCard,
    is_partly_unknown,
)
from tablelog.domain.spyrium.components.cards import BUILDING, CHARACTER, PATENT, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.components.names import CHOICES, card_name
from tablelog.domain.spyrium.laying_out import tokens_due
from tablelog.domain.spyrium.messages.card_texts import card_label
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.view import card_picture

_YES = Message("yes")
NO_CARD, UNKNOWN, NOBODY, OWNS_NOTHING = "-", "?", "none", "nothing"


def forms(table: Table) -> list[Form]:
    return [
        *move_forms(table).values(),
        current_form(table),
        future_form(table),
        market_form(table),
        workers_form(table),
        *(holdings_form(table, player.seat) for player in table.players),
    ]


def _labelled(table: Table, cards: Iterable[Card]) -> Options:
    return [(card.id, card_label(table.conditions, card.id)) for card in cards]


def _named(cards: Iterable[str]) -> Options:
    return [(card, card_name(card)) for card in cards]


def _choices(*choices: str) -> Options:
    return [(choice, CHOICES[choice]) for choice in choices]


def _word(word: str, label: Message) -> Blank:
    return Blank(label, [(word, _YES)])


def _every_card(table: Table) -> list[Card]:
    return sorted(table.figures.cards.values(), key=lambda card: card.id)


def cards_by_looks(table: Table) -> list[Card]:
    """A real card prints no name, so it is found by its kind and price."""
    return sorted(_every_card(table), key=lambda card: (card.kind, card.price))


def move_forms(table: Table) -> dict[type[PlayerStep], Form]:
    def form(title: Message, verb: str, *blanks: Blank) -> Form:
        return Form(title, "move", [who(table.conditions.players, verb), *blanks])

    gaps, buildings, values = plainly(GAPS), _buildings(table), plainly(table.figures.token_values)
    slot = Blank(Message("Slot"), _slots(table), empty=None)
    worker = Blank(Message("Worker from"), gaps, "from {}", None)
    option = Blank(Message("Which of its uses"), written="option {}")
    counted_as = Blank(Message("Token counted as"), values, "as {}")
    sites = [(NEW_SITE, Message("On a new site"))]
    sites += [
        (f"replacing {old}", Message("In place of {old}", old=card_name(old)))
        for old, _ in buildings
    ]
    without = Blank(Message("Surely without"), _named([LOBBYING, COMMERCE]), "without {}", many=" ")
    return {
        PlaceWorker: form(
            Message("Place a worker"), "place", Blank(Message("Gap"), gaps, empty=None)
        ),
        Cash: form(
            Message("Take money"),
            "cash",
            slot._replace(empty=""),
            worker,
            Blank(Message("Took £"), written="got {}"),
        ),
        Activate: form(
            Message("Take a card"),
            "activate",
            slot,
            Blank(Message("Card"), _labelled(table, _every_card(table))),
            worker,
            Blank(Message("Paid £"), written="paid {}"),
            # It must be answered, since above a hole a line that names no site means a new one.
            Blank(
                Message(in_context("where", "Built")),
                [(NOTHING, Message("Nothing, or not said")), *sites],
                empty=None,
            ),
            _word("unused", Message("Of two copies, the unused one"))._replace(
                only_after=[value for value, _ in sites[1:]]
            ),
            Blank(Message("Token"), values, "token {}"),
            counted_as,
            _word(LOBBYING, Message("By lobbying")),
            without,
        ),
        Use: form(
            Message("Use a building"),
            "use",
            Blank(Message("Building"), buildings, empty=None),
            option,
            _word("taylorism", Message("Again, by taylorism")),
        ),
        UseEventCard: form(
            Message("Use the event"),
            "event",
            Blank(Message("In the gap"), gaps, "at {}"),
            Blank(Message(in_context("which building", "On")), buildings, "on {}"),
            option,
            counted_as,
            without._replace(options=_named([COMMERCE])),
            _word("switch", Message("And end Phase I")),
        ),
        Choose: form(
            Message(in_context("kind of move", "Choose")),
            "choose",
            Blank(Message("What"), _choices(*RESIDENCE_CHOICES, *BONUS_CHOICES), empty=None),
        ),
        Pass: form(Message("Pass"), "pass"),
        Purchase: form(
            Message("A purchase whose place is not known"), "purchase", *_purchase(table, sites)
        ),
    }


def _purchase(table: Table, sites: Options) -> list[Blank]:
    every = _every_card(table)
    cards = [(CASH, Message("None: money was taken")), (UNKNOWN, DONT_KNOW)]
    some_building = (f"replacing {SOME_BUILDING}", Message("In place of some building"))
    no_patent = ("none", Message(in_context("no patent", "none")))
    patents = [no_patent, *_named(card.id for card in every if card.kind == PATENT)]
    yes_or_no = [("yes", _YES), ("no", Message("no"))]
    return [
        Blank(Message("Card"), [*cards, *_labelled(table, every)], empty=None),
        Blank(Message("Other workers beside it"), written="crowd {}"),
        Blank(Message(in_context("where", "Built")), [*sites, some_building]),
        Blank(Message("Buildings owned before"), written="buildings {}"),
        Blank(Message("Old and new share a symbol"), yes_or_no, "symbol {}"),
        Blank(Message("Patents that counted"), patents, "patent {}", many=" "),
        Blank(Message("Token counted as"), plainly(table.figures.token_values), "token {}"),
        Blank(Message("Paid £"), written="paid {}"),
        Blank(Message("Took £"), written="got {}"),
    ]


def _buildings(table: Table) -> Options:
    """Those that someone owns come first."""
    owned = {name for player in table.players for name in player.buildings}
    buildings = [card for card in _every_card(table) if card.kind == BUILDING]
    return _labelled(table, sorted(buildings, key=lambda card: card.id not in owned))


def _slots(table: Table) -> Options:
    return [
        (slot, Message("{slot} {card}", slot=slot, card=card_name(laid.card)) if laid else slot)
        for slot, laid in zip(SLOTS, table.market, strict=True)
    ]


def _tokens(table: Table, cards: Iterable[Card], spot: str) -> Blank:
    values = [
        *plainly(table.figures.token_values),
        (UNKNOWN, DONT_KNOW),
        (NOTHING, Message("No more")),
    ]
    takers = [card.id for card in cards if card.token]
    return Blank(Message("Its tokens"), values, "({})", "(?)", ",", spot, only_after=takers)


def _pile(table: Table, cards: Collection[Card], left: Mapping[str, int]) -> Pile:
    return Pile(left, {card.id: tokens_due(table, card) for card in cards if card.token})


def _opening_line(table: Table, form: Form, *, is_next: bool) -> Form:
    """Out of its turn the line says what is seen, which it can only below a hole."""
    if table.over:
        return form
    if is_next and not (table.begun or table.market_laid):
        return form._replace(due=True)
    if table.unknown.skipped:
        return form._replace(kind="seen")
    return form._replace(kind="seen", skip="always")


def current_form(table: Table) -> Form:
    due = table.dealt.announced or table.current
    if due and due.card != UNKNOWN:
        likely = {due.card}
    else:
        likely = _event_cards_left(table) - {laid.card for laid in [table.future] if laid}
    form = _event_card(table, "current", Message("This round's event"), likely)
    announced = table.dealt.announced
    if form.pile and announced and not is_partly_unknown(announced):
        known = {announced.card: [str(token) for token in announced.tokens]}
        form = form._replace(pile=form.pile._replace(tokens_known=known))
    return _opening_line(table, form, is_next=table.current is None)


def future_form(table: Table) -> Form:
    form = _event_card(table, "future", Message("The next event"), _event_cards_left(table))
    return _opening_line(table, form, is_next=bool(table.current and not table.future))


def _event_cards_left(table: Table) -> set[str]:
    gone = {*table.dealt.event_cards, *(laid.card for laid in [table.current] if laid)}
    return table.figures.event_cards.keys() - gone


def _event_card(table: Table, keyword: str, title: Message, likely: Iterable[str]) -> Form:
    every = table.figures.event_cards.values()
    options = [*_labelled(table, every), (UNKNOWN, DONT_KNOW)]
    card = Blank(Message("Event"), options, empty=UNKNOWN, spot=keyword)
    pile = _pile(table, every, dict.fromkeys(sorted(likely), 1))
    return Form(title, "chance", [card, _tokens(table, every, keyword)], f"{keyword} ", pile=pile)


def cards_left(table: Table) -> Counter[str]:
    """What the deck of this round can still hold."""
    deck = table.figures.decks[max(table.round, 1) - 1]
    left = Counter(table.figures.piles[deck])
    return left - Counter(name for its_deck, name in table.dealt.cards if its_deck == deck)


def market_form(table: Table) -> Form:
    every = cards_by_looks(table)
    options = [*_labelled(table, every), (UNKNOWN, DONT_KNOW), (NO_CARD, Message("No card"))]
    blanks = []
    for slot in SLOTS:
        blanks.append(Blank(Message("{slot}", slot=slot), options, empty=UNKNOWN, spot=slot))
        blanks.append(_tokens(table, every, slot))
    lying = Counter(laid.card for laid in table.market if laid and laid.card != UNKNOWN)
    pictures = {card.id: dict(card_picture(card)) for card in every}
    pile = _pile(table, every, dict(cards_left(table) + lying))._replace(pictures=pictures)
    form = Form(Message("The market"), "chance", blanks, "market ", pile=pile)
    return _opening_line(table, form, is_next=table.current is not None)


def workers_form(table: Table) -> Form:
    owners = [*seat_options(table.conditions.players), (NOBODY, Message("nobody"))]
    blanks = [
        Blank(Message("Workers in {gap}", gap=gap), owners, f"{gap} {{}}", many=" ", spot=gap)
        for gap in GAPS
    ]
    blanks.append(Blank(Message("The other gaps"), [(NOTHING, Message("are empty"))], empty="..."))
    return Form(Message("Workers in the market"), "seen", blanks, "workers ", ", ", empty=NOBODY)


def holdings_form(table: Table, seat: int) -> Form:
    figures, spot = table.figures, seat_key(seat)
    ownable = [card for card in _every_card(table) if card.kind != CHARACTER]
    owned = [(OWNS_NOTHING, Message("nothing")), *_labelled(table, ownable)]
    blanks = [
        Blank(Message("Money £"), written="money {}"),
        Blank(Message("Spyrium"), written="spyrium {}"),
        Blank(Message("Workers in all"), written="workers {}"),
        Blank(Message("Workers at home"), written="available {}"),
        Blank(Message("Residence"), plainly(figures.residence), "residence {}"),
        Blank(Message("First bonus"), _choices(*BONUS_CHOICES, "none"), "bonus {}"),
        Blank(Message("Tokens kept"), written="tokens {}"),
        Blank(Message("Phase"), [("1", "I"), ("2", "II")], "phase {}"),
        _word("passed", Message("Has passed")),
        Blank(Message("Owns"), owned, "owns {}", many=" "),
    ]
    title = Message("What {player} holds", player=table.conditions.players[seat])
    return Form(title, "seen", [b._replace(spot=spot) for b in blanks], f"holds {spot} ", ", ")
