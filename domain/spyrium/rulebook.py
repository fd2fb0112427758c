"""Spyrium's rule ids, in the order of one step's faults, and what a check can lack."""

from tablelog.domain.messages import Message, template
from tablelog.domain.rules.faults import Rule
from tablelog.domain.rules.unchecked import Need

_SHEET = Message("Roland Winner's quick rules for Spyrium (H@LL9000, 2014)")
_CARDS = Message("{source}; the cards' figures are the edition's", source=_SHEET)

RULES = {
    "spyrium/setup": Rule(
        Message(
            "Before a round's first action come its current event, its future event (which may be "
            "left out) and its market, once each and in that order."
        ),
        Message("What there is. A doubled line is ignored, and a missing one is taken as unknown."),
        _SHEET,
    ),
    "spyrium/event-deck": Rule(
        Message(
            "Each event comes once, and the future event becomes the next current one, token and "
            "all."
        ),
        Message("The event as written."),
        _SHEET,
    ),
    "spyrium/deck": Rule(
        Message("A market is dealt from its round's deck, which holds only so many of each card."),
        Message("The market as written."),
        _CARDS,
    ),
    "spyrium/token-count": Rule(
        Message(
            "A building or event that takes tokens gets one; a character, one fewer than there "
            "are players. Each shows a value that the bag holds."
        ),
        Message("The tokens as written. A building or event counts its first, or 0."),
        _CARDS,
    ),
    "spyrium/choice": Rule(
        Message(
            "A residence effect and the first bonus are chosen straight after the action that "
            "brings them, in that order, and at no other time."
        ),
        Message(
            "A skipped choice lapses, and with the first bonus the second. A stray one is ignored."
        ),
        Message("published rules"),
    ),
    "spyrium/turn": Rule(
        Message("Those who have not passed take one action each, clockwise."),
        Message(
            "The action as written. The turn moves on from that player; a pass stays in force."
        ),
        _SHEET,
    ),
    "spyrium/phase": Rule(
        Message(
            "A player places workers only in Phase I, which their first cash, activation, use, "
            "pass or switch ends."
        ),
        Message("The worker placed, and the player still in Phase II."),
        _SHEET,
    ),
    "spyrium/event-used": Rule(
        Message("Each player may use the event once a round."),
        Message("The effect taken."),
        _SHEET,
    ),
    "spyrium/empty-gap": Rule(
        Message("A worker is placed in a gap that touches at least one card."),
        Message("The worker there."),
        _SHEET,
    ),
    "spyrium/no-worker": Rule(
        Message(
            "Cashing and activating take back a worker of the player's own from the named gap."
        ),
        Message("The action, with no worker taken back."),
        _SHEET,
    ),
    "spyrium/card": Rule(
        Message(
            "The named slot holds the named card and touches the gap. A cash names a slot "
            "whenever the gap touches a card."
        ),
        Message("The card in the slot, if there is one; else only the worker taken back."),
        _SHEET,
    ),
    "spyrium/building": Rule(
        Message(
            "A player uses or replaces only a building of their own. Only a building with a use "
            "can be used, and only a building can replace one."
        ),
        Message("A new site for a building. A use has no effect."),
        _CARDS,
    ),
    "spyrium/building-used": Rule(
        Message(
            "A building is used once a round. A patent or event that uses one again needs a used "
            "one."
        ),
        Message("The use as written."),
        _SHEET,
    ),
    "spyrium/patent": Rule(
        Message(
            "Lobbying, taylorism and counting a token as another value each need their patent, "
            "and work once a round."
        ),
        Message("The benefit as written."),
        Message("Board Game Arena's help page for Spyrium"),
    ),
    "spyrium/token": Rule(
        Message(
            "A player takes a token that lies on the card, counts it only as a value that the bag "
            "holds, and names none where none is used."
        ),
        Message("The value as written, or 0 if none is."),
        _CARDS,
    ),
    "spyrium/option": Rule(
        Message(
            "Of several options the player names one that exists, and the gap or building that "
            "they name fits the event."
        ),
        Message("The turn taken, with no effect."),
        _CARDS,
    ),
    "spyrium/payment": Rule(
        Message(
            "An activation costs the price, the crowd, a new site and a character's own cost, "
            "less any discount. A cash brings £1 for each of the crowd."
        ),
        Message("The amount as written."),
        _CARDS,
    ),
    "spyrium/funds": Rule(
        Message(
            "A player has the money, spyrium and available workers for a cost before gaining "
            "anything."
        ),
        Message("The cost paid in full, even if that leaves the player in debt."),
        _CARDS,
    ),
    "spyrium/pass": Rule(
        Message("A player passes only with no worker of their own in the market."),
        Message("The pass. The workers stay until the round ends."),
        _SHEET,
    ),
}


