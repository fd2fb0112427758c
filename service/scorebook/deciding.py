"""An official's decisions about a stored tournament, and those that come in its file."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.errors import ConflictError, NotFoundError, TablelogError
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament import decisions
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.tournament import Tournament, bye_key
from tablelog.projections.summaries import Selection, Summary
from tablelog.service.scorebook.book import Scorebook
from tablelog.service.scorebook.refusals import SecondResultError


class Decided(NamedTuple):
    tournament: Tournament
    idle: list[Decision]  # those that changed nothing


def decide(
    book: Scorebook, name: str, decided: Sequence[Decision], in_files: Sequence[Summary] = ()
) -> Decided:
    """All of them, or none. Refuses a player or a game that the tournament does not have.

    Its players are those of the stored games, and of the games `in_files`.
    """

    def work() -> Decided:
        idle = []
        people: set[str] | None = None
        for decision in decided:
            keeper = name
            if isinstance(decision, decisions.AboutGame):
                keeper = _keeper_of(book, decision)
            elif players := _players_named(decision):
                people = people or _names_in(book, name, in_files)
                _check_players_exist(book.tournaments.named(name), people, players)
            elif isinstance(decision, decisions.Bye):
                people = None
            elif isinstance(decision, decisions.Boards) and not fold(name):
                raise TablelogError(Message("Name the tournament that these boards are for."))
            if not book.decide(keeper, replace(decision, at=timestamp())):
                idle.append(decision)
        if any(isinstance(each, decisions.Bye | decisions.Undo) for each in decided):
            check_bye_points(book.tournaments.named(name))
        return Decided(deepcopy(book.tournaments.named(name)), idle)

    try:
        return book.change(work)
    except SecondResultError as error:
        raise error.as_final() from None


def take_over(book: Scorebook, other: Tournament) -> None:
    for decision in other.decisions_new_to(lambda: book.tournaments.named(other.name)):
        book.decide(other.name, decision)


def byes_taken_back(stored: Tournament, sheet: Tournament) -> list[decisions.Bye]:
    """Those of a sheet that an official has taken back. An export says so itself."""
    new = [bye for key, bye in sheet.byes.items() if key not in stored.byes]
    if not new or any(decision.at for decision in sheet.decisions):
        return []
    once_given = {bye_key(each) for each in stored.decisions if isinstance(each, decisions.Bye)}
    return [bye for bye in new if bye_key(bye) in once_given]


def check_bye_points(tournament: Tournament) -> None:
    if tournament.byes and tournament.bye_points is None:
        problem = Message("there is a bye, and the points for a bye are not stated")
        raise TablelogError(problem).on_the_command_line(Message("add --bye POINTS"))


def _keeper_of(book: Scorebook, decision: decisions.AboutGame) -> str:
    """The tournament that keeps a decision about a game."""
    game = _stored(book, decision.game)
    if isinstance(decision, decisions.MoveGame):
        return book.tournaments.keeper_of_moves(game)
    if isinstance(decision, decisions.ReplaceGame):
        _stored(book, decision.correction)
        _check_replaceable(book, decision)
        return game.tournament or ""
    return book.tournaments.as_moved(game).tournament or ""


def _stored(book: Scorebook, game_id: str) -> Summary:
    if game := book.game(game_id):
        return game.summary
    raise NotFoundError(Message("the store holds no game '{id}'", id=game_id))


def _check_replaceable(book: Scorebook, decision: decisions.ReplaceGame) -> None:
    if decision.game == decision.correction:
        raise TablelogError(Message("a game cannot replace itself"))
    events = (entry.event for entry in book.store.load(decision.game).entries)
    if any(isinstance(event, Claim | Ruling) for event in events):
        problem = Message(
            "That game has claims or rulings, which would no longer count. Take the other one "
            "back, and correct this one."
        )
        raise ConflictError(problem).on_the_command_line(
            Message("Use --no-result, and then `import --replace`."), sentence=True
        )


def _players_named(decision: Decision) -> list[str]:
    """Those who must be in the tournament already. A bye may go to a newcomer."""
    match decision:
        case decisions.Merge():
            return [decision.name, decision.to]
        case decisions.Distinct():
            return [decision.name, decision.other]
        case decisions.AboutPlayer() if not isinstance(decision, decisions.Bye):
            return [decision.name]
    return []


def _names_in(book: Scorebook, name: str, in_files: Sequence[Summary]) -> set[str]:
    known, wanted = book.tournaments, Selection(tournament=name)
    games = map(known.as_moved, [*(game.summary for game in book.games()), *in_files])
    names = {player for game in games if wanted.includes(game) for player in game.players}
    byes = (each for each in known.named(name).decisions if isinstance(each, decisions.Bye))
    return names | {bye.name for bye in byes}


def _check_players_exist(tournament: Tournament, known: set[str], names: list[str]) -> None:
    people = set(map(tournament.person, known))
    folded = set(map(fold, people))
    for name in names:
        if not people:
            raise NotFoundError(
                Message(
                    "the store has no game of this tournament, so it does not know {name}; "
                    "import the games first",
                    name=name[:80],
                )
            )
        if fold(tournament.person(name)) not in folded:
            problem = Message("unknown player of this tournament '{name}'", name=name[:80])
            raise NotFoundError(unknown_word(problem, name, sorted(people)))
