"""Who is blamed, what was learned and which total counts, in small generated disputes."""

import re

import pytest

from tablelog.domain.events.refs import parse_ref
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.audit.revelations import learned_since
from tablelog.replays.pages.report import report_html
from tablelog.service.files.reading import parse_record
from tests.disputes import DOUBTFUL_ROUND, OUT_OF_TURN, ROUND, TOTAL
from tests.games import random_text, sample_text
from tests.replays.pages.test_documents import handout, text_of
from tests.replays.workbench.test_ruling_options import options

DIVINARE = "game: divinare\nplayers: Ada, Ben, Cy, Di\nround 1\n"
# After Ada and Ben it is the turn of Cy, and not of Ada.
PLAYS_OUT_OF_TURN = (
    "game: divinare\nplayers: Ada, Ben, Cy\nround 1\n"
    "Ada: play red 3\nBen: play red 4\nAda: play blue 5\nBen: play blue 4\nCy: play red 2\n"
)


def report(text):
    return text_of(report_html(parse_record(text, "game")))


def ruled(text, *decisions):
    return text + "".join(f"ruling {decision} by Kim: So\n" for decision in decisions)


def learned(text, ref):
    return learned_since(Judgement(parse_record(text, "game")), parse_ref(ref))


GAMES = pytest.mark.parametrize(
    ("text", "ref"),
    [(OUT_OF_TURN, "r1.6"), (PLAYS_OUT_OF_TURN, "r1.3")],
    ids=["spyrium", "divinare"],
)


@GAMES
def test_both_readings_have_their_remedies_and_a_penalty_is_for_who_moved(text, ref):
    finding = options(text)["finding"]
    assert finding["readings"] == [
        {"title": "If Ada moved out of turn", "kinds": ["rewind", "deduct", "stands"]},
        {"title": "If a step by Cy was not written down", "kinds": ["insert"]},
    ]
    assert (finding["target"], finding["seat"], finding["is_a_move"]) == (ref, 0, True)


@GAMES
@pytest.mark.parametrize(
    "decision",
    ["stands {}", "rewind {}", "adjust Ada -1 for {}", "warn Ada for {}", "adjust Cy +1 for {}"],
)
def test_a_ruling_that_takes_it_as_real_blames_who_moved(text, ref, decision):
    text = ruled(text, decision.format(ref))
    for page in (handout(text), report(text)):
        assert re.search(r"Ada \w+ out of turn", page)
        assert not re.search(
            r"(?i)missing|Either|no step here|left out before|\(Cy\)|Cy \w+ out of", page
        )
    assert {finding.accused for finding in Judgement(parse_record(text, "game")).findings} <= {
        "Ada",
        None,
    }


@GAMES
@pytest.mark.parametrize(
    "decisions",
    [[], ["close"], ["warn Cy for {}"], ["stands {}", "overturn 1"], ['insert "Cy: ?" before {}']],
)
def test_other_rulings_convict_nobody(text, ref, decisions):
    text = ruled(text, *(decision.format(ref) for decision in decisions))
    assert {finding.accused for finding in Judgement(parse_record(text, "game")).findings} == {None}


def test_unwritten_play_and_the_boards_seen_count_as_learned():
    page = report(DOUBTFUL_ROUND)
    assert "At least 2 decisions" in page
    assert re.search("not written down follows.*Round 1 was played to its end.*Seen later", page)
    assert len(learned(DOUBTFUL_ROUND, "r1.2").seen) == 5  # four boards and the points


@pytest.mark.parametrize(
    "rest", ["...\n", "Ben: ?\n", "...\nround 2\n", "result Ada 1, Ben 2, Cy 3, Di 4\n"]
)
def test_every_kind_of_hole_is_said(rest):
    assert (
        "not written down follows"
        in learned(f"{DIVINARE}Ada: play red 3\n{rest}", "r1.1").unwritten
    )


@pytest.mark.parametrize("game", ["spyrium", "divinare"])
def test_a_complete_record_gives_all_that_was_learned(game):
    assert learned(sample_text(game), "r3.20").unwritten is None


@pytest.mark.parametrize("text", [ROUND, DOUBTFUL_ROUND])
def test_a_wrong_round_is_drawn_with_the_boards_that_were_seen(text):
    drawn = report(text).partition("The table that this finding rests on")[2]
    assert re.search("4 of 6.*5 of 8.*7 of 10.*8 of 12", drawn)
    assert "count not known" not in drawn


def test_each_remedy_says_which_total_counts():
    recomputed = "Cy has the recomputed 1 for round 1 alone, not the sheet's 2."
    sheet = "Cy keeps the sheet's 2 for round 1 alone, not the recomputed 1."
    does = options(DOUBTFUL_ROUND, 1)["finding"]["does"]
    assert (does["correct"], does["stands"]) == (recomputed, recomputed)
    assert does["close"] == f"{sheet} This ends the game."
    page = report(DOUBTFUL_ROUND)
    assert (page.count(recomputed), page.count(sheet)) == (2, 1)
    does = options(TOTAL)["finding"]["does"]
    assert does["stands"] == "Dev keeps the sheet's 64 in the result."
    assert does["signed"] == "The signed 64 counts for Dev."


def test_the_handout_of_an_unfinished_game_has_the_totals_so_far():
    page = handout(ruled(DOUBTFUL_ROUND, "correct r1.earned", "adjust Ben -1 for r1.2"))
    assert "Cy has 1 for round 1" in page
    assert "Totals so far, after the rulings: Ada 2, Ben 0, Cy 1, Di 2." in page


def test_to_assign_a_legal_move_in_its_place_blames_who_moved():
    whole = random_text("divinare").splitlines(keepends=True)
    last = max(n for n, line in enumerate(whole) if ": play " in line)
    text = "".join([*whole[: last - 1], whole[last]])  # The last but one play is skipped.
    found = Judgement(parse_record(text, "game")).findings[0]
    assert found.missing
    text += f"branch legal before {found.ref}\n{whole[last - 1]}{whole[last]}"
    after = Judgement(parse_record(ruled(text, "assign legal"), "game")).findings[0]
    assert after.accused == whole[last].partition(":")[0]
