from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.service.headers import new_header, typed_names


@click.command("new", cls=options.Command)
@click.argument("game", metavar="GAMENAME")
@click.option("--players", required=True, metavar="A,B,C,D", help="Clockwise; the first starts.")
@click.option("--recorded", is_flag=True, help="A game on a real table: deal nothing.")
@click.option("--edition", metavar="FILE", help="Play under this edition.")
@click.option("--option", "readings", multiple=True, metavar="NAME=VALUE", help="A rule's reading.")
@click.option("--seed", help="Deal from a seed of your own. The audit flags it.")
@click.option("--id", "game_id", help="Use this id in place of a random one.")
@click.option("--tournament")
@click.option("--stage")
@click.option("--table")
@options.json_option
def command(
    game: str,
    players: str,
    recorded: bool,
    edition: str | None,
    readings: tuple[str, ...],
    seed: str | None,
    game_id: str | None,
    as_json: bool,
    **fields: str | None,
) -> None:
    """Start a game in the store, and print its id.

    \b
    Examples:
      tablelog new divinare --players Ada,Ben,Cleo,Dev
      tablelog new spyrium --players Ada,Ben --recorded --edition box.toml
    """
    # slow: the event library
    from tablelog.service.new_games import hosted_game, recorded_game
    from tablelog.service.scorebook.importing import store_new_game

    if recorded and seed is not None:
        raise TablelogError(Message("a recorded game is dealt at its table, so it takes no --seed"))
    # A hosted game is played by the estimates; on a real table the box may differ from them.
    named = bool(edition) or not recorded
    given = {"id": game_id, **{key: fields[key] for key in ("tournament", "stage", "table")}}
    sources = options.sources()
    header = new_header(
        game,
        typed_names(players),
        edition=edition,
        named=named,
        options=readings,
        fields=given,
        store=sources.store if sources.has_a_store else None,
    )
    stored = recorded_game(header) if recorded else hosted_game(header, seed)
    store_new_game(sources.scorebook, stored)
    game_id = stored.game_id
    if as_json:
        emit({"id": game_id, "game": header.setup.rules.name, "players": header.setup.players})
    else:
        say(game_id)
    if seed is not None:
        warn(Message("The seed was picked by hand, and every audit of this game will say so."))
