"""Which games count, and why the others do not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.decisions import Bye
from tablelog.domain.tournament.labels import label_key
from tablelog.projections.standings.copies import Candidate, CopyIndex, begins_with
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import DAMAGED, Selection


class Reason(StrEnum):
    UNREADABLE = "unreadable"
    ALTERED = "altered"
    DAMAGED = "damaged"
    BRANCH = "branch"
    ELSEWHERE = "elsewhere"
    DUPLICATE = "duplicate"
    CONTRADICTED = "contradicted"
    REPLACED = "replaced"
    TAKEN_BACK = "taken back"
    UNFINISHED = "unfinished"
    VOID = "void"
    NO_RESULT = "no result"


class LeftOut(NamedTuple):
    source: str
    reason: Reason
    detail: Message
    players: Sequence[str] = ()  # empty if they are not known
    title: Message = Message("")
    tournament: str | None = None  # empty if it names none, and None if that is not known


class Counting(NamedTuple):
    games: list[Candidate]
    byes: list[tuple[str, Bye]]  # each with the name of its tournament
    left_out: list[LeftOut]


Exclusion = tuple[Reason, Message]
ALTERED = Reason.ALTERED, Message("it does not match its seal or its stored chain")


def split_by_counting(
    games: Iterable[Candidate], tournaments: Tournaments, wanted: Selection
) -> Counting:
    """The games and byes that count, and the others."""
    # Finished and long records come first, so that a bare result gives way to a whole record.
    in_order = sorted(
        (game.as_moved(tournaments) for game in games),
        key=lambda game: (game.result is None, -len(game.chain), game.source),
    )
    excluded: dict[int, Exclusion] = {}  # by `id(game)`, since two records may be equal
    for game in in_order:
        if exclusion := _replaced_or_unsound(game, tournaments):
            excluded[id(game)] = exclusion
    # An altered or replaced copy must not push the honest one out.
    sound = [game for game in in_order if id(game) not in excluded]
    excluded |= _copies(sound, tournaments)

    counted, left_out = [], []
    for game in in_order:
        if wanted.includes(game.summary):
            exclusion = excluded.get(id(game)) or _without_result(game)
        else:
            exclusion = Reason.ELSEWHERE, wanted.why_excluded(game.summary)
        if exclusion is None:
            counted.append(game)
        else:
            reason, detail = exclusion
            summary = game.summary
            left_out.append(
                LeftOut(
                    game.source,
                    reason,
                    detail,
                    summary.players,
                    summary.title,
                    summary.tournament or "",
                )
            )
    byes = {
        (each.name, fold(each.person(bye.name)), label_key(bye.stage)): (each.name, bye)
        for each in tournaments
        for bye in each.byes.values()
        if wanted.tournament is None or fold(wanted.tournament) == fold(each.name)
        if wanted.stage is None or label_key(wanted.stage) == label_key(bye.stage)
    }
    return Counting(sorted(counted, key=lambda game: game.source), list(byes.values()), left_out)


def _replaced_or_unsound(game: Candidate, tournaments: Tournaments) -> Exclusion | None:
    if decision := tournaments.replacement(game.summary, game.source):
        return Reason.REPLACED, decision.with_attribution(Message("a correction took its place"))
    if game.summary.verdict == "altered":
        return ALTERED
    if game.summary.verdict == DAMAGED:
        return Reason.DAMAGED, Message("the store cannot read all of it")
    return None


def _without_result(game: Candidate) -> Exclusion | None:
    if game.result is None:
        return Reason.UNFINISHED, Message("the game has not reached its end")
    if not game.result.outcomes:
        return Reason.VOID, Message("a ruling made it void")
    if not all(outcome.places for outcome in game.result.outcomes):
        return Reason.NO_RESULT, Message(
            "a total is unknown or proven wrong; it needs the result line, or a ruling"
        )
    return None


def _copies(games: Sequence[Candidate], tournaments: Tournaments) -> dict[int, Exclusion]:
    """Each record that repeats or contradicts another, by `id(game)`."""
    found: dict[int, Exclusion] = {}

    def contradict(game: Candidate, others: Sequence[Candidate]) -> None:
        for other in others:
            found[id(game)] = _contradicted_by(other)
            found[id(other)] = _contradicted_by(game)

    # First by their lines.
    index = CopyIndex(tournaments)
    contained: set[int] = set()
    for game in sorted(games, key=lambda game: -len(game.chain)):
        same = index.with_the_same_beginning(game)
        if longer := next((other for other in same if begins_with(other, game)), None):
            detail = Message("{source} holds all of it", source=longer.source)
            found[id(game)] = Reason.DUPLICATE, detail
            contained.add(id(game))
        else:
            contradict(game, same)
            index.add(game)

    # Then by their tables.
    index = CopyIndex(tournaments)
    for game in games:
        if id(game) in contained:
            continue
        same = index.at_the_same_table(game)
        if same and all(index.agree(game, other) for other in same):
            detail = Message("{source} is the same game", source=same[0].source)
            found[id(game)] = Reason.DUPLICATE, detail
        else:
            contradict(game, same)
            index.add(game)
    return found


def _contradicted_by(other: Candidate) -> Exclusion:
    return Reason.CONTRADICTED, Message(
        "{source} tells the same game differently; remove or replace the wrong one",
        source=other.source,
    )
