"""Spyrium's rule ids, in the order in which one step's faults are given."""

from tablelog.domain.rules.faults import Rule
from tablelog.domain.rules.unchecked import Need

_SHEET = "Roland Winner's quick rules for Spyrium (H@LL9000, 2014)"
_CARDS = f"{_SHEET}; the cards' figures are the edition's"


RULES = {
    "spyrium/setup": Rule(
        "Before a round's first action come its current event, its future event (which may be "
        "left out) and its market, once each and in that order.",
        "What there is. A doubled line is ignored, and a missing one is taken as unknown.",
        _SHEET,
    ),
    "spyrium/event-deck": Rule(
        "Each event comes once, and the future event becomes the next current one, token and all.",
        "The event as written.",
        _SHEET,
    ),
    "spyrium/deck": Rule(
        "A market is dealt from its round's deck, which holds only so many of each card.",
        "The market as written.",
        _CARDS,
    ),
    "spyrium/token-count": Rule(
        "A building or event that takes tokens gets one; a character, one fewer than there are "
        "players. Each shows a value that the bag holds.",
        "The tokens as written. A building or event counts its first, or 0.",
        _CARDS,
    ),
    "spyrium/choice": Rule(
        "A residence effect and the first bonus are chosen straight after the action that brings "
        "them, in that order, and at no other time.",
        "A skipped choice lapses, and with the first bonus the second. A stray one is ignored.",
        "published rules",
    ),
    "spyrium/turn": Rule(
        "Those who have not passed take one action each, clockwise.",
        "The action as written. The turn moves on from that player; a pass stays in force.",
        _SHEET,
    ),
    "spyrium/phase": Rule(
        "A player places workers only in Phase I, which their first cash, activation, use, pass "
        "or switch ends.",
        "The worker placed, and the player still in Phase II.",
        _SHEET,
    ),
    "spyrium/event-used": Rule(
        "Each player may use the event once a round.", "The effect taken.", _SHEET
    ),
    "spyrium/empty-gap": Rule(
        "A worker is placed in a gap that touches at least one card.", "The worker there.", _SHEET
    ),
    "spyrium/no-worker": Rule(
        "Cashing and activating take back a worker of the player's own from the named gap.",
        "The action, with no worker taken back.",
        _SHEET,
    ),
    "spyrium/card": Rule(
        "The named slot holds the named card and touches the gap. A cash names a slot whenever "
        "the gap touches a card.",
        "The card in the slot, if there is one; else only the worker taken back.",
        _SHEET,
    ),
    "spyrium/building": Rule(
        "A player uses or replaces only a building of their own. Only a building with a use can "
        "be used, and only a building can replace one.",
        "A new site for a building. A use has no effect.",
        _CARDS,
    ),
    "spyrium/building-used": Rule(
        "A building is used once a round. A patent or event that uses one again needs a used one.",
        "The use as written.",
        _SHEET,
    ),
    "spyrium/patent": Rule(
        "`lobbying`, `taylorism` and `as` each need their patent, and work once a round.",
        "The benefit as written.",
        "Board Game Arena's help page for Spyrium",
    ),
    "spyrium/token": Rule(
        "A player takes a token that lies on the card, counts it only as a value that the bag "
        "holds, and names none where none is used.",
        "The value as written, or 0 if none is.",
        _CARDS,
    ),
    "spyrium/option": Rule(
        "Of several options the player names one that exists, and `at` or `on` fits the event.",
        "The turn taken, with no effect.",
        _CARDS,
    ),
    "spyrium/payment": Rule(
        "An activation costs the price, the crowd, a new site and a character's own cost, less "
        "any discount. A cash brings £1 for each of the crowd.",
        "The amount as written.",
        _CARDS,
    ),
    "spyrium/funds": Rule(
        "A player has the money, spyrium and available workers for a cost before gaining anything.",
        "The stock below zero.",
        _CARDS,
    ),
    "spyrium/pass": Rule(
        "A player passes only with no worker of their own in the market.",
        "The pass. The workers stay until the round ends.",
        _SHEET,
    ),
}


def _funds(what: str, fact: str, line: str) -> Need:
    return Need("funds", f"whether {{who}} had the {what}", fact, line, aside=True)


def _sum(rank: int, fact: str, line: str) -> Need:
    return Need("sums", "whether the sum was right for {who}", fact, line, rank=rank)


_WORKERS_LINE = "workers {where} NAME NAME, ..."
_OWNS_LINE = "holds {who} owns CARD ..."

# What a check lacked, by the unknown part of a player.
OF_PLAYERS = {
    "money": _funds("money", "", "holds {who} money N"),
    "spyrium": _funds("spyrium", "", "holds {who} spyrium N"),
    "workers": _funds("workers", "how many were at home", "holds {who} available N"),
    "points": _funds("points", "", "score {who} N"),
}
HEADCOUNT = _funds("money for each worker", "how many workers that was", "holds {who} workers N")
CROWD = _sum(3, "who stood in {where}", _WORKERS_LINE)
HOLDINGS = _sum(4, "which buildings and patents {who} owned", _OWNS_LINE)
SITE = _sum(5, "where the card was built", "{who}: activate ... replacing BUILDING | on a new site")
LOBBYING = _sum(6, "whether lobbying was used", "{who}: activate ... lobbying | without lobbying")
TOKEN = _sum(
    7, "what the token counted as", "{who}: activate ... token N [as N | without commerce]"
)
CASHED_CARD = _sum(2, "which card the worker was cashed beside", "{who}: cash SLOT from GAP")
CARD = _sum(1, "which card lay in {where}", "market CARD ...")
OWNED = Need("cards owned", "whether {who} owned each card that was used", "", _OWNS_LINE)
SECOND_COPY = Need(
    "what was used",
    "whether {who} used one building twice",
    "whether {who} bought a second copy",
    "",
)
OPTION = Need("options", "which option {who} took", "", "{who}: ... option N")
TURN = Need("turns", "whether it was the turn of {who}", "", "turn {who}", aside=True)
PHASE = Need("phases", "whether {who} could still place workers", "", "holds {who} phase 1")
WORKER = Need("workers", "whether {who} had a worker in {where}", "", _WORKERS_LINE, aside=True)
LEFT_BEHIND = Need(
    "workers", "whether {who} passed with a worker still in the market", "", "workers GAP NAME NAME"
)
MARKET = Need("the market", "which cards and tokens lay where", "", "market CARD ...", aside=True)
EVENT = Need("events", "which event it was", "", "current EVENT")
USED = Need("what was used", "what {who} had used already", "", "", aside=True)
CHOICE = Need(
    "choices",
    "which choices were due of {who}",
    "their points, residence and first bonus",
    "score {who} N`, with `holds {who} residence N, bonus worker|money|none",
)
