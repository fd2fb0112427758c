"""Many tables at a steady rate of moves: python -m tests.benchmarks.load

Half the tables play each game, and each starts at a random depth. Every seat holds a stream open
and takes its moves from it. A move is timed from when it was due, so a stall counts in full.
The client speaks HTTP by hand, because it shares the cores with the server.
"""

import argparse
import asyncio
import gc
import os
import resource
import secrets
import time
from collections import deque
from contextlib import closing
from pathlib import Path
from random import Random

import orjson

from tablelog.domain.record.record import Entry
from tablelog.service.application import GameStore
from tablelog.service.headers import new_header
from tablelog.service.http.tokens import seat_token
from tablelog.service.new_games import hosted_game
from tests.postgres import empty_store
from tests.service.http.serving import OFFICIAL, PLAYERS, Server

DEEPEST_START = {"divinare": 110, "spyrium": 170}  # moves; near the end of each game
luck = Random(1)


def game_under_way(store, game):
    stored = hosted_game(new_header(game, PLAYERS))
    for _ in range(luck.randrange(DEEPEST_START[game])):
        if not stored.host.finished:
            run = stored.host.run
            stored.act(Entry(luck.choice(run.rules.moves.legal(run.table, True))))
    tokens = [seat_token(stored, seat) for seat in range(len(PLAYERS))]
    store.create(stored)
    return Table(stored.game_id, tokens)


def head(method, path, token, *more):
    lines = [f"{method} {path} HTTP/1.1", "Host: bench", f"Authorization: Bearer {token}", *more]
    return "\r\n".join([*lines, "", ""]).encode()


async def exchange(connection, request):
    reader, writer = connection
    writer.write(request)
    headers = await reader.readuntil(b"\r\n\r\n")
    length = int(headers.partition(b"content-length: ")[2].partition(b"\r")[0])
    return int(headers[9:12]), await reader.readexactly(length)


class Table:
    def __init__(self, game_id, tokens):
        self.path, self.tokens = f"/v1/games/{game_id}", tokens
        self.views, self.changed = {}, asyncio.Event()

    async def join(self, port, query):
        self.connection = await asyncio.open_connection("127.0.0.1", port)
        self.streams = [asyncio.create_task(self._watch(port, query, t)) for t in self.tokens]
        await self._all_have(0)

    async def _watch(self, port, query, token):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(head("GET", f"{self.path}/stream?{query}=true", token))
        assert b" 200 " in await reader.readuntil(b"\r\n\r\n")
        with closing(writer):
            while size := int(await reader.readline(), 16):
                if view := (await reader.readexactly(size + 2)).partition(b"view\ndata: ")[2]:
                    self.views[token] = orjson.loads(view)
                    self.changed.set()

    async def _all_have(self, version):
        while sum(view["version"] >= version for view in self.views.values()) < len(self.tokens):
            self.changed.clear()
            await self.changed.wait()

    @property
    def finished(self):
        return self.views[self.tokens[0]]["finished"]

    async def move(self):
        """When it was answered, and when all seats had seen it."""
        token, view = next((t, view) for t, view in self.views.items() if view["moves"])
        body = orjson.dumps({"step": luck.choice(view["moves"]), "version": view["version"]})
        more = "Content-Type: application/json", f"Content-Length: {len(body)}"
        key = f"Idempotency-Key: {secrets.token_hex(8)}"
        request = head("POST", f"{self.path}/steps", token, key, *more) + body
        status, answer = await exchange(self.connection, request)
        answered = time.perf_counter()
        assert status == 201, answer
        await self._all_have(orjson.loads(answer)["version"])
        return answered, time.perf_counter()


async def list_games(port, pause):
    connection = await asyncio.open_connection("127.0.0.1", port)
    while True:
        await asyncio.sleep(pause)
        await exchange(connection, head("GET", "/v1/games", OFFICIAL))


def processor_seconds(server):
    """Unlike a latency, this means something on a busy machine too. It needs Linux."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def drive(server, tables, asked):
    port = int(server.url.rpartition(":")[2])
    for table in tables:
        await table.join(port, "boards" if asked.boards else "views")
    gc.disable()  # The client's own pauses are not the server's.
    ready, answers, arrivals = deque(t for t in tables if not t.finished), [], []
    desk = asked.desk and asyncio.create_task(list_games(port, asked.desk))

    async def move(table, due):
        answered, seen = await table.move()
        answers.append(answered - due)
        arrivals.append(seen - due)
        if not table.finished:
            ready.append(table)

    used = processor_seconds(server)
    began = due = time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        for _ in range(asked.rate * asked.seconds):
            due += luck.expovariate(asked.rate)
            await asyncio.sleep(due - time.perf_counter())
            while not ready:
                assert not all(table.finished for table in tables), "every game is over"
                await asyncio.sleep(0.001)
            moves.create_task(move(ready.popleft(), due))
    if desk:
        desk.cancel()
    gc.enable()
    return (
        time.perf_counter() - began,
        processor_seconds(server) - used,
        sorted(answers),
        sorted(arrivals),
    )


def spread(times):
    marks = {"median": 0.5, "99%": 0.99, "worst": 1}
    return ", ".join(f"{k} {1000 * times[int(q * (len(times) - 1))]:.0f}" for k, q in marks.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rate", type=int, default=150, help="moves a second, in all")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--boards", action="store_true", help="stream HTML, as to the pages")
    parser.add_argument("--desk", type=float, help="an official lists all games this often (s)")
    parser.add_argument("--store", choices=["sqlite", "postgresql"], help="both if left out")
    asked = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for kind in [asked.store] if asked.store else ["sqlite", "postgresql"]:
        busy = os.getloadavg()[0]
        with empty_store(kind) as address, Server(address) as server:
            with closing(GameStore(address)) as store:
                games = (list(DEEPEST_START)[n % 2] for n in range(asked.tables))
                tables = [game_under_way(store, game) for game in games]
            took, used, answers, arrivals = asyncio.run(drive(server, tables, asked))
        in_time = sum(seconds <= 0.1 for seconds in answers) / len(answers)
        print(
            f"{kind}: {asked.tables} tables, {len(answers) / took:.0f} moves/s, {in_time:.2%} "
            f"within 100 ms (load average before: {busy:.1f})\n  answered, ms: {spread(answers)}\n"
            f"  on all four streams, ms: {spread(arrivals)}\n"
            f"  the server's processor time for a move, ms: {1000 * used / len(answers):.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
