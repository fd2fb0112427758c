"""The same few commands through each door: the command line, HTTP and Python.

A door holds one game. `seat` and `reveal` say who is looking. A refusal raises `RefusedError`.
"""

from contextlib import contextmanager

from fastapi.testclient import TestClient

import tablelog
from tablelog.domain.events.refs import parse_ref
from tablelog.replays.branches.carry import Carrying
from tablelog.service.application import GameStore
from tablelog.service.http.access import Service, Settings
from tablelog.service.http.app import make_app
from tablelog.service.http.live.files import LiveFile
from tablelog.service.http.problems import detail_of
from tablelog.service.http.tokens import Officials
from tablelog.service.open_game import OpenGame

BY, REASON = "Kim", "So it was"


class RefusedError(Exception):
    def __init__(self, code, message, rule=None):
        super().__init__(code, message, rule)
        self.code, self.message, self.rule = code, message, rule


class CommandLine:
    def __init__(self, cli, name, path=None):
        self._cli, self._name, self._path = cli, name, path

    def _run(self, command, *arguments, seat=None, reveal=False, keep=True):
        flags = ["--json"]
        if seat:
            flags += ["--seat", seat]
        if reveal:
            flags.append("--reveal")
        if keep and self._path:
            flags.append("--write")
        said = self._cli(command, self._name, *arguments, *flags).json
        if "error" in said:
            error = said["error"]
            raise RefusedError(error["code"], error["message"], error.get("rule"))
        return said

    def act(self, line):
        self._run("act", line)

    def claim(self, text, by):
        self._run("claim", text, "--by", by)

    def rule(self, decision):
        self._run("rule", decision, "--by", BY, "--reason", REASON)

    def preview(self, decision):
        return self._run("rule", decision, "--preview", keep=False)["with"]["verdict"]

    def branch(self, name, before, line, replace=False, **viewer):
        more = ["--replace"] if replace else []
        self._run("branch", name, "--before", before, "--do", line, *more, **viewer)

    def extend(self, name, line, **viewer):
        self._run("branch", name, "--extend", "--do", line, **viewer)

    def rename(self, name, to, **viewer):
        self._run("branch", name, "--rename", to, **viewer)

    def delete(self, name, **viewer):
        self._run("branch", name, "--delete", **viewer)

    def audit(self):
        return self._run("audit", keep=False)


class Http:
    def __init__(self, client, name):
        self._client, self._base = client, f"/v1/games/{name}"

    @classmethod
    @contextmanager
    def serving(cls, address, name, path=None):
        store, token = GameStore(address), "the-officials-own-token"
        files = {name: LiveFile(name, path, None)} if path else {}
        app = make_app(Service(store, Officials(store, token), Settings(files=files)), 10_000)
        with TestClient(app, headers={"Authorization": f"Bearer {token}"}) as client:
            yield cls(client, name)
        store.close()

    def _ask(self, method, route, body=None, **viewer):
        answer = self._client.request(method, self._base + route, json=body, params=viewer)
        said = answer.json()
        if answer.is_error:
            raise RefusedError(said["code"], said["detail"], said.get("rule"))
        return said

    def act(self, line):
        self._ask("POST", "/steps", {"step": line})

    def claim(self, text, by):
        self._ask("POST", "/claims", {"text": text, "by": by})

    def rule(self, decision):
        self._ask("POST", "/rulings", {"ruling": decision, "by": BY, "reason": REASON})

    def preview(self, decision):
        body = {"ruling": decision, "by": BY, "reason": REASON}
        return self._ask("POST", "/rulings/preview", body)["with"]["verdict"]

    def branch(self, name, before, line, replace=False, **viewer):
        body = {"name": name, "before": before, "lines": [{"text": line}], "replace": replace}
        self._ask("POST", "/branches", body, **viewer)

    def extend(self, name, line, **viewer):
        self._ask("PATCH", f"/branches/{name}", {"lines": [{"text": line}]}, **viewer)

    def rename(self, name, to, **viewer):
        self._ask("PATCH", f"/branches/{name}", {"name": to}, **viewer)

    def delete(self, name, **viewer):
        self._ask("DELETE", f"/branches/{name}", **viewer)

    def audit(self):
        return self._ask("GET", "/audit")

    def _edit(self, route, **body):
        seen = self._ask("GET", "")
        self._ask("POST", route, {"version": seen["version"], "receipt": seen["receipt"], **body})

    def tap(self, *lines):
        self._edit("/lines", lines=lines)

    def replace_line(self, number, *lines):
        self._edit(f"/lines/{number}/replace", lines=lines)

    def insert_lines(self, number, *lines):
        self._edit(f"/lines/{number}/insert", lines=lines)

    def undo(self):
        self._edit("/undo")

    def redo(self):
        self._edit("/redo")


