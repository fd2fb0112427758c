"""What holds for every kind of store."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from subprocess import PIPE, Popen

import pytest
from eventsourcing.persistence import IntegrityError

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import ConflictError, StoreError
from tablelog.domain.events.lines import Note
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.record import Entry
from tablelog.service import listing
from tablelog.service.application import GameStore
from tablelog.service.files.reading import parse_record
from tablelog.service.headers import new_header
from tablelog.service.new_games import hosted_game
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.importing import import_results
from tests import postgres
from tests.games import in_store

address, cluster = postgres.address, postgres.cluster
CASES = Path(__file__).parents[1] / "cases"
PLAYERS = ["Ada", "Ben", "Cleo", "Dev"]
HEADER = "game: divinare\nplayers: Ada, Ben, Cleo, Dev\n"
RESULT = "result Ada 4, Ben 3, Cleo 2, Dev 1\n"


def import_records(store, records):
    return import_results(Scorebook(store), records).games


@pytest.fixture
def store(address):
    with closing(GameStore(address)) as opened:
        yield opened


# Loads the program, says so, and carries out its command line when told to.
_ON_THE_MARK = """
import sys, tablelog.service.application, tablelog.cli.main as cli
if "://" in sys.argv[-1]: import tablelog.service.store.postgres
print(flush=True); input(); cli.main()
"""


def at_once(address, *command_lines):
    """The exit status of each, run in a process of its own."""
    python = [sys.executable, "-c", _ON_THE_MARK]
    with ExitStack() as stack:
        started = [
            stack.enter_context(
                Popen([*python, *line, "--store", address], stdin=PIPE, stdout=PIPE)
            )
            for line in command_lines
        ]
        for process in started:
            process.stdout.readline()
        for process in started:
            process.stdin.write(b"\n")
            process.stdin.flush()
        return sorted(process.wait() for process in started)


def hosted(store, game="divinare"):
    made = hosted_game(new_header(game, PLAYERS))
    store.create(made)
    return store.load(made.game_id)


def legal_lines(game):
    run = game.host.run
    return [write_event(run.setup, move) for move in run.rules.moves.legal(run.table, True)]


def case(name):
    return (CASES / f"{name}.tlog").read_text()


@pytest.mark.parametrize("name", ["divinare/legal-4p-0", "spyrium/legal-2p-0", "spyrium/funds-0"])
def test_a_record_comes_back_as_it_went_in(store, name):
    record = parse_record(case(name).replace("players:", "id: final\nplayers:"))
    import_records(store, [record])
    assert write_record(store.load("final").record) == write_record(record)


def test_every_kind_of_ruling_comes_back_as_it_went_in(store):
    game = hosted(store)
    for decision in (
        *("rejected", "stands r1.2", "rewind r1.3", "strike r1.score.2", "overturn 2", "void"),
        *('replace r1.1 with "Ada: dealt red ?"', 'insert "score Ada 1" before r1.2a', "close"),
        *("adjust Ben -2 for result", "warn Ada", "forfeit Dev", "signed", "assign 40% a, 60% b"),
    ):
        game.add(read_typed(game.header.setup, f"ruling {decision} by Kim: Because"))
    store.save(game)
    assert store.load(game.game_id).entries == game.entries


@pytest.mark.parametrize("edition", ["estimated-1", "published-1"])
def test_a_game_that_names_no_edition_keeps_the_one_it_was_read_under(store, edition):
    text = f'id: x\ngame: spyrium\nplayers: A, B\nmeta {{"read-as": "{edition}"}}\nround 1\n'
    import_records(store, [parse_record(text)])
    assert store.load("x").header.implied_edition == edition


def test_a_message_is_stored_as_plain_text(store):
    game = hosted(store)
    said = Message("{player} pays £{price}.", player="Zoë", price=3)
    game.append(Entry(Note(said), meta={"why": said}, comment=said))
    store.save(game)
    entry = store.load(game.game_id).entries[-1]
    for text in (entry.event.text, entry.meta["why"], entry.comment):
        assert (type(text), text) == (str, "Zoë pays £3.")


def test_an_append_is_all_or_nothing(store):
    game, other = hosted(store), hosted_game(new_header("spyrium", PLAYERS))
    late, version = store.load(game.game_id), game.version
    for copy in (game, late):
        copy.note(read_typed(game.record.setup, "note first"))
    store.save(game)
    with pytest.raises(IntegrityError):
        store.save(other, late)
    assert store.find(other.game_id) is None
    assert store.load(game.game_id).version == version + 1


def test_of_processes_that_take_one_turn_at_once_one_wins(store, address):
    game = hosted(store, "spyrium")
    lines = [line for line in legal_lines(game) if "place" in line][:3]
    assert at_once(address, *(["act", game.game_id, line] for line in lines)) == [0, 1, 1]
    assert len(store.load(game.game_id).links) == len(game.links) + 1


def test_simultaneous_first_starts_all_succeed(address):
    new = ["new", "divinare", "--players", "A,B,C"]
    assert at_once(address, new, new, new) == [0, 0, 0]
    with closing(GameStore(address)) as store:
        assert len(listing.listing(store)) == 3


def test_gives_made_at_once_all_succeed(store):
    game = hosted(store)
    gives = {line.partition(":")[0]: line for line in legal_lines(game)}
    entries = [read_typed(game.record.setup, line) for line in gives.values()]
    with ThreadPoolExecutor(4) as pool:
        refs = {
            done.step
            for done in pool.map(
                lambda entry: StoreRepository(store, game.game_id).update(
                    lambda now: now.act(entry)
                ),
                entries,
            )
        }
    assert refs == {"r1.5", "r1.6", "r1.7", "r1.8"}  # after the four deals


def test_a_game_is_imported_once_and_a_longer_record_is_appended(store):
    whole = case("divinare/legal-4p-0")
    half = whole[: whole.index("round 3")]
    done = [import_records(store, [parse_record(text)])[0] for text in (half, half, whole, half)]
    assert [each.outcome for each in done] == ["stored", "unchanged", "extended", "unchanged"]
    assert len({each.id for each in done}) == len(listing.listing(store)) == 1


def test_a_record_that_contradicts_the_stored_one_is_refused(store):
    import_records(store, [parse_record(f"id: x\n{HEADER}{RESULT}")])
    with pytest.raises(ConflictError):
        import_records(store, [parse_record(f"id: x\n{HEADER}{RESULT.replace('4', '0')}")])
    assert write_record(store.load("x").record).endswith(RESULT)


def test_a_branch_is_kept_beside_the_game_and_changes_nothing_in_it(store):
    text = case("spyrium/legal-4p-0")
    (stored,) = import_records(store, [parse_record(text)])
    before = store.load(stored.id)
    branches = "branch a before r1.4\nAda: place a1-a2\nbranch b before a@r1.4\nAda: place b1-b2\n"
    import_records(store, [parse_record(text + branches)])
    in_store(store, stored.id).on("b").act("Ben: place a2-a3")
    after = store.load(stored.id)
    assert (after.version, after.links) == (before.version, before.links)
    assert write_record(after.record).endswith("a@r1.4\nAda: place b1-b2\nBen: place a2-a3\n")


def test_hostile_text_stays_text(store):
    names = ['O"Neil\\', "'); DROP TABLE tablelog_games;--", "李 %s ? 🎲", "=SUM(A1)"]
    header = new_header("divinare", names, fields={"id": "?%s'\0", "tournament": "a\0\ud800b"})
    store.create(hosted_game(header))
    (listed,) = listing.listing(store)
    assert (listed.summary.players, listed.summary.tournament) == (names, "a\ufffd\ufffdb")
    assert store.load("?%s'\0").record.setup.players == tuple(names)


def test_the_read_models_follow_a_ruling_and_are_rebuilt_the_same(store):
    import_records(store, [parse_record(f"id: x\n{HEADER}{RESULT}")])
    hosted(store)
    assert listing.listing(store)[0].summary.winners == ["Ada"]
    in_store(store, "x").rule("adjust Dev +9", "Judge", "why not")
    ruled, unfinished = listed = listing.listing(store)
    assert (ruled.summary.winners, unfinished.result) == (["Dev"], None)
    assert listing.rebuild(store) == listed


def test_followers_that_overlap_with_writers_and_a_rebuild_miss_nothing(
    store, address, monkeypatch
):
    monkeypatch.setattr(listing, "_BATCH", 3)

    def write_and_follow(worker):
        with closing(GameStore(address)) as own:
            for number in range(6):
                import_records(
                    own,
                    [
                        parse_record(
                            f"id: {worker}-{number}\nstage: {worker}-{number}\n{HEADER}{RESULT}"
                        )
                    ],
                )
                (listing.rebuild if number == worker else listing.catch_up)(own)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write_and_follow, range(4)))
    followed = listing.listing(store)
    assert len(followed) == 24
    assert all(game.result for game in followed)
    assert followed == listing.rebuild(store)


def test_a_sealed_tournament_moves_in_and_out_with_its_seals(cli, address, tmp_path):
    for folder in ("sealed", "again"):
        (tmp_path / folder).mkdir()
    for name in ("divinare/legal-4p-0", "disputes/ruling-adjust-0", "spyrium/legal-2p-0"):
        sealed = tmp_path / "sealed" / name.replace("/", "-")
        assert cli("seal", CASES / f"{name}.tlog", "-o", sealed).status == 0
    first, out, again = tmp_path / "first.sqlite", tmp_path / "out", tmp_path / "again"
    for source, store, target in ((tmp_path / "sealed", first, out), (out, address, again)):
        assert cli("import", source, "--store", store).status == 0
        assert cli("export", "--all", "-o", target, "--store", store).status == 0
    audits = cli("audit", again, "--json").lines
    assert sorted(audit["verdict"] for audit in audits) == ["legal", "legal", "ruled"]
    assert all(audit["chain"]["seals"] and not audit["chain"]["added_later"] for audit in audits)
    assert all(path.read_bytes() == (again / path.name).read_bytes() for path in out.iterdir())


def test_a_store_from_a_newer_release_says_so(store, address):
    with store.database.transaction(write=True) as cursor:
        cursor.execute("UPDATE tablelog_store SET value = 4 WHERE name = 'format'")
    with pytest.raises(StoreError, match=r"newer release.*format 4"):
        GameStore(address)


def test_a_postgresql_url_needs_no_password_on_a_socket_and_may_pick_a_schema(cli, cluster):
    database = cluster.new_database().rpartition("/")[2]
    cluster.execute("CREATE SCHEMA winter", database)
    url = f"postgres:///{database}?host={cluster.folder}&port={cluster.port}&user=tablelog"
    winter = f"{url}&sslmode=disable&options=-csearch_path%3Dwinter"
    made = cli("new", "divinare", "--players", "A,B,C", "--store", winter, "--json").json
    assert cli("list", "--store", winter, "--json").json["id"] == made["id"]
    assert cli("list", "--store", url, "--json").lines == []


def test_a_postgresql_store_that_stays_locked_says_so(cli, cluster, monkeypatch):
    import psycopg

    monkeypatch.setattr("tablelog.service.store.postgres._LOCK_SECONDS", 1)
    url, new = cluster.new_database(), ("new", "divinare", "--players", "A,B,C")
    cli(*new, "--store", url)
    with psycopg.connect(url) as other:
        other.execute("LOCK TABLE tablelog_events IN EXCLUSIVE MODE")
        refused = cli(*new, "--store", url)
    assert (refused.status, "is locked by another program" in refused.err) == (70, True)


def test_a_read_only_database_can_be_read_and_says_why_it_cannot_be_written(cli, cluster):
    url, new = cluster.new_database(), ("new", "divinare", "--players", "A,B,C")
    game_id = cli(*new, "--store", url).out.strip()
    read_only = f"{url}?options=-cdefault_transaction_read_only%3Don"
    assert cli("show", game_id, "--store", read_only).status == 0
    refused = cli(*new, "--store", read_only)
    assert (refused.status, "is read-only" in refused.err) == (70, True)


def test_a_database_that_cannot_hold_every_name_is_refused(cluster):
    with pytest.raises(StoreError, match="LATIN1"):
        GameStore(cluster.new_database("ENCODING LATIN1 TEMPLATE template0"))


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("tablelog:s3cr3t@{live}/postgres", "refuses this user or password"),
        ("{live}/postgres?user=tablelog&password=s3cr3t", "refuses this user or password"),
        ("tablelog:s3cr3t@{dead}/postgres", "does not answer"),
        ("tablelog:{password}@{live}/missing", "does not exist"),
        ("tablelog:s3cr3t@{live}/postgres?sslmode=sometimes", "sslmode"),
        ("tablelog:s3cr3t@s3cr3t@{live}/postgres", "malformed"),
        ("127.0.0.1:s3cr3t/s3cr3t@{live}/postgres", "malformed"),
        ("tablelog:s3cr3t%zz@{live}/postgres", "malformed"),
        ("tablelog:s3cr3t%ff@{live}/postgres", "malformed"),
        ("tablelog:s3cr3t@[::1/postgres", "malformed"),
        ("{live}/postgres?password=a&s3cr3t", "malformed"),
        ("{dead}/postgres&password=s3cr3t", "does not answer"),
    ],
)
def test_a_failure_to_connect_is_explained_without_the_password(cli, cluster, url, said):
    hosts = {"live": f"127.0.0.1:{cluster.port}", "dead": f"127.0.0.1:{postgres.free_port()}"}
    ran = cli("list", "--store", "postgresql://" + url.format(password=postgres.PASSWORD, **hosts))
    assert ran.status == (2 if said == "malformed" else 70)
    assert said in ran.err
    assert "s3cr3t" not in ran.out + ran.err
    assert postgres.PASSWORD not in ran.out + ran.err


def test_a_writer_who_checked_before_another_saved_checks_again(store):
    def result(table):
        return parse_record(f"stage: 1\ntable: {table}\n{HEADER}{RESULT}")

    late, attempts = Scorebook(store), []

    def enter():
        attempts.append(len(attempts))
        late.save(GameAggregate.create(result(2)._replace(header=result(2).header.with_id("late"))))
        if len(attempts) == 1:
            import_records(store, [result(1)])

    with pytest.raises(ConflictError, match="already has a result in round 1"):
        late.change(enter)
    assert (len(attempts), len(listing.listing(store))) == (2, 1)
