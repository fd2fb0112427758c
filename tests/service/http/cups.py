"""A tournament at a served store, and waiting for its shared standings."""

import secrets
import time

from tests.service.http.serving import PATIENCE, Table, bearer


class Cup:
    def __init__(self, server, scheme="5321", cut=None, name="Cup"):
        self.server, self.name = server, f"{name} {secrets.token_hex(3)}"
        if scheme:
            self.decide(kind="scheme", scheme=scheme)
        if cut:
            self.decide(kind="cut", size=cut)

    def decide(self, **decision):
        answer = self.server.post("/v1/tournaments", name=self.name, decisions=[decision])
        assert answer.is_success, answer.text

    def result(self, players, stage="1"):
        """They finish in this order."""
        totals = list(range(len(players), 0, -1))
        game = {"game": "divinare", "players": players, "recorded": True, "result": totals}
        made = self.server.post("/v1/games", **game, tournament=self.name, stage=stage)
        assert made.is_success, made.text
        return Table(self.server, made.json()["id"], {})

    def host(self, players, stage="2"):
        return self.server.table(players=players, tournament=self.name, stage=stage)

    def upload(self, rounds):
        """Each round is its players, four to a table, in the order in which they finish."""
        lines = ["round,table,player,score"]
        for stage, players in enumerate(rounds, 1):
            lines += (f"{stage},{n // 4 + 1},{p},{9 - n % 4}" for n, p in enumerate(players))
        answer = self.server.client.post(
            f"{self.server.url}/v1/uploads",
            headers=bearer(self.server.official),
            params={"name": "heats.csv", "game": "spyrium", "tournament": self.name},
            content="\n".join(lines),
        )
        assert answer.is_success, answer.text

    def link(self):
        asked = {"tournament": self.name, "address": self.server.url}
        return self.server.get("/v1/hall/link", **asked).json()["link"]

    def token(self):
        return self.link().partition("#")[2]

    def hall(self):
        return self.server.get("/v1/hall", self.token(), tournament=self.name)


def once(ask, holds):
    """The first answer of which it holds. The server shares one for a few seconds."""
    deadline = time.monotonic() + PATIENCE
    while not holds(found := ask().json()):
        assert time.monotonic() < deadline, found
        time.sleep(0.2)
    return found
