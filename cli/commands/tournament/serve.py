from __future__ import annotations

import os
import re
from pathlib import Path

import click
from click.core import ParameterSource

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message

_SHORTEST_TOKEN = 16


@click.command("serve", cls=options.Command)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks one."
)
@click.option(
    "--edition", "editions", type=options.FILE, multiple=True, help="Host its game under this."
)
@click.option("--address", metavar="URL", help="What seats' links begin with, behind a proxy.")
@click.option("--new-token", is_flag=True, help="Replace the officials' token in the store.")
@click.option("--rate", type=click.IntRange(1), help="Requests a second for one token.")
@options.json_option
def command(
    host: str,
    port: int,
    editions: tuple[Path, ...],
    address: str | None,
    new_token: bool,
    rate: int | None,
    as_json: bool,
) -> None:
    """Host games over HTTP, with pages for players and officials.

    The officials' token is TABLELOG_OFFICIAL_TOKEN, or else is made at the first start and shown
    once. Each request is logged as a JSON line on standard error.

    \b
    Examples:
      tablelog serve --store winter-open.sqlite
      tablelog serve --store postgresql://tablelog@db/winter --port 8001
    """
    try:
        from tablelog.service.http import addresses, limits, server
        from tablelog.service.http.access import Settings
        from tablelog.service.http.tokens import Officials
    except ModuleNotFoundError:
        raise TablelogError(Message('serve needs an extra: pip install ".[server]"')) from None

    given = os.environ.get("TABLELOG_OFFICIAL_TOKEN", "").strip() or None
    if given and not (given.isascii() and given.isprintable()):
        raise TablelogError(
            Message("TABLELOG_OFFICIAL_TOKEN must be ASCII, to be sent in a header")
        )
    if given and new_token:
        raise TablelogError(
            Message("--new-token has no effect while TABLELOG_OFFICIAL_TOKEN is set")
        )
    if given and len(given) < _SHORTEST_TOKEN:
        warn(Message("Warning: TABLELOG_OFFICIAL_TOKEN is short enough to be guessed."))
    if address and not re.fullmatch(r"https?://[^\s/#?]+/?", address):
        raise TablelogError(Message("write the address as https://play.example.org, with no path"))
    known, store = server.editions_in(editions), options.sources().store
    officials = Officials(store, given)
    listener, url = addresses.listen(host, port)
    settings = Settings(known, address or addresses.address_for_others(listener))

    def ready() -> None:
        # Last of all: a start that fails must not use up the one showing of the token.
        token = officials.issue(replace=new_token)
        if as_json:
            emit({"url": url, "official_token": token})
            return
        say(Message("Serving on {url}", url=url))
        if settings.address:
            say(Message("Phones reach it at {url}", url=settings.address))
        elif not addresses.is_for_this_computer(listener):
            say(
                Message(
                    "This computer is on no network. Join the phones' network, and start it again."
                )
            )
        elif click.get_current_context().get_parameter_source("host") is ParameterSource.DEFAULT:
            say(
                Message(
                    "Only this computer can reach it. For phones on its network, add "
                    "--host 0.0.0.0."
                )
            )
        else:
            say(
                Message(
                    "Only this computer can reach {host}. For phones, put 0.0.0.0 in its place.",
                    host=host,
                )
            )
        if token:
            say(Message("The officials' token, shown only this once: {token}", token=token))

    with listener:
        server.serve(store, listener, officials, settings, rate or limits.REQUESTS_A_SECOND, ready)
