"""Work grows in line with the number of games and tournaments. Calls are counted, not time."""

import cProfile
import pstats
from contextlib import closing

import pytest

from tablelog.domain.errors import ConflictError
from tablelog.domain.tournament.decisions import Cut, MoveGame, NoResult, Scheme
from tablelog.domain.tournament.tournament import Tournament
from tablelog.service.application import GameStore
from tablelog.service.files.reading import parse_record
from tablelog.service.listing import listing
from tablelog.service.scorebook.arrivals import ImportOptions
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.deciding import decide
from tablelog.service.scorebook.importing import import_results
from tablelog.service.scorebook.register import Register

COMMANDS = {
    "tournament files": ("import", "cups"),
    "games": ("import", "games"),
    "refused games": ("import", "corrected"),
    "corrections": ("import", "corrected", "--replace", "--by", "Kim", "--reason", "Misread"),
    "sheets with byes": ("import", "sheets", "--game", "spyrium", "--bye", "1"),
    "list": ("list",),
    "standings of the store": ("standings",),
    "standings of the files": ("standings", "cups", "games"),
    "export": ("export", "--all", "-o", "out"),
}


def result(number, winning=50, table=1):
    """It has a table and no id, so an import looks for other games of that table."""
    ada, ben = f"Ada{number}", f"Ben{number}"
    header = f"game: spyrium\nplayers: {ada}, {ben}\ntournament: Cup {number}\ntable: {table}\n"
    return f"{header}result {ada} {winning}, {ben} 40\n"


@pytest.fixture
def calls(cli, write, tmp_path, monkeypatch):
    """How many functions each command calls, with so many tournaments."""

    def count(size):
        for n in range(size):
            write(f'name = "Cup {n}"\nscheme = "wins"\n', f"{size}/cups/{n}.tournament.toml")
            write(result(n), f"{size}/games/{n}.tlog")
            write(result(n, winning=30), f"{size}/corrected/{n}.tlog")
            rows = f"Cup {n},2,Cleo{n},5\n,,Cloe{n},4\n,bye,Dev{n},\n"
            write(f"tournament,table,player,score\n{rows}", f"{size}/sheets/{n}.csv")
        monkeypatch.chdir(tmp_path / str(size))
        counts = {}
        for job, arguments in COMMANDS.items():
            with cProfile.Profile() as profile:
                ran = cli(*arguments, "--store", "games.sqlite")
            assert ran.err.count("Error") == (size if job == "refused games" else 0), ran
            counts[job] = pstats.Stats(profile).total_calls
        assert len(cli("list", "--store", "games.sqlite", "--json").lines) == 2 * size
        return counts

    return count


def test_ten_more_tournaments_cost_no_more_than_the_ten_before(calls):
    calls(2)  # so that modules are imported
    few, more, most = calls(5), calls(15), calls(25)
    growth = {job: (most[job] - more[job]) / (more[job] - few[job]) for job in COMMANDS}
    assert {job: ratio for job, ratio in growth.items() if ratio > 1.1} == {}


@pytest.fixture
def store(tmp_path):
    with closing(GameStore(str(tmp_path / "games.sqlite"))) as opened:
        yield opened


def test_an_import_keeps_what_another_writer_decides_between_two_files(store):
    book = Scorebook(store)
    import_results(book, [], [Tournament("Cup", [Scheme("wins")])])
    decide(Scorebook(store), "Cup", [Cut(4)])
    decide(Scorebook(store), "Side", [Cut(2)])
    import_results(book, [], [Tournament("Cup", [Scheme("5321")]), Tournament("Late", [Cut(8)])])
    stored = [(each.name, each.scheme, each.cut) for each in Register(store).tournaments]
    assert stored == [("Cup", "5321", 4), ("Side", None, 2), ("Late", None, 8)]


def test_a_refused_file_or_a_preview_leaves_nothing_for_the_next_file(store):
    book = Scorebook(store)
    import_results(book, [parse_record(result(1))])
    with pytest.raises(ConflictError):
        records = [parse_record(result(2)), parse_record(result(1, winning=30))]
        import_results(book, records, [Tournament("Cup 1", [Cut(4)])])
    import_results(book, [parse_record(result(2, winning=20))], options=ImportOptions(preview=True))
    (imported,) = import_results(book, [parse_record(result(2, winning=30))]).games
    assert (imported.outcome, len(listing(store))) == ("stored", 2)
    assert list(Register(store).tournaments) == []


def test_a_game_that_one_file_moves_frees_its_table_for_the_next(store):
    book = Scorebook(store)
    (first,) = import_results(book, [parse_record(result(1))]).games
    import_results(book, [], [Tournament("Cup 1", [MoveGame(first.id, table="2")])])
    assert import_results(book, [parse_record(result(1, winning=30))]).games[0].outcome == "stored"
    with pytest.raises(ConflictError, match="already stored: Spyrium, table 2"):
        import_results(book, [parse_record(result(1, winning=20, table=2))])


def test_a_result_costs_the_same_however_many_its_round_has(store):
    book = Scorebook(store)

    def enter(numbers):
        with cProfile.Profile() as profile:
            for n in numbers:
                text = result(n, table=n).replace(f"Cup {n}", "Cup\nstage: 1")
                import_results(book, [parse_record(text)])
                with pytest.raises(ConflictError):
                    import_results(book, [parse_record(text.replace(" 50,", " 30,"))])
        return pstats.Stats(profile).total_calls

    enter(range(5))  # so that modules are imported
    early, _, late = enter(range(10, 30)), enter(range(30, 70)), enter(range(70, 90))
    assert late < 1.05 * early


def test_a_result_costs_the_same_however_many_were_taken_back(store):
    book = Scorebook(store)

    def enter(numbers):
        texts = [result(n, table=n).replace(f"Cup {n}", "Cup\nstage: 1") for n in numbers]
        with cProfile.Profile() as profile:
            games = import_results(book, list(map(parse_record, texts))).games
        decide(book, "Cup", [NoResult(game.id) for game in games])
        return pstats.Stats(profile).total_calls

    enter(range(5))  # so that modules are imported
    early, _, late = enter(range(10, 30)), enter(range(30, 130)), enter(range(130, 150))
    assert late < 1.05 * early
