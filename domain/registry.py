"""The one place that names the games."""

from tablelog.domain import divinare, spyrium
from tablelog.domain.rules.game import Games

GAMES = Games(divinare.RULES, spyrium.RULES)
