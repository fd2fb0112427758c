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

_FUNDS = "spyrium/funds"
# What a check lacked, by the unknown part of a player.
OF_PLAYERS = {
    "money": Need(_FUNDS, "whether {who} had the money", "holds {who} money N"),
    "spyrium": Need(_FUNDS, "whether {who} had the spyrium", "holds {who} spyrium N"),
    "workers": Need(_FUNDS, "whether {who} had the workers", "holds {who} available N"),
    "points": Need(_FUNDS, "whether {who} had the points", "score {who} N"),
}
OWNED = Need(
    "spyrium/building, patent, payment",
    "what rests on the buildings and patents of {who}",
    "holds {who} owns CARD ...",
)
HEADCOUNT = Need(_FUNDS, "a cost that counts the workers of {who}", "holds {who} workers N")
TURN = Need("spyrium/turn", "whether it was the turn of {who}", "turn {who}")
PHASE = Need("spyrium/phase", "whether {who} could still place workers", "holds {who} phase 1")
CROWD = Need("spyrium/payment", "the crowd in a sum of {who}", "workers GAP NAME NAME, ...")
WORKER = Need(
    "spyrium/no-worker, pass", "where the workers of {who} stood", "workers GAP NAME NAME, ..."
)
MARKET = Need("spyrium/card, token, deck", "which cards and tokens lay where", "market CARD ...")
EVENT = Need("spyrium/option, event-deck", "which event it was", "current EVENT")
USED = Need("spyrium/building-used, event-used, patent", "what {who} had used already", "")
CHOICE = Need(
    "spyrium/choice",
    "which choices were due of {who}",
    "score {who} N`, with `holds {who} residence N, bonus worker|money|none",
)
