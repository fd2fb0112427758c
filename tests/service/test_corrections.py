"""A correction is an event of the same game: its id, claims and rulings stay."""

import sqlite3
from contextlib import closing

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tablelog.domain.aggregate.entries import ruling_entry, typed_entry
from tablelog.domain.aggregate.game import NO_TOKEN, GameAggregate
from tablelog.domain.errors import ConflictError, DamagedError, TablelogError
from tablelog.domain.notation.chain import Receipt, links
from tablelog.domain.notation.earlier_versions import continues_after_correction
from tablelog.domain.notation.writer import portable_text
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.audit.audit import audit_of
from tablelog.replays.audit.integrity import Checks, sealed
from tablelog.replays.audit.seals import fingerprint
from tablelog.service.application import GameStore
from tablelog.service.files.reading import parse_record
from tablelog.service.scripting.following import lines_after

RESULT = "result Ada 9, Ben 7, Cleo 5\n"
MENDED = "result Ada 9, Ben 17, Cleo 5\n"
PENALTY = "ruling adjust Ben -2 by Kim: late\n"
PLAY = "round 1\n...\nAda: pass\nBen: pass\nCleo: pass\n"
KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))


def record(lines, players="Ada, Ben, Cleo", game="spyrium", stage=1):
    header = f"game: {game}\nplayers: {players}\nstage: {stage}\ntable: 1\n"
    if not lines:
        return parse_record(header + "round 1")._replace(entries=())
    return parse_record(header + lines)


def stored(lines, **header):
    old = record(lines, **header) if isinstance(lines, str) else lines
    return GameAggregate.create(
        old._replace(header=old.header.with_id(old.header.get("id") or "g"))
    )


def correct(game, lines, /, **header):
    """Gives the judgement of its export, which must be whole and read back as it is."""
    new = record(lines, **header) if isinstance(lines, str) else lines
    assert game.correct(new, "Max", "misread")
    text = portable_text(game.record)
    exported = parse_record(text)
    assert portable_text(GameAggregate.create(exported).record) == text
    audit = audit_of(Judgement(exported), checks=Checks(stored_links=game.links))
    assert audit.chain["problems"] == []
    assert not game.correct(new, "Max", "again")
    return audit.judgement


def refused(game, lines, why, /, **header):
    game.collect_events()
    with pytest.raises(ConflictError, match=why):
        game.correct(record(lines, **header), "Max", "misread")
    assert not game.collect_events()


def kinds(judgement):
    return [ruling.KIND for ruling in judgement.record.rulings]


def hosted(game="divinare"):
    game = stored(record("", game=game))
    game.begin_hosting()
    game.issue_token(0, "hash")
    return game


def test_a_score_is_corrected_and_the_disputes_stay():
    game = stored(f"{RESULT}note a\nclaim by Ada: slow\n{PENALTY}claim by Ben: why\n")
    after = correct(game, MENDED)
    assert after.official == {"Ada": 9, "Ben": 15, "Cleo": 5}
    assert [claim.answered_by for claim in after.claims] == [[1], []]
    assert (game.game_id, after.record.corrections) == ("g", 1)
    text = portable_text(after.record)
    assert "\nnote a\n" in text
    assert (
        'amended from "round 1, table 1: Ada 9, Ben 7, Cleo 5" answers none by Max: misread' in text
    )


def test_the_same_again_changes_nothing():
    for lines in (RESULT, "", RESULT + PENALTY, "result Cleo 5, Ben 7, Ada 9"):
        assert not stored(RESULT + PENALTY).correct(record(lines), "Max", "why")


@pytest.mark.parametrize(
    ("players", "lines", "official"),
    [
        ("Cleo, ben, Ada", RESULT, {"Cleo": 5, "ben": 5, "Ada": 9}),
        ("Benn, Ada, Cleo", "result Ada 9, Benn 7, Cleo 5", {"Ada": 9, "Benn": 5, "Cleo": 5}),
        ("Ad, Benn, Cleo", "result Ad 9, Benn 7, Cleo 5", {"Ad": 9, "Benn": 5, "Cleo": 5}),
        ("Ben, Ada", "result Ada 9, Ben 7", {"Ada": 9, "Ben": 5}),
        ("Ada, Benn, Cleo", "", {"Ada": 9, "Benn": 5, "Cleo": 5}),
        ("Ben, Ada, Cleon", "", {"Ada": 9, "Ben": 5, "Cleon": 5}),
    ],
)
def test_a_penalty_follows_its_player(players, lines, official):
    game = stored(RESULT + PENALTY)
    assert correct(game, lines, players=players, game="divinare").official == official


