"""Many tables at a steady rate of moves: python -m tests.benchmarks.load

Half the tables play each game, and each starts at a random depth. A game that ends gives way to a
new one. Every seat holds a stream open, reads all of it, and takes its moves from it. Moves fall
due at random, whether or not earlier ones are answered, and are timed from then, so a stall counts
in full. The client speaks HTTP by hand, because it shares the cores with the server.
"""

import argparse
import asyncio
import gc
import os
import re
import resource
import secrets
import time
from contextlib import closing
from itertools import count
from random import Random

import orjson
import psutil
import uvloop

from tablelog.domain.record.record import Entry
from tablelog.service.application import GameStore
from tablelog.service.headers import new_header
from tablelog.service.http.tokens import seat_token
from tablelog.service.new_games import hosted_game
from tests.postgres import empty_store
from tests.service.http.serving import OFFICIAL, PLAYERS, Server

GAMES = "divinare", "spyrium"
LONGEST_GAME = 200  # moves
# Phones parse their views on their own processors, so only the mover's is parsed here.
VERSION, NO_MOVES = re.compile(rb'"version":(\d+)'), b'"moves":[]'
BROWSERS_HEADERS = (
    "Connection: keep-alive",
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Mobile Safari/537.36",
    "Accept: */*",
    "Accept-Encoding: gzip, deflate",
)
luck, table_numbers, request_numbers = Random(1), count(1), count()
languages = ["en"]  # which the requests take in turn


def new_players():
    """No two tables share a name, since a cache would gain by that."""
    number = next(table_numbers)
    return [f"{name} T{number}" for name in PLAYERS]


def game_under_way(store, game):
    stored = hosted_game(new_header(game, new_players()))
    for _ in range(luck.randrange(LONGEST_GAME)):
        run = stored.host.run
        stored.act(Entry(luck.choice(run.rules.moves.legal(run.table, True))))
        if stored.host.finished:
            return game_under_way(store, game)
    tokens = [seat_token(stored, seat) for seat in range(len(PLAYERS))]
    store.create(stored)
    return Table(game, stored.game_id, tokens)


def head(method, path, token, *more):
    lines = [f"{method} {path} HTTP/1.1", "Host: bench", f"Authorization: Bearer {token}", *more]
    lines.append(f"Accept-Language: {languages[next(request_numbers) % len(languages)]}")
    return "\r\n".join([*lines, *BROWSERS_HEADERS, "", ""]).encode()


def post(path, token, **fields):
    body = orjson.dumps(fields)
    more = "Content-Type: application/json", f"Content-Length: {len(body)}"
    return head("POST", path, token, f"Idempotency-Key: {secrets.token_hex(16)}", *more) + body


async def connect(port):
    return await asyncio.open_connection("127.0.0.1", port, limit=2**20)


async def exchange(connection, request):
    reader, writer = connection
    writer.write(request)
    headers = await reader.readuntil(b"\r\n\r\n")
    length = int(headers.partition(b"content-length: ")[2].partition(b"\r")[0])
    return int(headers[9:12]), await reader.readexactly(length)


async def ask(connection, request):
    status, answer = await exchange(connection, request)
    assert status in (200, 201), answer
    return orjson.loads(answer)


async def ask_once(port, request):
    connection = await connect(port)
    with closing(connection[1]):
        return await ask(connection, request)


class Table:
    def __init__(self, game, game_id, tokens):
        self.game, self.path, self.tokens = game, f"/v1/games/{game_id}", tokens
        self.views, self.versions, self.changed = {}, {}, asyncio.Event()  # by token

    async def join(self, port, query):
        self.connections = {token: await connect(port) for token in self.tokens}
        self.streams = [asyncio.create_task(self._watch(port, query, t)) for t in self.tokens]
        await self._all_have(0)

    def leave(self):
        for stream in self.streams:
            stream.cancel()
        for _, writer in self.connections.values():
            writer.close()

    async def _watch(self, port, query, token):
        reader, writer = await connect(port)
        writer.write(head("GET", f"{self.path}/stream?{query}", token, "Last-Event-ID: 0"))
        assert b" 200 " in await reader.readuntil(b"\r\n\r\n")
        with closing(writer):
            while size := int(await reader.readline(), 16):
                if view := (await reader.readexactly(size + 2)).partition(b"view\ndata: ")[2]:
                    self.views[token], self.versions[token] = view, int(VERSION.search(view)[1])
                    self.changed.set()

    async def _all_have(self, version):
        while sum(seen >= version for seen in self.versions.values()) < len(self.tokens):
            self.changed.clear()
            await self.changed.wait()

    async def move(self):
        """When it was answered, and when all seats had seen it."""
        token, view = next((t, view) for t, view in self.views.items() if NO_MOVES not in view)
        step, version = luck.choice(orjson.loads(view)["moves"]), self.versions[token]
        request = post(f"{self.path}/steps", token, step=step, version=version)
        answer = await ask(self.connections[token], request)
        answered, self.finished = time.perf_counter(), answer["finished"]
        await self._all_have(answer["version"])
        return answered, time.perf_counter()


