from __future__ import annotations

from contextlib import closing
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.commands.whatifs.whatif import SEED, cores_option, policies_of, policy_option
from tablelog.cli.options import FILE, Command
from tablelog.cli.output_files import guard_output
from tablelog.cli.render.output import emit, emit_record, say, with_progress
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, plural
from tablelog.replays.audit.sentences import totals
from tablelog.replays.simulation.selfplay import GeneratedGame
from tablelog.replays.simulation.trial import chosen_seed
from tablelog.service.files.writing import make_folder, write_file
from tablelog.service.headers import new_header, typed_names
from tablelog.service.outputs.content import Series
from tablelog.service.scripting.selfplay import MOST_GAMES, bot_names, series


@click.command("selfplay", cls=Command)
@click.argument("gamename")
@click.option("--players", default="4", metavar="N|NAMES", help="A count (4), or A,B,C.")
@click.option(
    "--games", type=click.IntRange(1, MOST_GAMES), default=1, metavar="N", help="How many."
)
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same games.")
@policy_option
@click.option("--rotate", is_flag=True, help="Move everyone one seat on after each game.")
@click.option("--edition", metavar="NAME|FILE", help="The component data to play by.")
@click.option("--option", "readings", multiple=True, metavar="NAME=VALUE", help="A rule's reading.")
@click.option("-o", "--output", type=FILE, metavar="PATH", help="A file, or a folder for several.")
@options.force_option
@cores_option
@options.json_option
def command(
    gamename: str,
    players: str,
    games: int,
    seed: int | None,
    policies: tuple[str, ...],
    rotate: bool,
    edition: str | None,
    readings: tuple[str, ...],
    output: Path | None,
    cores: int | None,
    as_json: bool,
) -> None:
    """Generate games played by bots.

    Without -o the record goes to standard output.

    \b
    Examples:
      tablelog selfplay divinare --seed 1 | tablelog audit -
      tablelog selfplay spyrium --players Ada,Ben --policy Ben=random -o duel.tlog
      tablelog selfplay divinare --games 100 -o generated/
      tablelog selfplay spyrium --games 20 --policy Ada=search --rotate -o match/
    """
    header = new_header(gamename, _names(players), edition=edition, options=readings)
    chosen = chosen_seed(seed)
    played = series(header, policies_of(header.setup, policies), games, chosen, rotate, cores)
    if games > 1 and not (output or as_json):
        raise TablelogError(Message("a file holds one game; give -o FOLDER for several, or --json"))
    paths = _paths(output, header.setup.rules.name, games) if output else []
    for planned in paths:  # all of them, before any is written
        guard_output(planned, Series.GENERATED, [Path(edition)] if edition else [])
    wins = dict.fromkeys(header.setup.players, 0)
    with closing(played):
        for game in with_progress(played, games, Message("Playing")):
            for name in game.winners:
                wins[name] += 1
            _put_out(game, paths[game.number - 1] if paths else None, as_json)
    if as_json or not output:
        return
    say(
        plural(
            "Wrote {count} generated game to {path} (seed {seed}).",
            "Wrote {count} generated games to {path} (seed {seed}).",
            count=games,
            path=str(output),
            seed=chosen,
        )
    )
    say(totals(game.scores) if games == 1 else Message("Won or shared: {wins}", wins=totals(wins)))


def _put_out(game: GeneratedGame, path: Path | None, as_json: bool) -> None:
    if path:
        write_file(path, game.record)
        if as_json:
            emit(game.as_json() | {"record": None, "file": str(path)})
    elif as_json:
        emit(game.as_json())
    else:
        emit_record(game.record)


def _names(players: str) -> list[str]:
    if players.strip().isdecimal() and len(players) < 4:
        return bot_names(int(players))
    return typed_names(players)


def _paths(output: Path, game: str, games: int) -> list[Path]:
    if games == 1 and not output.is_dir():
        return [output]
    make_folder(output)
    digits = max(len(str(games)), 4)
    return [output / f"{game}-{number:0{digits}}.tlog" for number in range(1, games + 1)]
