"""Gathers games for the standings, and says which count and why the others do not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.errors import NotFoundError, UnreadableError
from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE, links, looks_derived
from tablelog.domain.record.record import MAIN
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.typed import fold
from tablelog.projections.standings import Counted, LeftOut, Reason, Scales, Standings, table_of
from tablelog.projections.summaries import (
    GameResult,
    Listed,
    Selection,
    Summary,
    result_of,
    summary_of,
)
from tablelog.replays.audit.audit import Checks, audit_of, unreadable
from tablelog.service.other_edition import opened_under
from tablelog.service.sources import Sources, is_folder

_ALTERED = Reason.ALTERED, "it does not match its seal or its stored chain"

Why = tuple[Reason, str]  # with its sentence


class Candidate(NamedTuple):
    source: str
    summary: Summary
    result: GameResult | None
    chain: Sequence[bytes] = ()  # without the id; empty where no copy of the game can turn up
    overruled: str | None = None  # the edition that it names, if it was judged under another


def named_game(
    sources: Sources, name: str, editions: Mapping[str, str] | None = None
) -> Candidate | LeftOut:
    """`editions` names, by game, the edition to judge it under in place of its own."""
    if is_folder(name):
        return LeftOut(name, Reason.UNREADABLE, "this folder holds no records")
    try:
        own, source = opened_under(sources, name, editions or {})
        record, checks = own.whole, Checks(stored_links=own.stored_links)
        audit = audit_of(source.judgement, name, checks, whole=record, viewer=source.viewer)
    except UnreadableError as error:
        if unreadable(name, error).verdict == "altered":
            return LeftOut(name, *_ALTERED)
        line, _, message = error.problems[0]
        return LeftOut(name, Reason.UNREADABLE, f"line {line}: {message}")
    except NotFoundError as error:
        return LeftOut(name, Reason.UNREADABLE, str(error))
    if source.branch != MAIN:
        return LeftOut(name, Reason.BRANCH, "a what-if counts only if a ruling assigns it")
    result = result_of(source.judgement, sum(claim["open"] for claim in audit.claims))
    return Candidate(
        name,
        summary_of(record, audit.verdict, source.judgement),
        result if audit.finished else None,
        links(record._replace(header=record.header.with_id(None))),
        record.header.edition if record.header.edition != source.whole.header.edition else None,
    )


def stored_games(listing: Iterable[Listed]) -> list[Candidate]:
    return [Candidate(game.summary.id or "", *game) for game in listing]


def standings_of(
    games: Sequence[Candidate | LeftOut], scheme: str, scales: Scales, wanted: Selection
) -> Standings:
    counted, left_out = _sifted([game for game in games if isinstance(game, Candidate)], wanted)
    results = [(game, game.result) for game in counted if game.result]
    return Standings(
        scheme,
        wanted,
        table_of([(game.source, result) for game, result in results], scheme, scales),
        [
            Counted(g.source, g.summary.players, g.summary.verdict, r.open_faults, r.open_claims)
            for g, r in results
        ],
        sorted(left_out + [game for game in games if isinstance(game, LeftOut)]),
        _lookalikes(results) + _overruled(counted),
    )


def _sifted(games: Iterable[Candidate], wanted: Selection) -> tuple[list[Candidate], list[LeftOut]]:
    longest_first = sorted(games, key=lambda game: (-len(game.chain), game.source))
    # An altered copy must not push the honest one out.
    copies = dict(_copies([g if not _is_altered(g) else None for g in longest_first]))
    counted, left_out = [], []
    for place, game in enumerate(longest_first):
        if why := _elsewhere(game, wanted) or copies.get(place) or _without_result(game):
            left_out.append(LeftOut(game.source, *why, game.summary.players))
        else:
            counted.append(game)
    return sorted(counted, key=lambda game: game.source), left_out


def _is_altered(game: Candidate) -> bool:
    return game.summary.verdict == "altered"


def _elsewhere(game: Candidate, wanted: Selection) -> Why | None:
    why = wanted.excludes(game.summary)
    return (Reason.ELSEWHERE, why) if why else None


def _without_result(game: Candidate) -> Why | None:
    if _is_altered(game):
        return _ALTERED
    if game.result is None:
        return Reason.UNFINISHED, "the game has not reached its end"
    if not game.result.outcomes:
        return Reason.VOID, "a ruling made it void"
    if not all(outcome.places for outcome in game.result.outcomes):
        return Reason.NO_RESULT, "the record leaves a total unknown; add its result line"
    return None


def _copies(longest_first: Sequence[Candidate | None]) -> Iterator[tuple[int, Why]]:
    """By place in the list: each record that repeats or contradicts another."""
    kept: dict[object, list[tuple[int, Candidate]]] = {}  # by id, and by the header's link
    for place, game in enumerate(longest_first):
        if game is None or not game.chain:
            continue
        keys = [key for key in (game.summary.id, game.chain[0]) if key]
        near = {n: other for key in keys for n, other in kept.get(key, ())}
        same = {n: other for n, other in sorted(near.items()) if _is_same_game(game, other)}
        if longer := [other for other in same.values() if _begins(other, game)]:
            yield place, (Reason.DUPLICATE, f"{longer[0].source} holds all of it")
            continue
        for other_place, other in same.items():
            yield place, _contradiction(other)
            yield other_place, _contradiction(game)
        for key in keys:
            kept.setdefault(key, []).append((place, game))


def _begins(longer: Candidate, shorter: Candidate) -> bool:
    return shorter.chain[-1] in longer.chain


def _is_same_game(shorter: Candidate, longer: Candidate) -> bool:
    ids = [game.summary.id for game in (shorter, longer)]
    # The store gives another id to a record that differs, so that id settles nothing.
    if all(ids) and (ids[0] == ids[1] or not any(looks_derived(each or "") for each in ids)):
        return ids[0] == ids[1]
    return shorter.chain[: SUSPICIOUSLY_ALIKE + 1][-1] in longer.chain


def _contradiction(other: Candidate) -> Why:
    return (
        Reason.CONTRADICTED,
        f"{other.source} tells the same game differently; remove the wrong one",
    )


def _lookalikes(counted: Iterable[tuple[Candidate, GameResult]]) -> list[str]:
    """Warnings of what may be one game written down twice, though nothing proves it."""
    groups: dict[object, list[str]] = {}
    for game, result in counted:
        summary, scores = game.summary, result.outcomes[0].scores
        where = [
            fold(text or "")
            for text in (summary.tournament, summary.stage, summary.table, summary.date)
        ]
        # Without a table's number, only equal totals make two games alike.
        who = frozenset((fold(name), summary.table is None and n) for name, n in scores.items())
        groups.setdefault((summary.game, *where, who), []).append(game.source)
    return [
        f"{listed(sources)} have the same players and the same table or totals. Each is counted; "
        "remove any that is a copy."
        for sources in groups.values()
        if len(sources) > 1
    ]


def _overruled(counted: Iterable[Candidate]) -> list[str]:
    return [
        f"{game.source} names the edition {game.overruled}, but is counted under the one given."
        for game in counted
        if game.overruled
    ]
