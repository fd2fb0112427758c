"""What readers call the things that a record names by id. In English the name is the id.

Each name of a card in another language must also be among its `spellings.toml`. A number keeps its
hyphen there too, since `Mine 2` could be the mine that costs £2, which is `mine-1`.
"""

from __future__ import annotations

from tablelog.domain.messages import Message, in_context
from tablelog.domain.spyrium.components.cards import family_of

_WITHOUT_A_NUMBER = (
    Message(in_context("card", "automation")),
    Message(in_context("card", "capitalization")),
    Message(in_context("card", "lobbying")),
    Message(in_context("card", "crane")),
    Message(in_context("card", "taylorism")),
    Message(in_context("card", "engineering")),
    Message(in_context("card", "commerce")),
    Message(in_context("card", "miner")),
    Message(in_context("card", "geologist")),
    Message(in_context("card", "apprentice")),
    Message(in_context("card", "bureaucrat")),
    Message(in_context("card", "adviser")),
    Message(in_context("card", "architect")),
    Message(in_context("card", "engineer")),
    Message(in_context("card", "banker")),
    Message(in_context("card", "financier")),
    Message(in_context("card", "neighbourhood")),
    Message(in_context("card", "luxury-home")),
    Message(in_context("card", "mansion")),
    Message(in_context("card", "palace")),
    Message(in_context("card", "sell")),
    Message(in_context("card", "fame")),
    Message(in_context("card", "recruit")),
    Message(in_context("card", "overtime")),
    Message(in_context("card", "windfall")),
    Message(in_context("card", "estate")),
    Message(in_context("card", "latecomer")),
)
_NUMBERED = {
    Message(in_context("card", "mine")): (1, 2, 3),
    Message(in_context("card", "workshop")): (1, 2),
    Message(in_context("card", "factory")): (1, 2),
    Message(in_context("card", "laboratory")): (1, 2, 3),
    Message(in_context("card", "university")): (1, 2),
    Message(in_context("card", "neighbourhood")): (2,),
    Message(in_context("card", "residence")): (1, 2),
}


def _by_id(*names: Message) -> dict[str, Message]:
    return {str(name): name for name in names}


_FAMILIES = _by_id(*_WITHOUT_A_NUMBER, *_NUMBERED)
_CARDS = _by_id(
    *_WITHOUT_A_NUMBER,
    *(
        Message(in_context("card", "{family}-{number}"), family=family, number=number)
        for family, numbers in _NUMBERED.items()
        for number in numbers
    ),
)
_SYMBOLS = _by_id(
    Message(in_context("symbol", "mine")),
    Message(in_context("symbol", "factory")),
    Message(in_context("symbol", "research")),
)
KINDS = _by_id(
    Message(in_context("kind of card", "building")),
    Message(in_context("kind of card", "character")),
    Message(in_context("kind of card", "patent")),
    Message(in_context("kind of card", "event")),
)
# With "none", for a bonus that is yet to be chosen.
CHOICES = _by_id(
    Message(in_context("choice", "advance")),
    Message(in_context("choice", "score")),
    Message(in_context("choice", "worker")),
    Message(in_context("choice", "money")),
    Message(in_context("choice", "none")),
)


def card_name(card: str) -> str:
    """Of a card or an event card. One that only a user's edition has keeps its id."""
    return _CARDS.get(card, card)


def family_name(card: str) -> str:
    family = family_of(card)
    return _FAMILIES[family] if card in _CARDS else family


def symbol_name(symbol: str) -> str:
    return _SYMBOLS.get(symbol, symbol)
