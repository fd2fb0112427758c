"""Whatever is entered, corrected and decided, in whatever order, nobody counts twice."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest

from tablelog.domain.errors import StoreError, TablelogError
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament import decisions
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import Reason, split_by_counting
from tablelog.projections.summaries import Selection
from tablelog.service.application import GameStore
from tablelog.service.files.reading import parse_record
from tablelog.service.listing import listing
from tablelog.service.open_game import OpenGame
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.scorebook.arrivals import ImportOptions
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.correcting import Official
from tablelog.service.scorebook.deciding import decide
from tablelog.service.scorebook.form_corrections import Changes, correct_game
from tablelog.service.scorebook.importing import import_results
from tablelog.service.scorebook.register import Register
from tablelog.service.scorekeeping.standings import candidate

PEOPLE = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus"]
ROUNDS = ["1", "2", "3"]
KIM = Official("Kim", "Misread")


def result(chance):
    players = chance.sample(PEOPLE, chance.choice((2, 3)))
    totals = ", ".join(f"{name} {chance.randrange(3)}" for name in players)
    labels = f"tournament: Cup\nstage: {chance.choice(ROUNDS)}\n"
    labels += chance.choice(("", "table: 1\n", "table: 2\n"))
    return parse_record(f"game: spyrium\nplayers: {', '.join(players)}\n{labels}result {totals}\n")


def do_something(chance, book, ids):
    game, stage = chance.choice(ids or ["none"]), chance.choice(ROUNDS)
    name, other = chance.sample(PEOPLE, 2)
    kind = chance.randrange(6)
    if kind < 2:
        options = ImportOptions(replacing=KIM if kind else None, preview=chance.random() < 0.2)
        import_results(book, [result(chance) for _ in range(chance.choice((1, 1, 2)))], (), options)
    elif kind == 2:
        correct_game(book, game, Changes({"stage": stage}), KIM)
    elif kind == 3:
        ruling = chance.choice(("void", "overturn 1", "overturn 2"))
        OpenGame.loaded(game, StoreRepository(book.store, game)).rule(ruling, *KIM)
    else:
        choices = (
            decisions.Bye(name, stage),
            decisions.NoBye(name, stage),
            decisions.Merge(name, other),
            decisions.NoResult(game),
            decisions.MoveGame(game, stage=stage),
            decisions.Undo(chance.randint(2, 9)),
            decisions.Undo(chance.randint(2, 9)),
        )
        decide(book, "Cup", [chance.choice(choices)])


def seats(book):
    def of_the_cup():
        return {(each.stage, each.table, each.seats) for each in book.sittings.of_tournament("Cup")}

    return book.change(of_the_cup)


@pytest.mark.parametrize("seed", range(4))
def test_the_standings_never_meet_a_second_result(tmp_path, seed):
    chance, outcomes = Random(seed), Counter()
    with closing(GameStore(str(tmp_path / "games.sqlite"))) as store:
        books = [Scorebook(store), Scorebook(store)]  # as two processes have
        decide(books[0], "Cup", [decisions.ByePoints("1")])
        for _ in range(80):
            book = chance.choice(books)
            try:
                do_something(chance, book, [game.summary.id for game in listing(store)])
            except StoreError:
                raise
            except TablelogError as error:
                outcomes[error.code] += 1
            known = Register(store).tournaments
            counting = split_by_counting(map(Candidate.of, listing(store)), known, Selection())
            assert Reason.CONTRADICTED not in {game.reason for game in counting.left_out}
            counted = [(g.summary.stage, n) for g in counting.games for n in g.summary.players]
            counted += [(bye.stage, bye.name) for _, bye in counting.byes]
            person = known.named("Cup").person
            assert len({(stage, fold(person(name))) for stage, name in counted}) == len(counted)
            assert seats(book) == seats(Scorebook(store))
    assert 5 < outcomes["conflict"] < 60


def test_an_opened_file_holds_its_seats_too(tmp_path):
    def slip(total):
        return parse_record(
            f"game: spyrium\nplayers: Ada, Ben\nstage: 1\nresult Ada {total}, Ben 2\n"
        )

    with closing(GameStore(str(tmp_path / "games.sqlite"))) as store:
        book = Scorebook(store, lambda: [candidate(OpenGame.in_memory("a.tlog", slip(9)))])
        with pytest.raises(
            TablelogError, match=r"Ada already has a result in the opened file a\.tlog"
        ):
            import_results(book, [slip(1)])
        assert import_results(book, [slip(9)]).games[0].counts