async def next_game(port, query, table):
    table.leave()
    made = await ask_once(port, post("/v1/games", OFFICIAL, game=table.game, players=new_players()))
    table = Table(table.game, made["id"], list(made["seats"].values()))
    await table.join(port, query)
    return table


async def list_games(port, pause):
    while True:
        await asyncio.sleep(pause)
        await ask_once(port, head("GET", "/v1/games", OFFICIAL))


def processor_seconds(server):
    """Of the server, its other processes and the client. It means something on a busy machine."""
    own = psutil.Process(server.process.pid)
    others = sum(sum(child.cpu_times()[:2]) for child in own.children(recursive=True))
    return sum(own.cpu_times()[:2]), others, time.process_time()


async def drive(server, tables, rate, asked):
    port = int(server.url.rpartition(":")[2])
    query = "boards=true&once=false" if asked.boards else "views=true"
    ready, answers, arrivals = asyncio.Queue(), [], []
    for table in tables:
        await table.join(port, query)
        ready.put_nowait(table)
    gc.disable()  # The client's own pauses are not the server's.
    desk = asked.desk and asyncio.create_task(list_games(port, asked.desk))

    async def move(table, due):
        answered, seen = await table.move()
        answers.append(answered - due)
        arrivals.append(seen - due)
        ready.put_nowait(await next_game(port, query, table) if table.finished else table)

    before = processor_seconds(server)
    began = due = time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        for _ in range(rate * asked.seconds):
            due += luck.expovariate(rate)
            while (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(max(early, 0.001))  # The loop's clock counts milliseconds.
            moves.create_task(move(await ready.get(), due))
    took = time.perf_counter() - began
    used = [now - then for now, then in zip(processor_seconds(server), before, strict=True)]
    if desk:
        desk.cancel()
    gc.enable()
    while not ready.empty():
        ready.get_nowait().leave()
    return took, used, sorted(answers), sorted(arrivals)


def spread(times):
    marks = {"median": 0.5, "99%": 0.99, "worst": 1}
    return ", ".join(f"{k} {1000 * times[int(q * (len(times) - 1))]:.0f}" for k, q in marks.items())


def measure(kind, rate, asked):
    busy = os.getloadavg()[0]
    with empty_store(kind) as address:
        with closing(GameStore(address)) as store:
            tables = [game_under_way(store, GAMES[n % 2]) for n in range(asked.tables)]
        with Server(address) as server:
            took, used, answers, arrivals = uvloop.run(drive(server, tables, rate, asked))
    in_time = sum(seconds <= 0.1 for seconds in answers) / len(answers)
    own, others, client = (1000 * seconds / len(answers) for seconds in used)
    print(
        f"{kind}: {asked.tables} tables, {len(answers) / took:.0f} of {rate} moves/s, "
        f"{in_time:.2%} within 100 ms (load average before: {busy:.1f})\n"
        f"  answered, ms: {spread(answers)}\n"
        f"  on all four streams, ms: {spread(arrivals)}\n"
        f"  processor time for a move, ms: server {own:.2f}, its other processes {others:.2f}, "
        f"client {client:.2f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rate", type=int, nargs="+", default=[300], help="moves a second, in all")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--boards", action="store_true", help="stream HTML, as to the pages")
    parser.add_argument("--desk", type=float, help="an official lists all games this often (s)")
    parser.add_argument("--store", choices=["sqlite", "postgresql"], help="both if left out")
    parser.add_argument("--lang", nargs="+", default=languages, help="of the pages, in turn")
    asked = parser.parse_args()
    languages[:] = asked.lang
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for kind in [asked.store] if asked.store else ["sqlite", "postgresql"]:
        for rate in asked.rate:
            measure(kind, rate, asked)


if __name__ == "__main__":
    main()