def test_a_penalty_follows_a_merged_name():
    game = stored(RESULT + PENALTY)
    new = record("result Bob 1, Eve 2", players="Bob, Eve")
    assert game.correct(new, "Max", "why", lambda name: {"Bob": "Ben"}.get(name, name))
    assert Judgement(game.record).official == {"Bob": -1, "Eve": 2}


@pytest.mark.parametrize("players", ["Ada, Cleo", "Xa, Yo, Zu"])
def test_a_penalty_does_not_go_to_a_stranger(players):
    game = stored(RESULT + PENALTY)
    lines = "result " + ", ".join(f"{name} 1" for name in players.split(", "))
    refused(game, lines, "ruling 1 .*late.* no longer at this table. Overturn", players=players)
    game.rule(ruling_entry(game.record, "overturn 1", "Kim", "wrong table"))
    assert set(correct(game, lines, players=players).official.values()) == {1}


@pytest.mark.parametrize("own", [PENALTY, "ruling adjust Ben -2 by Max: came late\n"])
def test_a_penalty_is_not_applied_twice(own):
    assert correct(stored(RESULT + PENALTY), MENDED + own).official["Ben"] == 15
    assert correct(stored(RESULT + PENALTY * 2), MENDED + own).official["Ben"] == 13
    refused(stored(RESULT + PENALTY), MENDED + PENALTY.replace("-2", "-3"), "other points")


def test_numbers_follow_their_claims_and_rulings():
    game = stored(f"{RESULT}claim by Ada: a\n{PENALTY}ruling overturn 1 answers 1 by Kim: no\n")
    after = correct(game, f"{MENDED}claim by Cleo: b\nruling warn Ada by Kim: loud\n")
    assert after.official["Ben"] == 17
    assert [(c.claim.text, c.answered_by) for c in after.claims] == [("b", []), ("a", [3])]


@pytest.mark.parametrize(
    "ruling",
    [
        'replace result with "result Ada 1, Ben 2, Cleo 3"',
        "correct result Ben 8",
        "strike result",
        "signed",
        "close",
    ],
)
@pytest.mark.parametrize("above", ["", PLAY])
def test_no_old_ruling_overrides_corrected_totals(ruling, above):
    game = stored(f"{above}{RESULT}claim by Ben: sum\nruling {ruling} by Kim: counted\n")
    after = correct(game, MENDED)
    assert after.official == {"Ada": 9, "Ben": 17, "Cleo": 5}
    assert after.claims[0].answered_by
    assert kinds(after)[0] == ruling.split()[0]


@pytest.mark.parametrize("lines", ["", RESULT, "result Ada 9, Ben 8, Cleo 5"])
@pytest.mark.parametrize("above", ["", PLAY])
def test_a_new_label_leaves_a_corrected_total(lines, above):
    game = stored(f"{above}{RESULT}ruling correct result Ben 8 by Kim: counted\n")
    assert game.correct(record(lines, stage=2), "Max", "why")
    after = Judgement(game.record)
    assert (after.official["Ben"], kinds(after)) == (8, ["correct", "amended"])


@pytest.mark.parametrize("above", ["", PLAY])
def test_a_void_game_stays_void(above):
    game = stored(f"{above}{RESULT}ruling void by Kim: wrong cards\n")
    after = correct(game, MENDED)
    assert after.void
    game.rule(ruling_entry(game.record, f"overturn {after.final_ruling.ruling}", "Kim", "fine"))
    assert Judgement(game.record).official["Ben"] == 17


@pytest.mark.parametrize("above", ["", PLAY])
def test_the_new_entry_may_have_corrected_totals_of_its_own(above):
    ben, ada = (f"ruling correct result {name} 8 by Kim: {name}\n" for name in ("Ben", "Ada"))
    game = stored(above + RESULT + ben)
    assert not game.correct(record(RESULT + ben), "Max", "why")
    assert correct(game, RESULT + ben, stage=2).official == {"Ada": 9, "Ben": 8, "Cleo": 5}
    assert correct(game, RESULT + ben + ada).official == {"Ada": 8, "Ben": 8, "Cleo": 5}


@pytest.mark.parametrize("above", ["", PLAY])
def test_an_export_with_its_result_line_mended(above):
    game = stored(f"{above}{RESULT}ruling correct result Ben 8 by Kim: counted\n{PENALTY}")
    mended = parse_record(portable_text(game.record).replace(RESULT, MENDED))
    assert game.correct(mended, "Max", "why")
    assert Judgement(game.record).official["Ben"] == 15
    game.correct(mended, "Max", "again")
    assert Judgement(game.record).official["Ben"] == 15


