"""The record of a result that comes without its play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Places, Result
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Entry, Header, Record
from tablelog.domain.referee.faults.located import explain
from tablelog.domain.referee.penalties import placed
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.places import impossible_places


def result_alone(
    header: Header, totals: Sequence[int] | None, places: Sequence[int | None] | None = None
) -> Record:
    """The totals and the places are in the order of the header's players.

    Beside totals, a player needs no place. Places that contradict the totals are refused.
    """
    players = header.setup.players
    given = {seat: place for seat, place in enumerate(places or ()) if place is not None}
    if (totals is None and not given) or (totals is not None and len(totals) != len(players)):
        raise TablelogError(Message("A result needs one total for each player."))
    if places and len(places) != len(players):
        raise TablelogError(Message("There are not as many places as players."))
    entries = []
    if totals is not None:
        entries.append(Entry(Result(tuple(enumerate(totals)))))
    if given:
        _check_places(header.setup, totals, given)
        entries.append(Entry(Places(tuple(given.items()))))
    return Record(header, tuple(entries))


def _check_places(setup: Setup, totals: Sequence[int] | None, places: Mapping[int, int]) -> None:
    players = setup.players
    if problem := impossible_places(players, places):
        raise TablelogError(problem)
    scores = {name: None if totals is None else totals[seat] for seat, name in enumerate(players)}
    declared = {players[seat]: place for seat, place in places.items()}
    if fault := placed(100, scores, (), declared).fault:
        raise TablelogError(explain(setup, fault, None))
