"""Small games whose answers can be worked out by hand."""

from functools import cache

from tablelog.domain.events.refs import parse_ref
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.branch_edits import edited
from tablelog.replays.position import position_before
from tablelog.replays.reviews.better_lines import better_lines
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tests.domain.building import NAMES, custom_header, divinare, edition_data, judge, lines


def before(text, ref="end"):
    return position_before(judge(text), parse_ref(ref))


@cache
def generated(game, seats=4, policy="greedy"):
    """`policy` is a name, or pairs of a player and a name."""
    header = new_header(game, NAMES[:seats])
    lineup = Lineup(header.setup, policy if isinstance(policy, str) else dict(policy))
    return write_record(bot_game(header, lineup, "test"))


def duel(*body, rounds=1):
    """Ada and Ben with one card each and no exchange. Ada starts round 1, and Ben round 2.

    With two reds, space 2 scores 6, space 1 scores 3, space 3 scores 1 and space 6 scores -2.
    """
    edition = edition_data("divinare", players__2__rounds=rounds, players__2__hand=1)
    return custom_header(edition, 2) + lines("round 1", *body)


TWO_REDS = "Ada: dealt red | Ben: dealt red"


def twins():
    """Two records that Ada cannot tell apart: they differ in what Cleo and Dev hold and give."""
    return [
        divinare(
            "round 1 | Ada: dealt red red blue green yellow yellow",
            "Ben: dealt red blue green green yellow yellow",
            f"Cleo: dealt green yellow {cleo} | Dev: dealt green yellow {dev}",
            "Ben: give green yellow yellow | Ada: give red red blue",
            f"Cleo: give {cleo.partition(' ')[2]} | Dev: give {dev.partition(' ')[2]}",
            "Ada: play yellow 12 | Ben: play red 3 | Cleo: play green 6 | Dev: play red 4",
            "Ada: play green 3",
        )
        for cleo, dev in (
            ("red red blue blue", "blue blue blue blue"),
            ("green green green yellow", "yellow yellow yellow yellow"),
        )
    ]


def with_better_lines(record, found):
    return edited(record, *better_lines(record, found)[0])
