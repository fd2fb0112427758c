"""The checks `purchase` and `final`, against the rules and against the referee."""

from random import Random

import pytest

from tablelog.domain.errors import TablelogError
from tablelog.domain.notation.reader import read_record
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.registry import GAMES
from tablelog.domain.spyrium.actions import Activate, Cash
from tablelog.replays.audit.answers import answers as audit_answers
from tablelog.replays.quick_checks.checked import run_check
from tablelog.replays.quick_checks.keeping import Keeping, with_check
from tablelog.service.headers import new_header
from tests.games import NAMES, random_game

PUBLISHED = GAMES.editions.shipped("spyrium")
MOST_TAPS = 10


def purchase(**answers):
    typed = {key.replace("_", "-"): str(value) for key, value in answers.items()}
    return run_check("purchase", PUBLISHED, typed)


@pytest.mark.parametrize(
    ("answers", "due"),
    [
        ({"card": "mine-2", "crowd": 2, "site": "new", "buildings": 2, "patent": "none"}, 9),
        ({"card": "mine £5", "crowd": 0, "site": "new", "buildings": 0}, 5),
        (
            {
                "card": "Bergwerk £5",
                "crowd": 0,
                "site": "new",
                "buildings": 4,
                "patent": "Kran",
            },
            6,
        ),
        (
            {
                "card": "palace",
                "crowd": 3,
                "site": "new",
                "buildings": 2,
                "patent": "lobbying, crane",
            },
            10,
        ),
        (
            {
                "card": "mine-2",
                "crowd": 1,
                "site": "old",
                "replacing": "mine-1",
                "patent": "none",
            },
            3,
        ),
        (
            {
                "card": "mine-1",
                "crowd": 2,
                "site": "old",
                "replacing": "mine-2",
                "patent": "none",
            },
            2,
        ),
        ({"card": "mine-2", "crowd": 0, "site": "old", "replacing": "workshop-1"}, 5),
        ({"card": "£10", "crowd": 0, "site": "old"}, 10),
        ({"card": "banker", "crowd": 1, "patent": "none", "token": 3}, 4),
        ({"card": "banker", "crowd": 1, "patent": "commerce", "token": 3, "as": 1}, 2),
        ({"card": "crane", "crowd": 2, "patent": "automation"}, 8),
        ({"card": "cash", "crowd": 0, "patent": "capitalization"}, 2),
    ],
)
def test_the_sum_is_the_rules(answers, due):
    assert purchase(**answers, paid=due).reply.answer == "right"
    assert purchase(**answers, paid=due + 1).reply.answer == "wrong"
    assert purchase(**answers).as_json()["sum"] == due


@pytest.mark.parametrize(
    ("answers", "answer", "words"),
    [
        ({"card": "mine-2", "crowd": 2, "patent": "none", "paid": 3}, "wrong", "at least £4"),
        ({"crowd": 4, "patent": "none", "paid": 1}, "wrong", "at least £4"),
        (
            {"card": "mine-2", "crowd": 2, "buildings": 2, "patent": "none", "paid": 9},
            "unknown",
            "new site",
        ),
        ({"card": "miner", "patent": "none", "paid": 2}, "unknown", "other workers"),
        ({"card": "miner", "crowd": 2, "paid": 0}, "unknown", "patent"),
        ({"card": "miner", "crowd": 2, "paid": 2}, "right", "£2"),  # Nobody has to lobby.
        ({"card": "miner", "crowd": 2, "paid": 1}, "wrong", "£0 or £2"),
    ],
)
def test_what_is_left_out_is_a_range(answers, answer, words):
    reply = purchase(**answers).reply
    assert reply.answer == answer
    assert words in reply.headline


def test_an_estimated_symbol_is_asked_for_and_decides_nothing_by_itself():
    given = {"card": "university-2", "crowd": 0, "site": "old", "replacing": "laboratory-1"}
    assert purchase(**given, paid=5).next_question.name == "shared-symbol"
    assert [purchase(**given, paid=n).reply.answer for n in (2, 4, 5)] == [
        "unknown",
        "wrong",
        "unknown",
    ]
    assert purchase(**given, shared_symbol="yes", paid=5).reply.answer == "wrong"


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ({"card": "mine"}, "several cards"),
        ({"card": "mine £4"}, "no mine costs £4"),
        ({"card": "mien-2"}, "not a card"),
        ({"crowd": "two"}, "whole number"),
        ({"crowd": -1}, "whole number"),
        ({"crowd": "9" * 5000}, "whole number"),
    ],
)
def test_an_answer_that_cannot_be_read_is_refused(answers, words):
    with pytest.raises(TablelogError, match=words):
        purchase(**answers)


def generated(seed):
    """With either reading of the discount, and either edition."""
    luck = Random(seed)
    header = new_header(
        "spyrium",
        NAMES[: 2 + seed % 4],
        edition=("published-1", "published-1", "estimated-1")[seed % 3],
        options=[f"discount = {luck.choice(['price', 'price-and-crowd'])}"],
    )
    return random_game(header, luck), luck


