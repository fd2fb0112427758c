"""What a scorekeeper is told when a person would count twice."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError
from tablelog.domain.messages import Message, joined, listed, shortened
from tablelog.domain.referee import penalties
from tablelog.domain.tournament.decisions import Bye
from tablelog.domain.tournament.labels import date_title, table_title
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.sittings import Clash, Sitting, clash, may_correct
from tablelog.replays.audit.sentences import placed, totals

MOST_NAMED = 5


class SecondResultError(ConflictError):
    def __init__(
        self, problem: Message, way_on: Message, first: Candidate | Bye, *, replaceable: bool
    ) -> None:
        super().__init__(joined([problem, way_on]))
        self.problem, self.way_on = problem, way_on
        self.first, self.replaceable = first, replaceable
        if replaceable:
            self.on_the_command_line(
                Message("To replace it, add --replace --by NAME --reason TEXT."), sentence=True
            )

    def as_final(self) -> SecondResultError:
        """For a request that cannot replace anything."""
        if not self.replaceable:
            return self
        way_on = Message("Go on with that one, take it back first, or name another round.")
        return SecondResultError(self.problem, way_on, self.first, replaceable=False)

    def with_others(self, corrected: Sequence[Candidate]) -> SecondResultError:
        """To replace is to replace all that a file differs from, so all of that is named."""
        own = self.first.source if isinstance(self.first, Candidate) else None
        others = [described(game) for game in corrected if game.source != own]
        if not (others and self.replaceable):
            return self
        also = Message(
            "That would also replace {games:semicolons}.", games=shortened(others, MOST_NAMED)
        )
        return SecondResultError(
            self.problem, joined([self.way_on, also]), self.first, replaceable=True
        )

    def details(self) -> Json:
        games = []
        if isinstance(self.first, Candidate):
            games.append({"id": self.first.source, "title": self.first.summary.title})
        return {"clash": {"replaceable": self.replaceable, "games": games}}


def _facts(first: Sitting, second: Sitting) -> dict[str, str]:
    return {
        "player": second.name_shared_with(first),
        "round": table_title(_stage_of(first), None),
        "first": described(first.entered),
        "second": described(second.entered),
    }


def both_given(first: Sitting, second: Sitting) -> ConflictError:
    """For two results of one file."""
    facts, why = _facts(first, second), clash(first, second)
    if why is Clash.SAME_ROUND:
        problem = Message("{player} has two results in {round}: {first}, and {second}.", **facts)
        return ConflictError(joined([problem, Message("Take one out, or name another round.")]))
    if why is Clash.SAME_DAY:
        problem = Message("{player} has both {first} and {second} on one day.", **facts)
    else:
        problem = Message("One result seems to be given twice: {first}, and {second}.", **facts)
    way_on = Message(
        "Take one out. If both are right, add a round for the later one; its date will do."
    )
    return ConflictError(joined([problem, way_on]))


def in_an_opened_file(first: Sitting, second: Sitting) -> ConflictError:
    return ConflictError(
        Message(
            "{player} already has a result in the opened file {file}: {first}. Correct it there, "
            "or name another round.",
            file=first.game.source,
            **_facts(first, second),
        )
    )


def either_corrects(stored: Candidate, one: Sitting, other: Sitting) -> ConflictError:
    return ConflictError(
        Message(
            "Two results of this file could correct {stored}: {one}, and {other}. Replace it with "
            "the right one alone first.",
            stored=described(stored),
            one=described(one.entered),
            other=described(other.entered),
        )
    )


def bye_taken_back(bye: Bye) -> SecondResultError:
    problem = Message("An official has taken back {bye}, which this file still has.", bye=bye.title)
    way_on = Message("Leave it out, or replace that decision to count it again.")
    return SecondResultError(problem, way_on, bye, replaceable=True)


def no_longer_given(stored: Sitting, new: Sitting) -> SecondResultError:
    problem = Message(
        "This file has {new}, and lacks {stored}, which is stored and much like it.",
        new=described(new.entered),
        stored=described(stored.entered),
    )
    way_on = Message("Replace the stored one. If they are two results, enter the new one alone.")
    return SecondResultError(problem, way_on, stored.entered, replaceable=True)


def second_result(first: Sitting, second: Sitting, *, is_new: bool) -> ConflictError:
    """The second `is_new` if it is being entered, and not if a decision has changed it."""
    facts, why = _facts(first, second), clash(first, second)
    if not is_new:
        if why is Clash.SAME_ROUND:
            problem = Message(
                "{player} would then have two results in {round}: {first}, and {second}.", **facts
            )
        else:
            problem = Message("{first} and {second} would then look like one result.", **facts)
        way_on = Message("Correct one of them or take it back first.")
        return SecondResultError(problem, way_on, first.entered, replaceable=False)

    if why is Clash.SAME_ROUND and first.is_bye:
        problem = Message("{player} already has a result in {round}: a bye.", **facts)
    elif why is Clash.SAME_ROUND:
        problem = Message("{player} already has a result in {round}: {first}.", **facts)
    elif why is Clash.SAME_TOTALS:
        problem = Message("The same players with the same result are stored: {first}.", **facts)
    elif why is Clash.SAME_TABLE:
        problem = Message("This table is already stored: {first}.", **facts)
    else:
        problem = Message("{player} may already have a result on that day: {first}.", **facts)
    replaceable = first.is_bye or may_correct(first, second)
    if not replaceable:
        way_on = Message(
            "To replace it with {second} would take away the others' results. Correct it or take "
            "it back first, or name another round.",
            **facts,
        )
    elif why is Clash.SAME_ROUND:
        way_on = Message("Replace it with {second}, or name another round.", **facts)
    else:
        way_on = Message("Replace it with {second}, or name the round of each.", **facts)
    return SecondResultError(problem, way_on, first.entered, replaceable=replaceable)


def one_person_twice(game: Sitting) -> ConflictError:
    named = zip(game.names, game.seats, strict=True)
    name, other, *_ = [name for name, person in named if game.seats.count(person) > 1]
    return ConflictError(
        Message(
            "{name} and {other} sat at one table, so they are two people, and cannot be merged: "
            "{game}.",
            name=name,
            other=other,
            game=described(game.entered),
        )
    )


def changed_since(stored: Candidate, *, is_taken_back: bool) -> SecondResultError:
    """For a result that is entered once more, after an official has dealt with it."""
    game = described(stored)
    if is_taken_back:
        problem = Message("This result was entered before, and taken back: {game}.", game=game)
        way_on = Message("Leave it out, or replace that one to count it again.")
    elif stored.result and not stored.result.outcomes:
        problem = Message(
            "This is the result of a void game, written differently: {game}.", game=game
        )
        way_on = Message("Leave it out, or replace that game with it; it then stays void.")
    else:
        problem = Message("This differs from the stored game, which is now {game}.", game=game)
        way_on = Message("Leave it out, or replace that game with it.")
    return SecondResultError(problem, way_on, stored, replaceable=True)


def older_copy(stored: Candidate, line: str, *, replaceable: bool) -> SecondResultError:
    problem = Message(
        "This is an older copy of {game}. A line of it has since been undone or changed: {line}",
        game=described(stored),
        line=line,
    )
    way_on = Message("Leave it out.")
    if replaceable:
        way_on = Message(
            "Leave it out, or replace that game with it and give up what was recorded since."
        )
    return SecondResultError(problem, way_on, stored, replaceable=replaceable)


def described(entered: Candidate | Bye) -> Message:
    """With all that may tell it from a second entry."""
    if isinstance(entered, Bye):
        return entered.title
    summary = entered.summary
    labels = [
        summary.game.title(),
        table_title(summary.stage, summary.table),
        date_title(summary.date),
    ]
    return Message(
        "{labels:commas} ({result})",
        labels=[label for label in labels if label],
        result=result_in_words(entered),
    )


def result_in_words(game: Candidate) -> Message:
    """As it was entered, or else as it counts."""
    players, content = game.summary.players, game.content
    outcomes = game.result.outcomes if game.result else []
    scores = outcomes[0].scores if len(outcomes) == 1 else {}
    if content and content.signed:
        scores = dict(zip(players, content.signed, strict=True))
    if content and content.places and len(outcomes) == 1:
        written = zip(players, content.places, strict=True)
        declared = {name: place for name, place in written if place is not None}
        return placed(scores, penalties.placed(100, scores, (), declared).ranking.places)
    if scores:
        return totals(scores)
    if game.result is None:
        return Message("{players:commas}; not finished", players=players)
    return listed(players, "commas")


def _stage_of(sitting: Sitting) -> str | None:
    entered = sitting.entered
    return entered.stage if isinstance(entered, Bye) else entered.summary.stage
