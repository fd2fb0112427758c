from __future__ import annotations

import secrets
import tempfile
import threading
import webbrowser
from contextlib import ExitStack
from html import escape
from pathlib import Path
from urllib.parse import urlencode

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.errors import TablelogError
from tablelog.service.sources import expanded

_RATE = 10_000  # there is nobody to be fair to


@click.command("open", cls=options.Command)
@options.games_argument
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@options.json_option
def command(games: tuple[str, ...], port: int, no_browser: bool, as_json: bool) -> None:
    """Record, check, rule and try other moves in the browser.

    It starts a server that only you can reach, until Ctrl-C. A file changes only when you tap
    Save. Stored games, and the store that --store names, keep each change that you confirm.

    \b
    Examples:
      tablelog open
      tablelog open final.tlog
      tablelog open --store winter-open.sqlite
    """
    try:
        from tablelog.service.application import GameStore
        from tablelog.service.desk import Desk
        from tablelog.service.http import server
        from tablelog.service.http.access import Settings
        from tablelog.service.http.tokens import Officials
        from tablelog.service.listing import listing
    except ModuleNotFoundError:
        raise TablelogError('open needs an extra: pip install ".[server]"') from None

    home, opened = options.sources(), [options.open_game(name) for name in expanded(games)]
    stored = [source.stored.game_id for source in opened if source.stored]
    if stored and len(stored) < len(opened):
        raise TablelogError("open files or stored games, not both at once")
    in_store = bool(stored) if opened else "store" in click.get_current_context().meta
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablelog-")))
        store = home.store if in_store else GameStore(str(folder / "scratch.sqlite"))
        desk = None if in_store else Desk(store, home)
        if desk:
            stack.callback(store.close)
        ids = [desk.take(source) for source in opened] if desk else stored
        token, (listener, url) = secrets.token_hex(20), server.listen("127.0.0.1", port)
        page, place = "/", {}
        if len(ids) == 1:
            page, place = "/workbench", {"game": ids[0], "line": opened[0].branch}
        link = f"{url}{page}#{urlencode({**place, 'token': token})}"

        def ready() -> None:
            if as_json:
                emit({"url": url, "link": link, "official_token": token, "ids": ids})
            else:
                say(f"The workbench is at {link}\nCtrl-C stops it.")
            if not no_browser:
                threading.Thread(target=_browse, args=(folder, link), daemon=True).start()

        with listener:
            settings = Settings(private=True, desk=desk)
            server.serve(store, listener, Officials(store, token), settings, _RATE, ready)
        for path in desk.rescue(game.summary.id or "" for game in listing(store)) if desk else ():
            warn(f"Changes that were not saved are kept in {path}")


def _browse(folder: Path, link: str) -> None:
    """By way of a file in a folder of our own, since other users can read a command line."""
    door = folder / "open.html"
    text = escape(link)
    door.write_text(f'<meta http-equiv="refresh" content="0; {text}"><a href="{text}">tablelog</a>')
    if not webbrowser.open(door.as_uri()):
        warn("No browser could be started; open the link in one yourself.")
