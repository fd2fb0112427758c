import gzip
import inspect
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import click
import orjson
import pytest

import tablelog
from tablelog.cli.main import tablelog as commands
from tablelog.service.http.app import make_app
from tests.games import play_hosted

CORPUS = Path(__file__).parent / "corpus" / "1"
PROSE = {"message", "words", "does", "unknowns", "warnings", "assumptions"}


def restore(folder):
    shutil.copytree(CORPUS, folder, dirs_exist_ok=True)
    with closing(sqlite3.connect(folder / "store.sqlite")) as database:
        database.executescript(gzip.decompress((CORPUS / "store.sql.gz").read_bytes()).decode())


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    restore(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLELOG_STORE", "store.sqlite")


def frozen(name):
    return orjson.loads((CORPUS / name).read_bytes())


def as_far_as(expected, found):
    """`found` without prose, and without the keys that were added since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        kept = (key for key in found if (key in expected or not expected) and key not in PROSE)
        return {key: as_far_as(expected.get(key), found[key]) for key in kept}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return [as_far_as(*pair) for pair in zip(expected, found, strict=True)]
    return found


def surface():
    """Every command, flag and route, and every public name, attribute and parameter."""

    def flags(name, command):
        yield name
        for option in command.params:
            yield from (f"{name} {flag}" for flag in option.opts if flag.startswith("-"))
        for sub in command.list_commands(None) if isinstance(command, click.Group) else ():
            yield from flags(f"{name} {sub}", command.get_command(None, sub))

    def names(name, thing):
        yield name
        if inspect.isfunction(thing):
            yield from (f"{name}({parameter})" for parameter in inspect.signature(thing).parameters)
        elif inspect.isclass(thing):
            for member in {**vars(thing), **getattr(thing, "__dataclass_fields__", {})}:
                if not member.startswith("_"):
                    yield from names(f"{name}.{member}", vars(thing).get(member))

    public = (found for name in tablelog.__all__ for found in names(name, getattr(tablelog, name)))
    paths = make_app(None, 1).openapi()["paths"]
    routes = (f"{method.upper()} {path}" for path, methods in paths.items() for method in methods)
    return {*flags("tablelog", commands), *public, *routes}


def test_commands_agree_with_what_they_printed(cli, corpus):
    for command, expected in frozen("expected.json").items():
        ran = cli(*shlex.split(command), "--json")
        found = {"status": ran.status, "lines": ran.lines}
        assert as_far_as(expected, found) == as_far_as(expected, expected), command


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_a_stored_game_exports_as_it_did(cli, corpus, game):
    assert cli("export", f"hosted-{game}").out == (CORPUS / f"{game}-hosted.tlog").read_text(
        "utf-8"
    )


def test_a_game_that_was_running_goes_on_from_its_seed(cli, corpus):
    play_hosted(cli, "running", 34)
    cli("rule", "running", "close", "--by", "Kim", "--reason", "Time")
    audit = cli("audit", "running", "--json").json
    assert (audit["verdict"], audit["findings"]) == ("legal", [])


@pytest.mark.parametrize(
    "names", sorted(CORPUS.parent.glob("*/surface.json")), ids=lambda p: p.parent.name
)
def test_no_public_name_flag_or_route_is_gone(names):
    assert set(orjson.loads(names.read_bytes())) - surface() == set()
