"""The one place that names the games."""

from tablelog.domain.rules.game import Games

GAMES = Games(divinare="tablelog.domain.divinare:RULES", spyrium="tablelog.domain.spyrium:RULES")
