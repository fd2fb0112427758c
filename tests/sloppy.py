"""Bots that slip now and then, as people do."""

from tablelog.domain.rules.policies import built_in
from tablelog.replays.simulation.policies import Lineup


def sloppy_lineup(setup, luck, share=0.1):
    """Each seat plays `greedy` or `planner`, but makes that share of its moves at random."""
    at_random = built_in(setup, "random")

    def player(usually):
        return lambda table, seat, _: (at_random if luck.random() < share else usually)(
            table, seat, luck
        )

    lineup = Lineup(setup)
    for seat in range(len(setup.players)):
        lineup.functions[seat] = player(built_in(setup, luck.choice(["greedy", "planner"])))
    return lineup
