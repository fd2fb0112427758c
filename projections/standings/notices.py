"""What a scorekeeper is told beside the ranks: alerts above the table, and warnings below it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from tablelog.domain.messages import Message, plural
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut, Reason
from tablelog.projections.standings.cut import Qualification, Side, Stake
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.projections.summaries import Summary

# The games that may count once their records are finished or mended.
_PENDING = (Reason.UNREADABLE, Reason.ALTERED, Reason.DAMAGED, Reason.UNFINISHED, Reason.NO_RESULT)
_PAIRS_IN_ALERT = 3
_NAMED_IN_ALERT = 9
_NAMED_IN_WARNING = 5


def alerts(
    tournaments: Sequence[Tournament],
    left_out: Sequence[LeftOut],
    lookalikes: Sequence[tuple[str, str]],
    cut: Qualification,
) -> Iterator[Message]:
    if len(tournaments) > 1:
        unnamed = Message("games that name none")
        yield Message(
            "This adds up several tournaments: {names:and}. Pick one for its own table.",
            names=[each.name or unnamed for each in tournaments[:_NAMED_IN_ALERT]],
        )
    if contradicted := [game.title for game in left_out if game.reason is Reason.CONTRADICTED]:
        yield Message(
            "Records of one game contradict each other, so neither counts: {games:semicolons}.",
            games=list(dict.fromkeys(contradicted))[:_NAMED_IN_ALERT],
        )
    if pending := sum(game.reason in _PENDING for game in left_out):
        yield plural(
            "{count} game could not be counted yet; see below.",
            "{count} games could not be counted yet; see below.",
            count=pending,
        )
    if lookalikes:
        yield _lookalikes_alert(lookalikes)
    yield from _cut_alerts(cut)


def _lookalikes_alert(lookalikes: Sequence[tuple[str, str]]) -> Message:
    pairs = [Message("{pair:and}", pair=pair) for pair in lookalikes[:_PAIRS_IN_ALERT]]
    if more := len(lookalikes) - len(pairs):
        pairs.append(Message("{count} more below", count=more))
    return Message(
        "These names look alike, and are counted as two people: {pairs:semicolons}.", pairs=pairs
    )


def _cut_alerts(cut: Qualification) -> Iterator[Message]:
    if tied := [name for name, side in cut.sides.items() if side is Side.TIED]:
        yield plural(
            "There is a tie across the cut: {players:and} for {count} place.",
            "There is a tie across the cut: {players:and} for {count} places.",
            count=cut.size - sum(side is Side.IN for side in cut.sides.values()),
            players=tied,
        )
    decisive = [stake for stake in cut.stakes if stake.players]
    yield from map(_stake_alert, decisive)
    if cut.stakes and not decisive:
        yield Message("No open claim or fault can change who is in, whatever the finishing order.")


def _stake_alert(stake: Stake) -> Message:
    if stake.source is None:
        return Message(
            "The disputes together may also change who is in, for {players:and}.",
            players=stake.players,
        )
    if stake.exact:
        return Message(
            "The dispute at {table} can change who is in, for {players:and}.",
            table=stake.title,
            players=stake.players,
        )
    return Message(
        "The dispute at {table} may also change who is in, for {players:and}.",
        table=stake.title,
        players=stake.players,
    )


def warnings(
    counted: Sequence[Candidate], tournaments: Tournaments, lookalikes: Sequence[tuple[str, str]]
) -> Iterator[Message]:
    for name, other in lookalikes:
        yield Message(
            "{name} and {other} look alike, and are counted as two people until an official "
            "decides.",
            name=name,
            other=other,
        )
    yield from _possible_copies(counted)
    yield from _seated_twice(counted, tournaments)
    for game in counted:
        if game.overruled:
            yield Message(
                "{source} names the edition {edition}, but is counted under the one given.",
                source=game.source,
                edition=game.overruled,
            )


def _possible_copies(counted: Sequence[Candidate]) -> Iterator[Message]:
    """Games that may be counted twice, though nothing proves it."""
    alike: dict[Hashable, list[str]] = {}
    for game in counted:
        scores = game.result.outcomes[0].scores if game.result else {}
        players: frozenset[Hashable] = frozenset(map(fold, scores))
        if game.summary.table is None:  # then only equal totals make two games alike
            players = frozenset((fold(name), total) for name, total in scores.items())
        key = _stage_key(game.summary), label_key(game.summary.table), players
        alike.setdefault(key, []).append(game.source)
    for sources in alike.values():
        if len(sources) > 1:
            yield Message(
                "{sources:and} have the same players and the same table or totals. Each is "
                "counted; remove any that is a copy.",
                sources=_shortened(sources),
            )


def _seated_twice(counted: Sequence[Candidate], tournaments: Tournaments) -> Iterator[Message]:
    """Players who are counted more than once in one stage."""
    seats: dict[Hashable, list[tuple[str, Summary]]] = {}
    for game in counted:
        summary = game.summary
        if summary.table:
            stage = _stage_key(summary)
            for name in map(tournaments.named(summary.tournament).person, summary.players):
                seats.setdefault((stage, fold(name)), []).append((name, summary))
    for own in seats.values():
        name, first = own[0]
        if len(own) == 1 or not first.stage:
            continue
        titles = {label_key(summary.table): summary.title for _, summary in own}
        *most, last = _shortened(list(titles.values()))
        if most:
            yield Message(
                "{name} is counted at {most:semicolons}; and {last}.",
                name=name,
                most=most,
                last=last,
            )
        else:
            yield Message("{name} is counted at {table}, more than once.", name=name, table=last)


def _stage_key(game: Summary) -> Hashable:
    return game.game, fold(game.tournament or ""), label_key(game.stage), label_key(game.date)


def _shortened(items: Sequence[str]) -> list[str]:
    shown = list(items[:_NAMED_IN_WARNING])
    if more := len(items) - len(shown):
        shown.append(Message("{count} more", count=more))
    return shown
