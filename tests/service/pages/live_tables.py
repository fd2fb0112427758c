"""Hosted games brought to the point that a test of the table's page needs."""

import random
import re


def dealt_until(fits, server, players=("Ada", "Ben")):
    """Deals are secret, so there is no seed to give."""
    tables = (server.table("spyrium", players) for _ in range(1000))
    return next(table for table in tables if fits(table.view()["state"]))


def opening_with(event, *table):
    return dealt_until(lambda state: state["current"]["id"] == event, *table)


def passing(moves):
    return next(move for move in moves if move.endswith(": pass"))


def building(moves):
    """Spends its money on new sites."""
    for wanted in (r": activate \w+ \w+-\d from \S+$", ": place", ": cash", ": (pass|choose)"):
        if found := [move for move in moves if re.search(wanted, move)]:
            return random.choice(found)
    raise AssertionError(moves)


def view_of_mover(table):
    """None once the game is over."""
    to_move = table.view()["state"]["to_move"]
    return table.view(to_move[0]) if to_move else None


def played_until(fits, server, choose=building):
    """A table of Spyrium, and the view of the player who is to move."""
    for _ in range(100):
        table = server.table("spyrium", ["Ada", "Ben"])
        while view := view_of_mover(table):
            if fits(view):
                return table, view
            table.post("/steps", view["seat"], step=choose(view["moves"]))
    raise AssertionError("no game got there")


def play_to_round(table, number, choose=min):
    """Gives the answer to each move."""
    answers = []
    while table.view()["state"]["round"] < number:
        answers += table.play(choose, steps=1)
    return answers


def before_the_rounds_last_card(server):
    """A table of Divinare, and who plays that card."""
    table = server.table(players=["Ada", "Ben", "Cleo"])
    while True:
        view = view_of_mover(table)
        if sum(board["count"] for board in view["state"]["boards"].values()) == 23:
            return table, view["seat"]
        table.play(steps=1)
