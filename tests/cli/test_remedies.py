"""From a judge's notes to the standings: `correct`, `adjust ... for`, `repay` and `stands`."""

import pytest

from tests.domain.building import judge, lines
from tests.games import CASES

BY = ("--by", "Kim", "--reason", "Recounted", "--write")


def notes(name, *, ruled=False):
    text = (CASES / "answers" / f"{name}.tlog").read_text("utf-8")
    return text if ruled else text.partition("\nruling")[0].rstrip() + "\n"


def rulings(*decisions):
    return "".join(f"ruling {decision} by Kim: x\n" for decision in decisions)


# Ada has 41 and a palace of 12, and signed for 66.
END_TOTAL = notes("adjusted-once")
# Dev has 33, 6 in buildings and one patent, and signed for 64.
IMPOSSIBLE = notes("impossible-total")
# Ada's 11 in round 2 should be 14, and two rounds on trust bring her to 20.
EARLY_ROUND = notes("corrected-once")
# £9 was due, and Ada paid 7.
UNDERPAID = notes("new-site")


@pytest.mark.parametrize(
    ("decisions", "total"),
    [
        ((), 53),
        (("correct result",), 53),
        (("adjust Ada -13 for result",), 53),
        (("adjust Ada -15 for result",), 51),
        (("adjust Ada -13 for result", "correct result"), 53),
        (("correct result", "adjust Ada -13 for result"), 53),
        (("correct result", "adjust Ada -2 for result"), 51),
        (("correct result", "adjust Ada -2"), 51),
        (("adjust Ada -13 for result", "signed"), 53),
        (("adjust Ada -15 for result", "correct result"), 51),
        (("adjust Ada -2 for result", "correct result"), 51),
        (("adjust Ada +2 for result",), 55),
        (("adjust Ada -2 for result",), 53),
    ],
)
def test_a_wrong_end_total_is_corrected_once(decisions, total):
    assert judge(END_TOTAL + rulings(*decisions)).official["Ada"] == total


@pytest.mark.parametrize(
    ("decisions", "total"),
    [
        ((), 20),
        (("correct r2.score",), 23),
        (("correct r2.score", "correct r2.score"), 23),
        (("correct r2.score", "adjust Ada +3 for r2.score"), 23),
        (("correct r2.score", "overturn 1"), 20),
        (("correct r2.score", "correct result Ada 25"), 25),
        (("correct r2.score", "correct r3.score Ada 18"), 24),
        (("correct r3.score Ada 15",), 21),
    ],
)
def test_the_difference_goes_through_rounds_on_trust(decisions, total):
    assert judge(EARLY_ROUND + rulings(*decisions)).official["Ada"] == total


def test_totals_written_below_a_correction_include_it():
    above, _, below = EARLY_ROUND.partition("round 3")
    corrected = below.replace("Ada 14", "Ada 17").replace("Ada 20", "Ada 23")
    judgement = judge(above + rulings("correct r2.score") + "round 3" + corrected)
    assert (judgement.official["Ada"], len(judgement.findings)) == (23, 1)
    above, _, below = EARLY_ROUND.partition("result")
    for signed in (20, 23):
        result = "result" + below.replace("Ada 20", f"Ada {signed}")
        judgement = judge(above + rulings("correct r2.score") + result)
        assert (judgement.official["Ada"], len(judgement.findings)) == (23, 1)


@pytest.mark.parametrize("stored", [False, True])
def test_an_impossible_total_counts_only_once_a_ruling_gives_one(cli, write, stored):
    game, by = write(IMPOSSIBLE), BY
    if stored:
        game, by = cli("import", game, "--json").json["id"], BY[:-1]

    def leaders():
        files = [] if stored else [game]
        rows = cli("standings", *files, "--scheme", "5321", "--json").lines
        return [row["player"] for row in rows if row["games"]][:1]

    assert cli("rule", game, "warn Dev for result", *by).status == 0
    assert (cli("audit", game).status, leaders()) == (1, [])
    assert "Give the right one" in cli("rule", game, "correct result", *by).err
    assert "at most 46, not 50" in cli("rule", game, "correct result Dev 50", *by).err
    assert cli("rule", game, "correct result Dev 44", *by).status == 0
    audit = cli("audit", game, "--json").json
    assert (audit["verdict"], audit["official"]["Dev"], leaders()) == ("unproven", 44, ["Ada"])


@pytest.mark.parametrize(("text", "name"), [(END_TOTAL, "Ada"), (IMPOSSIBLE, "Dev")])
def test_an_adjustment_that_leaves_a_total_impossible_is_refused(cli, write, text, name):
    decision = f"adjust {name} -1 for result"
    assert "a correction or a penalty" in cli("rule", write(text), decision, *BY).err
    assert judge(text + rulings(decision)).verdict == "illegal"