class Opened:
    """The commands themselves. Each gets the game anew from its repository."""

    def __init__(self, repository):
        self._repository = repository

    def _run(self, command, *arguments):
        try:
            return command(OpenGame.loaded("final", self._repository), *arguments)
        except tablelog.TablelogError as error:
            raise RefusedError(error.code, detail_of(error)) from None

    def act(self, line):
        self._run(OpenGame.act, line)

    def claim(self, text, by):
        self._run(OpenGame.claim, text, by)

    def rule(self, decision):
        self._run(OpenGame.rule, decision, BY, REASON)

    def branch(self, name, before, line):
        self._run(OpenGame.make_branch, name, parse_ref(before), [line], Carrying())

    def tap(self, *lines):
        self._run(OpenGame.act_as_played, lines)

    def replace_line(self, number, *lines):
        self._run(OpenGame.replace_line, number, lines)

    def insert_lines(self, number, *lines):
        self._run(OpenGame.insert_lines, number, lines)

    def undo(self):
        self._run(OpenGame.undo)

    def redo(self):
        self._run(OpenGame.redo)

    def audit(self):
        return self._run(OpenGame.audit).as_json()


class Python:
    """A script loads the game, changes it and saves it. `load` takes the viewer."""

    def __init__(self, load, save):
        self._load, self._save = load, save

    @contextmanager
    def _refusals(self):
        try:
            yield
        except tablelog.TablelogError as error:
            raise RefusedError(error.code, detail_of(error), getattr(error, "rule", None)) from None

    def _change(self, command, **viewer):
        with self._refusals():
            self._save(command(self._load(**viewer)))

    def act(self, line):
        self._change(lambda game: game.play(line))

    def claim(self, text, by):
        self.act(f"claim by {by}: {text}")

    def rule(self, decision):
        self.act(f"ruling {decision} by {BY}: {REASON}")

    def preview(self, decision):
        with self._refusals():
            ruled = self._load().play(f"ruling {decision} by {BY}: {REASON}")
        return tablelog.audit(ruled).verdict

    def branch(self, name, before, line, replace=False, **viewer):
        self._change(
            lambda game: game.branch(name, before=before, do=line, replace=replace), **viewer
        )

    def extend(self, name, line, **viewer):
        self._change(lambda game: game.on(name).extend(line), **viewer)

    def rename(self, name, to, **viewer):
        self._change(lambda game: game.rename_branch(name, to), **viewer)

    def delete(self, name, **viewer):
        self._change(lambda game: game.delete_branch(name), **viewer)

    def audit(self):
        return tablelog.audit(self._load()).as_json()


class PythonOnAStore(Python):
    def __init__(self, store, game_id):
        super().__init__(
            lambda **viewer: store.load(game_id, **viewer),
            lambda game: store.save(game, replace_branches=True),
        )
        self._store, self._id = store, game_id

    def rename(self, name, to, **viewer):
        with self._refusals():
            self._store.rename_branch(self._id, name, to, **viewer)

    def delete(self, name, **viewer):
        with self._refusals():
            self._store.delete_branch(self._id, name, **viewer)
