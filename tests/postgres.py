"""A throw-away PostgreSQL cluster, and fixtures that give a test an empty store of each kind."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

PASSWORD = "hunter2-secret"


def programs():
    """The folder that holds initdb, if there is one."""
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else []
    found += sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return found[0].parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    """On loopback it asks for the password; on its socket it does not."""

    def __init__(self, folder, durable):
        self.folder, self.port, self.durable = folder, free_port(), durable
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        options = "-U tablelog -E UTF8 --no-locale --no-sync --pwfile password"
        self._run("initdb", *options.split(), "--auth-local=trust", "--auth-host=md5")

    def _run(self, program, *arguments, check=True):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(command, user=self.user, cwd=self.folder, capture_output=True)
        assert not (check and done.returncode), done.stderr.decode()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} {'' if self.durable else '-F'}"
        self._run("pg_ctl", "start", "--wait", "--log", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode", "fast", check=False)

    def url(self, database):
        return f"postgresql://tablelog:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement, database="postgres"):
        import psycopg

        with psycopg.connect(self.url(database), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        name = f"t{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)


@contextmanager
def running_cluster(durable=False):
    # Not under pytest's folder: a socket's path must be short, and its user must get in.
    with tempfile.TemporaryDirectory(prefix="tablelog-pg-") as folder:
        made = Cluster(Path(folder), durable)
        try:
            made.start()
            yield made
        finally:
            made.stop()


@contextmanager
def empty_store(kind):
    """For benchmarks: both kinds wait for the disk at each commit, as they do in use."""
    if kind == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield f"{folder}/games.sqlite"
    else:
        with running_cluster(durable=True) as made:
            yield made.new_database()


@pytest.fixture(scope="session")
def cluster(request):
    """Each module that imports this gets a fixture of its own, so they share it by the config."""
    from importlib.util import find_spec

    if not programs() or not find_spec("psycopg"):
        reason = "PostgreSQL is not tested: it needs initdb and the `postgres` extra"
        (pytest.fail if os.environ.get("TABLELOG_REQUIRE_ALL_TESTS") else pytest.skip)(reason)
    if _SHARED not in request.config.stash:
        running = running_cluster()
        request.config.stash[_SHARED] = running.__enter__()
        request.config.add_cleanup(lambda: running.__exit__(None, None, None))
    return request.config.stash[_SHARED]


_SHARED = pytest.StashKey[Cluster]()


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    """What `--store` takes, for a store that nobody has opened yet."""
    if request.param == "sqlite":
        return str(tmp_path / "games.sqlite")
    return request.getfixturevalue("cluster").new_database()
