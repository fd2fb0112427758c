import io
import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import orjson
import pytest
from hypothesis import settings

from tablelog.cli.main import run
from tests import catalogues, pseudo

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    """Every process of the run finds the pseudo-language."""
    if "TABLELOG_CATALOGUES" not in os.environ:
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        pseudo.compile_into(Path(folder.name), catalogues.extracted())
        os.environ["TABLELOG_CATALOGUES"] = folder.name


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [orjson.loads(line) for line in self.out.split("\n") if line]

    @property
    def json(self):
        (only,) = self.lines
        return only


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test touches the store or the key of whoever runs it, or follows their locale."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LC_MESSAGES", "C")
    for name in (
        "LC_ALL",
        "LANGUAGE",
        "TABLELOG_STORE",
        "TABLELOG_KEY",
        "TABLELOG_OFFICIAL_TOKEN",
        "NO_COLOR",
    ):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def locale():
    """The browser's. A test or a module may have its own, by this name."""
    return "en-US"


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line in this process."""

    def invoke(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def write(tmp_path):
    """Saves a text in the test's folder, and gives its path."""

    def save(text, name="game.tlog"):
        path = Path(tmp_path, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save
