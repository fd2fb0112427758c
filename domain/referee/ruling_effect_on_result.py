"""Where a final ruling takes effect on the result of a game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.rulings import (
    Assign,
    Close,
    FinalRuling,
    Signed,
    Void,
)
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.declared_places import PlacesByName, place_line, places_named
from tablelog.domain.referee.examination import Examination, signed_totals
from tablelog.domain.referee.judged_totals import judged_totals
from tablelog.domain.referee.official_result import Ranking, Totals
from tablelog.domain.referee.penalties import Placed, penalties_among, placed, ranking_of
from tablelog.domain.referee.ruling_effect_on_totals import accounts_of, official_totals
from tablelog.domain.referee.run import Run
from tablelog.domain.text.normalising import fold


def final_ruling(in_force: Sequence[Moment]) -> Moment | None:
    finals = [moment for moment in in_force if isinstance(moment.event, FinalRuling)]
    return finals[-1] if finals else None


def outcomes_of(
    record: Record,
    game: Examination,
    in_force: Sequence[Moment],
    assigned: Mapping[str, Examination],
) -> list[Placed]:
    """The ways in which a game counts: none if it is void, several after a weighted ruling.

    `assigned` has the branches that the final ruling names.
    """
    final = final_ruling(in_force)
    if final is None or isinstance(final.event, Close):
        return [_placed_after(game.run, game, in_force, finished=game.run.finished or bool(final))]
    if isinstance(final.event, Signed):
        # It upholds the result that its author saw, not one written below it.
        signed = signed_totals(record, game, above=final)
        players = record.setup.players
        if signed is None and len(_declared(game) or ()) == len(players):
            signed = dict.fromkeys(players)  # The places are the result.
        if signed is None:
            raise _refusal(final, Message("there is no result line that could hold"))
        # No account has a say in the signed totals, so each `adjust` moves them as it is written.
        return [placed(100, signed, penalties_among(in_force), _declared(game))]
    if isinstance(final.event, Void):
        return []
    assert isinstance(final.event, Assign)
    outcomes, shares = [], final.event.shares
    for percent, name in shares:
        if fold(name) == MAIN:
            _check_finished(game.run, final, name)
            totals = _as_played(game, alone=len(shares) == 1)
        else:
            _check_finished(assigned[name].run, final, name)
            totals = _of_branch(record, game, final, name, assigned[name])
        penalties = penalties_among(in_force, game.accounts)
        outcomes.append(placed(percent, totals, penalties, _declared(game)))
    return outcomes


def ranking_after(
    run: Run, game: Examination, in_force: Sequence[Moment], *, finished: bool
) -> Ranking:
    """How the game counts if it ends as this run does."""
    return _placed_after(run, game, in_force, finished=finished).ranking


def _placed_after(
    run: Run, game: Examination, in_force: Sequence[Moment], *, finished: bool
) -> Placed:
    totals = official_totals(run, game.accounts)
    penalties = penalties_among(in_force, game.accounts)
    # Places do not stand in for a total that is proven wrong, or for those of another ending.
    stand_in = run is game.run and not any(account.unvalued for account in game.accounts)
    if finished and (stand_in or None not in totals.values()):
        return placed(100, totals, penalties, _declared(game))
    return Placed(ranking_of(100, totals, penalties, finished=finished), totals)


def _declared(game: Examination) -> PlacesByName | None:
    return places_named(game.run.setup.players, place_line(game.line_of_play))


def _as_played(game: Examination, *, alone: bool) -> Totals:
    totals = game.totals
    if alone:
        # To assign only the game as it was played is to let the recomputed totals count.
        totals = [total._replace(upheld=True) for total in totals]
    return official_totals(game.run, accounts_of(totals, len(game.accounts)))


def _of_branch(
    record: Record, game: Examination, ruling: Moment, name: str, branch: Examination
) -> Totals:
    played, replayed = game.line_of_play, branch.line_of_play
    assert played and replayed  # Every branch is numbered, and so is a game with a ruling.
    fork = record.ancestry(name)[0].fork
    shared = {moment.key for moment in played.moments[: played.index_before(fork)]}
    found = list(zip(branch.faults, branch.findings, strict=True))
    for located, finding in found:
        if located.moment.key not in shared:
            reason = Message(
                "'{branch}' has a fault of its own at {ref} ({rule})",
                branch=name,
                ref=finding.ref,
                rule=finding.rule,
            )
            raise _refusal(ruling, reason)
    rulings = {key: own for key, own in game.rulings.items() if key in shared}
    totals = judged_totals(replayed, branch.run.sheet, found, rulings)
    return official_totals(branch.run, accounts_of(totals, len(game.accounts)))


def _check_finished(run: Run, ruling: Moment, name: str) -> None:
    if not run.finished:
        reason = Message("'{branch}' is not played to the end, so it has no result", branch=name)
        raise _refusal(ruling, reason)


def _refusal(ruling: Moment, reason: Message) -> UnreadableError:
    message = Message("ruling {number}: {reason}", number=ruling.ruling, reason=reason)
    return UnreadableError([Problem(ruling.entry.line or 1, 1, message)])
