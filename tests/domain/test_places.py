"""The `place` line: how it is read, the ties that it breaks, and places as a result."""

import pytest

from tablelog.domain.aggregate.entries import ruling_entry, typed_entry
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import TablelogError, UnreadableError
from tablelog.domain.events.lines import Places
from tablelog.domain.notation.reader import read_record
from tablelog.domain.notation.writer import write_record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.registry import GAMES
from tablelog.service.results import result_alone

TIED = "result Ada 60, Ben 60, Cleo 50, Dev 40\n"


def read(lines, players="Ada, Ben, Cleo, Dev", game="spyrium"):
    return read_record(f"game: {game}\nplayers: {players}\n{lines}\n", GAMES)


def places(lines):
    return list(Judgement(read(lines)).places.values())


@pytest.mark.parametrize("game", ["spyrium", "divinare"])
@pytest.mark.parametrize("above", ["", "result Ada 5, Ben 5\n", "Ergebnis: Ada 5, Ben 5\n"])
@pytest.mark.parametrize(
    "line",
    [
        "place Ben 1, Ada 2",
        "place Ben 1, Ada 2 # by money: 3 to 2",
        "Places: Ben 1st, Ada 2nd",
        "place: Ben 1, Ada 2",
        "Platz Ben 1., Ada 2.",
        "Plätze: Ben = 1; Ada = 2",
        "Platzierung: 1. Ben, 2. Ada",
        "ranking 1st Ben 2nd Ada",
        "Platz 1: Ben, Platz 2: Ada",
        "Platzierung:\n1. Ben\n2. Ada",
        "places:\n- Ben 1\n- Ada 2",
    ],
)
def test_spellings(line, above, game):
    record = read(above + line, "Ada, Ben", game)
    assert record.entries[-1].event == Places(((0, 2), (1, 1)))
    assert Judgement(record).winners == ["Ben"]
    text = write_record(record)
    assert "\nplace Ada 2, Ben 1" in text
    assert write_record(read_record(text, GAMES)) == text


@pytest.mark.parametrize("field", ["place: Hall 2", "Platz: 3", "Ada: Platz 3", "place #2: hall"])
@pytest.mark.parametrize("result", [TIED, "Ergebnis: Ada 60, Ben 60, Cleo 50, Dev 40"])
def test_a_header_key_stays_one(field, result):
    record = read(f"{field}\n{result}")
    assert [": ".join(pair) for pair in record.header.fields] == [field]
    assert not record.warnings


def test_places_in_the_header_keep_their_meaning_and_get_a_warning():
    record = read("place: Ben 1, Ada 2\n" + TIED)
    assert record.header.get("place") == "Ben 1, Ada 2"
    assert "no effect" in record.warnings[0].message


@pytest.mark.parametrize("name", ["place", "Platz", "Ranking"])
def test_a_player_may_bear_the_keyword_as_a_name(name):
    lines = f"round 1\n...\n{name} to move\n{name}: pass\nresult:\n{name} 5\nBen 5\n"
    record = read(f"{lines}place {name} 2, Ben 1", f"{name}, Ben")
    assert record.entries[-2].event.totals == ((0, 5), (1, 5))
    assert record.entries[-1].event == Places(((0, 2), (1, 1)))


def test_a_name_in_quotes():
    assert Judgement(read('place "A: b" 2, Ben 1', '"A: b", Ben')).winners == ["Ben"]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("place Ada 0", "1 to 4"),
        ("place Ada 5", "1 to 4"),
        ("place Ada 1, Ben 2, Cleo 4, Dev 4", "nobody is placed 3rd"),
        ("place Ada 1, Ada 2", "named twice"),
        ("place Ada", "the place is missing"),
        ("place Eve 1", "unknown player 'Eve'"),
        ("place a1-b1", "begins with its player's name"),
    ],
)
def test_what_cannot_be_read(line, problem):
    with pytest.raises(UnreadableError, match=problem):
        read(TIED + line)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("place Ben 1, Ada 2", [2, 1, 3, 4]),
        ("place Ben 1", [2, 1, 3, 4]),
        ("place Ada 2", [2, 1, 3, 4]),
        ("place Ada 1, Ben 1, Cleo 2, Dev 3", [1, 1, 3, 4]),
        ("place Ben 1\nplace Ada 1", [1, 2, 3, 4]),
        ("place Ben 1\nruling strike place by Kim: slip", [1, 1, 3, 4]),
        ('place Ben 1\nruling replace Platz with "Platz Ada 1" by Kim: slip', [1, 2, 3, 4]),
        ("place Ben 1, Ada 2\nruling adjust Ben -1 by Kim: late", [1, 2, 3, 4]),
        ("place Ben 1, Ada 2, Cleo 3, Dev 4\nruling adjust Cleo -10 by Kim: late", [2, 1, 3, 3]),
        ("place Ben 1, Ada 2\nruling forfeit Ben by Kim: left", [1, 4, 2, 3]),
        ("ruling adjust Dev +30 by Kim: why\nplace Dev 1, Ben 2, Ada 3", [3, 2, 4, 1]),
        ("ruling signed by Kim: fine\nplace Ben 1", [2, 1, 3, 4]),
    ],
)
def test_a_place_breaks_a_tie(lines, expected):
    judgement = Judgement(read(TIED + lines))
    assert list(judgement.places.values()) == expected
    assert not judgement.findings
    assert judgement.declared == {"Ada": 60, "Ben": 60, "Cleo": 50, "Dev": 40}


