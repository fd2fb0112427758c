"""A real `tablelog serve` process, and a table of players at it."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import orjson
import psutil
import pytest

OFFICIAL = "the-officials-own-token"
PLAYERS = ["Ada", "Ben", "Cleo", "Dev"]
PATIENCE = 60  # seconds; reached only when something is wrong
UNLIMITED = ("--rate", "100000")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Server:
    program = (sys.executable, "-m", "tablelog")

    def __init__(self, store, *options, token=OFFICIAL):
        self.store, self._options, self.official = str(store), options, token
        self._log = tempfile.NamedTemporaryFile(suffix=".log")  # noqa: SIM115 - closed on exit
        self.client = httpx.Client(timeout=PATIENCE, verify=False, trust_env=False)
        self.start()

    def start(self):
        command = [*self.program, "serve", "--json", "--port", "0"]
        with Path(self._log.name).open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--store", self.store, *map(str, self._options)],
                stdout=subprocess.PIPE,
                stderr=log,
                env={**os.environ, "TABLELOG_OFFICIAL_TOKEN": self.official or ""},
            )
        with self.process.stdout as out:
            said = orjson.loads(out.readline() or "{}")
        assert "url" in said, (said, self.log[-2000:])
        self.url, self.shown_token = said["url"], said["official_token"]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        """Kills it, and starts it again at the same address."""
        self.kill()
        self._options = (*self._options, "--port", self.url.rpartition(":")[2])
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()
        self._log.close()

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def get(self, path, token=None, **query):
        return self.client.get(
            self.url + path, headers=bearer(token or self.official), params=query
        )

    def post(self, path, token=None, key=None, **body):
        headers = bearer(token or self.official) | ({"Idempotency-Key": key} if key else {})
        return self.client.post(self.url + path, headers=headers, json=body)

    def table(self, game="divinare", players=PLAYERS, **more):
        made = self.post("/v1/games", game=game, players=players, **more)
        assert made.status_code == 201, made.text
        return Table(self, **made.json())


class Table:
    """In its methods, a seat of None is an official."""

    def __init__(self, server, id, seats):
        self.server, self.id, self.seats, self.path = server, id, seats, f"/v1/games/{id}"

    def at(self, server):
        return Table(server, self.id, self.seats)

    def token(self, seat):
        return self.server.official if seat is None else self.seats[seat]

    def get(self, route="", seat=None, /, **query):
        return self.server.get(self.path + route, self.token(seat), **query)

    def post(self, route, seat=None, /, **body):
        return self.server.post(self.path + route, self.token(seat), **body)

    def view(self, seat=None):
        return self.get("", seat).json()

    def rule(self, ruling, **more):
        return self.post("/rulings", ruling=ruling, by="Judge", reason="so it is", **more)

    def play(self, choose=min, steps=None):
        """To the end, or so many steps. Gives the answers."""
        answers, view = [], self.view(next(iter(self.seats)))
        while not view["finished"] and len(answers) != steps:
            seat = view["state"]["to_move"][0]
            moves = view["moves"] or self.view(seat)["moves"]
            answer = self.post(
                "/steps", view["seat"] if view["moves"] else seat, step=choose(moves)
            )
            assert answer.status_code == 201, answer.text
            answers.append(answer.json())
            view = self.view(seat)
        return answers

    @contextmanager
    def stream(self, seat=None, after=None, **query):
        headers = bearer(self.token(seat)) | ({"Last-Event-ID": str(after)} if after else {})
        url = f"{self.server.url}{self.path}/stream"
        with self.server.client.stream("GET", url, headers=headers, params=query) as response:
            assert response.status_code == 200
            yield _events(response.iter_lines())


def _events(lines):
    """Each event's data, with its other fields beside it."""
    fields, pings = {}, 0
    for line in lines:
        name, _, value = line.partition(": ")
        pings += value.startswith("ping")
        assert pings < 4, "the event that is awaited does not come"
        if name:
            fields[name] = value
        elif "data" in fields:
            yield {**orjson.loads(fields.pop("data")), **fields}
            fields = {}


def _server_in(folder):
    with pytest.MonkeyPatch.context() as patch:  # not the boards of whoever runs the tests
        patch.setenv("XDG_DATA_HOME", str(folder))
        return Server(folder / "games.sqlite", *UNLIMITED)


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    """On SQLite. All modules share one, since starting it is what takes the time."""
    if _SHARED not in request.config.stash:
        request.config.stash[_SHARED] = started = _server_in(tmp_path_factory.mktemp("served"))
        request.config.add_cleanup(started.__exit__)
    return request.config.stash[_SHARED]


@pytest.fixture(scope="module")
def server_of_the_module(tmp_path_factory):
    """For tests that leave calls waiting, which would stand on every other test's page."""
    with _server_in(tmp_path_factory.mktemp("served")) as started:
        yield started


_SHARED = pytest.StashKey[Server]()
