"""A restore revives no token, and deals nothing that the seats could know."""

import re
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest
from eventsourcing.persistence import IntegrityError

from tablelog.domain.notation.reader import read_typed
from tablelog.service.application import GameStore
from tablelog.service.backups.backing_up import events_of
from tablelog.service.http.tokens import Officials
from tablelog.service.repositories.in_store import StoreRepository
from tests import postgres
from tests.games import play_hosted
from tests.service.http.serving import Server
from tests.service.store.test_mishaps import execute

address, cluster = postgres.address, postgres.cluster
BY = ("--by", "Kim", "--reason", "So")
THREE = ["Ada", "Ben", "Cleo"]


@pytest.fixture
def backups(cli, address, tmp_path, monkeypatch):
    """Makes a backup by name. `address` is the store of every command."""
    monkeypatch.setenv("TABLELOG_STORE", address)

    def make(name="backup"):
        assert cli("backup", tmp_path / f"{name}.sqlite").status == 0
        return tmp_path / f"{name}.sqlite"

    return make


def restore(cli, backup, *more):
    ran = cli("restore", backup, "--replace", "--json", *more)
    assert ran.status == 0, ran
    return ran.json


def new_link(table, seat):
    old = table.seats[seat]
    table.seats |= table.post("/tokens", seat=seat).json()["seats"]
    return old


def works(table, token):
    return table.server.get(table.path, token).status_code == 200


def new(cli, game="divinare"):
    return cli("new", game, "--players", ",".join(THREE), "--json").json["id"]


def draws(cli, game):
    return re.findall(r"(?m)(?:: dealt |^market ).*", cli("export", game, "--reveal").out)


def bots_finish(cli, game):
    for name in THREE:
        cli("rule", game, f"bot {name}", *BY)


def exported_audit(cli, game, *options):
    text = cli("export", game, *options).out.encode()
    return cli("audit", "-", "--json", stdin=text).json


def test_revocations_last_under_a_running_server(cli, address, backups):
    with Server(address, token=None) as server:
        server.official = leaked = server.shown_token
        table = server.table()
        backup = backups()
        revoked = [new_link(table, "Ada"), new_link(table, "Ada"), leaked]
        with closing(GameStore(address)) as store:
            server.official = Officials(store, None).issue(replace=True)
        table.play(steps=3)
        for _ in range(2):
            assert restore(cli, backup)["links_revoked"] == []
            assert [works(table, token) for token in revoked] == [False] * 3
            assert all(works(table, t) for t in (server.official, *table.seats.values()))
            assert table.view("Ada")["version"] == 5
            assert len(table.play(steps=2)) == 2


def test_the_wrong_backup_in_between_revives_no_link(cli, address, backups):
    with Server(address) as server:
        server.table()
        too_early = backups("early")
        table = server.table()
        right = backups("right")
        revoked = new_link(table, "Ben")
        restore(cli, too_early)
        restore(cli, right)
        assert (works(table, revoked), works(table, table.seats["Ben"])) == (False, True)


def test_a_newer_backup_keeps_its_newer_links(cli, address, backups, tmp_path):
    with Server(address) as server:
        table = server.table()
        older = backups("older")
        revoked = new_link(table, "Ben")
        (tmp_path / "elsewhere").mkdir()
        newer = backups("elsewhere/newer")
    for backup in (older, newer):
        restore(cli, backup, "--store", tmp_path / "other.sqlite")
    with Server(tmp_path / "other.sqlite") as other:
        moved = table.at(other)
        assert (works(moved, revoked), works(moved, table.seats["Ben"])) == (False, True)


@pytest.mark.parametrize(
    ("damage", "links_hold"),
    [
        ("UPDATE {} SET state = 'junk' WHERE originator_version = 14", True),
        ("DELETE FROM {} WHERE originator_version = 2", True),
        ("DELETE FROM {} WHERE topic = 'host.token-issued' AND originator_version > 11", False),
    ],
)
def test_a_damaged_game_loses_its_links_only_if_a_revocation_may_be_lost(
    cli, address, backups, damage, links_hold
):
    with Server(address) as server:
        table = server.table()
        backup = backups()
        revoked = new_link(table, "Ada")
        table.play(steps=6)
        execute(address, damage)
        assert restore(cli, backup)["links_revoked"] == ([] if links_hold else [table.id])
        assert (works(table, revoked), works(table, table.seats["Ada"])) == (False, links_hold)
        new_link(table, "Ada")
        assert works(table, table.seats["Ada"])


