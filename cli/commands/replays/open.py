from __future__ import annotations

import secrets
import tempfile
import threading
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import urlencode

import click

from tablelog.cli import options
from tablelog.cli.browser import open_in_browser
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.errors import TablelogError, UnreadableError
from tablelog.domain.languages import reader_language, reading
from tablelog.domain.messages import Language, Message
from tablelog.domain.text.normalising import printable
from tablelog.service.open_game import OpenGame
from tablelog.service.sources import expanded

_RATE = 10_000  # there is nobody to be fair to


@click.command("open", cls=options.Command)
@options.games_argument
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@options.json_option
def command(games: tuple[str, ...], port: int, no_browser: bool, as_json: bool) -> None:
    """Record, check, rule and try other moves in the browser.

    It starts a server that only you can reach, until Ctrl-C. Each change that you confirm is kept
    at once: in the file that you opened, or else in your store.

    \b
    Examples:
      tablelog open
      tablelog open final.tlog
      tablelog open --store winter-open.sqlite
    """
    try:
        from tablelog.service.http import addresses, server
        from tablelog.service.http.access import Settings
        from tablelog.service.http.live.files import LiveFile
        from tablelog.service.http.tokens import Officials
    except ModuleNotFoundError:
        raise TablelogError(Message('open needs an extra: pip install ".[server]"')) from None
    opened = _readable_games(list(expanded(games)))
    store, language = options.sources().store, reader_language()
    ids, files = [], {}
    for game in opened:
        if game.path and game.path.is_file():
            name = printable(f"{game.path}#{game.number}" if game.number else str(game.path))
            files[name] = LiveFile(name, game.path, game.number, options.sources().with_boards)
            ids.append(name)
        else:
            ids.append(_stored_id(game))
    token, (listener, url) = secrets.token_hex(20), addresses.listen("127.0.0.1", port)
    with listener, tempfile.TemporaryDirectory(prefix="tablelog-") as folder:
        page, query = "/", {}
        if len(ids) == 1:
            page, query = "/workbench", {"game": ids[0], "line": opened[0].branch}
        link = f"{url}{page}#{urlencode({**query, 'token': token})}"

        def ready() -> None:
            if as_json:
                emit({"url": url, "link": link, "official_token": token, "ids": ids})
            else:
                say(Message("The workbench is at {link}\nCtrl-C stops it.", link=link))
            if not no_browser:
                browse = partial(_browse, Path(folder), link, language)
                threading.Thread(target=browse, daemon=True).start()

        settings = Settings(private=True, files=files)
        server.serve(store, listener, Officials(store, token), settings, _RATE, ready)


def _readable_games(names: list[str]) -> list[OpenGame]:
    """One record with a mistake does not keep the others shut."""
    opened, failures = [], []
    for name in names:
        try:
            game = options.open_game(name)
            game.check_rulings()
        except UnreadableError as error:
            failures.append((name, error))
        else:
            opened.append(game)
    if failures and not opened:
        raise failures[0][1]
    for name, failure in failures:
        warn(Message("Warning: {name} is left out, since it cannot be read.", name=name))
        warn(failure.message)
    return opened


def _stored_id(game: OpenGame) -> str:
    """A game from a pipe has no file to keep its changes, so it goes into the store."""
    from tablelog.service.scorebook.importing import import_results

    if game.is_stored:
        return game.whole.header.get("id") or ""
    (stored,) = import_results(options.sources().scorebook, [game.whole]).games
    return stored.id


def _browse(folder: Path, link: str, language: Language) -> None:
    """By way of a file in a folder of our own, since other users can read a command line."""
    door = folder / "open.html"
    text = escape(link)
    door.write_text(f'<meta http-equiv="refresh" content="0; {text}"><a href="{text}">tablelog</a>')
    if not open_in_browser(door):
        with reading(language):  # A thread begins in English.
            warn(Message("No browser could be started; open the link in one yourself."))