def test_a_correction_says_so_if_a_later_total_is_given_outright(cli, write):
    path = write(EARLY_ROUND + rulings("correct result Ada 21"))
    assert (
        "The result stays: ruling 1 gives Ada 21" in cli("rule", path, "correct r2.score", *BY).out
    )


def test_no_output_drops_a_ruling_of_the_same_game(cli, write):
    path, ruled = write(END_TOTAL), write(END_TOTAL + rulings("correct result"), "ruled.tlog")
    assert "a ruling that this copy lacks" in cli("seal", path, "-o", ruled).err
    assert cli("rule", path, "warn Ada", *BY[:-1], "-o", ruled).status == 0
    other = write(END_TOTAL.replace("players:", "table: 2\nplayers:"), "other.tlog")
    assert (
        cli("fmt", write(END_TOTAL.replace("players:", "table: 1\nplayers:")), "-o", other).status
        == 2
    )


def test_stands_at_a_wrong_total_says_which_one_counts(cli, write):
    said = " ".join(cli("rule", write(END_TOTAL), "stands result", *BY).out.split())
    assert "Ada has 53 in the result, and that counts in place of the sheet's 66" in said
    assert "the signed result holds" in said


def test_correct_is_refused_where_it_has_nothing_to_do(cli, write):
    assert "has to be 53, not 60" in cli("rule", write(END_TOTAL), "correct result Ada 60", *BY).err
    assert "No total is found wrong" in cli("rule", write(END_TOTAL), "correct r6.score", *BY).err
    assert "have it repaid" in cli("rule", write(UNDERPAID), "correct r3.1", *BY).err


def test_repair_offers_correct_first_and_says_what_replace_would_not_do(cli, write):
    (repair,) = cli("audit", write(EARLY_ROUND), "--repair", "--json").json["repairs"]
    first, *others = repair["proposals"]
    assert first["rulings"] == ["correct r2.score"]
    (replace,) = (p for p in others if p["rulings"][0].startswith("replace r2.score"))
    assert "leaves the result as it was" in replace["message"]
    (advice,) = cli("rule", write(EARLY_ROUND), *replace["rulings"], "--preview", "--json").json[
        "advice"
    ]
    assert "leaves the result as it was" in advice


def test_no_repair_blames_another_player_or_an_unknown_card(cli, write):
    (repair,) = cli("audit", write(UNDERPAID), "--repair", "--json").json["repairs"]
    assert [proposal["rulings"] for proposal in repair["proposals"]] == [
        ['replace r3.1 with "Ada: activate b1 from a1-b1 on a new site paid 9"']
    ]


@pytest.mark.parametrize(("paid", "money", "said"), [(7, 12, "pays £2"), (11, 12, "gets £2")])
def test_repay_moves_the_difference_now_and_play_goes_on(cli, write, paid, money, said):
    text = UNDERPAID.replace("holds Ada", f"holds Ada money {money},").replace(
        "paid 7", f"paid {paid}"
    )
    path = write(text)
    assert said in cli("rule", path, "repay r3.1", *BY).out
    assert cli("show", path, "--json").json["state"]["players"]["Ada"]["money"] == 12 - 9
    assert "No wrong sum is left" in cli("rule", path, "repay r3.1", *BY).err
    judgement = judge(path.read_text("utf-8") + "holds Ada money 3\n")
    assert ([f.ruling for f in judgement.findings], judgement.verdict) == ([1], "unfinished")


def test_whoever_cashed_too_much_pays_it_back():
    text = UNDERPAID.rpartition("Ada: activate")[0] + lines(
        "holds Ada money 0 | Ada: cash b1 from a1-b1 got 5"
    )
    assert judge(text + rulings("repay r3.1")).run.table.players[0].money == 2


def test_who_cannot_repay_is_told_what_else_would_serve(cli, write):
    text = UNDERPAID.replace("holds Ada", "holds Ada money 8,")
    ran = cli("rule", write(text), "repay r3.1", *BY)
    assert (ran.status, "cannot pay the £2" in ran.err, "Rewind" in ran.err) == (2, True, True)
    assert judge(text + rulings("repay r3.1")).verdict == "illegal"


def test_a_difference_that_is_only_bounded_needs_the_sum_that_was_due(cli, write):
    path = write(notes("at-least"))
    assert "Give the sum that was due" in cli("rule", path, "repay r3.1", *BY).err
    assert "at least £7" in cli("rule", path, "repay r3.1 due 6", *BY).err
    assert "Ada pays £2" in cli("rule", path, "repay r3.1 due 8", *BY).out


