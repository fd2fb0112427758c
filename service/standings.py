"""Gathers games for the standings, and says which count and why the others do not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import NotFoundError, UnreadableError
from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE, links, looks_derived
from tablelog.domain.record.record import MAIN
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.typed import fold
from tablelog.projections.standings import Scales, table_of
from tablelog.projections.summaries import result_of, summary_of
from tablelog.replays.audit.audit import Checks, audit_of, unreadable
from tablelog.service.rejudging import opened_under
from tablelog.service.sources import Sources, is_folder

if TYPE_CHECKING:
    from tablelog.service.store.read_models import Listed

_ALTERED = "altered", "it does not match its seal or its stored chain"

Why = tuple[str, str]  # a reason's name, and its sentence


class Candidate(NamedTuple):
    source: str
    summary: Json
    result: Json | None
    chain: Sequence[bytes] = ()  # without the id; empty where no copy of the game can turn up
    overruled: str | None = None  # the edition that it names, if it was judged under another


class LeftOut(NamedTuple):
    source: str
    reason: str
    detail: str
    players: Sequence[str] = ()  # empty if they are not known


def named_game(
    sources: Sources, name: str, editions: Mapping[str, str] | None = None
) -> Candidate | LeftOut:
    """`editions` names, by game, the edition to judge it under in place of its own."""
    if is_folder(name):
        return LeftOut(name, "unreadable", "this folder holds no records")
    try:
        own, source = opened_under(sources, name, editions or {})
        record, checks = own.whole, Checks(stored_links=own.stored_links)
        audit = audit_of(source.judgement, name, checks, whole=record, viewer=source.viewer)
    except UnreadableError as error:
        if unreadable(name, error).verdict == "altered":
            return LeftOut(name, *_ALTERED)
        line, _, message = error.problems[0]
        return LeftOut(name, "unreadable", f"line {line}: {message}")
    except NotFoundError as error:
        return LeftOut(name, "unreadable", str(error))
    if source.branch != MAIN:
        return LeftOut(name, "branch", "a what-if counts only if a ruling assigns it")
    result = result_of(source.judgement, sum(claim["open"] for claim in audit.claims))
    return Candidate(
        name,
        summary_of(record, audit.verdict, source.judgement),
        result if audit.finished else None,
        links(record._replace(header=record.header.with_id(None))),
        record.header.edition if record.header.edition != source.whole.header.edition else None,
    )


def stored_games(listing: Iterable[Listed]) -> list[Candidate]:
    return [
        Candidate(summary["id"], summary, result, list(map(bytes.fromhex, outline)))
        for summary, result, outline in listing
    ]


def standings_of(
    games: Sequence[Candidate | LeftOut],
    scheme: str,
    scales: Scales,
    wanted: Mapping[str, str | None],
) -> Json:
    """`wanted` gives header values to match, such as the tournament."""
    counted, left_out = _sifted([game for game in games if isinstance(game, Candidate)], wanted)
    left_out = sorted(left_out + [game for game in games if isinstance(game, LeftOut)])
    results = [(game.source, game.result) for game in counted if game.result]
    return {
        "scheme": scheme,
        **wanted,
        "standings": [
            {**row, "not_counted": _missed_by(row["player"], left_out)}
            for row in table_of(results, scheme, scales)
        ],
        "counted": [
            {"source": source, "players": summary["players"], "verdict": summary["verdict"]}
            | {key: result[key] for key in ("open_faults", "open_claims")}
            for source, summary, result, *_ in counted
            if result
        ],
        "not_counted": [game._asdict() for game in left_out],
        "warnings": _lookalikes(counted) + _overruled(counted),
    }


def _missed_by(player: str, left_out: Iterable[LeftOut]) -> list[Json]:
    """A record that could not be read may be anyone's."""
    return [
        {"source": source, "reason": reason}
        for source, reason, _, players in left_out
        if reason != "elsewhere" and (not players or fold(player) in map(fold, players))
    ]


def _sifted(
    games: Iterable[Candidate], wanted: Mapping[str, str | None]
) -> tuple[list[Candidate], list[LeftOut]]:
    longest_first = sorted(games, key=lambda game: (-len(game.chain), game.source))
    # An altered copy must not push the honest one out.
    copies = dict(_copies([g if not _is_altered(g) else None for g in longest_first]))
    counted, left_out = [], []
    for place, game in enumerate(longest_first):
        if why := _elsewhere(game, wanted) or copies.get(place) or _without_result(game):
            left_out.append(LeftOut(game.source, *why, game.summary["players"]))
        else:
            counted.append(game)
    return sorted(counted, key=lambda game: game.source), left_out


def _is_altered(game: Candidate) -> bool:
    return bool(game.summary["verdict"] == "altered")


def _elsewhere(game: Candidate, wanted: Mapping[str, str | None]) -> Why | None:
    for key, value in wanted.items():
        own = game.summary[key]
        if value is not None and fold(own or "") != fold(value):
            return "elsewhere", f"its {key} is '{own}'" if own else f"it names no {key}"
    return None


def _without_result(game: Candidate) -> Why | None:
    if _is_altered(game):
        return _ALTERED
    if game.result is None:
        return "unfinished", "the game has not reached its end"
    if not game.result["outcomes"]:
        return "void", "a ruling made it void"
    if not all(outcome["places"] for outcome in game.result["outcomes"]):
        return "no result", "the record leaves a total unknown; add its result line"
    return None


def _copies(longest_first: Sequence[Candidate | None]) -> Iterator[tuple[int, Why]]:
    """By place in the list: each record that repeats or contradicts another."""
    kept: dict[object, list[tuple[int, Candidate]]] = {}  # by id, and by the header's link
    for place, game in enumerate(longest_first):
        if game is None or not game.chain:
            continue
        keys = [key for key in (game.summary["id"], game.chain[0]) if key]
        near = {n: other for key in keys for n, other in kept.get(key, ())}
        same = {n: other for n, other in sorted(near.items()) if _is_same_game(game, other)}
        if longer := [other for other in same.values() if _begins(other, game)]:
            yield place, ("duplicate", f"{longer[0].source} holds all of it")
            continue
        for other_place, other in same.items():
            yield place, _contradiction(other)
            yield other_place, _contradiction(game)
        for key in keys:
            kept.setdefault(key, []).append((place, game))


def _begins(longer: Candidate, shorter: Candidate) -> bool:
    return shorter.chain[-1] in longer.chain


def _is_same_game(shorter: Candidate, longer: Candidate) -> bool:
    ids = [game.summary["id"] for game in (shorter, longer)]
    # The store gives another id to a record that differs, so that id settles nothing.
    if all(ids) and (ids[0] == ids[1] or not any(map(looks_derived, ids))):
        return bool(ids[0] == ids[1])
    return shorter.chain[: SUSPICIOUSLY_ALIKE + 1][-1] in longer.chain


def _contradiction(other: Candidate) -> Why:
    return "contradicted", f"{other.source} tells the same game differently; remove the wrong one"


def _lookalikes(counted: Iterable[Candidate]) -> list[str]:
    """Warnings of what may be one game written down twice, though nothing proves it."""
    groups: dict[object, list[str]] = {}
    for game in counted:
        summary, scores = game.summary, (game.result or {})["outcomes"][0]["scores"]
        where = [fold(summary[key] or "") for key in ("tournament", "stage", "table", "date")]
        # Without a table's number, only equal totals make two games alike.
        who = frozenset((fold(name), summary["table"] is None and n) for name, n in scores.items())
        groups.setdefault((summary["game"], *where, who), []).append(game.source)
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
