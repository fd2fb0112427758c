"""Was the right sum paid for a card, or taken for a worker?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message, joined
from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.quick_checks import (
    DONT_KNOW,
    NO,
    NONE,
    YES,
    Flag,
    Interview,
    Item,
    Option,
    Question,
    QuickCheck,
    Reply,
    Sum,
    number_question,
)
from tablelog.domain.spyrium.actions import CASH, SOME_BUILDING, Purchase
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import BUILDING, CHARACTER, PATENT, Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.messages.amounts import term_label
from tablelog.domain.spyrium.messages.purchases import nearest_sum
from tablelog.domain.spyrium.price.check_purchase import MISSING_FACTS
from tablelog.domain.spyrium.price.purchase_sums import (
    Sums,
    costs_its_token,
    fact_to_settle,
    most_buildings,
    most_crowd,
    of_kind,
    patent_sets,
    patents_that_matter,
    possible_sums,
    symbols_are_assumed,
)
from tablelog.domain.spyrium.quick_checks.card_options import by_price, card_speller

_NEW, _OLD = "new", "old"
_USUAL_COUNTS = range(10)
_USUAL_SUMS = 20  # as many as fit on a phone's screen


def ask(conditions: Conditions[Figures], judge: Interview) -> Reply:
    figures = conditions.figures
    purchase = Purchase(0, card=judge.one(_which_card(conditions)))
    purchase = replace(purchase, crowd=judge.number(_how_many_workers(figures)))
    card = figures.cards.get(purchase.card or "")
    if card and card.kind == BUILDING:
        purchase = _ask_about_the_site(conditions, judge, purchase, card)
    patents = patents_that_matter(figures, purchase)
    if patents and (named := judge.one(_which_patents(figures, patents))):
        purchase = replace(purchase, patents=() if named == NONE else tuple(named.split(",")))
    if card and costs_its_token(card):
        purchase = replace(purchase, token=judge.number(_which_token(figures, purchase)))
    least = min(possible_sums(conditions, purchase))
    purchase = replace(purchase, amount=judge.number(_how_much(purchase, least)))
    return _reply(conditions, purchase)


def _which_card(conditions: Conditions[Figures]) -> Question:
    every = of_kind(conditions.figures, CHARACTER, BUILDING, PATENT)
    options = [
        Option(CASH, Message("No card: they cashed the worker for money")),
        *by_price(conditions, every),
    ]
    respell = card_speller(conditions.figures, every, CASH)
    return Question("card", Message("Which card was paid for?"), options, respell=respell)


def _how_many_workers(figures: Figures) -> Question:
    text = Message(
        "How many other workers stood around the card? Count every colour, but not the one that "
        "was taken back."
    )
    return number_question("crowd", text, _USUAL_COUNTS, possible=range(most_crowd(figures) + 1))


def _ask_about_the_site(
    conditions: Conditions[Figures], judge: Interview, purchase: Purchase, card: Card
) -> Purchase:
    figures = conditions.figures
    sites = Option(_NEW, Message("On a new site")), Option(_OLD, Message("Over an old building"))
    site = judge.one(Question("site", Message("Where was it built?"), sites))
    if site != _OLD:
        text = Message("How many buildings did they have before this one? Patents do not count.")
        possible = range(most_buildings(figures) + 1)
        count = judge.number(number_question("buildings", text, _USUAL_COUNTS, possible=possible))
        return replace(purchase, new_site=site == _NEW, buildings=count)
    if not card.symbols and not figures.guessed:
        return replace(purchase, replacing=SOME_BUILDING)

    buildings = of_kind(figures, BUILDING)
    options, respell = by_price(conditions, buildings), card_speller(figures, buildings)
    old = judge.one(Question("replacing", Message("Over which?"), options, respell=respell))
    purchase = replace(purchase, replacing=old or SOME_BUILDING)
    if old is None or symbols_are_assumed(conditions, card, figures.cards[old]):
        text = Message(
            "Look at the two real cards: do the old and the new building share a symbol?"
        )
        options = [Option(YES, Message("They share one")), Option(NO, Message("They share none"))]
        if shared := judge.one(Question("shared-symbol", text, options)):
            return replace(purchase, shared=shared == YES)
    return purchase


def _which_patents(figures: Figures, patents: Sequence[Card]) -> Question:
    options = [Option(NONE, Message("No patent counted"))]
    for some in patent_sets(patents)[1:]:
        label = Message("They {parts:and}", parts=[_how_it_counted(patent) for patent in some])
        options.append(Option(",".join(patent.id for patent in some), label))
    spell = card_speller(figures, of_kind(figures, PATENT), NONE)

    def respell(typed: str) -> str:
        """A player's other patents do not change the sum."""
        named = {spell(part.strip()) for part in typed.split(",")} - {NONE}
        if not named <= {patent.id for patent in of_kind(figures, PATENT)}:
            return typed
        return ",".join(patent.id for patent in patents if patent.id in named) or NONE

    return Question("patent", Message("Did a patent count?"), options, respell=respell)


