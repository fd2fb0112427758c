"""The card movements of one round, each a kind, a seat and cards."""

from tablelog.domain.divinare.actions import Cards

DEAL = "deal"
PLAY = "play"  # the cards are one colour's index
GIVE = "give"
ARRIVE = "arrive"
# After a card that was not held, the hand is swapped for cards from nowhere, which do not
# count against the deck: the ones written as played or given, and unknown ones for the rest.
REPLACE = "replace"

Movement = tuple[str, int, Cards]
History = tuple[Movement, ...]