@pytest.mark.parametrize(
    ("above", "line", "problem"),
    [
        ("", "place Cleo 1, Ada 2", "Ada has 60 and is placed behind Cleo, who has 50"),
        ("", "place Cleo 3, Dev 3", "Cleo has 50 and shares a place with Dev"),
        ("", "place Dev 1", "a total of 40 comes 4th"),
        ("ruling adjust Cleo -10 by Kim: late\n", "place Dev 3, Cleo 4", "behind Dev"),
    ],
)
def test_places_against_the_totals_are_a_finding_and_are_refused(above, line, problem):
    judgement = Judgement(read(TIED + above + line))
    [finding] = judgement.findings
    assert (finding.rule, finding.ref, judgement.verdict) == ("record/place", "place", "illegal")
    assert judgement.winners == ["Ada", "Ben"]
    game = GameAggregate.holding(read(TIED + above))
    with pytest.raises(TablelogError, match=problem):
        game.act(typed_entry(game.record, line))


def test_one_place_in_a_tie_of_three():
    tied = "result Ada 6, Ben 6, Cleo 6, Dev 4\n"
    assert places(tied + "place Ben 1") == [2, 1, 2, 4]
    assert places(tied + "place Ben 3") == [1, 3, 1, 4]
    [finding] = Judgement(read(tied + "place Ben 2")).findings
    assert "which of Ada and Cleo is 1st" in finding.message


@pytest.mark.parametrize("last", [3, 4])
@pytest.mark.parametrize("play", ["", "round 1\n...\n"])
def test_places_alone_are_a_result(last, play):
    record = read(f"{play}place Ada 2, Ben 1, Cleo 2, Dev {last}")
    judgement = Judgement(record)
    assert judgement.finished
    assert record.is_result_alone == (not play)
    assert list(judgement.places.values()) == [2, 1, 2, 4]
    assert judgement.declared_places["Dev"] == last
    assert set(judgement.official.values()) == {None}


def test_penalties_on_places_alone():
    line = "place Ada 2, Ben 1, Cleo 3, Dev 4\n"
    assert places(line + "ruling forfeit Ben by Kim: left") == [1, 4, 2, 3]
    game = GameAggregate.holding(read(line))
    with pytest.raises(TablelogError, match="no total to add points to"):
        game.rule(ruling_entry(game.record, "adjust Ben -2", "Kim", "late"))
    with pytest.raises(TablelogError, match="no final totals"):
        game.act(typed_entry(game.record, "place Ben 1"))


def test_a_hosted_game_takes_places_once_it_has_ended():
    header = read(TIED, game="divinare").header.with_id("hosted")
    game = GameAggregate.create(read(TIED)._replace(header=header, entries=()))
    game.begin_hosting()
    line = typed_entry(game.record, "place Ada 4, Ben 3, Cleo 2, Dev 1")
    with pytest.raises(TablelogError, match="no final totals"):
        game.act(line)
    game.rule(ruling_entry(game.record, "close", "Kim", "time"))
    game.act(line)
    assert Judgement(game.record).winners == ["Dev"]


def test_result_alone():
    header = read(TIED).header
    totals = [60, 60, 50, 40]
    assert Judgement(result_alone(header, totals, [2, 1, None, None])).winners == ["Ben"]
    assert Judgement(result_alone(header, None, [2, 3, 1, 4])).winners == ["Cleo"]
    assert len(result_alone(header, totals, [None] * 4).entries) == 1
    for wrong in [(totals, [2, 3, 1, 4]), (None, [1, 2, None, 4]), (None, None), (totals, [9] * 4)]:
        with pytest.raises(TablelogError):
            result_alone(header, *wrong)