def _funds(question: str, fact: str, line: str) -> Need:
    return Need(Message("funds"), question, fact, line, aside=True)


def need_of_a_sum(rank: int, fact: str, line: str) -> Need:
    question = template("whether the sum was right for {who}")
    return Need(Message("sums"), question, fact, line, rank=rank)


_WORKERS_LINE = "workers {where} NAME NAME, ..."
_OWNS_LINE = "holds {who} owns CARD ..."

# By the resource whose stock is not known.
FUNDS = {
    "money": _funds(template("whether {who} had the money"), "", "holds {who} money N"),
    "spyrium": _funds(template("whether {who} had the spyrium"), "", "holds {who} spyrium N"),
    "workers": _funds(
        template("whether {who} had the workers"),
        template("how many were at home"),
        "holds {who} available N",
    ),
    "points": _funds(template("whether {who} had the points"), "", "score {who} N"),
}
HEADCOUNT = _funds(
    template("whether {who} had the money for each worker"),
    template("how many workers that was"),
    "holds {who} workers N",
)
CROWD = need_of_a_sum(3, template("who stood in {where}"), _WORKERS_LINE)
HOLDINGS = need_of_a_sum(4, template("which buildings and patents {who} owned"), _OWNS_LINE)
SITE = need_of_a_sum(
    5,
    template("where the card was built"),
    "{who}: activate ... replacing BUILDING | on a new site",
)
LOBBYING = need_of_a_sum(
    6, template("whether lobbying was used"), "{who}: activate ... lobbying | without lobbying"
)
TOKEN = need_of_a_sum(
    7,
    template("what the token counted as"),
    "{who}: activate ... token N [as N | without commerce]",
)
CASHED_CARD = need_of_a_sum(
    2, template("which card the worker was cashed beside"), "{who}: cash SLOT from GAP"
)
CARD = need_of_a_sum(1, template("which card lay in {where}"), "market CARD ...")
OWNED = Need(
    Message("cards owned"), template("whether {who} owned each card that was used"), "", _OWNS_LINE
)
SECOND_COPY = Need(
    Message("what was used"),
    template("whether {who} used one building twice"),
    template("whether {who} bought a second copy"),
    "",
)
OPTION = Need(Message("options"), template("which option {who} took"), "", "{who}: ... option N")
TURN = Need(
    Message("turns"), template("whether it was the turn of {who}"), "", "turn {who}", aside=True
)
PHASE = Need(
    Message("phases"),
    template("whether {who} could still place workers"),
    "",
    "holds {who} phase 1",
)
WORKER = Need(
    Message("workers"),
    template("whether {who} had a worker in {where}"),
    "",
    _WORKERS_LINE,
    aside=True,
)
LEFT_BEHIND = Need(
    Message("workers"),
    template("whether {who} passed with a worker still in the market"),
    "",
    "workers GAP NAME NAME",
)
MARKET = Need(
    Message("the market"),
    template("which cards and tokens lay where"),
    "",
    "market CARD ...",
    aside=True,
)
WHICH_EVENT_CARD = Need(Message("events"), template("which event it was"), "", "current EVENT")
USED = Need(Message("what was used"), template("what {who} had used already"), "", "", aside=True)
CHOICE = Need(
    Message("choices"),
    template("which choices were due of {who}"),
    template("their points, residence and first bonus"),
    "score {who} N`, with `holds {who} residence N, bonus worker|money|none",
)