def test_a_store_that_cannot_be_read_vouches_for_no_token(cli, tmp_path):
    store, backup = tmp_path / "hall.sqlite", tmp_path / "backup.sqlite"
    with Server(store, token=None) as server:
        server.official = old = server.shown_token
        table = server.table()
        cli("backup", backup, "--store", store)
    for side in ("-wal", "-shm"):
        Path(f"{store}{side}").unlink(missing_ok=True)
    store.write_bytes(b"junk" * 2000)
    done = restore(cli, backup, "--store", store)
    assert (done["links_revoked"], done["official_token_revoked"]) == ([table.id], True)
    assert Path(done["kept"]).read_bytes() == b"junk" * 2000
    with Server(store, token=None) as server:
        server.official, table = server.shown_token, table.at(server)
        valid = [works(table, token) for token in (old, table.seats["Ada"], server.official)]
        assert valid == [False, False, True]


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_no_later_draw_is_repeated_and_the_game_is_legal(cli, backups, game):
    game_id = new(cli, game)
    play_hosted(cli, game_id, 2)
    backup, early = backups(), draws(cli, game_id)
    receipt = cli("seal", game_id, "--key", backup.with_name("key.pem"), "--json").json["receipt"]
    bots_finish(cli, game_id)
    shown = draws(cli, game_id)[len(early) :]
    old_seed = re.search('"seed":"(.*?)"', cli("export", game_id).out)[1]
    done = restore(cli, backup)
    assert done["running"] == [game_id]
    assert done["dealt_afresh"] == ([game_id] if game == "divinare" else [])
    play_hosted(cli, game_id, 1)
    assert cli("export", game_id).out.count('"commitment"') == 2
    bots_finish(cli, game_id)
    assert draws(cli, game_id)[-3:] != shown[-3:]
    assert f'"earlier-seeds":["{old_seed}"]' in cli("export", game_id).out
    assert exported_audit(cli, game_id)["verdict"] == "legal"
    assert exported_audit(cli, game_id, "--anonymous")["verdict"] == "legal"
    assert cli("audit", game_id, "--receipt", receipt, "--json").json["verdict"] == "legal"


def test_a_deal_of_the_old_seed_is_still_checked(cli, backups, tmp_path):
    game_id = new(cli)
    restore(cli, backups(), "--store", other := tmp_path / "empty.sqlite")
    for name in THREE:
        cli("rule", game_id, f"bot {name}", *BY, "--store", other)
    text = cli("export", game_id, "--store", other).out
    assert cli("audit", "-", "--json", stdin=text.encode()).json["verdict"] == "legal"
    forged = re.sub(r"Ada: dealt .*", "Ada: dealt" + " red" * 8, text, count=1)
    findings = cli("audit", "-", "--json", stdin=forged.encode()).json["findings"]
    assert ("record/seed", "r1.1") in [(f["rule"], f["ref"]) for f in findings]


def test_a_game_that_ends_with_its_next_line_reveals_its_old_seed(cli, backups):
    game_id = new(cli)
    play_hosted(cli, game_id, 4)
    restore(cli, backups())
    cli("rule", game_id, "close", *BY)
    assert exported_audit(cli, game_id)["verdict"] == "legal"


def test_a_few_lost_moves_leave_the_hands_and_a_round_played_out_does_not(cli, backups):
    game_id = new(cli)
    backup, dealt = backups(), draws(cli, game_id)
    play_hosted(cli, game_id, 4)
    assert (restore(cli, backup)["dealt_afresh"], draws(cli, game_id)) == ([], dealt)
    while len(draws(cli, game_id)) == 3:
        play_hosted(cli, game_id, 1)
    for _ in range(2):
        assert restore(cli, backup)["dealt_afresh"] == [game_id]
        assert draws(cli, game_id)[3:] not in ([], dealt)


@pytest.mark.parametrize("lost", [1, 3])
def test_a_writer_that_read_before_the_restore_must_read_again(cli, address, backups, lost):
    game_id = new(cli)
    backup = backups()
    play_hosted(cli, game_id, lost)
    with closing(GameStore(address)) as store:
        stale = store.load(game_id)
        restore(cli, backup)
        stale.note(read_typed(stale.header.setup, "note Late"))
        with pytest.raises(IntegrityError):
            store.save(stale)
    assert cli("audit", game_id, "--json").json["verdict"] == "unfinished"


def test_a_move_that_waits_for_the_restore_lands_in_the_restored_game(cli, address, backups):
    game_id = new(cli)
    with closing(GameStore(address)) as store, closing(GameStore(address)) as other:
        saved = list(events_of(store))
        play_hosted(cli, game_id, 3)
        note = read_typed(store.load(game_id).header.setup, "note Late")
        late = threading.Thread(
            target=StoreRepository(other, game_id).update, args=(lambda game: game.act(note),)
        )
        with store.database.replacing_events() as put:
            late.start()
            time.sleep(0.5)
            put(saved)
        late.join()
        kinds = [type(entry.event).__name__ for entry in store.load(game_id).entries[3:]]
        assert kinds == ["Dealt", "Note"]
