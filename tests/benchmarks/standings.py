"""What the live standings cost a busy server: python -m tests.benchmarks.standings

200 players have played 600 games of one tournament, and 200 more are running. Moves come as in
`load`: alone, and then while phones poll.
"""

import argparse
import asyncio
import pickle
import resource
import time
from contextlib import closing
from statistics import median

import uvloop

from tablelog.domain.messages import ENGLISH
from tablelog.domain.record.record import Entry
from tablelog.domain.tournament.decisions import Cut, Scheme
from tablelog.service.application import GameStore
from tablelog.service.headers import new_header
from tablelog.service.http.read_only_links import STANDINGS, ReadOnlyLinks
from tablelog.service.http.tokens import seat_token
from tablelog.service.listing import listing
from tablelog.service.new_games import hosted_game
from tablelog.service.scorebook.register import Register
from tablelog.service.scorekeeping.followed_results import FollowedResults
from tablelog.service.scorekeeping.published import Sources, publish
from tests.benchmarks import load
from tests.benchmarks.load import luck
from tests.postgres import empty_store
from tests.service.http.serving import Server

FIELD = [f"{luck.randbytes(4).hex()} {luck.randbytes(4).hex()}" for _ in range(200)]


def move(game):
    run = game.host.run
    game.act(Entry(luck.choice(run.rules.moves.legal(run.table, True))))


def games_of_round(stage):
    players = luck.sample(FIELD, len(FIELD))
    for table in range(len(FIELD) // 4):
        fields = {"tournament": "cup", "stage": str(stage), "table": str(table + 1)}
        seated = players[4 * table : 4 * table + 4]
        yield hosted_game(new_header(load.GAMES[table % 2], seated, fields=fields))


def fill(store):
    """Gives the running games, each with its seats' tokens."""
    register = Register(store)
    for decision in (Scheme("5321"), Cut(16)):
        register.decide("cup", decision)
    store.save(*register.collect_events())
    running = []
    for stage in range(1, 17):
        for game in games_of_round(stage):
            for _ in range(10_000 if stage <= 12 else luck.randrange(110)):
                if not game.host.finished:
                    move(game)
            if not game.host.finished:
                running.append((game, [seat_token(game, seat) for seat in range(4)]))
            store.create(game)
    listing(store)
    return running


def milliseconds(work):
    began = time.process_time()
    return work(), 1000 * (time.process_time() - began)


def refreshes(store, games):
    """Each after 600 moves, which are two seconds' worth."""
    followed = FollowedResults(store)
    print(f"the first reading: {milliseconds(followed.current)[1]:.0f} ms of processor time")
    times = []
    for _ in range(5):
        for game in luck.choices(games, k=600):
            if not game.host.finished:
                move(game)
        store.save(*games)
        results, reading = milliseconds(followed.current)
        copy, handing = milliseconds(lambda r=results: pickle.dumps(Sources.of("cup", *r)))
        times.append((reading, handing, milliseconds(lambda c=copy: publish(c, [ENGLISH]))[1]))
    reading, handing, ranking = map(median, zip(*times, strict=True))
    print(
        f"a refresh: {reading:.0f} ms to follow the log; if a result has come, {handing:.0f} ms "
        f"to hand it over, and {ranking:.0f} ms in a worker"
    )


def field(headers, name):
    return headers.decode().partition(f"{name}: ")[2].partition("\r")[0]


async def poll(port, path, token, statuses):
    await asyncio.sleep(luck.uniform(0, 8))
    (reader, writer), tag = await load.connect(port), "none"
    with closing(writer):
        while True:
            writer.write(load.head("GET", path, token, f"If-None-Match: {tag}"))
            headers = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(field(headers, "content-length") or 0))
            tag = field(headers, "etag")
            statuses.append(int(headers[9:12]))
            await asyncio.sleep(float(field(headers, "x-poll-interval") or 3))


async def drive(server, tables, phones, asked):
    port, statuses = int(server.url.rpartition(":")[2]), []
    polls = [asyncio.create_task(poll(port, *phone, statuses)) for phone in phones]
    took, used, answers, _ = await load.drive(server, tables, asked.rate, asked)
    for each in polls:
        each.cancel()
    in_time = sum(seconds <= 0.1 for seconds in answers) / len(answers)
    polled = {status: statuses.count(status) for status in sorted(set(statuses))}
    print(
        f"  {len(answers) / took:.0f} moves/s, {in_time:.2%} within 100 ms; "
        f"{load.spread(answers)}; the server uses {used[0] / took:.0%} of a core; polls: {polled}",
        flush=True,
    )


async def unchanged_polls(server, phones):
    """The server's processor time for one, in ms."""
    port, statuses = int(server.url.rpartition(":")[2]), []
    polls = [asyncio.create_task(poll(port, *phone, statuses)) for phone in phones]
    marks = []
    for rounds in (2, 4):  # The first ones load the games.
        while len(statuses) < rounds * len(phones):
            await asyncio.sleep(0.05)
        marks.append((load.processor_seconds(server)[0], len(statuses)))
    for each in polls:
        each.cancel()
    (used, count), (used_later, count_later) = marks
    return 1000 * (used_later - used) / (count_later - count)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=300, help="moves a second, in all")
    parser.add_argument("--seconds", type=int, default=15)
    asked = parser.parse_args(namespace=argparse.Namespace(boards=True, desk=None))
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with empty_store("sqlite") as address, closing(GameStore(address)) as store:
        running = fill(store)
        refreshes(store, [game for game, _ in running])
        hall = "/v1/hall?tournament=cup", ReadOnlyLinks(store).token(STANDINGS, "cup")
        seats = [(f"/v1/games/{g.game_id}/standings", t) for g, tokens in running for t in tokens]
        for name, phones in {"no phone": [], "the hall": [hall] * 800, "the seats": seats}.items():
            tables = [
                load.Table(game.header.setup.rules.name, game.game_id, tokens)
                for game, tokens in running
                if not store.load(game.game_id).host.finished
            ]
            print(f"{name} polling, {len(tables)} tables:", flush=True)
            with Server(address) as server:
                if phones:
                    cost = uvloop.run(unchanged_polls(server, phones))
                    print(f"  an unchanged poll: {cost:.2f} ms of processor time", flush=True)
                uvloop.run(drive(server, tables, phones, asked))


if __name__ == "__main__":
    main()