def test_play_is_kept_under_a_result_alone():
    game = stored(f"{PLAY}{RESULT}{PENALTY}branch other before r1.2\nBen: pass\n")
    after = correct(game, "result Cleo 5, Benn 17, Ada 9", players="Cleo, Benn, Ada")
    assert list(after.official.items()) == [("Ada", 9), ("Benn", 15), ("Cleo", 5)]
    assert len(after.line_of_play.steps()) == 3
    assert list(after.record.branches) == ["other"]
    assert kinds(after) == ["adjust", "signed", "amended"]


def test_places_are_given_and_taken_back():
    tied = "result Ada 9, Ben 9, Cleo 5\n"
    for above in ("", PLAY):
        game = stored(above + tied)
        assert correct(game, tied + "place Ben 1").winners == ["Ben"]
        assert correct(game, tied + "place Ada 1").winners == ["Ada"]
        after = correct(game, tied)
        assert after.winners == ["Ada", "Ben"]
        assert "signed" not in kinds(after)
    refused(stored(PLAY + RESULT), "place Ada 3, Ben 2, Cleo 1", "contradict the totals")
    refused(stored(RESULT + PENALTY), "place Ada 3, Ben 2, Cleo 1", "no total to adjust")


def test_play_with_no_end_keeps_the_old_result():
    game = stored("result Ada 9, Ben 9, Cleo 5\nplace Ben 1\n", players="Cleo, Ben, Ada")
    after = correct(game, PLAY)
    assert (after.official["Ada"], after.winners) == (9, ["Ben"])


def test_another_game_takes_the_place_of_the_play():
    game = stored(f"{PLAY}{RESULT}{PENALTY}branch other before r1.2\nBen: pass\n")
    after = correct(game, RESULT, game="divinare")
    assert after.record.is_result_alone
    assert after.official["Ben"] == 5
    assert "Ada: pass" in after.record.header.earlier[0]


def test_a_ruling_on_a_step():
    old = f"{PLAY}{RESULT}ruling strike r1.3 by Kim: twice\n"
    after = correct(stored(old), PLAY + MENDED)
    assert len(after.line_of_play.steps()) == 2
    refused(stored(old), PLAY.replace("Cleo: pass", "Cleo: ?") + RESULT, "step 3 of round 1")


def test_a_rewind_does_not_take_new_play_with_it():
    game = stored(f"{PLAY}ruling rewind r1.3 by Kim: back\nCleo: pass\n")
    refused(game, f"{PLAY}Cleo: pass\n{RESULT}", "the play before it has changed")


def test_a_correction_is_neither_typed_nor_overturned():
    game = stored(RESULT)
    correct(game, MENDED)
    for decision, why in [
        ("overturn 1", "correct the game again"),
        ("amended", "only by correcting"),
        ('amended from "x"', "only by correcting"),
    ]:
        with pytest.raises(TablelogError, match=why):
            game.rule(ruling_entry(game.record, decision, "Kim", "why"))


@pytest.mark.parametrize("lines", [MENDED, "place Ada 2, Ben 1, Cleo 3"])
@pytest.mark.parametrize("name", ["divinare", "spyrium"])
def test_a_running_hosted_game_is_ended(name, lines):
    game = hosted(name)
    refused(game, "", "still being played", game=name, stage=2)
    refused(game, "result Ada 1, Ben 2", "played here", game=name, players="Ada, Ben")
    dealt = list(game.entries)
    after = correct(game, lines, game=name)
    assert after.winners == ["Ben"]
    assert not is_running(game.entries)
    assert game.host.finished
    assert game.entries[: len(dealt)] == dealt
    assert not after.findings
    assert game.token_hashes == {0: "hash"}
    again = correct(game, RESULT, game=name)
    assert (again.winners, again.findings) == (["Ada"], [])


def test_a_record_from_paper_takes_a_hosted_game_from_its_seats():
    game = hosted("spyrium")
    game.rule(ruling_entry(game.record, "close", "Kim", "time"))
    after = correct(game, PLAY + MENDED)
    assert after.official["Ben"] == 17
    assert (game.is_hosted, game.token_hashes) == (False, {0: NO_TOKEN})