def test_a_ruling_that_deals_with_no_finding_says_so(cli, write):
    ran = cli("rule", write(UNDERPAID), "adjust Ada -2", *BY)
    assert "It deals with no finding; what was found at r3.1 stays open." in ran.out


def test_stands_needs_a_fault_but_an_older_one_still_opens(cli, write):
    right = UNDERPAID.replace("paid 7", "paid 9")
    ran = cli("rule", write(right), "stands r3.1", *BY)
    assert (ran.status, "no fault to let stand" in ran.err) == (2, True)
    (ruling,) = cli("audit", write(right + rulings("stands r3.1")), "--json").json["rulings"]
    assert ruling["effect"] == "It deals with no finding."


def test_the_disputed_round_and_the_result_count_in_the_standings(cli, write):
    path = write(UNDERPAID + rulings("repay r3.1") + "result Ada 50, Ben 61, Cleo 40, Dev 30\n")
    rows = cli("standings", path, "--scheme", "5321", "--json").lines
    assert [(row["player"], row["provisional"]) for row in rows[:2]] == [
        ("Ben", False),
        ("Ada", False),
    ]
    assert cli("show", path, "--after", "r3.1", "--json").json["state"]["gaps"]["b1-c1"] == ["Cleo"]


def test_a_result_does_not_finish_a_hosted_game(cli):
    game = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--json").json["id"]
    cli("act", game, "result Ada 0, Ben 0, Cleo 0")
    assert not cli("audit", game, "--json").json["finished"]


@pytest.mark.parametrize(
    ("line", "claims", "winners"),
    [
        ("Entscheidung: Aufgabe Ada von Kim: zu spät", [], ["Ben"]),
        ("claim: by Ben: she looked", ["Ben"], ["Ada"]),
        ("claim: Ben: she looked", ["Ben"], ["Ada"]),
        ("Protest: she looked at my cards", ["a player"], ["Ada"]),
        ("Protest: nein", [], ["Ada"]),
    ],
)
def test_a_claim_or_ruling_above_the_result_is_no_header_key(line, claims, winners):
    judgement = judge(f"game: spyrium\nplayers: Ada, Ben\n{line}\nresult Ada 60, Ben 50\n")
    assert ([filed.claim.by for filed in judgement.claims], judgement.winners) == (claims, winners)


@pytest.mark.parametrize("play", ["", "round 2\nscore Ada 4\n"])
def test_a_result_among_the_header_lines_counts(play):
    header = "game: spyrium\nplayers: Ada, Ben\nresult: Ada 60, Ben 50\ntable: 3\n"
    judgement = judge(header + play + rulings("adjust Ada -11"))
    assert (judgement.official, judgement.winners) == ({"Ada": 49, "Ben": 50}, ["Ben"])


@pytest.mark.parametrize("slip", [9, 60])
def test_a_correction_stops_at_a_total_that_did_not_carry_the_error(slip):
    """Ben had 6 after round 1, and the boards of round 2 give him 3."""
    text = "game: divinare\nplayers: Ada, Ben, Cleo, Dev\n" + lines(
        f"round 1 | score Ada 4, Ben {slip}, Cleo 3, Dev 2 | round 2 | ...",
        "board red 4: Ada 4, Ben 3, Dev 5 | board blue 5: Ada 6, Ben 5, Cleo 7",
        "board green 8: Ben 6, Cleo 8, Dev 9 | board yellow 7: Ada 7, Cleo 8",
        "score Ada 11, Ben 9, Cleo 6, Dev 5 | result Ada 19, Ben 20, Cleo 12, Dev 10",
    )
    ruled = judge(text + rulings("correct r1.score Ben 6"))
    assert ruled.official["Ben"] == 20
    assert all(finding.ruling for finding in ruled.findings)


@pytest.mark.parametrize(("later", "total"), [(18, 55), (25, 47)])
def test_a_track_below_a_corrected_one_carries_the_error_only_if_it_can(later, total):
    text = "game: spyrium\nplayers: Ada, Ben\n" + lines(
        f"round 4 | ... | score Ada 20, Ben 15 | round 5 | ... | score Ada {later}, Ben 25",
        "result Ada 55, Ben 56",
    )
    ruled = judge(text + rulings("correct r4.score Ada 12"))
    assert (ruled.official["Ada"], ruled.findings) == (total, [])


def test_a_line_put_in_above_a_fault_does_not_deal_with_it():
    ruled = judge(UNDERPAID + rulings('insert "holds Ben money 3" before r3.1'))
    assert ruled.verdict == "illegal"
    assert [(f.rule, f.ruling) for f in ruled.findings] == [("spyrium/payment", None)]
