"""Which games count, and why the others do not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.tournament.decisions import Bye, ReplaceGame
from tablelog.projections.standings.copies import Candidate, CopyIndex, holds_all_of
from tablelog.projections.standings.names import by_table_and_players, game_name, is_stored
from tablelog.projections.standings.sittings import Sitting, Sittings, clash, repeats
from tablelog.projections.standings.tournaments import Tournaments, names_of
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


BYE = "bye"  # the source of one
Exclusion = tuple[Reason, Message]
ALTERED = Reason.ALTERED, Message("it does not match its seal or its stored chain")


def split_by_counting(
    games: Iterable[Candidate], tournaments: Tournaments, wanted: Selection
) -> Counting:
    """The games and byes that count, and the others."""
    # Finished and long records come first, so that a bare result gives way to a whole record.
    in_order = sorted(
        (game.as_moved(tournaments) for game in games),
        key=lambda game: (game.result is None, -len(game.chain), _is_bare(game), game.source),
    )
    in_order = _without_earlier_versions(in_order, tournaments)
    byes = [(each.name, bye) for each in tournaments for bye in each.byes.values()]
    excluded = _exclusions(in_order, byes, tournaments)

    counting = Counting([], [], [])
    for game in in_order:
        exclusion = excluded.get(id(game))
        is_known = bool(game.summary.game)  # not of a damaged game whose header is lost
        if is_known and not wanted.includes(game.summary):
            exclusion = Reason.ELSEWHERE, wanted.why_excluded(game.summary)
        if exclusion is None:
            counting.games.append(game)
        else:
            summary = game.summary
            tournament = summary.tournament or "" if is_known else None
            counting.left_out.append(
                LeftOut(game.source, *exclusion, summary.players, summary.title, tournament)
            )
    for name, bye in byes:
        exclusion = excluded.get(id(bye))
        if not wanted.includes_bye(name, bye):
            continue
        if exclusion is None:
            counting.byes.append((name, bye))
        elif exclusion[0] is not Reason.DUPLICATE:
            counting.left_out.append(LeftOut(BYE, *exclusion, [bye.name], bye.title, name))
    counting.games.sort(key=lambda game: game.source)
    return counting


def _is_bare(game: Candidate) -> bool:
    return game.content is not None and game.content.result_alone


def _without_earlier_versions(games: list[Candidate], tournaments: Tournaments) -> list[Candidate]:
    """A record and the one that replaces it are one game. Without that one, it is named."""
    given = {name for game in games for name in names_of(game.summary, game.source)}
    given.update(game for tournament in tournaments for game in tournament.set_aside)
    kept = []
    for game in games:
        decision = tournaments.set_aside(game.summary, game.source)
        if not (isinstance(decision, ReplaceGame) and decision.correction in given):
            kept.append(game)
    return kept


def _exclusions(
    games: Sequence[Candidate], byes: Sequence[tuple[str, Bye]], tournaments: Tournaments
) -> dict[int, Exclusion]:
    """By the `id` of the game or bye, since two of them may be equal."""
    excluded: dict[int, Exclusion] = {}
    for game in games:
        if exclusion := set_aside_or_unsound(game, tournaments):
            excluded[id(game)] = exclusion
    # An altered or replaced copy must not push the honest one out.
    sound = [game for game in games if id(game) not in excluded]
    excluded |= _copies(sound)

    sittings = []
    for game in sound:
        if exclusion := without_result(game):
            excluded.setdefault(id(game), exclusion)
        elif id(game) not in excluded or excluded[id(game)][0] is Reason.CONTRADICTED:
            tournament = tournaments.named(game.summary.tournament)
            sittings.append(Sitting.of_game(id(game), game, tournament))
    sittings += [Sitting.of_bye(id(bye), bye, tournaments.named(name)) for name, bye in byes]
    return _second_results(sittings) | excluded


def set_aside_or_unsound(game: Candidate, tournaments: Tournaments) -> Exclusion | None:
    decision = tournaments.set_aside(game.summary, game.source)
    if isinstance(decision, ReplaceGame):
        return Reason.REPLACED, decision.with_attribution(Message("a correction took its place"))
    if decision:
        return Reason.TAKEN_BACK, decision.with_attribution(Message("an official took it back"))
    if game.summary.verdict == "altered":
        return ALTERED
    if game.summary.verdict == DAMAGED:
        return Reason.DAMAGED, Message("the store cannot read all of it")
    return None


def without_result(game: Candidate) -> Exclusion | None:
    if game.result is None:
        return Reason.UNFINISHED, Message("the game has not reached its end")
    if not game.result.outcomes:
        return Reason.VOID, Message("a ruling made it void")
    if not all(outcome.places for outcome in game.result.outcomes):
        return Reason.NO_RESULT, Message(
            "a total is unknown or proven wrong; it needs the result line, or a ruling"
        )
    return None


def _copies(games: Sequence[Candidate]) -> dict[int, Exclusion]:
    """Each record that has the id or the first lines of another."""
    found: dict[int, Exclusion] = {}
    index = CopyIndex()
    for game in sorted(games, key=_newest_first):
        same = index.with_the_same_beginning(game)
        if longer := next((other for other in same if holds_all_of(other, game)), None):
            detail = Message("{other} holds all of it", other=game_name(longer))
            found[id(game)] = Reason.DUPLICATE, detail
            continue
        for other in same:
            found[id(game)] = _told_differently_by(other)
            found[id(other)] = _told_differently_by(game)
        index.add(game)
    return found


def _newest_first(game: Candidate) -> tuple[int, int]:
    return -len(game.earlier_links), -len(game.chain)


def _told_differently_by(other: Candidate) -> Exclusion:
    return Reason.CONTRADICTED, Message(
        "{other} tells the same game differently; take the wrong one away", other=game_name(other)
    )


def _second_results(sittings: Iterable[Sitting]) -> dict[int, Exclusion]:
    """Of two that say the same, one counts. Of two that do not, neither does."""
    found: dict[int, Exclusion] = {}
    index = Sittings()
    for second in sittings:
        if second.seats_a_person_twice:
            detail = Message("two of its names are merged into one person")
            found[id(second.entered)] = Reason.CONTRADICTED, detail
        firsts = [first for first in index.clashing_with(second) if clash(second, first)]
        if same := next((first for first in firsts if repeats(first, second)), None):
            detail = Message("{other} is the same game", other=_name_of(same))
            found[id(second.entered)] = Reason.DUPLICATE, detail
            continue
        for first in firsts:
            found.setdefault(id(first.entered), contradiction(first, second))
            found.setdefault(id(second.entered), contradiction(second, first))
        index.put(second)
    return found


def contradiction(own: Sitting, other: Sitting) -> Exclusion:
    facts = {"player": own.name_shared_with(other), "other": _name_of(other)}
    if own.stage and other.stage:
        detail = Message("{player} has a second result in this round: {other}", **facts)
    else:
        detail = Message("{other} may be the same result, and no round tells them apart", **facts)
    return Reason.CONTRADICTED, detail


def _name_of(sitting: Sitting) -> Message:
    if isinstance(sitting.entered, Bye):
        return sitting.entered.title
    game = sitting.entered
    if is_stored(game):
        return by_table_and_players(game.summary.title, game.summary.players)
    return Message("{title} in {file}", title=game.summary.title, file=game.source)