def test_receipts_and_seals_of_earlier_versions_hold():
    old, new = sealed(stored(RESULT).record, KEY), sealed(record(MENDED, stage=2), KEY)
    game = stored(old)
    after = correct(game, new)
    signer = fingerprint(KEY.public_key().public_bytes_raw())
    assert not after.record.header.seals
    for version in (old, new):
        audit = audit_of(after, checks=Checks(Receipt.of(links(version)), signer))
        assert (audit.verdict, audit.chain["corrected_by"]) == ("unproven", "Max")
        assert "seal it again" in audit.unsealed
    stranger = Receipt.of(links(record(RESULT, stage=3)))
    assert audit_of(after, checks=Checks(stranger)).verdict == "altered"
    assert audit_of(after, checks=Checks(signer="0" * 32)).verdict == "altered"
    assert not audit_of(Judgement(sealed(after.record, KEY))).unsealed
    edited = portable_text(after.record).replace("result Ada 9, Ben 7", "result Ada 9, Ben 8")
    assert audit_of(Judgement(parse_record(edited))).verdict == "altered"


def test_a_long_text_with_any_letters_is_kept_whole():
    game = stored(RESULT + ("note " + "ü\u00ad\U0001f600" * 40_000 + "\n") * 2)
    text = portable_text(game.record)
    assert correct(game, MENDED).record.header.earlier == (text,)


def test_another_store_takes_the_corrections():
    game, other = stored(RESULT), stored(RESULT)
    game.claim(typed_entry(game.record, "claim by Ada: sum"))
    correct(game, MENDED)
    correct(game, MENDED, stage=2)
    assert continues_after_correction(game.record, other.record)
    assert not continues_after_correction(game.record, stored(RESULT + PENALTY).record)
    other.restate(game.record)
    assert portable_text(other.record) == portable_text(game.record)
    assert not continues_after_correction(game.record, other.record)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLELOG_STORE", str(tmp_path / "store.db"))
    with closing(GameStore(str(tmp_path / "store.db"))) as opened:
        yield opened


def correct_in(store, new):
    game = store.load("g")
    assert game.correct(new, "Max", "misread")
    store.save(game)


def test_the_store_follows_a_change_of_players_and_game(store):
    store.create(stored(f"{PLAY}{RESULT}branch other before r1.2\nCleo: pass\n"))
    new = record("result Ben 1, Ada 2", players="Ben, Ada", game="divinare")
    correct_in(store, new)
    assert Judgement(store.load("g").record).official == {"Ben": 1, "Ada": 2}
    texts = [event.text for event in lines_after(store, 0, False)]
    assert texts[-4:-1] == [RESULT.strip(), "game: divinare", "result Ben 1, Ada 2"]


def test_what_the_commands_show(store, cli, tmp_path):
    store.create(stored(f"{PLAY}{RESULT}claim by Ben: sum\n"))
    path = tmp_path / "g.tlog"
    assert cli("export", "g", "-o", path).status == 0
    receipt = Receipt.of(links(store.load("g").record))
    new = record("result Ada 9, Bob 17, Cleo 5", players="Ada, Bob, Cleo", stage=2)
    correct_in(store, new)
    for command in (["audit"], ["disputes"], ["report", "-o", "-"]):
        out = " ".join(cli(*command, "g").out.split())
        assert all(words in out for words in ("table 1: Ada 9, Ben 7", "Max", "misread")), command
    assert "before Max corrected it" in " ".join(
        cli("audit", "g", "--receipt", receipt).out.split()
    )
    for options in (
        ["export", "--seat", "Ada"],
        ["export", "--anonymous"],
        ["report", "--seat", "Ada", "-o", "-"],
    ):
        ran = cli(*options, "g")
        assert ran.status == 0
        assert "Ben 7" not in ran.out
        assert "earlier-version" not in ran.out
    assert cli("export", "g", "-o", path).status == 0
    assert path.read_text() == cli("export", "g").out
    for command in (["replay"], ["show"], ["view", "-o", tmp_path / "g.html"], ["fmt"]):
        assert cli(*command, path).status == 0


def test_a_backup_holds_the_correction(store, cli, tmp_path):
    store.create(hosted())
    correct_in(store, record(MENDED, game="divinare"))
    backup, other = tmp_path / "backup.db", ("--store", tmp_path / "other.db")
    assert cli("backup", backup).status == 0
    assert cli("restore", backup, *other).status == 0
    assert cli("export", "g", *other).out == cli("export", "g").out


def test_a_damaged_correction_sets_only_its_game_aside(store, cli, tmp_path):
    store.create(stored(RESULT))
    correct_in(store, record(MENDED))
    with closing(sqlite3.connect(tmp_path / "store.db")) as database, database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        table = next(name for (name,) in names if name.endswith("events"))
        database.execute(f"UPDATE {table} SET state = '{{}}' WHERE topic = 'record.game-corrected'")
    with pytest.raises(DamagedError, match=r"record\.game-corrected") as raised:
        store.load("g")
    assert Judgement(raised.value.partial).official["Ben"] == 7
    assert cli("list", "--json").json["verdict"] == "damaged"
