"""Which games count, and why the others do not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from tablelog.domain.text.phrases import listed
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.projections.standings.copies import Candidate, Index, begins
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Selection


class Reason(StrEnum):
    UNREADABLE = "unreadable"
    ALTERED = "altered"
    DAMAGED = "damaged"
    BRANCH = "branch"
    ELSEWHERE = "elsewhere"
    DUPLICATE = "duplicate"
    CONTRADICTED = "contradicted"
    REPLACED = "replaced"
    UNFINISHED = "unfinished"
    VOID = "void"
    NO_RESULT = "no result"


class LeftOut(NamedTuple):
    source: str
    reason: Reason
    detail: str
    players: Sequence[str] = ()  # empty if they are not known
    title: str = ""


Why = tuple[Reason, str]  # with its sentence
ALTERED = Reason.ALTERED, "it does not match its seal or its stored chain"
_BY_VERDICT = {"altered": ALTERED, "damaged": (Reason.DAMAGED, "the store cannot read all of it")}


def sifted(
    games: Iterable[Candidate], tournaments: Tournaments, wanted: Selection
) -> tuple[list[Candidate], list[LeftOut]]:
    placed = (g._replace(summary=tournaments.placed(g.summary, g.source)) for g in games)
    # A bare result gives way to the finished record that agrees with it.
    in_order = sorted(placed, key=lambda game: (game.result is None, -len(game.chain), game.source))
    out = {id(game): why for game in in_order if (why := _set_aside(game, tournaments))}
    # An altered or replaced copy must not push the honest one out.
    out |= dict(_copies([game for game in in_order if id(game) not in out], tournaments))
    counted, left_out = [], []
    for game in in_order:
        elsewhere = wanted.excludes(game.summary)
        if (
            why := (elsewhere and (Reason.ELSEWHERE, elsewhere))
            or out.get(id(game))
            or _lacks(game)
        ):
            left_out.append(LeftOut(game.source, *why, game.summary.players, game.summary.title))
        else:
            counted.append(game)
    return sorted(counted, key=lambda game: game.source), left_out


def _set_aside(game: Candidate, tournaments: Tournaments) -> Why | None:
    if made := tournaments.replacement(game.summary, game.source):
        said = ": ".join(filter(None, (made.by, made.reason)))
        return Reason.REPLACED, "a correction took its place" + f" ({said})" * bool(said)
    return _BY_VERDICT.get(game.summary.verdict)


def _lacks(game: Candidate) -> Why | None:
    if game.result is None:
        return Reason.UNFINISHED, "the game has not reached its end"
    if not game.result.outcomes:
        return Reason.VOID, "a ruling made it void"
    if not all(outcome.places for outcome in game.result.outcomes):
        return Reason.NO_RESULT, (
            "a total is unknown or proven wrong; it needs the result line, or a ruling"
        )
    return None


def _copies(games: Sequence[Candidate], tournaments: Tournaments) -> Iterator[tuple[int, Why]]:
    """By identity: each record that repeats or contradicts another."""
    index, kept = Index(tournaments), []
    for game in sorted(games, key=lambda game: -len(game.chain)):
        same = index.with_the_same_beginning(game)
        if longer := next((other for other in same if begins(other, game)), None):
            yield id(game), (Reason.DUPLICATE, f"{longer.source} holds all of it")
            continue
        yield from _contradictions(game, same)
        index.add(game)
        kept.append(id(game))
    index, wholes = Index(tournaments), set(kept)
    for game in (game for game in games if id(game) in wholes):
        same = index.at_the_same_table(game)
        if same and all(index.agree(game, other) for other in same):
            yield id(game), (Reason.DUPLICATE, f"{same[0].source} is the same game")
            continue
        yield from _contradictions(game, same)
        index.add(game)


def _contradictions(game: Candidate, others: Sequence[Candidate]) -> Iterator[tuple[int, Why]]:
    for other in others:
        for one, two in ((game, other), (other, game)):
            said = f"{two.source} tells the same game differently; remove or replace the wrong one"
            yield id(one), (Reason.CONTRADICTED, said)


def doubts(counted: Sequence[Candidate], tournaments: Tournaments) -> Iterator[str]:
    """Of what may be counted twice, though nothing proves it."""
    alike: dict[object, list[str]] = {}
    seats: dict[tuple[str, ...], list[tuple[str, Candidate]]] = {}
    for game in counted:
        summary, scores = game.summary, game.result.outcomes[0].scores if game.result else {}
        person = tournaments.named(summary.tournament).person
        when = fold(summary.tournament or ""), label_key(summary.stage), label_key(summary.date)
        # Without a table's number, only equal totals make two games alike.
        who = frozenset((fold(name), summary.table is None and n) for name, n in scores.items())
        alike.setdefault((summary.game, *when, label_key(summary.table), who), []).append(
            game.source
        )
        for name in map(person, summary.players if summary.table else ()):
            seats.setdefault((summary.game, *when, fold(name)), []).append((name, game))
    for sources in (sources for sources in alike.values() if len(sources) > 1):
        yield (
            f"{_some(sources)} have the same players and the same table or totals. Each is "
            "counted; remove any that is a copy."
        )
    for own in seats.values():
        tables = list(
            {label_key(game.summary.table): game.summary.title for _, game in own}.values()
        )
        if len(own) > 1 and own[0][1].summary.stage:
            where = _some(tables, "; ") if len(tables) > 1 else f"{tables[0]}, more than once"
            yield f"{own[0][0]} is counted at {where}."


def _some(items: Sequence[str], joiner: str = "") -> str:
    shown = [*items[:5], *[f"{len(items) - 5} more"] * (len(items) > 5)]
    return f"{joiner}and ".join(shown) if joiner else listed(shown)
