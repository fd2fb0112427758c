"""A series of games that bots play: `tablelog.selfplay`, and the command of that name."""

from __future__ import annotations

import os
import random
from collections.abc import Generator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Header
from tablelog.domain.rules.policies import GREEDY
from tablelog.domain.rules.setup import Setup
from tablelog.replays.simulation.policies import Lineup, Policies, Policy
from tablelog.replays.simulation.selfplay import GeneratedGame, generated_game
from tablelog.replays.simulation.trial import chosen_seed
from tablelog.service.files.reading import parse_record
from tablelog.service.headers import new_header, option_lines
from tablelog.service.open_game import OpenGame
from tablelog.service.scripting.game import POLICIES, Game
from tablelog.service.scripting.simulation import workers_for

MOST_GAMES = 100_000
_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve")
_USUAL_PLAYERS = 4


def selfplay(
    game: str,
    games: int = 1,
    *,
    players: int | Sequence[str] | None = None,
    policy: Policies | Sequence[Policy] = GREEDY,
    rotate: bool = True,
    seed: int | None = None,
    edition: str | os.PathLike[str] | None = None,
    options: Mapping[str, str] | None = None,
    cores: int | None = None,
) -> list[Game]:
    """Let bots play whole games. Each game's `policies` says who played by which.

    `policy` is as for `simulate`, or a list in the players' order. A list of two serves four
    players too. `players` is a count or names: by default one for each policy of a list, or else
    four. With `rotate`, each game has everyone one seat earlier than the game before. The same
    `seed` gives the same games on any number of `cores`.
    """
    if not isinstance(games, int) or not 1 <= games <= MOST_GAMES:
        raise TablelogError(
            Message(
                "games must be a whole number from 1 to {most:,}, not {games}",
                most=MOST_GAMES,
                games=repr(games),
            )
        )
    if isinstance(players, str):
        raise TablelogError(Message("players must be a count or a list of names, not one text"))
    if players is None:
        players = len(policy) if isinstance(policy, list | tuple) else _USUAL_PLAYERS
    header = new_header(
        game,
        bot_names(players) if isinstance(players, int) else players,
        edition=os.fspath(edition or ""),
        options=option_lines(options),
    )
    return [
        Game(OpenGame.in_memory(f"{played.game}-{played.number:04}", parse_record(played.record)))
        for played in series(header, policy, games, chosen_seed(seed), rotate, cores)
    ]


def bot_names(count: int) -> list[str]:
    return [_NAMES[n] if n < len(_NAMES) else f"Bot {n + 1}" for n in range(min(count, 999))]


def series(
    header: Header,
    policy: Policies | Sequence[Policy],
    games: int,
    seed: int,
    rotate: bool,
    cores: int | None,
) -> Generator[GeneratedGame]:
    """In their order. A wrong policy is refused at once, before the first is asked for."""
    policies = _by_player(header.setup, policy)
    names = _policy_names(header.setup, policies)
    shifts = range(len(policies) if rotate else 1)
    seatings = [_seating(header, policies, names, shift) for shift in shifts]
    return _played(seatings, games, seed, cores)


class _Seating(NamedTuple):
    header: Header
    lineup: Lineup


def _by_player(setup: Setup, policy: Policies | Sequence[Policy]) -> dict[str, Policy]:
    players = setup.players
    if isinstance(policy, Mapping):
        named = {players[setup.seat(name)]: own for name, own in policy.items()}
        return {name: named.get(name, GREEDY) for name in players}
    if isinstance(policy, str) or not isinstance(policy, Sequence):
        return dict.fromkeys(players, policy)
    if not policy or len(players) % len(policy):
        raise TablelogError(
            Message(
                "{policies} policies cannot be shared evenly among {players} players; "
                "give one for each",
                policies=len(policy),
                players=len(players),
            )
        )
    return {name: policy[seat % len(policy)] for seat, name in enumerate(players)}


def _policy_names(setup: Setup, policies: Mapping[str, Policy]) -> dict[str, str]:
    """By player. Different policies of one name, such as two lambdas, are numbered."""
    namesakes: dict[str, list[object]] = {}
    names = {}
    for (player, policy), name in zip(policies.items(), Lineup(setup, policies).names, strict=True):
        identity = name if isinstance(policy, str) else policy
        if identity not in namesakes.setdefault(name, []):
            namesakes[name].append(identity)
        number = namesakes[name].index(identity) + 1
        names[player] = name if number == 1 else f"{name} {number}"
    return names


def _seating(
    header: Header, policies: Mapping[str, Policy], names: Mapping[str, str], shift: int
) -> _Seating:
    first = header.setup
    players = first.players[shift:] + first.players[:shift]
    setup = Setup(first.rules, first.edition, players, first.stated_options)
    meta = {POLICIES: [names[player] for player in players]}
    return _Seating(header._replace(setup=setup, meta=meta), Lineup(setup, policies))


def _played(
    seatings: Sequence[_Seating], games: int, seed: int, cores: int | None
) -> Generator[GeneratedGame]:
    with workers_for(seatings[0].lineup, cores) as workers:
        yield from workers.map(partial(_play, seatings, seed), range(1, games + 1))


def _play(seatings: Sequence[_Seating], seed: int, number: int) -> GeneratedGame:
    header, lineup = seatings[(number - 1) % len(seatings)]
    callers_state = random.getstate()
    random.seed(f"{seed} game {number} policy")  # a user's policy may well call `random.choice`
    try:
        return generated_game(header, lineup, seed, number)
    finally:
        random.setstate(callers_state)
