"""What a scorekeeper is told beside the ranks: alerts above the table, and warnings below it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from tablelog.domain.messages import Message, joined, listed, plural, shortened
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut, Reason
from tablelog.projections.standings.cut import Qualification, Stake
from tablelog.projections.standings.left_out import NotCounted
from tablelog.projections.standings.names import game_name

_PENDING = (Reason.UNFINISHED, Reason.NO_RESULT)  # they may count once they are finished
_PAIRS_IN_ALERT = 3
_NAMED_IN_ALERT = 9
_NAMED_IN_WARNING = 5


def tournament_name(tournament: Tournament) -> str:
    return tournament.name or Message("games that name no tournament")


def left_out_headline(count: int, tournament: str | None = None) -> Message:
    if tournament is None:
        return plural(
            "This table is incomplete: {count} game is left out.",
            "This table is incomplete: {count} games are left out.",
            count=count,
        )
    return plural(
        "The table of {tournament} is incomplete: {count} game is left out.",
        "The table of {tournament} is incomplete: {count} games are left out.",
        count=count,
        tournament=tournament,
    )


def incomplete(left_out: Sequence[NotCounted], unplaced: Sequence[NotCounted]) -> Message | None:
    """It names the first few games. Whether the `unplaced` ones are this table's is not known."""
    errors = [each for each in left_out if each.is_error]
    count = len(errors) + len(unplaced)
    if not count:
        return None
    if unplaced:
        headline = plural(
            "This table may be incomplete: {count} game is left out.",
            "This table may be incomplete: {count} games are left out.",
            count=count,
        )
    else:
        headline = left_out_headline(count)
    named = [*errors, *unplaced[:_NAMED_IN_WARNING]][:_NAMED_IN_WARNING]
    lines = [Message("{game}.", game=each.line()) for each in named]
    if more := count - len(named):
        lines.append(plural("And {count} more.", "And {count} more.", count=more))
    return joined([headline, *lines])


def other_tournaments(left_out: Sequence[LeftOut]) -> Iterator[Message]:
    """For a tournament that was asked for and has no games, perhaps by a typing error."""
    names = {fold(game.tournament): game.tournament for game in left_out if game.tournament}
    if names:
        yield Message(
            "No game belongs to this tournament. There are games of {names:and}.",
            names=shortened(sorted(names.values()), _NAMED_IN_ALERT),
        )
    elif left_out:
        yield Message("No game belongs to this tournament. These games name none.")


def alerts(
    tournaments: Sequence[Tournament],
    left_out: Sequence[NotCounted],
    lookalikes: Sequence[tuple[str, str]],
    cut: Qualification,
) -> Iterator[Message]:
    if len(tournaments) > 1:
        yield Message(
            "This adds up several tournaments: {names:and}.",
            names=shortened(list(map(tournament_name, tournaments)), _NAMED_IN_ALERT),
        )
    if pending := sum(each.game.reason in _PENDING for each in left_out):
        yield plural(
            "{count} game could not be counted yet; see below.",
            "{count} games could not be counted yet; see below.",
            count=pending,
        )
    if lookalikes:
        yield _lookalikes_alert(lookalikes)
    yield from _cut_alerts(cut)


def _lookalikes_alert(lookalikes: Sequence[tuple[str, str]]) -> Message:
    pairs = [listed(pair) for pair in lookalikes[:_PAIRS_IN_ALERT]]
    if more := len(lookalikes) - len(pairs):
        pairs.append(plural("{count} more below", "{count} more below", count=more))
    return Message(
        "These names look alike, and are counted as two people: {pairs:semicolons}.", pairs=pairs
    )


def _cut_alerts(cut: Qualification) -> Iterator[Message]:
    if tied := cut.tied:
        yield plural(
            "There is a tie across the cut: {players:and} for {count} place.",
            "There is a tie across the cut: {players:and} for {count} places.",
            count=cut.places_of_the_tied,
            players=shortened(tied, _NAMED_IN_ALERT),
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


def lookalike_warnings(lookalikes: Sequence[tuple[str, str]]) -> Iterator[Message]:
    for name, other in lookalikes:
        yield Message(
            "{name} and {other} look alike, and are counted as two people until an official "
            "decides.",
            name=name,
            other=other,
        )


def game_warnings(counted: Sequence[Candidate], tournament: Tournament) -> Iterator[Message]:
    yield from _possible_copies(counted, tournament)
    for game in counted:
        if game.overruled:
            yield Message(
                "{game} names the edition {edition}, but is counted under the one given.",
                game=game_name(game),
                edition=game.overruled,
            )


def _possible_copies(counted: Sequence[Candidate], tournament: Tournament) -> Iterator[Message]:
    """A game that was entered again under another round breaks no rule, so both count."""
    alike: dict[Hashable, list[Candidate]] = {}
    for game in counted:
        scores = game.result.outcomes[0].scores if game.result else {}
        if any(total is not None for total in scores.values()):  # equal places alone are common
            key = frozenset((fold(tournament.person(name)), n) for name, n in scores.items())
            alike.setdefault(key, []).append(game)
    for games in alike.values():
        if len(games) > 1 and len({label_key(game.summary.stage) for game in games}) > 1:
            yield Message(
                "These games of different rounds have the same players and the same totals: "
                "{games:semicolons}. Each is counted; take back any that is a copy.",
                games=shortened(list(map(game_name, games)), _NAMED_IN_WARNING),
            )