def checked_under(record, name, answers, players=()):
    setup = record.setup
    typed = {key: str(value) for key, value in answers.items() if value is not None}
    return run_check(name, setup.edition, typed, players=players, options=setup.stated_options)


def purchases(record):
    """What a judge would see of each, with the sum that the referee has worked out."""
    run = Run(record.setup)
    for entry in record.entries:
        step, table, effects = entry.event, run.table.copy(), []
        run.take(step, None, effects)
        if not isinstance(step, Cash | Activate):
            continue
        player, cards = table.players[step.seat], table.figures.cards
        lasting = [p.id for p in player.patents if p.power.kind in ("site-discount", "cash-bonus")]
        seen = {
            "card": "cash",
            "crowd": 0 if step.slot is None else table.crowd(step.slot, step.seat, step.gap),
            "paid": next(e.facts["due"] for e in effects if e.kind in ("payment", "takings")),
        }
        if isinstance(step, Activate):
            card = cards[table.market[step.slot].card]
            lasting += ["lobbying"] * step.lobbying + ["commerce"] * (step.counted_as is not None)
            shares = step.replacing and card.shares_symbol_with(cards[step.replacing])
            seen |= {
                "card": card.id,
                "site": "old" if step.replacing else "new",
                "buildings": len(player.buildings),
                "replacing": step.replacing,
                "shared-symbol": "yes" if shares else "no",
                "token": step.token,
                "as": step.counted_as,
            }
        yield seen | {"patent": ",".join(lasting) or "none"}


def audited(record, checked, who, **more):
    """The answer that the kept check gets, after it has been written and read."""
    kept = with_check(Record(record.header, ()), Keeping(checked, who, 3, **more)).record
    judgement = Judgement(read_record(write_record(kept), GAMES))
    if judgement.findings:
        assert all(finding.is_proven for finding in judgement.findings)
        return "wrong"
    said = {each.answer for each in audit_answers(judgement) if each.player in who}
    return "right" if said == {"right"} else "unknown"


@pytest.mark.parametrize("seed", range(6))
def test_a_purchase_agrees_with_the_referee_and_with_its_kept_record(seed):
    record, luck = generated(seed)
    for seen in purchases(record):
        whole = checked_under(record, "purchase", seen)
        assert (whole.reply.answer, whole.next_question) == ("right", None), seen
        assert 1 + len(whole.interview.asked) <= MOST_TAPS
        slip = {"paid": abs(seen["paid"] + luck.choice([1, 2, 3]))}
        assert checked_under(record, "purchase", seen | slip).reply.answer == "wrong", seen

        some = {key: value for key, value in seen.items() if luck.random() < 0.7}
        if seen["card"] == "cash":
            some["card"] = "cash"
        assert checked_under(record, "purchase", some).reply.answer != "wrong", some
        partly = checked_under(record, "purchase", some | luck.choice([slip, {}]))
        assert audited(record, partly, ["Ada"]) == partly.reply.answer, some


def seen_at_the_end(run, seat):
    player = run.table.players[seat]
    seen = {
        "track": player.points,
        "buildings": ",".join(player.buildings) or "none",
        "patents": ",".join(patent.id for patent in player.patents) or "none",
        "money": player.money,
        "spyrium": player.spyrium,
        "workers": player.owned_workers,
        "residence": run.table.figures.residence[player.residence],
        "tokens": player.tokens,
        "signed": run.scores()[seat],
    }
    return {f"{key}.{seat}": value for key, value in seen.items()}


@pytest.mark.parametrize("seed", range(24))
def test_final_totals_agree_with_the_referee_and_with_their_kept_record(seed):
    record, luck = generated(seed)
    judgement, names = Judgement(record), record.setup.players
    seen = {}
    for seat in range(len(names)):
        seen |= seen_at_the_end(judgement.run, seat)
    whole = checked_under(record, "final", seen, names)
    assert (whole.reply.answer, whole.places) == ("right", judgement.places)
    assert audited(record, whole, names) != "wrong"

    slipped = checked_under(record, "final", seen | {"signed.1": seen["signed.1"] + 1}, names)
    assert [each.answer for each in slipped.reply.sums].index("wrong") == 1
    assert audited(record, slipped, names) == "wrong"
    for _ in range(10):
        some = {key: value for key, value in seen.items() if luck.random() < 0.75}
        assert checked_under(record, "final", some, names).reply.answer != "wrong", some


def test_a_patent_scores_at_most_seven_and_only_what_it_counts_is_asked():
    given = {"players": "1", "track.0": "33", "buildings.0": "laboratory-1, factory £6, palace"}
    checked = run_check("final", PUBLISHED, given | {"patents.0": "engineering, capitalization"})
    assert checked.next_question.name == "money"
    given |= {"patents.0": "engineering, capitalization", "money.0": "17", "signed.0": "62"}
    # 33, 1 + 4 + 12 printed, 1 + 4 on factories, and 7 of the 8 for £17
    assert run_check("final", PUBLISHED, given).reply.answer == "right"


def test_two_players_cannot_own_the_one_crane():
    with pytest.raises(TablelogError, match="more often than the game has it"):
        run_check("final", PUBLISHED, {"patents.0": "crane", "patents.1": "crane"}, players="AB")
