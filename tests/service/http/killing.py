"""Plays many games while the server is killed again and again, then holds the store to account."""

import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import httpx

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.notation.chain import Receipt, links
from tablelog.domain.notation.line_writer import write_event
from tablelog.service.application import GameStore
from tablelog.service.seen_game import SeenGame
from tests.service.http.serving import PATIENCE, PLAYERS, UNLIMITED, Server


class Trial:
    def __init__(self, server):
        self.server, self.up, self.last_game = server, threading.Event(), False
        self.acknowledged = {}  # by game: each move, with its answer
        self.resent = []  # for each move that was cut off: whether it had been committed
        self.progress = threading.Semaphore(0)

    def insist(self, send, before_resending=lambda: None):
        while True:
            assert self.up.wait(PATIENCE)
            with suppress(httpx.TransportError):
                return send()
            before_resending()

    def play(self, game, seats):
        luck = Random()
        while True:
            table = self.insist(lambda: self.server.table(game, PLAYERS[:seats]))
            self.acknowledged[table.id] = []
            while self._move(table, luck):
                self.progress.release()
            if self.last_game:
                return

    def _move(self, table, luck):
        view = self.insist(table.view)
        if view["finished"]:
            return False
        seat, key = view["state"]["to_move"][0], secrets.token_hex(8)
        move = luck.choice(self.insist(lambda: table.view(seat))["moves"])
        answer = self.insist(
            lambda: table.post("/steps", seat, step=move, key=key),
            lambda: self.resent.append(self.insist(table.view)["version"] > view["version"]),
        )
        assert answer.status_code == 201, answer.text
        self.acknowledged[table.id].append((move, answer.json()))
        return True

    def kill_and_restart(self, luck):
        while self.progress.acquire(blocking=False):
            pass
        for _ in range(luck.randint(5, 40)):
            assert self.progress.acquire(timeout=PATIENCE), self.server.log[-2000:]
        time.sleep(luck.uniform(0, 0.02))  # so that the kill falls anywhere in a request
        self.up.clear()
        self.server.kill()
        self.server.start()
        self.up.set()


def play_through_kills(address, rounds, games, seats=4):
    """`games` names the game of each client. Gives counts of what happened."""
    with Server(address, *UNLIMITED) as server, ThreadPoolExecutor(len(games)) as pool:
        trial, luck = Trial(server), Random()
        trial.up.set()
        clients = [pool.submit(trial.play, game, seats) for game in games]
        try:
            for _ in range(rounds):
                trial.kill_and_restart(luck)
        finally:
            trial.last_game = True
        for client in clients:
            client.result()
    counts = Counter(resent=len(trial.resent), resent_after_commit=sum(trial.resent))
    with closing(GameStore(address)) as store:
        for game_id, moves in trial.acknowledged.items():
            counts.update(_account(store.load(game_id), moves))
    return counts


def _account(game, acknowledged):
    record, chain = game.record, links(game.record)
    steps = [entry.event for entry in record.entries if isinstance(entry.event, StepEvent)]
    stored = Counter(write_event(record.setup, step) for step in steps if not step.CHANCE)
    sent = Counter(move for move, _ in acknowledged)
    return {
        "games": 1,
        "moves": len(acknowledged),
        "lost": (sent - stored).total(),
        "doubled": (stored - sent).total(),
        "bad_receipts": sum(
            answer["receipt"] != str(Receipt.of(chain[: answer["version"] + 1]))
            for _, answer in acknowledged
        ),
        "not_legal": SeenGame(game.game_id, record, is_stored=True, stored_links=game.links)
        .audit()
        .verdict
        != "legal",
    }


FAULTS = ("lost", "doubled", "bad_receipts", "not_legal")