def _how_it_counted(patent: Card) -> Message:
    facts = {"patent": card_name(patent.id), "amount": patent.power.amount}
    if patent.power.kind == cards.NO_CROWD:
        return Message("used {patent} (nothing is paid for other workers)", **facts)
    if patent.power.kind == cards.KEEP_TOKENS:
        return Message("used {patent} (a token counts as another number)", **facts)
    if patent.power.kind == cards.SITE_DISCOUNT:
        return Message("own {patent} (a new site costs £{amount} less)", **facts)
    return Message("own {patent} (£{amount} more for each worker cashed)", **facts)


def _which_token(figures: Figures, purchase: Purchase) -> Question:
    options = [Option(str(value), str(value)) for value in figures.token_values]
    powers = {figures.cards[name].power.kind for name in purchase.patents or ()}
    if cards.KEEP_TOKENS in powers:
        return Question("as", Message("What did they count the number token as?"), options)
    return Question("token", Message("Which number token did they take?"), options)


def _how_much(purchase: Purchase, least: int) -> Question:
    if purchase.card == CASH:
        text = Message("How many pounds did they take?")
    else:
        text = Message("How many pounds did they pay in all?")
    first = max(least - _USUAL_SUMS // 2, 0)
    return number_question("paid", text, range(first, first + _USUAL_SUMS))


def _reply(conditions: Conditions[Figures], purchase: Purchase) -> Reply:
    sums, stated = possible_sums(conditions, purchase), purchase.amount
    items = []
    if len(sums) == 1:
        (terms,) = sums.values()
        items = [Item(why, term_label(why), Bounds.of([amount])) for why, amount in terms]
    checked = Sum(None, items, Bounds.of(sums), stated)

    if stated is None or checked.answer == "unknown":
        headline = _cannot_tell(conditions, purchase, sums)
    elif checked.answer == "right":
        headline = Message("Right: £{due} is due.", due=stated)
    else:
        headline = _wrong(purchase, checked.total, stated)
    remarks = []
    if stated is not None and checked.answer == "wrong":
        remarks = _remarks(conditions, purchase, sums, stated)

    def lines(seats: Sequence[int]) -> list[Event]:
        return [replace(purchase, seat=seats[0])]

    return Reply(headline, [checked], lines, remarks)


def _wrong(purchase: Purchase, due: Bounds, stated: int) -> Message:
    facts = {"due": due.in_words(stated, "£"), "stated": stated}
    if purchase.card == CASH:
        return Message("Wrong: {due} is due, and they took £{stated}.", **facts)
    return Message("Wrong: {due} is due, and they paid £{stated}.", **facts)


def _cannot_tell(conditions: Conditions[Figures], purchase: Purchase, sums: Sums) -> Message:
    if len(sums) == 1:
        return Message(
            "Cannot tell without the sum that changed hands. £{due} is due.", due=min(sums)
        )
    name, settles = fact_to_settle(conditions, purchase)
    fact = Message(MISSING_FACTS[name][0])
    if settles:
        question = Message("Cannot tell. It turns on {fact}.", fact=fact)
    else:
        question = Message("Cannot tell. The first thing to settle is {fact}.", fact=fact)
    return joined([question, Message("At least £{least} is due.", least=min(sums))])


def _remarks(
    conditions: Conditions[Figures], purchase: Purchase, sums: Sums, stated: int
) -> list[Message]:
    remarks = [nearest_sum(sums, stated)] if len(sums) > 1 else []
    for name in purchase.patents or ():
        if conditions.figures.cards[name].power.kind == cards.NO_CROWD:
            others = tuple(other for other in purchase.patents or () if other != name)
            if stated in possible_sums(conditions, replace(purchase, patents=others)):
                text = Message(
                    "Nobody has to use {patent}. If they did not say so, £{stated} can be right.",
                    patent=card_name(name),
                    stated=stated,
                )
                remarks.append(text)
    wider = Conditions(conditions.edition, conditions.players, {"discount": "price-and-crowd"})
    if stated in possible_sums(wider, purchase):
        remarks.append(
            Message(
                "£{stated} can be right if your tournament takes what is left of the discount for "
                "a shared symbol off the other workers too. The rules leave that open.",
                stated=stated,
            )
        )
    return remarks


PURCHASE: QuickCheck[Figures] = QuickCheck(
    name="purchase",
    title=Message("A purchase or a cash"),
    about=Message("Was the right sum paid for a card, or taken for a worker?"),
    flags=(
        Flag("card", "CARD", "As mine-2, or with its printed price: 'mine £5'."),
        Flag("cash", "", "They took money for the worker, and no card.", implies={"card": CASH}),
        Flag("crowd", "N", "The other workers around the card, of every colour."),
        Flag("new-site", "", "The building went on a new site.", implies={"site": _NEW}),
        Flag("buildings", "N", "How many buildings they had before."),
        Flag(
            "replacing",
            "CARD",
            f"The building that it went over, or {DONT_KNOW}.",
            implies={"site": _OLD},
        ),
        Flag("shared-symbol", "yes|no", "Where the edition does not know the two cards' symbols."),
        Flag("patent", "NAME|none", "Each that counted: one that they own, or chose to use."),
        Flag("token", "N", "The number token that they took from a character."),
        Flag("as", "N", "What they counted the token as, by commerce."),
        Flag("paid", "POUNDS", "What they paid in all."),
        Flag(
            "got",
            "POUNDS",
            "What they took for the worker.",
            implies={"card": CASH},
            answers="paid",
        ),
    ),
    ask=ask,
    stated_label=Message("Changed hands"),
    unit="£",
)
