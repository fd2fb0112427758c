"""A move's time beside ten costly requests: python -m tests.benchmarks.busy [KIND...]

For each kind a new server takes moves idle, and then while ten clients each repeat that request
with no pause. `replays` times a small replay alone and beside large ones, `first` the first
figure of a what-if, and `bot` a move that a seat's bot answers. It needs a quiet machine.
"""

import argparse
import asyncio
import os
import secrets
import shutil
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

import orjson

from tablelog.replays.samples import sample
from tests.benchmarks.load import exchange, head
from tests.service.http.serving import OFFICIAL, UNLIMITED, Server, Table, bearer

CLIENTS = 10
COPIES = 40  # of the sample; more than the server keeps replays of
BRANCHES = 12  # of a large game, each played to the end
PAUSE_SECONDS = 0.02  # between two moves
KINDS = {
    "bots": ("/position", {"at": "r1.8", "onward": "bots", "policy": "greedy"}),
    "whatif": ("/whatif", {"at": "r1.8", "runs": 1000}),
    "review": ("/review", {"seat": "Ada"}),
    "replay": ("/replay", None),
    "report": ("/report", None),
    "alternatives": ("/alternatives?step=r2.8", None),
    "position": ("/position", {"at": "r3.8"}),
    "preview": ("/rulings/preview", {"ruling": "rewind r3.8", "by": "Kim", "reason": "So"}),
}
luck = Random(1)


def uploaded(server, number):
    lines = sample("spyrium", "disputed").read_text().splitlines()
    kept = [line for line in lines if not line.startswith(("id:", "tournament:"))]
    kept.insert(next(n for n, line in enumerate(kept) if line.startswith("players")) + 1, "")
    text = "\n".join(kept).replace("\n\n", f"\ntournament: Generated {number}\n\n", 1)
    url = f"{server.url}/v1/uploads"
    answer = server.client.post(
        url, headers=bearer(OFFICIAL), content=text.replace("Ben", f"Ben{number}")
    )
    assert answer.is_success, answer.text
    return server.get("/v1/games").json()["games"][-1]["id"]


def request(game, route, body, token=OFFICIAL, *more):
    data = b"" if body is None else orjson.dumps(body)
    method, length = "POST" if data else "GET", f"Content-Length: {len(data)}"
    return head(method, f"/v1/games/{game}{route}", token, length, *more) + data


def connect(server):
    return asyncio.open_connection("127.0.0.1", int(server.url.rpartition(":")[2]), limit=2**24)


async def seconds_for(server, game, route, body=None, until=None):
    """To the answer's end, or to where it first holds `until`."""
    began, (reader, writer) = time.perf_counter(), await connect(server)
    with closing(writer):
        writer.write(request(game, route, body, OFFICIAL, "Connection: close"))
        status = await reader.readline()
        assert b" 200 " in status, await reader.read()
        await (reader.readuntil(until) if until else reader.read())
    return time.perf_counter() - began


async def move_times(server, count, bot=None, game="spyrium"):
    """Of random moves in hosted games. `bot` is a seat that a bot plays."""
    times, connection, view = [], await connect(server), {"finished": True}
    while len(times) < count:
        if view["finished"]:
            table = await asyncio.to_thread(server.table, game)
            if bot:
                table.rule(f"bot {bot}")
        view = orjson.loads(
            (await exchange(connection, request(table.id, "?reveal=true", None)))[1]
        )
        if not view["finished"]:
            move, key = luck.choice(view["details"]), f"Idempotency-Key: {secrets.token_hex(8)}"
            sent = request(
                table.id, "/steps", {"step": move["text"]}, table.token(move["player"]), key
            )
            await asyncio.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            status, answer = await exchange(connection, sent)
            times.append(time.perf_counter() - began)
            assert status == 201, answer
    connection[1].close()
    return times


def compared(first, second):
    pairs = {
        "median": (median(first), median(second)),
        "90%": (quantiles(first, n=10)[-1], quantiles(second, n=10)[-1]),
    }
    return "; ".join(
        f"{name} {1000 * a:.1f} -> {1000 * b:.1f} ms ({b / a:.1f} times)"
        for name, (a, b) in pairs.items()
    )


async def under_load(server, games, kind, moves):
    async def repeat():
        while True:
            answered.append(await seconds_for(server, next(asked), *KINDS[kind]))

    answered, asked = [], cycle(games if kind == "replay" else games[:1])
    await seconds_for(server, games[0], "/audit")  # Its start is over by then.
    idle = await move_times(server, moves)
    async with asyncio.TaskGroup() as group:
        clients = [group.create_task(repeat()) for _ in range(CLIENTS)]
        await asyncio.sleep(0.5)
        busy = await move_times(server, moves)
        for client in clients:
            client.cancel()
    return f"{compared(idle, busy)}; {len(answered)} answered meanwhile"


async def replays(server, games):
    for game in games[-2:]:
        table = Table(server, game, {})
        for number in range(BRANCHES):
            by_bots = table.post("/position", at=f"r1.{8 + number}", onward="bots", policy="random")
            found = by_bots.json()
            lines = [{"text": step["text"]} for step in found["tried"]]
            made = table.post("/branches", name=f"b{number}", before=found["fork"], lines=lines)
            assert made.is_success, made.text
    await seconds_for(server, games[0], "/replay")
    times, large = [await seconds_for(server, games[1], "/replay")], []
    for small, big in zip(games[2:4], games[-2:], strict=True):
        large.append(asyncio.create_task(seconds_for(server, big, "/replay")))
        await asyncio.sleep(0.5)
        times.append(await seconds_for(server, small, "/replay"))
    for task in large:
        task.cancel()
    return (
        "a small one alone {:.1f} s, beside a large one {:.1f} s, after a second {:.1f} s".format(
            *times
        )
    )


async def first_figure(server, games):
    await seconds_for(server, games[0], "/audit")
    asked = server, games[0], *KINDS["whatif"]
    times = [await seconds_for(*asked, until=b'"players"') for _ in range(5)]
    return f"{median(times):.2f} s (median of 5, each left at once), {max(times):.2f} s at most"


async def with_a_bot(server, games, moves):
    await seconds_for(server, games[0], "/audit")
    said = []
    for game in ("divinare", "spyrium"):
        people, mixed = [await move_times(server, moves, bot, game) for bot in (None, "Dev")]
        said.append(f"\n  {game}: {compared(people, mixed)}")
    return "".join(said)


@contextmanager
def serving_a_copy(store):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(store.parent, folder, dirs_exist_ok=True)
        with Server(Path(folder, store.name), *UNLIMITED) as server:
            yield server


def main():
    others = {
        "replays": replays,
        "first": first_figure,
        "bot": lambda *a: with_a_bot(*a, asked.moves),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help=" ".join([*KINDS, *others]))
    parser.add_argument("--moves", type=int, default=100, help="idle, and as many under load")
    parser.add_argument("--program", help="another tablelog, to compare")
    asked = parser.parse_args()
    if asked.program:
        Server.program = (asked.program,)
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "games.sqlite")
        with Server(store, *UNLIMITED) as server:
            games = [uploaded(server, number) for number in range(COPIES)]
        print(f"load average before: {os.getloadavg()[0]:.1f}")
        for kind in asked.kinds or [*KINDS, *others]:
            with serving_a_copy(store) as server:
                if kind in KINDS:
                    said = asyncio.run(under_load(server, games, kind, asked.moves))
                else:
                    said = asyncio.run(others[kind](server, games))
            print(f"{kind}: {said}", flush=True)


if __name__ == "__main__":
    main()
